//! The inspector as the window and the command line use it.

use std::sync::Arc;

use serde_json::{Value, json};

use super::matrix::{Extra, Heading, MatrixModel, MatrixOptions};
use super::*;
use crate::base::report::Markup;
use crate::upstream::deuz::{Feature, Mode, Protocol};
use crate::upstream::eigent::agent::{Agent, Url};
use crate::upstream::eigent::{Catalog, Effort, Entry, Release, Rules};
use crate::upstream::models::Models;
use crate::upstream::wire::{End, Grid, Outcome};

fn ask(platform: &str, model: &str, effort: &str) -> Question {
    Question { effort: (!effort.is_empty()).then(|| effort.to_owned()), ..Question::new(platform, model) }
}

fn built_in() -> Option<&'static Catalog> {
    Some(Rules::newest().built_in())
}

fn answer(question: &Question) -> Answer {
    Answer::new(built_in(), question, Rules::newest(), Models::built_in())
}

/// The question with a copy of a built-in entry as its override.
fn registered(question: Question, tools_go_to_responses: bool) -> Question {
    let mut entry = Rules::newest().built_in().entries()[0].renamed(&question.platform, &question.model);
    entry.tools_transport.take_if(|_| !tools_go_to_responses);
    Question { capability_override: json!(entry), ..question }
}

fn every_format(answer: &Answer) -> String {
    let short = answer.to_short(&Files::default(), Markup::Markdown);
    let beside = SideBySide::new(std::slice::from_ref(answer)).written(Markup::Text);
    format!(
        "{}{}{}{short}{beside}",
        answer.written(Markup::Text),
        answer.written(Markup::Markdown),
        answer.to_json()
    )
}

#[test]
fn the_headline_says_what_happens() {
    let cases = [
        ("gpt-6-sol", "max", true, "max is rejected: its entry allows only low, medium and high"),
        ("gpt-6-luna", " Ultra", false, "max is sent as asked on Responses"),
        ("gpt-6-luna", "", false, "The default effort, medium, is sent as medium on Responses"),
        (
            "o3",
            "max",
            false,
            "max is clamped to high on Chat Completions: from its name, Eigent guesses that it takes only low, medium and high",
        ),
        ("mystery", "low", false, "low is recorded but not sent: Eigent doesn't know this model"),
        ("o3", "none", true, "\"none\" is rejected: Eigent's efforts are low, medium, high, xhigh and max"),
    ];
    for (model, effort, rejected, headline) in cases {
        let answer = answer(&ask("openai", model, effort));
        assert_eq!((&*answer.headline(), answer.fails()), (headline, rejected));
    }
    assert!(
        Answer::new(None, &ask("openai", "o3", ""), Rules::newest(), Models::built_in())
            .headline()
            .starts_with("Every model is rejected")
    );
}

#[test]
fn a_rejection_has_its_body_and_an_unconfirmed_digest_is_marked() {
    let json = answer(&ask("openai", "gpt-6-sol", "max")).to_json();
    assert_eq!(json["eigent"]["rejection"]["http_422"]["detail"]["code"], "unsupported_thinking_effort");
    assert!(json["eigent"]["digest"]["notes"][0].as_str().unwrap().contains("placeholder"));
    assert_eq!(json["eigent"]["request"], Value::Null);
}

#[test]
fn the_payload_is_shown_as_it_is_hashed() {
    let answer = answer(&ask("azure", "gpt-6-astra", ""));
    assert_eq!(answer.to_json()["eigent"]["digest"]["payload"], answer.eigent.capability.unwrap().payload());
}

#[test]
fn sent_means_on_the_wire() {
    let cases = [
        ("anthropic", true, Outcome::Fails, "has no Responses", "nothing (fails in the client)"),
        ("anthropic", false, Outcome::Dropped, "calls Messages", "nothing (dropped by the client)"),
        ("mistral", false, Outcome::Fails, "takes no effort", "nothing (fails in the client)"),
        ("Azure", true, Outcome::Fails, "Did you mean azure?", "nothing (fails in the client)"),
        (
            "aws-bedrock-converse",
            false,
            Outcome::AsAsked,
            "on Converse",
            "max in additionalModelRequestFields.reasoning_effort",
        ),
        ("cohere", true, Outcome::NotEstablished, "isn't established", "not established"),
    ];
    for (platform, to_responses, outcome, said, sent) in cases {
        let answer = answer(&registered(ask(platform, "m", "max"), to_responses));
        assert_eq!((answer.eigent.trip.outcome(), answer.fails()), (outcome, outcome == Outcome::Fails));
        assert!(answer.headline().contains(said), "{}", answer.headline());
        assert_eq!(answer.to_json()["eigent"]["effort"]["sent"], sent);
    }
}

