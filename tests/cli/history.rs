//! `modelcap history`, which finds the commit of a catalog that blocked each interrupted task. With
//! `--restore`, it takes back the entries that those tasks need.

use serde_json::{Value, json};

use crate::{JOURNAL, Ran, Scratch, items, program};

/// A journal that the team collected from a laptop.
const ADAS_JOURNAL: &str = "laptops/ada.sqlite3";

const HISTORY: &str = "history team.json --journal laptops";

/// A repository with the team's catalog as `team.json`. Git ignores the journals.
fn team() -> Scratch {
    let scratch = Scratch::new().with_team("team.json");
    scratch.write(".gitignore", "laptops\n.eigent\n");
    scratch.into_repository()
}

/// Adds a task to Ada's journal that started on `azure/team-batch`, under `team.json` as it is.
fn interrupt_batch_task(scratch: &Scratch, id: &str) {
    scratch.interrupt(ADAS_JOURNAL, id, "team.json", "azure/team-batch");
}

/// Commits a replacement in `team.json`, and returns the commit's id.
#[track_caller]
fn commit_edit(scratch: &Scratch, old: &str, new: &str) -> String {
    scratch.edit("team.json", old, new);
    scratch.git().commit();
    scratch.git().run("rev-parse HEAD")
}

fn history(scratch: &Scratch) -> Value {
    scratch.run_as_json(HISTORY).json()
}

fn history_with(scratch: &Scratch, flags: &str) -> Ran {
    scratch.run_as_json(&format!("{HISTORY} {flags}"))
}

/// The commits that block a task, the newest first. Each has its `commit` id, and the tasks that it `blocks`.
fn blockers(answer: &Value) -> Value {
    items(&answer["commits"])
        .iter()
        .filter(|commit| commit["blocks"] != json!([]))
        .map(|commit| json!({"commit": commit["commit"], "blocks": commit["blocks"]}))
        .collect()
}

#[test]
fn the_commit_that_blocked_a_task_is_found_through_a_typo_a_merge_and_a_renaming() {
    let scratch = team();
    let git = scratch.git();
    interrupt_batch_task(&scratch, "run-1");
    commit_edit(&scratch, "\"models\"", "\"models\" ,");
    let last_good = commit_edit(&scratch, "\"models\" ,", "\"models\"");

    git.run("switch -c side");
    commit_edit(&scratch, "team-batch-1", "team-batch-2");
    git.run("switch main");
    git.run("merge --no-ff --no-edit side");
    let merge = git.run("rev-parse HEAD");

    git.run("mv team.json old.json");
    git.commit();
    git.run("mv old.json team.json");
    git.commit();
    commit_edit(&scratch, "team-luna-east-1", "innocent");

    let answer = scratch.run_as_json(HISTORY).assert_status(0).json();
    assert_eq!(blockers(&answer), json!([{"commit": merge, "blocks": ["run-1"]}]));
    assert_eq!(items(&answer["commits"]).len(), 7);
    assert_eq!(answer["commits"][0]["entries"][0]["model"], "team-luna-east");
    let offer =
        json!({"platform": "azure", "model": "team-batch", "commit": last_good, "frees": 1, "strands": 0});
    assert_eq!(answer["restore"], json!([offer]));

    let restored = scratch.read("team.json").replace("team-batch-2", "team-batch-1");
    assert_eq!(history_with(&scratch, "--restore --dry-run").json()["written"], false);
    history_with(&scratch, "--restore").assert_status(0);
    assert_eq!(scratch.read("team.json"), restored);
    assert_eq!(blockers(&history(&scratch)), json!([]));
}

#[test]
fn where_tasks_want_different_versions_both_counts_are_shown_and_nothing_is_chosen() {
    let scratch = team();
    interrupt_batch_task(&scratch, "old-1");
    interrupt_batch_task(&scratch, "old-2");
    commit_edit(&scratch, "team-batch-1", "team-batch-2");
    interrupt_batch_task(&scratch, "new-1");

    let answer = history_with(&scratch, "--restore").assert_status(1).json();
    assert_eq!(answer["written"], false);
    assert_eq!(answer["commits"][0]["started"], json!(["new-1"]));
    assert_eq!(answer["choices"][0]["frees"], 2);
    assert_eq!(answer["choices"][0]["strands"], 1);

    let chosen = history_with(&scratch, "--restore --take azure/team-batch").json();
    assert_eq!(chosen["written"], false);

    let allowed = history_with(&scratch, "--restore --take azure/team-batch --allow-breaking").json();
    assert_eq!(allowed["written"], true);
    assert_eq!(history(&scratch)["uncommitted"]["blocks"], json!(["new-1"]));
}

