//! Sums up a clause of a provider's error message as the list of [`Word`]s that the rules in `wordings.toml`
//! are tested against. The list has the clause's own words, and also facts about the whole clause, in any
//! order.
//!
//! Take "effort 'max' is invalid, it must be one of 'low', 'high'". Its *demand* starts at "must be", and its
//! *offer* at "one of". It gives the word `Invalid`, and facts such as `GotEffort` and `Listed`. A fact named
//! `Got…` is about what the request had, and one named `Wants…` is about what the provider asks for.
//!
//! The text that is searched for here has no spaces or capitals, because errors are read from a copy without
//! them.

use super::clause::ComplaintClause;
use super::fields::{RequestField, SettingKind, is_effort_only_word, is_effort_word};
use super::words::{Word, has_word};
use super::{limits, named_model, values};

/// How a validator says that it doesn't know a field: "Extra inputs are not permitted", "Unknown parameter".
const UNKNOWN_FIELD_SIGNS: [&str; 6] =
    ["extra", "additionalpropert", "unknownparam", "unknownfield", "unrecognizedkey", "unrecognizedrequest"];

/// The words of a clause before its offer, and the facts about it. `rejected` is the request's field that the
/// provider rejected, if that is known.
pub fn words_and_facts(clause: &ComplaintClause, rejected: Option<&'static RequestField>) -> Vec<Word> {
    let fields = distinct_fields(clause, rejected);
    let mut words: Vec<Word> = clause.before_offer().iter().map(|token| token.word).collect();

    add_field_facts(&mut words, clause, &fields);
    add_effort_facts(&mut words, clause);
    add_wording_facts(&mut words, clause);

    let modes = Modes { clause, fields: &fields, received: values::received_value(&clause.surroundings) };
    add_rejected_modes(&mut words, &modes, rejected);
    add_wanted_modes(&mut words, &modes);
    words
}

/// Each field of the clause once. The rejected field is added, since the error may name it only in its
/// `param` key, outside the clause.
fn distinct_fields(
    clause: &ComplaintClause,
    rejected: Option<&'static RequestField>,
) -> Vec<&'static RequestField> {
    let mut fields: Vec<_> = clause.fields().collect();
    if let Some(rejected) = rejected {
        fields.push(rejected);
    }
    fields.sort_by_key(|field| field.key);
    fields.dedup();
    fields
}

fn count_of_kind(fields: &[&RequestField], kind: SettingKind) -> usize {
    fields.iter().filter(|field| field.kind == kind).count()
}

/// Adds which kinds of field the clause names.
fn add_field_facts(words: &mut Vec<Word>, clause: &ComplaintClause, fields: &[&RequestField]) {
    // The phrase "in thinking mode" counts as a mention of reasoning, just as a field about it does.
    let mut reasoning_count = fields.iter().filter(|field| field.kind.is_reasoning()).count();
    if has_word(clause.before_offer(), Word::WhileThinking) {
        reasoning_count += 1;
    }
    match reasoning_count {
        0 => {}
        1 => words.push(Word::Reasoning),
        _ => words.extend([Word::Reasoning, Word::TwoReasoning]),
    }
    match count_of_kind(fields, SettingKind::Sampling) {
        0 => {}
        1 => words.push(Word::Sampling),
        _ => words.extend([Word::Sampling, Word::TwoSampling]),
    }

    if count_of_kind(fields, SettingKind::Budget) > 0 {
        words.push(Word::Budget);
    }
    if count_of_kind(fields, SettingKind::ToolChoice) > 0 {
        words.push(Word::ToolChoice);
    }
    // A cap is a limit on the length of the output.
    if count_of_kind(fields, SettingKind::Cap) > 0 {
        words.push(Word::Cap);
        // "Invalid max_tokens: 99999 (maximum 8192)" is about a range, although no word of it says so.
        let is_invalid = has_word(clause.before_offer(), Word::Invalid);
        if is_invalid && limits::highest_output_cap(&clause.surroundings).is_some() {
            words.push(Word::Range);
        }
    }
}

/// Adds whether the clause rejects an effort, and whether it lists the accepted ones.
fn add_effort_facts(words: &mut Vec<Word>, clause: &ComplaintClause) {
    let rejected_value = clause.rejected_value();
    if rejected_value.as_deref().is_some_and(is_effort_word) {
        words.push(Word::GotEffort);
    }

    let Some(accepted) = clause.accepted_efforts() else { return };
    words.push(Word::Listed);

    let lists_only_efforts = accepted.iter().all(|value| is_effort_word(value));
    let has_unmistakable_effort = accepted.iter().any(|value| is_unmistakable_effort(value))
        || rejected_value.as_deref().is_some_and(is_unmistakable_effort);
    if lists_only_efforts && has_unmistakable_effort {
        words.push(Word::ListedEfforts);
    }
}

