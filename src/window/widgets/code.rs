//! JSON in colour, with secrets masked character for character so that carets stay in place.

use std::ops::Range;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Color32, Frame, Id, Label, Response, Stroke, TextEdit, TextFormat, Ui};

use crate::base::json::{TokenKind, tokens};
use crate::base::redact::source::{masked, secret_spans};
use crate::base::report::Tone;
use crate::base::text::escape;
use crate::window::theme::{BODY, CARD_RADIUS, CODE_LINE_HEIGHT, MONO, colors, space, stroke};

/// A part of `text` with one visible character for each of its own.
pub fn masked_part(text: &str, range: Range<usize>, secrets: &[Range<usize>]) -> String {
    let shown = masked(text, range, secrets);
    let is_odd = |c| escape::is_hidden(c) && !matches!(c, '\n' | '\t');
    if shown.contains(is_odd) { shown.replace(is_odd, "\u{fffd}") } else { shown }
}

#[derive(Clone, Hash)]
pub struct Underline {
    pub span: Range<usize>,
    pub tone: Tone,
}

#[derive(Clone, Copy, Default)]
pub struct Highlight<'a> {
    pub shows_secrets: bool,
    /// Ascending.
    pub marks: &'a [Underline],
}

impl Highlight<'_> {
    pub fn job(self, ui: &Ui, text: &str) -> LayoutJob {
        let colors = colors(ui);
        let secrets = if self.shows_secrets { Vec::new() } else { secret_spans(text) };
        let mut job = LayoutJob { keep_trailing_whitespace: true, ..LayoutJob::default() };
        let mut append = |span: Range<usize>, color: Color32, mark: Option<Tone>| {
            let format = TextFormat {
                line_height: Some(CODE_LINE_HEIGHT),
                underline: mark.map_or(Stroke::NONE, |tone| Stroke::new(stroke::RING, tone.color(ui))),
                background: mark.map_or(Color32::TRANSPARENT, |tone| tone.tint(ui)),
                ..TextFormat::simple(MONO, color)
            };
            job.append(&masked_part(text, span, &secrets), 0.0, format);
        };
        let (mut tokens, mut marks, mut done) = (tokens(text).peekable(), self.marks.iter().peekable(), 0);
        while let Some(token) = tokens.next() {
            let color = match token.kind {
                TokenKind::Quoted if tokens.peek().is_some_and(|next| next.kind == TokenKind::Mark(':')) => {
                    colors.accent
                }
                TokenKind::Quoted => colors.good,
                TokenKind::Word => colors.warn,
                _ => colors.muted,
            };
            while marks
                .next_if(|Underline { span, .. }| span.end.max(span.start + 1) <= token.span.start)
                .is_some()
            {}
            let mark = marks
                .peek()
                .filter(|mark| mark.span.start < token.span.end)
                .map(|mark| mark.tone);
            // Space joins the token after it, which halves the sections of a large file.
            if mark.is_some() {
                append(done..token.span.start, color, None);
                done = token.span.start;
            }
            append(done..token.span.end, color, mark);
            done = token.span.end;
        }
        append(done..text.len(), colors.muted, None);
        job
    }

    /// For a text editor, which asks on every frame.
    pub fn galley(self, ui: &Ui, id: Id, text: &str, wrap_width: f32) -> Arc<egui::Galley> {
        let key = egui::epaint::util::hash((text, self.shows_secrets, self.marks, ui.visuals().dark_mode));
        let known = ui
            .data(|data| data.get_temp::<(u64, Arc<LayoutJob>)>(id))
            .filter(|(known, _)| *known == key);
        let (_, job) = known.unwrap_or_else(|| {
            let made = (key, Arc::new(self.job(ui, text)));
            ui.data_mut(|data| data.insert_temp(id, made.clone()));
            made
        });
        let mut job = LayoutJob::clone(&job);
        job.wrap.max_width = wrap_width;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    }
}

/// Names a masked editor, and keeps its secrets from screen readers too.
pub fn name_editor(ui: &Ui, response: Response, name: &str, galley: &egui::Galley) -> Response {
    ui.ctx()
        .accesskit_node_builder(response.id, |node| node.set_value(galley.text()));
    response.accessible_name(name)
}

/// A box to type or paste JSON into.
pub fn editor(ui: &mut Ui, name: &str, hint: &str, text: &mut String, max_rows: usize) -> Response {
    /// More than any request's settings, and as much as lays out at once.
    const MAX_CHARS: usize = 256 << 10;
    let id = Id::unique(("json box", name));
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width| {
        Highlight::default().galley(ui, id, text.as_str(), width)
    };
    let height = CODE_LINE_HEIGHT * max_rows as f32 + space::INSET;
    let area = egui::ScrollArea::vertical()
        .id_salt(name)
        .max_height(height)
        .min_scrolled_height(height);
    let output = area.show(ui, |ui| {
        let edit = TextEdit::multiline(text)
            .id(id)
            .font(BODY)
            .hint_text(hint.to_owned())
            .char_limit(MAX_CHARS);
        edit.desired_rows(2)
            .desired_width(f32::INFINITY)
            .layouter(&mut layouter)
            .show(ui)
    });
    name_editor(ui, output.inner.response.response, name, &output.inner.galley)
}

/// JSON to read and copy. More than a screenful or two is cut short.
pub fn block(ui: &mut Ui, text: &str) {
    const MAX_BYTES: usize = 16 << 10;
    let cut = text.floor_char_boundary(MAX_BYTES);
    let text = text[..cut].replace("\r\n", "\n") + if cut < text.len() { "\n…" } else { "" };
    let mut job = Highlight::default().job(ui, &text);
    job.wrap.break_anywhere = true;
    well(ui, |ui| {
        let response = ui.add(Label::new(job).wrap().selectable(true));
        ui.memory_mut(|memory| memory.ignore_focus(response.id));
    });
}

/// The surface that read-only text stands on.
pub fn well<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) {
    let frame = Frame::new()
        .fill(colors(ui).panel)
        .stroke(Stroke::new(1.0, colors(ui).hairline));
    frame.corner_radius(CARD_RADIUS).inner_margin(space::GROUP).show(ui, |ui| {
        ui.set_width(ui.available_width());
        content(ui);
    });
}
