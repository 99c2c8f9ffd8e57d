//! The conformance vectors, and the agreement of profiles with calls.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::*;

fn check_vectors<I: DeserializeOwned>(lines: &str, answer: impl Fn(I) -> Value) {
    assert!(!lines.is_empty());
    for line in lines.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let input = serde_json::from_value(case["input"].clone()).unwrap();
        assert_eq!(answer(input), case["expect"], "{}", case["id"]);
    }
}

fn model(id: &str, protocol: Protocol, capabilities: Option<Claims>) -> Model {
    Model::new(Descriptor { provider: "acme".into(), model: id.into(), protocol, capabilities })
}

#[test]
fn profile_vectors() {
    let lines = include_str!("../../../tests/conformance/deuz/profile.jsonl");
    check_vectors(lines, |descriptor| json!(Model::new(descriptor).profile()));
}

#[test]
fn call_vectors() {
    check_vectors(include_str!("../../../tests/conformance/deuz/call.jsonl"), |call: Call| {
        json!(call.outcome())
    });
}

#[test]
fn the_table_names_its_source_and_holds_no_stray_key() {
    let table: Value = serde_json::from_str(include_str!("../../../catalogs/deuz.json")).unwrap();
    assert_eq!([&table["source"]["version"], &table["source"]["commit"]], [VERSION, COMMIT]);
    assert_eq!(rows().len(), 77);
    for key in table["models"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|row| row.as_object().unwrap().keys())
    {
        assert!(
            table["defaults"].get(key).is_some() || ["id", "provider", "protocol"].contains(&&**key),
            "{key}"
        );
    }
}

#[test]
fn the_family_rule_reads_the_generation_as_text() {
    let matched = |id| model(id, Protocol::Anthropic, None).matched;
    for id in ["claude-opus-005", "claude-haiku-10@x", "claude-fable-99999999999999999999999_"] {
        assert_eq!(matched(id), Match::Family, "{id}");
    }
    for id in ["claude-opus-5x", "claude-opus-4-9", "claude-opus-", "claude-opus-00", "claude-opus-٥"] {
        assert_eq!(matched(id), Match::Fallback, "{id}");
    }
}

#[test]
fn a_budgeted_call_sends_the_placeholder_cap() {
    let model = model("mystery", Protocol::Chat, None);
    let cap = |options: &Options| json!(model.call(options))["fields"]["max_tokens"].clone();
    let budgeted = Options { budgeted: true, ..Options::default() };
    assert_eq!(cap(&Options::default()), Value::Null);
    assert_eq!(cap(&budgeted), 4096);
    assert!(model.caveats(&budgeted)[0].starts_with("Documented only"));
}

#[test]
fn bad_input_is_told_what_is_expected() {
    let error = |options| {
        let call = json!({"provider": "p", "model": "m", "protocol": "native", "options": options});
        serde_json::from_value::<Call>(call).unwrap_err().to_string()
    };
    assert!(error(json!({"effort": "ultra"})).contains("`xhigh`"));
    assert!(error(json!({"top_p": 1})).contains("`topP`"));
    assert!(error(json!({"toolChoice": "any"})).contains("auto, none, required"));
}

fn random_claims(rng: &mut fastrand::Rng) -> Claims {
    use EffortNone::*;
    let levels = Level::ALL.into_iter().rev().filter(|_| rng.bool()).collect();
    let nones = [ModelDefault, Send, Disabled, BetweenTools, Lowest, Omit];
    Claims {
        reasoning: rng.choice([None, Some(true), Some(false)]).flatten(),
        effort_wire: rng
            .choice([EffortWire::BudgetTokens, EffortWire::OutputConfig])
            .filter(|_| rng.bool()),
        effort_levels: rng.bool().then_some(levels),
        effort_default: rng.choice(Level::ALL).filter(|_| rng.bool()),
        effort_none: rng.choice(nones).filter(|_| rng.bool()),
        ..Claims::default()
    }
}

#[test]
fn effort_clamps_agree_with_the_warnings_of_calls() {
    let mut rng = fastrand::Rng::with_seed(23);
    let strangers = ["claude-opus-9", "gemini-3.7-pro", "gemini-3-new", "mystery"];
    let ids: Vec<_> = rows().iter().map(|row| row.id.as_str()).chain(strangers).collect();
    for _ in 0..3000 {
        let claims = rng.bool().then(|| random_claims(&mut rng));
        let model = model(ids[rng.usize(..ids.len())], rng.choice(Protocol::ALL).unwrap(), claims);
        let clamps: Vec<_> = model.clamps().into_iter().filter(|c| c.setting == Setting::Effort).collect();
        for effort in Effort::ALL {
            let options = Options { effort: Some(effort), ..Options::default() };
            let outcome = model.call(&options);
            let CallOutcome::Built { warnings, fields } = &outcome else { panic!("rejected: {model:?}") };
            let warned = warnings.iter().filter(|w| w.setting == Some(Setting::Effort)).map(|w| w.kind);
            let listed: Vec<_> = clamps.iter().filter(|clamp| clamp.from == effort.to_string()).collect();
            assert!(warned.eq(listed.iter().map(|clamp| clamp.warning)), "{effort}: {model:?}");
            assert!(
                clamps
                    .iter()
                    .filter(|c| c.is_triggered(&options, &outcome))
                    .eq(listed.iter().copied())
            );

            // The level that a clamp promises is the one on the wire.
            let promised = listed.first().map_or(effort.to_string(), |clamp| clamp.to.clone());
            if let Some(level) = model.levels.iter().find(|level| level.to_string() == promised) {
                let sent = model.budget(*level).map_or(format!("\"{level}\""), |budget| budget.to_string());
                assert!(json!(fields).to_string().contains(&sent), "{effort}: {model:?}");
            }
        }
    }
}
