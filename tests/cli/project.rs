//! `modelcap.toml`.

use serde_json::json;

use crate::Scratch;

fn project(text: &str) -> Scratch {
    let scratch = Scratch::new().with_team("config/models.json");
    scratch.write("modelcap.toml", text);
    scratch.into_repository()
}

#[test]
fn it_gives_every_command_its_baseline_releases_and_journals_and_flags_beat_it() {
    let scratch = project(
        "\u{feff}version = 1\r\ndeployed = 'main'\r\neigent = ['1.0.8', '1.0.5']\r\njournals = ['laptops']\r\n",
    );
    scratch.interrupt("laptops/ada/run-journal.sqlite3", "r", "config/models.json", "gemini/fern");
    let add = "add config/models.json gemini fern --base gemini-3.1-pro-preview";
    assert_eq!(
        scratch.verdict(add),
        (1, "harmful".into()),
        "1.0.5 makes no exception for a model that ran unregistered"
    );
    assert_eq!(scratch.verdict(&format!("{add} --eigent 1.0.8")), (0, "safe".into()));
    assert_eq!(scratch.verdict("diff config/models.json"), (1, "harmful".into()));
    assert_eq!(crate::run_in(&scratch.path("config"), &["diff", "models.json"], "").status, 1);

    scratch.write("config/modelcap.toml", "deployed = { file = '../copy.json' }\neigent = ['1.0.5']");
    scratch.write("copy.json", scratch.read("config/models.json"));
    assert_eq!(scratch.verdict("diff config/models.json"), (0, "safe".into()));
    assert_eq!(scratch.run("check config/models.json --format json").json()["eigent"], "1.0.5");
}

#[test]
fn a_fault_names_its_line_and_gives_2() {
    let scratch = project("");
    for fault in [
        "deploy = 'main'",
        "deployed = 7",
        "deployed = { path = 'a' }",
        "eigent = ['next']",
        "version = 2",
        "accepted = ''",
        "journals = 'a'",
        "accepted = \"a",
    ] {
        scratch.write("modelcap.toml", format!("# Ours\n\n{fault}\n"));
        for command in
            ["diff config/models.json", "check config/models.json", "remove config/models.json */*"]
        {
            let ran = scratch.run(command);
            assert!(ran.status == 2 && ran.err.contains("modelcap.toml: line 3"), "{fault}: {}", ran.err);
        }
    }
}

#[test]
fn what_cannot_be_read_never_passes_and_no_value_reaches_git_as_an_option() {
    let scratch = project("");
    for text in [
        "",
        "deployed = '--output=made'",
        "deployed = 'gone'",
        "deployed = { file = 'gone' }",
        "deployed = 'main'\njournals = ['gone']",
    ] {
        scratch.write("modelcap.toml", text);
        assert_eq!(scratch.run("diff config/models.json").status, 2, "{text}");
    }
    assert!(!scratch.path("made").exists());
}

#[test]
fn one_above_the_repository_does_not_count() {
    let scratch = Scratch::new().with_team("inner/models.json");
    scratch.write("modelcap.toml", "faulty");
    crate::Git::init(&scratch.path("inner"));
    assert_eq!(scratch.run("check inner/models.json").status, 0);
}

#[test]
fn its_inventories_give_each_deployments_base_and_what_needs_no_entry() {
    let scratch = project("inventories = ['az/*.json']\nno_entry = ['gpt-4o*', 'azure/helpdesk']");
    let deployments = [("team-luna-east", "gpt-6-luna"), ("mini", "gpt-4o-mini"), ("helpdesk", "o3")];
    for (name, base) in deployments {
        scratch.write(
            &format!("az/{name}.json"),
            json!([{"name": name, "properties": {"model": {"name": base}}}]).to_string(),
        );
    }
    assert_eq!(scratch.run("import config/models.json").status, 0);
    let set = "set config/models.json base:GPT-6-* --default-effort low --allow-breaking --format json";
    let entries = scratch.run(set).json()["entries"].take();
    assert_eq!(json!([entries[0]["model"], entries[1]]), json!(["team-luna-east", null]));
    scratch.write("az/more.yaml", "include: [gone.yaml]\nmodel_list: []");
    scratch.write("modelcap.toml", "inventories = ['az/*']");
    assert!(scratch.run(set).err.contains("could miss entries"));
    scratch.write("modelcap.toml", "");
    assert!(scratch.run(set).err.contains("matches no entry"));
}

#[test]
fn the_deployed_file_is_not_compared_with_itself() {
    assert_eq!(
        project("deployed = { file = 'config/models.json' }")
            .run("diff config/models.json")
            .status,
        2
    );
}

#[test]
fn a_journal_is_as_old_as_its_commit_and_an_empty_one_is_not_passed_over() {
    let scratch = project("journals = ['laptops']");
    let add = "add config/models.json azure o3-east --base o3 --dry-run";
    scratch.interrupt("laptops/ada/run-journal.sqlite3", "r", "config/models.json", "gemini/fern");
    assert_eq!(scratch.verdict(add).1, "safe");
    scratch
        .git()
        .shell("git add -A; GIT_COMMITTER_DATE='2020-01-01T00:00:00Z' git commit -qm Old");
    assert_eq!(scratch.verdict(add).1, "caution");
    scratch.interrupt("laptops/ada/run-journal.sqlite3", "s", "config/models.json", "gemini/fern");
    assert_eq!(scratch.verdict(add).1, "safe");
    scratch.write("laptops/bo/run-journal.sqlite3", "");
    assert_eq!(scratch.verdict(add), (1, "caution".into()));
}
