//! `modelcap explain`, on support cases: from what a customer sends to the cause and the reply.

use std::io::{Cursor, Write};

use serde_json::{Value, json};

use crate::{CATALOG_VARIABLE, ENV_FILE, Scratch, TEAM, VERSION_FILE, model_names};

/// What Eigent shows for a failed task. It names no cause.
const NOTICE: &str = "This task couldn’t continue. Try again or contact support.";

const LOG: &str = "\
    [2026-11-02 09:14:07.001] [info] BACKEND: model_platform=azure, model_type=team-gpt-6-luna, \
    C:\\Users\\ann\\x\n\
    [2026-11-02 09:14:08.120] [error] BACKEND: Error code: 400 - {'error': {'message': 'Function tools with \
    reasoning_effort are not supported for gpt-6-luna in /v1/chat/completions. \
    Please use /v1/responses instead.'}}\n";

const MIB: usize = 1 << 20;

/// A folder with `diagnostics.zip`, as Eigent 1.0.5 exports it. The log in it is `LOG`.
fn with_diagnostics() -> Scratch {
    let options = zip::write::SimpleFileOptions::default();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("electron-main.log", options).unwrap();
    zip.write_all(LOG.as_bytes()).unwrap();
    zip.start_file("bug_report.txt", options).unwrap();
    zip.write_all(b"App version: 1.0.5\n").unwrap();

    let scratch = Scratch::new();
    scratch.write("diagnostics.zip", zip.finish().unwrap().into_inner());
    scratch
}

/// The answer for a text that is pasted with no other material.
fn explain_paste(text: &str) -> Value {
    Scratch::new().pipe("explain --format json", text).json()
}

/// Runs a command on a pasted text, and returns the command and its output as a terminal shows them.
#[track_caller]
fn transcript(scratch: &Scratch, command: &str, paste: &str) -> String {
    let ran = scratch.pipe(command, paste).assert_status(0);
    format!("$ modelcap {command}\n{}", ran.out)
}

#[test]
fn replies() {
    let scratch = with_diagnostics();
    let cannot_resume = "The model capability changed after this task started, so it can't be resumed.";
    let unsupported_effort = "This model doesn’t support the selected thinking effort.";
    let max_tokens = "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]";
    let with_edited_entry = "explain --catalog edited.json --baseline base.json --model azure/orchid-three";

    let transcripts = [
        transcript(&scratch, "explain diagnostics.zip", ""),
        transcript(&scratch, "explain diagnostics.zip base.json --format markdown", ""),
        transcript(&scratch, "explain", NOTICE),
        transcript(&scratch, "explain --catalog invalid-duplicate.json", NOTICE),
        transcript(&scratch, "explain --catalog bumped.json --baseline base.json", cannot_resume),
        transcript(&scratch, with_edited_entry, cannot_resume),
        transcript(&scratch, "explain --model openai/gpt-5 --eigent 1.0.5", unsupported_effort),
        transcript(&scratch, "explain", "ValueError: Unknown model platform: antropic"),
        transcript(&scratch, "explain", max_tokens),
        transcript(&scratch, "explain", "Error code: 429 - You exceeded your current quota"),
        transcript(&scratch, "explain --no-error --model anthropic/claude-opus-5-5", ""),
        transcript(&scratch, "explain --no-error --model ollama/qwen3:8b --catalog base.json", ""),
    ];

    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("explain-replies", transcripts.join("\n"));
    });
}

#[test]
fn several_files_make_one_case() {
    let scratch = with_diagnostics();
    scratch.write("ticket.txt", NOTICE);

    let answer = scratch.run_as_json("explain ticket.txt diagnostics.zip").json();

    assert_eq!(answer["cause"], "tools_need_responses");
    assert_eq!(answer["eigent_version"], "1.0.5");
    assert_eq!(answer["file"], "electron-main.log");
    assert_eq!(answer["line"], 2);
    assert_eq!(answer["others"], json!([]));

    // The flag wins over the version in the files.
    let answer = scratch.run_as_json("explain diagnostics.zip --eigent 1.0.6").json();
    assert_eq!(answer["release"], "newest");
}

/// Saves doctor's report in a format, as the file `report`.
fn save_doctors_report(scratch: &Scratch, format: &str) {
    scratch.write("report", scratch.run(&format!("doctor --format {format}")).out);
}

#[test]
fn a_doctors_report_is_read_in_each_of_its_formats() {
    let scratch = Scratch::new();
    scratch.write(ENV_FILE, format!("{CATALOG_VARIABLE}={}\n", scratch.path("gone.json").display()));

    for format in ["text", "json", "markdown"] {
        save_doctors_report(&scratch, format);

        let answer = scratch.run_as_json("explain report").json();

        assert_eq!(answer["cause"], "invalid_catalog", "{}", scratch.read("report"));
    }
}

#[test]
fn a_journals_rejected_first_message_is_read() {
    let scratch = Scratch::new();
    let add_failure = r#"
        CREATE TABLE run_events (
            run_id TEXT, sequence INTEGER, event_type TEXT, payload_json TEXT, created_at REAL
        );
        INSERT INTO run_events
        VALUES ('r', 1, 'run.failed', '{"message": "invalid_model_capability_catalog"}', 1);"#;
    let journal = scratch.create_sample_journal("copy.bin");
    journal.execute_batch(add_failure).unwrap();

    let answer = scratch.pipe("explain - copy.bin --format json", NOTICE).json();

    assert_eq!(answer["cause"], "invalid_catalog");
}

