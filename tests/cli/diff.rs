//! `modelcap diff`, which says what an edit of a catalog does to new and interrupted tasks. A change that
//! needs approval gives status 1 until `--accept`, or a line in the `--accepted` file, covers it.

mod journals;
mod queries;

use serde_json::{Value, json};

use crate::{Scratch, TEAM, items, items_where, strings_at};

#[test]
fn only_a_change_that_nobody_accepted_fails() {
    let scratch = Scratch::new();
    scratch.write("old.json", TEAM);
    scratch.write("new.json", TEAM.replace("\"team-batch\"", "\"Team-Batch\""));

    let answer = scratch.run_as_json("diff old.json new.json").assert_status(1).json();
    // Other tests cover the digest, and the snapshots cover the wording of the notes.
    let entry = &answer["entries"][0];
    let expected = json!({
        "platform": "azure", "model": "team-batch", "change": "changed", "causes": ["model_type"],
        "resume": "blocked", "cosmetic": true, "accepted": false, "stranded": null, "stops": [],
        "held_back": false, "digest": entry["digest"], "notes": entry["notes"],
    });
    assert_eq!(answer["entries"], json!([expected]));
    assert_eq!(items(&entry["notes"]).len(), 2);

    scratch.run("diff old.json new.json --accept Azure/team-batch").assert_status(0);

    let reformatted = scratch.run_as_json("diff base.json reformatted.json").json();
    assert_eq!(reformatted["entries"], json!([]));

    let bumped = scratch.run_as_json("diff base.json bumped.json").json();
    assert_eq!(bumped["entries"][0]["causes"], json!(["catalog_revision"]));

    // Eigent rejects a file with a byte-order mark.
    scratch.pipe("diff old.json -", &format!("\u{feff}{TEAM}")).assert_status(1);
}

