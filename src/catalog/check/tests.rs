//! Tests of the rules and their fixes. Most start from a catalog that has no problems, replace a piece of its
//! text, and look at what is reported.

use super::*;
use crate::base::redact::source::{masked_range, secret_spans};
use crate::base::report::Severity;
use crate::base::text::Encoding;
use crate::catalog::document::Document;
use crate::catalog::document::tests::{OVERRIDE, TEAM};
use crate::upstream::eigent::{FileKind, Rules};

/// The team's catalog without its placeholder revisions, which are its only problem.
fn clean_catalog() -> String {
    TEAM.replace("sol-unconfirmed", "sol-1")
}

fn report_of(document: &Document) -> ProblemReport {
    ProblemReport::of(document, Rules::newest())
}

fn codes_of(problems: &[Problem]) -> Vec<Code> {
    problems.iter().map(|problem| problem.finding.code).collect()
}

/// The codes of the problems in `text`, in order.
fn codes_in(text: &str) -> Vec<Code> {
    codes_of(&report_of(&Document::new(text)).problems)
}

/// Applies the fix of the document's first problem, and returns that problem.
fn fix_first_problem(document: &mut Document) -> Problem {
    let problem = report_of(document).problems.remove(0);
    let splice = problem.fix_splice(document, Rules::newest()).unwrap();
    document.apply(&splice);
    problem
}

/// Replaces the first `right` in the clean catalog with `wrong`. Asserts that this gives one problem with
/// `code`, and that its fix gives the clean catalog back. Returns that problem.
fn break_and_fix(right: &str, wrong: &str, code: Code) -> Problem {
    let mut document = Document::new(clean_catalog().replacen(right, wrong, 1));
    assert_eq!(codes_in(document.text()), [code], "{wrong}");

    let problem = fix_first_problem(&mut document);
    assert_eq!(document.text(), clean_catalog(), "{wrong}");
    problem
}

/// The clean catalog, with its Azure entry for `model` moved to another platform.
fn with_platform(model: &str, platform: &str) -> String {
    let on_azure = format!("\"azure\",\n      \"model_type\": \"{model}\"");
    let on_platform = on_azure.replace("azure", platform);
    clean_catalog().replace(&on_azure, &on_platform)
}

