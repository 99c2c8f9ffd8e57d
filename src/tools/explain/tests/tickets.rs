//! Whole cases as customers send them, each with what its reply must and must not say.

use std::sync::atomic::AtomicBool;

use super::*;
use crate::upstream::eigent::resume::{Attempt, Pinned, Run};
use crate::upstream::eigent::{ModelChoice, admit};

fn file(name: &str) -> Piece {
    read_path(format!("{FOLDER}/running/{name}").as_ref(), &AtomicBool::new(false), &mut |_| {})
        .unwrap()
        .remove(0)
}

fn running(log: &str) -> Case {
    Case::default().with(file(&format!("logs/{log}.log"))).with(file("logs/catalog.json"))
}

fn named(name: &str, text: &str) -> Piece {
    Piece::document(name, Document::new(text))
}

/// An interrupted Run on each model, which started under this catalog.
fn journal_under(text: &str, models: &[&str]) -> Piece {
    let run = |names: &&str| {
        let (platform, model) = names.split_once('/').unwrap();
        let selection = ModelChoice::new(platform, model);
        let admission =
            admit(Some(&Document::new(text).preview()), &selection, None, Rules::newest()).unwrap();
        Run {
            id: model.into(),
            project: "p".into(),
            effort: None,
            updated_at: None,
            journal: std::path::Path::new("j").into(),
            unresolved_tool_call: false,
            release: None,
            reported: None,
            is_running: false,
            pinned: Pinned::Attempt(Attempt::new(&selection, &admission)),
        }
        .into()
    };
    Piece::journal("run-journal.sqlite3", Vec::new(), models.iter().map(run).collect())
}

#[test]
fn every_log_of_a_running_backend_is_read() {
    let cases = std::fs::read_to_string(format!("{FOLDER}/running/logs.jsonl")).unwrap();
    assert_none(cases.lines().filter_map(|line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let pieces = ["log", "catalog"].map(|key| file(case["input"][key].as_str().unwrap()));
        let all = pieces.into_iter().fold(Case::default(), Case::with).all();
        let json = all[0].to_json();
        let wrong = case["expect"]
            .as_object()
            .unwrap()
            .iter()
            .find(|(key, expected)| json[key] != **expected)
            .map(|(key, _)| key);
        (wrong.is_some() || all.len() > 1).then(|| {
            format!(
                "{}: {wrong:?} of {:?}",
                case["id"],
                Vec::from_iter(all.iter().map(|it| (&it.finding, &it.facts)))
            )
        })
    }));
}

/// The words to find in the reply, and with `!` those that must not be there.
fn faults(case: &Case, words: &str) -> Option<String> {
    let reply = case.all()[0].reply(Markup::Text);
    let is_wrong =
        |word: &&str| word.strip_prefix('!').map_or(!reply.contains(word), |word| reply.contains(word));
    if std::env::var_os("SHOW_REPLIES").is_some() {
        println!("=====\n{reply}");
    }
    words.split('|').find(is_wrong).map(|word| format!("{word} in\n{reply}"))
}

#[test]
fn each_ticket_gets_the_reply_that_ends_it() {
    let (base, bumped) = (catalog_text("base.json"), catalog_text("bumped.json"));
    let too_high = "Error code: 400 - Unsupported value: 'reasoning_effort' does not support 'max' with this model. Supported values are: 'low', 'medium', and 'high'.";
    let tickets = [
(running("tools-on-chat"), "attach it|unreg|Responses API|!provider_mapping|!finish"),
(running("no-responses"), "attach it|Chat Completions for grok-4|!finish"),
(running("old-api-version"), "API Version|prod-east|!attach"),
(running("gemini-copy"), "attach it|copied|!finish"),
(pasted("We need High and cannot upgrade before spring. Provider: Ollama\nModel: team-8b\nThis model doesn’t support the selected thinking effort.").on("ollama", "team-8b").under(Release::V1_0_5), "sends it low, medium and high|second entry|!Default|!Update"),
(Case::default().with(named("b.json", &base)).with(named("a.json", &bumped)).with(journal_under(&base, &["azure/orchid-three"])), "top-level revision|resume 1 interrupted task|Replace your a.json|Press Resume"),
(pasted(&format!("2026-12-08 09:00:01 ERROR {too_high}\n2026-12-29 08:12:44 ERROR Error code: 429 - Rate limit reached for requests")), "rate limit|!max"),
(pasted("Aufgabe fehlgeschlagen. Erneut versuchen oder Support kontaktieren.").with(named("models.json", &base.replacen("]", ",]", 1))), "attach it|Line |!Report a bug"),
(pasted(&format!("My key is sk-proj-{} and on Azure I get\n{too_high}", "FAKE1234abcd".repeat(4))), "effort in Eigent to high.|replace your key|!FAKE"),
(pasted("Hi, orchid-three on azure stopped this morning: temperature is not supported with this model").with(named("models.json", &base)), "Remove temperature|orchid-three|!attach"),
(pasted("Provider: vllm\nModel: qwen3\nError code: 400 - Previous response with id 'resp_1' not found."), "\"store\": false|first tool call"),
({ let mut case = Case::default().on("anthropic", "claude-opus-5-5"); case.complaint = Some(Complaint::EffortDoesNothing); case }, "output_config|!catalog entry for"),
];
    assert_none(tickets.iter().filter_map(|(case, words)| faults(case, words)));
}

