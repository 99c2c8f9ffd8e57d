//! What the text around a message adds: its `param`, list of values, model, platform and status.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::compact::{CompactText, is_word};
use super::fields::{self, LEVELS, RequestField};
use crate::base::text::byte_regex;

/// How far from a message its envelope may reach, in compact bytes.
pub const REACH: usize = 400;

pub struct Surroundings<'a> {
    text: &'a CompactText,
    message: Range<usize>,
    pub before: &'a str,
    pub after: &'a str,
}

/// What an error's envelope says that it is about.
#[derive(Clone, Copy)]
pub enum Param<'a> {
    Ours(&'static RequestField),
    Other(&'a str),
}

type LazyRegex = LazyLock<Regex>;

fn all<'t>(regex: &'static LazyRegex, text: &'t str) -> impl Iterator<Item = Range<usize>> + 't {
    regex.find_iter(text.as_bytes()).map(|found| found.range())
}

impl<'a> Surroundings<'a> {
    /// `free` runs from the previous message to the next.
    pub fn new(text: &'a CompactText, message: Range<usize>, free: Range<usize>) -> Self {
        let start = free.start.clamp(message.start.saturating_sub(REACH), message.start);
        let end = free.end.min(text.text.len()).clamp(message.end, message.end + REACH);
        Self { text, before: &text.text[start..message.start], after: &text.text[message.end..end], message }
    }

    /// Whether a word of the message starts with this.
    pub fn says(&self, word: &str) -> bool {
        self.text.text[self.message.clone()]
            .match_indices(word)
            .any(|(at, _)| self.text.is_edge(self.message.start + at))
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.text.text[self.message.start - self.before.len()..self.message.end].contains(word)
    }

    /// What precedes the message inside its own error object.
    pub fn opening(&self) -> Option<&'a str> {
        self.before
            .rsplit_once('{')
            .map(|(_, own)| own)
            .filter(|own| !own.contains('}'))
    }

    /// What follows the message inside its own error object, and before the next record of a log.
    pub fn rest(&self) -> &'a str {
        let ends = ["}", "message:", "errorcode:"].iter().filter_map(|end| self.after.find(end));
        let is_record = |at: &usize| {
            self.text.gap(self.message.end + at).has_break && self.after[*at..].starts_with("[20")
        };
        let end = ends.min().unwrap_or(self.after.len());
        &self.after[..(0..end).find(is_record).unwrap_or(end)]
    }

    /// The message and its rest, with where they start.
    fn whole(&self) -> (usize, &'a str) {
        (self.message.start, &self.text.text[self.message.start..self.message.end + self.rest().len()])
    }

    /// Whether the sentence goes on to say that the program carried on regardless.
    pub fn is_passed_over(&self) -> bool {
        let rest = self.rest();
        let is_end =
            |at: &usize| rest.as_bytes()[*at] == b'.' && !self.text.is_path_dot(self.message.end + at);
        let sentence = &rest[..(0..rest.len().min(80)).find(is_end).unwrap_or(rest.len().min(80))];
        ["ignoring", "beignored", "dropping", "skipping", "fallingback"]
            .iter()
            .any(|word| sentence.contains(word))
    }

    /// Whether an API's envelope stands around the message, so that it is not just somebody's sentence.
    pub fn is_enveloped(&self) -> bool {
        static SIGN: LazyRegex = LazyLock::new(|| {
            byte_regex(r"(^|\D)4(00|04|22)(\D|$)|message:|msg:|invalid_|badrequest|exception|apierror")
        });
        let start = self.message.start - self.before.len();
        all(&SIGN, &self.text.text[start..self.message.end + self.rest().len()])
            .next()
            .is_some()
    }

    /// `None` also if it is null or a relay blanked it.
    pub fn param(&self) -> Option<Param<'a>> {
        static LABEL: LazyRegex = LazyLock::new(|| byte_regex(r"param[:=]|,field:|(loc|path):[\[(]"));
        let named = |start: usize, text: &'a str| {
            let label = all(&LABEL, text).find(|label| self.text.is_edge(start + label.start))?;
            let is_list = text[..label.end].ends_with(['[', '(']);
            let value = text[label.end..].trim_start_matches(['.', '[', '<']);
            let from = start + text.len() - value.len();
            let ends = |at: usize| {
                let (byte, gap) = (self.text.byte(from + at), self.text.gap(from + at));
                let is_part =
                    is_word(byte) || b".[".contains(&byte) || byte == if is_list { b',' } else { b']' };
                !is_part
                    || (at > 0
                        && !is_list
                        && (gap.has_quote
                            || gap.has_space
                            || (gap.has_break && self.text.is_capital(from + at))))
            };
            Some(
                value[..(0..value.len()).find(|&at| ends(at)).unwrap_or(value.len())]
                    .trim_end_matches(['.', ',']),
            )
        };
        let before = || self.opening().and_then(|own| named(self.message.start - own.len(), own));
        let value = named(self.message.end, self.rest()).or_else(before)?;
        let is_blank = ["null", "none", "undefined", "nil", "redacted", "masked"]
            .iter()
            .any(|b| value.starts_with(b));
        // Some relays put the kind of error there, or the request's id.
        let is_blank = is_blank
            || value.contains("error")
            || (value.len() >= 8 && value.bytes().all(|b| b.is_ascii_hexdigit()));
        (value.starts_with(|c: char| c.is_ascii_alphabetic()) && !is_blank)
            .then(|| fields::at_end_of(value).map_or(Param::Other(value), Param::Ours))
    }

    /// The values that the error accepts, in its order.
    pub fn list(&self) -> Option<Vec<String>> {
        static LEAD: LazyRegex = LazyLock::new(|| {
            let kinds = "(reasoning_?)?(values?|levels?|efforts?|options?|types|settings|choices)(for(this|the)model)?";
            byte_regex(&format!(
                "(supported|valid|allowed|accepted|available|possible|permitted){kinds}|(supported|allowed|accepted|valid|available):|\
                 oneof(thefollowing)?(values)?|(must|should|only)be(either|setto|in)?|expected|(choose|select)(from)?|notin|\
                 only(supports?|accepts|allows)?|(supports|accepts)(only)?|use|(options|values|choices|enum):"
            ))
        });
        let (start, whole) = self.whole();
        all(&LEAD, whole).find_map(|lead| {
            let is_denied = ["not", "nt"].iter().any(|no| whole[..lead.start].ends_with(no))
                && !whole[lead.clone()].starts_with("oneof");
            let words = list_at(self.text, start + lead.end);
            // "Use high instead" is advice, and no list.
            let is_list = words.len() > usize::from(&whole[lead.clone()] == "use");
            (self.text.is_edge(start + lead.start) && !is_denied && is_list).then_some(words)
        })
    }

    /// Several levels in a row, however they are introduced. Those are the accepted ones unless it is denied.
    pub fn enumeration(&self) -> Option<Vec<String>> {
        let (start, whole) = self.whole();
        let starts = (start..start + whole.len())
            .filter(|&at| self.text.is_edge(at) && level_at(self.text, at).is_some());
        let words = starts
            .map(|at| list_at(self.text, at))
            .find(|words| words.len() > 1 && words.iter().all(|word| fields::is_level(word)))?;
        let is_denied = ["arenot", "areunsupported", "areinvalid"]
            .iter()
            .any(|denial| whole.contains(&format!("{}{denial}", words[words.len() - 1])));
        Some(words).filter(|_| !is_denied)
    }

    /// The value that a validation library says it was given.
    pub fn input(&self) -> Option<String> {
        static LEAD: LazyRegex = LazyLock::new(|| {
            byte_regex("input(_value)?[:=]|received(value)?[:=]?|got(value)?(:|is)?|youpassed:?")
        });
        let (start, whole) = self.whole();
        all(&LEAD, whole)
            .filter(|lead| self.text.is_edge(start + lead.start))
            .find_map(|lead| {
                let quoted = || {
                    self.text
                        .quoted_after(start + lead.end)
                        .filter(|word| !word.is_empty() && !word.contains([' ', ':', ',']))
                };
                level_at(self.text, start + lead.end).map(str::to_owned).or_else(quoted)
            })
    }

    /// LiteLLM's model group, which is the name that Eigent asked for.
    pub fn model_group(&self) -> Option<String> {
        let at = self.after.find("modelgroup=")?;
        self.text.name_after(self.message.end + at + "modelgroup=".len())
    }

    /// A model that the log names beside the message, or that the message itself names.
    pub fn model(&self) -> Option<String> {
        static TRAILER: LazyRegex = LazyLock::new(|| byte_regex("model(id|group)[:=]|,formodel=|\\{model:"));
        static LABEL: LazyRegex = LazyLock::new(|| byte_regex("model(_type|_name|_id)?[:=]|/deployments/"));
        let named = |end: usize| {
            let name = self.text.name_after(end)?;
            let is_deployment = self.text.text[..end].ends_with('/');
            let name = if is_deployment { name.split('/').next()?.to_owned() } else { name };
            // A logger's `model:step:88` and prose after "this model:" are no names.
            let stem = name.split(':').next()?;
            let is_name = stem.contains(|c: char| c.is_ascii_digit() || c == '-');
            (is_name && name.starts_with(|c: char| c.is_ascii_alphabetic())).then_some(name)
        };
        let start = self.message.start - self.before.len();
        let trailer = || {
            all(&TRAILER, self.after)
                .next()
                .and_then(|found| named(self.message.end + found.end))
        };
        let tag = || {
            self.names_in(self.message.start - self.before.len().min(160)..self.message.start)
                .filter(|name| self.is_tag(name))
                .last()
        };
        let label = || all(&LABEL, self.before).filter_map(|found| named(start + found.end)).last();
        self.model_named().or_else(trailer).or_else(label).or_else(tag)
    }

    /// Whether `name` heads the error, as in `[acme/gpt-5]`, and is not just mentioned before it.
    fn is_tag(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        name.matches('/').count() < 3
            && [']', ')', ':'].iter().any(|end| self.before.contains(&format!("{name}{end}")))
    }

    /// A name in the message's own sentence that follows the word "model", or has a known family's shape.
    pub fn model_named(&self) -> Option<String> {
        let is_end = |at: &usize| {
            let byte = self.text.byte(*at);
            (byte == b'.' && !self.text.is_path_dot(*at))
                || b"{}!".contains(&byte)
                || self.text.text[*at..].starts_with(",type:")
        };
        let is_start = |at: &usize| {
            let ends_label = self.text.byte(*at) == b':'
                && self.text.gap(at + 1).is_open()
                && !self.text.gap(at + 1).has_break;
            is_end(at) || ends_label || (self.text.gap(at + 1).has_break && self.text.is_capital(at + 1))
        };
        let reach = self.before.len().min(80);
        let start = (self.message.start - reach..self.message.start)
            .rfind(is_start)
            .map_or(self.message.start - reach, |at| at + 1);
        let limit = self.message.end + self.rest().len().min(160);
        let end = (self.message.end..limit).find(is_end).unwrap_or(limit);
        self.names_in(start..end).next()
    }

    fn names_in(&self, Range { start, end }: Range<usize>) -> impl Iterator<Item = String> {
        static FAMILY: LazyRegex = LazyLock::new(|| {
            byte_regex(
                r"models?[/:=,]?|gpt-|o[134]-|claude-|gemini-|gemma|grok-|deepseek-|qwen|qwq|glm-|kimi-|minimax-|llama|doubao-|(mi|magi|code|dev)stral-",
            )
        });
        let found = all(&FAMILY, &self.text.text[start..end])
            .map(move |found| start + found.start..start + found.end);
        found
            .filter(|found| self.text.is_edge(found.start))
            .filter_map(|found| self.name_of(found))
    }

    fn name_of(&self, found: Range<usize>) -> Option<String> {
        let is_label = self.text.text[found.start..].starts_with("model");
        let is_inside = |at: &usize| {
            let (byte, gap) = (self.text.byte(at.wrapping_sub(1)), self.text.gap(*at));
            !gap.has_space && !gap.has_quote && (is_word(byte) || b"-/.@".contains(&byte))
        };
        let start = (found.start.saturating_sub(60)..=found.start).rfind(|at| !is_inside(at))?;
        let name = if is_label { self.text.name_after(found.end) } else { self.text.name_at(start) }?;
        let name = name.strip_prefix("models/").unwrap_or(&name);
        let is_versioned = name.contains(|c: char| c.is_ascii_digit())
            || ["-latest", "-reasoner", "-chat"].iter().any(|end| name.ends_with(end));
        // "gpt-5 models" are a family.
        let is_family = !is_label
            && self
                .text
                .text
                .get(start + name.len()..)
                .is_some_and(|rest| rest.starts_with("models"));
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && !name.contains([' ', '_'])
            && !name.starts_with("v1");
        (is_versioned && is_name && !is_family && (!is_label || self.text.is_edge(found.end)))
            .then(|| name.to_owned())
    }

    /// The `openai` package also calls other hosts, so its name alone says nothing.
    pub fn platform(&self) -> Option<&'static str> {
        let signs = [
            ("azure", "azure"),
            ("/openai/deployments/", "azure"),
            ("whencallingtheconverse", "aws-bedrock-converse"),
            ("bedrock", "aws-bedrock"),
            ("openrouter", "openrouter"),
            ("anthropic.", "anthropic"),
            ("anthropic_model.py", "anthropic"),
            ("api.openai.com", "openai"),
            ("api.deepseek.com", "deepseek"),
            ("generativelanguage.", "gemini"),
            ("dashscope", "tongyi-qianwen"),
            (":11434", "ollama"),
        ];
        // Behind a gateway, these name the gateway's upstream and not what Eigent's settings say.
        let is_relayed = self.mentions("litellm");
        signs
            .into_iter()
            .find(|(sign, _)| self.mentions(sign) && !is_relayed)
            .map(|(_, platform)| platform)
    }

    pub fn status(&self) -> Option<u16> {
        static STATUS: LazyRegex = LazyLock::new(|| byte_regex(r"(code|status|http|error)[:=]?[45]\d\d"));
        let start = self.message.start - self.before.len();
        let head = &self.text.text[start..self.message.end];
        let end = all(&STATUS, head)
            .last()
            .filter(|found| self.text.is_edge(start + found.end))?
            .end;
        head[end - 3..end].parse().ok()
    }

    /// The highest output cap that the error allows.
    pub fn highest(&self) -> Option<String> {
        static BOUND: LazyRegex = LazyLock::new(|| {
            byte_regex(
                r"(\d>|atmost|equalto|<=|(limit|maximum|value)(of|is)|maximum|upto|[\[(]\d,|between\dand|\dand|lowerthan|lessthan):?\(?\d{3,7}",
            )
        });
        let (_, whole) = self.whole();
        let bound = &whole[all(&BOUND, whole).last()?];
        Some(bound[bound.trim_end_matches(|c: char| c.is_ascii_digit()).len()..].to_owned())
    }

    /// The API version that the error asks for.
    pub fn api_version(&self) -> Option<String> {
        static VERSION: LazyRegex =
            LazyLock::new(|| byte_regex(r"20\d\d-\d\d-\d\d(-preview)?(and|or)(later|newer)"));
        let (_, whole) = self.whole();
        let found = &whole[all(&VERSION, whole).next()?];
        Some(found[..if found.contains("preview") { 18 } else { 10 }].to_owned())
    }
}

