//! `inspect` follows one request from Eigent to the provider, and tells a person what becomes of it.

use crate::{Ran, Scratch};

/// The most lines that an answer may have without `--full`.
const SCREEN_LINES: usize = 40;

fn inspect(scratch: &Scratch, arguments: &str) -> Ran {
    scratch.run(&format!("inspect {arguments}"))
}

#[test]
fn inspect_gives_1_for_a_failure_in_the_client_and_on_an_older_release() {
    let scratch = Scratch::new();
    let status = |arguments| inspect(&scratch, arguments).status;

    assert_eq!(status("gemini m --api-mode responses"), 1);
    assert_eq!(status(r#"openai gpt-6-luna --config {"seed":1}"#), 1);
    assert_eq!(status("anthropic claude-opus-5-5 --effort max"), 0);

    assert_eq!(status("openai o3 --effort max --eigent 1.0.4"), 0);
    assert_eq!(status("openai o3 --effort max --eigent 1.0.5"), 1);
    assert_eq!(status("openai o3 --effort max --eigent 1.0.6"), 0);

    assert_eq!(status("openai o3 --compare openai/gpt-6-luna --compare Azure/m"), 1);
    assert_eq!(status("a b --compare a/1 --compare a/2 --compare a/3 --compare a/4"), 2, "too many models");
}

#[cfg(unix)]
#[test]
fn a_short_answer_ends_with_a_command_that_gives_the_same_answer() {
    let scratch = Scratch::new();
    // Most of these have characters that the command must quote for the shell.
    let questions = [
        "openai gpt-6-luna",
        "--effort=-x --eigent 1.0.5 --no-tools --cloud --catalog base.json -- azure -it's$(x)",
        r#"openai o3 --effort max --agent managed --config {"stop":["'"]} --extra-params {"timeout":5}"#,
        r#"openai o3 --custom-agent {"model":"m","location":"cloud","config":{}} --api-mode responses"#,
        "openai o3 --agent custom --codex",
        "ollama m --deuz-claims {maxOutput:32_000} --deuz-options {toolChoice:'required',budgeted:true} \
         --deuz-protocol responses",
    ];

    for question in questions {
        let short_answer = inspect(&scratch, &format!("--short {question}")).out;
        let full_answer = inspect(&scratch, &format!("--full {question}")).out;

        let command = short_answer.lines().last().unwrap();
        assert_eq!(output_in_shell(&scratch, command), full_answer, "{short_answer}");
        assert!(short_answer.lines().count() < 25, "{short_answer}");
    }
}

/// Has a shell run a command line that starts with `modelcap`, using the program under test.
#[cfg(unix)]
fn output_in_shell(scratch: &Scratch, command: &str) -> String {
    let arguments = command.strip_prefix("modelcap").unwrap();
    let script = format!("\"$0\"{arguments}");

    let mut shell = std::process::Command::new("sh");
    shell
        .current_dir(scratch.path(""))
        .args(["-c", &script, env!("CARGO_BIN_EXE_modelcap")]);
    String::from_utf8(shell.output().unwrap().stdout).unwrap()
}

#[test]
fn a_model_named_after_a_home_folder_fails_and_is_told_the_flag_that_renames_it() {
    let scratch = Scratch::new();

    let in_home_folder = inspect(&scratch, "vllm /home/ada/qwen");
    let elsewhere = inspect(&scratch, "vllm /models/qwen");

    assert_eq!(in_home_folder.status, 1);
    assert!(in_home_folder.out.contains("--served-model-name"), "{}", in_home_folder.out);
    assert_eq!(elsewhere.status, 0);
}

/// On Responses, Eigent counts on the server to keep the conversation, unless `store` is false.
#[test]
fn inspect_says_what_happens_after_the_first_request() {
    let scratch = Scratch::new();
    let on_responses =
        |model| inspect(&scratch, &format!("{model} --api-mode responses --format json")).json();

    // Ollama keeps nothing.
    let ollama = &on_responses("ollama qwen")["provider"];
    assert_eq!(ollama["result"], "fails");
    assert!(ollama["reason"].as_str().unwrap().contains("store"), "{ollama}");

    let ollama_without_store = &on_responses(r#"ollama qwen --config {"store":false}"#)["provider"];
    assert_eq!(ollama_without_store["result"], "not_known");
    assert!(!ollama_without_store["reason"].as_str().unwrap().contains("store"), "{ollama_without_store}");

    // Modelcap doesn't know whether LM Studio does.
    let lm_studio = &on_responses("lmstudio qwen")["provider"];
    assert_eq!(lm_studio["result"], "not_known");
    assert!(lm_studio["reason"].as_str().unwrap().contains("Verify"), "{lm_studio}");

    // OpenAI keeps it, and a note says so. For Codex, Eigent turns storing off itself.
    assert!(inspect(&scratch, "openai gpt-6-luna --full").out.contains("stored"));
    assert!(!inspect(&scratch, "openai gpt-5.5 --codex --full").out.contains("stored"));
}

#[test]
fn a_gateway_is_pointed_to_its_platform_and_is_not_held_to_openais_rule_for_tools() {
    let scratch = Scratch::new();

    let litellm = inspect(&scratch, "litellm x");
    let openrouter = inspect(&scratch, "openrouter openai/gpt-6-luna --format json").json();

    assert!(litellm.out.contains("openai-compatible-model"), "{}", litellm.out);
    assert_eq!(openrouter["provider"]["result"], "not_known");
}

#[test]
fn an_answer_as_text_fits_a_screen_unless_all_is_asked_for() {
    let scratch = Scratch::new();

    let comparison = inspect(&scratch, "openai gpt-6-luna --compare anthropic/claude-opus-5-5").out;
    assert!(comparison.lines().count() <= SCREEN_LINES, "{comparison}");

    // A brief answer still warns that the provider may reject a setting.
    let with_temperature = inspect(&scratch, r#"openai gpt-6-astra --config {"temperature":0.2}"#).out;
    assert!(with_temperature.contains("may reject"), "{with_temperature}");

    for model in [
        "openai gpt-6-sol",
        "anthropic claude-opus-5-5",
        "azure gpt-6-lunna",
        "mistral magistral",
        "openai gpt-5.4 --agent custom",
        "ollama gpt-6-luna --eigent 1.0.4",
    ] {
        let brief = inspect(&scratch, &format!("{model} --effort max"));
        let full = inspect(&scratch, &format!("{model} --effort max --full"));

        assert!(brief.out.lines().count() <= SCREEN_LINES, "{}", brief.out);
        assert!(brief.out.contains("> max"), "the chosen effort is marked: {}", brief.out);
        assert!(full.out.contains("Deuz: limits"), "{}", full.out);
        assert_eq!(brief.status, full.status);
        assert_eq!(brief.out.lines().next(), full.out.lines().next());
    }
}