/// The sample override, with another model name.
fn override_for(model: &str) -> String {
    OVERRIDE.replace(r#""laptop-luna""#, &format!("\"{model}\""))
}

/// Whether the message about this unknown key repeats it.
fn message_repeats_key(key: &str) -> bool {
    let with_key = format!(r#""{key}": 1, "model_type""#);
    let document = Document::new(clean_catalog().replacen(r#""model_type""#, &with_key, 1));
    report_of(&document).problems[0].finding.message.contains(key)
}

/// The three lines that name an Azure entry, laid out as in the team's catalog.
fn name_lines(model: &str) -> String {
    let revision = format!(r#""revision": "{model}-1","#);
    let platform = r#""model_platform": "azure","#;
    let model_type = format!(r#""model_type": "{model}","#);
    format!("{revision}\n      {platform}\n      {model_type}")
}

#[test]
fn slips_with_one_meaning_have_certain_fixes() {
    for (right, wrong, code) in [
        (r#""max"]"#, r#""max",]"#, Code::TrailingComma),
        (r#""models": ["#, r#""models": [ // ours"#, Code::Comment),
        ("  \"models\"", "  /* ours */\n  \"models\"", Code::Comment),
        (r#""openai""#, "“openai”", Code::CurlyQuotes),
        (r#""openai""#, "\"openai”", Code::CurlyQuotes),
        (r#""openai""#, "'openai'", Code::SingleQuotes),
        ("{\n", "```json\n{\n", Code::MarkdownFence),
        (r#""models""#, "models", Code::UnquotedKey),
        (r#""openai","#, r#""openai""#, Code::MissingComma),
        ("null", "None", Code::PythonLiteral),
        (": 1", ":\u{a0}1", Code::OddSpace),
        ("{\n", "{\n  \"$schema\": \"x\",\n", Code::UnknownKey),
        (": 1", r#": "1""#, Code::BadVersion),
        (r#""high", "#, r#""High", "#, Code::BadEffort),
        (r#""max"]"#, r#""ultra"]"#, Code::BadEffort),
        (r#""high": "#, r#""High": "#, Code::BadEffort),
        (r#""max"]"#, r#""max", "low"]"#, Code::RepeatedEffort),
        ("model_type", "modelType", Code::UnknownKey),
        (r#""reasoning.effort""#, r#""reasoning_effort""#, Code::BadParameter),
        ("\"responses\"\n", "\"Responses\"\n", Code::BadTransport),
    ] {
        let problem = break_and_fix(right, wrong, code);
        assert!(problem.has_certain_fix(), "{wrong}");
    }
}

#[test]
fn guesses_and_whatever_changes_a_digest_are_left_to_the_user() {
    for (right, wrong, code) in [
        ("supported_efforts", "suported_efforts", Code::UnknownKey),
        (r#""medium", "#, r#""meduim", "#, Code::BadEffort),
        (r#""max"]"#, r#""max", "none"]"#, Code::BadEffort),
        ("        \"high\": \"high\",\n", "", Code::MappingMissing),
        (r#""team-batch""#, r#"" team-batch""#, Code::PaddedName),
        (r#""team-batch-1""#, r#""team batch 1""#, Code::BadRevision),
        ("\"default_effort\"", "\"default_effort\": \"low\",\n      \"default_effort\"", Code::DuplicateKey),
        (",\n        \"responses\": \"reasoning.effort\"", "", Code::TransportNotDeclared),
    ] {
        let problem = break_and_fix(right, wrong, code);
        assert!(!problem.has_certain_fix(), "{wrong}");
    }
}

#[test]
fn all_problems_are_reported_at_once_with_their_places() {
    let with_bad_effort = clean_catalog().replacen(r#""high", "#, r#""High", "#, 1);
    let with_duplicate_too = with_bad_effort.replace("team-batch\"", "TEAM-LUNA-EAST\"");
    let report = report_of(&Document::new(with_duplicate_too));

    let places: Vec<_> = report
        .problems
        .iter()
        .map(|problem| (problem.finding.code, problem.position.line, problem.position.column))
        .collect();
    assert_eq!(
        places,
        [(Code::BadEffort, 10, 46), (Code::DuplicateEntry, 131, 21), (Code::DuplicateEntry, 172, 21)]
    );
    // The first duplicate points to the second.
    assert!(report.problems[1].finding.message.contains("line 172"));
}

#[test]
fn a_likely_mistake_that_eigent_accepts_is_a_warning() {
    assert_eq!(codes_in(&clean_catalog()), []);
    assert_eq!(codes_in(TEAM), [Code::UnconfirmedRevision; 2]);
    assert_eq!(codes_in(&OVERRIDE.replace(r#""azure""#, r#""grok""#)), [Code::PlatformAlias]);
    assert_eq!(codes_in(r#"{"schema_version": 1, "revision": "r", "models": []}"#), [Code::MissingBuiltIn]);

    for (model, code) in [
        ("/models/m.gguf", Code::LocationInName),
        ("/Users/Shared/m", Code::LocationInName),
        ("/home/ann/m.gguf", Code::HomePathInName),
        ("hf//Users/Ann/m", Code::HomePathInName),
        ("~/m", Code::HomePathInName),
        (r"c:\\users\\ann\\m", Code::HomePathInName),
        ("sk-proj-FAKE00000000000000000000000000", Code::SecretInName),
    ] {
        assert_eq!(codes_in(&override_for(model)), [code], "{model}");
    }
}

#[test]
fn a_file_of_the_other_kind_is_named_as_such() {
    // The sample override is wrapped in settings, so it isn't a bare override either.
    for (text, read_as) in
        [(TEAM, FileKind::Override), (OVERRIDE, FileKind::Override), (OVERRIDE, FileKind::Catalog)]
    {
        let document = Document::read(text.to_owned(), Encoding::Utf8, Some(read_as));
        assert_eq!(codes_of(&report_of(&document).problems), [Code::WrongKind]);
    }

    let wrapped_catalog = format!(r#"{{"model_capability": {TEAM}}}"#);
    assert_eq!(codes_in(&wrapped_catalog), [Code::WrongKind]);
}

#[test]
fn an_unknown_key_is_named_unless_it_may_be_a_token() {
    for name in ["maxTokens", "context_128k", "model_type2", "x0"] {
        assert!(message_repeats_key(name), "{name}");
    }
    for token in ["a1b2c3d4e5f6", "pin_4821", "xKq7TzRwPmLd", "sk-abcdefghijklmnopqrstuvw1"] {
        assert!(!message_repeats_key(token), "{token}");
    }
}

#[test]
fn an_entry_that_its_client_cannot_use_is_a_warning_with_a_fix_that_works() {
    for (platform, code, failing_entries) in [
        ("gemini", Code::ClientFails, 1),
        ("sglang", Code::ClientFails, 1),
        ("anthropic", Code::ClientFails, 1),
        ("mistral", Code::ClientFails, 1),
        ("aws-bedrock-converse", Code::EffortDropped, 0),
        ("azur", Code::UnknownPlatform, 1),
    ] {
        let mut document = Document::new(with_platform("team-luna-east", platform));
        let report = report_of(&document);
        assert_eq!(codes_of(&report.problems), [code], "{platform}");
        assert_eq!(report.failing_entries, failing_entries, "{platform}");

        fix_first_problem(&mut document);
        assert_eq!(codes_in(document.text()), [], "{platform}");
    }
}

#[test]
fn some_clients_have_trouble_even_with_an_entry_that_uses_only_chat_completions() {
    assert_eq!(codes_in(&with_platform("team-batch", "anthropic")), [Code::EffortDropped]);
    assert_eq!(codes_in(&with_platform("team-batch", "mistral")), [Code::ClientFails]);
    assert_eq!(codes_in(&with_platform("team-batch", "gemini")), []);
}

#[test]
fn entries_that_ran_together_are_separated() {
    // The catalog's last entry is team-batch. It gets the names of two more.
    let clean = clean_catalog();
    let models = ["team-batch", "b", "c"];
    let all_name_lines = models.map(name_lines).join("\n      ");
    let mut document = Document::new(clean.replace(&name_lines("team-batch"), &all_name_lines));
    assert_eq!(codes_in(document.text()), [Code::SwallowedEntry]);
    assert_eq!(fix_all(&mut document, Rules::newest()), 0, "the fix isn't certain");

    fix_first_problem(&mut document);

    let last_entry_start = clean.rfind("    {\n").unwrap();
    let last_entry_end = clean.rfind("\n  ]").unwrap();
    let last_entry = &clean[last_entry_start..last_entry_end];
    let three_entries = models.map(|model| last_entry.replace("team-batch", model)).join(",\n");
    assert_eq!(document.text(), clean.replace(last_entry, &three_entries));
}

#[test]
fn an_entry_past_the_limit_still_has_its_problems() {
    // Each of 200 empty entries lacks 7 keys, which fills the list. The last entry is then a padded
    // duplicate.
    let with_empty_entries = format!(r#""models": [{}"#, "{},".repeat(200));
    let text = clean_catalog().replacen(r#""models": ["#, &with_empty_entries, 1);
    let document = Document::new(text.replace(r#""team-batch""#, r#"" team-luna-east""#));
    let last_index = 208;

    let report = report_of(&document);
    assert_eq!(report.problems.len(), MAX_LISTED);
    assert_eq!(report.unlisted(), 403);

    let problems = Checker::default().problems_of_entry(&report, &document, last_index, Rules::newest());
    assert_eq!(codes_of(&problems), [Code::DuplicateEntry, Code::PaddedName]);
    assert_eq!(report.severity_of(last_index), Some(Severity::Error));
    assert_eq!(report.severity_of(last_index - 1), None);
}

#[test]
fn a_value_is_hidden_whatever_stands_between_it_and_its_key() {
    for member in [
        r#""api_key" = "hunter2""#,
        r#""api_key" "hunter2""#,
        "password=hunter2",
        r#""token" => "hunter2""#,
        "secret: x:hunter2",
        "\"api_key\":\n\"hunter2\"",
    ] {
        let text = format!(r#"{{"model_type": "a", {member}, "revision": "r1"}}"#);
        let shown = masked_range(&text, 0..text.len(), &secret_spans(&text));
        assert!(!shown.contains("hunter2"), "{shown}");
        assert!(shown.contains(r#""r1""#), "{shown}");
    }
}

#[test]
fn a_commit_hash_as_a_revision_is_not_taken_for_a_secret() {
    let commit_hash = "0123456789".repeat(4);
    assert_eq!(codes_in(&clean_catalog().replace("team-batch-1", &commit_hash)), []);
}

#[test]
fn an_ignored_warning_is_not_counted_even_past_the_limit() {
    let empty_entries = format!(r#""models": [{}"#, "{},".repeat(200));
    let warnings_in = |catalog: &str, mut checker: Checker| {
        let document = Document::new(catalog.replacen(r#""models": ["#, &empty_entries, 1));
        checker.run(&document, Rules::newest()).warnings()
    };
    let without_placeholders = warnings_in(&clean_catalog(), Checker::default());

    assert!(warnings_in(TEAM, Checker::default()) > without_placeholders);
    assert_eq!(
        warnings_in(TEAM, Checker::default().ignoring(Code::UnconfirmedRevision)),
        without_placeholders
    );
}
