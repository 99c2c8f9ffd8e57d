//! `modelcap merge`, alone and as git's merge driver, and what `check` says of merges without it.

use serde_json::Value;

use crate::{Scratch, TEAM};

/// Runs each side's command on a branch of its own and merges them. `None` without git, or else whether it was clean.
fn merged(scratch: &Scratch, setting: &str, [ours, theirs]: [&str; 2]) -> bool {
    scratch.write(".gitattributes", "models.json merge=modelcap\n");
    scratch.write("models.json", TEAM);
    let git = crate::Git::init(scratch.0.path());
    for (checkout, command) in [("checkout -b theirs", theirs), ("checkout main", ours)] {
        git.run(checkout);
        assert_eq!(scratch.run(command).status, 0, "{command}");
        git.commit();
    }
    git.merge("theirs", setting)
}

fn driver() -> String {
    format!("merge.modelcap.driver='{}' merge %O %A %B", env!("CARGO_BIN_EXE_modelcap"))
}

fn diagnostics(scratch: &Scratch, flags: &str) -> Vec<String> {
    let answer = scratch.run(&format!("check models.json --format json{flags}")).json();
    let codes = answer["files"][0]["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(|found| found["code"].as_str().unwrap());
    codes
        .filter(|code| *code != "unconfirmed-revision")
        .map(str::to_owned)
        .collect()
}

fn last_models(text: &str) -> Vec<String> {
    let catalog: Value = serde_json::from_str(text).unwrap();
    catalog["models"].as_array().unwrap()[8..]
        .iter()
        .map(|entry| entry["model_type"].as_str().unwrap().to_owned())
        .collect()
}

const ADDITIONS: [&str; 2] = [
    "add models.json azure east --like azure/gpt-6-luna",
    "add models.json azure west --like azure/gpt-6-luna",
];

#[test]
fn two_branches_that_each_add_an_entry_merge_cleanly() {
    let scratch = Scratch::new();
    let is_clean = merged(&scratch, &driver(), ADDITIONS);
    let result = scratch.read("models.json");
    scratch.write("models.json", TEAM);
    assert_eq!(ADDITIONS.map(|command| scratch.run(command).status), [0, 0]);
    assert_eq!((is_clean, result), (true, scratch.read("models.json")));
}

#[test]
fn a_real_conflict_has_markers_around_that_entry_alone() {
    let rename = "rename models.json azure/team-batch night --allow-breaking";
    for ours in [
        "rename models.json azure/team-batch day --allow-breaking",
        "remove models.json azure/team-batch --allow-breaking",
    ] {
        let scratch = Scratch::new();
        let is_clean = merged(&scratch, &driver(), [ours, rename]);
        let text = scratch.read("models.json");
        let (before, rest) = text.split_once("<<<<<<< ours\n").unwrap();
        let (theirs, after) = rest.split_once("=======\n").unwrap().1.split_once(">>>>>>> theirs\n").unwrap();
        assert!(!is_clean && before.contains("team-astra-west") && after == "  ]\n}\n", "{text}");
        assert_eq!([before, theirs, after].concat(), TEAM.replace("\"team-batch\"", "\"night\""));
        assert_eq!(diagnostics(&scratch, " --fix"), ["merge-conflict"]);
        assert_eq!(scratch.read("models.json"), text);
    }
}

#[test]
fn without_the_driver_neither_markers_nor_a_swallowed_entry_go_unseen() {
    for style in ["merge", "diff3"] {
        let scratch = Scratch::new();
        let is_clean = merged(&scratch, &format!("merge.conflictStyle={style}"), ADDITIONS);
        let marked = scratch.read("models.json");
        for text in [marked.replace('\n', "\r\n"), marked.clone()] {
            scratch.write("models.json", text);
            assert!(!is_clean && diagnostics(&scratch, "") == ["merge-conflict"]);
            assert!(scratch.run("check models.json").out.contains("| <<<<<<< HEAD"));
        }
        if style == "merge" {
            let both: String = marked
                .split_inclusive('\n')
                .filter(|line| !line.starts_with(['<', '=', '>']))
                .collect();
            scratch.write("models.json", &both);
            assert_eq!(diagnostics(&scratch, " --fix"), ["swallowed-entry"]);
            assert_eq!(scratch.read("models.json"), both);
        }
    }
}

#[test]
fn fix_does_not_join_two_entries_with_the_comma_that_it_adds() {
    let scratch = Scratch::new();
    let last = &TEAM[TEAM.rfind("      \"revision\"").unwrap()..TEAM.rfind("    }\n").unwrap()];
    scratch
        .write("models.json", TEAM.replace(last, &format!("{last}{}", last.replace("team-batch", "night"))));
    assert_eq!(diagnostics(&scratch, ""), ["missing-comma"]);
    assert_eq!(diagnostics(&scratch, " --fix"), [""; 0]);
    assert_eq!(last_models(&scratch.read("models.json")), ["team-batch", "night"]);
}

#[test]
fn a_file_that_both_sides_created_merges_and_a_broken_side_does_not() {
    let scratch = Scratch::new();
    let ours = TEAM.replace("team-batch", "day");
    scratch.write("base", "");
    scratch.write("ours", &ours);
    scratch.write("theirs", TEAM.replace("team-batch", "night"));
    assert_eq!(
        (scratch.run("merge base ours theirs --dry-run").status, scratch.read("ours")),
        (0, ours.clone())
    );
    assert_eq!((scratch.run("merge base ours absent").status, scratch.read("ours")), (2, ours));
    assert_eq!(scratch.run("merge base ours theirs").status, 0);
    assert_eq!(last_models(&scratch.read("ours")), ["day", "night"]);
    scratch.write("theirs", "{");
    let ran = scratch.run("merge base ours theirs");
    assert!(ran.status == 1 && ran.out.contains("isn't JSON") && scratch.read("ours").contains("\"night\""));
}

#[test]
fn changes_to_different_keys_of_one_entry_are_merged_if_the_result_is_valid() {
    let set = |change: &str| format!("set models.json azure/team-luna-east {change} --allow-breaking");
    let scratch = Scratch::new();
    assert!(merged(
        &scratch,
        &driver(),
        [&set("--default-effort low --map high=medium"), &set("--map max=xhigh")]
    ));
    let merged_text = scratch.read("models.json");
    scratch.write("models.json", TEAM);
    scratch.run(&set("--default-effort low --map high=medium,max=xhigh"));
    assert_eq!(merged_text, scratch.read("models.json"));

    assert!(!merged(&Scratch::new(), &driver(), [&set("--default-effort max"), &set("--remove-effort max")]));
}

#[test]
fn a_side_that_cannot_be_read_is_left_between_markers() {
    let scratch = Scratch::new().with_team("base").with_team("ours");
    assert_eq!(scratch.run("merge base ours mistyped").status, 2);
    assert_eq!(scratch.read("ours"), scratch.read("base"));
    scratch.write("theirs", [TEAM.replace("team-batch", "their-own").as_bytes(), b"\xe9"].concat());
    assert_eq!(scratch.run("merge base ours theirs").status, 2);
    let left = scratch.read("ours");
    assert!(left.starts_with("<<<<<<<") && left.contains("team-batch") && left.contains("their-own"));
}

#[cfg(unix)]
#[test]
fn the_documented_driver_falls_back_on_gits_own_merge() {
    let line = include_str!("../../docs/team.md")
        .lines()
        .find_map(|line| line.strip_prefix("git config merge.modelcap.driver "));
    let missing = line
        .unwrap()
        .trim_matches('\'')
        .replace("modelcap", "modelcap-is-not-installed");
    let add = |name: &str| format!("add models.json gemini {name} --like azure/team-batch");
    let scratch = Scratch::new();
    assert!(!merged(&scratch, &format!("merge.modelcap.driver={missing}"), [&add("fern"), &add("moss")]));
    assert!(
        ["<<<<<<<", "fern", "moss"]
            .iter()
            .all(|word| scratch.read("models.json").contains(word))
    );
}
