//! One clause of an unknown wording, read as facts: what is complained of, the value, and what is accepted.

use std::ops::Range;

use super::compact::CompactText;
use super::fields::{self, RequestField, SettingKind};
use super::surroundings::{Param, Surroundings};
use super::words::{Word, WordToken};

/// How many unknown words may stand between a field and the complaint about it.
const MAX_BETWEEN: usize = 5;
/// And how many tokens of any kind.
const MAX_APART: usize = 16;

pub struct Statement<'a> {
    text: &'a CompactText,
    /// The whole clause, without its fillers.
    tokens: Vec<WordToken>,
    /// Where the list or the advice starts.
    offer: usize,
    pub span: Range<usize>,
    pub around: Surroundings<'a>,
    /// The field that is refused.
    pub field: Option<&'static RequestField>,
    /// Its place among the tokens, unless only the error's `param` names it.
    field_at: Option<usize>,
    /// The error's `param` names a field that is none of ours.
    pub is_foreign: bool,
}

fn is_complaint(word: Word) -> bool {
    use Word::*;
    matches!(word, Unsupported | Only | Invalid | TooLarge | TooSmall | Range | Missing | Conflict | AlwaysOn)
}

/// An error that sets an effort beside a list without it refuses that effort, whatever its verb.
fn imply_complaint(tokens: &mut Vec<WordToken>, around: &Surroundings) -> Option<usize> {
    let is_effort =
        |token: &WordToken| matches!(token.word, Word::Field(field) if field.setting == SettingKind::Effort);
    let at = tokens.iter().position(is_effort)?;
    let Word::Level(level) = tokens.get(at + 1)?.word else { return None };
    around.enumeration().filter(|listed| listed.iter().all(|word| word != level) && around.is_enveloped())?;
    let start = tokens[at].span.start;
    tokens.insert(at, WordToken { word: Word::Invalid, span: start..start });
    Some(at)
}

impl<'a> Statement<'a> {
    /// `None` for a clause that refuses nothing.
    pub fn read(text: &'a CompactText, mut tokens: Vec<WordToken>) -> Option<Self> {
        let span = tokens.first()?.span.start..tokens.last()?.span.end;
        tokens.retain(|token| token.word != Word::Filler);
        let around = Surroundings::new(text, span.clone(), 0..text.text.len());
        let complaint = tokens.iter().position(|token| is_complaint(token.word));
        let complaint = complaint.or_else(|| imply_complaint(&mut tokens, &around))?;
        if tokens[..complaint].iter().chain(tokens.last()).any(|token| token.word == Word::Aside)
            || tokens.iter().any(|token| token.word == Word::Aside && text.byte(token.span.start) != b'?')
        {
            return None;
        }
        // By itself, "only" is as common in a customer's prose as in an error.
        let is_bare = |token: &WordToken| &text.text[token.span.clone()] == "only";
        let says = |word| text.text[span.clone()].contains(word);
        if tokens.iter().filter(|token| is_complaint(token.word)).all(is_bare)
            && !["support", "allow", "accept", "valid", "available", "stream"].into_iter().any(says)
        {
            return None;
        }
        let offer =
            (complaint..tokens.len()).find(|&at| tokens[at].word == Word::Offer).unwrap_or(tokens.len());
        let mut statement =
            Self { text, tokens, offer, span, around, field: None, field_at: None, is_foreign: false };
        statement.find_field();
        Some(statement)
    }

