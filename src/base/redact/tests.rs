//! Tests of what is masked and what is left alone. All the keys and hosts are made up.

use serde_json::{Value, json};

use super::credentials::mask_credentials;
use super::private::mask_private;
use super::{Hide, MASK, Shown, is_secret_key, mask_json, source};

const KEY: &str = "sk-proj-FAKE0000000000000000000000000000000000";

/// Random hexadecimal digits, as in one of Azure's keys or in the id of a fine-tune.
const HEX: &str = "8f3b2a1c9d4e4f6a8b7c0d1e2f3a4b5c";

/// Writes out an expected text in which `#` is short for the mask.
fn with_masks(expected: &str) -> String {
    expected.replace('#', MASK)
}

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
    let wrapped_digest = format!("{}\n{}", &digest[..20], &digest[20..]);
    for text in [
        &digest,
        &wrapped_digest,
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
        assert_eq!(mask_private(text), text);
    }
}

#[test]
fn credentials_are_masked_in_each_syntax() {
    for (given, expected) in [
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
        ("API_KEY:abc123 apiKey:abc123", "API_KEY:# apiKey:#"),
        (r#"{"password": "ab\"!cd", "n": 1}"#, r##"{"password": "#", "n": 1}"##),
        (r#"{"password": "ab\",cd", "n": 1}"#, r##"{"password": "#", "n": 1}"##),
        (r#"api_key="abc"|model=gpt-5 failed"#, r##"api_key="#"|model=gpt-5 failed"##),
        (r#"api_keys: {"a": "x}y", "b": "z"} end"#, "api_keys: # end"),
        (r#"password=b"abc" end"#, r##"password=b"#" end"##),
        (r#"api_keys: {"a": "x\"y", "n": ["q\"r"], "b": "z"} end"#, "api_keys: # end"),
        (
            r#"{"pass": "abc", "db_pass": "d", "bypass": 1}"#,
            r##"{"pass": "#", "db_pass": "#", "bypass": 1}"##,
        ),
        ("use password:abc123 here", "use password:# here"),
        ("password%3dhunter2", "password%3d#"),
        ("password%253Dhunter2", "password%253D#"),
        ("&amp;quot;password&amp;quot;: hunter2", "&amp;quot;password&amp;quot;: #"),
        ("headers={'X-Team': 'abc', 'X-Ot…\nsent", "headers=#\nsent"),
        ("\"secrets\": {\n  \"east\": \"abc\",\n  \"we\nnext", "\"secrets\": #\nnext"),
        (&format!("headers={{'X-Team': '{}'}} sent", "ab ".repeat(1000)), "headers=# sent"),
    ] {
        assert_eq!(mask_credentials(given), with_masks(expected));
    }
}

#[test]
fn hosts_and_homes_are_masked() {
    for (given, expected) in [
        ("POST https://llm.example.com:8443/v1", "POST https://#/v1"),
        (r"https:\/\/gateway\/v1", r"https:\/\/#\/v1"),
        ("no route to acme.openai.azure.com or 10.1.2.3", "no route to # or #"),
        ("from ann.lee+x@acme.co.uk.", "from #."),
        ("host='llm-east', port=443", "host='#', port=443"),
        ("File \"/home/ann/a.py\" /Users/bo/b", "File \"#/a.py\" #/b"),
        (r"C:\\Users\\nina\\.eigent C:\Users\Ann Lee\x", r"#\\.eigent #\x"),
    ] {
        let masked = mask_private(given);
        assert_eq!(masked, with_masks(expected));
        assert_eq!(mask_private(&masked), masked, "masking a second time changes nothing");
    }
}

#[test]
fn a_wrapped_secret_is_masked_on_both_lines() {
    let line = format!("POST https://llm.example.com/v1 with {KEY} from /home/annabel/x");
    for break_offset in 1..line.len() {
        let (head, tail) = line.split_at(break_offset);
        for margin in ["", "> ", "    ", "2026-11-02 09:14:07 ERROR worker: "] {
            let wrapped = format!("{margin}{head}\n{margin}{tail}");
            assert_private_parts_are_masked(&wrapped);

            let as_json_string = json!(wrapped).to_string();
            assert_private_parts_are_masked(&as_json_string);
        }
    }
}

/// Checks that nothing is left of the key, the host or the user's name in the wrapped line above.
fn assert_private_parts_are_masked(text: &str) {
    let masked = mask_private(text);
    for private_part in ["FAKE", "0000", "example", "annabel"] {
        assert!(!masked.contains(private_part), "{masked}");
    }
}

#[test]
fn a_key_at_the_end_of_a_line_leaves_the_next_line_alone() {
    assert_eq!(mask_private(&format!("{KEY}\nError code: 400")), with_masks("#\nError code: 400"));
}

#[test]
fn values_are_masked_at_any_depth() {
    let given = json!({"max_tokens": 5, "extra": [{"default_headers": {"a": "b"}, "url": "https://a.b/v1"}]});
    assert_eq!(
        mask_json(&given, Hide::Identity),
        json!({"max_tokens": 5, "extra": [{"default_headers": MASK, "url": MASK}]})
    );
}

#[test]
fn output_keeps_digests_paths_and_ids() {
    let hash = "0123456789abcdef".repeat(2);
    let commit = "0123456789".repeat(4);
    let harmless = json!({
        "digest": format!("modelcap_{hash}{hash}"),
        "error": format!("cannot read /tmp/{hash}/a or build/{hash}/models.json: it is gone"),
        "runs": [{"run_id": hash, "revision": commit, "key": "default_effort", "max_tokens": 5}],
        "model": "two\nlines \u{202e}",
    });
    let read_back: Value = serde_json::from_str(&Shown::json(&harmless)).unwrap();
    assert_eq!(read_back, harmless);
}

#[test]
fn output_masks_keys_in_names_paths_and_urls() {
    let hash = "0123456789abcdef".repeat(2);
    let given = json!({"model": hash, "path": KEY, "headers": {"x": ["y"]}, "api_key": "short", KEY: 1});
    let expected = r##"{"model":"#","path":"#","headers":{"x":["#"]},"api_key":"#","#":1}"##;
    assert_eq!(*Shown::json(&given), with_masks(expected));

    let shown = Shown::new(format!("azure/{hash} https://a/{hash}/b.json"));
    assert_eq!(*shown, with_masks("azure/# https://a/#/b.json"));
}

#[test]
fn a_long_name_keeps_its_two_ends() {
    let shown = Shown::name(format!("start {} {KEY} eastus", "é ".repeat(1_000_000)));
    assert!(shown.starts_with("start é"), "{shown}");
    assert!(shown.ends_with("é  [masked] eastus"), "{shown}");
    assert_eq!(shown.chars().count(), 300);
}

#[test]
fn markdown_has_no_links_mentions_or_emoji() {
    // In the expected text, `%` is short for an empty HTML comment.
    for (given, expected) in [
        ("https://a.b WWW.a.b", "https:%//a.b WWW%.a.b"),
        (":tada: :+1: @ann #12", ":%tada: :%+1: @%ann \\#%12"),
        ("qwen3:8b at 09:14:07: fine", "qwen3:8b at 09:14:07: fine"),
    ] {
        assert_eq!(*Shown::new(given).markdown(), expected.replace('%', "<!-- -->"));
    }
}

#[test]
fn text_cannot_close_its_code_block() {
    assert_eq!(Shown::lines("a\n```").fenced("json"), "````json\na\n```\n````");
}

#[test]
fn a_name_with_a_random_part_is_not_masked() {
    for name in [
        format!("gpt-4o-2024-08-06-ft-{HEX}"),
        format!("gpt-4o-mini-2024-07-18.ft-{HEX}-Support"),
        "ocid1.generativeaiendpoint.oc1.us-chicago-1.amaaaaaak7gbriahgd5o3xq2vz6y4m7n2p5r3t6w4u2s7c5e3f6h"
            .to_owned(),
        format!("accounts/acme/deployments/{HEX}"),
        format!("team-{HEX}"),
        "Qwen3-235B-A22B-Instruct-2507-FP8-W8A8-Q4_K_M-v2".to_owned(),
        "helpdesk-sk-bratislava-01".to_owned(),
        "bearer-gpt4o".to_owned(),
    ] {
        assert_eq!(*Shown::name(&name), name);
        assert_eq!(mask_json(&json!({"model": name}), Hide::Credentials)["model"], name);

        let sentence = format!("Register azure/{name}.");
        assert_eq!(*Shown::new(&sentence), sentence);
        assert_eq!(*Shown::anonymous(&sentence), sentence);
    }
}

#[test]
fn foreign_text_keeps_a_fine_tunes_id_but_no_other_random_part() {
    let masked = mask_private(&format!("gpt-4o-ft-{HEX} with x-{HEX}"));
    assert_eq!(masked, format!("gpt-4o-ft-{HEX} with x-{MASK}"));
}

#[test]
fn a_name_in_a_credentials_format_is_masked() {
    for key in [
        HEX.to_owned(),
        format!("{HEX}.Ab3dEf6hIj9kLm2n"),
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

            let as_source = source::masked_range(&text, 0..text.len(), &source::secret_spans(&text));
            let as_json = Shown::json(&object).to_string();
            let as_sentence = Shown::new(&text).to_string();
            for shown in [as_source, as_json, as_sentence] {
                assert!(!shown.contains("plain") && !shown.contains("1234"), "{shown}");
            }
        }
    }
    assert_eq!(
        Shown::new("litellm_key:abc error[missing-key]: the key"),
        "litellm_key:[masked] error[missing-key]: the key"
    );
}

#[test]
fn only_a_reports_own_sentences_keep_the_word_after_a_name() {
    let sentence = "team-key: swordfish is the password";
    let own = serde_json::json!({"warnings": [{"message": sentence}]});
    let quoted = serde_json::json!({"cures": [{"parameters": {"notes": sentence}}]});

    assert!(Shown::report_json(&own).contains(sentence));
    assert!(!Shown::report_json(&quoted).contains("swordfish"));
    assert!(!Shown::json(&own).contains("swordfish"));
}

#[test]
fn a_short_text_gets_the_whole_search() {
    for escaped in ["password%3Dswordfish", "&quot;api_key&quot;:&quot;swordfish&quot;"] {
        assert!(!Shown::new(escaped).contains("swordfish"), "{escaped}");
    }
    assert!(!Shown::anonymous("host:llm-east").contains("llm-east"));
}
