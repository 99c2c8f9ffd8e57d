//! The lists, on small made-up files.

use serde_json::json;

use super::*;
use crate::upstream::eigent::Effort::*;
use crate::upstream::eigent::Transport;

fn litellm() -> ModelList {
    let file = json!({
        "sample_spec": {"litellm_provider": "one of many", "supports_reasoning": true},
        "fallback_generalizations": {"rules": []},
        "odd": [1, 2],
        "fern": {"litellm_provider": "openai", "supports_reasoning": true, "default_reasoning_effort": "high",
            "supports_xhigh_reasoning_effort": true, "supports_none_reasoning_effort": true},
        "azure/eu/fern": {"litellm_provider": "azure", "supports_reasoning": true, "mode": "responses",
            "supports_low_reasoning_effort": false},
        "fern-latest": {"alias_of": "fern"},
        "loop": {"alias_of": "loop"},
        "moss": {"litellm_provider": "openai", "supports_reasoning": true, "supports_max_reasoning_effort": "yes"},
        "azure/low/painter": {"litellm_provider": "azure", "mode": "image_generation"},
        "gpt-6-sol": {"litellm_provider": "openai", "reasoning_effort_levels": ["max", "minimal", "medium", "high"],
            "supports_xhigh_reasoning_effort": true, "supported_endpoints": ["/v1/responses", 7]},
    });
    ModelList::read(&file.to_string()).unwrap()
}

#[test]
fn flags_are_read_as_litellm_reads_them() {
    let list = litellm();
    let row = |platform, model| list.get(&Scope::new(platform, model)).unwrap();
    assert_eq!((list.name, list.search("").len()), (ListName::LiteLlm, 5));
    let fern = row("openai", "fern");
    assert_eq!(fern.efforts().unwrap(), [Low, Medium, High, Xhigh]);
    assert_eq!(fern.dropped, ["none"]);
    assert_eq!(fern.default.as_ref().unwrap().value, High);
    assert_eq!(row("openai", "fern-latest").efforts(), fern.efforts());
    let regional = row("azure", "fern");
    let notes: Vec<_> = regional.levels.iter().flatten().map(|level| &level.note[..9]).collect();
    assert_eq!(notes, ["assumed b", "assumed b", "inherited"]);
    assert_eq!(regional.transports.as_ref().unwrap().value, [Transport::Responses]);
    assert_eq!(row("openai", "moss").levels, None);
    assert_eq!(list.search("FERN azure"), [regional]);
}

#[test]
fn a_disagreement_names_its_source() {
    let (list, scope) = (litellm(), Scope::new("openai", "gpt-6-sol"));
    let entry = crate::upstream::eigent::Rules::newest().built_in().get(&scope).unwrap();
    assert_eq!(
        list.get(&scope).unwrap().disagreement(entry).unwrap(),
        "LiteLLM's gpt-6-sol lacks low, which the entry sends; it has max, which the entry never sends; \
         it lacks Chat Completions, which the entry declares."
    );
    assert_eq!(list.get(&Scope::new("openai", "moss")).unwrap().disagreement(entry), None);
}

#[test]
fn models_dev_gives_levels_and_no_url() {
    let effort = |values| json!([{"type": "toggle"}, {"type": "effort", "values": values}]);
    let file = json!({"odd": 1, "azure": {"api": "https://a.example", "models": {
        "fern": {"reasoning_options": effort(json!(["high", null, "none", "low", "https://a.example"]))},
        "moss": {"reasoning_options": [], "provider": {"shape": "responses", "api": "https://a.example"}},
        "reed": {"reasoning_options": effort(json!(["none"])), "provider": {"npm": "@ai-sdk/anthropic"}},
        "sedge": {"reasoning_options": "many", "provider": 3},
    }}});
    let list = ModelList::read(&file.to_string()).unwrap();
    let fern = list.get(&Scope::new("azure", "fern")).unwrap();
    assert_eq!(fern.efforts().unwrap(), [Low, High]);
    assert_eq!(fern.dropped, ["null", "none"]);
    assert_eq!(list.get(&Scope::new("anthropic", "reed")).unwrap().efforts(), Some(vec![]));
    assert_eq!(list.search("").iter().filter(|row| row.levels.is_none()).count(), 2);
    assert!(!format!("{list:?}").contains("example"));
}

