//! `modelcap verify` asks an endpoint which efforts it accepts, and is the only command that uses the
//! network. Every endpoint here is a [`StandIn`], a mock server that the test starts on loopback. This file
//! tests that nothing is sent when nothing should be, which also holds in a build without the `verify`
//! feature.

#[cfg(feature = "verify")]
mod endpoints;
#[cfg(feature = "verify")]
mod failures;
#[cfg(feature = "verify")]
mod fleets;
#[cfg(feature = "verify")]
mod network;
mod running;
#[path = "../../src/tools/verify/tests/stand_in.rs"]
#[allow(dead_code, reason = "each kind of test uses a part of it")]
pub mod stand_in;
#[cfg(feature = "verify")]
mod writing;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use self::running::{KEY, run, run_with_proxy};
use self::stand_in::{Response, StandIn};
use crate::{Scratch, TEAM};

#[test]
fn a_dry_run_sends_nothing_and_its_curl_commands_are_the_requests() {
    let scratch = Scratch::new();
    let server = StandIn::start(Response::accepted);
    // The apostrophe in the model's name has to be quoted in the script.
    let command = format!("verify azure it's --url {} --key-env TEST_KEY --dry-run", server.url);

    let dry_run = run(&scratch, &command);
    let plan = run(&scratch, &format!("{command} --format json")).json();

    assert_eq!(dry_run.status, 0);
    assert_eq!(server.connections(), 0);
    let script: Vec<_> = dry_run.out.lines().collect();
    assert_eq!(script.len(), 24);
    assert_eq!(plan["probes"][0]["curl"], script[1]);
    // The opening comment gives the host, the most requests that a real run sends, and the chance of a bill.
    let comment = script[0];
    assert!(
        comment.contains("127.0.0.1") && comment.contains(" 30") && comment.contains("billed"),
        "{comment}"
    );

    if !run_in_shell("curl --version").is_ok_and(|output| output.status.success()) {
        return crate::support::say_skipped("there is no sh with curl");
    }
    run_in_shell(&dry_run.out).unwrap();

    let mut planned_requests = plan["probes"].as_array().unwrap().clone();
    planned_requests.extend_from_slice(plan["without_effort"].as_array().unwrap());
    let sent_requests = server.requests();
    assert_eq!(sent_requests.len(), planned_requests.len());
    for (sent, planned) in sent_requests.iter().zip(planned_requests) {
        assert_eq!(sent.body, planned["body"]);
        assert_eq!(sent.header("api-key"), Some(KEY));
        assert_eq!(planned["url"], format!("{}{}", server.url, sent.path));
    }
}

/// Runs a script with the key in `TEST_KEY`, and with no proxy.
fn run_in_shell(script: &str) -> std::io::Result<Output> {
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).env("TEST_KEY", KEY).env("no_proxy", "*");
    shell.output()
}

#[test]
fn what_cannot_be_verified_safely_sends_nothing() {
    let scratch = Scratch::new();
    scratch.write("broken.json", "{");
    let server = StandIn::start(Response::accepted);
    let url = &server.url;

    // Platforms on which Verify can't help.
    assert_will_not_start(&scratch, &server, &format!("anthropic fern --url {url}"), "output_config");
    assert_will_not_start(&scratch, &server, &format!("mistral fern --url {url}"), "can't help");
    assert_will_not_start(&scratch, &server, &format!("aws-bedrock-converse fern --url {url}"), "Converse");

    // A key on the command line, in place of a variable's name or in the URL.
    let fern = format!("openai fern --url {url}");
    let unset_variable = if cfg!(feature = "verify") { "isn't set" } else { "network" };
    assert_will_not_start(&scratch, &server, &format!("{fern} --key-env sk-{KEY}"), "key itself");
    assert_will_not_start(&scratch, &server, &format!("{fern} --key-env {KEY}"), unset_variable);
    assert_will_not_start(&scratch, &server, &format!("{fern}?key={KEY}"), "query");

    // A catalog that Eigent rejects.
    assert_will_not_start(&scratch, &server, &format!("{fern} --catalog broken.json"), "modelcap check");
}

