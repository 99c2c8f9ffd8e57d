use serde_json::json;

use crate::{Scratch, TEAM};

const OVERRIDE: &str = include_str!("../../catalogs/override.json");

#[test]
fn check_shows_an_excerpt_without_its_secrets() {
    let scratch = Scratch::new();
    let minified: String = OVERRIDE.split_whitespace().collect();
    let leaky =
        minified.replace("\"revision\"", "\"password\":\"hunter2\",\"note\":\"opensesame\",\"revision\"");
    for text in [leaky.clone(), leaky.replace("}}}", "},}}"), leaky.replace("\"hunter2\"", "'hunter2'")] {
        for format in ["text", "json", "github"] {
            let ran = scratch.pipe(&format!("check - --format {format}"), &text);
            assert!(
                ran.status == 1 && !ran.out.contains("hunter2") && !ran.out.contains("opensesame"),
                "{}",
                ran.out
            );
        }
    }
    let ran = scratch.pipe("check -", &TEAM.replacen("\"high\", ", "\"High\", ", 1));
    for part in ["error[bad-effort]", "-:10:46", "\"medium\", \"High\"", "^^^^^^", "every model would fail"] {
        assert!(ran.out.contains(part), "{part} in {}", ran.out);
    }
}

#[test]
fn fix_mends_a_file_saved_as_utf_16_and_keeps_its_line_ends() {
    let scratch = Scratch::new();
    let clean = TEAM.replace('\n', "\r\n");
    let typed = format!("\u{feff}// ours\r\n{}", clean.replace("\"max\"]", "'ultra',]"));
    scratch.write("a.json", typed.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert!(scratch.run("check a.json").out.contains("UTF-16"));
    assert_eq!(scratch.run("check a.json --fix").status, 0);
    assert_eq!(scratch.read("a.json"), clean);
    assert_eq!(scratch.run("check a.json --deny-warnings").status, 1);
}

#[test]
fn what_is_no_catalog_gets_an_error_that_names_the_cause() {
    let scratch = Scratch::new();
    scratch.write("latin.json", b"{\n\"revision\": \"caf\xe9\"}");
    scratch.write("binary", b"\x89PNG\0\0");
    scratch.write("deep.json", "[".repeat(100_000));
    std::fs::File::create(scratch.path("huge.json"))
        .unwrap()
        .set_len(129 << 20)
        .unwrap();
    let mut refusals = vec![
        ("latin.json --fix", 1, "line 2 isn't valid UTF-8"),
        ("binary", 1, "binary file"),
        ("deep.json", 2, "128 levels"),
        ("huge.json", 2, "128 MiB"),
        (".", 2, "a folder"),
        ("absent.json", 2, "no such file"),
    ];
    refusals.extend(cfg!(unix).then_some(("/dev/zero", 2, "a device")));
    for (name, status, words) in refusals {
        let ran = scratch.run(&format!("check {name}"));
        assert_eq!((ran.status, (ran.out + &ran.err).contains(words)), (status, true), "{name}");
    }
    assert_eq!(std::fs::read(scratch.path("latin.json")).unwrap(), b"{\n\"revision\": \"caf\xe9\"}");
}

#[test]
fn add_starts_from_the_built_in_catalog_and_moves_no_digest() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("add new.json azure team-luna-east --like azure/gpt-6-luna").status, 0);
    let first_seven = TEAM
        .split(",\n    {\n      \"schema_version\": 1,\n      \"revision\": \"team-astra")
        .next()
        .unwrap();
    assert_eq!(scratch.read("new.json"), format!("{first_seven}\n  ]\n}}\n"));

    let before = scratch.read("new.json");
    for refused in ["AZURE Team-Luna-East --like azure/gpt-6-luna", "azure other --like azure/absent"] {
        assert_eq!(scratch.run(&format!("add new.json {refused}")).status, 2);
    }
    assert_eq!(scratch.run("add invalid-duplicate.json azure x --like azure/gpt-6-luna").status, 1);
    assert_eq!(scratch.read("new.json"), before);

    scratch.run("add new.json grok org/model --like openai/gpt-6-sol");
    assert_eq!(scratch.run("inspect grok org/model --catalog new.json --effort max").status, 1);
}