#[test]
fn a_hostile_name_stays_text_in_every_format() {
    let scratch = Scratch::new();
    // The name has Markdown, HTML, a line end and two kinds of terminal escape in it.
    scratch.write("a.json", TEAM.replace("team-batch\"", r#"a|b`c<d>\n\u001b[31m\u009b""#));

    for format in ["text", "markdown", "json"] {
        let out = scratch.run(&format!("diff a.json empty.json --format {format}")).out;

        assert!(!out.contains(['\u{1b}', '\u{9b}']), "{out}");
        assert!(!out.contains("d>\n"), "{out}");
        let has_markdown_escapes = out.contains(r"a\|b\`c&lt;d&gt;");
        assert_eq!(has_markdown_escapes, format == "markdown");
    }
}

/// Whether a task that started without an entry resumes once `added.json` gives its model one.
fn resume_after_addition(scratch: &Scratch, release: &str) -> Value {
    let answer = scratch
        .run_as_json(&format!("diff base.json added.json --eigent {release}"))
        .json();
    let added = items_where(&answer["entries"], "model", "orchid-new-chat");
    added[0]["resume"].clone()
}

#[test]
fn the_release_decides_what_an_edit_does() {
    let scratch = Scratch::new();

    assert_eq!(resume_after_addition(&scratch, "1.0.6"), "resumes_by_exception");
    assert_eq!(resume_after_addition(&scratch, "1.0.5"), "blocked");

    // That release reads no catalog, which the first line says.
    let ran = scratch.run("diff base.json bumped.json --eigent 1.0.4").assert_status(0);
    let headline = ran.out.lines().next().unwrap();
    assert!(headline.contains("1.0.4"), "{headline}");
}

#[test]
fn a_baseline_whose_entries_cannot_be_told_is_no_baseline() {
    let scratch = Scratch::new();
    let link_as_text = "../catalogs/base.json";
    let lfs_pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n";
    let without_models = r#"{"schema_version": 1, "revision": "a"}"#;

    for text in ["", link_as_text, lfs_pointer, "{}", "[]", without_models] {
        scratch.write("old.json", text);

        assert_eq!(scratch.run("diff old.json base.json").status, 2, "{text}");
        assert_eq!(scratch.run("diff old.json old.json").status, 2, "{text}");
    }

    // A comment makes the baseline invalid too, but its entries can still be read.
    scratch.write("old.json", scratch.read("base.json").replacen('{', "{ // ours", 1));
    scratch.run("diff old.json bumped.json").assert_status(1);
}

#[test]
fn an_invalid_entry_is_reported_as_that() {
    let scratch = Scratch::new();
    scratch.write("old.json", TEAM);
    scratch.write("new.json", TEAM.replacen("\"high\"", "\"hihg\"", 1));

    let answer = scratch
        .run_as_json("diff old.json new.json --accept */*")
        .assert_status(1)
        .json();

    let invalid =
        json!({"platform": "openai", "model": "gpt-6-astra", "before": "valid", "after": "invalid"});
    assert_eq!(answer["invalid"], json!([invalid]));
    assert_eq!(answer["entries"], json!([]));
}

#[test]
fn patterns_accept_many_and_say_when_they_match_nothing() {
    let scratch = Scratch::new();

    // These patterns miss the change on `openai-compatible-model`.
    scratch
        .run("diff base.json edited.json --accept openai/* --accept a*/*")
        .assert_status(1);

    // Only the pattern that matches nothing is named.
    scratch
        .run("diff base.json edited.json --accept */orchid-* --accept */gpt-?.?-* --accept azure/x*")
        .assert_status(0)
        .assert_out_has("azure/x*")
        .assert_out_lacks("*/orchid-*")
        .assert_out_lacks("*/gpt-?.?-*");
}

/// The lines that a failing `diff` offers for the accepted file. Asserts that its text ends with them too.
#[track_caller]
fn offered_lines(scratch: &Scratch, command: &str) -> Vec<String> {
    let mut answer = scratch.run_as_json(command).assert_status(1).json();
    let lines: Vec<String> = serde_json::from_value(answer["accept_lines"].take()).unwrap();

    let text = scratch.run(command).assert_status(1).out;
    assert!(text.ends_with(&format!("\n{}\n", lines.join("\n"))), "{text}");
    lines
}

#[test]
fn the_printed_lines_accept_that_change_and_no_later_one() {
    let scratch = Scratch::new();
    // The name has the accepted file's own syntax in it: spaces, `#`, "removed", a line end and a slash.
    let with_odd_name = TEAM.replace("team-batch\"", r#"Team #1 removed\n/x""#);
    scratch.write("old.json", &with_odd_name);
    scratch.write("new.json", &with_odd_name);
    scratch
        .run("set new.json azure/team* --remove-effort medium --allow-breaking")
        .assert_status(0);
    scratch
        .run("remove new.json openai/gpt-6-luna --allow-breaking")
        .assert_status(0);

    let lines = offered_lines(&scratch, "diff old.json new.json");
    assert!(lines.iter().any(|line| line.ends_with(" -> removed")), "{lines:?}");

    // A Windows editor saves the lines, with comments.
    let commented: String = lines.iter().map(|line| format!("{line}  # why\r\n")).collect();
    scratch.write("ok.txt", format!("\u{feff}# Agreed\r\n\r\n{commented}"));
    let diff_with_accepted = "diff old.json new.json --accepted ok.txt";
    scratch.run(diff_with_accepted).assert_status(0);

    scratch
        .run("set new.json azure/team?#* --add-effort max --allow-breaking")
        .assert_status(0);
    assert_eq!(offered_lines(&scratch, diff_with_accepted).len(), 1);
    scratch.run(diff_with_accepted).assert_out_has("ok.txt");

    scratch.write("ok.txt", "\nazure/team-batch\n");
    scratch.run(diff_with_accepted).assert_status(2).assert_err_has("line 2");
}

#[test]
fn markdown_puts_removals_first_and_says_each_change_once() {
    let scratch = Scratch::new();
    scratch.write("new.json", scratch.read("bumped.json"));
    scratch.run("remove new.json zhipuai/* --allow-breaking").assert_status(0);

    let out = scratch.run("diff base.json new.json --format markdown").out;

    let table: Vec<_> = out.lines().filter(|line| line.starts_with('|')).collect();
    // The header and the rule below it come first.
    let rows = &table[2..];
    assert_eq!(rows.len(), 3, "{out}");
    assert!(rows[0].contains("| removed |"), "{out}");
    assert!(rows[1].contains("catalog_revision"), "{out}");
}

#[test]
fn the_baseline_can_be_a_git_revision_that_is_never_an_option() {
    let scratch = Scratch::new().into_repository();
    scratch.run("diff --against HEAD base.json").assert_status(0);

    scratch.write("base.json", scratch.read("edited.json"));
    scratch.run("diff --against HEAD base.json").assert_status(1);
    scratch.run("diff --against HEAD nowhere.json").assert_status(2);

    // If git took this revision for its own option, it would write the file `x`.
    scratch
        .run("diff --against=--output=x base.json")
        .assert_status(2)
        .assert_err_has("such revision");
    assert!(!scratch.path("x").exists());
}

/// A repository on the branch `work`, which renamed `edited.json` to `moved.json`, removed an entry from it,
/// and added `team.json`. Since the branch was made, `main` has added an entry to `base.json`.
fn branch_behind_main() -> Scratch {
    let scratch = Scratch::new().into_repository();
    let git = scratch.git();
    git.run("branch work");
    scratch
        .run("add base.json azure theirs --like azure/orchid-full")
        .assert_status(0);
    git.commit();

    git.run("checkout work");
    git.run("mv edited.json moved.json");
    scratch.run("remove moved.json zhipuai/* --allow-breaking").assert_status(0);
    scratch.write("team.json", TEAM);
    git.commit();
    scratch
}

#[test]
fn a_branch_is_held_against_its_merge_base_with_new_and_renamed_files() {
    let scratch = branch_behind_main();

    // Against `main` itself, the entry that it added looks removed.
    scratch.run("diff --against main base.json").assert_status(1);
    scratch.run("diff --against main... base.json").assert_status(0);

    let new_file = scratch.run_as_json("diff --against main... team.json").assert_status(0).json();
    assert_eq!(strings_at(&new_file["entries"], "change"), ["added"; 3]);

    let diff_all = "diff --against main... base.json moved.json team.json";
    let answer = scratch.run_as_json(diff_all).assert_status(1).json();
    assert_eq!(answer["files"][1]["entries"][0]["change"], "removed");

    // The file's old name is shown. The pattern matches in one of the files, so it isn't named as unused.
    let accepted = scratch.run(&format!("{diff_all} --accept zhipuai/*"));
    accepted
        .assert_status(0)
        .assert_out_has("edited.json")
        .assert_out_lacks("zhipuai/*");

    // A missing file doesn't keep the other three from getting their sections.
    let partly = scratch
        .run(&format!("{diff_all} nowhere.json --format markdown"))
        .assert_status(2);
    assert_eq!(partly.out.lines().filter(|line| line.starts_with("### ")).count(), 3);
}
