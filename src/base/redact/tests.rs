//! What is masked and what is left, on made-up keys and hosts.

use serde_json::json;

use super::*;

const KEY: &str = "sk-proj-FAKE0000000000000000000000000000000000";

#[test]
fn secret_keys_are_told_from_limits() {
    for key in [
        "api_key",
        "x-api-key",
        "apiKey",
        "Authorization",
        "default_headers",
        "aws_access_key_id",
        "HF_TOKEN",
    ] {
        assert!(is_secret_key(key), "{key}");
    }
    for key in ["max_tokens", "budget_tokens", "prompt_cache_key", "auth_source", "model_type", ""] {
        assert!(!is_secret_key(key), "{key}");
    }
}

#[test]
fn ordinary_text_is_left_alone() {
    let digest = format!("modelcap_{}", "5f2d0a76".repeat(8));
    let wrapped = format!("{}\n{}", &digest[..20], &digest[20..]);
    for plain in [
        &digest,
        &wrapped,
        "eu.anthropic.claude-haiku-4-5-20251001-v1:0",
        "meta-llama/Llama-4-Maverick-17B-128E-Instruct-FP8",
        "Qwen3Coder480BA35BInstructFP8Dynamic",
        "-H \"api-key: $AZURE_KEY\" -H \"Authorization: Bearer ${KEY_2}\"",
        "claude-x@20250514 @cf/meta/x pkg@1.2.3",
        "xai-grok-4-fast-non-reasoning-latest",
        "task-specific-model z.ai llama.cpp qwen3:8b my-secret:latest",
        r#"{"max_tokens": 4096, "api_key": null, "type": "tokens"}"#,
        "a bearer token is needed by openai.BadRequestError in /v1/responses",
    ] {
        assert_eq!(foreign(plain), plain);
    }
}

