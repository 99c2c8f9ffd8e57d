//! Sums up a clause of a provider's error message as the list of [`Word`]s that the rules in `wordings.toml`
//! are tested against. A `Word` is either the part that one of the clause's words plays, or a *fact* about
//! the whole clause. Their order doesn't matter.
//!
//! "effort 'max' is invalid, it must be one of 'low', 'high'" gives words such as `Invalid`, and the facts
//! `Reasoning` (it names a field about reasoning), `GotEffort` (an effort is rejected) and `Listed` (the
//! accepted ones are listed). The clause's *demand*, which says what is wanted, starts at "must be". Its
//! *offer*, which is a list or advice, starts at "one of".
//!
//! The strings that are searched for here have no spaces or capitals, because errors are read from a copy
//! without them.

use super::clause::ComplaintClause;
use super::fields::{RequestField, SettingKind, is_effort_only_word, is_effort_word};
use super::modes::add_mode_facts;
use super::words::{Word, has_word};
use super::{limits, named_model};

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
    add_phrase_facts(&mut words, clause);
    // Whether a value such as "enabled" or "auto" was sent, or is wanted.
    add_mode_facts(&mut words, clause, &fields, rejected);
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

/// Adds which kinds of field the clause names, and whether it names several of a kind.
fn add_field_facts(words: &mut Vec<Word>, clause: &ComplaintClause, fields: &[&RequestField]) {
    let count = |kind: SettingKind| fields.iter().filter(|field| field.kind == kind).count();
    // The phrase "in thinking mode" counts as a mention of reasoning, just as a field about it does.
    let mut reasoning_mentions = fields.iter().filter(|field| field.kind.is_reasoning()).count();
    if has_word(clause.before_offer(), Word::WhileThinking) {
        reasoning_mentions += 1;
    }
    let sampling_fields = count(SettingKind::Sampling);
    // A cap is a limit on the length of the output.
    let names_cap = count(SettingKind::Cap) > 0;

    let facts = [
        (Word::Reasoning, reasoning_mentions > 0),
        (Word::TwoReasoning, reasoning_mentions > 1),
        (Word::Sampling, sampling_fields > 0),
        (Word::TwoSampling, sampling_fields > 1),
        (Word::Budget, count(SettingKind::Budget) > 0),
        (Word::ToolChoice, count(SettingKind::ToolChoice) > 0),
        (Word::Cap, names_cap),
        (Word::Range, names_cap && implies_range_of_cap(clause)),
    ];
    for (fact, holds) in facts {
        if holds {
            words.push(fact);
        }
    }
}

/// Whether a clause is about a range although no word says so: "Invalid max_tokens: 99999 (maximum 8192)".
fn implies_range_of_cap(clause: &ComplaintClause) -> bool {
    has_word(clause.before_offer(), Word::Invalid)
        && limits::highest_output_cap(&clause.surroundings).is_some()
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

/// Whether a value can only be an effort, like "xhigh". `is_effort_only_word` excludes "low", "medium" and
/// "high", which the verbosity takes too. This also excludes "none", which the tool choice takes.
fn is_unmistakable_effort(value: &str) -> bool {
    is_effort_only_word(value) && value != "none"
}

/// Adds the facts that come from particular phrases in or around the clause.
fn add_phrase_facts(words: &mut Vec<Word>, clause: &ComplaintClause) {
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
    // A 0 before the demand is the value that was sent, and not a limit.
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
