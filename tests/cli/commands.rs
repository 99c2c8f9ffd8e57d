//! The basics of `check`, `add`, `inspect` and `query`, and the commands that print the schema, the
//! completions and the man page.

use serde_json::json;

use crate::{Scratch, TEAM, utf_16};

/// An override for `azure/laptop-luna`, which clamps `max` to `xhigh`.
const OVERRIDE: &str = include_str!("../../catalogs/override.json");

const MIB: u64 = 1 << 20;

#[test]
fn check_shows_an_excerpt_without_its_secrets() {
    let scratch = Scratch::new();
    // On a single line, the secrets are next to every problem.
    let one_line: String = OVERRIDE.split_whitespace().collect();
    let with_secrets =
        one_line.replace(r#""revision""#, r#""password":"hunter2","note":"opensesame","revision""#);
    let with_trailing_comma = with_secrets.replace("}}}", "},}}");
    let with_single_quotes = with_secrets.replace("\"hunter2\"", "'hunter2'");

    for text in [with_secrets, with_trailing_comma, with_single_quotes] {
        for format in ["text", "json", "github"] {
            let ran = scratch.pipe(&format!("check - --format {format}"), &text);
            ran.assert_status(1).assert_hides("hunter2").assert_hides("opensesame");
        }
    }
}

#[test]
fn check_shows_a_problems_code_and_place_and_underlines_it() {
    let misspelled = TEAM.replacen("\"high\", ", "\"High\", ", 1);

    let ran = Scratch::new().pipe("check -", &misspelled);

    ran.assert_status(1)
        .assert_out_has("error[bad-effort]")
        .assert_out_has("-:10:46")
        .assert_out_has(r#""medium", "High""#)
        .assert_out_has("^^^^^^")
        .assert_out_has("every model");
}

#[test]
fn fix_mends_a_file_saved_as_utf_16_and_keeps_its_line_ends() {
    let scratch = Scratch::new();
    let clean = TEAM.replace('\n', "\r\n");
    let with_slips = format!("// ours\r\n{}", clean.replace("\"max\"]", "'ultra',]"));
    scratch.write("a.json", utf_16(&with_slips));
    scratch.run("check a.json").assert_out_has("[utf-16]");

    scratch.run("check a.json --fix").assert_status(0);

    assert_eq!(scratch.read("a.json"), clean);
    // The warnings about the placeholder revisions are left.
    scratch.run("check a.json --deny-warnings").assert_status(1);
}

#[test]
fn what_is_no_catalog_gets_an_error_that_names_the_cause() {
    let scratch = Scratch::new();
    let latin_1 = b"{\n\"revision\": \"caf\xe9\"}";
    scratch.write("latin.json", latin_1);
    scratch.write("picture", b"\x89PNG\0\0");
    scratch.write("deep.json", "[".repeat(100_000));
    scratch.write_zeros("huge.json", 129 * MIB);

    let answer = scratch.run_as_json("check latin.json --fix").assert_status(1).json();
    let problem = &answer["files"][0]["diagnostics"][0];
    assert_eq!(problem["code"], "not-utf-8");
    assert_eq!(problem["line"], 2);
    assert_eq!(std::fs::read(scratch.path("latin.json")).unwrap(), latin_1);

    scratch.run("check picture").assert_status(1).assert_out_has("binary");
    scratch.run("check deep.json").assert_status(2).assert_err_has("128 levels");
    scratch.run("check huge.json").assert_status(2).assert_err_has("128 MiB");
    scratch.run("check .").assert_status(2).assert_err_has("folder");
    scratch.run("check absent.json").assert_status(2).assert_err_has("no such");
    if cfg!(unix) {
        scratch.run("check /dev/zero").assert_status(2).assert_err_has("device");
    }
}

#[test]
fn add_starts_from_the_built_in_catalog_and_moves_no_digest() {
    let scratch = Scratch::new();
    // The team's catalog begins with the built-in entries and `team-luna-east`.
    let start_of_next_entry = ",\n    {\n      \"schema_version\": 1,\n      \"revision\": \"team-astra";
    let (up_to_luna_east, _) = TEAM.split_once(start_of_next_entry).unwrap();
    let expected = format!("{up_to_luna_east}\n  ]\n}}\n");

    scratch
        .run("add new.json azure team-luna-east --like azure/gpt-6-luna")
        .assert_status(0);
    assert_eq!(scratch.read("new.json"), expected);

    scratch
        .run("add new.json AZURE Team-Luna-East --like azure/gpt-6-luna")
        .assert_status(2);
    scratch.run("add new.json azure other --like azure/absent").assert_status(2);
    scratch
        .run("add invalid-duplicate.json azure x --like azure/gpt-6-luna")
        .assert_status(1);
    assert_eq!(scratch.read("new.json"), expected);

    // Like `gpt-6-sol`, the new entry lacks `max`.
    scratch.run("add new.json grok org/model --like openai/gpt-6-sol");
    scratch
        .run("inspect grok org/model --catalog new.json --effort max")
        .assert_status(1);
}

#[test]
fn inspect_fails_only_for_a_rejection() {
    let scratch = Scratch::new();
    scratch.write("o.json", OVERRIDE);

    // `ultra` is another name for `max`.
    let answer = scratch
        .run_as_json("inspect openai gpt-6-sol --effort ultra")
        .assert_status(1)
        .json();
    let rejection = &answer["eigent"]["rejection"]["http_422"]["detail"];
    assert_eq!(answer["outcome"], "rejected");
    assert_eq!(rejection["code"], "unsupported_thinking_effort");
    for effort in ["max", "low", "medium", "high"] {
        assert!(answer["headline"].as_str().unwrap().contains(effort), "{effort}");
    }

    scratch
        .run("inspect openai gpt-6-astra --effort max --format markdown")
        .assert_status(0);

    let clamped = scratch.run("inspect azure laptop-luna --override o.json --effort max");
    clamped.assert_status(0).assert_out_has("xhigh");

    let for_another_model = scratch.run("inspect azure other --override o.json");
    for_another_model
        .assert_status(1)
        .assert_out_has("azure/laptop-luna")
        .assert_out_has("azure/other");
}

#[test]
fn a_malformed_question_does_not_stop_the_others() {
    let good = json!({"platform": "ollama", "model": "qwen3:8b"});
    // Between the good questions are an open brace, an empty line that gets no answer, and an array.
    let questions = format!("\u{feff}{good}\r\n{{\n\n[]\n{good}");

    let answers = Scratch::new().pipe("query resolve", &questions).assert_status(2).json_lines();

    let is_error: Vec<_> = answers.iter().map(|answer| answer.get("error").is_some()).collect();
    assert_eq!(is_error, [false, true, true, false]);
}

#[test]
fn the_generated_files_describe_the_product() {
    let scratch = Scratch::new();

    let schema = scratch.run("schema").json();
    let entry_keys = schema["$defs"]["entry"]["properties"].as_object().unwrap();
    assert_eq!(entry_keys.len(), 10);

    scratch.run("completions bash").assert_out_has("--deny-warnings");
    scratch.run("man").assert_out_has(".TH modelcap");
}

#[cfg(unix)]
#[test]
fn a_kill_in_the_middle_of_a_save_leaves_the_old_file_whole() {
    let scratch = Scratch::new();
    scratch.write("a.json", TEAM);
    // The system kills a process in the middle of a write that passes the size limit of `ulimit -f`.
    let script = "ulimit -c 0; ulimit -f 1; exec \"$0\" add a.json azure new --like azure/gpt-6-luna";

    let output = std::process::Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_modelcap")])
        .current_dir(scratch.root())
        .output()
        .unwrap();

    assert!(!output.status.success());
    assert_eq!(scratch.read("a.json"), TEAM);
}

#[test]
fn fix_leaves_alone_what_is_no_catalog_or_override() {
    let scratch = Scratch::new();
    let other_files = [
        "\u{feff}{\n  // ours\n  \"$schema\": \"x\",\n  \"compilerOptions\": {\"strict\": true,}\n}",
        r#"{"$schema": "x", "version": 2, "models": [{"provider": "azure", "model": "a"},]}"#,
        r#"{"modelType": "llama", "revision": "main", "vocab_size": 32000,}"#,
        r#"{"model_platform": "azure", "model_type": "a", "extra_params": {},}"#,
        "{}",
        "[1,]",
    ];

    for text in other_files {
        scratch.write("a.json", text);

        let ran = scratch.run("check a.json --fix");

        // A notice says that `--fix` did nothing, and no problem's help offers it.
        ran.assert_status(1).assert_err_has("--fix").assert_out_lacks("--fix");
        assert_eq!(scratch.read("a.json"), text);
    }

    scratch.write("a.json", "{revision: 'r1', models: []}");
    scratch.run("check a.json --fix").assert_status(0);
}

#[test]
fn check_says_what_fails_after_eigent_accepts_it_and_where_nothing_is_read() {
    let scratch = Scratch::new();
    // The first entry uses Responses, which the client for Gemini lacks.
    scratch.write("a.json", TEAM.replacen("\"openai\"", "\"gemini\"", 1));

    let ran = scratch
        .run("check a.json")
        .assert_status(0)
        .assert_out_has("warning[client-fails]");
    let closing_line = ran.out.lines().last().unwrap();
    assert!(closing_line.contains("1 entry"), "{closing_line}");

    let old_release = scratch.run("check a.json --eigent 1.0.4").assert_status(0);
    old_release
        .assert_out_has("warning[not-read]")
        .assert_out_has("doesn't read")
        .assert_out_lacks("client-fails");
}