#[test]
fn model_parameters_are_followed_to_the_wire() {
    let wire = |question: Question, config| {
        answer(&Question { config, ..question }).to_json()["eigent"]["wire"].take()
    };
    let today = wire(ask("azure", "m", ""), json!({"stop": ["x"], "seed": 1}));
    assert!(
        today["notes"][0]
            .as_str()
            .unwrap()
            .ends_with("would make every call fail on stop and seed.")
    );
    let moved = wire(registered(ask("azure", "m", ""), true), json!({"stop": ["x"], "seed": 1}));
    assert_eq!((&moved["failing"], &moved["stage"]), (&json!("stop and seed"), &json!("call")));
    assert_eq!(wire(ask("openai", "o3", ""), json!({"temperature": 0}))["dropped"], "temperature");
    assert!(wire(ask("openai", "gpt-6-luna", ""), json!({})).to_string().contains("stored"));
    assert_eq!(wire(ask("openai", "gpt-6-luna", ""), json!({"store": false}))["notes"], Value::Null);
}

#[test]
fn claudes_cure_says_what_else_it_needs() {
    let question = ask("anthropic", "claude-opus-5-5", "max");
    let cure = answer(&question).eigent.cure.unwrap();
    assert_eq!((cure.levels.len(), cure.needs_default_effort, cure.needs_plain_model), (5, false, false));
    let cured =
        answer(&Question { config: serde_json::from_str(&cure.parameters()).unwrap(), ..question.clone() });
    assert_eq!((cured.eigent.trip.sent_effort().unwrap().value.as_str(), &cured.eigent.cure), ("max", &None));
    assert!(
        answer(&registered(question.clone(), true))
            .eigent
            .cure
            .unwrap()
            .needs_plain_model
    );
    assert!(
        Answer::new(built_in(), &question, &Rules::of(Release::V1_0_5), Models::built_in())
            .eigent
            .cure
            .unwrap()
            .needs_default_effort
    );
    assert_eq!(Answer::new(None, &question, Rules::newest(), Models::built_in()).eigent.cure, None);
}

#[test]
fn one_line_says_where_releases_differ() {
    let notes = |model, effort| answer(&ask("openai", model, effort)).release_notes();
    assert_eq!(notes("o3", "max"), ["Releases differ: on 1.0.5, the task is rejected."]);
    assert!(notes("o3", "high").is_empty());
    assert!(
        notes("gpt-6-sol", "low")[0]
            .contains("on 1.0.5, the task is rejected; on 1.0.4 or older, the task runs with no")
    );
    let old = Answer::new(
        built_in(),
        &ask("openai", "gpt-6-luna", "max"),
        &Rules::of(Release::BeforeCatalogs),
        Models::built_in(),
    );
    assert!(old.release_notes()[0].contains("do nothing") && old.section(Topic::Digest).is_none());
    assert_eq!(old.release(), "For Eigent 1.0.4 or older (as chosen)");
}

#[test]
fn the_engines_differ_on_astra_at_max() {
    let json = answer(&ask("openai", "gpt-6-astra", "max")).to_json();
    assert_eq!(json["differences"]["notes"], json!(["max is sent as max by Eigent and as xhigh by Deuz."]));
    let clamps = json["deuz"]["clamps"]["rows"].as_array().unwrap();
    let triggered: Vec<_> = clamps
        .iter()
        .filter(|row| row["triggered"] == "yes")
        .map(|row| &row["to"])
        .collect();
    assert_eq!(triggered, ["xhigh"]);
}

#[test]
fn deuz_is_asked_where_it_knows_the_model() {
    let route = |question| {
        let route = answer(&question).deuz.route;
        (route.protocol, route.better)
    };
    let gemini = ask("gemini", "gemini-3.1-pro-preview", "");
    assert_eq!(route(gemini.clone()), (Protocol::Native, None));
    assert_eq!(
        route(Question { deuz_protocol: Some(Protocol::Chat), ..gemini }),
        (Protocol::Chat, Some(Protocol::Native))
    );
    assert_eq!(route(ask("openai", "gpt-6.1-sol", "")), (Protocol::Responses, None));
    assert_eq!(route(ask("azure", "gpt-6.1-sol", "")), (Protocol::Chat, Some(Protocol::Responses)));
    assert_eq!(answer(&ask("aws-bedrock-converse", "m", "")).deuz.route.provider, "bedrock");
}

