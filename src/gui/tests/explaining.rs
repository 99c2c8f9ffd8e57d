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
fn from_a_paste_to_an_applied_cure_and_a_reply() {
    let (machine, mut user) = explain(&refusal());
    user.sees("Pick the provider and the model");
    user.fill("Model", "6-astra");
    user.press(Key::Enter);
    user.sees("Blocks Resume: the digest changes.");
    user.click("Reply: Markdown");
    user.click("Copy the reply");
    assert!(user.copied.contains("**What to do**"));
    user.click("Apply cure 1");
    user.sees("1 existing digest changes");
    user.sees("Applied to the open file.");
    user.sees(&user.copied[..80]);
    let everything = user.screen() + &user.copied;
    user.click("Open in Inspect");
    user.sees("openai/gpt-6-astra, effort max");

    user.save_anyway();
    let saved = crate::document::Document::new(machine.read("a.json"));
    let entry = saved.entries().find(|entry| entry.model == "gpt-6-astra").unwrap();
    assert!(entry.mapping.iter().all(|(_, sent)| sent != crate::eigent::Effort::Max));
    assert!(["FAKE", "acme"].iter().all(|secret| !everything.contains(secret)));
    assert!(!machine.stored().contains("Unsupported"));
    user.shortcut(Key::Z);
    assert_eq!(user.text(), TEAM);
}

#[test]
fn what_is_typed_or_pasted_into_the_box_is_masked_too() {
    let (_machine, mut user) = explain("");
    user.click("The error text");
    user.paste(&refusal());
    user.write(" Error: 400 level \"xhigh\" not supported, valid levels: low, medium");
    user.sees("2 distinct errors");
    user.sees("secrets masked");
    user.does_not_see("FAKE");
    user.fill("Provider", "azure");
    user.click("Clear");
    assert_eq!(user.control("Provider").value().as_deref(), Some(""));
    user.sees("Why was the effort rejected?");
}

#[test]
fn a_digest_of_the_baseline_finds_its_model_and_the_change_to_undo() {
    let (_machine, mut user) = open(TEAM);
    user.click("azure / team-batch");
    user.click("Copy the digest with tools");
    user.fill("Revision", "moved");
    user.shortcut(Key::Num3);
    user.paste(&user.copied.clone());
    user.sees("team-batch");
    user.sees("the baseline");
}

#[test]
fn an_invalid_catalog_asks_for_the_file_and_shows_its_problems() {
    let (machine, mut user) =
        explain(r#"{"code": "invalid_model_capability", "message": "invalid_model_capability_catalog"}"#);
    user.click("Open their file…");
    user.give_path(&machine.write("theirs.json", TEAM.replacen("\"low\"", "\"Low\"", 1)));
    user.sees("Eigent refuses theirs.json:");
    user.click("Mend it");
    user.sees("bad-effort");
}

#[test]
fn an_effort_that_does_nothing_is_explained_from_the_names() {
    let (_machine, mut user) = explain("429 Too Many Requests");
    user.sees(crate::explain::Cause::Unrecognized.label());
    user.fill("Provider", "azure");
    user.fill("Model", "acme-gpt-6-luna");
    user.click("There is no error");
    user.sees("No existing digest changes.");
    user.click("Apply cure 1");
    assert!(user.text().contains("acme-gpt-6-luna"));
}

#[test]
fn a_long_paste_is_read_and_one_past_the_limit_is_refused() {
    let (_machine, mut user) = explain(&("INFO nothing to see\n".repeat(5000) + &refusal()));
    user.sees("low, medium, high, xhigh");
    user.paste(&"x".repeat((1 << 20) + 1));
    user.sees("1 MiB");
}
