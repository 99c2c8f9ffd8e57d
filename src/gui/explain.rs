//! The Explain page.

use egui::text::LayoutJob;
use egui::{CentralPanel, Event, Id, Panel, RichText, ScrollArea, TextEdit, Ui};

use super::theme::{self, BODY, ROW_HEIGHT, Tone, colors};
use super::widgets::{
    Button, Icon, List, TextField, at_end, badge, callout, canvas, caption, card, checkbox, code, columns,
    copy_button, elided, empty_state, fact, line, mono, muted, note, page, prose, section, segmented, strong,
    surface,
};
use super::{Actions, dialogs, names};
use crate::app::{Action, App, Explainer, Purpose, Reply, ReportTab, Session};
use crate::eigent::Catalog;
use crate::explain::{Cause, Explanation};
use crate::inspect::Question;

/// A text editor slows with its length, so a longer paste is only shown.
const EDITABLE_BYTES: usize = 32 << 10;

pub fn show(ui: &mut Ui, app: &mut App, out: &Actions) {
    let width = (ui.available_width() * 0.4).clamp(340.0, 620.0).round();
    Panel::left("paste").resizable(false).exact_size(width).frame(surface(colors(ui).panel, 12)).show(
        ui,
        |ui| {
            if app.dialogs.is_empty() {
                take_paste(ui, &mut app.explainer);
            }
            inputs(ui, &mut app.explainer, &app.reference.or_open(&app.session).preview);
        },
    );
    app.explain();
    CentralPanel::no_frame().frame(canvas(0)).show(ui, |ui| match &app.explainer.reply {
        Some(reply) => page(ui, ("explanation", app.explainer.selected), 16, 760.0, |ui| {
            verdict(ui, &reply.explanation, &app.session, out);
            cures(ui, reply, out);
            ticket(ui, &reply.explanation, &mut app.explainer.as_markdown);
        }),
        None => {
            let sentence = "Paste an error or a whole log, however mangled. Keys, hosts and home paths are masked, and nothing is written to disk.";
            empty_state(ui, Icon::ClipboardPaste, "Why was the effort rejected?", sentence, |_| {});
        }
    });
}

fn paste_box() -> Id {
    Id::unique("paste box")
}

/// A paste anywhere on the page starts afresh. Only a short one into the box itself adds to what is there.
fn take_paste(ui: &Ui, explainer: &mut Explainer) {
    let is_in_box = ui.memory(|memory| memory.has_focus(paste_box()));
    if ui.text_edit_focused() && !is_in_box {
        return;
    }
    ui.input_mut(|input| {
        input.events.retain(|event| match event {
            Event::Paste(text) if !is_in_box || text.len() + explainer.shown().len() > EDITABLE_BYTES => {
                explainer.start_afresh(text);
                false
            }
            _ => true,
        });
    });
}

fn inputs(ui: &mut Ui, explainer: &mut Explainer, catalog: &Catalog) {
    line(ui, 20.0, |ui| {
        ui.label(strong("The error"));
        if explainer.has_masked() {
            badge(ui, Tone::Neutral, "secrets masked");
        }
        at_end(ui, |ui| {
            if !explainer.shown().is_empty() && Button::link("Clear").clicked(ui) {
                explainer.start_afresh("");
            }
        });
    });
    if let Some(refusal) = &explainer.refusal {
        callout(ui, Tone::Bad, refusal, |_| {});
    }
    let found = explainer.titles.len();
    let list_height = if found > 1 { ROW_HEIGHT * found.min(4) as f32 + 34.0 } else { 0.0 };
    paste(ui, explainer, (ui.available_height() - list_height - 104.0).max(60.0));
    if found > 1 {
        ui.label(muted(format!("{found} distinct errors")));
        ui.allocate_ui(egui::vec2(ui.available_width(), list_height - 34.0), |ui| {
            let response =
                List::new("Errors", found).selected(Some(explainer.selected)).show(ui, |ui, index| {
                    elided(ui, explainer.titles[index].as_str());
                    explainer.titles[index].clone()
                });
            explainer.selected = response.picked.unwrap_or(explainer.selected);
        });
    }
    ui.add_space(4.0);
    ui.label(muted("If the text names no model"));
    columns(ui, 100.0, |ui, column| {
        let (platform, model) = (&mut explainer.platform, &mut explainer.model);
        match column {
            0 => {
                names::platform(ui, TextField::new("explain", "Provider").hint("Provider"), catalog, platform)
            }
            _ => names::model(ui, TextField::new("explain", "Model").hint("Model"), catalog, platform, model),
        };
    });
    let label = "There is no error: the effort does nothing";
    checkbox(ui, &mut explainer.is_silent, label, label);
}

fn paste(ui: &mut Ui, explainer: &mut Explainer, height: f32) {
    let area = ScrollArea::vertical().id_salt("paste").auto_shrink(false).max_height(height);
    if explainer.shown().len() > EDITABLE_BYTES {
        return code::well(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let lines: Vec<_> = explainer.shown().lines().collect();
            area.max_height(height - 18.0).show_rows(ui, code::LINE_HEIGHT, lines.len(), |ui, visible| {
                for text in &lines[visible] {
                    let text = code::veiled(text, 0..text.floor_char_boundary(2048), &[]);
                    line(ui, code::LINE_HEIGHT, |ui| drop(elided(ui, mono(text).size(12.0))));
                }
            });
        });
    }
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width| {
        // What has just been pasted is not masked yet, but this pass is never shown.
        let shown = code::veiled(text.as_str(), 0..text.as_str().len(), &[]);
        let job = LayoutJob::simple(shown, egui::FontId::monospace(12.0), colors(ui).body, width);
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let mut text = explainer.shown().to_owned();
    area.show(ui, |ui| {
        let edit = TextEdit::multiline(&mut text).id(paste_box()).font(BODY).hint_text("Paste here");
        let edit =
            edit.min_size(egui::vec2(0.0, height)).desired_width(f32::INFINITY).layouter(&mut layouter);
        if ui.add(edit).accessible_name("The error text").changed() {
            explainer.edit_shown(&text);
            ui.request_discard("the paste must be masked before it is seen");
        }
    });
}

