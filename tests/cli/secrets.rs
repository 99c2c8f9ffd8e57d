//! Masking. A credential that is planted in any input reaches no output, while a model's name that only looks
//! like a credential is left alone. In the templates here, `KEY` stands for the credential.

use std::net::TcpListener;

use fastrand::Rng;
use serde_json::json;

use crate::sync::azure::{azure_list, deployment};
use crate::{Scratch, TEAM};

const OVERRIDE: &str = include_str!("../../catalogs/override.json");

/// How many shapes of key [`made_up_key`] knows.
const KEY_SHAPES: u64 = 6;

/// Part of a key is a leak too, so the output is searched for just this many of its last characters.
const LEAK_LENGTH: usize = 16;

const ERROR_WITH_KEY: &str = "Error code: 400 - {'error': {'message': \"Unsupported value: \
    'reasoning_effort' does not support 'max' with the model 'KEY'.\"}} api_key=KEY";

/// Ways in which a key can end up as a member of a JSON object, also with broken syntax.
const MEMBERS_WITH_KEY: [&str; 5] =
    [r#""api_key": "KEY""#, r#""api_key" = "KEY""#, "'token': 'KEY'", r#""KEY": 1"#, r#""note": "KEY""#];

/// These read the files that [`plant_key`] writes. `ADDRESS` stands for a server of the test's own.
const COMMANDS: [&str; 22] = [
    "check named.json odd.json member.json settings.json override.json KEY",
    "inspect azure KEY --catalog named.json --effort max",
    "inspect KEY gpt-6-luna --catalog odd.json",
    "inspect azure team-batch --catalog member.json",
    "inspect azure laptop-luna --override override.json",
    "inspect azure laptop-luna --override settings.json",
    "diff team.json odd.json",
    "diff named.json member.json --accept azure/KEY",
    "add team.json azure KEY --like azure/gpt-6-luna --dry-run",
    "add team.json KEY new --like azure/gpt-6-luna --dry-run",
    "add named.json azure new --like azure/KEY --dry-run",
    "add team.json azure new --like azure/KEY --dry-run",
    "set named.json azure/* --add-effort high --dry-run",
    "remove team.json azure/KEY --dry-run",
    "remove named.json azure/KEY --dry-run",
    "rename team.json azure/team-batch KEY --dry-run",
    "import named.json litellm.yaml",
    "import named.json models.json",
    "explain error.txt --catalog named.json",
    "explain --no-error --model azure/KEY --catalog member.json",
    "verify azure KEY --url http://ann:KEY@ADDRESS/v1?key=KEY --catalog named.json --dry-run",
    "merge named.json ours.json theirs.json --dry-run",
];

/// A key of a shape that some provider uses. Successive seeds go through all the shapes.
fn made_up_key(seed: u64, rng: &mut Rng) -> String {
    match seed % KEY_SHAPES {
        0 => format!("sk-proj-{}", random_text(rng, 48)),
        1 => format!("sk-ant-api03-{}", random_text(rng, 60)),
        2 => format!("AIzaSy{}", random_text(rng, 33)),
        3 => format!("gsk_{}", random_text(rng, 52)),
        4 => random_text(rng, 84),
        _ => format!("{:032x}", rng.u128(..)),
    }
}

fn random_text(rng: &mut Rng, length: usize) -> String {
    (0..length).map(|_| rng.alphanumeric()).collect()
}

/// Writes catalogs, overrides, inventories and an error that each have the key somewhere.
fn plant_key(scratch: &Scratch, key: &str, rng: &mut Rng) {
    let member = rng.choice(MEMBERS_WITH_KEY).unwrap();
    let name_revision_or_platform = rng.choice(["\"team-batch\"", "\"team-batch-1\"", "\"azure\""]).unwrap();
    let plant = |file: &str, template: &str| scratch.write(file, template.replace("KEY", key));

    let key_as_model_name = TEAM.replace("\"team-batch\"", "\"KEY\"");
    plant("team.json", TEAM);
    plant("named.json", &key_as_model_name);
    plant("odd.json", &TEAM.replace(name_revision_or_platform, "\"KEY\""));
    plant("member.json", &TEAM.replace("\"team-batch\",", &format!("\"team-batch\", {member},")));
    plant("ours.json", &key_as_model_name.replace("team-batch-1", "r2"));
    plant("theirs.json", &key_as_model_name.replace("team-batch-1", "r3"));

    plant("settings.json", &OVERRIDE.replacen('{', &format!("{{{member}, "), 1));
    plant("override.json", &OVERRIDE.replace("\"laptop-luna\"", "\"KEY\""));

    let route = json!({"model_name": "KEY", "litellm_params": {"model": "azure/KEY", "api_key": "KEY"}});
    plant("litellm.yaml", &json!({"model_list": [route]}).to_string());
    plant("models.json", &json!({"object": "list", "data": [{"id": "KEY", "object": "model"}]}).to_string());
    plant("error.txt", ERROR_WITH_KEY);
}

/// A command line with its standard input.
struct Invocation {
    command: String,
    input: String,
}

/// Each of [`COMMANDS`] in each of its formats.
fn commands_in_every_format() -> Vec<Invocation> {
    let mut invocations = Vec::new();
    for command in COMMANDS {
        for flag in format_flags(command) {
            invocations.push(Invocation { command: format!("{command}{flag}"), input: String::new() });
        }
    }
    invocations
}

/// What to append to a command for each of its formats. Text is the default, and all that `merge` has.
fn format_flags(command: &str) -> &'static [&'static str] {
    if command.starts_with("merge") {
        &[""]
    } else if command.starts_with("check") {
        &["", " --format json", " --format github"]
    } else {
        &["", " --format json", " --format markdown"]
    }
}

