//! JSON with syntax colours, to read or to edit.
//!
//! Each character of a secret is drawn as one dot. So the drawn text is as long as the real one,
//! which keeps an editor's caret in the right place.

use std::iter::Peekable;
use std::ops::Range;
use std::slice;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{
    Color32, Frame, Galley, Id, Label, Response, ScrollArea, Stroke, TextBuffer, TextEdit, TextFormat, Ui,
};

use crate::base::json::{TokenKind, tokens};
use crate::base::redact::source::{masked_range, secret_spans};
use crate::base::report::Tone;
use crate::base::text::escape;
use crate::window::theme::{BODY, CARD_RADIUS, CODE_LINE_HEIGHT, MONO, colors, space, stroke};

/// What is drawn in place of a character that can't be shown.
pub(super) const REPLACEMENT_CHARACTER: &str = "\u{fffd}";

/// Returns the `range` of `text` as it is drawn: with dots for the `secrets`, and with a visible character
/// for each invisible one. All ranges are in bytes.
pub(super) fn masked_part(text: &str, range: Range<usize>, secrets: &[Range<usize>]) -> String {
    let part = masked_range(text, range, secrets);
    if part.contains(is_invisible) { part.replace(is_invisible, REPLACEMENT_CHARACTER) } else { part }
}

fn is_invisible(character: char) -> bool {
    escape::is_hidden(character) && !matches!(character, '\n' | '\t')
}

/// A part of the text that has a problem. Every token that it touches is underlined and tinted.
#[derive(Clone, Hash)]
pub struct Underline {
    /// A range of bytes. An empty range counts as one byte long.
    pub span: Range<usize>,
    pub tone: Tone,
}

impl Underline {
    fn ends_before(&self, byte_offset: usize) -> bool {
        let end = self.span.end.max(self.span.start + 1);
        end <= byte_offset
    }
}

/// How to draw a JSON text. The default masks secrets and underlines nothing.
#[derive(Clone, Copy, Default)]
pub struct Highlight<'a> {
    pub shows_secrets: bool,
    /// These must be in the order of the text.
    pub underlines: &'a [Underline],
}

/// An editor's coloured text, as it is kept in egui's memory from frame to frame.
#[derive(Clone)]
struct CachedJob {
    /// The hash of everything that the job was made from.
    input_hash: u64,
    job: Arc<LayoutJob>,
}

impl Highlight<'_> {
    /// Lays out the text of the editor `id`. An editor asks on every frame, so the colouring is cached.
    pub fn galley(self, ui: &Ui, id: Id, text: &str, wrap_width: f32) -> Arc<Galley> {
        let mut job = LayoutJob::clone(&self.cached_job(ui, id, text));
        job.wrap.max_width = wrap_width;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    }

    fn cached_job(self, ui: &Ui, id: Id, text: &str) -> Arc<LayoutJob> {
        let input_hash =
            egui::epaint::util::hash((text, self.shows_secrets, self.underlines, ui.visuals().dark_mode));
        if let Some(cached) = ui.data(|data| data.get_temp::<CachedJob>(id))
            && cached.input_hash == input_hash
        {
            return cached.job;
        }

        let job = Arc::new(self.colored_job(ui, text));
        ui.data_mut(|data| data.insert_temp(id, CachedJob { input_hash, job: job.clone() }));
        job
    }

    /// Colours `text` token by token.
    fn colored_job(self, ui: &Ui, text: &str) -> LayoutJob {
        let colors = colors(ui);
        let secrets = if self.shows_secrets { Vec::new() } else { secret_spans(text) };
        let job = LayoutJob { keep_trailing_whitespace: true, ..LayoutJob::default() };
        let mut builder = JobBuilder { ui, text, secrets, job, appended_bytes: 0 };

        let mut underlines = self.underlines.iter().peekable();
        let mut tokens = tokens(text).peekable();
        while let Some(token) = tokens.next() {
            let is_key = tokens.peek().is_some_and(|next| next.kind == TokenKind::Mark(':'));
            let color = match token.kind {
                TokenKind::Quoted if is_key => colors.accent,
                TokenKind::Quoted => colors.good,
                // A word is anything unquoted, such as a number, `true` or `null`.
                TokenKind::Word => colors.warn,
                _ => colors.muted,
            };

            // Whitespace joins the token after it, which halves the number of sections in a large file. It
            // gets a section of its own only where it would otherwise be underlined.
            let underline = underline_for_token(&mut underlines, &token.span);
            if underline.is_some() {
                builder.append_up_to(token.span.start, color, None);
            }
            builder.append_up_to(token.span.end, color, underline);
        }
        builder.append_up_to(text.len(), colors.muted, None);
        builder.job
    }
}