#[test]
fn the_top_level_revision_goes_back_only_when_asked() {
    let scratch = team();
    let original = scratch.read("team.json");
    interrupt_batch_task(&scratch, "run-1");
    commit_edit(&scratch, "2026-09-25.1", "bumped");
    commit_edit(&scratch, "team-batch-1", "team-batch-2");

    let answer = history_with(&scratch, "--restore").assert_status(1).json();
    assert_eq!(answer["revision"]["frees"], 1);
    assert_eq!(answer["written"], false);

    history_with(&scratch, "--restore --revision").assert_status(0);
    assert_eq!(scratch.read("team.json"), original);
}

#[test]
fn a_removed_entry_returns_and_an_invalid_one_is_mended() {
    let scratch = team();
    let original = scratch.read("team.json");
    interrupt_batch_task(&scratch, "run-1");
    scratch.interrupt(ADAS_JOURNAL, "run-2", "team.json", "azure/team-astra-west");
    scratch
        .run("remove team.json azure/team-batch --allow-breaking")
        .assert_status(0);
    scratch.git().commit();
    // One invalid entry makes Eigent reject the whole file, which blocks the other task too.
    let typo = commit_edit(&scratch, "team-luna-east-1", "no spaces here");
    assert_eq!(blockers(&history(&scratch))[0], json!({"commit": typo, "blocks": ["run-2"]}));

    history_with(&scratch, "--restore").assert_status(0);

    scratch.write("original.json", original);
    let diff = scratch.run_as_json("diff original.json team.json").json();
    assert_eq!(diff["entries"], json!([]));
}

