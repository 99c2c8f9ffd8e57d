//! Text with its wrappers taken off, which remembers where each piece came from.

use super::Span;

/// The most bytes of a line that a log prefix may take.
const MAX_PREFIX: usize = 200;

/// Text without escapes, colour, quoting and repeated log prefixes. Nothing is masked.
pub struct Unwrapped {
    pub text: String,
    decoded: MappedText,
    lines: MappedText,
}

impl Unwrapped {
    pub fn new(source: &str) -> Self {
        let mut decoded = MappedText::decoded(source);
        let mut lines = MappedText::without_margins(&std::mem::take(&mut decoded.text), "\n");
        Self { text: std::mem::take(&mut lines.text), decoded, lines }
    }

    /// Where a span of `text` stands in the original.
    pub fn source(&self, span: &Span) -> Span {
        self.decoded.source(&self.lines.source(span))
    }
}

#[derive(Default)]
pub(super) struct MappedText {
    pub text: String,
    /// Each piece's place in `text`, and in the source.
    pieces: Vec<(Span, Span)>,
}

impl MappedText {
    /// Undoes escapes of any depth, drops colour and straightens quotes.
    pub fn decoded(source: &str) -> Self {
        let mut view = Self::default();
        let is_special = |c: char| matches!(c, '\\' | '\x1b' | '&' | '%') || !c.is_ascii();
        let mut at = 0;
        while let Some(first) = source[at..].chars().next() {
            let rest = &source[at..];
            if !is_special(first) {
                let plain = rest.find(is_special).unwrap_or(rest.len());
                view.push(&rest[..plain], at..at + plain);
                at += plain;
                continue;
            }
            let (c, mut length) = decode(rest, &view.text).unwrap_or((first, first.len_utf8()));
            if c == '\x1b' {
                length += colour_length(&rest[length..]);
            } else if let Some(c) = straightened(c) {
                view.push(c.encode_utf8(&mut [0; 4]), at..at + length);
            }
            at += length;
        }
        view
    }

    /// The lines without indentation, quoting and repeated log prefixes, with `separator` after each.
    pub fn without_margins(source: &str, separator: &str) -> Self {
        let mut view = Self::default();
        // An escaped line break starts a line with no prefix, so the previous line is not the only model.
        // Nor need a log start on the first line, so the first line with tags is one too.
        let (mut at, mut previous, mut prefixed, mut tagged) =
            (0, String::new(), String::new(), String::new());
        for line in source.split_inclusive('\n') {
            let quoted = line.trim_start_matches(is_margin);
            let shape = shape(quoted);
            let prefix = [&previous, &prefixed, &tagged]
                .into_iter()
                .map(|model| prefix_length(&shape, model));
            let prefix = prefix.max().unwrap_or(0);
            let body = quoted[prefix..].trim_start_matches(is_margin);
            let start = at + line.len() - body.len();
            let body = body.trim_end_matches(['\n', '\r']);
            let body = body.trim_end().strip_suffix('│').map_or(body, str::trim_end);
            at += line.len();
            view.push(body, start..start + body.len());
            view.push(separator, at..at);
            if prefix > 0 || prefixed.is_empty() {
                prefixed.clone_from(&shape);
            }
            if tagged.is_empty() && prefix_length(&shape, &shape) > 0 {
                tagged.clone_from(&shape);
            }
            if !quoted.trim().is_empty() {
                previous = shape;
            }
        }
        view
    }

    fn push(&mut self, piece: &str, source: Span) {
        if !piece.is_empty() {
            self.pieces.push((self.text.len()..self.text.len() + piece.len(), source));
            self.text += piece;
        }
    }

    /// The stretches of the source that make up `span`.
    pub fn parts(&self, span: &Span) -> Vec<Span> {
        let first = self.pieces.partition_point(|(here, _)| here.end <= span.start);
        let part = |(here, there): &(Span, Span)| {
            if here.len() != there.len() {
                return there.clone();
            }
            there.start + span.start.saturating_sub(here.start)..there.end - here.end.saturating_sub(span.end)
        };
        self.pieces[first..]
            .iter()
            .take_while(|(here, _)| here.start < span.end)
            .map(part)
            .collect()
    }

    pub fn source(&self, span: &Span) -> Span {
        self.parts(span)
            .into_iter()
            .reduce(|first, last| first.start..last.end)
            .unwrap_or_default()
    }
}

