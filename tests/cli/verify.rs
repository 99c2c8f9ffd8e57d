//! `modelcap verify`, against servers that these tests start on loopback.

#[cfg(feature = "verify")]
mod endpoints;
#[cfg(feature = "verify")]
mod fleets;
#[cfg(feature = "verify")]
mod network;
#[path = "../../src/tools/verify/tests/stand_in.rs"]
#[allow(dead_code, reason = "each kind of test uses a part of it")]
pub mod stand_in;
#[cfg(feature = "verify")]
mod writing;

use std::path::Path;
use std::process::{Command, Stdio};

use stand_in::{Response, StandIn};

use crate::{Ran, Scratch, TEAM};

/// Has no shape that masking would recognise.
const KEY: &str = "plainwordsonly";

/// With the key in `TEST_KEY`, and with no proxy but `proxy`.
fn run(scratch: &Scratch, arguments: &str, proxy: Option<&StandIn>) -> Ran {
    let mut command = crate::program(scratch.0.path());
    command.envs(
        proxy
            .iter()
            .flat_map(|proxy| ["HTTP_PROXY", "HTTPS_PROXY"].map(|name| (name, &proxy.url))),
    );
    command.env("TEST_KEY", KEY).args(arguments.split(' '));
    let ran = Ran::from(command.stdin(Stdio::null()).output().unwrap());
    assert!(!ran.out.contains(KEY) && !ran.err.contains(KEY), "{}{}", ran.out, ran.err);
    ran
}

#[test]
fn a_dry_run_sends_nothing_and_its_curl_commands_are_the_requests() {
    let (scratch, server) = (Scratch::new(), StandIn::start(Response::accepted));
    let command = format!("verify azure it's --url {} --key-env TEST_KEY --dry-run", server.url);
    let (ran, json) =
        (run(&scratch, &command, None), run(&scratch, &format!("{command} --format json"), None).json());
    assert_eq!((ran.status, server.connections(), ran.out.lines().count()), (0, 0, 24));
    assert!(ran.out.contains("at most 30") && ran.out.contains("billed") && ran.out.contains("127.0.0.1"));
    assert_eq!(json["probes"][0]["curl"], ran.out.lines().nth(1).unwrap());

    let shell = |script| {
        Command::new("sh")
            .args(["-c", script])
            .env("TEST_KEY", KEY)
            .env("no_proxy", "*")
            .output()
    };
    if !shell("curl --version").is_ok_and(|output| output.status.success()) {
        return crate::support::say_skipped("there is no sh with curl");
    }
    shell(&ran.out).unwrap();
    let (sent, planned) = (
        server.requests(),
        ["probes", "without_effort"]
            .map(|key| json[key].as_array().unwrap().clone())
            .concat(),
    );
    assert_eq!(sent.len(), planned.len());
    for (sent, planned) in sent.iter().zip(planned) {
        assert_eq!((&sent.body, sent.header("api-key")), (&planned["body"], Some(KEY)));
        assert_eq!(planned["url"], format!("{}{}", server.url, sent.path));
    }
}

#[test]
fn what_cannot_be_verified_safely_sends_nothing() {
    let (scratch, server) = (Scratch::new(), StandIn::start(Response::accepted));
    scratch.write("broken.json", "{");
    let url = &server.url;
    for (arguments, words) in [
        (format!("anthropic fern --url {url}"), "output_config"),
        (format!("mistral fern --url {url}"), "can't help"),
        (format!("aws-bedrock-converse fern --url {url}"), "Converse"),
        (format!("openai fern --url {url} --key-env sk-{KEY}"), "never the key itself"),
        (format!("openai fern --url {url}?key={KEY}"), "query"),
        (format!("openai fern --url {url} --catalog broken.json"), "rejects the catalog"),
        (
            format!("openai fern --url {url} --key-env {KEY}"),
            if cfg!(feature = "verify") { "isn't set" } else { "no network code" },
        ),
    ] {
        let ran = run(&scratch, &format!("verify {arguments}"), Some(&server));
        assert!(ran.status == 2 && ran.err.contains(words), "{arguments}: {}", ran.err);
    }
    assert_eq!(server.connections(), 0);
}

#[test]
fn no_other_command_opens_a_connection() {
    let (scratch, server) = (Scratch::new(), StandIn::start(Response::accepted));
    let url = &server.url;
    scratch.write("models.json", TEAM);
    scratch.write(
        "error.txt",
        format!("POST {url}/v1/responses: Unrecognized request argument supplied: reasoning_effort"),
    );
    scratch.write("arm.json", format!(r#"{{"value": [], "nextLink": "{url}/next"}}"#));
    let model = format!("{{model_name: a, litellm_params: {{model: gpt-6-luna, api_base: '{url}'}}}}");
    scratch.write("config.yaml", format!("include: ['{url}/more.yaml']\nmodel_list: [{model}]"));
    for arguments in [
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
        let ran = run(&scratch, arguments, Some(&server));
        assert!(ran.status < 2, "{arguments}: {}", ran.err);
    }
    assert_eq!(server.connections(), 0);
}

#[test]
fn only_one_file_has_network_code_and_only_verify_reaches_it() {
    fn mentions(folder: &Path, words: &[&str], found: &mut Vec<String>) {
        for path in std::fs::read_dir(folder).unwrap().flatten().map(|file| file.path()) {
            let text = std::fs::read_to_string(&path).unwrap_or_default();
            match path.file_stem().and_then(|name| name.to_str()) {
                Some("tests") => {}
                _ if path.is_dir() => mentions(&path, words, found),
                _ if words.iter().any(|word| text.contains(word)) => {
                    found.push(path.to_string_lossy().replace('\\', "/"))
                }
                _ => {}
            }
        }
    }
    let files = |words: &[&str]| {
        let mut found = Vec::new();
        mentions(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), words, &mut found);
        found
            .iter()
            .filter_map(|path| Some(path.rsplit_once("/src/")?.1.to_owned()))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        files(&["ureq::", "rustls::", "TcpStream", "TcpListener", "UdpSocket", "ToSocketAddrs"]),
        ["tools/verify/http.rs"]
    );
    let callers = files(&["verify::run(&work"]);
    assert!(!callers.is_empty() && callers.iter().all(|path| path.contains("verif")), "{callers:?}");
}
