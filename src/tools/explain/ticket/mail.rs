//! Splits a mail into the messages that it quotes or forwards.
//!
//! Mail programs set an older message apart in two ways: with `>` in front of each line, or under a *heading*
//! such as "----- Original Message -----". Headings divide the mail into *sections*, and the lines with the
//! same section and the same number of `>` are one message. So this mail has three:
//!
//! ```text
//! It still fails.                  section 0, no `>`
//! > Please try High.               section 0, one `>`
//! ----- Original Message -----     dropped
//! Max is rejected.                 section 1, no `>`
//! ```

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::clauses::split_into_clauses;
use super::message::Message;
use crate::base::text::regex;

/// The messages of a mail, the newest first.
pub fn split_into_messages(text: &str) -> Vec<Message> {
    let mut messages: BTreeMap<MessageKey, Message> = BTreeMap::new();
    let mut sections = SectionCounter::default();
    let mut offset = 0;

    for raw_line in text.split_inclusive('\n') {
        let span = offset..offset + raw_line.len();
        offset = span.end;
        let line = raw_line.trim_start_matches(['>', ' ', '\t']).trim_end();
        let quote_depth = quote_depth(raw_line);

        let key = match line_kind(line, &text[span.end..]) {
            LineKind::Heading if quote_depth == 0 => {
                sections.start_next();
                continue;
            }
            // A quoted heading starts no section, since its `>` sets its message apart already.
            LineKind::Heading | LineKind::Noise => continue,
            LineKind::ReplySubject => MessageKey::ReplySubject,
            LineKind::Body => {
                sections.add_line(line);
                MessageKey::Body { section: sections.current, quote_depth }
            }
        };
        append_line(messages.entry(key).or_default(), line, span);
    }

    messages.into_values().map(with_clauses).collect()
}

/// Says which message a line belongs to. The derived order puts newer messages first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MessageKey {
    /// A line in the section with this number, which has `quote_depth` times `>` in front.
    Body { section: usize, quote_depth: usize },
    /// A reply's subject was written for the thread's first message, so it counts as the oldest of all.
    ReplySubject,
}

/// How many `>` a line starts with. There may be spaces between them.
fn quote_depth(line: &str) -> usize {
    let margin = line.chars().take_while(|character| matches!(character, '>' | ' '));
    margin.filter(|character| *character == '>').count()
}

enum LineKind {
    /// It announces an older message, and is no part of it.
    Heading,
    /// It is dropped, and starts nothing: "To: Support".
    Noise,
    /// "Subject: Re: Max is rejected".
    ReplySubject,
    /// Any other line, even a blank one.
    Body,
}

/// `line` is without its `>`, and `text_below` is the rest of the mail.
fn line_kind(line: &str, text_below: &str) -> LineKind {
    if SEPARATOR.is_match(line) || SENDER_HEADER.is_match(line) {
        LineKind::Heading
    } else if ATTRIBUTION.is_match(line) {
        // After "Ann wrote:", a quote with `>` needs no section of its own, and the writer may go on beneath
        // it.
        if starts_unquoted(text_below) { LineKind::Heading } else { LineKind::Noise }
    } else if OTHER_HEADER.is_match(line) {
        LineKind::Noise
    } else if REPLY_SUBJECT.is_match(line) {
        LineKind::ReplySubject
    } else {
        LineKind::Body
    }
}

/// Whether the first line that isn't blank has no `>` in front.
fn starts_unquoted(text: &str) -> bool {
    let first_line = text.lines().find(|line| !line.trim().is_empty());
    first_line.is_some_and(|line| quote_depth(line) == 0)
}

/// Numbers the sections, which are the stretches of a mail between its headings.
#[derive(Default)]
struct SectionCounter {
    current: usize,
    /// Whether the current section has a line of text yet.
    has_body: bool,
}

impl SectionCounter {
    /// Several headings in a row, such as a separator and then "From: Ann", start just one section.
    fn start_next(&mut self) {
        if self.has_body {
            self.current += 1;
            self.has_body = false;
        }
    }

    fn add_line(&mut self, line: &str) {
        if !line.is_empty() {
            self.has_body = true;
        }
    }
}

/// Adds a line to a message. `span` is where the line's bytes are in the mail.
fn append_line(message: &mut Message, line: &str, span: Range<usize>) {
    message.line_spans.push(span);
    // A log line belongs to the message, but isn't among the writer's own words.
    if !LOG_LINE.is_match(line) {
        message.text += &line.replace('\r', "\n");
        message.text.push('\n');
    }
}

fn with_clauses(message: Message) -> Message {
    Message { clauses: split_into_clauses(&message.text), ..message }
}

/// A line between two messages: "----- Original Message -----", or a row of underscores.
static SEPARATOR: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)^(-{2,} ?[\w ']{8,40} ?-{2,}|_{8,}|begin forwarded message:)$"));

/// The line above a quote: "On Monday, Ann wrote:".
static ATTRIBUTION: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?i)^(on|am|le|el|il|em) .{4,160}(wrote|schrieb|a écrit|escribió|ha scritto|escreveu).{0,80}:$")
});

/// The header that starts a message: "From: Ann", or "**From:** Ann" in Markdown.
static SENDER_HEADER: LazyLock<Regex> = LazyLock::new(|| regex(r"^\**(From|Von|De|Da|发件人) ?[:：]"));

/// A header that says nothing about the trouble: "To: Support" or "Date: 2 November".
static OTHER_HEADER: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^\**(To|Cc|Bcc|Date|Sent|An|Gesendet|Datum|À|Envoyé|Para|Enviado|Fecha) ?:"));

/// The subject of a reply or a forward: "Subject: Re: Max is rejected".
static REPLY_SUBJECT: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)^(subject|betreff|objet|asunto) ?: *(re|aw|fwd?|wg|tr) ?:"));

/// A line that was pasted from a log: `[info] …`, `2026-11-02 09:14:07 …`, `Traceback …` or `ERROR: …`.
static LOG_LINE: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"^(\[(info|error|warn|debug)\]|\[?20\d\d-\d\d-\d\d[ T]\d\d:\d\d:\d\d|",
        r#"Traceback|File "|(INFO|ERROR|WARNING)[: ])"#,
    ))
});