/// Each kind of query, with questions that have the key in every place.
fn queries() -> Vec<Invocation> {
    let model_config = json!({"api_key": "KEY", "user": "KEY", "KEY": 1});
    let questions = [
        json!({"platform": "azure", "model": "KEY", "effort": "max"}),
        json!({"platform": "KEY", "model": "a", "effort": "KEY"}),
        json!({"platform": "azure", "model": "gpt-6-luna", "model_config": model_config}),
        json!({"KEY": "KEY"}),
    ];
    let input: String = questions.iter().map(|question| format!("{question}\n")).collect();

    let kinds = ["resolve", "request", "wire", "resume", "profile", "call"];
    kinds
        .iter()
        .map(|kind| Invocation { command: format!("query {kind}"), input: input.clone() })
        .collect()
}

/// One case for each shape of key, unless `MODELCAP_CASES` asks for a longer run.
fn case_count() -> u64 {
    let requested = std::env::var("MODELCAP_CASES").unwrap_or_default();
    requested.parse().unwrap_or(KEY_SHAPES)
}

#[test]
fn a_planted_credential_reaches_no_output() {
    // Only dry runs name this server, so nothing connects to it.
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap().to_string();
    let mut invocations = commands_in_every_format();
    invocations.extend(queries());

    let mut leaks = Vec::new();
    for seed in 0..case_count() {
        let mut rng = Rng::with_seed(seed);
        let key = made_up_key(seed, &mut rng);
        let scratch = Scratch(tempfile::tempdir().unwrap());
        plant_key(&scratch, &key, &mut rng);
        // Modelcap puts names in lower case, and a key in lower case is a leak too.
        let end_of_key = key[key.len() - LEAK_LENGTH..].to_lowercase();

        for Invocation { command, input } in &invocations {
            let arguments = command.replace("ADDRESS", &address).replace("KEY", &key);
            let ran = scratch.pipe(&arguments, &input.replace("KEY", &key));

            let output = format!("{}{}", ran.out, ran.err).to_lowercase();
            assert!(!output.contains("usage: modelcap"), "the test mistypes {command}: {output}");
            if let Some(line) = output.lines().find(|line| line.contains(&end_of_key)) {
                leaks.push(format!("seed {seed}: {command}: {line}"));
            }
        }
    }

    assert!(leaks.is_empty(), "{}", leaks.join("\n"));
}

/// The name of a fine-tuned model ends in 32 hex digits, which is also the shape of an Azure key.
const FINE_TUNE: &str = "o4-mini-2025-04-16-ft-8f3b2a1c9d4e4f6a8b7c0d1e2f3a4b5c";
const OTHER_FINE_TUNE: &str = "o4-mini-2025-04-16-ft-0a1b2c3d4e5f4a6b8c7d9e0f1a2b3c4d";

/// Names that are masked wherever they are shown.
const KEY_AS_NAME: &str = "sk-proj-FAKE00000000000000000000";
const OTHER_KEY_AS_NAME: &str = "sk-proj-ALSO00000000000000000000";

