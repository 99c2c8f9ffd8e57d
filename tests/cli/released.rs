//! Snapshots of what each command prints. Scripts rely on this output, so a snapshot changes only to correct
//! a wrong result or to add to one.

mod stored_files;

use rusqlite::Connection;
use serde_json::json;

use crate::{Scratch, TEAM, conformance};

const BUILT_IN: &str = include_str!("../../catalogs/built-in.json");
const OVERRIDE: &str = include_str!("../../catalogs/override.json");

const FORMATS: [&str; 3] = ["text", "json", "markdown"];

/// A folder with the conformance catalogs, the team's catalog, two broken copies of it, an override and a
/// journal.
fn sample_folder() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("team.json", TEAM);
    scratch.write("override.json", OVERRIDE);

    let with_typos = TEAM
        .replacen("\"high\"", "\"hihg\"", 1)
        .replacen("\"revision\"", "\"revison\"", 1);
    let with_trailing_commas =
        TEAM.replacen("\"max\"\n", "\"max\",\n", 1).replacen("\"max\"]", "\"max\",]", 1);
    scratch.write("typo.json", with_typos);
    scratch.write("comma.json", with_trailing_commas);

    let rows = std::fs::read_to_string(conformance("eigent/journal.sql")).unwrap();
    let journal = Connection::open(scratch.path("runs.db")).unwrap();
    journal.execute_batch(&rows).unwrap();
    scratch
}

/// A record of the commands that ran in one folder, with their output and exit statuses.
struct Transcript<'a> {
    scratch: &'a Scratch,
    text: String,
}

impl<'a> Transcript<'a> {
    fn new(scratch: &'a Scratch) -> Self {
        Self { scratch, text: String::new() }
    }

    fn run(&mut self, command: &str) {
        self.pipe(command, "");
    }

    /// Runs a command with `input` on its standard input.
    fn pipe(&mut self, command: &str, input: &str) {
        let ran = self.scratch.pipe(command, input);
        self.text += &format!("$ modelcap {command}\n{}{}[status {}]\n\n", ran.out, ran.err, ran.status);
    }

    /// Runs each command once for each format.
    fn run_in_formats(&mut self, commands: &[&str], formats: &[&str]) {
        for command in commands {
            for format in formats {
                self.run(&format!("{command} --format {format}"));
            }
        }
    }

    /// Adds the text of a file, to show what the commands wrote.
    fn show_file(&mut self, file: &str) {
        self.text += &format!("$ cat {file}\n{}\n", self.scratch.read(file));
    }