#[test]
fn an_unknown_model_is_unknown_and_a_claim_is_labelled() {
    let question = ask("ollama", "mystery", "high");
    let capabilities = answer(&question).to_json()["deuz"]["capabilities"].take();
    assert!(capabilities.as_object().unwrap().values().all(|known| known == "unknown"));
    let question = Question {
        claims: claims("{ tools: true, maxOutput: 32_000, usagePerChunk: true }").unwrap(),
        ..question
    };
    let claimed = answer(&question);
    assert_eq!(
        claimed.to_json()["deuz"]["limits"]["claimed"],
        json!(["maximum_output", "default_output_cap"])
    );
    assert!(claimed.written(Markup::Text).contains("32,000 tokens (claimed)"));
    assert!(claimed.to_short(&Files::default(), Markup::Text).contains("Claimed"));
    assert!(
        !answer(&question.about("anthropic", "claude-opus-5-5"))
            .written(Markup::Text)
            .contains("claimed")
    );
}

#[test]
fn the_rest_of_the_manuals_shows_where_it_applies() {
    let text = |model| answer(&ask("anthropic", model, "")).written(Markup::Text);
    assert!(
        ["doesn't think in that turn", "top_k", "strict"]
            .iter()
            .all(|it| text("claude-haiku-5-5").contains(it))
    );
    assert!(text("claude-mystery").contains("maxOutputTokens on the call, or claim maxOutput"));
    assert!(!text("claude-opus-5-5").contains("placeholder of"));
}

#[test]
fn a_structured_call_needs_tools_off_and_shows_only_wire_fields() {
    let fields = |question: &Question| answer(question).to_json()["deuz"]["call"]["fields"].take();
    let mut question = ask("anthropic", "claude-opus-5-5", "");
    question.options.mode = Some(Mode::Tool);
    assert_eq!(fields(&question), Value::Null);
    question.tools = false;
    assert_eq!(
        fields(&question),
        json!({"max_tokens": 128_000, "output_config": {"format": {"type": "json_schema"}}})
    );
}

#[test]
fn a_configured_effort_passes_through_except_on_cloud() {
    let question =
        Question { config: json!({"thinking_effort": "minimal"}), ..ask("openai", "mystery", "high") };
    assert_eq!(answer(&question).eigent.trip.sent_effort().unwrap().value, "minimal");
    let cloud = answer(&Question { cloud: true, ..question.clone() });
    assert!(matches!(cloud.eigent.trip.end, End::NotBuilt(_)) && cloud.headline().contains("Cloud"));
    assert!(
        answer(&Question { config: json!([]), ..question })
            .headline()
            .ends_with("must be a JSON object")
    );
}

#[test]
fn each_kind_of_agent_has_its_own_headline() {
    let managed = |model| answer(&Question { agent: Agent::Managed, ..ask("openai", model, "max") });
    assert!(managed("o3").headline().starts_with("max is rejected for a managed agent"));
    assert_eq!(managed("gpt-6-luna").to_json()["eigent"]["rejection"]["code"], "agent_profile_unsupported");
    let mut question = Question { agent: Agent::Custom, ..ask("openai", "o3", "max") };
    assert!(answer(&question).headline().starts_with("max is clamped"));
    question.custom.url = Url::Other;
    let answer = answer(&registered(question, true));
    assert!(answer.headline().starts_with("The custom agent sends no effort"));
    assert_eq!(answer.to_json()["eigent"]["effort"]["sent"], "nothing (a custom agent)");
    assert!(answer.written(Markup::Text).contains("It loses the task's override"));
}

#[test]
fn side_by_side_marks_what_differs() {
    let with = registered(ask("openai", "o3", "max"), true);
    let beside = SideBySide::new(&[answer(&with), answer(&with.without_override())]);
    assert_eq!(beside.headings, ["openai/o3 with the override", "openai/o3 without it"]);
    let line = |topic, id| {
        beside
            .lines
            .iter()
            .find(|line| (line.topic, line.name.id) == (topic, id))
            .unwrap()
    };
    assert_eq!(line(Topic::Grid, "max").cells, ["max (fails at the provider)", "high (clamped)"]);
    assert_eq!([line(Topic::Grid, "max").differs, line(Topic::Grid, "low").differs], [true, false]);
    assert!(line(Topic::Wire, "endpoint").differs);
}

