//! Tests the mirror of the Deuz SDK against the recorded cases in `tests/conformance/deuz/`, and checks
//! that what a model's profile promises is what its calls do.

use fastrand::Rng;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::*;

/// Checks a file in which each line is a JSON object with an `id`, an `input` and the answer to `expect`.
fn check_recorded_cases<Input: DeserializeOwned>(lines: &str, answer: impl Fn(Input) -> Value) {
    assert!(!lines.is_empty());
    for line in lines.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let input = serde_json::from_value(case["input"].clone()).unwrap();
        assert_eq!(answer(input), case["expect"], "{}", case["id"]);
    }
}

fn model(id: &str, protocol: Protocol, capabilities: Option<CapabilityOverrides>) -> SdkModel {
    SdkModel::new(Descriptor { provider: "acme".into(), model: id.into(), protocol, capabilities })
}

#[test]
fn profiles_match_the_recorded_cases() {
    let lines = include_str!("../../../tests/conformance/deuz/profile.jsonl");
    check_recorded_cases(lines, |descriptor| json!(SdkModel::new(descriptor).profile()));
}

#[test]
fn calls_match_the_recorded_cases() {
    let lines = include_str!("../../../tests/conformance/deuz/call.jsonl");
    check_recorded_cases(lines, |call: Call| json!(call.outcome()));
}

#[test]
fn the_table_names_its_source_and_holds_no_stray_key() {
    let table: Value = serde_json::from_str(include_str!("../../../catalogs/deuz.json")).unwrap();
    assert_eq!(table["source"]["version"], VERSION);
    assert_eq!(table["source"]["commit"], COMMIT);
    assert_eq!(rows().len(), 77);

    for row in table["models"].as_array().unwrap() {
        for key in row.as_object().unwrap().keys() {
            let has_default = table["defaults"].get(key).is_some();
            let names_the_model = matches!(key.as_str(), "id" | "provider" | "protocol");
            assert!(has_default || names_the_model, "{key}");
        }
    }
}

#[test]
fn the_family_rule_reads_the_generation_as_text() {
    for id in ["claude-opus-005", "claude-haiku-10@x", "claude-fable-99999999999999999999999_"] {
        assert_eq!(model(id, Protocol::Anthropic, None).matched(), Match::Family, "{id}");
    }
    for id in ["claude-opus-5x", "claude-opus-4-9", "claude-opus-", "claude-opus-00", "claude-opus-٥"] {
        assert_eq!(model(id, Protocol::Anthropic, None).matched(), Match::Fallback, "{id}");
    }
}

#[test]
fn a_budgeted_call_sends_the_placeholder_cap() {
    let model = model("mystery", Protocol::Chat, None);

    let ordinary_call = json!(model.call(&Options::default()));
    assert_eq!(ordinary_call["fields"]["max_tokens"], Value::Null);

    let budgeted = Options { budgeted: true, ..Options::default() };
    let budgeted_call = json!(model.call(&budgeted));
    assert_eq!(budgeted_call["fields"]["max_tokens"], 4096);
    assert!(model.caveats(&budgeted)[0].starts_with("Documented only"));
}

#[test]
fn bad_input_is_told_what_is_expected() {
    for (options, expected_hint) in [
        (json!({"effort": "ultra"}), "`xhigh`"),
        (json!({"top_p": 1}), "`topP`"),
        (json!({"toolChoice": "any"}), "auto, none, required"),
    ] {
        let call = json!({"provider": "p", "model": "m", "protocol": "native", "options": options});
        let error = serde_json::from_value::<Call>(call).unwrap_err();
        assert!(error.to_string().contains(expected_hint), "{error}");
    }
}

#[test]
fn effort_clamps_agree_with_the_warnings_of_calls() {
    let mut ids: Vec<_> = rows().iter().map(|row| row.id.as_str()).collect();
    let ids_without_a_row = ["claude-opus-9", "gemini-3.7-pro", "gemini-3-new", "mystery"];
    ids.extend(ids_without_a_row);

    let mut rng = Rng::with_seed(23);
    for _ in 0..3000 {
        let claims = if rng.bool() { Some(random_claims(&mut rng)) } else { None };
        let id = ids[rng.usize(..ids.len())];
        let protocol = rng.choice(Protocol::ALL).unwrap();
        let model = model(id, protocol, claims);

        let mut effort_clamps = model.clamps();
        effort_clamps.retain(|clamp| clamp.setting == Setting::Effort);
        for effort in Effort::ALL {
            check_call_against_clamps(&model, effort, &effort_clamps);
        }
    }
}

/// Checks that a call with this effort does what the model's clamps say.
fn check_call_against_clamps(model: &SdkModel, effort: Effort, effort_clamps: &[Clamp]) {
    let options = Options { effort: Some(effort), ..Options::default() };
    let outcome = model.call(&options);
    let CallOutcome::Built { warnings, fields } = &outcome else { panic!("rejected: {model:?}") };
    let clamps: Vec<_> = effort_clamps.iter().filter(|clamp| clamp.from == effort.as_str()).collect();

    // The call warns about its effort just as the clamps for that effort say.
    let effort_warnings = warnings.iter().filter(|warning| warning.setting == Some(Setting::Effort));
    let given_warnings: Vec<_> = effort_warnings.map(|warning| warning.kind).collect();
    let promised_warnings: Vec<_> = clamps.iter().map(|clamp| clamp.warning).collect();
    assert_eq!(given_warnings, promised_warnings, "{effort}: {model:?}");

    // Those clamps count as triggered, and no others do.
    let triggered: Vec<_> = effort_clamps
        .iter()
        .filter(|clamp| clamp.is_triggered(&options, &outcome))
        .collect();
    assert_eq!(triggered, clamps);

    // The level that a clamp promises is the one that is sent.
    let promised_level = match clamps.first() {
        Some(clamp) => clamp.to.as_str(),
        None => effort.as_str(),
    };
    if let Some(&level) = model.levels.iter().find(|level| level.as_str() == promised_level) {
        let expected_json = match model.budget(level) {
            Some(budget) => budget.to_string(),
            None => format!("\"{level}\""),
        };
        assert!(json!(fields).to_string().contains(&expected_json), "{effort}: {model:?}");
    }
}

/// Random claims about reasoning and efforts.
fn random_claims(rng: &mut Rng) -> CapabilityOverrides {
    // The levels are in descending order, because a claim needn't be sorted.
    let mut levels = Vec::new();
    for level in Level::ALL.into_iter().rev() {
        if rng.bool() {
            levels.push(level);
        }
    }
    let treatments_of_none = [
        EffortNone::ModelDefault,
        EffortNone::Send,
        EffortNone::Disabled,
        EffortNone::BetweenTools,
        EffortNone::Lowest,
        EffortNone::Omit,
    ];
    CapabilityOverrides {
        reasoning: rng.choice([None, Some(true), Some(false)]).unwrap(),
        effort_wire: maybe_one_of(rng, &[EffortWire::BudgetTokens, EffortWire::OutputConfig]),
        effort_levels: if rng.bool() { Some(levels) } else { None },
        effort_default: maybe_one_of(rng, &Level::ALL),
        effort_none: maybe_one_of(rng, &treatments_of_none),
        ..CapabilityOverrides::default()
    }
}

/// One of the values, or `None` half of the time.
fn maybe_one_of<T: Copy>(rng: &mut Rng, values: &[T]) -> Option<T> {
    let value = rng.choice(values).copied();
    if rng.bool() { value } else { None }
}
