//! A credential that is planted in any input reaches no output.

use serde_json::json;

use crate::{Scratch, TEAM, run_in};

const OVERRIDE: &str = include_str!("../../catalogs/override.json");

/// A made-up key of a shape that a provider uses.
fn key(seed: u64, rng: &mut fastrand::Rng) -> String {
    let shapes = [("sk-proj-", 48), ("sk-ant-api03-", 60), ("AIzaSy", 33), ("gsk_", 52), ("", 84), ("", 0)];
    let (prefix, length) = shapes[seed as usize % shapes.len()];
    let random: String = (0..length).map(|_| rng.alphanumeric()).collect();
    if length == 0 { format!("{:032x}", rng.u128(..)) } else { format!("{prefix}{random}") }
}

fn plant(scratch: &Scratch, key: &str, rng: &mut fastrand::Rng) {
    let member = rng
        .choice([
            r#""api_key": "KEY""#,
            r#""api_key" = "KEY""#,
            "'token': 'KEY'",
            r#""KEY": 1"#,
            r#""note": "KEY""#,
        ])
        .unwrap();
    let name = rng.choice(["\"team-batch\"", "\"team-batch-1\"", "\"azure\""]).unwrap();
    let entry = json!({"model_name": "KEY", "litellm_params": {"model": "azure/KEY", "api_key": "KEY"}});
    for (file, text) in [
        ("team.json", TEAM.to_owned()),
        ("named.json", TEAM.replace("\"team-batch\"", "\"KEY\"")),
        ("odd.json", TEAM.replace(name, "\"KEY\"")),
        ("member.json", TEAM.replace("\"team-batch\",", &format!("\"team-batch\", {member},"))),
        ("settings.json", OVERRIDE.replacen('{', &format!("{{{member}, "), 1)),
        ("override.json", OVERRIDE.replace("\"laptop-luna\"", "\"KEY\"")),
        ("ours.json", TEAM.replace("\"team-batch\"", "\"KEY\"").replace("team-batch-1", "r2")),
        ("theirs.json", TEAM.replace("\"team-batch\"", "\"KEY\"").replace("team-batch-1", "r3")),
        ("litellm.yaml", json!({"model_list": [entry]}).to_string()),
        ("models.json", json!({"object": "list", "data": [{"id": "KEY", "object": "model"}]}).to_string()),
        ("error.txt", "Error code: 400 - {'error': {'message': \"Unsupported value: 'reasoning_effort' does not support 'max' with the model 'KEY'.\"}} api_key=KEY".to_owned()),
    ] {
        scratch.write(file, text.replace("KEY", key));
    }
}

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

#[test]
fn a_planted_credential_reaches_no_output() {
    let cases = std::env::var("MODELCAP_CASES").ok().and_then(|n| n.parse().ok()).unwrap_or(6);
    // Only dry runs name it, so nothing connects.
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap().to_string();
    let mut leaks = Vec::new();
    for seed in 0..cases {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (scratch, key) = (Scratch(tempfile::tempdir().unwrap()), key(seed, &mut rng));
        plant(&scratch, &key, &mut rng);
        let mut run = |command: &str, input: &str| {
            let arguments = command.replace("ADDRESS", &address).replace("KEY", &key);
            let ran = run_in(
                scratch.0.path(),
                &arguments.split(' ').collect::<Vec<_>>(),
                &input.replace("KEY", &key),
            );
            // Part of a key is a leak too, and so is a key in lower case.
            let all = (ran.out + &ran.err).to_lowercase();
            leaks.extend(
                all.lines()
                    .find(|line| line.contains(&key[key.len() - 16..].to_lowercase()))
                    .map(|line| format!("seed {seed}: {command}: {line}")),
            );
            all
        };
        for command in COMMANDS {
            let said = run(command, "");
            assert!(!said.contains("usage: modelcap"), "{command}: {said}");
            for format in ["json", if command.starts_with("check") { "github" } else { "markdown" }] {
                run(&format!("{command} --format {format}"), "");
            }
        }
        let questions = [
            json!({"platform": "azure", "model": "KEY", "effort": "max"}),
            json!({"platform": "KEY", "model": "a", "effort": "KEY"}),
            json!({"platform": "azure", "model": "gpt-6-luna", "model_config": {"api_key": "KEY", "user": "KEY", "KEY": 1}}),
            json!({"KEY": "KEY"}),
        ];
        for kind in ["resolve", "request", "wire", "resume", "profile", "call"] {
            run(
                &format!("query {kind}"),
                &questions.each_ref().map(|question| format!("{question}\n")).concat(),
            );
        }
    }
    assert!(leaks.is_empty(), "{}", leaks.join("\n"));
}

const FINE_TUNES: [&str; 2] = [
    "o4-mini-2025-04-16-ft-8f3b2a1c9d4e4f6a8b7c0d1e2f3a4b5c",
    "o4-mini-2025-04-16-ft-0a1b2c3d4e5f4a6b8c7d9e0f1a2b3c4d",
];

#[test]
fn a_fine_tune_is_imported_verified_and_cured_under_its_own_name() {
    let (scratch, [name, _]) = (Scratch::new(), FINE_TUNES);
    scratch.write(
        "az.json",
        serde_json::json!([{"name": name, "properties": {"model": {"name": "orchid-full"}}}]).to_string(),
    );
    let imported = scratch.run("import base.json az.json --format json");
    let row = &imported.json()["deployments"][0];
    assert_eq!((imported.status, &row["model"], &row["status"]), (1, &name.into(), &"new".into()));
    let verified = scratch.run(&format!("verify azure {name} --url http://127.0.0.1:1 --dry-run"));
    assert!(verified.status == 0 && verified.out.contains(name), "{}", verified.err);
    let error =
        format!("'max' is not supported with the '{name}' model. Supported values are: 'low' and 'high'.");
    assert_eq!(scratch.pipe("explain --format json", &error).json()["model"], name);
    let reply = scratch.pipe(&format!("explain --model azure/{name} --format json"), &error).out;
    assert!(reply.contains(&format!("\"model_type\":\"{name}\"")) && !reply.contains("[masked]"), "{reply}");
}

#[test]
fn no_cure_asks_for_an_entry_with_a_masked_name() {
    let answer =
        Scratch::new().run("explain --no-error --model azure/sk-proj-FAKE00000000000000000000 --format json");
    assert!(
        answer.json()["cures"]
            .as_array()
            .unwrap()
            .iter()
            .all(|cure| cure["entry"].is_null())
    );
    assert!(!answer.out.to_lowercase().contains("fake"), "{}", answer.out);
}

#[test]
fn an_accepted_line_accepts_only_the_name_that_it_has() {
    for [one, other] in [FINE_TUNES, ["sk-proj-FAKE00000000000000000000", "sk-proj-ALSO00000000000000000000"]]
    {
        let scratch = Scratch::new();
        for (file, names) in [("old.json", format!("{one} {other}")), ("new.json", other.to_owned())] {
            assert_eq!(scratch.run(&format!("add {file} azure {names} --like azure/gpt-6-luna")).status, 0);
        }
        scratch.run("diff old.json new.json --accepted accepted.txt --record");
        let recorded = scratch.read("accepted.txt");
        let status = |name: &str| {
            scratch.write("accepted.txt", recorded.replace(&one.to_lowercase(), name));
            scratch.run("diff old.json new.json --accepted accepted.txt").status
        };
        assert_eq!([other, "[masked]", "o4-mini-2025-04-16-ft-[masked]", one].map(status), [1, 1, 1, 0]);
    }
}
