//! `modelcap merge`, which merges two versions of a catalog entry by entry, alone and as git's merge driver.
//! These tests also cover what `check` says of a catalog that git merged line by line.

use serde_json::Value;

use crate::{Git, Scratch, TEAM, strings_at};

const ADD_EAST: &str = "add models.json azure east --like azure/gpt-6-luna";
const ADD_WEST: &str = "add models.json azure west --like azure/gpt-6-luna";

/// A repository in which two branches have each changed the team's catalog, `models.json`, with one Modelcap
/// command. It is on `main`, our side, and the other branch is called `theirs`.
fn diverged(our_command: &str, their_command: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write(".gitattributes", "models.json merge=modelcap\n");
    scratch.write("models.json", TEAM);
    let git = Git::init(scratch.root());

    git.run("checkout -b theirs");
    scratch.run(their_command).assert_status(0);
    git.commit();

    git.run("checkout main");
    scratch.run(our_command).assert_status(0);
    git.commit();
    scratch
}

/// Merges the branch `theirs` with Modelcap as the driver. Returns whether the merge was clean.
fn merge_with_driver(scratch: &Scratch) -> bool {
    let setting = format!("merge.modelcap.driver='{}' merge %O %A %B", env!("CARGO_BIN_EXE_modelcap"));
    scratch.git().merge("theirs", &setting)
}

/// The team's catalog after some commands, with no merge.
fn team_catalog_after(commands: &[&str]) -> String {
    let scratch = Scratch::new();
    scratch.write("models.json", TEAM);
    for command in commands {
        scratch.run(command).assert_status(0);
    }
    scratch.read("models.json")
}

/// The codes that `check` gives, without the warning about the placeholders that the team's catalog always
/// has.
fn problems(scratch: &Scratch, arguments: &str) -> Vec<String> {
    let mut codes = scratch.problem_codes(arguments);
    codes.retain(|code| code != "unconfirmed-revision");
    codes
}

/// The model names in a variant of the team's catalog, from the place of its last entry, `team-batch`,
/// onward.
fn last_models(scratch: &Scratch, file: &str) -> Vec<String> {
    let index_of_batch = 8;
    let catalog: Value = serde_json::from_str(&scratch.read(file)).unwrap();
    strings_at(&catalog["models"], "model_type").split_off(index_of_batch)
}

#[test]
fn two_branches_that_each_add_an_entry_merge_cleanly() {
    let scratch = diverged(ADD_EAST, ADD_WEST);

    let is_clean = merge_with_driver(&scratch);

    assert!(is_clean);
    assert_eq!(scratch.read("models.json"), team_catalog_after(&[ADD_EAST, ADD_WEST]));
}

#[test]
fn a_real_conflict_has_markers_around_that_entry_alone() {
    for our_command in [
        "rename models.json azure/team-batch day --allow-breaking",
        "remove models.json azure/team-batch --allow-breaking",
    ] {
        let scratch = diverged(our_command, "rename models.json azure/team-batch night --allow-breaking");

        let is_clean = merge_with_driver(&scratch);

        assert!(!is_clean);
        let text = scratch.read("models.json");
        let (before, rest) = text.split_once("<<<<<<< ours\n").unwrap();
        let (_our_side, rest) = rest.split_once("=======\n").unwrap();
        let (their_side, after) = rest.split_once(">>>>>>> theirs\n").unwrap();
        assert!(before.contains("team-astra-west"), "{text}");
        assert_eq!(after, "  ]\n}\n");
        assert_eq!([before, their_side, after].concat(), TEAM.replace("\"team-batch\"", "\"night\""));

        // `--fix` doesn't choose a side.
        assert_eq!(problems(&scratch, "models.json --fix"), ["merge-conflict"]);
        assert_eq!(scratch.read("models.json"), text);
    }
}

/// A repository in which git has merged two additions line by line, and left a conflict in the given style.
fn conflicted_without_driver(style: &str) -> Scratch {
    let scratch = diverged(ADD_EAST, ADD_WEST);
    let is_clean = scratch.git().merge("theirs", &format!("merge.conflictStyle={style}"));
    assert!(!is_clean);
    scratch
}

#[test]
fn without_the_driver_no_markers_go_unseen() {
    for style in ["merge", "diff3"] {
        let scratch = conflicted_without_driver(style);
        let with_markers = scratch.read("models.json");

        for line_end in ["\r\n", "\n"] {
            scratch.write("models.json", with_markers.replace('\n', line_end));

            assert_eq!(problems(&scratch, "models.json"), ["merge-conflict"]);
            scratch.run("check models.json").assert_out_has("| <<<<<<< HEAD");
        }
    }
}

