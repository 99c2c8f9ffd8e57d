//! Tests the built-in table of models, a team's own rows, and how a deployment's base, the model that it
//! runs, is found.

use super::row::RowFault;
use super::serving::KnownBase;
use super::*;
use crate::upstream::eigent::{Effort, Rules, Scope};

/// The models of a team whose `modelcap.toml` has this text. An error has the index of the faulty row.
fn team_models(text: &str) -> Result<Models, (usize, RowFault)> {
    #[derive(serde::Deserialize)]
    struct File {
        model: Vec<ModelRow>,
    }
    let file: File = toml::from_str(text).unwrap();
    Models::from_team_rows(&file.model)
}

#[test]
fn every_row_is_sound_and_has_its_sources_and_date() {
    let models = Models::built_in();
    assert!(models.all().count() > 250);
    for model in models.all() {
        assert!(model.efforts.as_ref().is_some_and(|efforts| efforts.is_sorted()), "{model:?}");
        assert!(model.maker.is_some(), "{model:?}");
        assert!(!model.sources.is_empty(), "{model:?}");
        assert!(model.checked.is_some(), "{model:?}");

        assert_eq!(models.find(&model.name), Some(model), "two rows have the name {}", model.name);
        for spelling in &model.spellings {
            assert_eq!(models.find(spelling), Some(model), "two rows have the spelling {spelling}");
        }
    }
}

#[test]
fn eigents_own_entries_decide_what_their_models_are_sent() {
    for entry in Rules::newest().built_in().entries() {
        let model = Models::built_in().find(&entry.model).unwrap();
        assert_eq!(model.certain_efforts(), entry.mapping.sent_efforts());
    }
}

#[test]
fn a_model_is_found_under_each_hosts_spelling() {
    let name_in_table = |spelling| Models::built_in().find(spelling).map(|model| model.name.as_str());
    for (spelling, model) in [
        ("gpt-oss:20b", "gpt-oss-20b"),
        ("gpt-oss:120b-cloud", "gpt-oss-120b"),
        ("openai/gpt-oss-20b", "gpt-oss-20b"),
        ("openai.gpt-oss-120b-1:0", "gpt-oss-120b"),
        ("anthropic/claude-opus-5.5", "claude-opus-5-5"),
        ("us.anthropic.claude-opus-4-6-v1", "claude-opus-4-6"),
        ("global.anthropic.claude-haiku-4-5-20251001-v1:0", "claude-haiku-4-5"),
        ("claude-sonnet-4-5@20250929", "claude-sonnet-4-5"),
        (" GPT-5.4-2026-03-05 ", "gpt-5.4"),
        ("azure/eu/gpt-5.4", "gpt-5.4"),
        ("gpt-35-turbo", "gpt-3.5-turbo"),
        ("ft:gpt-4o-mini-2024-07-18:acme::a1", "gpt-4o-mini"),
        ("z-ai/glm-5.3:free", "glm-5.3"),
        ("deepseek-v3", "deepseek-v3"),
        ("grok-4.5-latest", "grok-4.5"),
    ] {
        assert_eq!(name_in_table(spelling), Some(model), "{spelling}");
    }
    for name in ["gpt-5-2", "prod-luna-eu", "acme-gpt-6-luna", "mistral-small:24b", "", ":", "é.é:é-"] {
        assert_eq!(name_in_table(name), None, "{name}");
    }
}

const LUNA_REVISION: &str = "runs_gpt-6-luna_1";

/// A deployment's base, if an inventory says that Azure's `o3` runs GPT-4o and its `gpt-5` several models.
fn base_of(platform: &str, name: &str, revision: &str) -> Option<KnownBase> {
    let mut listings = Listings::default();
    for (listed_name, base) in
        [("o3", ListedBase::One("gpt-4o-2024-08-06".into())), ("gpt-5", ListedBase::Mixed)]
    {
        let listing = Listing { base, route: Route::Unstated };
        listings.by_scope.insert(Scope::new("azure", listed_name), listing);
    }
    let models = Models::built_in().with_listings(listings);
    models.serving(&Scope::new(platform, name), Some(revision)).base
}

fn known_base(name: &str, origin: BaseOrigin) -> Option<KnownBase> {
    Some(KnownBase { name: name.to_owned(), origin })
}

#[test]
fn the_base_comes_first_from_an_inventory() {
    assert_eq!(base_of("azure", "o3", LUNA_REVISION), known_base("gpt-4o", BaseOrigin::Inventory));
    assert_eq!(base_of("azure", "gpt-5", LUNA_REVISION), None);
}

#[test]
fn the_base_comes_next_from_the_name() {
    assert_eq!(base_of("azure", "gpt-5.4", "r1"), known_base("gpt-5.4", BaseOrigin::Name));
    assert_eq!(base_of("openai", "gpt-5.4", LUNA_REVISION), known_base("gpt-5.4", BaseOrigin::Name));
    // People choose the names on Azure, so there a revision that disagrees leaves the base unknown.
    assert_eq!(base_of("azure", "gpt-5.4", LUNA_REVISION), None);
}

#[test]
fn the_base_comes_last_from_the_revision() {
    assert_eq!(base_of("azure", "prod-luna-eu", "r1"), None);
    for revision in [LUNA_REVISION, "runs_gpt-6-luna_1.2", "runs_gpt-6-luna_2_hotfix"] {
        assert_eq!(
            base_of("azure", "prod-luna-eu", revision),
            known_base("gpt-6-luna", BaseOrigin::Revision)
        );
    }
}

#[test]
fn a_teams_rows_win_and_keep_what_they_leave_out() {
    let rows = r#"model = [
        { name = "GPT-6-sol", efforts = ["max", "low"] },
        { name = "House 9", efforts = ["high"] },
        { name = "vllm/team-qwen", keeps_responses = true },
    ]"#;
    let models = team_models(rows).unwrap();

    // The first row corrects a built-in model.
    let sol = models.find("gpt-6-sol").unwrap();
    assert_eq!(sol.certain_efforts(), [Effort::Low, Effort::Max]);
    assert!(sol.disputed.is_empty());
    assert!(sol.needs_responses.is_some());
    assert_eq!(models.all().filter(|model| model.name == "gpt-6-sol").count(), 1);

    // The second adds a model, which a revision can record although its name has a space.
    let house = models.find("house 9").unwrap();
    let revision = models.revision_for_model(house).unwrap();
    assert_eq!(revision, "runs_house-9_1");
    let serving = models.serving(&Scope::new("azure", "east"), Some(&revision));
    assert_eq!(serving.base.unwrap().name, "House 9");

    // The third holds for one deployment only.
    let keeps_responses = |name| models.serving(&Scope::new("vllm", name), None).keeps_responses("vllm");
    assert_eq!(keeps_responses("team-qwen"), Some(true));
    assert_eq!(keeps_responses("other"), Some(false));
}

#[test]
fn a_faulty_row_is_pointed_at() {
    for (row, fault) in [
        (r#"{ name = " " }"#, RowFault::Unnamed),
        (r#"{ name = "house-9" }"#, RowFault::NoEfforts),
        (r#"{ name = "O3", efforts = [] }"#, RowFault::Repeated),
        (r#"{ name = "a", efforts = ["low"], default = "max" }"#, RowFault::DefaultNotTaken),
        (r#"{ name = "a", efforts = ["low"], disputed = ["low"] }"#, RowFault::TakenAndDisputed),
    ] {
        let rows = format!(r#"model = [{{ name = "o3" }}, {row}]"#);
        assert_eq!(team_models(&rows).unwrap_err(), (1, fault));
    }
}
