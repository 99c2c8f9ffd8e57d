use rusqlite::Connection;
use serde_json::{Value, json};

use crate::{Scratch, TEAM, conformance};

fn journal_sql() -> String {
    std::fs::read_to_string(conformance("eigent/journal.sql")).unwrap()
}

fn journal(scratch: &Scratch) -> Connection {
    let database = Connection::open(scratch.path("runs#1.db")).unwrap();
    database
        .execute_batch(&format!("PRAGMA journal_mode = WAL; {}", journal_sql()))
        .unwrap();
    database
}

fn runs(scratch: &Scratch, catalog: &str) -> Vec<Value> {
    let ran = scratch.run(&format!("diff base.json {catalog}.json --journal runs#1.db --format json"));
    ran.json()["runs"].as_array().unwrap().clone()
}

#[test]
fn every_verdict_in_the_journals_header_holds_for_rows_still_in_the_wal() {
    let scratch = Scratch::new();
    let eigent = journal(&scratch);
    eigent.execute_batch("BEGIN IMMEDIATE; DELETE FROM run_attempts;").unwrap();
    let sql = journal_sql();
    let rows: Vec<Vec<_>> = sql
        .lines()
        .filter(|l| l.starts_with("--   run-"))
        .map(|l| l.split_whitespace().collect())
        .collect();
    assert_eq!(rows.len(), 14);
    for (column, catalog) in ["base", "reformatted", "added", "edited", "bumped"].into_iter().enumerate() {
        let runs = runs(&scratch, catalog);
        for row in &rows {
            let run = runs.iter().find(|run| run["run_id"] == row[1]);
            let verdict =
                |key: &str| run.map_or("-", |run| run[key].as_str().unwrap()).replace("resumes_by_", "");
            assert_eq!(
                [verdict("before"), verdict("after")],
                [row[2], row[2 + column]],
                "{} {catalog}",
                row[1]
            );
        }
    }
    eigent.execute_batch("COMMIT").unwrap();
}

#[test]
fn a_closed_journal_is_left_exactly_as_it_was() {
    let scratch = Scratch::new();
    drop(journal(&scratch));
    let state = || {
        (
            std::fs::read(scratch.path("runs#1.db")).unwrap(),
            std::fs::read_dir(scratch.path("")).unwrap().count(),
        )
    };
    let before = state();
    let ran = scratch.run("diff base.json edited.json --journal runs#1.db");
    assert!(ran.out.starts_with("harmful: 2 interrupted tasks won't resume."), "{}", ran.out);
    assert!(state() == before);
    // Every task on those three additions would fail.
    let added = "diff base.json added.json --accept gemini/* --accept ollama/* --accept openai/gpt-5.5";
    assert_eq!(
        [added, &format!("{added} --journal runs#1.db")].map(|command| scratch.run(command).status),
        [0, 1]
    );
}

#[test]
fn what_cannot_be_judged_or_read_says_why() {
    let scratch = Scratch::new();
    let eigent = journal(&scratch);
    eigent
        .execute_batch("UPDATE effective_environment_specs SET spec_json = '{'")
        .unwrap();
    let run = &runs(&scratch, "edited")[0];
    assert!(run["after"].is_null() && run["note"].as_str().unwrap().contains("can't read"));
    let error = |name: &str| scratch.run(&format!("diff base.json base.json --journal {name}")).err;
    assert!(error("base.json").contains("isn't an SQLite database"));
    eigent
        .execute_batch("DROP TABLE run_attempts; PRAGMA user_version = 5")
        .unwrap();
    assert!(error("runs#1.db").contains("schema version 5"));
}

#[test]
fn only_a_change_that_nobody_accepted_fails() {
    let scratch = Scratch::new();
    scratch.write("old.json", TEAM);
    scratch.write("new.json", TEAM.replace("\"team-batch\"", "\"Team-Batch\""));
    let ran = scratch.run("diff old.json new.json --format json");
    let entry = json!({"platform": "azure", "model": "team-batch", "change": "changed", "resume": "blocked",
        "causes": ["model_type"], "cosmetic": true, "accepted": false, "stranded": null, "stops": [], "held_back": false,
        "notes": ["No change", "Won't resume, if there are any"],
        "digest": ran.json()["entries"][0]["digest"]});
    assert_eq!((ran.status, &ran.json()["entries"]), (1, &json!([entry])));
    assert_eq!(scratch.run("diff old.json new.json --accept Azure/team-batch").status, 0);
    assert_eq!(scratch.run("diff base.json reformatted.json --format json").json()["entries"], json!([]));
    assert_eq!(
        scratch.run("diff base.json bumped.json --format json").json()["entries"][0]["causes"],
        json!(["catalog_revision"])
    );
    assert_eq!(scratch.pipe("diff old.json -", &format!("\u{feff}{TEAM}")).status, 1);
}

