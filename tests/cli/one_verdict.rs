//! Each situation goes through every command that applies, and through the window, and gets one verdict.

use serde_json::{Value, json};

use crate::Scratch;

const OWN_JOURNAL: &str = ".eigent/run-journal.sqlite3";
const EAST: &str = "azure/team-luna-east";

#[derive(Clone, Copy)]
enum Change {
    /// Registers `azure/NAME` for the base that the inventory gives it.
    Add(&'static str),
    /// A writing command, with `FILE` for the catalog.
    Task(&'static str),
}

const NEW_DEFAULT: Change = Change::Task("set FILE azure/team-luna-east --default-effort max");

#[derive(Clone, Copy, Debug, PartialEq)]
enum Answer {
    Goes(&'static str),
    Stops(&'static str),
    /// Status 2. The window shows what it lacks, and asks.
    CannotTell,
}

struct Situation {
    name: &'static str,
    /// It starts from [`team`].
    prepare: fn(&Scratch),
    change: Change,
    answer: Answer,
    /// This machine is in the same state as the team's reports, and it is about what `use` holds back, so that must agree too.
    is_so_here: bool,
}

fn inventory(deployments: &[(&str, &str)]) -> String {
    let deployment =
        |(name, base): &(&str, &str)| json!({"name": name, "properties": {"model": {"name": base}}});
    Value::from_iter(deployments.iter().map(deployment)).to_string()
}

/// A repository with a catalog, an inventory, and a fresh report of this machine, which uses that catalog.
fn team() -> Scratch {
    let scratch = Scratch::new().with_team("team/models.json");
    let project = "deployed = 'HEAD'\njournals = ['../laptops']\ninventories = ['az.json']\naccepted = 'accepted.txt'\n";
    scratch.write("team/modelcap.toml", project);
    scratch.write(
        "team/az.json",
        inventory(&[("team-luna-east", "gpt-6-luna"), ("team-astra-west", "gpt-6-astra")]),
    );
    crate::support::Git::init(&scratch.path("team"));
    assert_eq!(scratch.run("use team/models.json --allow-breaking").status, 0);
    report(&scratch);
    scratch
}

fn report(scratch: &Scratch) {
    scratch.write("laptops/ada.json", scratch.run("doctor --format json").out);
}

/// The report of a machine that has Eigent and no task.
fn idle_laptop() -> String {
    let laptop = Scratch::new();
    laptop.write(".config/eigent/version.txt", "1.0.8");
    laptop.run("doctor --format json").out
}

fn interrupt(scratch: &Scratch, scope: &str) {
    scratch.interrupt(OWN_JOURNAL, "task-1", "team/models.json", scope);
    report(scratch);
}

fn age_report(scratch: &Scratch, days: u64) {
    let mut report: Value = serde_json::from_str(&scratch.read("laptops/ada.json")).unwrap();
    report["written_at"] = json!(report["written_at"].as_u64().unwrap() - days * 24 * 3600);
    scratch.write("laptops/ada.json", report.to_string());
}

fn deploy(scratch: &Scratch, name: &str, base: &str) {
    let known = [("team-luna-east", "gpt-6-luna"), ("team-astra-west", "gpt-6-astra"), (name, base)];
    scratch.write("team/az.json", inventory(&known));
}

fn situations() -> Vec<Situation> {
    use Answer::{CannotTell, Goes, Stops};
    let situation =
        |name, prepare, change, answer| Situation { name, prepare, change, answer, is_so_here: false };
    let also_here = |name, prepare, change, answer| Situation {
        is_so_here: true,
        ..situation(name, prepare, change, answer)
    };
    vec![
        also_here("fresh reports show no task", |_| {}, NEW_DEFAULT, Goes("safe")),
        also_here("a report shows a task", |it| interrupt(it, EAST), NEW_DEFAULT, Stops("harmful")),
        situation("a report is two days old", |it| age_report(it, 2), NEW_DEFAULT, Stops("caution")),
        situation("the only report is 60 days old", |it| age_report(it, 60), NEW_DEFAULT, Stops("caution")),
        situation(
            "one report of two is 60 days old",
            |it| {
                interrupt(it, EAST);
                age_report(it, 60);
                std::fs::remove_file(it.path(OWN_JOURNAL)).unwrap();
                it.write("laptops/bo.json", idle_laptop());
            },
            NEW_DEFAULT,
            Goes("safe"),
        ),
        situation(
            "a report is cut short",
            |it| it.write("laptops/bo.json", r#"{"version": nu"#),
            NEW_DEFAULT,
            Stops("caution"),
        ),
        situation(
            "a report holds error text",
            |it| it.write("laptops/bo.json", "modelcap: not found"),
            NEW_DEFAULT,
            Stops("caution"),
        ),
        also_here(
            "a report is empty, and the change can block no task",
            |it| {
                it.write("laptops/bo.json", "");
                deploy(it, "north", "gpt-6-luna");
            },
            Change::Add("north"),
            Goes("safe"),
        ),
        also_here(
            "Luna is registered on an old report",
            |it| {
                age_report(it, 2);
                deploy(it, "north", "gpt-6-luna");
            },
            Change::Add("north"),
            Goes("safe"),
        ),
        also_here(
            "Luna is registered, and has a task all the same",
            |it| {
                deploy(it, "north", "gpt-6-luna");
                interrupt(it, "azure/north");
            },
            Change::Add("north"),
            Stops("harmful"),
        ),
        situation(
            "a model that may be in use is registered on an old report",
            |it| {
                age_report(it, 2);
                deploy(it, "o3-north", "o3");
            },
            Change::Add("o3-north"),
            Goes("caution"),
        ),
        also_here(
            "Eigent 1.0.5 has a task on a model that gains an entry",
            |it| {
                it.write(".config/eigent/version.txt", "1.0.5");
                deploy(it, "north", "o3");
                interrupt(it, "azure/north");
            },
            Change::Add("north"),
            Stops("harmful"),
        ),
        also_here(
            "only the inventory knows that tools need Responses",
            |_| {},
            Change::Task("set FILE azure/team-luna-east --tools-transport none"),
            Stops("harmful"),
        ),
        situation(
            "a deployment that is in use loses its entry",
            |_| {},
            Change::Task("remove FILE azure/team-luna-east"),
            Stops("harmful"),
        ),
        situation(
            "a deployment that is gone loses its entry",
            |_| {},
            Change::Task("remove FILE azure/team-batch"),
            Stops("caution"),
        ),
        also_here(
            "a laptop is behind, and its task resumes there",
            |it| {
                interrupt(it, EAST);
                it.run("set team/models.json azure/team-luna-east --default-effort low --allow-breaking");
                crate::support::Git(&it.path("team")).commit();
            },
            NEW_DEFAULT,
            Stops("harmful"),
        ),
        situation(
            "the inventory lacks a page",
            |it| it.write("team/az.json", r#"{"value": [], "nextLink": "next"}"#),
            NEW_DEFAULT,
            Stops("caution"),
        ),
        situation("the inventory is empty", |it| it.write("team/az.json", ""), NEW_DEFAULT, CannotTell),
        situation(
            "the inventory is missing",
            |it| std::fs::remove_file(it.path("team/az.json")).unwrap(),
            NEW_DEFAULT,
            CannotTell,
        ),
        situation(
            "the change is recorded as accepted",
            |it| {
                interrupt(it, EAST);
                let before = it.read("team/models.json");
                it.run("set team/models.json azure/team-luna-east --default-effort max --allow-breaking");
                assert_eq!(it.run("diff team/models.json --record").status, 0);
                it.write("team/models.json", before);
            },
            NEW_DEFAULT,
            Goes("harmful"),
        ),
    ]
}

fn answer_in(plan: &Value) -> Answer {
    let verdict = ["safe", "caution", "harmful"]
        .into_iter()
        .find(|verdict| plan["verdict"] == *verdict);
    match (plan["gate"].as_str(), verdict) {
        (Some("go"), Some(verdict)) => Answer::Goes(verdict),
        (Some("stop"), Some(verdict)) => Answer::Stops(verdict),
        _ => panic!("no verdict in {plan}"),
    }
}

/// The status must agree with the gate.
fn answer_of(scratch: &Scratch, command: &str) -> Answer {
    let ran = scratch.run(&format!("{command} --format json"));
    if ran.status == 2 {
        return Answer::CannotTell;
    }
    let answer = answer_in(&ran.json());
    assert_eq!(ran.status == 0, matches!(answer, Answer::Goes(_)), "{command}: {}", ran.out);
    answer
}

#[test]
fn every_command_and_the_window_give_one_verdict() {
    let mut wrong = Vec::new();
    for situation in situations() {
        let scratch = team();
        let command = match situation.change {
            Change::Add(name) => format!("add FILE azure {name}"),
            Change::Task(command) => command.to_owned(),
        };
        // Where the project can't be read, no command can make the edit.
        scratch.write("plain/models.json", scratch.read("team/models.json"));
        (situation.prepare)(&scratch);

        let write = command.replace("FILE", "team/models.json");
        let mut answers = vec![("the writing command", answer_of(&scratch, &format!("{write} --dry-run")))];
        if let Change::Add(name) = situation.change {
            answers.push(("import", answer_of(&scratch, "import team/models.json --write --dry-run")));
            answers.extend(by_verify(&scratch, name).map(|answer| ("verify --write", answer)));
            assert_import_and_explain_agree(&scratch, name, &situation);
        }

        if scratch.run(&format!("{write} --allow-breaking")).status == 2 {
            scratch.run(&format!("{} --allow-breaking", command.replace("FILE", "plain/models.json")));
            scratch.write("team/models.json", scratch.read("plain/models.json"));
        }
        answers.push(("diff", answer_of(&scratch, "diff team/models.json")));
        if situation.is_so_here || situation.answer == Answer::CannotTell {
            answers.push(("use", answer_of(&scratch, "use team/models.json --dry-run")));
        }
        let history = scratch.run("history team/models.json --format json");
        let by_history =
            if history.status == 2 { Answer::CannotTell } else { answer_in(&history.json()["uncommitted"]) };
        answers.push(("history", by_history));
        #[cfg(feature = "gui")]
        answers.push((
            "the window",
            match window::answer(&scratch) {
                Answer::Stops("caution") if situation.answer == Answer::CannotTell => Answer::CannotTell,
                answer => answer,
            },
        ));

        answers.retain(|(_, answer)| *answer != situation.answer);
        wrong.extend(
            answers
                .iter()
                .map(|(way, answer)| format!("{}: {way} gives {answer:?}", situation.name)),
        );
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Import's row and Explain's fix speak only of interrupted tasks, which is all that a known model's entry can harm.
fn assert_import_and_explain_agree(scratch: &Scratch, name: &str, situation: &Situation) {
    let wont_resume = situation.answer == Answer::Stops("harmful");
    let table = scratch.run("import team/models.json").out;
    let row = table.lines().find(|line| line.contains(name)).unwrap();
    assert_eq!(row.contains("1 won't resume"), wont_resume, "{}: {row}", situation.name);

    if !situation.is_so_here || !scratch.path(OWN_JOURNAL).exists() {
        return;
    }
    scratch.write(
        "error.txt",
        "Function tools with reasoning_effort are not supported for gpt-6-luna in /v1/chat/completions.",
    );
    let case = format!(
        "explain error.txt {OWN_JOURNAL} --catalog team/models.json --model azure/{name} --format json"
    );
    let explained = scratch.run(&case).json();
    let fix = explained["cures"]
        .as_array()
        .unwrap()
        .iter()
        .find(|cure| cure["entry"].is_object())
        .unwrap();
    assert_eq!(fix["harm"] == "blocks_resume", wont_resume, "{}: {fix}", situation.name);
}

/// Against an endpoint that answers as the deployment's base would. The catalog is put back afterwards.
fn by_verify(scratch: &Scratch, name: &str) -> Option<Answer> {
    use crate::verify::stand_in::{Response, StandIn};
    if !cfg!(feature = "verify") {
        return None;
    }
    let is_o3 = scratch.read("team/az.json").contains(r#""o3""#);
    let server = StandIn::start(move |request| {
        if is_o3 {
            Response::levels(request, &["low", "medium", "high"])
        } else if request.has_tools() && !request.is_responses() {
            Response::error(
                400,
                "Function tools with reasoning_effort are not supported in /v1/chat/completions.",
            )
        } else {
            Response::levels(request, &["low", "medium", "high", "xhigh", "max"])
        }
    });
    let before = scratch.read("team/models.json");
    let verify =
        format!("verify azure {name} --url {} --catalog team/models.json --write --format json", server.url);
    let answer = answer_in(&scratch.run(&verify).json()["plan"]);
    scratch.write("team/models.json", before);
    Some(answer)
}

#[cfg(feature = "gui")]
mod window {
    use egui::{Key, Modifiers};
    use egui_kittest::Harness;
    use egui_kittest::kittest::NodeT;

    use super::Answer;
    use crate::Scratch;

    fn screen<A>(harness: &Harness<A>) -> String {
        let nodes = harness.root().children_recursive().map(|node| node.accesskit_node());
        nodes
            .flat_map(|node| [node.label(), node.value()])
            .flatten()
            .map(|text| text + "\n")
            .collect()
    }

    fn wait_for<A>(harness: &mut Harness<A>, texts: &[&str]) -> String {
        for _ in 0..6000 {
            harness.step();
            let shown = screen(harness);
            if texts.iter().any(|text| shown.contains(text)) {
                return shown;
            }
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        panic!("none of {texts:?} is in:\n{}", screen(harness));
    }

    /// The Review button's verdict, and whether Save asks.
    pub fn answer(scratch: &Scratch) -> Answer {
        // Saving drops the byte-order mark, so there is something to save.
        let text = scratch.read("team/models.json");
        scratch.write("team/models.json", format!("\u{feff}{text}"));
        let file = Some(scratch.path("team/models.json"));
        let mut harness = Harness::builder()
            .with_size([1280.0, 820.0])
            .build_eframe(|cc| modelcap::window::bare_window(&cc.egui_ctx, scratch.0.path(), file));
        wait_for(&mut harness, &["This machine uses another catalog", "The team's catalog has changed"]);
        let shown = wait_for(&mut harness, &["Review "]);
        let button = shown.lines().find(|line| line.starts_with("Review ")).unwrap();
        let verdict = ["safe", "caution", "harmful"]
            .into_iter()
            .find(|verdict| button.contains(verdict))
            .unwrap();

        harness.key_press_modifiers(Modifiers::COMMAND, Key::S);
        let asks = wait_for(&mut harness, &["Save anyway", "Saved "]).contains("Save anyway");
        assert_eq!(scratch.read("team/models.json") == text, !asks);
        if asks { Answer::Stops(verdict) } else { Answer::Goes(verdict) }
    }
}

#[test]
fn only_safe_keeps_an_entry_that_only_production_has_and_trusts_no_old_report() {
    let scratch = team();
    age_report(&scratch, 60);
    scratch.write("staging.json", scratch.read("team/models.json"));
    for change in [
        "remove staging.json azure/team-batch",
        "set staging.json azure/team-luna-east --default-effort max",
        "add staging.json azure north --base gpt-6-luna",
    ] {
        assert_eq!(scratch.run(&format!("{change} --allow-breaking")).status, 0);
    }
    let promoted = scratch.run("promote staging.json team/models.json --only-safe --format json");
    let answer = promoted.json();
    let entries = answer["entries"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| json!([entry["model"], entry["held_back"]]));
    assert_eq!(
        Value::from_iter(entries),
        json!([["team-luna-east", true], ["team-batch", true], ["north", false]])
    );
    assert_eq!((promoted.status, &answer["gate"]), (1, &json!("stop")));
    assert_eq!(answer_of(&scratch, "diff team/models.json"), Answer::Goes("safe"));
}

#[test]
fn safe_is_never_recorded_and_allowing_is_not_accepting() {
    let scratch = team();
    let set = "set team/models.json azure/team-luna-east --default-effort max";
    let safe = scratch.run(set).out;
    assert!(safe.starts_with("safe: ") && safe.contains("Default effort: medium → max"), "{safe}");
    assert_eq!(scratch.run("diff team/models.json --record").status, 0);
    assert!(!scratch.path("team/accepted.txt").exists());

    let allowed = scratch.run("remove team/models.json azure/team-batch --allow-breaking").out;
    assert!(
        allowed.lines().next().unwrap().ends_with("It's allowed this time.") && !allowed.contains("accepted"),
        "{allowed}"
    );
    assert!(
        scratch
            .run("diff team/models.json")
            .out
            .lines()
            .next()
            .unwrap()
            .ends_with("This needs your approval.")
    );
}

#[test]
fn a_laptop_that_is_behind_stops_an_unrelated_change_until_its_own_is_accepted() {
    let scratch = team();
    let folder = scratch.path("team");
    let git = crate::support::Git(&folder);
    interrupt(&scratch, EAST);
    scratch.run("set team/models.json azure/team-luna-east --default-effort low --allow-breaking");
    git.commit();
    assert_eq!(
        answer_of(&scratch, "add team/models.json azure north --base gpt-6-luna"),
        Answer::Goes("safe")
    );
    let answer = scratch.run("diff team/models.json --format json").json();
    assert_eq!(
        json!([answer["gate"], answer["runs"][0]["before"], answer["runs"][0]["after"]]),
        json!(["stop", "resumes", "blocked"])
    );

    assert_eq!(answer_of(&scratch, "diff team/models.json --record"), Answer::Goes("harmful"));
    git.commit();
    scratch.run("add team/models.json azure south --base gpt-6-luna");
    assert_eq!(answer_of(&scratch, "diff team/models.json"), Answer::Goes("harmful"));
}

#[test]
fn each_file_has_its_own_project_which_may_be_further_up() {
    let scratch = Scratch::new().with_team("a/deep/models.json").with_team("b/models.json");
    scratch.write("a/modelcap.toml", "eigent = ['1.0.5']");
    let checked = scratch.run("check a/deep/models.json b/models.json --format json").json();
    assert_eq!([0, 1].map(|at| checked["files"][at]["eigent"].clone()), ["1.0.5", "1.0.6"]);
}

#[test]
fn this_machines_journal_rules_tasks_out_only_for_a_file_that_is_not_shared() {
    let scratch = Scratch::new().with_team("mine/models.json");
    scratch.write(
        ".eigent/.env",
        format!("EIGENT_MODEL_CAPABILITY_CATALOG='{}'", scratch.path("mine/models.json").display()),
    );
    let set = "set mine/models.json azure/team-luna-east --default-effort max --dry-run";
    assert_eq!(answer_of(&scratch, set), Answer::Goes("safe"));
    scratch.write("mine/modelcap.toml", "");
    assert_eq!(answer_of(&scratch, set), Answer::Stops("caution"));

    scratch.write(".config/eigent/version.txt", "1.0.5");
    scratch.write("mine/modelcap.toml", "eigent = ['1.0.8']");
    scratch.interrupt(OWN_JOURNAL, "task-1", "mine/models.json", "azure/north");
    assert_eq!(answer_of(&scratch, "add mine/models.json azure north --base o3"), Answer::Stops("harmful"));
}

#[test]
fn two_files_are_judged_by_the_project_of_the_one_that_would_be_replaced() {
    let scratch = team();
    interrupt(&scratch, EAST);
    scratch.write("staging/modelcap.toml", "journals = ['tester.json']");
    scratch.write("staging/tester.json", idle_laptop());
    scratch.write("staging/models.json", scratch.read("team/models.json"));
    assert_eq!(
        answer_of(&scratch, "set staging/models.json azure/team-luna-east --default-effort max"),
        Answer::Goes("safe")
    );
    for command in
        ["diff team/models.json staging/models.json", "promote staging/models.json team/models.json"]
    {
        assert_eq!(answer_of(&scratch, command), Answer::Stops("harmful"));
    }
}

#[test]
fn a_merge_is_not_blamed_for_what_is_deployed_already() {
    let scratch = Scratch::new().with_team("models.json");
    scratch.write("modelcap.toml", "deployed = 'main...'");
    let scratch = scratch.into_repository();
    scratch
        .git()
        .shell("git add -A; git commit -qm Project --allow-empty; git branch mine");
    scratch.run("set models.json azure/team-batch --default-effort medium --allow-breaking");
    scratch
        .git()
        .shell("git commit -qam Theirs; git switch -q mine; git merge -q --no-ff --no-commit main");
    assert_eq!(answer_of(&scratch, "diff --fallback HEAD models.json"), Answer::Goes("safe"));
}

#[test]
fn an_entry_on_which_every_task_fails_may_go() {
    let scratch = team();
    scratch.run("add team/models.json acme broken --like azure/team-batch --allow-breaking");
    assert_eq!(answer_of(&scratch, "remove team/models.json acme/broken"), Answer::Goes("safe"));
}