/// Whether a value can only be an effort. Other settings take "none" too, such as the tool choice.
fn is_unmistakable_effort(value: &str) -> bool {
    is_effort_only_word(value) && value != "none"
}

/// Adds the facts that come from particular words in or around the clause.
fn add_wording_facts(words: &mut Vec<Word>, clause: &ComplaintClause) {
    let surroundings = &clause.surroundings;

    // The remainder is what follows the clause and still belongs to its error.
    let remainder = surroundings.remainder();
    let advises_responses = remainder.contains("/responses") || remainder.contains("responsesapi");
    if advises_responses || has_word(clause.offered(), Word::Responses) {
        words.push(Word::OffersResponses);
    }
    if named_model::in_sentence(surroundings).is_some() {
        words.push(Word::Model);
    }
    if clause.before_demand().iter().any(|token| clause.text_of(token) == "0") {
        words.push(Word::Zero);
    }
    if UNKNOWN_FIELD_SIGNS.iter().any(|sign| surroundings.message_has_word(sign)) {
        words.push(Word::UnknownField);
    }
    if surroundings.message_has_word("require") {
        words.push(Word::Required);
    }
}

/// A value that switches thinking or the tool choice, such as "enabled".
#[derive(Clone, Copy)]
struct Mode {
    word: Word,
    /// How a request spells it.
    name: &'static str,
}

const ON: Mode = Mode { word: Word::On, name: "enabled" };
const OFF: Mode = Mode { word: Word::Off, name: "disabled" };
const ADAPTIVE: Mode = Mode { word: Word::Adaptive, name: "adaptive" };
const AUTO: Mode = Mode { word: Word::Auto, name: "auto" };

/// What is needed to tell whether a clause rejects a mode or asks for it.
struct Modes<'a> {
    clause: &'a ComplaintClause<'a>,
    fields: &'a [&'static RequestField],
    /// The value that the error says that it received.
    received: Option<String>,
}

impl Modes<'_> {
    /// Whether the request had this mode. The error may give it as the received value, as the end of a field
    /// such as `thinking.type.disabled`, or as a word before it says what it wants.
    fn was_sent(&self, mode: Mode) -> bool {
        self.received.as_deref() == Some(mode.name)
            || self.fields.iter().any(|field| field.key.ends_with(mode.name))
            || has_word(self.clause.before_demand(), mode.word)
    }

    /// Whether the clause, or the advice after it, asks for this mode: "must be 'enabled'".
    fn is_wanted(&self, mode: Mode) -> bool {
        if self.was_sent(mode) {
            return false;
        }
        has_word(self.clause.demanded(), mode.word)
            || self.clause.surroundings.remainder().contains(mode.name)
    }
}

/// Adds a `Got…` fact for each mode that the request had.
fn add_rejected_modes(words: &mut Vec<Word>, modes: &Modes, rejected_field: Option<&RequestField>) {
    // `GotOn` is about thinking alone, so an "enabled" that is rejected for another field doesn't count.
    let rejects_thinking_field = rejected_field.is_some_and(|field| field.key.starts_with("thinking"));
    if modes.was_sent(ON) && rejects_thinking_field {
        words.push(Word::GotOn);
    }
    if modes.was_sent(OFF) {
        words.push(Word::GotOff);
    }
    if modes.was_sent(AUTO) {
        words.push(Word::GotAuto);
    }

    // "accepts only adaptive thinking" names the field for adaptive thinking, but to ask for it.
    let demands_adaptive_field = modes.clause.demanded().iter().any(|token| is_adaptive_field(token.word));
    if modes.was_sent(ADAPTIVE) && !demands_adaptive_field {
        words.push(Word::GotAdaptive);
    }
}

fn is_adaptive_field(word: Word) -> bool {
    matches!(word, Word::Field(field) if field.kind == SettingKind::Adaptive)
}

fn add_wanted_modes(words: &mut Vec<Word>, modes: &Modes) {
    if modes.is_wanted(ON) {
        words.push(Word::WantsOn);
    }
    if modes.is_wanted(OFF) {
        words.push(Word::WantsOff);
    }

    let names_adaptive_field = count_of_kind(modes.fields, SettingKind::Adaptive) > 0;
    if modes.is_wanted(ADAPTIVE) || (modes.clause.has_demand() && names_adaptive_field) {
        words.push(Word::WantsAdaptive);
    }
}
