//! Splitting a mail into its messages, and a message into clauses.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::message::Message;
use crate::base::text::regex;

static SEPARATOR: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)^(-{2,} ?[\w ']{8,40} ?-{2,}|_{8,}|begin forwarded message:)$"));
static ATTRIBUTION: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?i)^(on|am|le|el|il|em) .{4,160}(wrote|schrieb|a écrit|escribió|ha scritto|escreveu).{0,80}:$")
});
static SENDER: LazyLock<Regex> = LazyLock::new(|| regex(r"^\**(From|Von|De|Da|发件人) ?[:：]"));
static HEADER: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^\**(To|Cc|Bcc|Date|Sent|An|Gesendet|Datum|À|Envoyé|Para|Enviado|Fecha) ?:"));
/// The subject of a reply is that of the thread's first message.
static OLD_SUBJECT: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)^(subject|betreff|objet|asunto) ?: *(re|aw|fwd?|wg|tr) ?:"));
static LOG_LINE: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"^(\[(info|error|warn|debug)\]|\[?20\d\d-\d\d-\d\d[ T]\d\d:\d\d:\d\d|Traceback|File "|(INFO|ERROR|WARNING)[: ])"#,
    )
});

/// A longer text is no customer's own words.
pub const MAX_TICKET: usize = 64 << 10;

/// A message of more bytes than this has something of its own to say, though we may not understand it.
const LONGEST_GREETING: usize = 400;

/// The messages of a mail or a chat, the newest first.
#[derive(Debug, Default)]
pub struct Ticket {
    messages: Vec<Message>,
    /// Which of them reports today's trouble. Those above it only forward it, and those below are history.
    current: usize,
}

impl Ticket {
    /// `printed` are the places of the errors in it, whose words aren't the customer's.
    pub fn read(text: &str, printed: impl Iterator<Item = Range<usize>>) -> Self {
        if text.len() > MAX_TICKET {
            return Self::default();
        }
        let mut words = text.to_owned();
        for span in printed {
            // Line breaks and quote marks stay, so that the messages keep their places.
            let blank = |byte: u8| if b"\n>{}".contains(&byte) { char::from(byte) } else { ' ' };
            words.replace_range(span.clone(), &String::from_iter(text[span].bytes().map(blank)));
        }
        Self { messages: messages(&words), current: 0 }
    }

    /// `errors` are the offsets at which the text has an error or a notice.
    pub fn find_current(&mut self, errors: &[usize]) {
        let reports = |message: &Message| {
            message.symptom().is_some()
                || message.says_solved()
                || message.text.len() > LONGEST_GREETING
                || errors.iter().any(|&offset| message.holds(offset))
        };
        self.current = self.messages.iter().position(reports).unwrap_or_default();
    }

    /// The current message, and then those that forward it.
    pub fn today(&self) -> impl Iterator<Item = &Message> {
        self.messages.iter().take(self.current + 1).rev()
    }

    pub fn history(&self) -> impl Iterator<Item = &Message> {
        self.messages.iter().skip(self.current + 1)
    }

    pub fn is_history(&self, offset: usize) -> bool {
        self.history().any(|message| message.holds(offset))
    }
}

/// The newest first.
fn messages(text: &str) -> Vec<Message> {
    // A message is known by how many came above it, and by how deeply it is quoted.
    let mut messages = BTreeMap::<(usize, usize), Message>::new();
    let (mut section, mut offset, mut has_body) = (0, 0, false);
    let mut lines = text.split_inclusive('\n');
    while let Some(whole) = lines.next() {
        let span = offset..offset + whole.len();
        offset = span.end;
        let line = whole.trim_start_matches(['>', ' ', '\t']).trim_end();
        let depth = whole
            .chars()
            .take_while(|c| matches!(c, '>' | ' '))
            .filter(|c| *c == '>')
            .count();
        let is_attribution = ATTRIBUTION.is_match(line);
        // Where the quote has marks, the writer may go on beneath it.
        let opens_unmarked_quote = is_attribution && {
            let next = lines.clone().find(|next| !next.trim().is_empty());
            next.is_some_and(|next| !next.starts_with('>'))
        };
        let is_heading = SEPARATOR.is_match(line) || SENDER.is_match(line);
        if depth == 0 && has_body && (is_heading || opens_unmarked_quote) {
            section += 1;
            has_body = false;
        }
        if is_heading || is_attribution || HEADER.is_match(line) {
            continue;
        }
        let is_old_subject = OLD_SUBJECT.is_match(line);
        let message = messages
            .entry(if is_old_subject { (usize::MAX, 0) } else { (section, depth) })
            .or_default();
        message.spans.push(span);
        has_body |= !line.is_empty() && !is_old_subject;
        if !LOG_LINE.is_match(line) {
            message.text += &line.replace('\r', "\n");
            message.text.push('\n');
        }
    }
    let with_clauses = |message: Message| Message { clauses: clauses(&message.text), ..message };
    messages.into_values().map(with_clauses).collect()
}

fn clauses(text: &str) -> Vec<String> {
    static PRINTED: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?m)(Error code: |HTTP [45]\d\d|\S*\w(Error|Exception): ).*$"));
    static END: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"[.!?;]+\s|[。！？；]|\n\s*\n|\n\s*[-*•]|(?i:,? (but|while|whereas|aber|mais|pero) )")
    });
    static NEW_LINE: LazyLock<Regex> = LazyLock::new(|| regex(r"\n(\p{Lu})"));
    // "Max fails, High works" has the trouble and an aside in one sentence.
    static CLOSING_ASIDE: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?im)(?:,| and| though| -) ((?:[\w.-]+ ){1,4}(?:works?|is fine|are fine|is ok)(?: fine| well| ok)?(?:[.!;)]|$))",
        )
    });
    let words = without_json(text).replace('’', "'");
    let words = PRINTED.replace_all(&words, ".");
    let words = NEW_LINE.replace_all(&words, ". $1");
    let words = CLOSING_ASIDE.replace_all(&words, ". $1");
    END.split(&words)
        .map(|clause| clause.trim().replace('\n', " "))
        .filter(|clause| !clause.is_empty())
        .collect()
}

fn without_json(text: &str) -> String {
    let mut depth = 0_usize;
    let is_outside = |c: &char| {
        let was_inside = depth > 0;
        match c {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        !was_inside && depth == 0
    };
    text.chars().filter(is_outside).collect()
}
