//! Tells which *modes* a clause of an error message rejects, and which it asks for. A mode is a value that
//! switches thinking or the tool choice: "enabled", "disabled", "adaptive" or "auto".
//!
//! "thinking type 'disabled' is invalid, it must be 'enabled'" gives the facts `GotOff`, for what the request
//! had, and `WantsOn`. The clause's *demand* is the part that says what it wants, here from "must be" on.

use super::clause::ComplaintClause;
use super::fields::{RequestField, SettingKind};
use super::tags::{Tag, has_tag};
use super::values;

#[derive(Clone, Copy)]
struct Mode {
    /// What stands for it among a clause's words.
    tag: Tag,
    /// How a request spells it.
    name: &'static str,
}

const ON: Mode = Mode { tag: Tag::On, name: "enabled" };
const OFF: Mode = Mode { tag: Tag::Off, name: "disabled" };
const ADAPTIVE: Mode = Mode { tag: Tag::Adaptive, name: "adaptive" };
const AUTO: Mode = Mode { tag: Tag::Auto, name: "auto" };

/// Adds the `Got…` and `Wants…` facts that hold. `fields` are all the request fields that the error names,
/// and `rejected` is the one that it rejects.
pub fn add_mode_facts(
    tags: &mut Vec<Tag>,
    clause: &ComplaintClause,
    fields: &[&'static RequestField],
    rejected: Option<&RequestField>,
) {
    let modes = Modes { clause, fields, received: values::received_value(&clause.surroundings) };

    // `GotOn` is about thinking alone, so an "enabled" that is rejected for another field doesn't count.
    let rejects_thinking_field = rejected.is_some_and(|field| field.key.starts_with("thinking"));

    let facts = [
        (Tag::GotOn, modes.was_sent(ON) && rejects_thinking_field),
        (Tag::GotOff, modes.was_sent(OFF)),
        (Tag::GotAuto, modes.was_sent(AUTO)),
        (Tag::GotAdaptive, modes.was_adaptive_sent()),
        (Tag::WantsOn, modes.is_wanted(ON)),
        (Tag::WantsOff, modes.is_wanted(OFF)),
        (Tag::WantsAdaptive, modes.is_adaptive_wanted()),
    ];
    for (fact, holds) in facts {
        if holds {
            tags.push(fact);
        }
    }
}

fn is_adaptive_field(tag: Tag) -> bool {
    matches!(tag, Tag::Field(field) if field.kind == SettingKind::Adaptive)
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
            || has_tag(self.clause.before_demand(), mode.tag)
    }

    /// Whether the clause, or the advice after it, asks for this mode: "must be 'enabled'".
    fn is_wanted(&self, mode: Mode) -> bool {
        if self.was_sent(mode) {
            return false;
        }
        has_tag(self.clause.demanded(), mode.tag) || self.clause.surroundings.remainder().contains(mode.name)
    }
}

// The phrase "adaptive thinking" is read as a field, `thinking.type.adaptive`, so this mode has extra rules.
impl Modes<'_> {
    /// True for "adaptive thinking is not supported", but not for "accepts only adaptive thinking".
    fn was_adaptive_sent(&self) -> bool {
        let is_in_demand = self.clause.demanded().iter().any(|token| is_adaptive_field(token.tag));
        self.was_sent(ADAPTIVE) && !is_in_demand
    }

    /// True for "must be 'adaptive'", and also for "accepts only adaptive thinking".
    fn is_adaptive_wanted(&self) -> bool {
        let names_adaptive_field = self.fields.iter().any(|field| field.kind == SettingKind::Adaptive);
        self.is_wanted(ADAPTIVE) || (self.clause.has_demand() && names_adaptive_field)
    }
}