    /// Compares the record with `snapshots/NAME.snap`, leaving out what differs from run to run.
    fn assert_snapshot(self, name: &str) {
        let text = self.text.replace(self.scratch.0.path().to_str().unwrap(), "[home]");
        let replacements = vec![
            // A task's age grows, and its column widens with it.
            (r"(just now|\d+ (min|h|days) ago) *", "[age] "),
            (r"Age +", "Age "),
            (r#""written_at":\d+"#, r#""written_at":[time]"#),
            (r"127\.0\.0\.1:\d{5}", "[server]"),
            (r"asked on [\d-]+", "asked on [date]"),
        ];

        let mut settings = insta::Settings::clone_current();
        settings.set_filters(replacements);
        settings.set_omit_expression(true);
        settings.set_prepend_module_to_snapshot(false);
        settings.bind(|| insta::assert_snapshot!(name, text));
    }
}

#[test]
fn check() {
    let scratch = sample_folder();
    let commands = [
        "check team.json override.json",
        "check typo.json comma.json invalid-duplicate.json",
        "check empty.json missing.json",
        "check comma.json --fix",
    ];

    let mut transcript = Transcript::new(&scratch);
    transcript.run_in_formats(&commands, &["text", "json", "github"]);

    transcript.assert_snapshot("check");
}

#[test]
fn diff() {
    let scratch = sample_folder();
    let commands = [
        "diff base.json reformatted.json",
        "diff base.json added.json",
        "diff base.json edited.json --journal runs.db",
        "diff team.json typo.json",
        "diff base.json edited.json --accept openai/gpt-6-luna",
    ];

    let mut transcript = Transcript::new(&scratch);
    transcript.run_in_formats(&commands, &FORMATS);

    transcript.assert_snapshot("diff");
}

#[test]
fn add() {
    let scratch = sample_folder();

    let mut transcript = Transcript::new(&scratch);
    transcript.run("add team.json azure west --like azure/gpt-6-luna");
    transcript.run("add team.json azure WEST --like azure/gpt-6-luna");
    transcript.run("add new.json grok mine --like openai/gpt-6-astra");
    transcript.run("add typo.json azure west --like azure/gpt-6-luna");
    transcript.run("add team.json azure east --like azure/nothing");

    transcript.assert_snapshot("add");
}

#[test]
fn inspect() {
    let scratch = sample_folder();
    let commands = [
        "inspect openai gpt-6-luna --effort max",
        "inspect openai gpt-6-luna --effort max --full",
        "inspect azure gpt-5.6 --effort xhigh --config {\"temperature\":0.2}",
        "inspect openai gpt-6-sol --effort max",
        "inspect anthropic claude-opus-5-5 --effort high --deuz-options {\"temperature\":0.2}",
        "inspect openai gpt-6-lnua --no-tools --agent custom",
        "inspect openai gpt-6-luna --catalog typo.json --override override.json",
    ];

    let mut transcript = Transcript::new(&scratch);
    transcript.run_in_formats(&commands, &FORMATS);

    transcript.assert_snapshot("inspect");
}

#[test]
fn explain() {
    let scratch = sample_folder();
    let log = "Unsupported value: 'reasoning.effort' does not support 'max' with this model. \
               Supported values are: 'low', 'medium', and 'high'.\n\n\
               {\"detail\":{\"code\":\"invalid_model_capability\",\
               \"message\":\"invalid_model_capability_catalog\"}}";

    let mut transcript = Transcript::new(&scratch);
    for command in ["explain", "explain --catalog team.json --model azure/gpt-6-luna"] {
        for format in FORMATS {
            transcript.pipe(&format!("{command} --format {format}"), log);
        }
    }

    transcript.assert_snapshot("explain");
}

#[test]
fn query_about_eigent() {
    let scratch = sample_folder();
    let questions = r#"{"platform": "openai", "model": "gpt-6-luna", "effort": "max"}
{"platform": "azure", "model": "gpt-5", "effort": "max", "model_config": {"temperature": 1}}
{"platfrom": "azure"}"#;

    let mut transcript = Transcript::new(&scratch);
    transcript.pipe("query resolve", questions);
    transcript.pipe("query request", questions);

    transcript.assert_snapshot("query-eigent");
}

#[test]
fn query_about_resuming() {
    let scratch = sample_folder();
    let task = json!({"platform": "openai", "model": "gpt-6-luna"});
    let question = json!({"before": "base.json", "after": "bumped.json", "attempt": task, "current": task});

    let mut transcript = Transcript::new(&scratch);
    transcript.pipe("query resume", &question.to_string());

    transcript.assert_snapshot("query-resume");
}

#[test]
fn query_about_deuz() {
    let scratch = sample_folder();
    let question = r#"{"provider": "anthropic", "model": "claude-opus-5-5", "protocol": "anthropic"}"#;

    let mut transcript = Transcript::new(&scratch);
    transcript.pipe("query profile", question);
    transcript.pipe("query call", question);

    transcript.assert_snapshot("query-deuz");
}

#[test]
fn query_about_the_wire() {
    let scratch = sample_folder();
    let questions = [
        r#"{"platform": "azure", "model": "gpt-6-luna", "effort": "max", "model_config": {"seed": 1}}"#,
        r#"{"platform": "anthropic", "model": "claude-opus-5-5", "effort": "high"}"#,
        r#"{"platform": "google", "model": "gemini-3-pro"}"#,
    ];
    let input = questions.join("\n");

    let mut transcript = Transcript::new(&scratch);
    transcript.pipe("query wire", &input);
    transcript.pipe("query wire --eigent 1.0.4", &input);

    transcript.assert_snapshot("query-wire");
}

#[test]
fn schema() {
    let scratch = sample_folder();

    let mut transcript = Transcript::new(&scratch);
    transcript.run("schema");

    transcript.assert_snapshot("schema");
}

#[test]
fn set_remove_and_rename() {
    let scratch = sample_folder();
    let commands_that_write_nothing = [
        "set team.json azure/team-* --remove-effort low",
        "set base.json openai/gpt-6-luna --map max=high --journal runs.db --dry-run --allow-breaking",
        "remove team.json azure/team-batch",
        "rename team.json azure/team-batch night --keep-old --dry-run",
        "add team.json gemini flash --like openai/gpt-6-luna --dry-run",
        "remove typo.json azure/team-batch",
    ];

    let mut transcript = Transcript::new(&scratch);
    transcript.run_in_formats(&commands_that_write_nothing, &FORMATS);
    transcript.run("set team.json azure/nothing --add-effort max");
    transcript.run("set team.json azure/team-batch --add-effort max --tools-transport none --allow-breaking");
    transcript.run("rename team.json azure/team-batch night --allow-breaking");
    transcript.run("remove team.json */gpt-* --allow-breaking");
    transcript.show_file("team.json");

    transcript.assert_snapshot("change");
}

#[test]
fn import() {
    let scratch = sample_folder();
    for file in std::fs::read_dir(conformance("../inventories")).unwrap().flatten() {
        if file.path().is_file() {
            scratch.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
        }
    }
    let commands = [
        "import team.json az-deployment-list.json litellm-config.yaml",
        "import team.json ollama-tags.json openai-v1-models.json",
        "import team.json openrouter-models.json",
        "import new.json arm-deployments.json az-deployment-list.json --write",
    ];

    let mut transcript = Transcript::new(&scratch);
    transcript.run_in_formats(&commands, &FORMATS);
    transcript.show_file("new.json");

    transcript.assert_snapshot("import");
}

#[test]
fn merge() {
    let scratch = sample_folder();
    scratch.write("old.json", catalog_text(&[entry_text("east", "r1")]));
    scratch.write("ours.json", catalog_text(&[entry_text("east", "r2")]));
    scratch.write("theirs.json", catalog_text(&[entry_text("east", "r3"), entry_text("west", "r1")]));

    let mut transcript = Transcript::new(&scratch);
    transcript.run("merge base.json added.json edited.json --dry-run");
    transcript.run("merge old.json ours.json theirs.json --dry-run");
    transcript.run("merge old.json ours.json theirs.json");
    transcript.show_file("ours.json");

    transcript.assert_snapshot("merge");
}

/// A catalog with each entry on a line of its own.
fn catalog_text(entries: &[String]) -> String {
    format!("{{\n  \"models\": [\n    {}\n  ]\n}}\n", entries.join(",\n    "))
}

fn entry_text(model: &str, revision: &str) -> String {
    format!(r#"{{"revision": "{revision}", "model_platform": "azure", "model_type": "{model}"}}"#)
}

#[cfg(target_os = "linux")]
#[test]
fn doctor_without_eigent() {
    let scratch = sample_folder();

    let mut transcript = Transcript::new(&scratch);
    transcript.run_in_formats(&["doctor"], &FORMATS);

    transcript.assert_snapshot("doctor-nothing-found");
}

#[cfg(target_os = "linux")]
#[test]
fn doctor_with_a_broken_catalog() {
    let scratch = sample_folder();
    let installed = "squashfs-root/resources/backend/app/workspace_config/model_capabilities.json";
    scratch.write(installed, BUILT_IN);
    scratch.write(".config/eigent/version.txt", "1.0.5");
    let broken_catalog = scratch.path("typo.json");
    scratch.write(".eigent/.env", format!("EIGENT_MODEL_CAPABILITY_CATALOG={}\n", broken_catalog.display()));

    let mut transcript = Transcript::new(&scratch);
    transcript.run_in_formats(&["doctor", "doctor --eigent 1.0.4"], &FORMATS);

    transcript.assert_snapshot("doctor");
}

#[cfg(feature = "verify")]
#[test]
fn verify() {
    use crate::verify::stand_in::{Response, StandIn};

    let scratch = sample_folder();
    let server = StandIn::start(Response::taking_three_efforts);
    let targets =
        ["openai gpt-6-luna", "azure fern", "vllm fern --key-env KEY --dry-run", "anthropic claude"];

    let mut transcript = Transcript::new(&scratch);
    for target in targets {
        let command = format!("verify {target} --url {}", server.url);
        transcript.run_in_formats(&[&command], &FORMATS);
    }

    transcript.assert_snapshot("verify");
}

#[test]
fn short_and_compared_answers_of_inspect() {
    let scratch = sample_folder();
    let commands = [
        "inspect azure gpt-5.6 --effort xhigh --short",
        "inspect openai gpt-6-luna --effort max --compare anthropic/claude-opus-5-5",
        "inspect openai gpt-6-luna --compare azure/o3 --short",
        "inspect azure o3 --agent managed --eigent 1.0.5 --short",
    ];

    let mut transcript = Transcript::new(&scratch);
    transcript.run_in_formats(&commands, &["text", "markdown"]);

    transcript.assert_snapshot("inspect-shared");
}

#[test]
fn explain_without_an_error() {
    let scratch = sample_folder();
    let models = [
        "openai/gpt-6.1-sol",
        "openai/gpt-5.5",
        "azure/acme-gpt-6-luna",
        "vllm/fern",
        "anthropic/claude-opus-5-5",
    ];

    let mut transcript = Transcript::new(&scratch);
    for model in models {
        transcript.run(&format!("explain --no-error --model {model}"));
    }

    transcript.assert_snapshot("explain-no-error");
}
