//! Tests of building a request: the conformance cases, and the list of what was adjusted.

use serde::Deserialize;

use super::*;

fn read_conformance_file(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance/eigent");
    std::fs::read_to_string(format!("{folder}/{name}")).unwrap()
}

/// Builds the request that a conformance case's `input` describes.
fn build_case(input: &Value) -> Result<BuiltRequest, BuildFailure> {
    let text = |key: &str| input[key].as_str().unwrap();

    let catalog_text = read_conformance_file(&format!("catalogs/{}", text("catalog")));
    let catalog = Catalog::from_value(&serde_json::from_str(&catalog_text).unwrap());
    let choice = ModelChoice {
        codex: input["auth_source"] == "codex_subscription",
        api_mode: input["api_mode"].clone(),
        tools: input["tools"] == true,
        cloud: input["cloud"] == true,
        capability_override: input["override"].clone(),
        ..ModelChoice::new(text("platform"), text("model"))
    };
    let config = input["model_config"].as_object().unwrap();
    let effort = input["effort"].as_str().map(|effort| Effort::parse_lenient(effort).unwrap());
    let pin = Option::<PinnedEffort>::deserialize(&input["pinned"]).unwrap();

    build(catalog.as_ref(), &choice, config, effort, pin.as_ref(), Rules::newest())
}

#[test]
fn each_conformance_case_builds_as_expected() {
    for line in read_conformance_file("request.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let result = build_case(&case["input"]);
        assert_eq!(to_value(&result), case["expect"], "{}", case["id"]);
    }
}

#[test]
fn every_adjustment_is_listed() {
    let config = json!({
        "reasoning_effort": "low",
        "thinking_effort": null,
        "reasoning": {"summary": "auto"},
        "extra_body": {
            "reasoning.effort": "high",
            "reasoning": {"summary": "none", "x": 1},
            "stream_options": {},
        },
    });
    let config = config.as_object().unwrap();
    let rules = Rules::newest();
    let choice = ModelChoice::new("openai", "gpt-6-astra");

    let built = build(Some(rules.built_in()), &choice, config, Some(Effort::High), None, rules).unwrap();

    let expected = [
        Adjustment::Dropped { place: "thinking_effort".into(), because: "it is null" },
        Adjustment::Overridden { place: "reasoning.summary".into(), by: "the one in extra_body" },
        Adjustment::Moved { from: "extra_body.reasoning.x".into(), to: "reasoning.x".into() },
        Adjustment::Overridden { place: "reasoning_effort".into(), by: "the task's effort" },
        Adjustment::Moved { from: r#"extra_body."reasoning.effort""#.into(), to: "reasoning.effort".into() },
        Adjustment::Dropped {
            place: "extra_body.stream_options".into(),
            because: "the request goes to Responses",
        },
        Adjustment::Dropped { place: "extra_body".into(), because: "nothing is left in it" },
    ];
    assert_eq!(built.adjustments, expected);
}