#[test]
fn a_flag_proves_reasoning_and_a_twin_lends_its_list() {
    let file = json!({
        "search": {"litellm_provider": "openai", "supports_xhigh_reasoning_effort": true},
        "azure/search": {"litellm_provider": "azure", "supports_reasoning": false},
        "reed": {"litellm_provider": "deepseek", "reasoning_effort_levels": ["high", "max"]},
        "sambanova/reed": {"litellm_provider": "sambanova", "supports_reasoning": true},
        "reed-latest": {"alias_of": "reed"},
        "relay/old-reed": {"litellm_provider": "relay", "supports_reasoning": true},
        "relay/reed-latest": {"alias_of": "relay/old-reed"},
        "azure/eu/search": {"litellm_provider": "azure"},
        "azure_ai/claude-fern": {"litellm_provider": "azure_ai"},
    });
    let list = ModelList::read(&file.to_string()).unwrap();
    let row = |platform, model| list.get(&Scope::new(platform, model)).unwrap();
    assert_eq!(row("openai", "search").efforts().unwrap(), [Low, Medium, High, Xhigh]);
    let azure = list.search("azure search");
    assert!(
        azure[0].levels.is_none()
            && azure[1].levels.iter().flatten().all(|level| level.note.contains("inherited"))
    );
    assert_eq!(
        (azure[1].efforts().unwrap().len(), row("openai-compatible-model", "reed-latest").efforts().unwrap()),
        (4, vec![High, Max])
    );
    assert_eq!(row("samba-nova", "reed").efforts().unwrap(), [High, Max]);
    assert_eq!(row("samba-nova", "reed").levels.as_ref().unwrap()[0].note, "inherited from reed");
    assert_eq!(row("anthropic", "claude-fern").provider, "azure_ai");
    assert_eq!(list.search("azure/search")[0].id, "azure/search");
}

#[test]
fn resellers_that_disagree_are_all_shown() {
    let sold = |provider, levels| json!({"litellm_provider": provider, "reasoning_effort_levels": levels});
    let file = json!({
        "a/fern": sold("a", json!(["low"])), "bb/fern": sold("bb", json!(["low", "max"])),
        "a/moss": sold("a", json!(["low"])), "bb/moss": sold("bb", json!(["low"])),
    });
    let list = ModelList::read(&file.to_string()).unwrap();
    let [fern, moss] = ["fern", "moss"].map(|model| Scope::new("openai-compatible-model", model));
    assert_eq!((list.get(&fern), list.dispute(&moss)), (None, None));
    assert_eq!(
        list.dispute(&fern).unwrap(),
        "LiteLLM's providers disagree about fern: a has low; bb has low and max."
    );
    assert_eq!(list.get(&moss).unwrap().efforts().unwrap(), [Low]);
}

#[test]
fn a_providers_protocol_holds_for_its_models_and_images_are_no_chat() {
    let file = json!({"relay": {"npm": "@ai-sdk/anthropic", "models": {
        "fern": {}, "moss": {"provider": {"npm": "@ai-sdk/openai"}}, "painter": {"modalities": {"output": ["image"]}},
    }}});
    let list = ModelList::read(&file.to_string()).unwrap();
    let rows: Vec<_> = list.search("").iter().map(|row| (row.platform, row.model.as_str())).collect();
    assert_eq!(rows, [("anthropic", "fern"), ("openai-compatible-model", "moss")]);
}

#[test]
fn openrouter_and_anthropic_state_levels() {
    let list = ModelList::read(include_str!("../../../../tests/inventories/openrouter-models.json")).unwrap();
    let row = list.get(&Scope::new("openrouter", "fakelab/orchid-1")).unwrap();
    assert_eq!((list.name, row.efforts().unwrap()), (ListName::OpenRouter, vec![Low, High, Max]));
    assert_eq!((row.default.as_ref().unwrap().value, &row.dropped[..]), (High, &["none".to_owned()][..]));
    assert_eq!(list.search("").iter().filter(|row| row.levels.is_none()).count(), 2);

    let page = include_str!("../../../../tests/inventories/anthropic-v1-models.json");
    let list = ModelList::read(page).unwrap();
    let levels: Vec<_> = list.search("").iter().map(|row| row.efforts()).collect();
    assert_eq!(
        (list.name, levels, list.is_partial),
        (ListName::Anthropic, vec![Some(vec![Low, Medium, High]), None], false)
    );
    assert!(
        ModelList::read(&page.replace(r#""has_more": false"#, r#""has_more": true"#)).unwrap().is_partial
    );
}

#[test]
fn another_file_is_refused() {
    for text in [crate::upstream::eigent::Rules::newest().built_in_text(), "{}", "[]", "3"] {
        assert_eq!(ModelList::read(text).unwrap_err(), ListError::OtherFile);
    }
    assert_eq!(ModelList::read("{\n,").unwrap_err(), ListError::NotJson { line: 2, column: 1 });
}
