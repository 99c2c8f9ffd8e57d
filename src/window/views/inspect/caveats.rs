//! The warnings and notes that go with an answer on the Inspect page, such as that it is out of date, or that
//! it depends on an override.
//!
//! An override is one entry that takes the place of the catalog for one model. It is either the open file, or
//! is being *tried* in the page's form. The page can also answer from a customer's setup in place of the open
//! file.

use egui::Ui;

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::tools::inspect::{Answer, Question};
use crate::window::state::{Inspector, Navigation, Scene, UseHere, WordedAnswer};
use crate::window::views::actions::Actions;
use crate::window::widgets::{Button, Callout, muted, note};

/// Warns if the answer can't be relied on, because the question can't be read or Eigent rejects the catalog.
pub fn unreliable_answer(ui: &mut Ui, scene: &Scene, inspector: &Inspector, actions: &Actions) {
    // While the form can't be read, the page goes on showing the last answer that it could give.
    let reading = inspector.reading(scene);
    if reading.question.is_none() {
        let reason = match reading.errors.values().next() {
            Some(first_error) => first_error,
            None => "The open override's JSON is broken.",
        };
        let text =
            format!("This answer is out of date, because something that you typed can't be read. {reason}");
        Callout::new(Tone::Warn, text).show(ui);
    }

    if scene.accepted_catalog().is_none() {
        let text = format!("{} has errors, so Eigent rejects it.", scene.catalog_name());
        Callout::new(Tone::Bad, text).show_with(ui, |ui| {
            // The Problems list is about the open file, so it is no help with a customer's catalog.
            if scene.customer_setup().is_none() {
                actions
                    .button(ui, Button::new("Show its problems").small(), || Navigation::ShowProblems(true));
            }
        });
    }
}

/// Draws what else the user should know about Eigent's answer.
pub fn eigent_notes(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, worded_answer: &WordedAnswer) {
    if let Some(warning) = &worded_answer.warning {
        Callout::new(Tone::Bad, warning).show(ui);
    }

    if inspector.reading(scene).uses_open_override {
        note(ui, Tone::Accent, "The open override applies to this model.");
    } else if inspector.valid_trial_entry().is_some() {
        note(ui, Tone::Accent, "This is with the override that you're trying.");
    }

    other_catalog_note(ui, scene);
    if !worded_answer.answer.near_misses.is_empty() {
        ui.horizontal_wrapped(|ui| did_you_mean(ui, &worded_answer.answer, &mut inspector.form.question));
    }
}

/// Warns if the answer comes from the open catalog, but this machine's Eigent uses something else.
fn other_catalog_note(ui: &mut Ui, scene: &Scene) {
    let session = scene.session;
    let is_from_open_catalog = scene.customer_setup().is_none() && session.document.is_catalog();
    // `use_here` says what this machine's Eigent uses. `Partly` is the open file without the changes that
    // still wait for interrupted tasks.
    let eigent_uses_another =
        matches!(session.use_here, UseHere::Partly | UseHere::BuiltIn | UseHere::Another | UseHere::Broken);
    if is_from_open_catalog && eigent_uses_another {
        note(ui, Tone::Warn, format!("{}, so its answer may differ.", session.use_here.label()));
    }
}

/// Offers known models whose names are close to the typed one. A click asks about that model instead.
fn did_you_mean(ui: &mut Ui, answer: &Answer, question: &mut Question) {
    ui.label(muted("Did you mean"));
    for candidate in &answer.near_misses {
        let label = Shown::name(&candidate.platform) + "/" + &Shown::name(&candidate.model);
        let tooltip = format!("From the {}", candidate.source);
        if Button::new(&label).small().show(ui).on_hover_text(tooltip).clicked() {
            question.platform = candidate.platform.clone();
            question.model = candidate.model.clone();
        }
    }
}
