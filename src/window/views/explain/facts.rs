//! The case's question. Each field shows what the case says, and where, until something else is set.

use egui::Ui;

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::tools::explain::{CaseFact, Explanation, FactOrigin, Missing, Symptom};
use crate::upstream::eigent::Release;
use crate::upstream::models::Models;
use crate::window::state::{Explainer, Scene};
use crate::window::views::actions::redraw;
use crate::window::views::question::{FieldState, FieldStates, QuestionPanel};
use crate::window::widgets::{form_row, note, select};

pub fn show(ui: &mut Ui, scene: &Scene, explainer: &mut Explainer, explanation: Option<&Explanation>) {
    let facts = explanation.map(|explanation| &explanation.facts);
    let missing = explanation.map(Explanation::missing).unwrap_or_default();
    let state =
        |needed: Missing, found: Option<Shown>| FieldState { found, is_needed: missing.contains(&needed) };
    let name = |fact: Option<&CaseFact<String>>| found(fact, |name| Shown::name(name));

    form_row(ui, "Symptom", "What the customer sees go wrong", |ui| {
        let detected = found(facts.and_then(|it| it.symptom.as_ref()), |symptom| symptom.label().into());
        let unset = detected.map_or("Detect automatically".to_owned(), |it| it.to_string());
        let symptoms = Symptom::ALL.iter().map(|symptom| (Some(*symptom), symptom.label().to_owned()));
        select(
            ui,
            "Symptom",
            ui.available_width(),
            &mut explainer.symptom,
            [(None, unset)].into_iter().chain(symptoms),
        );
        if explanation.is_some_and(Explanation::is_other_matter) {
            note(ui, Tone::Warn, "None could be read. Choose one.");
        }
    });
    let parameters_error = explainer.parameters().err();
    let panel = QuestionPanel {
        scope: "explain",
        catalog: explanation.map_or(scene.rules().built_in(), |explanation| &explanation.setup.catalog),
        models: Models::built_in(),
        states: FieldStates {
            platform: state(Missing::Platform, name(facts.and_then(|it| it.platform.as_ref()))),
            model: state(Missing::Model, name(facts.and_then(|it| it.model.as_ref()))),
            base: state(Missing::Base, name(facts.and_then(|it| it.base.as_ref()))),
            effort: state(
                Missing::Effort,
                found(facts.and_then(|it| it.effort.as_ref()), |it| it.as_str().into()),
            ),
            parameters: state(
                Missing::Parameters,
                found(facts.and_then(|it| it.parameters.as_ref()), |it| Shown::json(&it.clone().into())),
            ),
        },
        parameters_error: parameters_error.as_ref(),
    };
    panel.show(ui, &mut explainer.form);
    form_row(ui, "Their Eigent", "The release that the customer runs", |ui| {
        let version = facts.and_then(|it| it.version.clone());
        let detected =
            found(facts.map(|it| &it.release), |release| version.clone().unwrap_or(release.label.into()));
        let unset = detected.map_or("Detect automatically".to_owned(), |it| it.to_string());
        let releases = Release::all().rev().map(|release| (Some(release), release.label.to_owned()));
        select(
            ui,
            "Their Eigent",
            ui.available_width(),
            &mut explainer.release,
            [(None, unset)].into_iter().chain(releases),
        );
        state(Missing::Version, None).point_at(ui);
    });
    if explainer.take_question() {
        redraw(ui);
    }
}

/// "azure (from main.log)". `None` for what the engineer has chosen.
fn found<T>(fact: Option<&CaseFact<T>>, show: impl Fn(&T) -> Shown) -> Option<Shown> {
    let fact = fact.filter(|fact| fact.origin != FactOrigin::Chosen)?;
    Some(show(&fact.value) + " (" + &fact.origin.label() + ")")
}
