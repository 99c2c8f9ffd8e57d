//! Support cases, from what a customer sends to the reply.

use std::io::{Cursor, Write};

use super::{Scratch, conformance};

const NOTICE: &str = "This task couldn’t continue. Try again or contact support.";
const LOG: &str = r#"[2026-11-02 09:14:07.001] [info] BACKEND: model_platform=azure, model_type=team-gpt-6-luna, C:\Users\ann\x
[2026-11-02 09:14:08.120] [error] BACKEND: Error code: 400 - {'error': {'message': 'Function tools with reasoning_effort are not supported for gpt-6-luna in /v1/chat/completions. Please use /v1/responses instead.'}}
"#;

fn with_diagnostics() -> Scratch {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [("electron-main.log", LOG), ("bug_report.txt", "App version: 1.0.5\n")] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let scratch = Scratch::new();
    scratch.write("diagnostics.zip", zip.finish().unwrap().into_inner());
    scratch
}

#[test]
fn replies() {
    let scratch = with_diagnostics();
    let resume = "The model capability changed after this task started, so it can't be resumed.";
    let tickets = [
        ("explain diagnostics.zip", ""),
        ("explain diagnostics.zip base.json --format markdown", ""),
        ("explain", NOTICE),
        ("explain --catalog invalid-duplicate.json", NOTICE),
        ("explain --catalog bumped.json --baseline base.json", resume),
        ("explain --catalog edited.json --baseline base.json --model azure/orchid-three", resume),
        (
            "explain --model openai/gpt-5 --eigent 1.0.5",
            "This model doesn’t support the selected thinking effort.",
        ),
        ("explain", "ValueError: Unknown model platform: antropic"),
        ("explain", "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]"),
        ("explain", "Error code: 429 - You exceeded your current quota"),
        ("explain --no-error --model anthropic/claude-opus-5-5", ""),
        ("explain --no-error --model ollama/qwen3:8b --catalog base.json", ""),
    ];
    let transcript = tickets.map(|(command, input)| {
        let ran = scratch.pipe(command, input);
        assert_eq!(ran.status, 0, "{}", ran.err);
        format!("$ modelcap {command}\n{}", ran.out)
    });
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("explain-replies", transcript.join("\n"));
    });
}

#[test]
fn several_files_make_one_case() {
    let scratch = with_diagnostics();
    scratch.write("ticket.txt", NOTICE);
    let answer = scratch.run("explain ticket.txt diagnostics.zip --format json").json();
    assert_eq!(
        (&answer["cause"], &answer["eigent_version"]),
        (&"tools_need_responses".into(), &"1.0.5".into())
    );
    assert_eq!((&answer["file"], &answer["line"]), (&"electron-main.log".into(), &2.into()));
    assert_eq!(answer["others"], serde_json::json!([]));
    assert_eq!(
        scratch.run("explain diagnostics.zip --eigent 1.0.6 --format json").json()["release"],
        "newest"
    );
}

#[test]
fn a_doctors_report_is_read_in_each_of_its_formats() {
    let scratch = Scratch::new();

    scratch.write(
        ".eigent/.env",
        format!("EIGENT_MODEL_CAPABILITY_CATALOG={}\n", scratch.path("gone.json").display()),
    );
    for format in ["text", "json", "markdown"] {
        scratch.write("report", scratch.run(&format!("doctor --format {format}")).out);
        assert_eq!(
            scratch.run("explain report --format json").json()["cause"],
            "invalid_catalog",
            "{}",
            scratch.read("report")
        );
    }
}

#[test]
fn a_journals_refused_first_message_is_read() {
    let scratch = Scratch::new();
    let journal = rusqlite::Connection::open(scratch.path("copy.bin")).unwrap();
    journal
        .execute_batch(&std::fs::read_to_string(conformance("eigent/journal.sql")).unwrap())
        .unwrap();
    journal
        .execute_batch(
            r#"CREATE TABLE run_events (run_id TEXT, sequence INTEGER, event_type TEXT, payload_json TEXT, created_at REAL);
               INSERT INTO run_events VALUES ('r', 1, 'run.failed', '{"message": "invalid_model_capability_catalog"}', 1);"#,
        )
        .unwrap();
    let ran = scratch.pipe("explain - copy.bin --format json", NOTICE);
    assert_eq!(ran.json()["cause"], "invalid_catalog");
}

