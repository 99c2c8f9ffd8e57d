//! Sums up a clause of a provider's error message as the list of [`Tag`]s that the rules in `wordings.toml`
//! are tested against.
//!
//! ```text
//! effort 'max' is invalid, it must be one of 'low', 'high'. See the docs.
//! ^------------------ the clause, or message -------------^ ^ remainder ^
//!                             ^ demand ^ offer
//! ```
//!
//! The *demand* says what is wanted, and the *offer* is a list or advice. The tags are of two sorts, in no
//! order:
//!
//! - Each word before the offer brings its own, such as `Invalid`.
//! - *Facts* describe the whole clause: here `Reasoning` (it names a field about reasoning), `GotEffort` (an
//!   effort is rejected) and `Listed` (the accepted ones are listed).
//!
//! The strings that are searched for here have no spaces or capitals, because errors are read from a copy
//! without them.

use super::clause::ComplaintClause;
use super::effort_facts::add_effort_facts;
use super::fields::{RequestField, SettingKind};
use super::modes::add_mode_facts;
use super::tags::{Tag, has_tag};
use super::{limits, named_model};

/// How a validator says that it doesn't know a field: "Extra inputs are not permitted", "Unknown parameter".
const UNKNOWN_FIELD_SIGNS: [&str; 6] =
    ["extra", "additionalpropert", "unknownparam", "unknownfield", "unrecognizedkey", "unrecognizedrequest"];

/// The tags of a clause before its offer, and the facts about it. `rejected` is the request's field that the
/// provider rejected, if that is known.
pub fn tags_of(clause: &ComplaintClause, rejected: Option<&'static RequestField>) -> Vec<Tag> {
    let fields = distinct_fields(clause, rejected);
    let mut tags: Vec<Tag> = clause.before_offer().iter().map(|token| token.tag).collect();

    add_field_facts(&mut tags, clause, &fields);
    add_effort_facts(&mut tags, clause);
    add_phrase_facts(&mut tags, clause);
    // Whether a value such as "enabled" or "auto" was sent, or is wanted.
    add_mode_facts(&mut tags, clause, &fields, rejected);
    tags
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

/// Adds which kinds of field the clause names, and whether it names several of a kind.
fn add_field_facts(tags: &mut Vec<Tag>, clause: &ComplaintClause, fields: &[&RequestField]) {
    let count = |kind: SettingKind| fields.iter().filter(|field| field.kind == kind).count();
    // The phrase "in thinking mode" counts as a mention of reasoning, just as a field about it does.
    let mut reasoning_mentions = fields.iter().filter(|field| field.kind.is_reasoning()).count();
    if has_tag(clause.before_offer(), Tag::WhileThinking) {
        reasoning_mentions += 1;
    }
    let sampling_fields = count(SettingKind::Sampling);
    // A cap is a limit on the length of the output.
    let names_cap = count(SettingKind::Cap) > 0;

    let facts = [
        (Tag::Reasoning, reasoning_mentions > 0),
        (Tag::TwoReasoning, reasoning_mentions > 1),
        (Tag::Sampling, sampling_fields > 0),
        (Tag::TwoSampling, sampling_fields > 1),
        (Tag::Budget, count(SettingKind::Budget) > 0),
        (Tag::ToolChoice, count(SettingKind::ToolChoice) > 0),
        (Tag::Cap, names_cap),
        (Tag::Range, names_cap && implies_range_of_cap(clause)),
    ];
    for (fact, holds) in facts {
        if holds {
            tags.push(fact);
        }
    }
}

/// Whether a clause is about a range although no word says so: "Invalid max_tokens: 99999 (maximum 8192)".
fn implies_range_of_cap(clause: &ComplaintClause) -> bool {
    has_tag(clause.before_offer(), Tag::Invalid) && limits::highest_output_cap(&clause.surroundings).is_some()
}

/// Adds the facts that come from particular phrases in or around the clause.
fn add_phrase_facts(tags: &mut Vec<Tag>, clause: &ComplaintClause) {
    let surroundings = &clause.surroundings;

    // The remainder is what follows the clause and still belongs to its error.
    let remainder = surroundings.remainder();
    let advises_responses = remainder.contains("/responses") || remainder.contains("responsesapi");
    if advises_responses || has_tag(clause.offered(), Tag::Responses) {
        tags.push(Tag::OffersResponses);
    }
    if named_model::in_sentence(surroundings).is_some() {
        tags.push(Tag::Model);
    }
    // A 0 before the demand is the value that was sent, and not a limit.
    if clause.before_demand().iter().any(|token| clause.text_of(token) == "0") {
        tags.push(Tag::Zero);
    }
    if UNKNOWN_FIELD_SIGNS
        .iter()
        .any(|sign| surroundings.message_has_word_starting(sign))
    {
        tags.push(Tag::UnknownField);
    }
    if surroundings.message_has_word_starting("require") {
        tags.push(Tag::Required);
    }
}
