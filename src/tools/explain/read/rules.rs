//! Gives a cause to a clause of an error message whose wording isn't known, by the `[[rule]]` tables of
//! `wordings.toml`.
//!
//! A rule looks at the kind of request field that the clause rejects, and at the clause's [`Tag`]s. A `Tag`
//! stands for a meaning, so "not supported" and "unknown" are both `Unsupported`. The first rule that fits
//! wins, and its diagnosis is only probable.
//!
//! An error's `param`, as in `"param": "top_p"`, is the part of the request that the provider says the error
//! is about.

use super::clause::ComplaintClause;
use super::everyday::is_everyday_sentence;
use super::fields::{RequestField, SettingKind};
use super::param::{Param, choose_field, find_param};
use super::rejected_field::rejected_field;
use super::summary::tags_of;
use super::tags::Tag;
use super::wordings::{Rule, WORDINGS};
use crate::tools::explain::cause::Cause;
use crate::tools::explain::diagnosis::{Diagnosis, Rank, RejectedBy};

/// An error whose `param` starts with one of these may still be about a setting. With any other `param` that
/// isn't a known field, it is about something else.
const GENERAL_PARAMS: [&str; 6] = ["tools", "model", "body", "request", "messages", "input"];

/// The diagnosis of the first rule that fits a clause.
pub fn diagnose(clause: &ComplaintClause) -> Option<Diagnosis> {
    let param = find_param(&clause.surroundings);
    if matches!(param, Some(Param::Other(name)) if !is_general_param(name)) {
        return None;
    }
    // An everyday word such as "thinking" never wins over a known `param`.
    let is_param_known = matches!(param, Some(Param::Known(_)));
    let in_clause = rejected_field(clause).filter(|field| !is_param_known || !field.is_ordinary_word());
    let field = choose_field(in_clause, param);
    let kind = field.map(|field| field.kind).unwrap_or(SettingKind::NoField);

    // Some tags stand for facts about the whole clause, such as that it names a model.
    let tags = tags_of(clause, field);
    let rule = WORDINGS.rules.iter().find(|rule| fits(rule, kind, &tags))?;

    // A person's own sentence may have a rule's tags by chance.
    if is_everyday_sentence(clause) {
        return None;
    }

    let field_to_report = better_field_for(rule.cause, clause, kind).or(field);
    let mut diagnosis = Diagnosis {
        cause: rule.cause,
        detail: rule.detail.clone(),
        field: field_to_report.map(|field| field.key.to_owned()),
        probable: true,
        rank: Rank::Error,
        rejected_by: Some(RejectedBy::Provider),
        ..Diagnosis::default()
    };
    if rule.cause == Cause::UnsupportedEffort {
        diagnosis.effort = clause.rejected_value();
        diagnosis.supported = clause.accepted_efforts();
    }
    Some(diagnosis)
}

fn is_general_param(name: &str) -> bool {
    GENERAL_PARAMS.iter().any(|general| name.starts_with(general))
}

fn fits(rule: &Rule, kind: SettingKind, tags: &[Tag]) -> bool {
    let has_any_of = |group: &[Tag]| group.iter().any(|tag| tags.contains(tag));
    let allows_kind = rule.field_kinds.as_ref().is_none_or(|kinds| kinds.contains(&kind));
    allows_kind
        && rule.required_groups.iter().all(|group| has_any_of(group))
        && !has_any_of(&rule.forbidden_tags)
}

/// Another field in the clause that goes with `cause`, if the field that seemed to be rejected doesn't.
///
/// In "thinking cannot be used with temperature", the complaint is next to `thinking`, but the cause is about
/// the temperature.
fn better_field_for(
    cause: Cause,
    clause: &ComplaintClause,
    rejected_kind: SettingKind,
) -> Option<&'static RequestField> {
    if rejected_kind.cause_if_rejected() == Some(cause) {
        return None;
    }
    clause.fields().find(|field| field.kind.cause_if_rejected() == Some(cause))
}
