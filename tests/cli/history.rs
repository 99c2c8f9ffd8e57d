//! `modelcap history`.

use serde_json::{Value, json};

use crate::Scratch;

const JOURNAL: &str = "laptops/ada.sqlite3";

fn team() -> Scratch {
    let scratch = Scratch::new().with_team("team.json");
    scratch.write(".gitignore", "laptops\n");
    scratch.into_repository()
}

impl Scratch {
    /// Returns the commit.
    fn commit_edit(&self, old: &str, new: &str) -> String {
        self.edit("team.json", old, new);
        self.git().commit();
        self.git().run("rev-parse HEAD")
    }

    fn history(&self, flags: &str) -> (i32, Value) {
        let ran = self.run(&format!("history team.json --journal laptops --format json{flags}"));
        (ran.status, ran.json())
    }
}

/// The commits that block a Run, each with its Runs.
fn blockers(answer: &Value) -> Value {
    let commits = answer["commits"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["blocks"] != json!([]));
    commits.map(|it| json!([it["commit"], it["blocks"]])).collect()
}

#[test]
fn the_commit_that_blocked_a_run_is_found_through_a_typo_a_merge_and_a_renaming() {
    let scratch = team();
    scratch.interrupt(JOURNAL, "run-1", "team.json", "azure/team-batch");
    scratch.commit_edit("\"models\"", "\"models\" ,");
    let good = scratch.commit_edit("\"models\" ,", "\"models\"");
    scratch.git().run("switch -c side");
    scratch.commit_edit("team-batch-1", "team-batch-2");
    scratch.git().shell("git switch -q main; git merge -q --no-ff --no-edit side");
    let merge = scratch.git().run("rev-parse HEAD");
    scratch.git().shell(
        "git mv team.json old.json; git commit -qm Away; git mv old.json team.json; git commit -qm Back",
    );
    scratch.commit_edit("team-luna-east-1", "innocent");

    let (status, answer) = scratch.history("");
    assert_eq!((status, blockers(&answer)), (0, json!([[merge, ["run-1"]]])));
    assert_eq!(answer["commits"].as_array().unwrap().len(), 7);
    assert_eq!(answer["commits"][0]["entries"][0]["model"], "team-luna-east");
    assert_eq!(
        answer["restore"],
        json!([{"platform": "azure", "model": "team-batch", "commit": good, "frees": 1, "strands": 0}])
    );
    let wanted = scratch.read("team.json").replace("team-batch-2", "team-batch-1");
    assert_eq!(scratch.history(" --restore --dry-run").1["written"], false);
    assert_eq!((scratch.history(" --restore").0, scratch.read("team.json")), (0, wanted));
    assert_eq!(blockers(&scratch.history("").1), json!([]));
}

#[test]
fn where_runs_want_different_versions_both_counts_are_shown_and_nothing_is_chosen() {
    let scratch = team();
    ["old-1", "old-2"]
        .iter()
        .for_each(|id| scratch.interrupt(JOURNAL, id, "team.json", "azure/team-batch"));
    scratch.commit_edit("team-batch-1", "team-batch-2");
    scratch.interrupt(JOURNAL, "new-1", "team.json", "azure/team-batch");
    let (status, answer) = scratch.history(" --restore");
    assert_eq!(
        (status, &answer["written"], &answer["commits"][0]["started"]),
        (1, &json!(false), &json!(["new-1"]))
    );
    assert_eq!((&answer["choices"][0]["frees"], &answer["choices"][0]["strands"]), (&json!(2), &json!(1)));
    assert_eq!(scratch.history(" --restore --take azure/team-batch").1["written"], false);
    assert_eq!(scratch.history(" --restore --take azure/team-batch --allow-breaking").1["written"], true);
    assert_eq!(scratch.history("").1["uncommitted"]["blocks"], json!(["new-1"]));
}

