//! The project file, `modelcap.toml`. It tells every command which version of a catalog is deployed, which
//! releases of Eigent are in use, and where the journals and inventories are.

use crate::support::Git;
use crate::sync::azure::{azure_list, deployment};
use crate::{Scratch, run_in};

const ADAS_JOURNAL: &str = "laptops/ada/run-journal.sqlite3";

/// A repository with this project file at its top, and the team's catalog in `config/models.json`.
fn repository_with_project(project: &str) -> Scratch {
    let scratch = Scratch::new().with_team("config/models.json");
    scratch.write("modelcap.toml", project);
    scratch.into_repository()
}

#[test]
fn it_gives_every_command_its_baseline_releases_and_journals_and_flags_beat_it() {
    // The file has a byte-order mark and CRLF, as editors on Windows may save it.
    let scratch = repository_with_project(
        "\u{feff}version = 1\r\ndeployed = 'main'\r\neigent = ['1.0.8', '1.0.5']\r\n\
         journals = ['laptops']\r\n",
    );
    scratch.interrupt(ADAS_JOURNAL, "r", "config/models.json", "gemini/fern");

    // Eigent 1.0.8 resumes a task whose model has gained an entry since, but 1.0.5 doesn't.
    let add = "add config/models.json gemini fern --base gemini-3.1-pro-preview";
    assert_eq!(scratch.verdict(add), (1, "harmful".into()));
    assert_eq!(scratch.verdict(&format!("{add} --eigent 1.0.8")), (0, "safe".into()));
    assert_eq!(scratch.verdict("diff config/models.json"), (1, "harmful".into()));
    assert_eq!(run_in(&scratch.path("config"), &["diff", "models.json"], "").status, 1);

    // A project file that is nearer to the catalog takes the place of the one at the top.
    scratch.write("config/modelcap.toml", "deployed = { file = '../copy.json' }\neigent = ['1.0.5']");
    scratch.write("copy.json", scratch.read("config/models.json"));
    assert_eq!(scratch.verdict("diff config/models.json"), (0, "safe".into()));
    assert_eq!(scratch.run("check config/models.json --format json").json()["eigent"], "1.0.5");
}

#[test]
fn a_fault_names_its_line_and_gives_2() {
    let scratch = repository_with_project("");
    let faulty_lines = [
        "deploy = 'main'",
        "deployed = 7",
        "deployed = { path = 'a' }",
        "eigent = ['next']",
        "version = 2",
        "accepted = ''",
        "journals = 'a'",
        "accepted = \"a",
    ];
    let commands = ["diff config/models.json", "check config/models.json", "remove config/models.json */*"];

    for faulty_line in faulty_lines {
        scratch.write("modelcap.toml", format!("# Ours\n\n{faulty_line}\n"));
        for command in commands {
            let ran = scratch.run(command);

            assert_eq!(ran.status, 2, "{faulty_line}: {}", ran.err);
            assert!(ran.err.contains("modelcap.toml"), "{faulty_line}: {}", ran.err);
            assert!(ran.err.contains("line 3"), "{faulty_line}: {}", ran.err);
        }
    }
}

#[test]
fn what_cannot_be_read_never_passes_and_no_value_reaches_git_as_an_option() {
    let scratch = repository_with_project("");

    for project in [
        "",
        "deployed = '--output=made'",
        "deployed = 'gone'",
        "deployed = { file = 'gone' }",
        "deployed = 'main'\njournals = ['gone']",
    ] {
        scratch.write("modelcap.toml", project);
        assert_eq!(scratch.run("diff config/models.json").status, 2, "{project}");
    }

    assert!(!scratch.path("made").exists(), "git took --output as an option");
}

#[test]
fn a_project_file_above_the_repository_does_not_count() {
    let scratch = Scratch::new().with_team("inner/models.json");
    scratch.write("modelcap.toml", "faulty");
    Git::init(&scratch.path("inner"));

    assert_eq!(scratch.run("check inner/models.json").status, 0);
}

#[test]
fn its_inventories_give_each_deployments_base_and_what_needs_no_entry() {
    let project = "inventories = ['az/*.json']\nno_entry = ['gpt-4o*', 'azure/helpdesk']";
    let scratch = repository_with_project(project);
    scratch.write("az/team-luna-east.json", azure_list(&[deployment("team-luna-east", "gpt-6-luna")]));
    scratch.write("az/mini.json", azure_list(&[deployment("mini", "gpt-4o-mini")]));
    scratch.write("az/helpdesk.json", azure_list(&[deployment("helpdesk", "o3")]));

    assert_eq!(scratch.run("import config/models.json").status, 0);

    // A pattern with `base:` finds a deployment by what the inventories say that it runs.
    let set_by_base =
        "set config/models.json base:GPT-6-* --default-effort low --allow-breaking --format json";
    let plan = scratch.run(set_by_base).json();
    assert_eq!(plan["entries"].as_array().unwrap().len(), 1);
    assert_eq!(plan["entries"][0]["model"], "team-luna-east");

    // If an inventory is incomplete, the pattern could miss entries.
    scratch.write("az/more.yaml", "include: [gone.yaml]\nmodel_list: []");
    scratch.write("modelcap.toml", "inventories = ['az/*']");
    let with_incomplete_inventory = scratch.run(set_by_base);
    assert_eq!(with_incomplete_inventory.status, 2);
    assert!(with_incomplete_inventory.err.contains("could miss"), "{}", with_incomplete_inventory.err);

    // Without inventories, it matches nothing.
    scratch.write("modelcap.toml", "");
    let without_inventories = scratch.run(set_by_base);
    assert_eq!(without_inventories.status, 2);
    assert!(without_inventories.err.contains("no entry"), "{}", without_inventories.err);
}

#[test]
fn the_deployed_file_is_not_compared_with_itself() {
    let scratch = repository_with_project("deployed = { file = 'config/models.json' }");

    assert_eq!(scratch.run("diff config/models.json").status, 2);
}

#[test]
fn a_journal_is_as_old_as_its_commit_and_an_empty_one_is_not_passed_over() {
    let scratch = repository_with_project("journals = ['laptops']");
    // This is safe only if fresh journals show that no task ran on the deployment.
    let add = "add config/models.json azure o3-east --base o3 --dry-run";

    scratch.interrupt(ADAS_JOURNAL, "r", "config/models.json", "gemini/fern");
    assert_eq!(scratch.verdict(add), (0, "safe".into()));

    let git = scratch.git();
    git.shell("git add -A; GIT_COMMITTER_DATE='2020-01-01T00:00:00Z' git commit -qm Old");
    assert_eq!(scratch.verdict(add), (0, "caution".into()));

    // Once the journal differs from its commit, it is as old as its file again.
    scratch.interrupt(ADAS_JOURNAL, "s", "config/models.json", "gemini/fern");
    assert_eq!(scratch.verdict(add), (0, "safe".into()));

    scratch.write("laptops/bo/run-journal.sqlite3", "");
    assert_eq!(scratch.verdict(add), (1, "caution".into()));
}
