//! The Explain page: from what a customer sent to its cause, a fix and a reply.
//!
//! What the customer sent is called the case. It is kept apart from the open catalog, and is never stored.

use std::io::{Cursor, Write};

use egui::Key;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{KEY, Machine, TEAM, User, built_in, open, revised};
use crate::catalog::document::Document;
use crate::tools::explain::CaseItemKind;
use crate::upstream::eigent::Catalog;

/// A log's lines in which the provider rejects the effort `max`. They hold a host and a key too.
fn provider_error() -> String {
    let message = "Unsupported value: 'reasoning_effort' does not support 'max' with this model. \
        Supported values are: 'low', 'medium', 'high', and 'xhigh'.";
    format!(
        "POST https://acme.example.com/v1\r\n\
         Authorization: Bearer {KEY}\r\n\
         Error code: 400 - {{'error': {{'message': \"{message}\", 'param': 'reasoning_effort'}}}}"
    )
}

/// The diagnostics of Eigent 1.0.5. Their long log has [`provider_error`] twice, and ends in invalid UTF-8.
fn diagnostics_zip() -> Vec<u8> {
    let filler = "[info] nothing to see\n".repeat(3000);
    let error = provider_error();
    let log =
        format!("{filler}model_platform=azure model_type=team-luna-east\n{error}\n{filler}{error}\n{filler}");

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("electron-main.log", SimpleFileOptions::default()).unwrap();
    zip.write_all(log.as_bytes()).unwrap();
    zip.write_all(b"\xff").unwrap();
    zip.start_file("bug_report.txt", SimpleFileOptions::default()).unwrap();
    zip.write_all(b"App version: 1.0.5\n").unwrap();
    zip.finish().unwrap().into_inner()
}

/// Opens [`TEAM`], turns to the Explain page and pastes a ticket. An empty one leaves the case empty.
fn explain(ticket: &str) -> (Machine, User) {
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::Num3);
    user.paste(ticket);
    (machine, user)
}

#[track_caller]
fn copy_reply(user: &mut User) -> String {
    user.click("Copy the reply");
    user.copied.clone()
}

/// Saves the catalog that goes with the reply, and reads it back.
#[track_caller]
fn save_corrected_catalog(machine: &Machine, user: &mut User) -> Catalog {
    user.click("Save the corrected catalog");
    user.give_path(&machine.path("out.json"));
    Document::new(machine.read("out.json")).valid_catalog()
}

/// The name of the case's file of this kind.
#[track_caller]
fn name_in_case(user: &User, kind: CaseItemKind) -> &str {
    &user.app().pages.explainer.case().find(kind).unwrap().name
}

#[test]
fn from_a_paste_to_a_corrected_catalog_and_a_reply() {
    let ticket = format!(
        "Provider: azure\n\
         Model: luna-west\n\
         Authorization: Bearer {KEY}\n\
         Function tools with reasoning_effort are not supported for gpt-6-luna in /v1/chat/completions."
    );
    let (machine, mut user) = explain(&ticket);
    user.sees("assumes Eigent's built-in");

    user.drop_files(&[machine.write("theirs.json", built_in())]);
    user.sees("accepts their theirs.json");

    let reply = copy_reply(&mut user);
    assert!(reply.contains("attached file"), "{reply}");
    assert!(reply.contains("replace your key"), "{reply}");
    user.does_not_see("FAKE");

    let corrected = save_corrected_catalog(&machine, &mut user);
    assert_eq!(corrected.entries().len(), 7);
    assert_eq!(&*corrected.entries()[6].model, "luna-west");
    assert_eq!(user.text(), TEAM, "the open document is untouched");

    user.close();
    assert!(!machine.stored().contains("Function tools"));
}

#[test]
fn inspect_answers_for_their_catalog_and_release_until_it_is_sent_back() {
    let ticket =
        format!("Eigent 1.0.5, model_platform=azure model_type=team-luna-east\n{}", provider_error());
    let (machine, mut user) = explain(&ticket);
    user.drop_files(&[machine.write("theirs.json", built_in())]);
    user.sees_together(&["Their release", "1.0.5"]);

    user.click("Open in Inspect");
    user.sees_together(&["customer's setup", "theirs.json", "1.0.5"]);
    user.sees_together(&["max is rejected", "takes no effort"]);

    user.click("Back to the open file");
    user.does_not_see("theirs.json");
    user.sees_file_accepted();
}

