//! `modelcap use`.

use serde_json::json;

use crate::{Scratch, program};

const VARIABLE: &str = "EIGENT_MODEL_CAPABILITY_CATALOG";
const ENV: &str = ".eigent/.env";
const COPY: &str = ".eigent/modelcap/model_capabilities.json";
const COPY_NAME: &str = "model_capabilities.json";
const JOURNAL: &str = ".eigent/run-journal.sqlite3";
const KEYS: &str = "\u{feff}# mine\r\nOPENAI_API_KEY='hunter2 hunter2'\r\nLAST=1";

/// `more.json` has one entry more than `team.json`.
fn laptop() -> Scratch {
    let scratch = Scratch::new().with_team("team.json").with_team("more.json");
    assert_eq!(scratch.run("add more.json azure extra --like azure/gpt-6-luna").status, 0);
    scratch
}

#[test]
fn each_use_is_undone_in_turn_and_the_env_gets_every_byte_back() {
    let scratch = laptop();
    scratch.write(ENV, KEYS);
    let first = scratch.run("use team.json --format json");
    assert_eq!(
        (first.status, &first.json()["restart"], &first.json()["written"]),
        (0, &json!(true), &json!(true))
    );
    assert_eq!(
        std::fs::read_to_string(first.json()["path"].as_str().unwrap()).unwrap(),
        scratch.read("team.json")
    );
    assert!(scratch.read(ENV).starts_with(KEYS) && !first.out.contains("hunter2"));
    assert!(!scratch.read(".eigent/modelcap/previous.json").contains("hunter2"));
    assert_eq!(scratch.run("doctor --expect team.json").status, 0);

    assert_eq!(scratch.run("use more.json --format json").json()["restart"], false);
    assert_eq!(
        scratch.run("use more.json --format json").json()["written"],
        false,
        "a login script costs no undo"
    );
    let unexpected = scratch.run("doctor --expect team.json");
    assert!(
        unexpected.status == 1 && unexpected.out.contains("differs for azure/extra"),
        "{}",
        unexpected.out
    );

    assert_eq!(scratch.run("use --undo").status, 0);
    assert_eq!(scratch.read(COPY), scratch.read("team.json"));
    assert_eq!(scratch.read(".eigent/modelcap/undone.json"), scratch.read("more.json"));
    assert_eq!(scratch.run("use --undo").status, 0);
    assert_eq!(scratch.read(ENV), KEYS);
    assert!(!scratch.read(COPY).contains("team-batch"), "a running Eigent has the built-in entries back");
    assert!(scratch.run("use --undo").err.contains("nothing to undo"));
}

#[test]
fn an_earlier_value_comes_back_beside_keys_that_were_added_since() {
    let scratch = laptop();
    let env = format!("export {VARIABLE} = \"/gone/old.json\" # team\nA=1\n");
    scratch.write(ENV, &env);
    assert_eq!(scratch.verdict("use team.json"), (0, "safe".to_owned()));
    assert_eq!(scratch.read(ENV).matches(VARIABLE).count(), 1);
    scratch.write(ENV, scratch.read(ENV) + "B=2\n");
    assert_eq!(scratch.run("use --undo --allow-breaking").status, 0);
    assert_eq!(scratch.read(ENV), env + "B=2\n");
}

#[test]
fn nothing_changes_if_it_would_lose_entries_strand_runs_or_fail_every_model() {
    let scratch = laptop();
    scratch.run("use more.json");
    let files = || [ENV, COPY].map(|name| scratch.read(name));
    let before = files();
    let dropping = scratch.run("use team.json");
    assert!(
        dropping.status == 1 && dropping.out.contains("azure/extra would have no entry"),
        "{}",
        dropping.out
    );

    scratch.edit("more.json", "team-batch-1", "team-batch-2");
    assert_eq!(scratch.verdict("use more.json --dry-run"), (0, "safe".to_owned()), "it goes by the tasks");
    scratch.interrupt(".eigent/run-journal.sqlite3", "run-1", COPY, "azure/team-batch");
    assert_eq!(scratch.verdict("use more.json"), (1, "harmful".to_owned()));
    scratch.edit("team.json", "\"models\"", "<<<<<<< ours\n\"models\"");
    assert_eq!(scratch.run("use team.json --allow-breaking").status, 1);
    assert_eq!(files(), before);

    assert_eq!(scratch.run("use more.json --allow-breaking").status, 0);
    scratch.interrupt(".eigent/run-journal.sqlite3", "run-2", COPY, "azure/team-batch");
    assert_eq!(scratch.run("use --undo").status, 1, "going back would strand run-2");
    scratch.write(".eigent/run-journal.sqlite3", "damaged");
    assert_eq!(scratch.run("use more.json").status, 2);
}