#[test]
fn a_hostile_name_stays_text_in_every_format() {
    let scratch = Scratch::new();
    scratch.write("a.json", TEAM.replace("team-batch\"", "a|b`c<d>\\n\\u001b[31m\\u009b\""));
    for format in ["text", "markdown", "json"] {
        let out = scratch.run(&format!("diff a.json empty.json --format {format}")).out;
        assert!(!out.contains(['\u{1b}', '\u{9b}']) && !out.contains("d>\n"), "{out}");
        assert_eq!(out.contains("a\\|b\\`c&lt;d&gt;"), format == "markdown");
    }
}

#[test]
fn every_verdict_and_digest_agrees_with_the_queries() {
    let scratch = Scratch::new();
    let catalogs =
        ["base.json", "added.json", "added-bumped.json", "edited.json", "reformatted.json", "empty.json"];
    let mut asked: Vec<Value> = Vec::new();
    for name in ["added.json", "edited.json"] {
        let entries = scratch.run(&format!("diff empty.json {name} --format json")).json()["entries"].take();
        let names = |entry: &Value| json!({"platform": entry["platform"], "model": entry["model"]});
        asked.extend(entries.as_array().unwrap().iter().map(names));
    }
    // A request cannot name an aliased platform.
    asked.retain(|names| !["grok", "z.ai"].contains(&names["platform"].as_str().unwrap()));
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..16 {
        let [before, after] = [(); 2].map(|()| rng.choice(catalogs).unwrap());
        let eigent = rng.choice(["1.0.4", "1.0.5", "1.0.6"]).unwrap();
        let query = |kind: &str, question: &dyn Fn(&Value) -> Value| -> Vec<Value> {
            let lines: String = asked.iter().map(|names| format!("{}\n", question(names))).collect();
            let answers = scratch.pipe(&format!("query {kind} --eigent {eigent}"), &lines).out;
            answers.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
        };
        let resumes = query(
            "resume",
            &|names| json!({"before": before, "after": after, "attempt": names, "current": names}),
        );
        let resolved = query(
            "resolve",
            &|names| json!({"catalog": after, "platform": names["platform"], "model": names["model"]}),
        );
        let diff = scratch
            .run(&format!("diff {before} {after} --eigent {eigent} --format json"))
            .json();
        for (index, names) in asked.iter().enumerate() {
            let is_it =
                |entry: &&Value| entry["platform"] == names["platform"] && entry["model"] == names["model"];
            let entry = diff["entries"].as_array().unwrap().iter().find(is_it);
            let verdict = entry.map_or(json!("resumes"), |entry| entry["resume"].clone());
            assert_eq!(verdict, resumes[index]["verdict"], "{before} {after} {eigent} {names}");
            if let Some(entry) = entry.filter(|entry| entry["change"] != "removed" && eigent != "1.0.4") {
                assert_eq!(entry["digest"], resolved[index]["digest"]);
            }
        }
    }
}

#[test]
fn the_release_decides_what_an_edit_does() {
    let scratch = Scratch::new();
    assert!(
        scratch
            .run("diff base.json added.json --eigent 1.0.5")
            .out
            .contains("makes no exception")
    );
    let old = scratch.run("diff base.json bumped.json --eigent 1.0.4");
    assert!(old.status == 0 && old.out.lines().next().unwrap().contains("1.0.4"), "{}", old.out);
}

#[test]
fn a_baseline_whose_entries_cannot_be_told_is_no_baseline() {
    let scratch = Scratch::new();
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n";
    for text in
        ["", "../catalogs/base.json", pointer, "{}", "[]", r#"{"schema_version": 1, "revision": "a"}"#]
    {
        scratch.write("old.json", text);
        for new in ["base.json", "old.json"] {
            assert_eq!(scratch.run(&format!("diff old.json {new}")).status, 2, "{text}");
        }
    }
    scratch.write("old.json", scratch.read("base.json").replacen('{', "{ // ours", 1));
    assert_eq!(scratch.run("diff old.json bumped.json").status, 1);
}

#[test]
fn an_invalid_entry_is_reported_as_that() {
    let scratch = Scratch::new();
    scratch.write("old.json", TEAM);
    scratch.write("new.json", TEAM.replacen("\"high\"", "\"hihg\"", 1));
    let answer = scratch.run("diff old.json new.json --accept */* --format json");
    let invalid =
        json!([{"platform": "openai", "model": "gpt-6-astra", "before": "valid", "after": "invalid"}]);
    assert_eq!(
        (answer.status, &answer.json()["entries"], &answer.json()["invalid"]),
        (1, &json!([]), &invalid)
    );
}

#[test]
fn patterns_accept_many_and_say_when_they_match_nothing() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("diff base.json edited.json --accept openai/* --accept a*/*").status, 1);
    let ran =
        scratch.run("diff base.json edited.json --accept */orchid-* --accept */gpt-?.?-* --accept azure/x*");
    assert_eq!((ran.status, ran.out.matches("matches no change").count()), (0, 1), "{}", ran.out);
    assert!(ran.out.contains("--accept azure/x* matches"));
}