#[test]
fn two_catalogs_are_an_answer_and_can_be_swapped() {
    let (machine, mut user) = explain("");
    let earlier = machine.write("old.json", TEAM);
    let current = machine.write("m.json", revised(TEAM, "team-batch", "2"));

    user.drop_files(&[earlier, current]);
    assert_eq!(name_in_case(&user, CaseItemKind::Catalog), "m.json");
    assert_eq!(name_in_case(&user, CaseItemKind::EarlierCatalog), "old.json");
    user.sees_together(&["azure/team-batch changed", "revision"]);

    user.click("Swap the catalogs");
    user.sees("Replace your old.json");
}

#[test]
fn from_a_dropped_zip_to_a_copied_reply() {
    let (machine, mut user) = explain("This task couldn’t continue. Try again or contact support.");
    let zip = machine.write("eigent-diagnostics-1.0.5-1.zip", diagnostics_zip());
    let their_catalog = machine.write("theirs.json", revised(TEAM, "team-luna-east", "the-customers"));

    user.drop_files(&[zip, their_catalog]);
    assert_eq!(user.text(), TEAM, "the open document is untouched");
    assert_eq!(user.control("Their Eigent").value().as_deref(), Some("1.0.5 (from bug_report.txt)"));

    user.sees("2 of 2");
    user.click("Previous error");
    user.sees_together(&["1 of 2", "line 3004"]);

    let whole_reply = copy_reply(&mut user);
    assert!(whole_reply.contains("team-luna-east"), "{whole_reply}");
    assert!(!whole_reply.contains("acme"), "{whole_reply}");

    // The first fix is ticked already, so this click takes it out of the reply.
    user.click("Put fix 1 in the reply");
    user.control("The reply").focus();
    user.settle();
    user.write("Best wishes");
    user.command("copy reply");
    assert!(user.copied.contains("Best wishes"), "{}", user.copied);
    assert!(user.copied.len() < whole_reply.len(), "{}", user.copied);

    user.click("New case");
    user.paste(&provider_error());
    let next_reply = copy_reply(&mut user);
    for leftover in ["team-luna-east", "theirs.json", "a.json", "Best wishes"] {
        assert!(!next_reply.contains(leftover), "{leftover:?} is in:\n{next_reply}");
    }
}

#[test]
fn what_is_pasted_into_the_field_is_masked_and_a_message_can_be_typed() {
    let (_machine, mut user) = explain("");

    user.click("The ticket");
    user.paste(&provider_error());
    user.write("Error: 400 level \"xhigh\" not supported, valid levels: low, medium");
    user.press(Key::Enter);
    user.sees("2 problems");
    user.does_not_see("FAKE");

    user.fill("Platform", "azure");
    user.click("New case");
    assert_eq!(user.control("Platform").value().as_deref(), Some(""));
    assert!(user.app().pages.explainer.is_empty());
}

#[test]
fn a_digest_finds_its_model_once_the_open_catalog_is_added() {
    let (_machine, mut user) = open(TEAM);
    user.click("azure / team-batch");
    user.click("Copy the digest");
    let digest = user.copied.clone();

    user.shortcut(Key::Num3);
    user.paste(&digest);
    user.click("Use the open a.json");

    user.sees("azure/team-batch");
}

#[test]
fn ctrl_o_adds_their_catalog_to_the_case_and_its_error_to_the_reply() {
    let ticket = r#"{"code": "invalid_model_capability", "message": "invalid_model_capability_catalog"}"#;
    let (machine, mut user) = explain(ticket);
    let their_catalog = machine.write("theirs.json", TEAM.replacen("\"low\"", "\"Low\"", 1));

    user.shortcut(Key::O);
    user.give_path(&their_catalog);
    assert_eq!(user.text(), TEAM, "the open document is untouched");

    let reply = copy_reply(&mut user);
    assert!(reply.contains("theirs.json"), "{reply}");
    assert!(reply.to_lowercase().contains("line 10"), "{reply}");

    user.click("Their catalog: theirs.json");
    user.click("Open a copy in Catalog");
    user.sees("bad-effort");
}