fn verdict(ui: &mut Ui, explanation: &Explanation, session: &Session, out: &Actions) {
    line(ui, 18.0, |ui| {
        let tone = match explanation.cause {
            Cause::Unrecognized => Tone::Neutral,
            Cause::NoEffect => Tone::Warn,
            _ => Tone::Bad,
        };
        badge(ui, tone, explanation.cause.label());
        if explanation.probable {
            badge(ui, Tone::Neutral, "probably");
        }
        if explanation.times > 1 {
            ui.label(caption(format!("{} times in the paste", explanation.times)));
        }
    });
    prose(ui, RichText::new(&explanation.why).font(theme::semibold(16.0)).strong());
    let facts = [
        ("Refused by", explanation.refused_by.map(|refuser| refuser.label().to_owned())),
        ("Model", explanation.model.clone()),
        ("Effort", explanation.effort.clone()),
        ("Supported", explanation.supported.as_ref().map(|words| words.join(", "))),
        (
            "A catalog can fix it",
            (explanation.cause != Cause::Unrecognized)
                .then(|| if explanation.catalog_can_fix { "Yes" } else { "No" }.to_owned()),
        ),
    ];
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for (label, value) in facts.into_iter().filter_map(|(label, value)| Some((label, value?))) {
            fact(ui, label, |ui| drop(prose(ui, value)));
        }
    });
    explanation.notes.iter().for_each(|text| note(ui, Tone::Neutral, text));
    if explanation.needs_model {
        note(ui, Tone::Accent, "Pick the provider and the model, under the paste, for an exact answer.");
    }
    if explanation.needs_file || matches!(explanation.cause, Cause::InvalidCatalog | Cause::InvalidOverride) {
        customer_file(ui, session, out);
    }
    if let Some(asked) = &explanation.inspect {
        out.button(ui, Button::new("Open in Inspect").icon(Icon::ScanSearch), || {
            let effort = asked.effort.map(|effort| effort.to_string());
            Action::Inspect(Box::new(Question {
                effort,
                tools: asked.tools,
                ..Question::new(&asked.platform, &asked.model)
            }))
        });
    }
}

fn customer_file(ui: &mut Ui, session: &Session, out: &Actions) {
    let errors = session.checked.report.problems.iter().filter(|problem| problem.is_error());
    let (tone, text) = match session.checked.report.errors {
        0 if session.path.is_none() => {
            (Tone::Accent, "Ask for the customer's file, and open it here.".to_owned())
        }
        0 => (
            Tone::Accent,
            format!("Eigent accepts {}. If that is not the customer's file, open theirs.", session.name),
        ),
        _ => (Tone::Bad, format!("Eigent refuses {}:", session.name)),
    };
    callout(ui, tone, &text, |ui| {
        for error in errors.take(5) {
            prose(ui, format!("Line {}: {}", error.position.line, error.finding.message));
        }
        if tone == Tone::Bad {
            out.button(ui, Button::new("Mend it").small(), || Action::ShowReport(Some(ReportTab::Problems)));
        } else {
            out.button(ui, Button::new("Open their file…").small(), || Action::Ask(Purpose::Open));
        }
    });
}

fn cures(ui: &mut Ui, reply: &Reply, out: &Actions) {
    section(ui, "What to do");
    let best = reply.forecasts.iter().position(Option::is_some);
    for (index, (cure, forecast)) in reply.explanation.cures.iter().zip(&reply.forecasts).enumerate() {
        card(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.label(strong((index + 1).to_string()).color(colors(ui).muted));
                ui.vertical(|ui| {
                    prose(ui, RichText::new(&cure.text).strong());
                    if reply.applied == Some(index) {
                        note(ui, Tone::Good, "Applied to the open file.");
                        out.button(ui, Button::new("See it in Edit"), || {
                            Action::ShowReport(Some(ReportTab::Impact))
                        });
                    } else if let Some(forecast) = forecast {
                        note(ui, dialogs::risk_tone(forecast.risk), &forecast.text);
                        let button = Button::new("Apply this edit").name(format!("Apply cure {}", index + 1));
                        let button = button.primary_if(best == Some(index)).enabled(reply.applied.is_none());
                        out.button(ui, button, || Action::ApplyCure(index));
                    } else if cure.edit.is_some() {
                        prose(ui, caption("Open the file that this is about, and it can be applied here."));
                    }
                });
            });
        });
    }
}

fn ticket(ui: &mut Ui, explanation: &Explanation, as_markdown: &mut bool) {
    ui.add_space(12.0);
    let text = if *as_markdown { explanation.reply_markdown() } else { explanation.reply() };
    line(ui, 26.0, |ui| {
        ui.label(strong("Reply"));
        at_end(ui, |ui| {
            copy_button(ui, Button::new("Copy the reply"), || text.clone());
            if let Some(choice) = segmented(ui, "Reply", as_markdown, &[(false, "Plain"), (true, "Markdown")])
            {
                *as_markdown = choice;
                ui.request_repaint();
            }
        });
    });
    code::well(ui, |ui| drop(prose(ui, text.trim_end())));
}
