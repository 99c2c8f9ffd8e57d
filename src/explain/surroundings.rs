//! What the text around a message adds: its `param`, list of values, model, platform and status.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::squeezed::{Squeezed, pattern};
use super::templates::LEVELS;

/// How far from a message its envelope may reach, in squeezed bytes.
const REACH: usize = 400;

pub(super) struct Surroundings<'a> {
    paste: &'a Squeezed,
    message: Range<usize>,
    pub before: &'a str,
    pub after: &'a str,
}

fn find(regex: &Option<Regex>, text: &str) -> Option<Range<usize>> {
    Some(regex.as_ref()?.find(text.as_bytes())?.range())
}

impl<'a> Surroundings<'a> {
    /// `free` runs from the previous message to the next.
    pub fn new(paste: &'a Squeezed, message: Range<usize>, free: Range<usize>) -> Self {
        let before = &paste.text[free.start.max(message.start.saturating_sub(REACH))..message.start];
        let after = &paste.text[message.end..free.end.min(message.end + REACH)];
        Self { paste, message, before, after }
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.before.contains(word) || self.paste.text[self.message.clone()].contains(word)
    }

    /// What precedes the message inside its own error object.
    pub fn opening(&self) -> Option<&'a str> {
        self.before.rsplit_once('{').map(|(_, own)| own).filter(|own| !own.contains('}'))
    }

    /// What follows the message inside its own error object.
    pub fn rest(&self) -> &'a str {
        let ends = ["}", "message:", "errorcode:"].iter().filter_map(|end| self.after.find(end));
        &self.after[..ends.min().unwrap_or(self.after.len())]
    }

    /// The start of the error's `param`, unless it is null or a relay blanked it.
    pub fn param(&self) -> Option<&'a str> {
        let named = |text: &'a str| Some(text.split_once("param:").or(text.split_once("param="))?.1);
        let value =
            named(self.rest()).or_else(|| named(self.opening()?))?.trim_start_matches(['.', '[', '<']);
        let is_blank =
            ["null", "none", "undefined", "nil", "redacted", "masked"].iter().any(|b| value.starts_with(b));
        (value.starts_with(|c: char| c.is_ascii_alphabetic()) && !is_blank).then_some(value)
    }

    /// Where a list of supported values starts, after the message.
    pub fn list_start(&self) -> Option<usize> {
        static LEAD: LazyLock<Option<Regex>> = LazyLock::new(|| {
            let kinds = "(values|levels|efforts|options|types)(forthismodel)?";
            pattern(&format!(
                "(supported|valid|allowed|accepted){kinds}(are)?:?|supported:|(mustbe|expected)(oneof)?:?"
            ))
        });
        Some(self.message.end + find(&LEAD, self.rest())?.end)
    }

    /// The value that a validation library says it was given.
    pub fn input(&self) -> Option<String> {
        static LEAD: LazyLock<Option<Regex>> = LazyLock::new(|| pattern("input(_value)?[:=]|received|got:?"));
        let end = self.message.end + find(&LEAD, self.rest())?.end;
        let known = level_at(&self.paste.text[end..]).map(str::to_owned);
        self.paste.quoted_after(end).or(known)
    }

    /// A model that the log names beside the message.
    pub fn model(&self) -> Option<String> {
        static TRAILER: LazyLock<Option<Regex>> = LazyLock::new(|| pattern("model(id|group)[:=]"));
        static LABEL: LazyLock<Option<Regex>> =
            LazyLock::new(|| pattern("model(_type|_name|_id)?[:=]|/deployments/"));
        let named = |end: usize| {
            let name = self.paste.name_after(end)?;
            let is_deployment = self.paste.text[..end].ends_with('/');
            let name = if is_deployment { name.split('/').next()?.to_owned() } else { name };
            // A logger's `model:step:88` and prose after "this model:" are no names.
            let stem = name.split(':').next()?;
            let is_name = stem.contains(|c: char| c.is_ascii_digit() || c == '-');
            (is_name && name.starts_with(|c: char| c.is_ascii_alphabetic())).then_some(name)
        };
        let start = self.message.start - self.before.len();
        let trailer = find(&TRAILER, self.after).and_then(|found| named(self.message.end + found.end));
        let labels = LABEL.iter().flat_map(|label| label.find_iter(self.before.as_bytes()));
        trailer.or_else(|| labels.filter_map(|found| named(start + found.end())).last())
    }

    /// The `openai` package also calls other hosts, so its name alone says nothing.
    pub fn platform(&self) -> Option<&'static str> {
        let signs = [
            ("azure", "azure"),
            ("bedrock", "aws-bedrock"),
            ("openrouter", "openrouter"),
            ("anthropic.", "anthropic"),
            ("anthropicexception", "anthropic"),
            ("api.openai.com", "openai"),
        ];
        signs.into_iter().find(|(sign, _)| self.mentions(sign)).map(|(_, platform)| platform)
    }

    pub fn status(&self) -> Option<u16> {
        static STATUS: LazyLock<Option<Regex>> =
            LazyLock::new(|| pattern(r"(code|status|http|error)[:=]?[45]\d\d"));
        let end = STATUS.as_ref()?.find_iter(self.before.as_bytes()).last()?.end();
        self.before[end - 3..end].parse().ok()
    }
}

fn level_at(text: &str) -> Option<&'static str> {
    LEVELS.into_iter().chain(["default", "auto"]).find(|level| text.starts_with(level))
}

/// The values listed at the start of `text`, in its order. A strange word counts if a level follows it.
pub(super) fn list(text: &str) -> Vec<String> {
    let bracketed = text.starts_with(['[', '(']);
    let mut rest = text.trim_start_matches(['[', '(']);
    let (mut words, mut known) = (Vec::new(), 0);
    while words.len() < 16 {
        let strange = rest.bytes().take(16).take_while(|b| b.is_ascii_lowercase() || *b == b'_').count();
        let word = match level_at(rest).filter(|level| !rest[level.len()..].starts_with('_')) {
            Some(level) => {
                known = words.len() + 1;
                level
            }
            None if strange > 0 && rest[strange..].starts_with(',') => &rest[..strange],
            None => break,
        };
        words.push(word.to_owned());
        rest = &rest[word.len()..];
        rest = rest.strip_prefix("(default)").unwrap_or(rest);
        let separators = [",and", ",or", ",", "and", "or", "|", "/"];
        match separators.iter().find_map(|separator| rest.strip_prefix(separator)) {
            Some(next) => rest = next,
            None if bracketed => {}
            None => break,
        }
    }
    words.truncate(known);
    words
}
