//! The Inspect page.

mod deuz;
mod eigent;
mod matrix;
mod question;
mod trial;

use egui::{CentralPanel, Margin, Panel, RichText, Ui};

use super::Actions;
use super::theme::{self, Tone, colors};
use super::widgets::{
    Button, Icon, Tab, at_end, badge, callout, canvas, code, copy_button, empty_state, fact, line, muted,
    note, page, prose, safe, steady, strong, surface, tabs,
};
use crate::app::{Action, App, Inspector, InspectorTab, ReportTab, TextBox};
use crate::inspect::{self, Answer, Fact};

pub fn show(ui: &mut Ui, app: &mut App, out: &Actions) {
    let colors = colors(ui);
    let width = (ui.available_width() * 0.25).clamp(280.0, 340.0).round();
    tab_strip(ui, &mut app.inspector, width);
    if app.inspector.tab == InspectorTab::AllModels {
        CentralPanel::no_frame().frame(canvas(0)).show(ui, |ui| matrix::show(ui, app, out));
        return;
    }
    Panel::left("question").resizable(false).exact_size(width).frame(surface(colors.panel, 0)).show(
        ui,
        |ui| {
            let catalog = &app.reference.or_open(&app.session).preview;
            page(ui, "question", 12, width, |ui| {
                question::show(ui, &mut app.inspector, catalog, app.dialogs.is_empty())
            });
        },
    );
    let asked = (app.inspector.inputs.clone(), app.inspector.errors.clone());
    app.answer_question();
    CentralPanel::no_frame().frame(canvas(0)).show(ui, |ui| {
        if app.inspector.inputs.is_blank() {
            let sentence = "Type a provider and a model, registered or not, or paste a whole /chat body.";
            empty_state(ui, Icon::ScanSearch, "What will reach the wire?", sentence, |_| {});
        } else {
            page(ui, format!("{:?}", app.inspector.tab), 16, 1100.0, |ui| answer(ui, app, out));
        }
    });
    // A control in the answer, or a box's error, has changed what was drawn before it.
    if (&asked.0, &asked.1) != (&app.inspector.inputs, &app.inspector.errors) {
        ui.request_discard("the question changed");
        ui.request_repaint();
    }
}

/// The tabs start at `indent`, over the answer.
fn tab_strip(ui: &mut Ui, inspector: &mut Inspector, indent: f32) {
    let frame = surface(colors(ui).panel, Margin { left: 12, right: 8, top: 0, bottom: 0 });
    Panel::top("answer tabs").exact_size(38.0).resizable(false).frame(frame).show(ui, |ui| {
        line(ui, ui.available_height(), |ui| {
            ui.label(strong(if inspector.tab == InspectorTab::AllModels {
                "Every model by effort"
            } else {
                "Question"
            }));
            ui.add_space((ui.max_rect().left() + indent - 6.0 - ui.cursor().left()).max(0.0));
            let all = [
                Tab::new(InspectorTab::Eigent, "Eigent"),
                Tab::new(InspectorTab::Deuz, "Deuz"),
                Tab::new(InspectorTab::Override, "Override"),
                Tab::new(InspectorTab::AllModels, "All models"),
            ];
            inspector.tab = tabs(ui, Some(inspector.tab), all).unwrap_or(inspector.tab);
            let has_answer = inspector.tab != InspectorTab::AllModels && !inspector.inputs.is_blank();
            if let Some((_, answer)) = inspector.answered.as_ref().filter(|_| has_answer) {
                at_end(ui, |ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    copy_button(ui, Button::new("JSON").name("Copy as JSON").quiet(), || {
                        format!("{:#}", answer.to_json())
                    });
                    copy_button(ui, Button::new("Markdown").name("Copy as Markdown").quiet(), || {
                        answer.to_markdown()
                    });
                });
            }
        });
    });
}

