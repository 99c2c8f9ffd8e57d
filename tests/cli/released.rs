//! What each command printed when it was released. A snapshot changes only to correct a wrong result or to add to one.

use rusqlite::Connection;

use crate::{Scratch, TEAM, conformance};

const OVERRIDE: &str = include_str!("../../catalogs/override.json");

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("team.json", TEAM);
    scratch.write("override.json", OVERRIDE);
    scratch.write(
        "typo.json",
        TEAM.replacen("\"high\"", "\"hihg\"", 1)
            .replacen("\"revision\"", "\"revison\"", 1),
    );
    scratch.write(
        "comma.json",
        TEAM.replacen("\"max\"\n", "\"max\",\n", 1).replacen("\"max\"]", "\"max\",]", 1),
    );
    let journal = std::fs::read_to_string(conformance("eigent/journal.sql")).unwrap();
    Connection::open(scratch.path("runs.db"))
        .unwrap()
        .execute_batch(&journal)
        .unwrap();
    scratch
}

/// The commands run in one folder, in order, each with `input` on standard input.
fn pin(name: &str, commands: &[String], input: &str) {
    pin_in(&scratch(), name, commands, input);
}

/// `cat FILE` among the commands shows what they wrote.
fn pin_in(scratch: &Scratch, name: &str, commands: &[String], input: &str) {
    let transcript = |command: &String| {
        if let Some(file) = command.strip_prefix("cat ") {
            return format!("$ {command}\n{}\n", scratch.read(file));
        }
        let ran = scratch.pipe(command, input);
        format!("$ modelcap {command}\n{}{}[status {}]\n\n", ran.out, ran.err, ran.status)
    };
    let text: String = commands.iter().map(transcript).collect();
    let text = text.replace(scratch.0.path().to_str().unwrap(), "[home]");
    let filters = vec![
        // A Run's age grows, and its column with it.
        (r"(just now|\d+ (min|h|days) ago) *", "[age] "),
        (r"Age +", "Age "),
        (r#""written_at":\d+"#, r#""written_at":[time]"#),
        (r"127\.0\.0\.1:\d{5}", "[server]"),
        (r"asked on [\d-]+", "asked on [date]"),
    ];
    insta::with_settings!({filters => filters, omit_expression => true, prepend_module_to_snapshot => false}, {
        insta::assert_snapshot!(name, text);
    });
}

fn in_formats(commands: &[&str], formats: &[&str]) -> Vec<String> {
    let each = |command| formats.iter().map(move |format| format!("{command} --format {format}"));
    commands.iter().flat_map(each).collect()
}

const FORMATS: [&str; 3] = ["text", "json", "markdown"];

#[test]
fn check() {
    let commands = [
        "check team.json override.json",
        "check typo.json comma.json invalid-duplicate.json",
        "check empty.json missing.json",
        "check comma.json --fix",
    ];
    pin("check", &in_formats(&commands, &["text", "json", "github"]), "");
}

#[test]
fn diff() {
    let commands = [
        "diff base.json reformatted.json",
        "diff base.json added.json",
        "diff base.json edited.json --journal runs.db",
        "diff team.json typo.json",
        "diff base.json edited.json --accept openai/gpt-6-luna",
    ];
    pin("diff", &in_formats(&commands, &FORMATS), "");
}

#[test]
fn add() {
    let commands = [
        "add team.json azure west --like azure/gpt-6-luna",
        "add team.json azure WEST --like azure/gpt-6-luna",
        "add new.json grok mine --like openai/gpt-6-astra",
        "add typo.json azure west --like azure/gpt-6-luna",
        "add team.json azure east --like azure/nothing",
    ];
    pin("add", &commands.map(String::from), "");
}

#[test]
fn inspect() {
    let commands = [
        "inspect openai gpt-6-luna --effort max",
        "inspect openai gpt-6-luna --effort max --full",
        "inspect azure gpt-5.6 --effort xhigh --config {\"temperature\":0.2}",
        "inspect openai gpt-6-sol --effort max",
        "inspect anthropic claude-opus-5-5 --effort high --deuz-options {\"temperature\":0.2}",
        "inspect openai gpt-6-lnua --no-tools --agent custom",
        "inspect openai gpt-6-luna --catalog typo.json --override override.json",
    ];
    pin("inspect", &in_formats(&commands, &FORMATS), "");
}

#[test]
fn explain() {
    let log = "Unsupported value: 'reasoning.effort' does not support 'max' with this model. \
               Supported values are: 'low', 'medium', and 'high'.\n\n\
               {\"detail\":{\"code\":\"invalid_model_capability\",\"message\":\"invalid_model_capability_catalog\"}}";
    let commands = ["explain", "explain --catalog team.json --model azure/gpt-6-luna"];
    pin("explain", &in_formats(&commands, &FORMATS), log);
}

#[test]
fn query() {
    let eigent = r#"{"platform": "openai", "model": "gpt-6-luna", "effort": "max"}
{"platform": "azure", "model": "gpt-5", "effort": "max", "model_config": {"temperature": 1}}
{"platfrom": "azure"}"#;
    pin("query-eigent", &["query resolve", "query request"].map(String::from), eigent);
    let asked = r#"{"platform": "openai", "model": "gpt-6-luna"}"#;
    let resume = format!(
        r#"{{"before": "base.json", "after": "bumped.json", "attempt": {asked}, "current": {asked}}}"#
    );
    pin("query-resume", &["query resume".to_owned()], &resume);
    let deuz = r#"{"provider": "anthropic", "model": "claude-opus-5-5", "protocol": "anthropic"}"#;
    pin("query-deuz", &["query profile", "query call"].map(String::from), deuz);
}

#[test]
fn schema() {
    pin("schema", &["schema".to_owned()], "");
}

#[test]
fn set_remove_and_rename() {
    let tried = [
        "set team.json azure/team-* --remove-effort low",
        "set base.json openai/gpt-6-luna --map max=high --journal runs.db --dry-run --allow-breaking",
        "remove team.json azure/team-batch",
        "rename team.json azure/team-batch night --keep-old --dry-run",
        "add team.json gemini flash --like openai/gpt-6-luna --dry-run",
        "remove typo.json azure/team-batch",
    ];
    let written = [
        "set team.json azure/nothing --add-effort max",
        "set team.json azure/team-batch --add-effort max --tools-transport none --allow-breaking",
        "rename team.json azure/team-batch night --allow-breaking",
        "remove team.json */gpt-* --allow-breaking",
        "cat team.json",
    ];
    pin("change", &[in_formats(&tried, &FORMATS), written.map(String::from).into()].concat(), "");
}

#[test]
fn import() {
    let scratch = scratch();
    for file in std::fs::read_dir(conformance("../inventories"))
        .unwrap()
        .flatten()
        .filter(|it| it.path().is_file())
    {
        scratch.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    let commands = [
        "import team.json az-deployment-list.json litellm-config.yaml",
        "import team.json ollama-tags.json openai-v1-models.json",
        "import team.json openrouter-models.json",
        "import new.json arm-deployments.json az-deployment-list.json --write",
    ];
    pin_in(&scratch, "import", &[in_formats(&commands, &FORMATS), vec!["cat new.json".into()]].concat(), "");
}

#[test]
fn merge() {
    let scratch = scratch();
    let catalog = |entry: &str| format!("{{\n  \"models\": [\n    {entry}\n  ]\n}}\n");
    let entry = |model, revision| {
        format!(r#"{{"revision": "{revision}", "model_platform": "azure", "model_type": "{model}"}}"#)
    };
    scratch.write("old.json", catalog(&entry("east", "r1")));
    scratch.write("ours.json", catalog(&entry("east", "r2")));
    scratch.write("theirs.json", catalog(&format!("{},\n    {}", entry("east", "r3"), entry("west", "r1"))));
    let commands = [
        "merge base.json added.json edited.json --dry-run",
        "merge old.json ours.json theirs.json --dry-run",
        "merge old.json ours.json theirs.json",
        "cat ours.json",
    ];
    pin_in(&scratch, "merge", &commands.map(String::from), "");
}

#[cfg(target_os = "linux")]
#[test]
fn doctor() {
    let scratch = scratch();
    pin_in(&scratch, "doctor-nothing-found", &in_formats(&["doctor"], &FORMATS), "");
    let built_in = "squashfs-root/resources/backend/app/workspace_config/model_capabilities.json";
    scratch.write(built_in, include_str!("../../catalogs/built-in.json"));
    scratch.write(".config/eigent/version.txt", "1.0.5");
    scratch.write(
        ".eigent/.env",
        format!("EIGENT_MODEL_CAPABILITY_CATALOG={}\n", scratch.path("typo.json").display()),
    );
    pin_in(&scratch, "doctor", &in_formats(&["doctor", "doctor --eigent 1.0.4"], &FORMATS), "");
}

#[cfg(feature = "verify")]
#[test]
fn verify() {
    use crate::verify::stand_in::{Response, StandIn};
    let server = StandIn::start(Response::three_levels);
    let commands =
        ["openai gpt-6-luna", "azure fern", "vllm fern --key-env KEY --dry-run", "anthropic claude"]
            .map(|asked| format!("verify {asked} --url {}", server.url));
    pin("verify", &in_formats(&commands.each_ref().map(String::as_str), &FORMATS), "");
}

#[test]
fn shared_answers() {
    let commands = [
        "inspect azure gpt-5.6 --effort xhigh --short",
        "inspect openai gpt-6-luna --effort max --compare anthropic/claude-opus-5-5",
        "inspect openai gpt-6-luna --compare azure/o3 --short",
        "inspect azure o3 --agent managed --eigent 1.0.5 --short",
    ];
    pin("inspect-shared", &in_formats(&commands, &["text", "markdown"]), "");
}

#[test]
fn cures() {
    let models = [
        "openai/gpt-6.1-sol",
        "openai/gpt-5.5",
        "azure/acme-gpt-6-luna",
        "vllm/fern",
        "anthropic/claude-opus-5-5",
    ];
    pin("explain-no-error", &models.map(|model| format!("explain --no-error --model {model}")), "");
}

#[test]
fn wire() {
    let asked = r#"{"platform": "azure", "model": "gpt-6-luna", "effort": "max", "model_config": {"seed": 1}}
{"platform": "anthropic", "model": "claude-opus-5-5", "effort": "high"}
{"platform": "google", "model": "gemini-3-pro"}"#;
    pin("query-wire", &["query wire", "query wire --eigent 1.0.4"].map(String::from), asked);
}

#[test]
fn the_first_form_of_the_accepted_file_is_read() {
    let scratch = scratch();
    scratch.write("old.json", include_str!("../compat/dc86485/team.json"));
    scratch.write("new.json", include_str!("../compat/dc86485/team.json"));
    scratch.write("accepted.txt", include_str!("../compat/dc86485/accepted.txt"));
    let commands = [
        "rename new.json azure/team-east team-old --allow-breaking",
        "diff new.json old.json --accepted accepted.txt",
        "diff old.json new.json --accepted accepted.txt",
        "diff new.json old.json --accepted accepted.txt --record",
        "diff new.json old.json --accepted accepted.txt",
    ];
    pin_in(&scratch, "accepted", &commands.map(String::from), "");
}

#[test]
fn what_the_third_release_stored_is_read() {
    let scratch = Scratch::new();
    let stored = |name: &str| {
        std::fs::read_to_string(format!("{}/tests/compat/05117c9/{name}", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    for name in ["modelcap.toml", "accepted.txt", "team.json"] {
        scratch.write(name, stored(name));
    }
    // It would be ignored once it is 30 days old.
    let mut report: serde_json::Value = serde_json::from_str(&stored("laptop.json")).unwrap();
    report["written_at"] = u32::MAX.into();
    scratch.write("laptop.json", report.to_string());
    scratch.write("models.json", stored("edited.json"));
    let diff = scratch.run("diff team.json models.json --format json");
    let answer = diff.json();
    assert_eq!(
        (diff.status, &answer["verdict"], &answer["runs"][0]["run_id"]),
        (0, &"harmful".into(), &"run-1".into())
    );
    assert!(answer["summary"].to_string().contains("1.0.5"));

    let home = scratch.0.path().display().to_string();
    scratch.write(".eigent/.env", stored("env").replace("/home/user", &home));
    for name in ["previous.json", "model_capabilities.json"] {
        scratch.write(&format!(".eigent/modelcap/{name}"), stored(name));
    }
    // That release didn't remember a source, so what the file lacks must be kept.
    scratch.write("new.json", include_str!("../../catalogs/built-in.json"));
    assert_eq!(
        scratch.run("use new.json --reviewed --format json").json()["personal"][0]["model"],
        "team-east"
    );
    assert_eq!([(); 3].map(|()| scratch.run("use --undo").status), [0; 3]);
    assert_eq!(scratch.read(".eigent/.env").trim_end(), "# mine\nLAST=1");
}