#[test]
fn the_top_level_revision_goes_back_only_when_asked() {
    let scratch = team();
    scratch.interrupt(JOURNAL, "run-1", "team.json", "azure/team-batch");
    let before = scratch.read("team.json");
    scratch.commit_edit("2026-09-25.1", "bumped");
    scratch.commit_edit("team-batch-1", "team-batch-2");
    let (status, answer) = scratch.history(" --restore");
    assert_eq!((status, &answer["revision"]["frees"], &answer["written"]), (1, &json!(1), &json!(false)));
    assert_eq!((scratch.history(" --restore --revision").0, scratch.read("team.json")), (0, before));
}

#[test]
fn a_removed_entry_returns_and_an_invalid_one_is_mended() {
    let scratch = team();
    scratch.interrupt(JOURNAL, "run-1", "team.json", "azure/team-batch");
    scratch.interrupt(JOURNAL, "run-2", "team.json", "azure/team-astra-west");
    scratch.run("remove team.json azure/team-batch --allow-breaking");
    scratch.git().commit();
    let typo = scratch.commit_edit("team-luna-east-1", "no spaces here");
    assert_eq!(blockers(&scratch.history("").1)[0], json!([typo, ["run-2"]]));
    assert_eq!(scratch.history(" --restore").0, 0);
    scratch.write("first.json", scratch.git().run("show HEAD~2:team.json"));
    assert_eq!(scratch.run("diff first.json team.json --format json").json()["entries"], json!([]));
}