#[test]
fn inspect_fails_only_for_a_rejection() {
    let scratch = Scratch::new();
    let ran = scratch.run("inspect openai gpt-6-sol --effort ultra");
    assert!(
        ran.status == 1 && ran.out.contains("max is rejected: its entry allows only low, medium and high")
    );
    assert_eq!(scratch.run("inspect openai gpt-6-astra --effort max --format markdown").status, 0);
    scratch.write("o.json", OVERRIDE);
    assert!(
        scratch
            .run("inspect azure laptop-luna --override o.json --effort max")
            .out
            .contains("xhigh")
    );
    let ran = scratch.run("inspect azure other --override o.json");
    assert!(ran.status == 1 && ran.out.contains("azure/laptop-luna") && ran.out.contains("azure/other"));
}

#[test]
fn a_malformed_question_does_not_stop_the_others() {
    let good = json!({"platform": "ollama", "model": "qwen3:8b"});
    let ran = Scratch::new().pipe("query resolve", &format!("\u{feff}{good}\r\n{{\n\n[]\n{good}"));
    let errors: Vec<_> = ran.out.lines().map(|line| line.starts_with("{\"error\"")).collect();
    assert_eq!((ran.status, errors), (2, vec![false, true, true, false]));
}

#[test]
fn the_generated_files_describe_the_product() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch.run("schema").json()["$defs"]["entry"]["properties"]
            .as_object()
            .unwrap()
            .len(),
        10
    );
    assert!(scratch.run("completions bash").out.contains("--deny-warnings"));
    assert!(scratch.run("man").out.contains(".TH modelcap"));
}

#[cfg(unix)]
#[test]
fn a_kill_in_the_middle_of_a_save_leaves_the_old_file_whole() {
    let scratch = Scratch::new();
    scratch.write("a.json", TEAM);
    // Past this size limit, the system kills a process in the middle of its write.
    let script = "ulimit -c 0; ulimit -f 1; exec \"$0\" add a.json azure new --like azure/gpt-6-luna";
    let mut shell = std::process::Command::new("sh");
    let ran = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_modelcap")])
        .current_dir(scratch.path(""))
        .output();
    assert!(!ran.unwrap().status.success());
    assert_eq!(scratch.read("a.json"), TEAM);
}

#[test]
fn fix_leaves_alone_what_is_no_catalog_or_override() {
    let scratch = Scratch::new();
    for text in [
        "\u{feff}{\n  // ours\n  \"$schema\": \"x\",\n  \"compilerOptions\": {\"strict\": true,}\n}",
        r#"{"$schema": "x", "version": 2, "models": [{"provider": "azure", "model": "a"},]}"#,
        r#"{"modelType": "llama", "revision": "main", "vocab_size": 32000,}"#,
        r#"{"model_platform": "azure", "model_type": "a", "extra_params": {},}"#,
        "{}",
        "[1,]",
    ] {
        scratch.write("a.json", text);
        let ran = scratch.run("check a.json --fix");
        assert_eq!((ran.status, scratch.read("a.json")), (1, text.to_owned()));
        assert!(ran.err.contains("leaves it alone") && !ran.out.contains("--fix does this"), "{text}");
    }
    scratch.write("a.json", "{revision: 'r1', models: []}");
    assert_eq!(scratch.run("check a.json --fix").status, 0);
}

#[test]
fn check_says_what_fails_after_eigent_accepts_it_and_where_nothing_is_read() {
    let text = TEAM.replacen("\"openai\"", "\"gemini\"", 1);
    let ran = Scratch::new().pipe("check -", &text);
    assert!(
        ran.status == 0
            && ran.out.contains("warning[client-fails]")
            && ran.out.contains("but 1 entry fails every task")
    );
    let ran = Scratch::new().pipe("check - --eigent 1.0.4", &text);
    assert!(
        ran.status == 0 && ran.out.contains("doesn't read this catalog") && !ran.out.contains("client-fails")
    );
}