#[test]
fn what_cannot_be_read_says_why() {
    let scratch = Scratch::new();
    scratch.write("shot.png", b"\x89PNG\r\n");
    scratch.write_zeros("huge.log", 256 * MIB as u64 + 1);

    scratch.run("explain shot.png").assert_status(2).assert_err_has("picture");
    scratch.run("explain huge.log").assert_status(2).assert_err_has("256 MiB");
    scratch.run("explain absent.log").assert_status(2).assert_err_has("no such");
    scratch
        .pipe("explain", &" ".repeat(MIB + 1))
        .assert_status(2)
        .assert_err_has("1 MiB");

    // For a wrong value, the message names one that would do.
    scratch
        .run("explain --symptom slow")
        .assert_status(2)
        .assert_err_has("cannot-resume");
    scratch
        .run("explain --no-error --base gpt-55")
        .assert_status(2)
        .assert_err_has("gpt-5.5");
    scratch
        .run("explain --no-error --effort most")
        .assert_status(2)
        .assert_err_has("xhigh");
    scratch
        .run("explain --no-error --config [1]")
        .assert_status(2)
        .assert_err_has("JSON object");
}

#[test]
fn doctors_text_and_its_json_give_one_answer_when_the_stated_version_is_stale() {
    let scratch = Scratch::new();
    let built_in = "squashfs-root/resources/backend/app/workspace_config/model_capabilities.json";
    scratch.write(built_in, include_str!("../../catalogs/built-in.json"));
    scratch.write(VERSION_FILE, "1.0.4");
    let explain_report = "explain report --no-error --model azure/east";

    save_doctors_report(&scratch, "text");
    let from_text = scratch.run_as_json(explain_report).json();
    assert_eq!(from_text["release"], "newest");

    for format in ["json", "markdown"] {
        save_doctors_report(&scratch, format);
        let answer = scratch.run_as_json(explain_report).json();
        assert_eq!(answer["reply"], from_text["reply"], "{format}");
    }
}

#[test]
fn a_broken_catalog_is_found_whatever_words_it_holds() {
    let scratch = Scratch::new();
    let broken_catalogs = [
        TEAM.replacen('{', "{\"message\": \"ours\",", 1),
        TEAM.replacen('{', "{ // Error-prone, see the wiki", 1),
        TEAM.replace("team-batch-1", "Error 1"),
        format!("```json\n{TEAM}```\n"),
    ];

    for text in broken_catalogs {
        scratch.write("models.json", &text);
        let answer = scratch.run_as_json("explain models.json").json();
        assert_eq!(answer["cause"], "invalid_catalog", "{text}");
    }

    // A real error after a catalog is still read as an error.
    let error = "Unsupported parameter: 'temperature' is not supported with this model.";
    assert_eq!(explain_paste(&format!("{TEAM}\n{error}"))["cause"], "sampling_rejected");
}

/// The answer for a log line which says that a model needs Responses.
fn explain_error_about(model: &str) -> Value {
    let error = "This model is only supported in v1/responses and not in v1/chat/completions.";
    explain_paste(&format!("model_type={model} {error}"))
}

#[test]
fn a_name_is_read_whole_and_by_its_words() {
    // "tts" marks a speech model only where it is a word of its own, which it isn't in "pittsburgh".
    for model in ["pittsburgh-east", "team_model_east"] {
        let answer = explain_error_about(model);
        assert_eq!(answer["cause"], "model_needs_responses");
        assert_eq!(answer["model"], model);
    }
    assert_eq!(explain_error_about("team-tts-1")["about"], "no_chat_model");

    // This is source code from a traceback, and no name.
    assert_eq!(explain_error_about("options.model_type")["model"], Value::Null);
}

#[test]
fn the_corrected_catalog_is_their_own_bytes_with_the_fix_and_never_replaces_theirs() {
    let scratch = Scratch::new().with_team("theirs.json");
    let original = scratch.read("theirs.json");
    let ticket = "Provider: azure\nModel: team-luna-east\n\
                  Error code: 400 - Model not supported with Responses API.";
    scratch.write("ticket.txt", ticket);
    scratch.write("notes.json", "my notes");

    // It isn't saved over their catalog, without their catalog, or over an unrelated file.
    scratch
        .run("explain ticket.txt theirs.json --save-catalog theirs.json")
        .assert_status(2);
    scratch.run("explain ticket.txt --save-catalog out.json").assert_status(2);
    scratch
        .run("explain ticket.txt theirs.json --save-catalog notes.json")
        .assert_status(2);
    assert_eq!(scratch.read("notes.json"), "my notes");

    // The second save finds the file of the first.
    for _ in 0..2 {
        let ran = scratch.run("explain ticket.txt theirs.json --save-catalog out.json");
        ran.assert_status(0).assert_err_has("out.json");
    }

    let diff = scratch.run_as_json("diff theirs.json out.json").json();
    assert_eq!(model_names(&diff["entries"]), ["azure/team-luna-east"]);
    assert_eq!(scratch.read("theirs.json"), original);
}