/// Checks that `verify` exits with 2 and doesn't contact `server`, which is also its proxy. `cause` is a word
/// or two that tell its message from the other causes of that status.
#[track_caller]
fn assert_will_not_start(scratch: &Scratch, server: &StandIn, arguments: &str, cause: &str) {
    let ran = run_with_proxy(scratch, &format!("verify {arguments}"), server);

    assert_eq!(ran.status, 2, "{}", ran.err);
    assert!(ran.err.contains(cause), "{}", ran.err);
    assert_eq!(server.connections(), 0);
}

#[test]
fn no_other_command_opens_a_connection() {
    let scratch = Scratch::new();
    let server = StandIn::start(Response::accepted);
    scratch.write("models.json", TEAM);
    // The inputs name the server wherever they can hold an address.
    let url = &server.url;
    let error = format!("POST {url}/v1/responses: Unrecognized request argument supplied: reasoning_effort");
    let route = format!("{{model_name: a, litellm_params: {{model: gpt-6-luna, api_base: '{url}'}}}}");
    scratch.write("error.txt", error);
    scratch.write("arm.json", format!(r#"{{"value": [], "nextLink": "{url}/next"}}"#));
    scratch.write("config.yaml", format!("include: ['{url}/more.yaml']\nmodel_list: [{route}]"));

    for command in [
        "check models.json",
        "inspect azure team-batch --catalog models.json",
        "diff models.json models.json",
        "add models.json azure a --like azure/gpt-6-luna",
        "import models.json arm.json config.yaml --write",
        "set models.json azure/a --default-effort low --allow-breaking",
        "rename models.json azure/a b --allow-breaking",
        "remove models.json azure/b --allow-breaking",
        "merge models.json models.json models.json",
        "explain error.txt",
        "doctor",
        "query resolve",
        "schema",
    ] {
        let ran = run_with_proxy(&scratch, command, &server);
        assert!(ran.status < 2, "{command}: {}", ran.err);
    }

    assert_eq!(server.connections(), 0);
}

#[test]
fn only_one_file_has_network_code_and_only_verify_reaches_it() {
    assert_eq!(source_files_where(has_network_code), ["tools/verify/http.rs"]);

    let callers = source_files_where(starts_sending_requests);
    assert!(!callers.is_empty());
    // This matches both "verify" and "verification".
    assert!(callers.iter().all(|path| path.contains("verif")), "{callers:?}");
}

fn has_network_code(source: &str) -> bool {
    let network_names = ["ureq::", "rustls::", "TcpStream", "TcpListener", "UdpSocket", "ToSocketAddrs"];
    network_names.iter().any(|name| source.contains(name))
}

/// Whether the source calls `tools::verify::run`. The command's own entry point, `cli::verify::run`, has the
/// same name, and is told apart by its first argument.
fn starts_sending_requests(source: &str) -> bool {
    source
        .lines()
        .any(|line| line.contains("verify::run(") && !line.contains("verify::run(&args"))
}

/// The files in `src/` whose text passes `is_match`, as paths from there with forward slashes.
fn source_files_where(is_match: fn(&str) -> bool) -> Vec<String> {
    let source_folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");

    let mut matching_paths = Vec::new();
    for path in files_outside_tests(&source_folder) {
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        if is_match(&text) {
            let relative_path = path.strip_prefix(&source_folder).unwrap();
            matching_paths.push(relative_path.to_string_lossy().replace('\\', "/"));
        }
    }
    matching_paths
}

/// Every file at any depth in `folder`, except `tests.rs` and the contents of folders named `tests`.
fn files_outside_tests(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for child in std::fs::read_dir(folder).unwrap().flatten() {
        let path = child.path();
        if path.file_stem().is_some_and(|name| name == "tests") {
            continue;
        }
        if path.is_dir() {
            files.extend(files_outside_tests(&path));
        } else {
            files.push(path);
        }
    }
    files
}
