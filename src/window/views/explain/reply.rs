//! The reply, which can be edited before it is copied.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Galley, TextBuffer, TextEdit, TextFormat, Ui};

use crate::base::report::{Markup, Tone};
use crate::tools::explain::Explanation;
use crate::window::state::{Action, Explainer, PromptKind, Rewritten, Scene};
use crate::window::theme::{BODY, CODE_LINE_HEIGHT, CONTROL_HEIGHT, MONO, colors, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::widgets::{
    Button, at_end, bottom_bar, copy_button, line, muted, note, prose, segmented, strong, wrapping_sides,
};

/// Always in view, under the scrolling answer.
pub fn bar(ui: &mut Ui, scene: &Scene, explanation: &Explanation, explainer: &mut Explainer, out: &Actions) {
    let file = explanation.attachment(|fix| explainer.is_in_reply(explanation, fix));
    bottom_bar(ui, "copy the reply", |ui| {
        let left = |ui: &mut Ui| {
            ui.add_space(space::TIGHT);
            prose(
                ui,
                muted(if file.is_some() {
                    "Attach the catalog to the reply."
                } else {
                    "The reply has what is ticked."
                }),
            )
        };
        let right = |ui: &mut Ui| {
            copy_button(ui, Button::new("Copy the reply").primary(), || {
                explainer.reply_text(scene).unwrap_or_default()
            });
            if let Some(file) = file {
                // Their own name may be that of the open file.
                let name = format!("{}-fixed.json", file.name.trim_end_matches(".json"));
                out.button(ui, Button::new("Save the catalog…").name("Save the corrected catalog"), || {
                    Action::Ask(PromptKind::Export { name, text: file.text.clone() })
                });
            }
        };
        wrapping_sides(ui, left, right);
    });
}

pub fn show(ui: &mut Ui, explanation: &Explanation, explainer: &mut Explainer) {
    let (composed, markup) = (explainer.composed(explanation).to_string(), explainer.markup);
    let rewritten = &mut explainer.edits(explanation).rewritten;
    let mut text = rewritten.as_ref().map_or(&composed, |reply| &reply.text).clone();
    let mut chosen = None;
    ui.add_space(space::PANEL);
    line(ui, CONTROL_HEIGHT, |ui| {
        ui.label(strong("Reply"));
        at_end(ui, |ui| {
            chosen =
                segmented(ui, "Reply", &markup, &[(Markup::Text, "Plain"), (Markup::Markdown, "Markdown")]);
            if rewritten.is_some() && Button::link("Discard my edits").clicked(ui) {
                (*rewritten, text) = (None, composed.clone());
            }
        });
    });
    if rewritten.as_ref().is_some_and(|reply| reply.source != composed) {
        note(
            ui,
            Tone::Warn,
            "The case or the ticks have changed since you edited this. Discard your edits to see the new reply.",
        );
    }
    let editor = TextEdit::multiline(&mut text)
        .id(egui::Id::unique("reply"))
        .font(BODY)
        .margin(space::GROUP);
    if ui
        .add(editor.desired_width(f32::INFINITY).layouter(&mut with_code_in_monospace))
        .accessible_name("The reply")
        .changed()
    {
        let source = rewritten.take().map_or(composed, |reply| reply.source);
        *rewritten = (source != text).then_some(Rewritten { source, text });
        ui.request_repaint();
    }
    if let Some(markup) = chosen {
        explainer.markup = markup;
        redraw(ui);
    }
}

/// A reply indents nothing but its code.
fn with_code_in_monospace(ui: &Ui, text: &dyn TextBuffer, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob { keep_trailing_whitespace: true, ..LayoutJob::default() };
    job.wrap.max_width = width;
    // An empty text still needs a section, for the height of its caret.
    for line in text.as_str().split_inclusive('\n').chain([""]) {
        let font = if line.starts_with(' ') { MONO } else { BODY };
        let format =
            TextFormat { line_height: Some(CODE_LINE_HEIGHT), ..TextFormat::simple(font, colors(ui).strong) };
        job.append(line, 0.0, format);
    }
    ui.fonts_mut(|fonts| fonts.layout_job(job))
}
