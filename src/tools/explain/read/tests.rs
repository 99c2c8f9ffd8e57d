//! Runs every example and counter-example in `wordings.toml`.

use std::collections::HashMap;

use serde::Deserialize;

use super::find_errors;
use super::wordings::{Meaning, WORDING_PATTERNS, WORDINGS_TOML, Wordings};
use crate::tools::explain::cause::Cause;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::detail::OtherTopic;
use crate::tools::explain::diagnosis::Diagnosis;

/// The parts of `wordings.toml` that are there for these tests.
#[derive(Deserialize)]
struct ExampleFile {
    wording: Vec<WordingExamples>,
    notice: Vec<WordingExamples>,
    topic: Vec<TopicExamples>,
    /// Texts that no wording knows, by the cause that the rules must give them.
    unseen: HashMap<Cause, Vec<String>>,
}

#[derive(Deserialize)]
struct WordingExamples {
    patterns: Vec<String>,
    means: Meaning,
    detail: Option<Detail>,
    #[serde(default)]
    examples: Vec<Example>,
    #[serde(default, rename = "not")]
    counter_examples: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Example {
    Text(String),
    /// An example of a wording in which the field decides the cause.
    WithCause(Cause, String),
}

#[derive(Deserialize)]
struct TopicExamples {
    about: OtherTopic,
    #[serde(default)]
    examples: Vec<String>,
}

fn example_file() -> ExampleFile {
    toml::from_str(WORDINGS_TOML).unwrap()
}

fn wordings_and_notices() -> impl Iterator<Item = WordingExamples> {
    let file = example_file();
    file.wording.into_iter().chain(file.notice)
}

/// The first finding of the highest rank in a text.
fn best_finding(text: &str) -> Diagnosis {
    let findings = find_errors(text).into_iter().map(|occurrence| occurrence.diagnosis);
    findings.rev().max_by_key(|finding| finding.rank).unwrap_or_default()
}

#[test]
fn the_file_parses_and_its_patterns_compile() {
    toml::from_str::<Wordings>(WORDINGS_TOML).unwrap();
    assert!(!WORDING_PATTERNS.is_empty());
}

#[test]
fn every_wording_has_an_example_or_a_counter_example() {
    for wording in wordings_and_notices() {
        assert!(wording.examples.len() + wording.counter_examples.len() > 0, "{:?}", wording.patterns);
    }
}

#[test]
fn each_example_of_a_wording_gets_its_cause_for_certain() {
    for wording in wordings_and_notices() {
        for example in &wording.examples {
            let (cause, text) = match (example, wording.means) {
                (Example::Text(text), Meaning::Cause(cause) | Meaning::Hint(cause)) => (cause, text),
                (Example::WithCause(cause, text), _) => (*cause, text),
                (Example::Text(text), _) => panic!("this example needs a cause: {text}"),
            };

            let finding = best_finding(text);
            assert_eq!(finding.cause, cause, "{text}");
            assert!(!finding.probable, "{text}");
            if let Some(detail) = &wording.detail {
                assert_eq!(finding.detail, *detail, "{text}");
            }
        }
    }
}

#[test]
fn no_counter_example_gets_a_cause() {
    for wording in wordings_and_notices() {
        for text in &wording.counter_examples {
            assert_eq!(best_finding(text).cause, Cause::Unrecognized, "{text}");
        }
    }
}

#[test]
fn each_example_of_a_topic_gets_that_topic_and_no_cause() {
    for topic in example_file().topic {
        for text in &topic.examples {
            let finding = best_finding(text);
            assert_eq!(finding.cause, Cause::Unrecognized, "{text}");
            assert_eq!(finding.detail, Detail::About(topic.about), "{text}");
        }
    }
}

#[test]
fn the_rules_give_an_unknown_wording_its_probable_cause() {
    for (cause, texts) in example_file().unseen {
        for text in &texts {
            let finding = best_finding(text);
            assert_eq!(finding.cause, cause, "{text}");
            assert!(finding.probable || cause == Cause::Unrecognized, "{text}");
        }
    }
}

#[test]
fn a_word_that_ends_in_nt_does_not_negate_the_list_after_it() {
    for subject in ["model", "deployment", "endpoint"] {
        let error =
            format!("Unsupported value for reasoning_effort: 'max'. This {subject} supports only 'high'.");
        assert_eq!(best_finding(&error).supported, Some(vec!["high".to_owned()]), "{subject}");
    }
}

#[test]
fn a_limit_does_not_take_in_a_later_number() {
    for rest in
        [", 400 Bad Request", ",\n2026-01-31 INFO", r#"","400""#, ". Retried up to 3, 400 Bad Request"]
    {
        let error = format!("Error code: 400 - max_tokens is too large: it must be at most 512{rest}");
        assert_eq!(best_finding(&error).limit.as_deref(), Some("512"), "{rest}");
    }
}

#[test]
fn a_long_limit_ends_at_a_space() {
    let error = "Error code: 400 - max_tokens is too large: it must be at most 8192 400 Bad Request";
    assert_eq!(best_finding(error).limit.as_deref(), Some("8192"));
}

#[test]
fn a_listed_value_may_start_like_a_separator() {
    let error = "Unsupported value for reasoning_effort: 'max'. Supported values are: low, ordinary, high.";
    assert_eq!(best_finding(error).supported.unwrap(), ["low", "ordinary", "high"]);
}

#[test]
fn the_length_of_the_context_is_no_limit_on_the_output() {
    let error = "Error code: 400 - 'max_tokens' is too large: 32000. This model's maximum context length is 32768 \
                 tokens and your request has 9000 input tokens (32000 > 32768 - 9000).";
    assert_eq!(best_finding(error).limit, None);
}

#[test]
fn an_error_with_another_status_on_the_next_line_is_a_second_one() {
    let log = "09:00:01 ERROR Error code: 400 - Unsupported parameter: 'temperature'\n\
               10:00:01 ERROR Error code: 429 - You exceeded your current quota";
    let details: Vec<_> = super::reader::find_errors(log)
        .into_iter()
        .map(|error| error.diagnosis.detail)
        .collect();
    assert_eq!(details, [Detail::Plain, Detail::About(OtherTopic::Quota)]);
}

#[test]
fn a_limit_is_read_whole_however_its_thousands_are_written() {
    for limit in ["128000", "128,000", "128 000"] {
        let error = format!("Error code: 400 - max_tokens is too large: it must be at most {limit}.");
        assert_eq!(best_finding(&error).limit.as_deref(), Some("128000"), "{limit}");
    }
}
