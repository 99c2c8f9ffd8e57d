//! `.env` files as python-dotenv 1.2.2 reads them, and a line that it reads back exactly.

use std::collections::HashMap;

use crate::base::redact::{MASK, is_secret_key};

/// Longer than any path. Without a bound, a few lines that double each other would fill the memory.
const MAX_VALUE_BYTES: usize = 4096;

/// A variable's value. It has no `Debug`, since it may be a key.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Value {
    pub text: String,
    /// Without what it took in from secrets, or from other lines through a stray quote.
    pub shown: String,
}

impl Value {
    pub fn plain(text: &str) -> Self {
        Self { text: text.to_owned(), shown: text.to_owned() }
    }
}

pub type Variables = HashMap<String, Value>;

pub struct Assignment {
    pub line: usize,
    /// What stands there, before escapes and variables are replaced.
    pub written: String,
    pub value: Value,
}

/// Why a line that names a variable does not set it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    ByteOrderMark,
    NoValue,
    /// It has no closing quote, or more than a comment after it.
    Malformed,
    /// An earlier line opened a quote that runs over this one.
    InsideQuotes,
}

impl Slip {
    /// Fits after "because".
    pub fn reason(self) -> &'static str {
        match self {
            Self::ByteOrderMark => {
                "the file starts with a byte-order mark, which Eigent takes for part of the name"
            }
            Self::NoValue => "it has no = and no value",
            Self::Malformed => "its quote isn't closed, or something stands where only a comment may",
            Self::InsideQuotes => "a quote that an earlier line opens runs over it",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IgnoredLine {
    pub line: usize,
    pub slip: Slip,
}

pub struct Dotenv {
    text: String,
    statements: Vec<DotenvLine>,
    /// Each key's last assignment. `None` for a key with no `=`, which hides the earlier ones.
    assignments: HashMap<String, Option<Assignment>>,
}

struct DotenvLine {
    line: usize,
    is_malformed: bool,
}

impl Dotenv {
    pub fn parse(text: &str, environment: &Variables) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (mut statements, mut assignments) = (Vec::new(), HashMap::<_, Option<Assignment>>::new());
        let mut reader = DotenvReader(&text);
        let (mut line, mut counted) = (1, 0);
        loop {
            reader.take_while(is_space);
            if reader.0.is_empty() {
                break;
            }
            let start = text.len() - reader.0.len();
            line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
            let binding = reader.binding();
            reader.take_while(|c| c != '\n');
            statements.push(DotenvLine { line, is_malformed: binding.is_none() });
            let Some(Binding { key: Some(key), value }) = binding else { continue };
            let look_up = |name: &str| match assignments.get(name) {
                Some(earlier) => Some(earlier.as_ref().map(|set| set.value.clone()).unwrap_or_default()),
                None => environment.get(&system_name(name)).cloned(),
            };
            let assignment = value.map(|value| Assignment {
                line,
                written: value.written.to_owned(),
                value: expanded(&value.unescaped(), look_up),
            });
            assignments.insert(key.to_owned(), assignment);
        }
        Self { text, statements, assignments }
    }

    pub fn get(&self, key: &str) -> Option<&Assignment> {
        self.assignments.get(key)?.as_ref()
    }

    pub fn variables(&self) -> impl Iterator<Item = (String, Value)> {
        self.assignments
            .iter()
            .filter_map(|(key, set)| Some((system_name(key), set.as_ref()?.value.clone())))
    }

    /// Whether every variable but `key` is the same in both.
    pub fn agrees_but_for(&self, other: &Self, key: &str) -> bool {
        let within = |a: &Self, b: &Self| {
            let value =
                |file: &Self, name: &str| file.get(name).map(|set| (set.written.clone(), set.value.clone()));
            a.assignments.keys().all(|name| name == key || value(a, name) == value(b, name))
        };
        within(self, other) && within(other, self)
    }

    /// The last line that looks as if it set `key`, if it does not.
    pub fn ignored_line(&self, key: &str) -> Option<IgnoredLine> {
        let names_key = |(_, text): &(usize, &str)| {
            let mut words = text.trim_start_matches('\u{feff}').split(|c| is_space(c) || c == '=');
            words.find(|word| !["", "export"].contains(word)) == Some(key)
        };
        let (line, text) = (1..).zip(self.text.lines()).filter(names_key).last()?;
        let slip = match self.statements.iter().find(|statement| statement.line == line) {
            _ if self.get(key).is_some_and(|set| set.line >= line) => return None,
            _ if text.starts_with('\u{feff}') => Slip::ByteOrderMark,
            None => Slip::InsideQuotes,
            Some(statement) if statement.is_malformed => Slip::Malformed,
            Some(_) => Slip::NoValue,
        };
        Some(IgnoredLine { line, slip })
    }
}

/// Windows' variables have no case.
pub fn system_name(name: &str) -> String {
    if cfg!(windows) { name.to_uppercase() } else { name.to_owned() }
}

/// Python counts the four separator controls too.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || ('\u{1c}'..='\u{1f}').contains(&c)
}