#[test]
fn an_override_for_another_model_names_both_scopes() {
    let capability_override = json!(Rules::newest().built_in().entries()[0]);
    let headline = answer(&Question { capability_override, ..ask("azure", "mine", "") }).headline();
    assert!(headline.contains("openai/gpt-6-astra") && headline.contains("azure/mine"), "{headline}");
}

#[test]
fn a_starting_override_sends_what_is_sent_now() {
    let wire = |grid: &Grid| {
        grid.columns.each_ref().map(|column| {
            column
                .capability
                .clone()
                .map(|c| (c.transport, c.mapping.sent_levels()))
                .unwrap()
        })
    };
    let codex = Question { codex: true, ..ask("openai", "mystery", "") };
    for mut question in [ask("openai", "gpt-6-sol", ""), codex] {
        let entry = overrides::start(built_in(), &question, Rules::newest(), Models::built_in())
            .unwrap()
            .entry;
        assert_eq!(Entry::from_plain_text(&overrides::bare(&entry)).unwrap().0, entry);
        question.extra_params =
            serde_json::from_str::<Value>(&overrides::wrapped(&entry)).unwrap()["extra_params"].take();
        let eigent = answer(&question).eigent;
        assert_eq!(wire(&eigent.grid), wire(&eigent.grid_without_override.unwrap()));
    }
}

#[test]
fn a_chat_body_loses_its_secrets_and_keeps_its_meaning() {
    let private = json!({
        "api_key": "hush", "default_headers": {"X-Team": "hush"}, "azure_ad_token": "hush",
        "base_url": "hush.example",
        "model_config_dict": {
            "extra_headers": {"a": "hush"}, "hooks": ["https://hush.example"], "max_tokens": 5,
        },
    });
    let entry = Rules::newest().built_in().entries()[0].renamed("zhipuai", "glm-5.3");
    let mut extra_params = private.clone();
    extra_params["api_mode"] = json!("responses");
    extra_params["model_capability"] = json!(entry);
    let custom = json!({"api_key": "hush", "api_url": "https://hush.example", "extra_params": private});
    let body = json!({
        "model_platform": "z.ai", "model_type": "glm-5.3", "thinking_effort": "ultra", "question": "hush",
        "api_key": "hush", "api_url": "https://hush.example/eigent-proxy", "extra_params": extra_params,
        "model_config_dict": {
            "extra_body": {"password": "hush", "note": "sk-hush0123456789abcdefABCDEF0123456789"},
        },
        "new_agents": [{"custom_model_config": null}, {"custom_model_config": custom}],
    });
    let question = Question::from_chat(&body).unwrap();
    assert!(!format!("{question:?}").contains("hush"), "{question:?}");
    assert!(question.cloud && question.custom.own_key && question.custom.url == Url::Other);
    assert_eq!((&question.api_mode, &question.capability_override), (&json!("responses"), &json!(entry)));
    let answer = answer(&question);
    assert_eq!(answer.eigent.trip.admission.unwrap().sent, Some(Effort::Max));
    assert_eq!(answer.eigent.agent_config["max_tokens"], 5);
    assert!(Question::from_chat(&json!([1])).is_err());
}

#[test]
fn typed_secrets_and_markup_do_not_reach_a_report() {
    let key = "AIzaHush0123456789abcdefABCDEF012345678";
    let config = json!({"api_key": "hush", "reasoning_effort": key, "extra_body": {"reasoning": {key: 1}}});
    let question = Question { config, api_mode: json!("responses"), ..ask(key, key, "") };
    for question in
        [Question { api_mode: json!(key), ..question.clone() }, ask("openai", "o3", key), question]
    {
        let text = every_format(&answer(&question));
        assert!(!text.to_lowercase().contains("hush"), "{text}");
    }
    let answer = answer(&ask("a|b", "<b>\u{1b}[2J\n# x", "@ann"));
    assert!(!answer.written(Markup::Text).contains('\u{1b}'));
    assert!(answer.written(Markup::Markdown).starts_with("## a\\|b/&lt;b&gt;"));
}