#[test]
fn what_cannot_be_read_says_why() {
    let scratch = Scratch::new();
    scratch.write("shot.png", b"\x89PNG\r\n");
    std::fs::File::create(scratch.path("huge.log"))
        .unwrap()
        .set_len((256 << 20) + 1)
        .unwrap();
    for (ran, words) in [
        (scratch.run("explain shot.png"), "picture"),
        (scratch.run("explain huge.log"), "256 MiB"),
        (scratch.run("explain absent.log"), "no such file"),
        (scratch.run("explain --symptom slow"), "cannot-resume"),
        (scratch.run("explain --no-error --base gpt-55"), "gpt-5.5"),
        (scratch.run("explain --no-error --effort most"), "xhigh"),
        (scratch.run("explain --no-error --config [1]"), "JSON object"),
        (scratch.pipe("explain", &" ".repeat((1 << 20) + 1)), "1 MiB"),
    ] {
        assert!(ran.status == 2 && ran.err.contains(words), "{}", ran.err);
    }
}

#[test]
fn doctors_text_and_its_json_give_one_answer_when_the_stated_version_is_stale() {
    let scratch = Scratch::new();
    let built_in = "squashfs-root/resources/backend/app/workspace_config/model_capabilities.json";
    scratch.write(built_in, include_str!("../../catalogs/built-in.json"));
    scratch.write(".config/eigent/version.txt", "1.0.4");
    let [text, json, markdown] = ["text", "json", "markdown"].map(|format| {
        scratch.write("report", scratch.run(&format!("doctor --format {format}")).out);
        scratch.run("explain report --no-error --model azure/east --format json").json()
    });
    assert_eq!(text["release"], "newest");
    assert!(text["reply"] == json["reply"] && text["reply"] == markdown["reply"], "{text:#}{json:#}");
}

#[test]
fn a_broken_catalog_is_found_whatever_words_it_holds() {
    let (scratch, team) = (Scratch::new(), crate::TEAM);
    for text in [
        team.replacen('{', "{\"message\": \"ours\",", 1),
        team.replacen('{', "{ // Error-prone, see the wiki", 1),
        team.replace("team-batch-1", "Error 1"),
        format!("```json\n{team}```\n"),
    ] {
        scratch.write("models.json", &text);
        assert_eq!(
            scratch.run("explain models.json --format json").json()["cause"],
            "invalid_catalog",
            "{text}"
        );
    }
    let with_an_error =
        format!("{team}\nUnsupported parameter: 'temperature' is not supported with this model.");
    assert_eq!(scratch.pipe("explain --format json", &with_an_error).json()["cause"], "sampling_rejected");
}

#[test]
fn a_name_is_read_whole_and_by_its_words() {
    let explain = |text: &str| Scratch::new().pipe("explain --format json", text).json();
    let refused = |model| {
        format!(
            "model_type={model} This model is only supported in v1/responses and not in v1/chat/completions."
        )
    };
    for model in ["pittsburgh-east", "team_model_east"] {
        let answer = explain(&refused(model));
        assert_eq!([&answer["cause"], &answer["model"]], ["model_needs_responses", model]);
    }
    assert_eq!(explain(&refused("team-tts-1"))["about"], "no_chat_model");
    assert!(explain(&refused("options.model_type"))["model"].is_null());
}

#[test]
fn the_corrected_catalog_is_their_own_bytes_with_the_fix_and_never_replaces_theirs() {
    let scratch = Scratch::new().with_team("theirs.json");
    let before = scratch.read("theirs.json");
    scratch.write(
        "ticket.txt",
        "Provider: azure\nModel: team-luna-east\nError code: 400 - Model not supported with Responses API.",
    );
    assert_eq!(scratch.run("explain ticket.txt theirs.json --save-catalog theirs.json").status, 2);
    assert_eq!(scratch.run("explain ticket.txt --save-catalog out.json").status, 2);
    scratch.write("notes.json", "my notes");
    let over = scratch.run("explain ticket.txt theirs.json --save-catalog notes.json");
    assert_eq!((over.status, scratch.read("notes.json")), (2, "my notes".to_owned()));
    for _ in 0..2 {
        let saved = scratch.run("explain ticket.txt theirs.json --save-catalog out.json");
        assert!(saved.status == 0 && saved.err.contains("out.json"), "{}", saved.err);
    }
    let changed = scratch.run("diff theirs.json out.json --format json").json();
    assert_eq!(
        (changed["entries"].as_array().unwrap().len(), changed["entries"][0]["model"].as_str()),
        (1, Some("team-luna-east"))
    );
    assert_eq!(scratch.read("theirs.json"), before);
}