struct Binding<'a> {
    /// `None` for a comment.
    key: Option<&'a str>,
    value: Option<Literal<'a>>,
}

struct Literal<'a> {
    written: &'a str,
    quote: Option<char>,
}

impl Literal<'_> {
    fn unescaped(&self) -> String {
        let meaning = |c| match (self.quote?, c) {
            (_, '\\' | '\'') | ('"', '"') => Some(c),
            ('"', _) => "\x07\x08\x0c\n\r\t\x0b".chars().nth("abfnrtv".find(c)?),
            _ => None,
        };
        let mut text = String::new();
        let mut chars = self.written.chars().peekable();
        while let Some(c) = chars.next() {
            let escaped = chars.peek().filter(|_| c == '\\').and_then(|&next| meaning(next));
            text.push(escaped.unwrap_or(c));
            chars.next_if(|_| escaped.is_some());
        }
        text
    }
}

/// The text that is still to be read. After a mistake it stays where the mistake is.
struct DotenvReader<'a>(&'a str);

impl<'a> DotenvReader<'a> {
    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(bytes);
        self.0 = rest;
        taken
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.0.find(|c| !is_wanted(c)).unwrap_or(self.0.len()))
    }

    fn skip_blanks(&mut self) {
        self.take_while(|c| is_space(c) && c != '\n');
    }

    fn binding(&mut self) -> Option<Binding<'a>> {
        if self
            .0
            .strip_prefix("export")
            .is_some_and(|rest| rest.starts_with(|c| is_space(c) && c != '\n'))
        {
            self.take("export".len());
            self.skip_blanks();
        }
        let key = match self.0.chars().next()? {
            '#' => None,
            '\'' => Some(self.quoted(self.0[1..].find('\'').filter(|&length| length > 0)?)),
            _ => Some(
                Some(self.take_while(|c| !is_space(c) && !"=#".contains(c))).filter(|key| !key.is_empty())?,
            ),
        };
        self.skip_blanks();
        let value = if self.0.starts_with('=') { Some(self.value()?) } else { None };
        self.skip_blanks();
        (self.0.is_empty() || self.0.starts_with(['#', '\n'])).then_some(Binding { key, value })
    }

    fn quoted(&mut self, inner_bytes: usize) -> &'a str {
        &self.take(inner_bytes + 2)[1..=inner_bytes]
    }

    fn value(&mut self) -> Option<Literal<'a>> {
        self.take(1);
        self.skip_blanks();
        if let Some(quote @ ('\'' | '"')) = self.0.chars().next() {
            // Any backslash before a quote escapes it, even a doubled one, unless no other quote follows.
            let inside = &self.0[1..];
            let closing = inside
                .match_indices(quote)
                .map(|(at, _)| at)
                .find(|&at| !inside[..at].ends_with('\\'));
            return Some(Literal {
                written: self.quoted(closing.or_else(|| inside.rfind(quote))?),
                quote: Some(quote),
            });
        }
        let line = self.take_while(|c| c != '\n');
        let comment = line
            .match_indices('#')
            .map(|(at, _)| at)
            .find(|&at| line[..at].ends_with(is_space));
        Some(Literal {
            written: line[..comment.unwrap_or(line.len())].trim_end_matches(is_space),
            quote: None,
        })
    }
}

/// Replaces `${NAME}` and `${NAME:-default}`.
fn expanded(text: &str, look_up: impl Fn(&str) -> Option<Value>) -> Value {
    let mut value = Value::default();
    let mut append = |text: &str, shown: &str| {
        for (whole, part) in [(&mut value.text, text), (&mut value.shown, shown)] {
            *whole += &part[..part.floor_char_boundary(MAX_VALUE_BYTES - whole.len())];
        }
    };
    let mut rest = &text[..text.floor_char_boundary(MAX_VALUE_BYTES)];
    while let Some((before, after)) = rest.split_once("${") {
        append(before, before);
        let reference = after.split_once('}').and_then(|(inside, rest)| match inside.split_once(':') {
            None => Some((inside, "", rest)),
            Some((name, default)) => Some((name, default.strip_prefix('-')?, rest)),
        });
        rest = reference.map_or(after, |(.., rest)| rest);
        match reference.map(|(name, default, _)| (name, look_up(name).ok_or(default))) {
            Some((name, Ok(found))) => {
                append(&found.text, if is_secret_key(name) { MASK } else { &found.shown })
            }
            Some((_, Err(default))) => append(default, default),
            None => append("${", "${"),
        }
    }
    append(rest, rest);
    if let Some(line_break) = value.shown.find('\n')
        && let Some(equals) = value.shown[line_break..].find('=')
    {
        value.shown.replace_range(line_break + equals + 1.., MASK);
    }
    value
}