#[test]
fn credentials_are_masked_in_each_syntax() {
    for (given, shown) in [
        (KEY, "#"),
        ("Authorization: Bearer abc.def-1", "Authorization: Bearer #"),
        ("with 0123456789abcdef0123456789abcdef.", "with #."),
        ("9xKq2LmZ7pRt4VbN8cWd3YhF6sJg1AeU5oPi", "#"),
        ("eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln", "#"),
        (r#"{\\\"api_key\\\": \\\"two words\\\"}"#, r##"{\\\"api_key\\\": \\\"#\\\"}"##),
        ("{'password': 'é', 'n': 1}", "{'password': '#', 'n': 1}"),
        ("AZURE_API_KEY=abc next", "AZURE_API_KEY=# next"),
        ("/v1?key=abc&alt=sse", "/v1?key=#&alt=sse"),
        ("https://ann:pw@host/v1", "https://#@host/v1"),
        ("headers={'X-Team': 'abc'} sent", "headers=# sent"),
        ("password：hunter2 密码是 hunter2，令牌：4096", "password：# 密码是 #，令牌：4096"),
        ("run --api-key abc", "run --api-key #"),
    ] {
        assert_eq!(credentials(given), shown.replace('#', MASK));
    }
}

#[test]
fn hosts_and_homes_are_masked() {
    for (given, shown) in [
        ("POST https://llm.example.com:8443/v1", "POST https://#/v1"),
        (r"https:\/\/gateway\/v1", r"https:\/\/#\/v1"),
        ("no route to acme.openai.azure.com or 10.1.2.3", "no route to # or #"),
        ("from ann.lee+x@acme.co.uk.", "from #."),
        ("host='llm-east', port=443", "host='#', port=443"),
        ("File \"/home/ann/a.py\" /Users/bo/b", "File \"#/a.py\" #/b"),
        (r"C:\\Users\\nina\\.eigent C:\Users\Ann Lee\x", r"#\\.eigent #\x"),
    ] {
        assert_eq!(foreign(given), shown.replace('#', MASK));
        assert_eq!(foreign(&foreign(given)), foreign(given));
    }
}

#[test]
fn a_wrapped_secret_is_masked_on_both_lines() {
    let line = format!("POST https://llm.example.com/v1 with {KEY} from /home/annabel/x");
    for at in 1..line.len() {
        for prefix in ["", "> ", "    ", "2026-11-02 09:14:07 ERROR worker: "] {
            let wrapped = format!("{prefix}{}\n{prefix}{}", &line[..at], &line[at..]);
            for given in [json!(wrapped).to_string(), wrapped] {
                let shown = foreign(&given);
                assert!(
                    !["FAKE", "0000", "example", "annabel"].iter().any(|part| shown.contains(part)),
                    "{shown}"
                );
            }
        }
    }
    assert_eq!(foreign(&format!("{KEY}\nError code: 400")), format!("{MASK}\nError code: 400"));
}

#[test]
fn values_are_masked_at_any_depth() {
    let given = json!({"max_tokens": 5, "extra": [{"default_headers": {"a": "b"}, "url": "https://a.b/v1"}]});
    assert_eq!(
        scrubbed(&given, Hide::Identity),
        json!({"max_tokens": 5, "extra": [{"default_headers": MASK, "url": MASK}]})
    );
}

#[test]
fn output_keeps_digests_paths_and_ids() {
    let (hash, commit) = ("0123456789abcdef".repeat(2), "0123456789".repeat(4));
    let kept = json!({
        "digest": format!("modelcap_{hash}{hash}"),
        "error": format!("cannot read /tmp/{hash}/a or build/{hash}/models.json: it is gone"),
        "runs": [{"run_id": hash, "revision": commit, "key": "default_effort", "max_tokens": 5}],
        "model": "two\nlines \u{202e}",
    });
    assert_eq!(serde_json::from_str::<serde_json::Value>(&Shown::json(&kept)).unwrap(), kept);
    let given = json!({"model": hash, "path": KEY, "headers": {"x": ["y"]}, "api_key": "short", KEY: 1});
    let shown = r##"{"model":"#","path":"#","headers":{"x":["#"]},"api_key":"#","#":1}"##;
    assert_eq!(*Shown::json(&given), shown.replace('#', MASK));
    assert_eq!(
        *Shown::new(format!("azure/{hash} https://a/{hash}/b.json")),
        "azure/# https://a/#/b.json".replace('#', MASK)
    );
}

#[test]
fn a_long_name_keeps_its_two_ends() {
    let shown = Shown::name(format!("start {} {KEY} eastus", "é ".repeat(1_000_000)));
    assert!(shown.starts_with("start é") && shown.ends_with("é  [masked] eastus"), "{shown}");
    assert_eq!(shown.chars().count(), 300);
}

#[test]
fn nothing_in_markdown_is_live() {
    for (given, shown) in [
        ("https://a.b WWW.a.b", "https:%//a.b WWW%.a.b"),
        (":tada: :+1: @ann #12", ":%tada: :%+1: @%ann \\#%12"),
        ("qwen3:8b at 09:14:07: fine", "qwen3:8b at 09:14:07: fine"),
    ] {
        assert_eq!(*Shown::new(given).markdown(), shown.replace('%', "<!-- -->"));
    }
    assert_eq!(Shown::lines("a\n```").fenced("json"), "````json\na\n```\n````");
}

#[test]
fn a_name_is_masked_only_in_a_credentials_format() {
    let hex = "8f3b2a1c9d4e4f6a8b7c0d1e2f3a4b5c";
    for name in [
        format!("gpt-4o-2024-08-06-ft-{hex}"),
        format!("gpt-4o-mini-2024-07-18.ft-{hex}-Support"),
        "ocid1.generativeaiendpoint.oc1.us-chicago-1.amaaaaaak7gbriahgd5o3xq2vz6y4m7n2p5r3t6w4u2s7c5e3f6h"
            .to_owned(),
        format!("accounts/acme/deployments/{hex}"),
        format!("team-{hex}"),
        "Qwen3-235B-A22B-Instruct-2507-FP8-W8A8-Q4_K_M-v2".to_owned(),
        "helpdesk-sk-bratislava-01".to_owned(),
        "bearer-gpt4o".to_owned(),
    ] {
        let sentence = format!("Register azure/{name}.");
        assert_eq!(
            [Shown::name(&name), Shown::new(&sentence), Shown::anonymous(&sentence)],
            [&*name, &*sentence, &*sentence]
        );
        assert_eq!(scrubbed(&json!({"model": name}), Hide::Credentials)["model"], name);
    }
    assert_eq!(foreign(&format!("gpt-4o-ft-{hex} with x-{hex}")), format!("gpt-4o-ft-{hex} with x-{MASK}"));
    for key in [
        hex.to_owned(),
        format!("{hex}.Ab3dEf6hIj9kLm2n"),
        "wJalrXUtnF3MI/K7MDENG/bPxRf1CY3X4MPL3K9Y".to_owned(),
    ] {
        assert_eq!(Shown::name(&key), MASK);
        assert_eq!(Shown::new(format!("azure/{key}.")).trim_start_matches("azure/"), "[masked].");
    }
}

#[test]
fn a_value_under_a_key_like_name_is_masked_whatever_its_shape() {
    for key in ["litellm_key", "gatewayKey", "team-key"] {
        for value in [json!("plain"), json!(1234), json!(["plain"])] {
            let object = json!({key: value});
            let text = object.to_string();
            let in_source = source::masked(&text, 0..text.len(), &source::secret_spans(&text));
            let shown = format!("{in_source} {} {}", Shown::json(&object), Shown::new(&text));
            assert!(!shown.contains("plain") && !shown.contains("1234"), "{shown}");
        }
    }
    assert_eq!(
        Shown::new("litellm_key:abc error[missing-key]: the key"),
        "litellm_key:[masked] error[missing-key]: the key"
    );
}
