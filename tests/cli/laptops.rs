//! Doctor's reports in the place of journals.

use serde_json::json;

use crate::{Scratch, conformance};

/// A laptop that uses `team.json` and has a Run interrupted on one model.
fn report(version: &str, scope: &str) -> String {
    let laptop = Scratch::new().with_team("team.json");
    laptop.write(".config/eigent/version.txt", version);
    laptop.run("use team.json");
    laptop.interrupt(".eigent/run-journal.sqlite3", "run-1", "team.json", scope);
    laptop.run("doctor --format json").out
}

#[test]
fn a_report_gives_the_verdicts_of_the_journal_that_it_is_from_and_none_of_its_content() {
    let scratch = Scratch::new();
    scratch.write(".eigent/.env", "");
    let sql = std::fs::read_to_string(conformance("eigent/journal.sql")).unwrap();
    rusqlite::Connection::open(scratch.path(".eigent/run-journal.sqlite3"))
        .unwrap()
        .execute_batch(&sql)
        .unwrap();
    let report = scratch.run("doctor --format json").out;
    // As Windows PowerShell's > saves it.
    scratch.write(
        "ada.json",
        Vec::from_iter(format!("\u{feff}{report}").encode_utf16().flat_map(u16::to_le_bytes)),
    );
    let runs = |journal: &str| {
        let answer = scratch
            .run(&format!("diff base.json edited.json --format json --journal {journal}"))
            .json();
        answer["runs"].as_array().unwrap().clone()
    };
    let verdicts = |journal| {
        Vec::from_iter(
            runs(journal)
                .iter()
                .map(|run| json!([run["run_id"], run["before"], run["after"], run["note"]])),
        )
    };
    assert!(verdicts("ada.json").len() > 3);
    assert_eq!(verdicts("ada.json"), verdicts(".eigent/run-journal.sqlite3"));
    assert!(
        runs(".eigent/run-journal.sqlite3")
            .iter()
            .all(|run| !report.contains(&run["project_id"].to_string()))
    );
}

#[test]
fn each_laptop_has_a_row_and_its_release_counts_for_its_own_runs() {
    let scratch = Scratch::new().with_team("team.json").with_team("next.json");
    scratch.run("add next.json azure fresh --like azure/team-batch");
    scratch.write("laptops/ada.json", report("1.0.8", "azure/fresh"));
    scratch.write("laptops/bo.json", report("1.0.5", "azure/team-batch"));
    scratch.write("laptops/notes.json", "{}");
    let diff = |old: &str| {
        scratch
            .run(&format!("diff {old} next.json --journal laptops --format json"))
            .json()
    };
    let rows = |old| {
        let answer = diff(old);
        let row = |it: &serde_json::Value| {
            json!([it["name"], it["release"], it["has_deployed"], it["runs"], it["stranded"]])
        };
        Vec::from_iter(answer["laptops"].as_array().unwrap().iter().map(row))
    };
    assert_eq!(
        rows("team.json"),
        [json!(["ada", "1.0.6 or later", true, 1, 0]), json!(["bo", "1.0.5", true, 1, 0])]
    );
    assert_eq!(rows("next.json")[0][2], false);
    assert!(
        diff("team.json")["summary"]
            .to_string()
            .contains("Eigent 1.0.5 and 1.0.6 or later")
    );
    scratch.write("laptops/cy.json", report("1.0.5", "azure/fresh"));
    assert_eq!((&diff("team.json")["verdict"], &rows("team.json")[2][4]), (&json!("harmful"), &json!(1)));
}

#[test]
fn an_old_or_damaged_report_rules_out_no_task() {
    let scratch = Scratch::new().with_team("team.json").with_team("next.json");
    scratch.edit("next.json", "team-luna-east-1", "r2");
    let text = report("1.0.8", "azure/team-batch");
    let mut value: serde_json::Value = serde_json::from_str(&text).unwrap();
    let diff = |text: &str| {
        scratch.write("laptops/ada.json", text);
        scratch.run("diff team.json next.json --journal laptops --format json")
    };
    assert_eq!(diff(&text).json()["verdict"], "safe");
    value["written_at"] = json!(value["written_at"].as_u64().unwrap() - 90_000);
    assert_eq!(diff(&value.to_string()).json()["verdict"], "caution", "a fresh copy does not make it newer");
    value["runs"] = json!(null);
    for damaged in [&value.to_string(), &text[..200], ""] {
        let in_folder = diff(damaged);
        assert!(in_folder.status == 1 && in_folder.out.contains("ada.json: this report"), "{damaged}");
        let named = scratch.run("diff team.json next.json --journal laptops/ada.json");
        assert!(named.status == 2 && named.err.contains("doctor --format json"), "{damaged}");
    }
}

#[test]
fn a_teams_own_change_to_a_built_in_entry_is_not_outdated() {
    let scratch = Scratch::new().with_team("team.json");
    scratch.run("set team.json azure/gpt-6-luna --remove-effort max --allow-breaking");
    scratch.run("use team.json --allow-breaking");
    let ran = scratch.run("doctor --expect team.json");
    assert!(ran.status == 0 && !ran.out.contains("outdated"), "{}", ran.out);
}