fn answer(ui: &mut Ui, app: &mut App, out: &Actions) {
    let is_refused = app.catalog().is_none();
    let inspector = &mut app.inspector;
    if inspector.is_stale {
        let why =
            inspector.errors.values().next().map_or("The open override's JSON is broken.", String::as_str);
        callout(
            ui,
            Tone::Warn,
            &format!("Stale: this is the last answer that could be given. {why}"),
            |_| {},
        );
    }
    // Lent out, so that the controls among the answer can change the inputs.
    let Some((question, answer)) = inspector.answered.take() else { return };
    headline(ui, inspector, &answer);
    if is_refused {
        callout(ui, Tone::Bad, &format!("{} has errors, so Eigent refuses it.", app.session.name), |ui| {
            out.button(ui, Button::new("Show its problems").small(), || {
                Action::ShowReport(Some(ReportTab::Problems))
            });
        });
    }
    ui.add_space(8.0);
    steady(ui, "answer", |ui| match inspector.tab {
        InspectorTab::Deuz => deuz::show(ui, inspector, &answer.deuz),
        InspectorTab::Override => trial::show(ui, inspector, &question, &answer, out),
        _ => eigent::show(ui, &mut inspector.inputs.question, &question, &answer.eigent, out),
    });
    inspector.answered = Some((question, answer));
}

fn headline(ui: &mut Ui, inspector: &mut Inspector, answer: &Answer) {
    let (engine, sentence, is_rejected) = match inspector.tab {
        InspectorTab::Deuz => ("Deuz", &answer.deuz.summary, answer.deuz.fields.is_none()),
        _ => ("Eigent", &answer.headline, answer.rejected),
    };
    line(ui, 18.0, |ui| {
        badge(
            ui,
            if is_rejected { Tone::Bad } else { Tone::Good },
            &format!("{engine} {}", if is_rejected { "rejects" } else { "accepts" }),
        );
        super::widgets::elided(ui, muted(&answer.subject));
    });
    let color = if inspector.is_stale { colors(ui).muted } else { colors(ui).strong };
    prose(ui, RichText::new(sentence).font(theme::semibold(18.0)).color(color));
    if inspector.uses_open_override {
        note(ui, Tone::Accent, "The open override applies to this model.");
    }
    for difference in &answer.differences {
        note(ui, Tone::Accent, difference);
    }
    if let Some(disagreement) = &inspector.disagreement {
        note(ui, Tone::Warn, &safe(disagreement));
    }
    if !answer.near_misses.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.label(muted("Did you mean"));
            for miss in &answer.near_misses {
                let label = safe(&format!("{}/{}", miss.platform, miss.model));
                if Button::new(&label)
                    .small()
                    .show(ui)
                    .on_hover_text(format!("From the {}", miss.origin))
                    .clicked()
                {
                    let question = &mut inspector.inputs.question;
                    (question.platform, question.model) = (miss.platform.clone(), miss.model.clone());
                }
            }
        });
    }
}

fn facts(ui: &mut Ui, facts: &[Fact]) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for one in facts {
            fact(ui, one.label, |ui| match one.tone {
                inspect::Tone::Unknown if one.value.len() < 24 => drop(badge(ui, Tone::Neutral, &one.value)),
                inspect::Tone::Unknown => drop(prose(ui, muted(&one.value))),
                inspect::Tone::Yes => drop(prose(ui, RichText::new(&one.value).color(colors(ui).good))),
                inspect::Tone::No => drop(prose(ui, RichText::new(&one.value).color(colors(ui).bad))),
                inspect::Tone::Plain => drop(prose(ui, &one.value)),
            });
        }
    });
}

/// A JSON box with its error under it.
fn json_box(ui: &mut Ui, inspector: &mut Inspector, which: TextBox, name: &str, hint: &str) {
    code::editor(ui, name, hint, inspector.inputs.text(which), 12);
    if let Some(error) = inspector.errors.get(&which) {
        note(ui, Tone::Bad, error);
    }
}