#[test]
fn a_fine_tune_is_imported_verified_and_fixed_under_its_own_name() {
    let scratch = Scratch::new();
    scratch.write("az.json", azure_list(&[deployment(FINE_TUNE, "orchid-full")]));

    let imported = scratch.run("import base.json az.json --format json");
    let row = &imported.json()["deployments"][0];
    assert_eq!(imported.status, 1);
    assert_eq!(row["model"], FINE_TUNE);
    assert_eq!(row["status"], "new");

    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap();
    let verified = scratch.run(&format!("verify azure {FINE_TUNE} --url http://{address} --dry-run"));
    assert_eq!(verified.status, 0, "{}", verified.err);
    assert!(verified.out.contains(FINE_TUNE), "{}", verified.out);

    let error = format!(
        "'max' is not supported with the '{FINE_TUNE}' model. Supported values are: 'low' and 'high'."
    );
    assert_eq!(scratch.pipe("explain --format json", &error).json()["model"], FINE_TUNE);

    let explained = scratch.pipe(&format!("explain --model azure/{FINE_TUNE} --format json"), &error);
    let explanation = explained.json();
    let fixes = explanation["cures"].as_array().unwrap();
    assert!(fixes.iter().any(|fix| fix["entry"]["model_type"] == FINE_TUNE), "{explanation:#}");
    assert!(!explained.out.contains("[masked]"), "{explanation:#}");
}

#[test]
fn no_fix_asks_for_an_entry_with_a_masked_name() {
    let ran = Scratch::new().run(&format!("explain --no-error --model azure/{KEY_AS_NAME} --format json"));

    let explanation = ran.json();
    let fixes = explanation["cures"].as_array().unwrap();
    assert!(fixes.iter().all(|fix| fix["entry"].is_null()), "{explanation:#}");
    assert!(!ran.out.to_lowercase().contains("fake"), "{}", ran.out);
}

#[test]
fn an_accepted_line_accepts_only_the_name_that_it_has() {
    assert_only_its_own_name_accepts_a_removal(FINE_TUNE, OTHER_FINE_TUNE);
    assert_only_its_own_name_accepts_a_removal(KEY_AS_NAME, OTHER_KEY_AS_NAME);
}

/// Records the removal of one of two similar models, and then tries other names in the recorded line.
fn assert_only_its_own_name_accepts_a_removal(removed: &str, kept: &str) {
    let scratch = Scratch::new();
    assert_eq!(
        scratch
            .run(&format!("add old.json azure {removed} {kept} --like azure/gpt-6-luna"))
            .status,
        0
    );
    assert_eq!(
        scratch
            .run(&format!("add new.json azure {kept} --like azure/gpt-6-luna"))
            .status,
        0
    );
    let diff = "diff old.json new.json --accepted accepted.txt";
    scratch.run(&format!("{diff} --record"));
    let recorded = scratch.read("accepted.txt");
    let recorded_name = removed.to_lowercase();

    for wrong_name in [kept, "[masked]", "o4-mini-2025-04-16-ft-[masked]"] {
        scratch.write("accepted.txt", recorded.replace(&recorded_name, wrong_name));
        assert_eq!(scratch.run(diff).status, 1, "{wrong_name}");
    }

    scratch.write("accepted.txt", recorded.replace(&recorded_name, removed));
    assert_eq!(scratch.run(diff).status, 0);
}

/// A name that ends in "key" looks like a secret's name, and Modelcap often puts a colon after a name.
#[test]
fn a_name_that_ends_in_key_hides_none_of_our_words() {
    let scratch = Scratch::new().with_team("a.json");
    scratch.write("api-key", "not a catalog");
    scratch.run("add a.json azure team-key --base o3").assert_status(0);
    scratch
        .run("set a.json azure/team-key --remove-effort max --allow-breaking")
        .assert_status(0);
    scratch.write("empty.txt", "");

    let commands = [
        "add a.json anthropic other-token other-key --like azure/team-key --allow-breaking --dry-run",
        "add a.json azure new team-key --base o3",
        "diff a.json missing-key",
        "import a.json api-key",
        "inspect azure/team-key --catalog a.json --effort max",
        "explain empty.txt --symptom rejected --model azure/team-key --effort max --catalog a.json",
    ];
    for command in commands {
        for format in ["text", "markdown", "json"] {
            let ran = scratch.run(&format!("{command} --format {format}"));
            let output = ran.out + &ran.err;
            assert!(
                output.contains("-key") && !output.contains("[masked]"),
                "{command} as {format}:\n{output}"
            );
        }
    }
}