    /// Whether this is everyday speech that happens to have a word such as "temperature" in it. Outside an
    /// envelope, a refusal has a word of the trade, or else no word that the rules do not know.
    pub fn is_everyday(&self) -> bool {
        const TRADE: &str = "_|param|field|argument|value|level|model|deployment|support|request|api|token|tool|stream|schema|\
            thinkingbudget|completion|messages";
        // What stands before a colon is a log's prefix, or the words that introduce a quote.
        let first =
            self.tokens.iter().find(|token| matches!(token.word, Word::Field(_)) || is_complaint(token.word));
        let head = &self.text.text[self.span.start..first.map_or(self.span.start, |token| token.span.start)];
        let start = self.span.start + head.rfind(':').unwrap_or(0);
        let is_quoted = |token: &WordToken| {
            self.text.gap(token.span.start).has_quote && self.text.gap(token.span.end).has_quote
        };
        // An API names its limit, and a sensor need not.
        let is_reading = self.field.is_some_and(|field| field.key == "temperature")
            && self.has_any(&[Word::Range, Word::TooLarge, Word::TooSmall])
            && !self.tokens.iter().any(|token| token.word == Word::Number);
        let start = if is_reading { self.span.start } else { start };
        self.tokens.iter().any(|token| token.word == Word::Plain && token.span.start >= start)
            && !self.tokens.iter().any(|token| is_quoted(token) || token.word == Word::Level("xhigh"))
            && !TRADE.split('|').any(|word| self.around.says(word))
            && !self.around.is_enveloped()
            && self.levels().is_none()
    }

    fn find_field(&mut self) {
        let bound = (0..self.offer).filter_map(|at| Some((self.distance(at)?, at, self.field_of(at)?)));
        let nearest = bound.min_by_key(|(distance, at, field)| (field.is_ordinary_word(), *distance, *at));
        (self.field_at, self.field) = nearest.map(|(_, at, field)| (at, field)).unzip();
        match self.around.param() {
            Some(Param::Ours(named))
                if self
                    .field
                    .is_none_or(|field| field.is_ordinary_word() || field.setting != named.setting) =>
            {
                self.field_at =
                    self.tokens.iter().position(|token| token.word == Word::Field(named)).or(self.field_at);
                self.field = Some(named);
            }
            Some(Param::Other(name)) => {
                self.is_foreign = !["tools", "model", "body", "request"].contains(&name)
            }
            _ => {}
        }
    }