#[test]
fn a_stronger_setting_is_named_and_nothing_is_written() {
    let scratch = laptop();
    let ran = program(scratch.0.path())
        .env(VARIABLE, scratch.path("team.json"))
        .args(["use", "more.json", "--allow-breaking"])
        .output();
    let ran = crate::Ran::from(ran.unwrap());
    assert!(ran.status == 1 && ran.out.contains("set in the environment, which would win"), "{}", ran.out);
    assert_eq!(scratch.path(".eigent").read_dir().unwrap().count(), 0);
    scratch.write(".eigent/.env.ada", format!("{VARIABLE}='{}'", scratch.path("team.json").display()));
    assert_eq!(scratch.run("use more.json").status, 1);
    assert!(!scratch.path(ENV).exists());
}

#[test]
fn a_kill_at_any_moment_leaves_one_whole_catalog_and_the_way_back() {
    let scratch = laptop();
    scratch.write(ENV, KEYS);
    let fingerprint = || scratch.run("doctor --format json").json()["catalog"]["fingerprint"].take();
    let (old, started) = (fingerprint(), std::time::Instant::now());
    scratch.run("use team.json");
    let (took, new) = (started.elapsed(), fingerprint());
    for step in 0..30 {
        scratch.run("use --undo");
        assert_eq!((scratch.read(ENV), fingerprint()), (KEYS.to_owned(), old.clone()));
        let mut child = program(scratch.0.path())
            .args(["use", "team.json"])
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(took * step / 25);
        let _ = (child.kill(), child.wait());
        assert!([&old, &new].contains(&&fingerprint()));
        let files = [".eigent", ".eigent/modelcap"].map(|folder| scratch.path(folder).read_dir().unwrap());
        let has_key = |file: &std::fs::DirEntry| {
            std::fs::read_to_string(file.path()).is_ok_and(|text| text.contains("hunter2"))
        };
        assert_eq!(files.into_iter().flatten().flatten().filter(has_key).count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn the_env_keeps_its_mode_and_a_new_one_is_private() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = laptop();
    let mode = || scratch.path(ENV).metadata().unwrap().permissions().mode() & 0o777;
    scratch.run("use team.json");
    assert_eq!(mode(), 0o600);
    scratch.run("use --undo");
    assert!(!scratch.path(ENV).exists());
    scratch.write(ENV, KEYS);
    std::fs::set_permissions(scratch.path(ENV), PermissionsExt::from_mode(0o640)).unwrap();
    assert_eq!((scratch.run("use team.json").status, mode()), (0, 0o640));
}

#[test]
fn going_back_to_a_catalog_that_fails_every_model_needs_a_yes() {
    let scratch = laptop().with_team("old.json");
    scratch.write(ENV, format!("{VARIABLE}='{}'", scratch.path("old.json").display()));
    assert_eq!(scratch.run("use team.json").status, 0);
    std::fs::remove_file(scratch.path("old.json")).unwrap();
    let gone = scratch.run("use --undo");
    assert!(gone.status == 1 && gone.out.contains("every model would fail"), "{}", gone.out);

    scratch.write(COPY, "<<<");
    assert_eq!(scratch.run("use team.json").status, 0, "a damaged copy is fixed without a yes");
    assert_eq!((scratch.run("use --undo").status, scratch.read(COPY)), (1, scratch.read("team.json")));
}

#[test]
fn a_broken_or_missing_catalog_is_repaired_and_no_loss_is_claimed() {
    let damages: [fn(&Scratch); 4] = [
        |scratch| scratch.write(COPY, "<<<"),
        |scratch| scratch.write(COPY, b"\xff\xfe{\0}\0"),
        |scratch| std::fs::remove_file(scratch.path(COPY)).unwrap(),
        |scratch| scratch.write(ENV, format!("{VARIABLE}=/gone.json")),
    ];
    for damage in damages {
        let scratch = laptop();
        scratch.run("use team.json");
        damage(&scratch);
        assert_eq!(scratch.verdict("use team.json"), (0, "safe".to_owned()));
        assert_eq!(scratch.run("doctor --expect team.json").status, 0);
    }
}

#[test]
fn a_repair_brings_back_the_entry_that_a_task_needs() {
    let scratch = laptop();
    scratch.run("use team.json");
    scratch.interrupt(JOURNAL, "run-1", COPY, "azure/team-batch");
    scratch.write(COPY, "");
    scratch.edit("team.json", "team-batch-1", "team-batch-2");
    assert_eq!(scratch.run("use").status, 1);
    assert!(scratch.read(COPY).contains("team-batch-1"));
}

#[test]
fn a_copy_that_was_edited_by_hand_is_kept_and_its_edits_can_become_personal() {
    let scratch = laptop();
    scratch.run("use team.json");
    for (number, revision) in [(1, "mine-a"), (2, "mine-b")] {
        scratch.edit(COPY, "team-batch-1", revision);
        let edited = scratch.read(COPY);
        assert!(scratch.run("doctor").out.contains("[copy-edited]"));
        assert_eq!(scratch.run("use").status, 0);
        assert_eq!(scratch.read(&format!(".eigent/modelcap/edited-{number}.json")), edited);
        assert_eq!(scratch.read(COPY), scratch.read("team.json"));
    }
    scratch.edit(COPY, "team-batch-1", "mine-c");
    assert_eq!([scratch.run(&format!("use {COPY}")).status, scratch.run("use").status], [0, 0]);
    assert!(scratch.read(COPY).contains("mine-c"));
}

#[test]
fn runs_at_the_same_time_all_succeed() {
    let scratch = laptop();
    scratch.write(ENV, KEYS);
    let statuses: Vec<_> = std::thread::scope(|scope| {
        let runs = [(); 6].map(|()| scope.spawn(|| scratch.run("use team.json --reviewed").status));
        runs.map(|run| run.join().unwrap()).into()
    });
    assert_eq!(statuses, [0; 6]);
    assert_eq!((scratch.run("use --undo").status, scratch.read(ENV)), (0, KEYS.to_owned()));
}

#[test]
fn the_line_stays_outside_the_block_that_eigent_rewrites() {
    let (start, end) = ("# === MCP INTEGRATION ENV START ===\n", "# === MCP INTEGRATION ENV END ===\n");
    for env in [format!("{start}{VARIABLE}=/old.json\n{end}"), format!("A=1\n{start}B=2\n")] {
        let scratch = laptop();
        scratch.write(ENV, &env);
        assert_eq!(scratch.run("use team.json").status, 0);
        let text = scratch.read(ENV);
        let block = text.split(start).nth(1).unwrap().split(end).next().unwrap();
        assert!(text.contains(COPY_NAME) && !block.contains(COPY_NAME), "{text}");
        assert_eq!((scratch.run("use --undo --allow-breaking").status, scratch.read(ENV)), (0, env));
    }

    let scratch = laptop();
    scratch.run("use team.json");
    let line = scratch.read(ENV);
    scratch.write(ENV, format!("{start}{line}{end}"));
    assert_eq!(scratch.run("use --format json").json()["restart"], false);
    assert_eq!(scratch.read(ENV), format!("{start}{end}{line}"));
}

#[test]
fn a_restart_is_never_ruled_out() {
    let scratch = laptop();
    for file in ["team.json", "more.json"] {
        assert!(scratch.run(&format!("use {file}")).out.contains("Restart Eigent"));
    }
}

#[test]
fn a_key_that_ran_into_the_variable_is_never_printed() {
    for text in ["/srv/m.jsonDB_PASS=hunter2\n", "\"/srv/m.json\nDB_PASS=hunter2\nNAME=\"\n"] {
        let scratch = laptop();
        scratch.write(ENV, format!("{VARIABLE}={text}"));
        for command in ["doctor", "use team.json", "use --undo --dry-run", "use --undo --allow-breaking"] {
            let ran = scratch.run(&format!("{command} --format json"));
            assert!(!(ran.out + &ran.err).contains("hunter2"), "{command}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_in_the_place_of_the_copy_is_not_written_through() {
    let scratch = laptop();
    assert_eq!(scratch.run("use team.json").status, 0);
    std::fs::remove_file(scratch.path(COPY)).unwrap();
    std::os::unix::fs::symlink(scratch.path("team.json"), scratch.path(COPY)).unwrap();
    assert!(
        scratch.run("use more.json").err.contains("is a link")
            && !scratch.read("team.json").contains("extra")
    );
}
