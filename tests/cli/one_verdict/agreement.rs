//! Takes each situation through every command that applies, and through the window, and compares the answers.

use super::answer::{Answer, Verdict, answer_in, answer_of};
use super::situations::{self, Change, Situation};
use super::team::{OWN_JOURNAL, team};
use crate::Scratch;
use crate::verify::stand_in::{Request, Response, StandIn};

const CATALOG: &str = "team/models.json";

/// A copy of the catalog that belongs to no project.
const PLAIN_COPY: &str = "plain/models.json";

const TOOLS_NEED_RESPONSES: &str =
    "Function tools with reasoning_effort are not supported for gpt-6-luna in /v1/chat/completions.";

/// What one command, or the window, answered.
struct Opinion {
    source: &'static str,
    answer: Answer,
}

#[test]
fn every_command_and_the_window_give_one_verdict() {
    let mut disagreements = Vec::new();
    for situation in situations::all() {
        let scratch = team();
        scratch.write(PLAIN_COPY, scratch.read(CATALOG));
        (situation.prepare)(&scratch);

        let mut opinions = opinions_before_change(&scratch, &situation);
        if let Change::Add(name) = situation.change {
            assert_import_row_agrees(&scratch, name, &situation);
            assert_explain_agrees(&scratch, name, &situation);
        }
        make_change(&scratch, situation.change);
        opinions.extend(opinions_after_change(&scratch, &situation));

        for Opinion { source, answer } in opinions {
            if answer != situation.expected {
                disagreements.push(format!("{}: {source} gives {answer:?}", situation.name));
            }
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
}

/// Asks each command that could make the change. The catalog stays as it is.
fn opinions_before_change(scratch: &Scratch, situation: &Situation) -> Vec<Opinion> {
    let dry_run = format!("{} --dry-run", situation.change.command(CATALOG));
    let mut opinions = vec![Opinion { source: "the writing command", answer: answer_of(scratch, &dry_run) }];

    if let Change::Add(name) = situation.change {
        let import = format!("import {CATALOG} --write --dry-run");
        opinions.push(Opinion { source: "import", answer: answer_of(scratch, &import) });
        if cfg!(feature = "verify") {
            opinions.push(Opinion { source: "verify --write", answer: answer_of_verify(scratch, name) });
        }
    }
    opinions
}

fn make_change(scratch: &Scratch, change: Change) {
    let ran = scratch.run(&format!("{} --allow-breaking", change.command(CATALOG)));

    // No command edits a catalog whose project can't be read, so the edit is made outside the project.
    if ran.status == 2 {
        scratch.run(&format!("{} --allow-breaking", change.command(PLAIN_COPY)));
        scratch.write(CATALOG, scratch.read(PLAIN_COPY));
    }
}

/// Asks everything that reviews a catalog with uncommitted changes.
fn opinions_after_change(scratch: &Scratch, situation: &Situation) -> Vec<Opinion> {
    let diff = format!("diff {CATALOG}");
    let mut opinions = vec![Opinion { source: "diff", answer: answer_of(scratch, &diff) }];

    if situation.applies_to_this_machine || situation.expected == Answer::CannotTell {
        let dry_run = format!("use {CATALOG} --dry-run");
        opinions.push(Opinion { source: "use", answer: answer_of(scratch, &dry_run) });
    }
    opinions.push(Opinion { source: "history", answer: answer_of_history(scratch) });
    #[cfg(feature = "gui")]
    opinions.push(Opinion { source: "the window", answer: answer_of_window(scratch, situation) });
    opinions
}

fn answer_of_history(scratch: &Scratch) -> Answer {
    let ran = scratch.run(&format!("history {CATALOG} --format json"));
    if ran.status == 2 {
        return Answer::CannotTell;
    }
    answer_in(&ran.json()["uncommitted"])
}

#[cfg(feature = "gui")]
fn answer_of_window(scratch: &Scratch, situation: &Situation) -> Answer {
    let answer = super::window::review_and_save(scratch, CATALOG);

    // Where a command exits with 2, the window shows what it lacks as a caution, and Save asks.
    if situation.expected == Answer::CannotTell && answer == Answer::Stops(Verdict::Caution) {
        return Answer::CannotTell;
    }
    answer
}

/// Runs `verify --write` against a server that answers as the deployment's base would, and then puts the
/// catalog back.
fn answer_of_verify(scratch: &Scratch, name: &str) -> Answer {
    let runs_o3 = scratch.read("team/az.json").contains(r#""o3""#);
    let server = if runs_o3 { StandIn::start(respond_as_o3) } else { StandIn::start(respond_as_luna) };
    let catalog_before = scratch.read(CATALOG);

    let url = &server.url;
    let ran =
        scratch.run(&format!("verify azure {name} --url {url} --catalog {CATALOG} --write --format json"));

    scratch.write(CATALOG, catalog_before);
    answer_in(&ran.json()["plan"])
}

fn respond_as_o3(request: &Request) -> Response {
    Response::taking_efforts(request, &["low", "medium", "high"])
}

fn respond_as_luna(request: &Request) -> Response {
    if request.has_tools() && !request.is_responses() {
        return Response::error(400, TOOLS_NEED_RESPONSES);
    }
    Response::taking_efforts(request, &["low", "medium", "high", "xhigh", "max"])
}

/// Import's row and Explain's fix have no verdict, and speak only of interrupted tasks. Those are all that
/// a new entry for a known model can harm, so a harmful addition is one that blocks a task.
fn blocks_a_task(situation: &Situation) -> bool {
    situation.expected == Answer::Stops(Verdict::Harmful)
}

fn assert_import_row_agrees(scratch: &Scratch, name: &str, situation: &Situation) {
    // Only the table counts the blocked tasks. The JSON says "blocked" whether there are any or not.
    let table = scratch.run(&format!("import {CATALOG}")).out;

    let row = table.lines().find(|line| line.contains(name)).unwrap();
    assert_eq!(row.contains("1 won't"), blocks_a_task(situation), "{}: {row}", situation.name);
}

fn assert_explain_agrees(scratch: &Scratch, name: &str, situation: &Situation) {
    if !situation.applies_to_this_machine || !scratch.path(OWN_JOURNAL).exists() {
        return;
    }
    scratch.write("error.txt", TOOLS_NEED_RESPONSES);

    let explain = format!("explain error.txt {OWN_JOURNAL} --catalog {CATALOG} --model azure/{name}");
    let explanation = scratch.run(&format!("{explain} --format json")).json();

    let fixes = explanation["cures"].as_array().unwrap();
    let fix = fixes.iter().find(|fix| fix["entry"].is_object()).unwrap();
    assert_eq!(fix["harm"] == "blocks_resume", blocks_a_task(situation), "{}: {fix}", situation.name);
}