#[test]
fn a_missing_fact_is_pointed_at_and_filling_it_in_gives_a_whole_catalog() {
    const MISSING_FACT_NOTE: &str = "Needed";
    let (machine, mut user) = explain("");
    user.click("The effort makes no difference");

    user.fill("Platform", "anthropic");
    user.fill("Model", "claude-opus-5-5");
    user.sees("output_config");

    user.fill("Platform", "azure");
    user.fill("Model", "acme-prod");
    user.sees(MISSING_FACT_NOTE);

    user.fill("The model that it runs", "gpt-5.5");
    user.fill("Model parameters JSON", r#"{"seed": 1}"#);
    user.does_not_see(MISSING_FACT_NOTE);
    user.sees("Simulated");

    let reply = copy_reply(&mut user);
    assert!(reply.contains("remove seed"), "{reply}");
    assert!(reply.contains("CATALOG="), "{reply}");

    let corrected = save_corrected_catalog(&machine, &mut user);
    assert_eq!(corrected.entries().len(), 7);
    assert_eq!(&*corrected.entries()[6].revision, "runs_gpt-5.5_1");
}

#[test]
fn a_typed_question_is_answered_from_the_setup() {
    let (_machine, mut user) = explain("");

    user.click("The ticket");
    user.write("Max effort is rejected on gpt-6-sol");
    user.press(Key::Enter);

    // The typed question is on the screen too, so the cause's label is matched in full.
    user.sees("The effort is rejected");
    user.sees_together(&["Assuming", "built-in catalog"]);
    let reply = copy_reply(&mut user);
    assert!(reply.contains("to high"), "{reply}");
    assert!(!reply.contains("Model Parameters"), "{reply}");
}

#[test]
fn the_status_bar_names_entries_that_fail() {
    let (machine, mut user) = explain("Every task fails");
    // gpt-4o takes no effort, and an entry always sends one.
    let their_catalog = machine.write("theirs.json", TEAM.replace("team-luna-east", "gpt-4o"));

    user.drop_files(&[their_catalog]);

    user.sees_together(&["theirs.json", "1 entry fails"]);
}

#[test]
fn a_paste_past_the_limit_is_rejected() {
    const MEBIBYTE: usize = 1 << 20;

    let (_machine, user) = explain(&"x".repeat(MEBIBYTE + 1));

    user.sees("1 MiB");
}

#[test]
fn undo_takes_back_a_paste_and_no_edit_of_the_open_file() {
    let (_machine, mut user) = open(TEAM);
    user.revise("azure / team-batch", "unsaved");
    let edited = user.text().to_owned();
    user.shortcut(Key::Num3);
    user.paste(&format!("model_platform=openai model_type=gpt-6-astra\n{}", provider_error()));

    // The second Undo has nothing left to take back on this page.
    user.shortcut(Key::Z);
    user.shortcut(Key::Z);
    assert!(user.app().pages.explainer.is_empty());
    assert_eq!(user.text(), edited);

    user.shortcut(Key::Y);
    user.sees("Copy the reply");
}

#[test]
fn an_edited_reply_belongs_to_one_error_of_one_case() {
    fn error_about(model: &str) -> String {
        format!("'max' is not supported with the '{model}' model. Supported values are: 'low' and 'high'.")
    }
    let mut user = Machine::new().start(None);
    user.shortcut(Key::Num3);
    user.paste(&error_about("ada-east"));
    user.fill("The reply", "Dear Ada");

    user.click("Remove Pasted text");
    user.paste(&error_about("bo-west"));
    let reply = copy_reply(&mut user);
    assert!(reply.contains("bo-west"), "{reply}");
    assert!(!reply.contains("Ada"), "{reply}");

    user.shortcut(Key::Z);
    user.shortcut(Key::Z);
    assert_eq!(copy_reply(&mut user), "Dear Ada");
}
