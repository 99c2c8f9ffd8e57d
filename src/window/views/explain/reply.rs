//! The reply to the customer on the Explain page, and the bar from which it is copied.
//!
//! The page explains why a customer's task fails, and lists fixes. The reply is generated from that
//! explanation and from the fixes that the user, a support engineer, has ticked. Once the engineer types into
//! the reply, their [`Rewritten`] text takes its place until they discard their edits. The [`Explainer`] is
//! the page's state.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Galley, Id, TextBuffer, TextEdit, TextFormat, Ui};

use crate::base::report::{Markup, Tone};
use crate::tools::explain::Explanation;
use crate::window::state::{Action, Explainer, PromptKind, Rewritten, Scene};
use crate::window::theme::{BODY, CODE_LINE_HEIGHT, CONTROL_HEIGHT, MONO, colors, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::widgets::{
    Button, bottom_bar, copy_button, from_the_right, muted, note, prose, row_of_height, segmented, strong,
    wrapping_left_and_right,
};

const MARKUP_OPTIONS: &[(Markup, &str)] = &[(Markup::Text, "Plain"), (Markup::Markdown, "Markdown")];

const OUTDATED_EDITS: &str = "The case or the ticks have changed since you edited this. \
    Discard your edits to see the new reply.";

/// Draws the bar under the explanation, which stays in view while that scrolls.
pub fn copy_bar(
    ui: &mut Ui,
    scene: &Scene,
    explanation: &Explanation,
    explainer: &mut Explainer,
    actions: &Actions,
) {
    // A fix can come with a corrected catalog to send along.
    let attachment = explanation.attachment(|fix| explainer.is_in_reply(explanation, fix));
    let hint = if attachment.is_some() {
        "Attach the catalog to the reply."
    } else {
        "The reply has what is ticked."
    };

    bottom_bar(ui, "copy the reply", |ui| {
        wrapping_left_and_right(
            ui,
            |ui| {
                ui.add_space(space::TIGHT);
                prose(ui, muted(hint));
            },
            |ui| {
                let copy = Button::new("Copy the reply").primary();
                copy_button(ui, copy, || explainer.reply_text(scene).unwrap_or_default());
                if let Some(catalog) = attachment {
                    save_catalog_button(ui, &catalog.name, &catalog.text, actions);
                }
            },
        );
    });
}

fn save_catalog_button(ui: &mut Ui, file_name: &str, text: &str, actions: &Actions) {
    if Button::new("Save the catalog…")
        .accessible_name("Save the corrected catalog")
        .clicked(ui)
    {
        // The customer's file may have the same name as the open one, so another name is suggested.
        let name = format!("{}-fixed.json", file_name.trim_end_matches(".json"));
        actions.push(Action::Prompt(PromptKind::Export { name, text: text.to_owned() }));
    }
}

/// Draws the reply's heading and its editor.
pub fn show(ui: &mut Ui, explanation: &Explanation, explainer: &mut Explainer) {
    let generated = explainer.generated_reply(explanation).to_string();
    let markup = explainer.markup;
    let rewritten = &mut explainer.edits(explanation).rewritten;

    let mut clicked_markup = None;
    ui.add_space(space::PANEL);
    row_of_height(ui, CONTROL_HEIGHT, |ui| {
        ui.label(strong("Reply"));
        from_the_right(ui, |ui| {
            clicked_markup = segmented(ui, "Reply", &markup, MARKUP_OPTIONS);
            if rewritten.is_some() && Button::link("Discard my edits").clicked(ui) {
                *rewritten = None;
            }
        });
    });

    // `source` is the generated reply that the edits started from.
    if rewritten.as_ref().is_some_and(|reply| reply.source != generated) {
        note(ui, Tone::Warn, OUTDATED_EDITS);
    }
    reply_editor(ui, generated, rewritten);

    if let Some(markup) = clicked_markup {
        explainer.markup = markup;
        redraw(ui);
    }
}

/// Draws the reply's text, and keeps what is typed into it in `rewritten`.
fn reply_editor(ui: &mut Ui, generated: String, rewritten: &mut Option<Rewritten>) {
    let mut text = match rewritten {
        Some(reply) => reply.text.clone(),
        None => generated.clone(),
    };
    let mut layouter = layout_with_code_in_monospace;
    let editor = TextEdit::multiline(&mut text)
        .id(Id::unique("reply"))
        .font(BODY)
        .margin(space::GROUP)
        .desired_width(f32::INFINITY)
        .layouter(&mut layouter);
    let response = ui.add(editor).accessible_name("The reply");
    if !response.changed() {
        return;
    }

    // If the edits have led back to the text that they started from, the reply counts as unedited again.
    let source = match rewritten.take() {
        Some(reply) => reply.source,
        None => generated,
    };
    if text != source {
        *rewritten = Some(Rewritten { source, text });
    }
    ui.request_repaint();
}

/// Lays out a reply. An indented line is taken for code, since a reply indents nothing else.
fn layout_with_code_in_monospace(ui: &Ui, text: &dyn TextBuffer, wrap_width: f32) -> Arc<Galley> {
    let mut job = LayoutJob { keep_trailing_whitespace: true, ..LayoutJob::default() };
    job.wrap.max_width = wrap_width;

    // The empty line at the end gives even an empty text a section, which its caret needs for its height.
    for text_line in text.as_str().split_inclusive('\n').chain([""]) {
        let font = if text_line.starts_with(' ') { MONO } else { BODY };
        let mut format = TextFormat::simple(font, colors(ui).strong);
        format.line_height = Some(CODE_LINE_HEIGHT);
        job.append(text_line, 0.0, format);
    }
    ui.fonts_mut(|fonts| fonts.layout_job(job))
}
