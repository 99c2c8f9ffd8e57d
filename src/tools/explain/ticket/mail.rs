//! Splits a mail into the messages that it quotes or forwards.
//!
//! Mail programs set an older message apart in two ways: with `>` in front of each line, or under a heading
//! such as "----- Original Message -----". The patterns here are matched against a line without its `>`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::clauses::split_into_clauses;
use super::message::Message;
use crate::base::text::regex;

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

/// Says which message a line belongs to. Newer messages sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct MessageKey {
    /// How many times a heading has started a new message above the line.
    section: usize,
    /// How many `>` stand in front of the line.
    quote_depth: usize,
}

/// A reply's subject was written for the thread's first message, so it counts as the oldest message of all.
const REPLY_SUBJECT_KEY: MessageKey = MessageKey { section: usize::MAX, quote_depth: 0 };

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

/// The messages of a mail, the newest first.
pub fn split_into_messages(text: &str) -> Vec<Message> {
    let mut messages: BTreeMap<MessageKey, Message> = BTreeMap::new();
    let mut sections = SectionCounter::default();
    let mut offset = 0;

    for quoted_line in text.split_inclusive('\n') {
        let span = offset..offset + quoted_line.len();
        offset = span.end;
        let line = quoted_line.trim_start_matches(['>', ' ', '\t']).trim_end();
        let quote_depth = quote_depth(quoted_line);

        let is_heading = SEPARATOR.is_match(line) || SENDER_HEADER.is_match(line);
        let is_attribution = ATTRIBUTION.is_match(line);
        // After "Ann wrote:", a quote with `>` needs no section of its own, and the writer may go on beneath
        // it.
        let starts_older_message = is_heading || (is_attribution && starts_unquoted(&text[span.end..]));
        // A quoted heading starts no section, since its `>` sets its message apart already.
        if starts_older_message && quote_depth == 0 {
            sections.start_next();
        }
        if is_heading || is_attribution || OTHER_HEADER.is_match(line) {
            continue;
        }

        let key = if REPLY_SUBJECT.is_match(line) {
            REPLY_SUBJECT_KEY
        } else {
            sections.add_line(line);
            MessageKey { section: sections.current, quote_depth }
        };
        let message = messages.entry(key).or_default();
        message.line_spans.push(span);
        // A log line belongs to the message, but isn't among the writer's own words.
        if !LOG_LINE.is_match(line) {
            message.text += &line.replace('\r', "\n");
            message.text.push('\n');
        }
    }

    messages.into_values().map(with_clauses).collect()
}

fn with_clauses(message: Message) -> Message {
    Message { clauses: split_into_clauses(&message.text), ..message }
}

/// How many `>` a line starts with. There may be spaces between them.
fn quote_depth(line: &str) -> usize {
    let margin = line.chars().take_while(|character| matches!(character, '>' | ' '));
    margin.filter(|character| *character == '>').count()
}

/// Whether the first line that isn't blank has no `>` in front.
fn starts_unquoted(text: &str) -> bool {
    let first_line = text.lines().find(|line| !line.trim().is_empty());
    first_line.is_some_and(|line| !line.starts_with('>'))
}