#[test]
fn without_the_driver_no_swallowed_entry_goes_unseen() {
    let scratch = conflicted_without_driver("merge");
    // Keeping both sides leaves one object with both entries' keys, in which the later ones win.
    let both_sides: String = scratch
        .read("models.json")
        .split_inclusive('\n')
        .filter(|line| !line.starts_with(['<', '=', '>']))
        .collect();
    scratch.write("models.json", &both_sides);

    assert_eq!(problems(&scratch, "models.json --fix"), ["swallowed-entry"]);
    assert_eq!(scratch.read("models.json"), both_sides);
}

#[test]
fn fix_does_not_join_two_entries_with_the_comma_that_it_adds() {
    let scratch = Scratch::new();
    // The keys of a second entry follow those of the last, inside the same braces.
    let start = TEAM.rfind("      \"revision\"").unwrap();
    let end = TEAM.rfind("    }\n").unwrap();
    let batch_keys = &TEAM[start..end];
    let night_keys = batch_keys.replace("team-batch", "night");
    scratch.write("models.json", TEAM.replace(batch_keys, &format!("{batch_keys}{night_keys}")));
    assert_eq!(problems(&scratch, "models.json"), ["missing-comma"]);

    let remaining = problems(&scratch, "models.json --fix");

    assert!(remaining.is_empty(), "{remaining:?}");
    assert_eq!(last_models(&scratch, "models.json"), ["team-batch", "night"]);
}

#[test]
fn a_file_that_both_sides_created_merges_and_a_broken_side_does_not() {
    let scratch = Scratch::new();
    let our_catalog = TEAM.replace("team-batch", "day");
    scratch.write("base", "");
    scratch.write("ours", &our_catalog);
    scratch.write("theirs", TEAM.replace("team-batch", "night"));

    scratch.run("merge base ours theirs --dry-run").assert_status(0);
    assert_eq!(scratch.read("ours"), our_catalog);

    scratch.run("merge base ours absent").assert_status(2);
    assert_eq!(scratch.read("ours"), our_catalog);

    scratch.run("merge base ours theirs").assert_status(0);
    assert_eq!(last_models(&scratch, "ours"), ["day", "night"]);

    scratch.write("theirs", "{");
    scratch.run("merge base ours theirs").assert_status(1).assert_out_has("JSON");
    assert!(scratch.read("ours").contains("\"night\""));
}

/// The command that makes some changes to one and the same entry.
fn set_east(changes: &str) -> String {
    format!("set models.json azure/team-luna-east {changes} --allow-breaking")
}

#[test]
fn changes_to_different_keys_of_one_entry_are_merged_if_the_result_is_valid() {
    let scratch = diverged(&set_east("--default-effort low --map high=medium"), &set_east("--map max=xhigh"));
    assert!(merge_with_driver(&scratch));
    let all_changes = set_east("--default-effort low --map high=medium,max=xhigh");
    assert_eq!(scratch.read("models.json"), team_catalog_after(&[&all_changes]));

    // Together, these would give the entry a default that it doesn't support.
    let scratch = diverged(&set_east("--default-effort max"), &set_east("--remove-effort max"));
    assert!(!merge_with_driver(&scratch));
}

#[test]
fn a_side_that_cannot_be_read_is_left_between_markers() {
    let scratch = Scratch::new().with_team("base").with_team("ours");

    scratch.run("merge base ours mistyped").assert_status(2);
    assert_eq!(scratch.read("ours"), scratch.read("base"));

    let their_catalog = TEAM.replace("team-batch", "their-own");
    let invalid_utf_8 = b"\xe9";
    scratch.write("theirs", [their_catalog.as_bytes(), invalid_utf_8].concat());
    scratch.run("merge base ours theirs").assert_status(2);

    let result = scratch.read("ours");
    assert!(result.starts_with("<<<<<<<"));
    assert!(result.contains("team-batch"));
    assert!(result.contains("their-own"));
}

#[cfg(unix)]
#[test]
fn the_documented_driver_falls_back_on_gits_own_merge() {
    let documented = include_str!("../../docs/team.md")
        .lines()
        .find_map(|line| line.strip_prefix("git config merge.modelcap.driver "))
        .unwrap();
    let driver = documented.trim_matches('\'').replace("modelcap", "modelcap-is-not-installed");
    let scratch = diverged(
        "add models.json gemini fern --like azure/team-batch",
        "add models.json gemini moss --like azure/team-batch",
    );

    let is_clean = scratch.git().merge("theirs", &format!("merge.modelcap.driver={driver}"));

    assert!(!is_clean);
    for part in ["<<<<<<<", "fern", "moss"] {
        assert!(scratch.read("models.json").contains(part), "{part}");
    }
}
