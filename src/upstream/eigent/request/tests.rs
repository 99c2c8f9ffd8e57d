//! The conformance vectors, and the account of what changed.

use super::*;

#[test]
fn request_vectors() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance/eigent");
    let read = |name: &str| std::fs::read_to_string(format!("{folder}/{name}")).unwrap();
    for line in read("request.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let input = &case["input"];
        let text = |key: &str| input[key].as_str().unwrap();
        let catalog = serde_json::from_str(&read(&format!("catalogs/{}", text("catalog")))).unwrap();
        let selection = ModelChoice {
            codex: input["auth_source"] == "codex_subscription",
            api_mode: input["api_mode"].clone(),
            tools: input["tools"] == true,
            cloud: input["cloud"] == true,
            capability_override: input["override"].clone(),
            ..ModelChoice::new(text("platform"), text("model"))
        };
        let config = input["model_config"].as_object().unwrap();
        let effort = input["effort"].as_str().map(|effort| Effort::requested(effort).unwrap());
        let pin = Option::<Pin>::deserialize(&input["pinned"]).unwrap();
        let result = build(
            Catalog::from_value(&catalog).as_ref(),
            &selection,
            config,
            effort,
            pin.as_ref(),
            Rules::newest(),
        );
        assert_eq!(to_value(&result), case["expect"], "{}", case["id"]);
    }
}

#[test]
fn every_change_is_listed() {
    let config = json!({
        "reasoning_effort": "low",
        "thinking_effort": null,
        "reasoning": {"summary": "auto"},
        "extra_body": {
            "reasoning.effort": "high", "reasoning": {"summary": "none", "x": 1}, "stream_options": {},
        },
    });
    let selection = ModelChoice::new("openai", "gpt-6-astra");
    let built = build(
        Some(Rules::newest().built_in()),
        &selection,
        config.as_object().unwrap(),
        Some(Effort::High),
        None,
        Rules::newest(),
    );
    let changes: Vec<_> = built.unwrap().changes.iter().map(Adjustment::to_string).collect();
    let expected = [
        "thinking_effort is dropped, because it is null.",
        "reasoning.summary is overridden by the one in extra_body.",
        "extra_body.reasoning.x is moved to reasoning.x.",
        "reasoning_effort is overridden by the task's effort.",
        "extra_body.\"reasoning.effort\" is moved to reasoning.effort.",
        "extra_body.stream_options is dropped, because the request goes to Responses.",
        "extra_body is dropped, because nothing is left in it.",
    ];
    assert_eq!(changes, expected);
}
