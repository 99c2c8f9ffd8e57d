//! Files that earlier releases of Modelcap stored are still read. `tests/compat/` keeps them, in a folder for
//! each release's commit.

use serde_json::{Value, json};

use super::{BUILT_IN, Transcript, sample_folder};
use crate::Scratch;

/// Reads a file that an earlier release stored.
fn stored_by(commit: &str, name: &str) -> String {
    let path = format!("{}/tests/compat/{commit}/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn the_first_form_of_the_accepted_file_is_read() {
    let scratch = sample_folder();
    let stored = |name| stored_by("dc86485", name);
    scratch.write("old.json", stored("team.json"));
    scratch.write("new.json", stored("team.json"));
    scratch.write("accepted.txt", stored("accepted.txt"));

    let mut transcript = Transcript::new(&scratch);
    transcript.run("rename new.json azure/team-east team-old --allow-breaking");
    transcript.run("diff new.json old.json --accepted accepted.txt");
    transcript.run("diff old.json new.json --accepted accepted.txt");
    transcript.run("diff new.json old.json --accepted accepted.txt --record");
    transcript.run("diff new.json old.json --accepted accepted.txt");

    transcript.assert_snapshot("accepted");
}

#[test]
fn what_the_third_release_stored_is_read() {
    let scratch = Scratch::new();
    let stored = |name| stored_by("05117c9", name);
    for name in ["modelcap.toml", "accepted.txt", "team.json"] {
        scratch.write(name, stored(name));
    }
    scratch.write("models.json", stored("edited.json"));
    // A report that is over 30 days old is ignored, so this one is dated far ahead.
    let mut report: Value = serde_json::from_str(&stored("laptop.json")).unwrap();
    report["written_at"] = json!(u32::MAX);
    scratch.write("laptop.json", report.to_string());

    // The project names the releases, the report has the task, and the accepted file lets the change go on.
    let diff = scratch.run("diff team.json models.json --format json");
    let plan = diff.json();
    assert_eq!(diff.status, 0);
    assert_eq!(plan["verdict"], "harmful");
    assert_eq!(plan["runs"][0]["run_id"], "run-1");
    assert!(plan["summary"].to_string().contains("1.0.5"), "{plan:#}");

    // These are the files that its `use` left on a machine.
    let home = scratch.0.path().display().to_string();
    scratch.write(".eigent/.env", stored("env").replace("/home/user", &home));
    for name in ["previous.json", "model_capabilities.json"] {
        scratch.write(&format!(".eigent/modelcap/{name}"), stored(name));
    }

    // That release didn't record where its catalog came from, so an entry that the new file lacks is kept.
    scratch.write("new.json", BUILT_IN);
    let applied = scratch.run("use new.json --reviewed --format json").json();
    assert_eq!(applied["personal"][0]["model"], "team-east");

    // Undoing this step and the stored ones leaves only the user's own settings.
    for _ in 0..3 {
        assert_eq!(scratch.run("use --undo").status, 0);
    }
    assert_eq!(scratch.read(".eigent/.env").trim_end(), "# mine\nLAST=1");
}