#[test]
fn an_unknown_name_gets_near_misses() {
    let first = |platform, model| {
        let misses = answer(&ask(platform, model, "")).near_misses;
        misses
            .first()
            .map(|miss| format!("{}/{}", miss.platform, miss.model))
            .unwrap_or_default()
    };
    assert_eq!(first("azure", "gpt-6-lnua"), "azure/gpt-6-luna");
    assert_eq!(first("opnai", "gpt-6-sol"), "openai/gpt-6-sol");
    assert_eq!(first("openai", "gpt-6-astra-2026-09-11"), "openai/gpt-6-astra");
    assert_eq!(first("anthropic", "Claude-Opus-4-8"), "anthropic/claude-opus-4-8");
    assert_eq!([first("openai", "gpt-6-luna"), first("openai", "gpt-5.5"), first("", "")], ["", "", ""]);
}

#[test]
fn completion_draws_on_both_engines_and_stays_short() {
    let like = &Rules::newest().built_in().entries()[0];
    let entries = (0..10_000).map(|n| Arc::new(like.renamed("azure", &format!("team-{n}"))));
    let catalog = Catalog::new("big".into(), entries);
    assert_eq!(suggest::models(Some(&catalog), "azure", "TEAM").len(), 12);
    assert_eq!(suggest::models(Some(&catalog), "gemini", "flash")[0].model, "gemini-3.5-flash");
    assert_eq!(suggest::platforms(Some(&catalog), "a")[0].name, "azure");
    assert_eq!(suggest::platforms(None, "Qwen")[0].name, "tongyi-qianwen");
    assert_eq!(suggest::platforms(None, "z.")[0].entry_name(), "zhipuai");
    assert_eq!(
        Answer::new(Some(&catalog), &ask("azure", "taem-9999", ""), Rules::newest(), Models::built_in())
            .near_misses[0]
            .model,
        "team-9999"
    );
}

#[test]
fn every_cell_of_the_matrix_agrees_with_its_answer() {
    let like = &Rules::newest().built_in().entries()[0];
    let entries = ["Azure", "anthropic", "aws-bedrock-converse", "grok", "google", "xai"];
    let catalog = Catalog::new("r".into(), entries.map(|platform| Arc::new(like.renamed(platform, "m"))));
    for rules in Vec::from_iter(Release::all().map(Rules::of)) {
        for model in MatrixOptions::default().models(Some(&catalog), &rules, Models::built_in()) {
            for (heading, tools) in [(Heading::EffortNone, false), (Heading::Effort(Effort::Max), true)] {
                let outcome = model.cell(heading, tools, &rules, Models::built_in()).outcome.unwrap();
                let Answer { eigent, deuz, .. } =
                    Answer::new(Some(&catalog), &model.question(heading, tools), &rules, Models::built_in());
                let MatrixModel::Deuz(row) = model else {
                    assert_eq!(outcome, (&eigent.trip).into(), "{model:?}");
                    continue;
                };
                assert!(deuz.is_known() && deuz.route.protocol == row.protocol, "{row:?}");
                assert_eq!(outcome == Outcome::NotSent.into(), deuz.written.is_none(), "{row:?}");
            }
        }
    }
}

#[test]
fn the_matrix_filters_by_several_names_and_sorts() {
    let cells = |filter: &str, sort| {
        let view =
            MatrixOptions { filter: filter.into(), sort, descending: true, ..MatrixOptions::default() };
        let cell = |model: &MatrixModel| {
            format!("{} {}", model.model(), model.cell(sort, true, Rules::newest(), Models::built_in()).text)
        };
        view.models(built_in(), Rules::newest(), Models::built_in())
            .iter()
            .map(cell)
            .collect::<Vec<_>>()
    };
    let max = Heading::Effort(Effort::Max);
    assert_eq!(cells("EIGENT azure", max), ["gpt-6-sol rejected", "gpt-6-astra max", "gpt-6-luna max"]);
    let expected = ["claude-opus-5-5 1,000,000 tokens", "gpt-6-sol unknown"];
    assert_eq!(cells("azure sol, opus-5-5", Heading::Feature(Feature::ContextWindow)), expected);
    assert_eq!(cells("haiku-5-5 opus-5-5", max).len(), 2);
    assert_eq!(
        MatrixOptions { extras: Extra::ALL.into(), ..MatrixOptions::default() }
            .headings()
            .len(),
        9 + 1 + 2 + 7
    );
}
