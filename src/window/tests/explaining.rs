use std::io::Write;

use super::*;

fn refusal() -> String {
    let message = "Unsupported value: 'reasoning_effort' does not support 'max' with this model. Supported values are: 'low', 'medium', 'high', and 'xhigh'.";
    format!(
        "POST https://acme.example.com/v1\r\nAuthorization: Bearer {KEY}\r\nError code: 400 - {{'error': {{'message': \"{message}\", 'param': 'reasoning_effort'}}}}"
    )
}

fn explain(paste: &str) -> (Machine, User) {
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::Num3);
    user.paste(paste);
    (machine, user)
}

#[test]
fn from_a_paste_to_a_corrected_catalog_and_a_reply() {
    let (machine, mut user) = explain(&format!(
        "Provider: azure\nModel: luna-west\nAuthorization: Bearer {KEY}\nFunction tools with reasoning_effort are not supported for gpt-6-luna in /v1/chat/completions."
    ));
    user.sees("this assumes Eigent's built-in one");
    user.drop_files(&[machine.write("theirs.json", built_in())]);
    user.sees("Eigent accepts their theirs.json");
    user.click("Copy the reply");
    assert!(
        ["attached file", "replace your key"].iter().all(|it| user.copied.contains(it)),
        "{}",
        user.copied
    );
    user.does_not_see("FAKE");
    user.click("Save the corrected catalog");
    let path = machine.write("out.json", "");
    std::fs::remove_file(&path).unwrap();
    user.give_path(&path);
    let sent = crate::catalog::document::Document::new(std::fs::read_to_string(path).unwrap()).preview();
    assert_eq!(sent.entries().len(), 7);
    assert_eq!((&*sent.entries()[6].model, user.text()), ("luna-west", TEAM));
    user.close();
    assert!(!machine.stored().contains("Function tools"));
}

#[test]
fn inspect_answers_for_their_catalog_and_release_until_it_is_sent_back() {
    let (machine, mut user) =
        explain(&format!("Eigent 1.0.5, model_platform=azure model_type=team-luna-east\n{}", refusal()));
    user.drop_files(&[machine.write("theirs.json", built_in())]);
    user.sees("Their release: Eigent 1.0.5");
    user.click("Open in Inspect");
    user.sees("This is the customer's setup: theirs.json on Eigent 1.0.5.");
    user.sees("max is rejected: this Eigent takes no effort");
    user.click("Back to the open file");
    user.does_not_see("theirs.json");
    user.sees("Eigent accepts this file");
}

#[test]
fn two_catalogs_are_an_answer_and_can_be_swapped() {
    let (machine, mut user) = explain("");
    user.drop_files(&[
        machine.write("old.json", TEAM),
        machine.write("m.json", revised(TEAM, "team-batch", "2")),
    ]);
    user.sees("Now m.json, before old.json");
    user.sees("azure/team-batch changed in revision");
    user.click("Swap the catalogs");
    user.sees("Replace your old.json");
}