/// The character that an escape at the start of `text` stands for, and the escape's length.
fn decode(text: &str, before: &str) -> Option<(char, usize)> {
    const NAMED: [(&str, char); 12] = [
        ("&quot;", '"'),
        ("&#34;", '"'),
        ("&#39;", '\''),
        ("&#x27;", '\''),
        ("&apos;", '\''),
        ("&gt;", '>'),
        ("&amp;", '&'),
        ("%20", ' '),
        ("%22", '"'),
        ("%2F", '/'),
        ("%3A", ':'),
        ("%3D", '='),
    ];
    let rest = text.trim_start_matches('\\');
    let slashes = text.len() - rest.len();
    if slashes == 0 {
        return NAMED
            .iter()
            .find(|(name, _)| text.starts_with(name))
            .map(|(name, c)| (*c, name.len()));
    }
    let code = |digits: usize| {
        let c = char::from_u32(u32::from_str_radix(rest.get(1..=digits)?, 16).ok()?)?;
        Some((c, slashes + 1 + digits))
    };
    // In `C:\Users\nina` the backslash is no escape.
    let in_home = before.ends_with("\\Users") || before.ends_with("\\users");
    let escape = match rest.chars().next() {
        _ if in_home => None,
        Some('n') => Some(('\n', slashes + 1)),
        Some('r') => Some(('\r', slashes + 1)),
        Some('t') => Some(('\t', slashes + 1)),
        Some(c) if matches!(straightened(c), Some('"' | '\'' | '/' | '`')) => {
            Some((c, slashes + c.len_utf8()))
        }
        Some('u') => code(4),
        Some('x') => code(2),
        Some('0') if rest.starts_with("033[") => Some(('\x1b', slashes + 3)),
        _ => None,
    };
    escape.or(Some(('\\', slashes)))
}

/// The length of what follows the escape character in a terminal's control sequence.
fn colour_length(text: &str) -> usize {
    let Some(rest) = text.strip_prefix('[') else { return 0 };
    let numbers = rest
        .bytes()
        .take_while(|b| b.is_ascii_digit() || matches!(b, b';' | b'?'))
        .count();
    1 + numbers + usize::from(rest.as_bytes().get(numbers).is_some_and(u8::is_ascii_alphabetic))
}

fn straightened(c: char) -> Option<char> {
    match c {
        '‘' | '’' | '‚' | '′' => Some('\''),
        '“' | '”' | '„' | '«' | '»' => Some('"'),
        '：' => Some(':'),
        '＝' => Some('='),
        '\u{2010}' | '\u{2011}' => Some('-'),
        '\u{a0}' | '\u{202f}' => Some(' '),
        '\u{ad}' | '\u{200b}' | '\u{feff}' => None,
        _ => Some(c),
    }
}

fn is_margin(c: char) -> bool {
    matches!(c, ' ' | '\t' | '>' | '|' | '│' | '#')
}

pub(super) fn is_level(word: &str) -> bool {
    matches!(word, "TRACE" | "DEBUG" | "INFO" | "WARN" | "WARNING" | "ERROR" | "CRITICAL" | "FATAL")
}

/// The head of a line with all digits alike, so that two timestamps compare equal.
fn shape(line: &str) -> String {
    line[..line.floor_char_boundary(MAX_PREFIX)].replace(|c: char| c.is_ascii_digit(), "0")
}

/// The length of the leading tags that the previous line has too. Only a line that continues
/// another needs its prefix removed, and such a line repeats it.
fn prefix_length(shape: &str, previous: &str) -> usize {
    let (mut at, mut length, mut words) = (0, 0, 0);
    for token in shape.split_inclusive([' ', '\t', ':']).take(32) {
        at += token.len();
        let word = token.trim_end();
        if !token.ends_with([' ', '\t', ':'])
            || word.contains(['"', '\'', '{'])
            || !previous.contains(&shape[..at])
        {
            break;
        }
        let is_time = word.starts_with('0') && word.contains(['-', '/', '.', ',', 'Z']);
        let is_tag = is_time || is_level(word) || matches!(word, "-" | "|" | ">" | "F");
        // After a plain word, a colon belongs to a sentence, as in "Invalid value:".
        let is_label = word.ends_with(':') && (words == 0 || word.contains(['[', '0']));
        let ends_time = word == "00" && shape[..at - token.len()].ends_with(':');
        if is_tag || is_label || ends_time || word.ends_with([']', ')', '|']) {
            words = 0;
            // The first line may begin with a wrapper's opening, but a short match there is chance.
            let leads = |before: &str| before.trim_end_matches(is_margin).ends_with(['"', '\'']);
            let is_repeated = at >= 12
                || previous.starts_with(&shape[..at])
                || previous.find(&shape[..at]).is_some_and(|found| leads(&previous[..found]));
            if is_repeated && at > 3 {
                length = at;
            }
        } else if !word.is_empty() {
            words += 1;
        }
        if words > 2 {
            break;
        }
    }
    length
}
