use super::row::RowFault;
use super::serving::BaseOrigin;
use super::*;
use crate::upstream::eigent::{Effort, Rules, Scope};

fn team(text: &str) -> Result<Models, (usize, RowFault)> {
    #[derive(serde::Deserialize)]
    struct File {
        model: Vec<ModelRow>,
    }
    Models::of_team(&toml::from_str::<File>(text).unwrap().model)
}

#[test]
fn every_row_is_sound_and_has_its_sources_and_date() {
    let models = Models::built_in();
    assert!(models.all().count() > 250);
    for model in models.all() {
        assert!(model.efforts.as_ref().is_some_and(|efforts| efforts.is_sorted()), "{model:?}");
        assert!(model.maker.is_some() && !model.sources.is_empty() && model.checked.is_some(), "{model:?}");
        for name in [&model.name].into_iter().chain(&model.spellings) {
            assert_eq!(models.find(name), Some(model), "two rows have the spelling {name}");
        }
    }
}

#[test]
fn eigents_own_entries_decide_what_their_models_are_sent() {
    for entry in Rules::newest().built_in().entries() {
        assert_eq!(
            Models::built_in().find(&entry.model).unwrap().certain_efforts(),
            entry.mapping.sent_levels()
        );
    }
}

#[test]
fn a_model_is_found_under_each_hosts_spelling() {
    let found = |name| Models::built_in().find(name).map(|model| &*model.name);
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
        assert_eq!(found(spelling), Some(model), "{spelling}");
    }
    for name in ["gpt-5-2", "prod-luna-eu", "acme-gpt-6-luna", "mistral-small:24b", "", ":", "é.é:é-"] {
        assert_eq!(found(name), None, "{name}");
    }
}

#[test]
fn the_base_is_the_inventorys_then_the_names_then_the_revisions() {
    let listing = |name, base| (Scope::new("azure", name), Listing { base, route: Route::Unstated });
    let listed =
        [listing("o3", ListedBase::One("gpt-4o-2024-08-06".into())), listing("gpt-5", ListedBase::Mixed)];
    let models = Models::built_in()
        .with_listings(Listings { by_scope: listed.into_iter().collect(), ..Listings::default() });
    let base = |platform, name, revision| {
        let base = models.serving(&Scope::new(platform, name), Some(revision)).base?;
        Some((base.name, base.origin))
    };
    let luna = "runs_gpt-6-luna_1";
    assert_eq!(base("azure", "o3", luna), Some(("gpt-4o".into(), BaseOrigin::Inventory)));
    assert_eq!(base("azure", "gpt-5", luna), None);
    assert_eq!(base("azure", "gpt-5.4", "r1"), Some(("gpt-5.4".into(), BaseOrigin::Name)));
    assert_eq!(base("openai", "gpt-5.4", luna), Some(("gpt-5.4".into(), BaseOrigin::Name)));
    assert_eq!(base("azure", "gpt-5.4", luna), None, "people choose the names there, and the two disagree");
    assert_eq!(base("azure", "prod-luna-eu", "r1"), None);
    for revision in [luna, "runs_gpt-6-luna_1.2", "runs_gpt-6-luna_2_hotfix"] {
        assert_eq!(
            base("azure", "prod-luna-eu", revision),
            Some(("gpt-6-luna".into(), BaseOrigin::Revision))
        );
    }
}

#[test]
fn a_teams_rows_win_and_keep_what_they_leave_out() {
    let models = team(
        r#"model = [
        { name = "GPT-6-sol", efforts = ["max", "low"] },
        { name = "House 9", efforts = ["high"] },
        { name = "vllm/team-qwen", keeps_responses = true },
    ]"#,
    )
    .unwrap();
    let sol = models.find("gpt-6-sol").unwrap();
    assert_eq!((sol.certain_efforts(), sol.disputed.len()), (&[Effort::Low, Effort::Max][..], 0));
    assert!(sol.needs_responses.is_some());
    assert_eq!(models.all().filter(|model| model.name == "gpt-6-sol").count(), 1);

    let revision = models.revision_recording(models.find("house 9").unwrap()).unwrap();
    assert_eq!(revision, "runs_house-9_1");
    assert_eq!(models.serving(&Scope::new("azure", "east"), Some(&revision)).base.unwrap().name, "House 9");

    let keeps = |name| models.serving(&Scope::new("vllm", name), None).keeps_responses("vllm");
    assert_eq!([keeps("team-qwen"), keeps("other")], [Some(true), Some(false)]);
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
        assert_eq!(team(&format!(r#"model = [{{ name = "o3" }}, {row}]"#)).unwrap_err(), (1, fault));
    }
}
