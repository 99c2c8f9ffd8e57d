//! Tests of the inspector's lists of models: near misses, completions and the matrix.

use super::{answer, answer_from, built_in, catalog_of, entry_for};
use crate::tools::inspect::matrix::{ExtraColumns, Heading, MatrixModel, MatrixOptions};
use crate::tools::inspect::{Answer, Question, suggest};
use crate::upstream::deuz::Feature;
use crate::upstream::eigent::{Catalog, Effort, Release, Rules};
use crate::upstream::models::Models;
use crate::upstream::wire::EffortOutcome;

/// The best near miss for these names, as `platform/model`.
fn best_near_miss(platform: &str, model: &str) -> Option<String> {
    let answer = answer(&Question::new(platform, model));
    let miss = answer.near_misses.first()?;
    Some(format!("{}/{}", miss.platform, miss.model))
}

#[test]
fn an_unknown_name_gets_near_misses() {
    assert_eq!(best_near_miss("azure", "gpt-6-lnua").unwrap(), "azure/gpt-6-luna");
    assert_eq!(best_near_miss("opnai", "gpt-6-sol").unwrap(), "openai/gpt-6-sol");
    assert_eq!(best_near_miss("openai", "gpt-6-astra-2026-09-11").unwrap(), "openai/gpt-6-astra");
    assert_eq!(best_near_miss("anthropic", "Claude-Opus-4-8").unwrap(), "anthropic/claude-opus-4-8");
}

#[test]
fn a_known_or_empty_name_gets_no_near_misses() {
    assert_eq!(best_near_miss("openai", "gpt-6-luna"), None);
    assert_eq!(best_near_miss("openai", "gpt-5.5"), None);
    assert_eq!(best_near_miss("", ""), None);
}

#[test]
fn suggestions_come_from_the_catalog_and_from_deuz_and_stay_few() {
    let catalog = catalog_of((0..10_000).map(|number| entry_for("azure", &format!("team-{number}"))));

    assert_eq!(suggest::models(Some(&catalog), "azure", "TEAM").len(), 12);
    assert_eq!(suggest::models(Some(&catalog), "gemini", "flash")[0].model, "gemini-3.5-flash");
    assert_eq!(suggest::platforms(Some(&catalog), "a")[0].name, "azure");

    let with_typo = answer_from(Some(&catalog), &Question::new("azure", "taem-9999"));
    assert_eq!(with_typo.near_misses[0].model, "team-9999");
}

#[test]
fn a_platform_is_completed_by_its_label_or_its_alias() {
    assert_eq!(suggest::platforms(None, "Qwen")[0].name, "tongyi-qianwen");
    assert_eq!(suggest::platforms(None, "z.")[0].entry_name(), "zhipuai");
}

/// Checks that a cell of the matrix agrees with the answer that a click on it opens.
fn assert_cell_agrees(catalog: &Catalog, rules: &Rules, model: &MatrixModel, heading: Heading, tools: bool) {
    let outcome = model.cell(heading, tools, rules, Models::built_in()).outcome.unwrap();
    let answer = Answer::new(Some(catalog), &model.question(heading, tools), rules, Models::built_in());
    match model {
        MatrixModel::Entry(_) => assert_eq!(outcome, (&answer.eigent.simulation).into(), "{model:?}"),
        MatrixModel::Deuz(row) => {
            assert!(answer.deuz.is_known(), "{row:?}");
            assert_eq!(answer.deuz.route.protocol, row.protocol, "{row:?}");

            let cell_says_not_sent = outcome == EffortOutcome::NotSent.into();
            assert_eq!(cell_says_not_sent, answer.deuz.sent_effort.is_none(), "{row:?}");
        }
    }
}

#[test]
fn every_cell_of_the_matrix_agrees_with_its_answer() {
    let platforms = ["Azure", "anthropic", "aws-bedrock-converse", "grok", "google", "xai"];
    let catalog = catalog_of(platforms.map(|platform| entry_for(platform, "m")));

    for release in Release::all() {
        let rules = Rules::of(release);
        for model in MatrixOptions::default().rows(Some(&catalog), &rules, Models::built_in()) {
            for (heading, tools) in [(Heading::EffortNone, false), (Heading::Effort(Effort::Max), true)] {
                assert_cell_agrees(&catalog, &rules, &model, heading, tools);
            }
        }
    }
}

/// The matrix's rows for a filter, sorted by one column in descending order. Each is the model's name,
/// followed by its cell in that column.
fn descending_rows(filter: &str, sort: Heading) -> Vec<String> {
    let options = MatrixOptions { filter: filter.into(), sort, descending: true, ..MatrixOptions::default() };
    let mut rows = Vec::new();
    for model in options.rows(Some(built_in()), Rules::newest(), Models::built_in()) {
        let cell = model.cell(sort, options.tools, Rules::newest(), Models::built_in());
        rows.push(format!("{} {}", model.model(), cell.text));
    }
    rows
}

#[test]
fn the_matrix_filters_by_several_names_and_sorts() {
    let max = Heading::Effort(Effort::Max);
    assert_eq!(
        descending_rows("EIGENT azure", max),
        ["gpt-6-sol rejected", "gpt-6-astra max", "gpt-6-luna max"]
    );
    assert_eq!(descending_rows("haiku-5-5 opus-5-5", max).len(), 2);

    let by_context_window = descending_rows("azure sol, opus-5-5", Heading::Feature(Feature::ContextWindow));
    assert_eq!(by_context_window, ["claude-opus-5-5 1,000,000 tokens", "gpt-6-sol unknown"]);
}

#[test]
fn extra_columns_add_the_effort_none_two_limits_and_seven_capabilities() {
    let options = MatrixOptions { extras: ExtraColumns::ALL.into(), ..MatrixOptions::default() };
    let always_shown = 9;
    assert_eq!(options.headings().len(), always_shown + 1 + 2 + 7);
}
