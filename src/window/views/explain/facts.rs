//! The form for the facts of a customer's support case: the symptom, the model's settings and the Eigent
//! release.
//!
//! Explain detects what it can in what the customer sent. Until the user, a support engineer, sets a field,
//! that field shows the detected value and where it is from, such as "azure (from main.log)".

use egui::Ui;

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::tools::explain::{CaseFact, Explanation, FactOrigin, MissingInfo, Symptom};
use crate::upstream::eigent::Release;
use crate::upstream::models::Models;
use crate::window::state::{Explainer, Scene};
use crate::window::views::actions::redraw;
use crate::window::views::question::{FieldState, FieldStates, QuestionPanel};
use crate::window::widgets::{form_row, note, select};

/// Draws the form. A case has an explanation for each of its problems. `explanation` is the selected one, or
/// `None` while there is nothing to explain.
pub fn show(ui: &mut Ui, scene: &Scene, explainer: &mut Explainer, explanation: Option<&Explanation>) {
    form_row(ui, "Symptom", "What the customer sees go wrong", |ui| {
        symptom_choice(ui, &mut explainer.symptom, explanation);
    });
    model_fields(ui, scene, explainer, explanation);
    form_row(ui, "Their Eigent", "The release that the customer runs", |ui| {
        release_choice(ui, &mut explainer.release, explanation);
    });

    // This copies the form into the case. After a change, the explanation that was drawn is out of date.
    let is_question_changed = explainer.copy_form_into_case();
    if is_question_changed {
        redraw(ui);
    }
}

fn symptom_choice(ui: &mut Ui, chosen: &mut Option<Symptom>, explanation: Option<&Explanation>) {
    let fact = explanation.and_then(|explanation| explanation.facts.symptom.as_ref());
    let detected = detected_text(fact, |symptom| Shown::from(symptom.label()));

    let mut options = vec![(None, automatic_label(detected))];
    for &symptom in Symptom::ALL {
        options.push((Some(symptom), symptom.label().to_owned()));
    }
    select(ui, "Symptom", ui.available_width(), chosen, options);

    // An explanation is off topic if the case shows neither an error nor a symptom.
    if explanation.is_some_and(Explanation::is_off_topic) {
        note(ui, Tone::Warn, "None could be read. Choose one.");
    }
}

/// Draws the fields for the model and its settings, which the Inspect page has too.
fn model_fields(ui: &mut Ui, scene: &Scene, explainer: &mut Explainer, explanation: Option<&Explanation>) {
    let catalog = match explanation {
        Some(explanation) => &explanation.setup.catalog,
        None => scene.rules().built_in(),
    };
    let parameters_error = explainer.parameters().err();
    let panel = QuestionPanel {
        // This word keeps the fields' ids apart from those on the Inspect page.
        scope: "explain",
        catalog,
        models: Models::built_in(),
        states: explanation.map(field_states).unwrap_or_default(),
        parameters_error: parameters_error.as_ref(),
    };
    panel.show(ui, &mut explainer.form);
}

/// For each of the model's fields, what was detected, and whether the reply has to ask the customer for it.
fn field_states(explanation: &Explanation) -> FieldStates {
    let facts = &explanation.facts;
    let platform = detected_text(facts.platform.as_ref(), |name| Shown::name(name));
    let model = detected_text(facts.model.as_ref(), |name| Shown::name(name));
    let base = detected_text(facts.base.as_ref(), |name| Shown::name(name));
    let effort = detected_text(facts.effort.as_ref(), |effort| Shown::from(effort.as_str()));
    let parameters = detected_text(facts.parameters.as_ref(), |config| Shown::json(&config.clone().into()));

    let missing = explanation.missing();
    FieldStates {
        platform: FieldState { detected: platform, is_needed: missing.contains(&MissingInfo::Platform) },
        model: FieldState { detected: model, is_needed: missing.contains(&MissingInfo::Model) },
        base: FieldState { detected: base, is_needed: missing.contains(&MissingInfo::Base) },
        effort: FieldState { detected: effort, is_needed: missing.contains(&MissingInfo::Effort) },
        parameters: FieldState {
            detected: parameters,
            is_needed: missing.contains(&MissingInfo::Parameters),
        },
    }
}

fn release_choice(ui: &mut Ui, chosen: &mut Option<Release>, explanation: Option<&Explanation>) {
    let detected = explanation.and_then(detected_release);
    let mut options = vec![(None, automatic_label(detected))];
    for release in Release::all().rev() {
        options.push((Some(release), release.label.to_owned()));
    }
    select(ui, "Their Eigent", ui.available_width(), chosen, options);

    let is_needed =
        explanation.is_some_and(|explanation| explanation.missing().contains(&MissingInfo::Version));
    FieldState { detected: None, is_needed }.warn_if_needed(ui);
}

/// The detected release, by its exact version if the case states one.
fn detected_release(explanation: &Explanation) -> Option<Shown> {
    let facts = &explanation.facts;
    detected_text(Some(&facts.release), |release| match &facts.version {
        Some(version) => version.clone(),
        None => Shown::from(release.label),
    })
}

/// A fact's value and origin, such as "azure (from main.log)". `None` if the engineer chose the value.
fn detected_text<T>(fact: Option<&CaseFact<T>>, show_value: impl Fn(&T) -> Shown) -> Option<Shown> {
    let fact = fact?;
    if fact.origin == FactOrigin::Chosen {
        return None;
    }
    Some(show_value(&fact.value) + " (" + &fact.origin.label() + ")")
}

/// The label of a drop-down's first option, which leaves the value for Explain to detect.
fn automatic_label(detected: Option<Shown>) -> String {
    match detected {
        Some(text) => text.to_string(),
        None => "Detect automatically".to_owned(),
    }
}
