//! Tells which *modes* a clause of an error message rejects, and which it asks for. A mode is a value that
//! switches thinking or the tool choice: "enabled", "disabled", "adaptive" or "auto".
//!
//! "thinking type 'disabled' is invalid, it must be 'enabled'" gives the facts `GotOff`, for what the request
//! had, and `WantsOn`. The clause's *demand* is the part that says what it wants, here from "must be" on.

use super::clause::ComplaintClause;
use super::fields::{RequestField, SettingKind};
use super::values;
use super::words::{Word, has_word};

#[derive(Clone, Copy)]
struct Mode {
    /// What stands for it among a clause's words.
    word: Word,
    /// How a request spells it.
    name: &'static str,
}

const ON: Mode = Mode { word: Word::On, name: "enabled" };
const OFF: Mode = Mode { word: Word::Off, name: "disabled" };
const ADAPTIVE: Mode = Mode { word: Word::Adaptive, name: "adaptive" };
const AUTO: Mode = Mode { word: Word::Auto, name: "auto" };

/// Adds the `Got…` and `Wants…` facts that hold. `fields` are all the request fields that the error names,
/// and `rejected` is the one that it rejects.
pub fn add_mode_facts(
    words: &mut Vec<Word>,
    clause: &ComplaintClause,
    fields: &[&'static RequestField],
    rejected: Option<&RequestField>,
) {
    let modes = Modes { clause, fields, received: values::received_value(&clause.surroundings) };

    // `GotOn` is about thinking alone, so an "enabled" that is rejected for another field doesn't count.
    let rejects_thinking_field = rejected.is_some_and(|field| field.key.starts_with("thinking"));

    let facts = [
        (Word::GotOn, modes.was_sent(ON) && rejects_thinking_field),
        (Word::GotOff, modes.was_sent(OFF)),
        (Word::GotAuto, modes.was_sent(AUTO)),
        (Word::GotAdaptive, modes.was_adaptive_sent()),
        (Word::WantsOn, modes.is_wanted(ON)),
        (Word::WantsOff, modes.is_wanted(OFF)),
        (Word::WantsAdaptive, modes.is_adaptive_wanted()),
    ];
    for (fact, holds) in facts {
        if holds {
            words.push(fact);
        }
    }
}

fn is_adaptive_field(word: Word) -> bool {
    matches!(word, Word::Field(field) if field.kind == SettingKind::Adaptive)
}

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

// The phrase "adaptive thinking" is read as a field, `thinking.type.adaptive`, so this mode has extra rules.
impl Modes<'_> {
    /// True for "adaptive thinking is not supported", but not for "accepts only adaptive thinking".
    fn was_adaptive_sent(&self) -> bool {
        let is_in_demand = self.clause.demanded().iter().any(|token| is_adaptive_field(token.word));
        self.was_sent(ADAPTIVE) && !is_in_demand
    }

    /// True for "must be 'adaptive'", and also for "accepts only adaptive thinking".
    fn is_adaptive_wanted(&self) -> bool {
        let names_adaptive_field = self.fields.iter().any(|field| field.kind == SettingKind::Adaptive);
        self.is_wanted(ADAPTIVE) || (self.clause.has_demand() && names_adaptive_field)
    }
}