/// The line that gives `key` exactly this value, whatever else the file holds.
pub fn line(key: &str, value: &str) -> String {
    format!("{key}={}", literal(value))
}

/// What follows the `=` in that line.
pub fn literal(value: &str) -> String {
    if value.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) {
        return value.to_owned();
    }
    // No quoting stops `${`, but a variable with no name always gives its default.
    let mut value = value.replace("${", "${:-$}{");
    if value.ends_with('\\') {
        value += "${:-}";
    }
    let escaped = value.replace('\\', r"\\");
    if value.contains(['\'', '\n', '\r']) {
        format!("\"{}\"", escaped.replace('"', "\\\"").replace('\n', r"\n").replace('\r', r"\r"))
    } else {
        format!("'{}'", if value.contains(r"\\") { escaped } else { value })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: &str = "EIGENT_MODEL_CAPABILITY_CATALOG";

    fn parse(text: &str) -> Dotenv {
        Dotenv::parse(text, &Variables::from([("HOME".to_owned(), Value::plain("/home/user"))]))
    }

    #[test]
    fn every_conformance_case_holds() {
        for case in include_str!("../../../tests/conformance/eigent/dotenv.jsonl").lines() {
            let case: serde_json::Value = serde_json::from_str(case).unwrap();
            let file = parse(case["input"]["text"].as_str().unwrap());
            assert_eq!(file.get(KEY).map(|set| &*set.value.text), case["expect"]["value"].as_str(), "{case}");
        }
    }

    #[test]
    fn the_line_for_any_path_reads_back_among_other_lines() {
        let starts = ["/", r"C:\", r"\\nas\team\", r"\\?\UNC\nas\"];
        let parts = [
            "a", "n", "é", " ", "\\", "/", "'", "\"", "#", " #", "$", "${", "}", "${HOME}", ":-", "=", "\n",
            "\r", "~",
        ];
        for seed in crate::cases(2000) {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut path = random.choice(starts).unwrap().to_owned();
            path.extend((0..random.usize(..10)).map(|_| random.choice(parts).unwrap()));
            let file = parse(&format!("A='a'\n{}\r\nB='b'\nC=\"c\"\n", line(KEY, &path)));
            assert_eq!(file.get(KEY).map(|set| &set.value.text), Some(&path), "{}", line(KEY, &path));
            assert!(file.get("B").is_some() && file.get("C").is_some() && file.ignored_line(KEY).is_none());
        }
    }

    #[test]
    fn a_line_that_sets_nothing_is_named_with_its_slip() {
        let cases = [
            ("\u{feff}K=a", 1, Slip::ByteOrderMark),
            ("K=a\r\n\r\nK", 3, Slip::NoValue),
            ("K=a\nexport K='b' c", 2, Slip::Malformed),
            ("K: a", 0, Slip::Malformed),
            ("A=\"\nK=a\n\"", 2, Slip::InsideQuotes),
            ("# K=a\nKK=b", 0, Slip::Malformed),
        ];
        for (text, line, slip) in cases {
            assert_eq!(
                parse(text).ignored_line("K"),
                (line > 0).then_some(IgnoredLine { line, slip }),
                "{text}"
            );
        }
    }

    #[test]
    fn no_secret_of_another_line_is_shown() {
        for text in ["MY_TOKEN=hunter2\nA=${MY_TOKEN}\nK=/a/${A}", "K='/a\nOTHER=hunter2\nB='"] {
            let value = parse(text).get("K").unwrap().value.clone();
            assert!(value.text.contains("hunter2") && !value.shown.contains("hunter2"));
        }
    }

    #[test]
    fn lines_that_double_each_other_stay_small() {
        let file = parse(&format!("K=é\n{}", "K=${K}${K}a\n".repeat(100)));
        assert!(file.get("K").unwrap().value.text.len() <= MAX_VALUE_BYTES);
    }
}
