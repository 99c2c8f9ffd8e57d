//! The fallback: one clause in an unknown wording, read as a field and a complaint, and looked up in the rules.

use std::ops::Range;

use super::compact::CompactText;
use super::fields::{self, RequestField, SettingKind};
use super::surroundings::{Param, Surroundings};
use super::wordings::{Rule, WORDINGS};
use super::words::Word::{self, *};
use super::words::WordToken;
use crate::tools::explain::finding::{Cause, Diagnosis, Rank, RejectedBy};

/// How many unknown words may stand between a field and the complaint about it.
const MAX_BETWEEN: usize = 5;

pub struct Statement<'a> {
    text: &'a CompactText,
    /// Without the fillers.
    tokens: Vec<WordToken>,
    /// Where the list or the advice starts.
    offer: usize,
    /// Where it starts to say what is wanted, which "must be" does before any list.
    demand: usize,
    pub span: Range<usize>,
    around: Surroundings<'a>,
}

fn is_complaint(word: Word) -> bool {
    matches!(
        word,
        Unsupported | Only | Invalid | TooLarge | TooSmall | Word::Range | Missing | Conflict | AlwaysOn
    )
}

impl<'a> Statement<'a> {
    /// `None` for a clause that refuses nothing.
    pub fn read(text: &'a CompactText, mut tokens: Vec<WordToken>) -> Option<Self> {
        let span = tokens.first()?.span.start..tokens.last()?.span.end;
        tokens.retain(|token| token.word != Filler);
        let around = Surroundings::new(text, span.clone(), 0..text.text.len());
        let complaint = tokens.iter().position(|token| is_complaint(token.word))?;
        if tokens.iter().any(|token| token.word == Aside)
            || matches!(around.status(), Some(401 | 402 | 429))
            || around.before.ends_with("ignoring.")
        {
            return None;
        }
        let offer = (complaint..tokens.len())
            .find(|&at| tokens[at].word == Offer)
            .unwrap_or(tokens.len());
        let is_demand = |token: &WordToken| {
            let written = &text.text[token.span.clone()];
            token.word == Only
                || token.word == Invalid
                    && ["be", "expected", "equal", "restrictedto"]
                        .iter()
                        .any(|end| written.ends_with(end))
        };
        let demand = tokens[..offer].iter().position(is_demand).unwrap_or(offer);
        Some(Self { text, tokens, offer, demand, span, around })
    }

    pub fn diagnosis(&self) -> Option<Diagnosis> {
        let field = match (self.refused_field(), self.around.param()) {
            (own, Some(Param::Ours(named))) => own
                .filter(|it| !it.is_ordinary_word() && it.setting == named.setting)
                .or(Some(named)),
            (_, Some(Param::Other(name)))
                if !["tools", "model", "body", "request", "messages", "input"]
                    .iter()
                    .any(|it| name.starts_with(it)) =>
            {
                return None;
            }
            (own, _) => own,
        };
        let (words, kind) = (self.words(field), field.map_or(SettingKind::NoField, |field| field.setting));
        let fits = |rule: &&Rule| {
            let has_any = |group: &Vec<Word>| group.iter().any(|word| words.contains(word));
            rule.of.as_ref().is_none_or(|kinds| kinds.contains(&kind))
                && rule.has.iter().all(has_any)
                && !has_any(&rule.lacks)
        };
        let Rule { cause, detail, .. } = WORDINGS.rule.iter().find(fits).filter(|_| !self.is_everyday())?;
        let field = self
            .fields()
            .find(|named| named.setting.refused() == Some(*cause) && Some(*cause) != kind.refused())
            .or(field);
        let is_of_level = *cause == Cause::UnsupportedEffort;
        Some(Diagnosis {
            cause: *cause,
            detail: detail.clone(),
            field: field.map(|field| field.key.to_owned()),
            effort: self.value().filter(|_| is_of_level),
            supported: self.levels().filter(|_| is_of_level),
            probable: true,
            rank: Rank::Error,
            rejected_by: Some(RejectedBy::Provider),
            ..Diagnosis::default()
        })
    }