#[test]
fn the_printed_lines_accept_that_change_and_no_later_one() {
    let scratch = Scratch::new();
    let odd = TEAM.replace("team-batch\"", "Team #1 removed\\n/x\"");
    scratch.write("old.json", &odd);
    scratch.write("new.json", &odd);
    scratch.run("set new.json azure/team* --remove-effort medium --allow-breaking");
    scratch.run("remove new.json openai/gpt-6-luna --allow-breaking");
    let failing = scratch.run("diff old.json new.json");
    let lines = failing.out.split_once("names:\n").unwrap().1;
    assert!(failing.status == 1 && lines.contains(" -> removed\n"), "{lines}");

    scratch.write("ok.txt", format!("\u{feff}# Agreed\r\n\r\n{}", lines.replace('\n', "  # why\r\n")));
    let accepted = || scratch.run("diff old.json new.json --accepted ok.txt");
    assert_eq!(accepted().status, 0, "{}{}", accepted().out, accepted().err);
    scratch.run("set new.json azure/team?#* --add-effort max --allow-breaking");
    assert_eq!(accepted().status, 1);
    assert_eq!(accepted().out.split_once("add to ok.txt:\n").unwrap().1.lines().count(), 1);

    scratch.write("ok.txt", "\nazure/team-batch\n");
    assert!(accepted().status == 2 && accepted().err.contains("line 2"));
}

#[test]
fn markdown_puts_removals_first_and_says_each_change_once() {
    let scratch = Scratch::new();
    scratch.write("new.json", scratch.read("bumped.json"));
    scratch.run("remove new.json zhipuai/* --allow-breaking");
    let out = scratch.run("diff base.json new.json --format markdown").out;
    let rows: Vec<_> = out.lines().filter(|line| line.starts_with('|')).skip(2).collect();
    assert!(
        rows.len() == 3 && rows[0].contains("| removed |") && rows[1].contains("catalog_revision"),
        "{out}"
    );
}

#[test]
fn many_journals_count_once_each_and_every_run_names_its_own() {
    let scratch = Scratch::new();
    drop(journal(&scratch));
    std::fs::create_dir(scratch.path("all")).unwrap();
    for name in ["all/ana.sqlite3", "all/ben.db"] {
        std::fs::copy(scratch.path("runs#1.db"), scratch.path(name)).unwrap();
    }
    scratch.write("all/notes.txt", "not a journal");
    let journals = "--journal all --journal runs#1.db --journal ./all/ben.db";
    let answer = scratch
        .run(&format!("diff {journals} base.json edited.json --format json --csv runs.csv"))
        .json();
    let runs = answer["runs"].as_array().unwrap();
    let of_ana = runs
        .iter()
        .filter(|run| run["journal"].as_str().unwrap().ends_with("ana.sqlite3"));
    assert_eq!((runs.len(), of_ana.count(), &answer["entries"][0]["stranded"]), (30, 10, &json!(3)));
    assert_eq!(scratch.read("runs.csv").lines().count(), 31);
    assert_eq!(scratch.run("diff base.json edited.json --journal all --csv base.json").status, 2);
}

#[test]
fn the_baseline_can_be_a_git_revision_that_is_never_an_option() {
    let scratch = Scratch::new().into_repository();
    assert_eq!(scratch.run("diff --against HEAD base.json").status, 0);
    scratch.write("base.json", scratch.read("edited.json"));
    assert_eq!(scratch.run("diff --against HEAD base.json").status, 1);
    assert_eq!(scratch.run("diff --against HEAD nowhere.json").status, 2);
    assert!(
        scratch
            .run("diff --against=--output=x base.json")
            .err
            .contains("no such revision")
    );
    assert!(!scratch.path("x").exists());
}

#[test]
fn a_branch_is_held_against_its_merge_base_with_new_and_renamed_files() {
    let scratch = Scratch::new().into_repository();
    scratch.git().run("branch work");
    scratch.run("add base.json azure theirs --like azure/orchid-full");
    scratch.git().commit();
    scratch.git().run("checkout work");
    scratch.git().run("mv edited.json moved.json");
    scratch.run("remove moved.json zhipuai/* --allow-breaking");
    scratch.write("team.json", TEAM);
    scratch.git().commit();

    assert_eq!(
        ["main", "main..."].map(|rev| scratch.run(&format!("diff --against {rev} base.json")).status),
        [1, 0]
    );
    let new = scratch.run("diff --against main... team.json --format json");
    let entries = new.json()["entries"].as_array().unwrap().clone();
    assert!(new.status == 0 && !entries.is_empty() && entries.iter().all(|entry| entry["change"] == "added"));

    let all = "diff --against main... base.json moved.json team.json";
    let ran = scratch.run(&format!("{all} --format json"));
    assert_eq!((ran.status, &ran.json()["files"][1]["entries"][0]["change"]), (1, &json!("removed")));
    let accepted = scratch.run(&format!("{all} --accept zhipuai/*"));
    assert!(accepted.status == 0 && accepted.out.contains("renamed from edited.json"), "{}", accepted.out);
    assert!(!accepted.out.contains("matches no change"));
    let partly = scratch.run(&format!("{all} nowhere.json --format markdown"));
    assert_eq!((partly.status, partly.out.matches("### Plan for").count()), (2, 3));
}