#[test]
fn what_is_missing_is_said() {
    let outside_git = Scratch::new().run("history base.json");
    outside_git.assert_status(2).assert_err_has("Git repository");

    let scratch = team();
    scratch
        .run("history team.json --restore")
        .assert_status(2)
        .assert_err_has("--journal");

    // A shallow clone's only commit isn't blamed for what an earlier one may have done.
    interrupt_batch_task(&scratch, "run-1");
    commit_edit(&scratch, "team-batch-1", "team-batch-2");
    scratch.git().run("clone --no-local --depth 1 . shallow");
    let ran = scratch.run_as_json("history shallow/team.json --journal laptops");
    let answer = ran.assert_status(2).assert_out_has("--unshallow").json();
    assert_eq!(answer["shallow"], true);
    assert_eq!(blockers(&answer), json!([]));

    // Git won't read a repository that another user owns.
    let mut command = program(scratch.root());
    command.env("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
    command.env("GIT_CONFIG_NOSYSTEM", "1");
    command.args(["history", "team.json"]);
    let not_trusted = Ran::from_command(&mut command);
    not_trusted
        .assert_status(2)
        .assert_err_has("git config --global --add safe.directory");
}

#[test]
fn an_edit_that_no_commit_has_is_not_overwritten() {
    let scratch = team();
    interrupt_batch_task(&scratch, "run-1");
    commit_edit(&scratch, "team-batch-1", "team-batch-2");

    let mistyped = history_with(&scratch, "--restore --take azure/typo");
    mistyped.assert_status(2).assert_err_has("azure/typo");

    scratch.edit("team.json", "team-batch-2", "mine");
    history_with(&scratch, "--restore").assert_status(2).assert_err_has("committed");
    assert!(scratch.read("team.json").contains("mine"));
}

/// Makes two commits on `main`: one that the task `run-1` starts under, and one that blocks it. Then switches
/// to a colleague's branch, which has neither. Returns the commit that blocks the task.
fn leave_colleague_behind(scratch: &Scratch) -> String {
    scratch.git().run("branch colleague");
    commit_edit(scratch, "team-batch-1", "team-batch-2");
    interrupt_batch_task(scratch, "run-1");
    let culprit = commit_edit(scratch, "team-batch-2", "team-batch-3");
    scratch.git().run("switch colleague");
    culprit
}

#[test]
fn the_culprit_is_found_behind_a_pull_whatever_gits_settings() {
    let scratch = team();
    let git = scratch.git();
    let culprit = leave_colleague_behind(&scratch);
    commit_edit(&scratch, "team-luna-east-1", "innocent");
    git.run("commit --amend -m Größe");
    git.run("pull --no-rebase --no-edit . main");

    let answer = history(&scratch);
    assert_eq!(blockers(&answer), json!([{"commit": culprit, "blocks": ["run-1"]}]));

    git.run("config log.diffMerges off");
    git.run("config i18n.logOutputEncoding UTF-16");
    git.run("config log.follow true");
    assert_eq!(history(&scratch)["commits"], answer["commits"]);

    let restored = scratch.read("team.json").replace("team-batch-3", "team-batch-2");
    history_with(&scratch, "--restore").assert_status(0);
    assert_eq!(scratch.read("team.json"), restored);
}

#[test]
fn a_pull_that_throws_the_teams_change_away_is_the_culprit() {
    let scratch = team();
    leave_colleague_behind(&scratch);
    commit_edit(&scratch, "team-batch-1", "mine");
    scratch.git().run("merge --no-edit -X ours main~1");
    let merge = scratch.git().run("rev-parse HEAD");

    assert_eq!(blockers(&history(&scratch)), json!([{"commit": merge, "blocks": ["run-1"]}]));

    history_with(&scratch, "--restore").assert_status(0);
    assert!(scratch.read("team.json").contains("team-batch-2"));
}

#[test]
fn the_commit_that_resolves_conflict_markers_is_not_blamed() {
    let scratch = team();
    interrupt_batch_task(&scratch, "run-1");
    let text = scratch.read("team.json");
    let old_line = text.lines().find(|line| line.contains("team-batch-1")).unwrap();
    let new_line = old_line.replace("team-batch-1", "team-batch-2");
    let conflict = format!("<<<<<<< HEAD\n{old_line}\n=======\n{new_line}\n>>>>>>> side");

    let culprit = commit_edit(&scratch, old_line, &conflict);
    let answer = history(&scratch);
    assert_eq!(answer["commits"][0]["verdict"], "harmful");
    assert_eq!(answer["revision"], Value::Null);
    assert_eq!(answer["restore"], json!([]));

    commit_edit(&scratch, &conflict, &new_line);
    assert_eq!(blockers(&history(&scratch)), json!([{"commit": culprit, "blocks": ["run-1"]}]));
}

#[test]
fn this_machines_own_tasks_count_without_being_named() {
    let scratch = team();
    scratch.interrupt(JOURNAL, "run-1", "team.json", "azure/team-batch");
    // This task started under a catalog that has nothing to do with the repository.
    scratch.write("other.json", scratch.read("team.json").replace("team-luna-east-1", "elsewhere"));
    scratch.interrupt(JOURNAL, "unrelated", "other.json", "azure/team-luna-east");
    let culprit = commit_edit(&scratch, "team-batch-1", "team-batch-2");
    scratch.write("deployed/models.json", scratch.read("team.json"));
    scratch.point_eigent_at("deployed/models.json");

    let answer = scratch.run_as_json("history team.json").json();
    assert_eq!(blockers(&answer)[0], json!({"commit": culprit, "blocks": ["run-1"]}));
    assert_eq!(answer["unexplained"], json!([]));

    // Going back would block a task that started since.
    scratch.interrupt(JOURNAL, "run-2", "team.json", "azure/team-batch");
    let restore = "history team.json --restore --take azure/team-batch";
    scratch.run(restore).assert_status(1);
    assert!(scratch.read("team.json").contains("team-batch-2"));

    scratch.run(&format!("{restore} --allow-breaking")).assert_status(0);
    assert!(scratch.read("team.json").contains("team-batch-1"));
}

#[test]
fn a_task_that_use_waits_for_is_not_blocked() {
    let scratch = team();
    scratch.run("use team.json").assert_status(0);
    scratch.interrupt(JOURNAL, "run-1", "team.json", "azure/team-batch");
    commit_edit(&scratch, "team-batch-1", "team-batch-2");
    scratch.run("use").assert_status(1);

    let answer = scratch.run_as_json("history team.json").json();

    assert_eq!(blockers(&answer), json!([]));
}
