//! The fixes that `causes.toml` has for a cause, and those that need only the error's own particulars.

use super::draft::{Draft, Goal};
use super::planner::Planner;
use super::repair::edit_for_client;
use crate::tools::explain::causes::{Advice, Condition};
use crate::tools::explain::finding::{Cause, Detail};
use crate::tools::explain::fix::{Gain, Harm, Merit, ParameterEdit, Step};
use crate::tools::explain::their_catalog::CatalogUse;
use crate::tools::explain::trip_failure::is_from_entry;
use crate::upstream::eigent::lacks_model_parameters;
use crate::upstream::platforms;

/// `is_solved` if their setup has given a fix already.
pub fn add(planner: &mut Planner, is_solved: bool) {
    if !is_solved {
        of_particulars(planner);
    }
    for advice in planner.finding.advice() {
        if (advice.always || !is_solved) && holds(&advice.when, planner) {
            offer(planner, advice);
        }
    }
}

fn holds(condition: &Condition, planner: &Planner) -> bool {
    let situation = planner.situation;
    let platform = situation.setup.scope().platform;
    let has_catalog = situation.catalog_use == CatalogUse::Theirs && situation.has_firm_names();
    condition.by.is_none_or(|by| planner.finding.rejected_by == Some(by))
        && condition.platform.as_ref().is_none_or(|wanted| **wanted == *platform)
        && condition.not_platform.as_ref().is_none_or(|other| **other != *platform)
        && condition.has_catalog.is_none_or(|wanted| wanted == has_catalog)
        && condition
            .has_journal
            .is_none_or(|wanted| wanted == situation.evidence.runs.is_some())
        && condition.may_reason.is_none_or(|wanted| wanted == situation.may_reason)
}

fn offer(planner: &mut Planner, advice: &Advice) {
    let (finding, facts) = (planner.finding, &planner.situation.facts);
    let model = facts.model.as_ref().map(|model| model.value.as_str());
    let mut draft = planner.start.clone();
    draft.harm = draft.harm.max(advice.harm);
    if let Some(text) = &advice.text {
        if advice.in_parameters && facts.version.as_deref().is_some_and(lacks_model_parameters) {
            draft.first_steps.insert(0, Step::Update(Gain::HasModelParameters));
        }
        draft.last_steps.push(Step::Advice(finding.filled(text, model)));
        return draft.to_fix(advice.merit, false).into_iter().for_each(|fix| planner.push(fix));
    }
    for key in &advice.remove {
        let from = finding.filled(key, model).to_string();
        // Where we have seen the box, a key that it lacks comes from elsewhere.
        if facts.parameters.is_none() || draft.setup.has_parameter(&from) {
            draft.edit_parameters(match advice.rename_to.clone() {
                Some(to) => ParameterEdit::Rename { from, to },
                None => ParameterEdit::Remove(from),
            });
        }
    }
    for (key, value) in &advice.set {
        draft.edit_parameters(ParameterEdit::Set(key.clone(), value.clone()));
    }
    offer_edits(planner, draft, advice.merit);
}

fn offer_edits<'a>(planner: &mut Planner<'a>, draft: Draft<'a>, merit: Merit) {
    if !draft.parameter_edits.is_empty() {
        planner.offer(draft, merit, Goal::Runs(planner.situation.effort()));
    }
}

fn of_particulars(planner: &mut Planner) {
    let finding = planner.finding;
    let mut draft = planner.start.clone();
    match (finding.cause, finding.field.as_deref()) {
        (Cause::ClientRefused, _) if finding.detail == Detail::UnknownPlatform => {
            let meant = finding.platform.as_deref().and_then(platforms::nearest_platform);
            planner.push_step(Step::Platform(meant), Merit::Wanted, Harm::None);
        }
        (Cause::ClientRefused, Some(key)) if !is_from_entry(key) => {
            draft.edit_parameters(edit_for_client(key, planner.situation.client()));
        }
        (Cause::OutputCapTooLarge, field) => {
            // CAMEL renames max_tokens for Responses, so that is what the customer wrote.
            let key = field.filter(|field| *field != "max_output_tokens").unwrap_or("max_tokens");
            if let Some(limit) = finding.limit.as_ref().and_then(|limit| limit.parse::<u64>().ok()) {
                draft.edit_parameters(ParameterEdit::Set(key.to_owned(), limit.into()));
            }
        }
        _ => {}
    }
    offer_edits(planner, draft, Merit::Wanted);
}