#[test]
fn what_is_missing_is_said() {
    let outside = Scratch::new().run("history base.json");
    assert!(outside.status == 2 && outside.err.contains("isn't in a Git repository"));
    let scratch = team();
    assert!(scratch.run("history team.json --restore").err.contains("needs a --journal"));
    scratch.interrupt(JOURNAL, "run-1", "team.json", "azure/team-batch");
    scratch.commit_edit("team-batch-1", "team-batch-2");
    scratch.git().run("clone --no-local --depth 1 . shallow");
    let shallow = scratch.run("history shallow/team.json --journal laptops");
    assert!(
        shallow.status == 2
            && shallow.out.contains("git fetch --unshallow")
            && !shallow.out.contains("blocked by")
    );

    let mut command = crate::program(scratch.0.path());
    let foreign = crate::Ran::from(
        command
            .env("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .args(["history", "team.json"])
            .output()
            .unwrap(),
    );
    assert!(
        foreign.status == 2 && foreign.err.contains("git config --global --add safe.directory"),
        "{}",
        foreign.err
    );
}

#[test]
fn an_edit_that_no_commit_has_is_not_overwritten() {
    let scratch = team();
    scratch.interrupt(JOURNAL, "run-1", "team.json", "azure/team-batch");
    scratch.commit_edit("team-batch-1", "team-batch-2");
    assert!(
        scratch
            .run("history team.json --journal laptops --restore --take azure/typo")
            .err
            .contains("matches no entry")
    );
    scratch.edit("team.json", "team-batch-2", "mine");
    let ran = scratch.run("history team.json --journal laptops --restore");
    assert!(
        ran.status == 2 && ran.err.contains("aren't committed") && scratch.read("team.json").contains("mine")
    );
}

/// The team's line has a version that a task started under, and then one that blocks it. A colleague left it before
/// both. Returns the commit that blocks it, with the colleague's branch checked out.
fn diverged(scratch: &Scratch) -> String {
    scratch.git().run("branch colleague");
    scratch.commit_edit("team-batch-1", "team-batch-2");
    scratch.interrupt(JOURNAL, "run-1", "team.json", "azure/team-batch");
    let culprit = scratch.commit_edit("team-batch-2", "team-batch-3");
    scratch.git().run("switch -q colleague");
    culprit
}

#[test]
fn the_culprit_is_found_behind_a_pull_whatever_gits_settings() {
    let scratch = team();
    let culprit = diverged(&scratch);
    scratch.commit_edit("team-luna-east-1", "innocent");
    scratch
        .git()
        .shell("git commit -q --amend -m Größe; git pull -q --no-rebase --no-edit . main");
    let answer = scratch.history("").1;
    assert_eq!(blockers(&answer), json!([[culprit, ["run-1"]]]));

    scratch.git().shell(
        "git config log.diffMerges off; git config i18n.logOutputEncoding UTF-16; git config log.follow true",
    );
    assert_eq!(scratch.history("").1["commits"], answer["commits"]);
    let wanted = scratch.read("team.json").replace("team-batch-3", "team-batch-2");
    assert_eq!((scratch.history(" --restore").0, scratch.read("team.json")), (0, wanted));
}

#[test]
fn a_pull_that_throws_the_teams_change_away_is_the_culprit() {
    let scratch = team();
    diverged(&scratch);
    scratch.commit_edit("team-batch-1", "mine");
    scratch.git().run("merge -q --no-edit -X ours main~1");
    let merge = scratch.git().run("rev-parse HEAD");
    assert_eq!(blockers(&scratch.history("").1), json!([[merge, ["run-1"]]]));
    assert!(scratch.history(" --restore").0 == 0 && scratch.read("team.json").contains("team-batch-2"));
}

#[test]
fn the_commit_that_resolves_conflict_markers_is_not_blamed() {
    let scratch = team();
    scratch.interrupt(JOURNAL, "run-1", "team.json", "azure/team-batch");
    let text = scratch.read("team.json");
    let ours = text.lines().find(|line| line.contains("team-batch-1")).unwrap();
    let theirs = ours.replace("team-batch-1", "team-batch-2");
    let marked = format!("<<<<<<< HEAD\n{ours}\n=======\n{theirs}\n>>>>>>> side");
    let culprit = scratch.commit_edit(ours, &marked);
    let answer = scratch.history("").1;
    assert_eq!(
        json!([answer["commits"][0]["verdict"], answer["revision"], answer["restore"]]),
        json!(["harmful", null, []])
    );
    scratch.commit_edit(&marked, &theirs);
    assert_eq!(blockers(&scratch.history("").1), json!([[culprit, ["run-1"]]]));
}

#[test]
fn this_machines_own_tasks_count_without_being_named() {
    let scratch = Scratch::new().with_team("team.json");
    scratch.write(".gitignore", ".eigent\n");
    let scratch = scratch.into_repository();
    scratch.interrupt(".eigent/run-journal.sqlite3", "run-1", "team.json", "azure/team-batch");
    scratch.write("other.json", scratch.read("team.json").replace("team-luna-east-1", "elsewhere"));
    scratch.interrupt(".eigent/run-journal.sqlite3", "unrelated", "other.json", "azure/team-luna-east");
    let culprit = scratch.commit_edit("team-batch-1", "team-batch-2");
    scratch.write("deployed/models.json", scratch.read("team.json"));
    scratch.write(
        ".eigent/.env",
        format!("EIGENT_MODEL_CAPABILITY_CATALOG='{}'", scratch.path("deployed/models.json").display()),
    );
    let answer = scratch.run("history team.json --format json").json();
    assert_eq!(blockers(&answer)[0], json!([culprit, ["run-1"]]));
    assert_eq!(answer["unexplained"], json!([]));
    scratch.interrupt(".eigent/run-journal.sqlite3", "run-2", "team.json", "azure/team-batch");
    let restore = |flag: &str| {
        scratch
            .run(&format!("history team.json --restore --take azure/team-batch{flag}"))
            .status
    };
    assert!(restore("") == 1 && scratch.read("team.json").contains("team-batch-2"), "it would block run-2");
    assert!(restore(" --allow-breaking") == 0 && scratch.read("team.json").contains("team-batch-1"));
}

#[test]
fn a_task_that_use_waits_for_is_not_blocked() {
    let scratch = Scratch::new().with_team("team.json");
    scratch.write(".gitignore", ".eigent\n");
    let scratch = scratch.into_repository();
    scratch.run("use team.json");
    scratch.interrupt(".eigent/run-journal.sqlite3", "run-1", "team.json", "azure/team-batch");
    scratch.commit_edit("team-batch-1", "team-batch-2");
    assert_eq!(scratch.run("use").status, 1);
    assert_eq!(blockers(&scratch.run("history team.json --format json").json()), json!([]));
}