    /// Its own words before any list or advice, and what it says as a whole.
    fn words(&self, refused: Option<&'static RequestField>) -> Vec<Word> {
        let mut words: Vec<_> = self.tokens[..self.offer].iter().map(|token| token.word).collect();
        let mut fields: Vec<_> = self.fields().chain(refused).collect();
        fields.sort_by_key(|field| field.key);
        fields.dedup();
        let count = |is_kind: &dyn Fn(SettingKind) -> bool| {
            fields.iter().filter(|field| is_kind(field.setting)).count()
        };
        let named = |kind| count(&|it| it == kind);
        let reasoning = count(&SettingKind::is_reasoning) + usize::from(words.contains(&WhileThinking));
        let (said, wanted) = self.tokens.split_at(self.demand);
        let (input, levels) = (self.around.input(), self.levels().unwrap_or_default());
        let is_input = |name: &str| {
            input.as_deref() == Some(name) || fields.iter().any(|field| field.key.ends_with(name))
        };
        let got = |word, name| is_input(name) || said.iter().any(|token| token.word == word);
        let wants = |word, name| {
            !got(word, name)
                && (wanted.iter().any(|token| token.word == word) || self.around.rest().contains(name))
        };
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| self.around.says(phrase));
        let facts = [
            (Level, self.value().is_some_and(|value| fields::is_level(&value))),
            (Listed, !levels.is_empty()),
            (
                ListedEfforts,
                levels.iter().all(|it| fields::is_level(it))
                    && !levels.is_empty()
                    && levels
                        .iter()
                        .chain(&self.value())
                        .any(|it| fields::is_effort_only_word(it) && it != "none"),
            ),
            (Reasoning, reasoning > 0),
            (TwoReasoning, reasoning > 1),
            (Sampling, named(SettingKind::Sampling) > 0),
            (TwoSampling, named(SettingKind::Sampling) > 1),
            (Cap, named(SettingKind::Cap) > 0),
            (Budget, named(SettingKind::Budget) > 0),
            (ToolChoice, named(SettingKind::ToolChoice) > 0),
            (GotOn, got(On, "enabled") && refused.is_some_and(|field| field.key.starts_with("thinking"))),
            (GotOff, got(Off, "disabled")),
            (
                GotAdaptive,
                got(Adaptive, "adaptive")
                    && !wanted.iter().any(
                        |token| matches!(token.word, Field(field) if field.setting == SettingKind::Adaptive),
                    ),
            ),
            (GotAuto, got(Auto, "auto")),
            (WantsOn, wants(On, "enabled")),
            (WantsOff, wants(Off, "disabled")),
            (
                WantsAdaptive,
                wants(Adaptive, "adaptive") || self.demand < self.offer && named(SettingKind::Adaptive) > 0,
            ),
            (
                OffersResponses,
                ["/responses", "responsesapi"].iter().any(|it| self.around.rest().contains(it))
                    || self.tokens[self.offer..].iter().any(|it| it.word == Responses),
            ),
            (Model, self.around.model_named().is_some()),
            (Zero, said.iter().any(|token| self.written(token) == "0")),
            (
                UnknownField,
                says(&[
                    "extra",
                    "additionalpropert",
                    "unknownparam",
                    "unknownfield",
                    "unrecognizedkey",
                    "unrecognizedrequest",
                ]),
            ),
            (Required, says(&["require"])),
            (
                Word::Range,
                self.around.highest().is_some() && named(SettingKind::Cap) > 0 && words.contains(&Invalid),
            ),
        ];
        words.extend(facts.into_iter().filter_map(|(word, holds)| holds.then_some(word)));
        words
    }

    fn fields(&self) -> impl Iterator<Item = &'static RequestField> {
        self.tokens[..self.offer]
            .iter()
            .filter_map(|token| if let Field(field) = token.word { Some(field) } else { None })
    }

    /// The field nearest to a complaint. One after "with" is a circumstance, and a complaint may have its own object.
    fn refused_field(&self) -> Option<&'static RequestField> {
        let word = |at: usize| self.tokens.get(at).map(|token| token.word);
        let distance = |at: usize, field: &RequestField, complaint: usize| {
            let between = &self.tokens[at.min(complaint) + 1..at.max(complaint)];
            let count = |word| between.iter().filter(|token| token.word == word).count();
            let is_adjoined = self
                .tokens
                .get(complaint + 1)
                .is_some_and(|next| next.span.start == self.tokens[complaint].span.end);
            let has_object = complaint > at
                && self.written(&self.tokens[complaint]).ends_with("support")
                && is_adjoined
                && word(complaint + 1) != Some(Model)
                && !matches!(
                    word(complaint + 1),
                    Some(Effort(_) | Value | With | Number | Off | On | Forced)
                );
            let is_listed = complaint < at && count(Name) + count(Plain) <= count(Comma);
            let reach = if field.is_ordinary_word() { 0 } else { MAX_BETWEEN };
            (is_listed || !has_object && count(Name) <= count(Value).min(1) && count(Plain) <= reach)
                .then(|| count(Plain))
        };
        let bound = (0..self.offer).filter_map(|at| {
            let Field(field) = self.tokens[at].word else { return None };
            let is_circumstance =
                word(at.wrapping_sub(1)) == Some(With) && !matches!(word(at + 1), Some(Effort(_)));
            let is_in_history =
                field.is_ordinary_word() && self.tokens[..at].iter().any(|token| token.word == History);
            let complaints = (0..self.offer)
                .filter(|&other| is_complaint(self.tokens[other].word) && !is_circumstance && !is_in_history);
            Some((
                field.is_ordinary_word(),
                complaints.filter_map(|complaint| distance(at, field, complaint)).min()?,
                at,
                field,
            ))
        });
        bound
            .min_by_key(|(is_ordinary, distance, at, _)| (*is_ordinary, *distance, *at))
            .map(|(.., field)| field)
    }

    /// Outside an error's envelope, a refusal has a word of the trade, a figure, or no word that is not known.
    fn is_everyday(&self) -> bool {
        const TRADE: [&str; 14] = [
            "param",
            "field",
            "argument",
            "value",
            "level",
            "model",
            "deployment",
            "support",
            "request",
            "api",
            "token",
            "tool",
            "stream",
            "schema",
        ];
        let is_technical = |token: &WordToken| {
            let is_quoted =
                self.text.gap(token.span.start).has_quote && self.text.gap(token.span.end).has_quote;
            is_quoted && self.text.byte(token.span.end) != b':'
                || self.written(token).contains('_')
                || token.word == Effort("xhigh")
        };
        // What stands before a colon is a log's prefix, unless nothing else says that this is no thermometer.
        let has_figure = self.tokens.iter().any(|token| token.word == Number);
        let first = self
            .tokens
            .iter()
            .find(|token| matches!(token.word, Field(_)) || is_complaint(token.word));
        let prefix = first
            .filter(|_| has_figure || !self.around.says("temperature"))
            .and_then(|first| self.text.text[self.span.start..first.span.start].rfind(':'));
        self.tokens
            .iter()
            .any(|token| token.word == Plain && token.span.start >= self.span.start + prefix.unwrap_or(0))
            && !self.tokens.iter().any(is_technical)
            && !TRADE.iter().any(|word| self.around.says(word))
            && !self.around.is_enveloped()
            && self.levels().is_none()
    }

    fn written(&self, token: &WordToken) -> &'a str {
        &self.text.text[token.span.clone()]
    }

    /// The refused level: one that is said of the field, or that the list lacks.
    fn value(&self) -> Option<String> {
        let accepted = self.levels().unwrap_or_default();
        let unlisted = |token: &WordToken| match token.word {
            Effort(level) if accepted.iter().all(|word| word != level) => Some(level.to_owned()),
            _ => None,
        };
        // After a list, a bare `None` is Python's.
        let mut afterwards = self.tokens[self.demand..]
            .iter()
            .filter(|token| accepted.len() > 1 && !self.text.is_capital(token.span.start));
        self.tokens[..self.demand]
            .iter()
            .find_map(unlisted)
            .or_else(|| self.around.input())
            .or_else(|| afterwards.find_map(unlisted))
    }

    /// The levels that the error accepts.
    fn levels(&self) -> Option<Vec<String>> {
        self.around
            .list()
            .filter(|words| words.iter().any(|word| fields::is_level(word)))
            .or_else(|| self.around.enumeration())
    }
}