fn level_at(text: &CompactText, at: usize) -> Option<&'static str> {
    let rest = text.text.get(at..)?;
    LEVELS
        .into_iter()
        .chain(["default", "auto"])
        .find(|level| rest.starts_with(level) && text.is_edge(at + level.len()))
}

/// The values listed at `at`, in their order. A strange word counts if a level follows it.
pub fn list_at(text: &CompactText, mut at: usize) -> Vec<String> {
    let skip = |at: &mut usize, options: &[&str]| {
        let found = options.iter().find(|option| text.text[*at..].starts_with(**option));
        found.inspect(|option| *at += option.len()).is_some()
    };
    skip(&mut at, &["are", "is", "include", "~"]);
    skip(&mut at, &[":", "="]);
    let is_bracketed = skip(&mut at, &["[", "(", "{"]);
    let (mut words, mut known) = (Vec::new(), 0);
    while words.len() < 16 {
        // Python writes a member of an enum as `<Effort.low: 'low'>`.
        if text.byte(at) == b'<'
            && let Some(colon) = text.text[at..].bytes().take(48).position(|b| b == b':')
        {
            at += colon + 1;
        }
        let rest = &text.text[at..];
        let strange = rest
            .bytes()
            .take(16)
            .take_while(|b| b.is_ascii_lowercase() || *b == b'_')
            .count();
        let word = match level_at(text, at) {
            Some(level) => {
                known = words.len() + 1;
                level
            }
            None if strange > 0 && rest[strange..].starts_with(',') => &rest[..strange],
            None => break,
        };
        words.push(word.to_owned());
        at += word.len();
        skip(&mut at, &["(default)", ">"]);
        if !skip(&mut at, &[",and", ",or", ",", "and", "or", "|", "/"])
            && !is_bracketed
            && !text.gap(at).has_quote
            && (text.gap(at).has_break || text.is_capital(at) || level_at(text, at).is_none())
        {
            break;
        }
    }
    words.truncate(known);
    words
}