#[test]
fn from_a_dropped_zip_to_a_copied_reply() {
    let (machine, mut user) = explain("This task couldn’t continue. Try again or contact support.");
    let filler = "[info] nothing to see\n".repeat(3000);
    let log = format!(
        "{filler}model_platform=azure model_type=team-luna-east\n{0}\n{filler}{0}\n{filler}",
        refusal()
    );
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in [
        ("electron-main.log", [log.as_bytes(), b"\xff"].concat()),
        ("bug_report.txt", b"App version: 1.0.5\n".into()),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    let zip = machine.write("eigent-diagnostics-1.0.5-1.zip", zip.finish().unwrap().into_inner());
    let theirs = revised(TEAM, "team-luna-east", "the-customers");
    user.drop_files(&[zip, machine.write("theirs.json", &theirs)]);
    assert_eq!(user.text(), TEAM, "the open document is untouched");
    assert_eq!(user.control("Their Eigent").value().as_deref(), Some("1.0.5 (from bug_report.txt)"));
    user.sees("Error 2 of 2");
    user.click("Previous error");
    user.sees("Error 1 of 2, on line 3004");
    user.click("Copy the reply");
    let whole = user.copied.clone();
    assert!(whole.contains("team-luna-east") && !whole.contains("acme"), "{whole}");

    user.click("Put fix 1 in the reply");
    user.control("The reply").focus();
    user.settle();
    user.write("Best wishes");
    user.command("copy reply");
    assert!(user.copied.contains("Best wishes") && user.copied.len() < whole.len(), "{}", user.copied);

    user.click("New case");
    user.paste(&refusal());
    user.click("Copy the reply");
    assert!(
        ["team-luna-east", "theirs.json", "a.json", "Best wishes"]
            .iter()
            .all(|it| !user.copied.contains(it))
    );
}

#[test]
fn what_is_pasted_into_the_field_is_masked_and_a_message_can_be_typed() {
    let (_machine, mut user) = explain("");
    user.click("The ticket");
    user.paste(&refusal());
    user.write("Error: 400 level \"xhigh\" not supported, valid levels: low, medium");
    user.press(Key::Enter);
    user.sees("2 problems");
    user.does_not_see("FAKE");
    user.fill("Platform", "azure");
    user.click("New case");
    assert_eq!(user.control("Platform").value().as_deref(), Some(""));
    user.sees("Why did their task fail?");
}

#[test]
fn a_digest_finds_its_model_once_the_open_catalog_is_added() {
    let (_machine, mut user) = open(TEAM);
    user.click("azure / team-batch");
    user.click("Copy the digest");
    user.shortcut(Key::Num3);
    user.paste(&user.copied.clone());
    user.click("Use the open a.json");
    user.sees("azure/team-batch");
}

#[test]
fn ctrl_o_adds_their_catalog_to_the_case_and_its_error_to_the_reply() {
    let (machine, mut user) =
        explain(r#"{"code": "invalid_model_capability", "message": "invalid_model_capability_catalog"}"#);
    let theirs = TEAM.replacen("\"low\"", "\"Low\"", 1);
    user.shortcut(Key::O);
    user.give_path(&machine.write("theirs.json", &theirs));
    assert_eq!(user.text(), TEAM);
    user.click("Copy the reply");
    assert!(
        user.copied.contains("theirs.json") && user.copied.to_lowercase().contains("line 10"),
        "{}",
        user.copied
    );
    user.click("Their catalog: theirs.json");
    user.click("Open a copy in Catalog");
    user.sees("bad-effort");
}

#[test]
fn a_missing_fact_is_pointed_at_and_filling_it_in_gives_a_whole_catalog() {
    let (machine, mut user) = explain("");
    user.click("The effort makes no difference");
    user.fill("Platform", "anthropic");
    user.fill("Model", "claude-opus-5-5");
    user.sees("output_config");

    user.fill("Platform", "azure");
    user.fill("Model", "acme-prod");
    user.sees("Needed. The reply asks for it.");
    user.fill("The model that it runs", "gpt-5.5");
    user.fill("Model parameters JSON", r#"{"seed": 1}"#);
    user.does_not_see("Needed.");
    user.sees("Simulated");
    user.click("Copy the reply");
    assert!(user.copied.contains("remove seed") && user.copied.contains("CATALOG="), "{}", user.copied);
    user.click("Save the corrected catalog");
    let path = machine.write("out.json", "");
    std::fs::remove_file(&path).unwrap();
    user.give_path(&path);
    let saved = crate::catalog::document::Document::new(std::fs::read_to_string(path).unwrap()).preview();
    assert_eq!((saved.entries().len(), &*saved.entries()[6].revision), (7, "runs_gpt-5.5_1"));
}

#[test]
fn a_typed_question_is_answered_from_the_setup() {
    let (_machine, mut user) = explain("");
    user.click("The ticket");
    user.write("Max effort is rejected on gpt-6-sol");
    user.press(Key::Enter);
    user.sees("The effort is rejected");
    user.sees("Assuming Eigent's built-in catalog");
    user.click("Copy the reply");
    assert!(user.copied.contains("to high") && !user.copied.contains("Model Parameters"), "{}", user.copied);
}

#[test]
fn the_status_bar_names_entries_that_fail() {
    let (machine, mut user) = explain("Every task fails");
    user.drop_files(&[machine.write("theirs.json", TEAM.replace("team-luna-east", "gpt-4o"))]);
    user.sees("In their theirs.json, 1 entry fails every task");
}

#[test]
fn a_paste_past_the_limit_is_refused() {
    let (_machine, user) = explain(&"x".repeat((1 << 20) + 1));
    user.sees("1 MiB");
}

#[test]
fn undo_takes_back_a_paste_and_no_edit_of_the_open_file() {
    let (_machine, mut user) = open(TEAM);
    user.revise("azure / team-batch", "unsaved");
    let edited = user.text().to_owned();
    user.shortcut(Key::Num3);
    user.paste(&format!("model_platform=openai model_type=gpt-6-astra\n{}", refusal()));

    (0..2).for_each(|_| user.shortcut(Key::Z));
    user.sees("Why did their task fail?");
    assert_eq!(user.text(), edited);
    user.shortcut(Key::Y);
    user.sees("Copy the reply");
}

#[test]
fn an_edited_reply_belongs_to_one_error_of_one_case() {
    let error = |model| {
        format!("'max' is not supported with the '{model}' model. Supported values are: 'low' and 'high'.")
    };
    let mut user = Machine::new().start(None);
    user.shortcut(Key::Num3);
    user.paste(&error("ada-east"));
    user.fill("The reply", "Dear Ada");
    user.click("Remove Pasted text");
    user.paste(&error("bo-west"));
    user.click("Copy the reply");
    assert!(user.copied.contains("bo-west") && !user.copied.contains("Ada"), "{}", user.copied);
    user.shortcut(Key::Z);
    user.shortcut(Key::Z);
    user.click("Copy the reply");
    assert_eq!(user.copied, "Dear Ada");
}
