//! Tests the facts that are read from a customer's own words.

use super::mail::split_into_messages;
use super::{Message, Ticket};
use crate::tools::explain::symptom::Symptom;
use crate::upstream::eigent::{Catalog, Effort};

/// Reads one fact from the current message of a text.
fn read<T>(text: &str, fact: impl Fn(&Message) -> T) -> T {
    let mut ticket = Ticket::read(text, std::iter::empty());
    ticket.find_current(&[]);
    fact(ticket.current_messages().next().unwrap())
}

/// The platform, the model and its base, with `-` for each that the message doesn't give.
fn platform_model_and_base(message: &Message) -> String {
    let model = message.model(&Catalog::default(), None).map(|named| named.model);
    let model = model.as_deref();
    let base = model.and_then(|model| message.base_of(model));
    let platform = message.platform(model);
    format!("{} {} {}", platform.unwrap_or("-"), model.unwrap_or("-"), base.as_deref().unwrap_or("-"))
}

#[test]
fn a_symptom_is_read_from_what_is_wrong_now() {
    use Symptom::*;
    for (text, expected) in [
        ("Low, High, Max - makes zero difference.", Some(NoEffect)),
        ("The thinking effort does nothing. No error at all.", Some(NoEffect)),
        ("It won't let me pick Max", Some(Rejected)),
        ("My paused task won't pick up again", Some(CannotResume)),
        ("It runs one tool and then forgets the task", Some(Forgets)),
        ("Your file fixed the effort popup, but now every task dies", Some(Fails)),
        ("I cannot resume my subscription. My card was rejected.", None),
        ("Restarting makes no difference, the window stays white", None),
        ("Can you help?\n\nOn Monday, Ann wrote:\n> Max is rejected", Some(Rejected)),
        ("> Max is rejected\nThat's solved. I can't resume the task though.", Some(CannotResume)),
    ] {
        assert_eq!(read(text, Message::symptom), expected, "{text}");
    }
}

#[test]
fn names_are_read_as_people_write_them() {
    for (text, expected) in [
        ("azure/gpt-6-sol fails", "azure gpt-6-sol -"),
        ("GPT-6 Sol with my own OpenAI key", "openai gpt-6-sol -"),
        ("Model type is fin-reasoner (that's our name for gpt-5.5 on Azure).", "azure fin-reasoner gpt-5.5"),
        ("Our Azure OpenAI deployment o1-helpdesk runs gpt-4o-mini.", "azure o1-helpdesk gpt-4o-mini"),
        ("It fails on gpt-6-sol. gpt-6-astra works fine.", "- gpt-6-sol -"),
        ("We moved from gpt-5.4 to gpt-5.5 via OpenRouter", "openrouter gpt-5.5 -"),
        ("Das Modell kanzlei-1 auf Azure geht nicht", "azure kanzlei-1 -"),
        ("调用kimi-k2.6时出错", "- kimi-k2.6 -"),
        ("gpt-5.4 and gpt-5.5 both fail, we use them together", "- - -"),
        ("I copy-pasted the follow-up into models.json for INC0048812", "- - -"),
    ] {
        assert_eq!(read(text, platform_model_and_base), expected, "{text}");
    }
}

#[test]
fn the_version_is_the_one_that_they_run() {
    for (text, expected) in [
        ("on v1.0.5 here", Some("1.0.5")),
        ("It worked in 1.0.4. Since 1.0.7 it doesn't.", Some("1.0.7")),
        ("I tried 1.0.8 and went back to 1.0.5", Some("1.0.5")),
        ("Version 1.0.5. My colleague has 1.0.8.", Some("1.0.5")),
        ("The server is 10.1.0.5 or 1.0.0.7, with Ollama 1.0.3", None),
    ] {
        assert_eq!(read(text, Message::version).as_deref(), expected, "{text}");
    }
}

#[test]
fn an_effort_is_read_only_where_one_is_meant() {
    assert_eq!(read("Extra High is rejected. High is fine.", Message::effort), Some(Effort::Xhigh));
    assert_eq!(read("On my M3 Max the thinking fails with max_tokens", Message::effort), None);
}

#[test]
fn pasted_json_is_read_as_model_parameters_unless_it_is_an_error() {
    assert_eq!(read("my box has {“seed”: 42}", Message::parameters).unwrap()["seed"], 42);
    assert_eq!(read(r#"Model Parameters fail: {"error": {"message": "no"}}"#, Message::parameters), None);
}

#[test]
fn a_customer_has_a_catalog_unless_they_deny_having_one() {
    for (text, has_catalog) in [
        ("We don't have our own catalog.", Some(false)),
        ("We don't have max in our catalog.", Some(true)),
        ("We haven't touched our catalog.", Some(true)),
        ("There is no max in our catalog.", Some(true)),
        ("It is in the built in catalog that ships with Eigent.", None),
    ] {
        assert_eq!(split_into_messages(text)[0].has_catalog(), has_catalog, "{text}");
    }
}