#[test]
fn the_errors_that_were_missed_get_their_advice() {
    let advice = [
        "team-north|!thismodel",
        "!to high",
        "allowed_openai_params|drop_params",
        "max_tokens|stream",
        "strict",
        "provider|!address",
        "default_transport",
        "\"type\": \"enabled\"",
        "another provider|!newer",
        "address|!word for word",
    ];
    let all = vectors();
    let first = all.iter().position(|vector| vector.text.contains("team-north")).unwrap();
    assert_none(
        all[first..].iter().zip(advice).filter_map(|(vector, words)| faults(&pasted(&vector.text), words)),
    );
}

#[test]
fn the_current_catalog_is_told_whatever_the_order_of_adding() {
    let (base, edited) = (catalog_text("base.json"), catalog_text("edited.json"));
    for (old, new, has_journal) in [
        ("x.json", "y.json", true),
        ("models.json.bak", "models.json", false),
        ("m-2026-11-30.json", "m-2026-12-02.json", false),
    ] {
        for order in [[0, 1, 2], [1, 0, 2], [2, 1, 0], [2, 0, 1]] {
            let pieces = [
                Some(named(old, &base)),
                Some(named(new, &edited)),
                has_journal.then(|| journal_under(&base, &["azure/orchid-three"])),
            ];
            let mut case =
                order.iter().filter_map(|&at| pieces[at].clone()).fold(Case::default(), Case::with);
            assert_eq!(
                (&*case.find(PieceKind::Catalog).unwrap().name, case.only().cause),
                (new, Cause::ResumeCapabilityChanged)
            );
            case.swap_catalogs();
            assert_eq!(
                &*case
                    .with(journal_under(&base, &["azure/orchid-three"]))
                    .find(PieceKind::Catalog)
                    .unwrap()
                    .name,
                old,
                "a swap stays"
            );
        }
    }
}

#[test]
fn a_name_in_a_sentence_is_taken_and_one_from_the_provider_is_doubted() {
    let error = "Error code: 400 - Function tools with reasoning_effort are not supported for gpt-5.4 in /v1/chat/completions.";
    let ticket = |words: &str| pasted(&format!("{words}\n{error}")).with(catalog("base.json"));
    let tickets = [
        (ticket("Provider: Azure\rModel: acme-gpt54\r"), "knows acme-gpt54"),
        (ticket("Our own Azure deployment acme-gpt54 fails."), "knows acme-gpt54|!tell us first"),
        (ticket("My Azure deployment name is acme-gpt54, and it works on gpt-6-luna."), "knows acme-gpt54"),
        (ticket("On Azure we moved from orchid-three to a new one."), "tell us first|!orchid-three"),
        (
            pasted(
                "gpt-5.5 on Azure, Eigent 1.0.5: This model doesn’t support the selected thinking effort.",
            ),
            "through the Responses API|gpt-5.5|!sends no effort|!run it at high",
        ),
    ];
    assert_none(tickets.iter().filter_map(|(case, words)| faults(case, words)));
}

#[test]
fn an_error_behind_broken_syntax_is_named_at_once() {
    let text = catalog_text("invalid-duplicate.json").replacen("]", ",]", 1);
    assert_none(
        faults(
            &Case::default().with(named("m.json", &text)),
            "trailing comma|more than one entry. Keep one|!attach",
        )
        .into_iter(),
    );
}

#[test]
fn every_entry_that_blocks_a_run_goes_back_and_no_other() {
    let (base, edited) = (catalog_text("base.json"), catalog_text("edited.json"));
    let journal = journal_under(&base, &["azure/orchid-three", "openai/orchid-full"]);
    let found =
        Case::default().with(named("a.json", &base)).with(named("b.json", &edited)).with(journal).only();
    assert_eq!(
        (found.cures[0].runs, found.cures[0].proposal().unwrap().steps.len()),
        (Some(cure::RunCounts { frees: 2, strands: 0 }), 2)
    );
}