    fn field_of(&self, at: usize) -> Option<&'static RequestField> {
        if let Word::Field(field) = self.tokens[at].word { Some(field) } else { None }
    }

    fn word(&self, at: usize) -> Option<Word> {
        self.tokens.get(at).map(|token| token.word)
    }

    /// How many unknown words part the field at `at` from a complaint about it.
    fn distance(&self, at: usize) -> Option<usize> {
        let field = self.field_of(at)?;
        let is_circumstance = self.word(at.wrapping_sub(1)) == Some(Word::With)
            && !matches!(self.word(at + 1), Some(Word::Level(_)));
        let in_history =
            field.is_ordinary_word() && self.tokens[..at].iter().any(|token| token.word == Word::History);
        let reach = if field.is_ordinary_word() { 0 } else { MAX_BETWEEN };
        let near = at.saturating_sub(MAX_APART)..self.offer.min(at + MAX_APART);
        let complaints = near.filter(|&other| is_complaint(self.tokens[other].word));
        let distances = complaints.filter_map(|complaint| {
            let between = &self.tokens[at.min(complaint) + 1..at.max(complaint)];
            let count = |word| between.iter().filter(|token| token.word == word).count();
            // In "a, b, reasoning_effort" the other names are its neighbours in a list. One name can be its value.
            let is_listed = complaint < at && count(Word::Name) + count(Word::Plain) <= count(Word::Comma);
            let names = count(Word::Name)
                .saturating_sub(usize::from(self.is_value(at + 1) || count(Word::Value) > 0));
            let is_loose = count(Word::Plain) + count(Word::Comma) + count(Word::Model) > 0;
            // "effort=high: the model does not support images" has an object of its own.
            let has_object = complaint > at
                && self.word(complaint) == Some(Word::Unsupported)
                && matches!(
                    self.word(complaint + 1),
                    Some(Word::Plain | Word::Name | Word::Tools | Word::Streaming)
                )
                && self.adjoins(complaint);
            // So has "thinking does not support JSON".
            let is_subject =
                field.key == "thinking" && self.written(&self.tokens[complaint]).ends_with("support");
            let is_bound = is_listed
                || (names == 0 && count(Word::Plain) <= reach && !((is_loose || is_subject) && has_object));
            is_bound.then(|| count(Word::Plain))
        });
        distances.min().filter(|_| !is_circumstance && !in_history)
    }

    /// Whether nothing, not even "for the", stands between this token and the next.
    fn adjoins(&self, at: usize) -> bool {
        self.tokens.get(at + 1).is_some_and(|next| next.span.start == self.tokens[at].span.end)
    }

    fn is_value(&self, at: usize) -> bool {
        self.tokens
            .get(at)
            .is_some_and(|token| token.word == Word::Name && !self.written(token).contains('_'))
    }

    fn written(&self, token: &WordToken) -> &'a str {
        &self.text.text[token.span.clone()]
    }

    /// Whether the clause has this word before its list or advice.
    pub fn has(&self, word: Word) -> bool {
        self.tokens[..self.offer].iter().any(|token| token.word == word)
    }

    pub fn has_any(&self, words: &[Word]) -> bool {
        words.iter().any(|word| self.has(*word))
    }

    pub fn offers(&self, word: Word) -> bool {
        self.tokens[self.offer..].iter().any(|token| token.word == word)
    }

    pub fn has_offer(&self) -> bool {
        self.offer < self.tokens.len()
    }

    /// Whether one of `words` is among the `reach` tokens after `first`.
    pub fn follows(&self, first: Word, words: &[Word], reach: usize) -> bool {
        let places = (0..self.tokens.len()).filter(|&at| self.tokens[at].word == first);
        places
            .flat_map(|at| self.tokens[at + 1..].iter().take(reach))
            .any(|token| words.contains(&token.word))
    }

    /// Each field that the clause names before its list or advice, once.
    pub fn fields(&self) -> Vec<&'static RequestField> {
        let mut named = Vec::new();
        for field in (0..self.offer).filter_map(|at| self.field_of(at)) {
            if !named.contains(&field) {
                named.push(field);
            }
        }
        named
    }

    pub fn names(&self, setting: SettingKind) -> bool {
        self.fields().into_iter().chain(self.field).any(|field| field.setting == setting)
    }

    pub fn has_number(&self, number: &str) -> bool {
        self.tokens[..self.offer].iter().any(|token| self.written(token) == number)
    }

    /// The refused value: a word that is said of the field, and not one that is asked for.
    pub fn value(&self) -> Option<String> {
        let is_demand = |token: &WordToken| {
            let written = self.written(token);
            token.word == Word::Only
                || ["be", "expected", "equal", "restrictedto"]
                    .iter()
                    .any(|end| written.ends_with(end) && written != "unexpected")
        };
        let demand = self.tokens.iter().position(|token| is_complaint(token.word) && is_demand(token));
        let said = demand.map_or(self.offer, |demand| demand.min(self.offer));
        let accepted = self.levels().unwrap_or_default();
        let unlisted = |token: &WordToken| match token.word {
            Word::Level(level) if accepted.iter().all(|word| word != level) => Some(level.to_owned()),
            _ => None,
        };
        // After a list, a level that it lacks is no advice. A bare `None` there is Python's.
        let afterwards = || {
            let rest = self.tokens[said..].iter().filter(|_| accepted.len() > 1);
            rest.filter(|token| !self.text.is_capital(token.span.start)).find_map(unlisted)
        };
        let is_named = |&at: &usize| {
            self.is_value(at)
                && (self.word(at.wrapping_sub(1)) == Some(Word::Value) || self.field_at == at.checked_sub(1))
        };
        let strange = || (1..said).find(is_named).map(|at| self.written(&self.tokens[at]));
        let level = self.tokens[..said].iter().find_map(unlisted);
        level.or_else(|| self.around.input()).or_else(|| strange().map(str::to_owned)).or_else(afterwards)
    }

    /// The levels that the error accepts.
    pub fn levels(&self) -> Option<Vec<String>> {
        self.around
            .list()
            .filter(|words| words.iter().any(|word| fields::is_level(word)))
            .or_else(|| self.around.enumeration())
    }
}