/// Moves past the underlines that end before a token, and returns the tone of the next if it touches the
/// token.
fn underline_for_token(
    underlines: &mut Peekable<slice::Iter<Underline>>,
    token: &Range<usize>,
) -> Option<Tone> {
    while underlines.peek().is_some_and(|underline| underline.ends_before(token.start)) {
        underlines.next();
    }
    let next = underlines.peek()?;
    if next.span.start < token.end { Some(next.tone) } else { None }
}

/// Copies a text into a layout job from its start, one section at a time, and masks it on the way.
struct JobBuilder<'a> {
    ui: &'a Ui,
    text: &'a str,
    secrets: Vec<Range<usize>>,
    job: LayoutJob,
    appended_bytes: usize,
}

impl JobBuilder<'_> {
    /// Appends the text from where the last section ended up to the byte offset `end`.
    fn append_up_to(&mut self, end: usize, color: Color32, underline: Option<Tone>) {
        let mut format = TextFormat::simple(MONO, color);
        format.line_height = Some(CODE_LINE_HEIGHT);
        if let Some(tone) = underline {
            format.underline = Stroke::new(stroke::RING, tone.color(self.ui));
            format.background = tone.tint(self.ui);
        }

        let section = masked_part(self.text, self.appended_bytes..end, &self.secrets);
        // The zero is the section's leading space.
        self.job.append(&section, 0.0, format);
        self.appended_bytes = end;
    }
}

/// Gives an editor its accessible name. It also has screen readers read the masked text in `galley`, so that
/// they don't give away a secret.
pub fn make_editor_accessible(ui: &Ui, response: Response, name: &str, galley: &Galley) -> Response {
    ui.ctx()
        .accesskit_node_builder(response.id, |node| node.set_value(galley.text()));
    response.accessible_name(name)
}

/// Shows a box to type or paste JSON into. It scrolls once it has more than `max_rows`.
pub fn editor(ui: &mut Ui, name: &str, hint: &str, text: &mut String, max_rows: usize) -> Response {
    /// This is more than any request's settings need, and as much as can be laid out without a delay.
    const MAX_CHARS: usize = 256 * 1024;
    const MIN_ROWS: usize = 2;

    let id = Id::unique(("json box", name));
    let mut layouter =
        |ui: &Ui, text: &dyn TextBuffer, width| Highlight::default().galley(ui, id, text.as_str(), width);
    let text_edit = TextEdit::multiline(text)
        .id(id)
        .font(BODY)
        .hint_text(hint.to_owned())
        .char_limit(MAX_CHARS)
        .desired_rows(MIN_ROWS)
        .desired_width(f32::INFINITY)
        .layouter(&mut layouter);

    let max_height = CODE_LINE_HEIGHT * max_rows as f32 + space::INSET;
    let scroll_area = ScrollArea::vertical()
        .id_salt(name)
        .max_height(max_height)
        .min_scrolled_height(max_height);
    let output = scroll_area.show(ui, |ui| text_edit.show(ui)).inner;
    make_editor_accessible(ui, output.response.response, name, &output.galley)
}

/// Shows JSON to read and copy. A very long text is cut short.
pub fn block(ui: &mut Ui, text: &str) {
    const MAX_BYTES: usize = 16 * 1024;

    let end = text.floor_char_boundary(MAX_BYTES);
    let mut visible_text = text[..end].replace("\r\n", "\n");
    if end < text.len() {
        visible_text.push_str("\n…");
    }

    let mut job = Highlight::default().colored_job(ui, &visible_text);
    job.wrap.break_anywhere = true;
    read_only_box(ui, |ui| {
        let response = ui.add(Label::new(job).wrap().selectable(true));
        ui.memory_mut(|memory| memory.ignore_focus(response.id));
    });
}

/// Shows `content` in the shaded, outlined box that is used for read-only text.
pub fn read_only_box<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) {
    let frame = Frame::new()
        .fill(colors(ui).panel)
        .stroke(Stroke::new(1.0, colors(ui).hairline))
        .corner_radius(CARD_RADIUS)
        .inner_margin(space::GROUP);
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        content(ui);
    });
}
