//! Merges the errors of all the *items* (files and pastes) that a customer sent, so that each is listed once.
//!
//! Eigent's two logs, its database of tasks and a paste often tell of the same failure. For example, an error
//! that is in a log three times and in a paste once gives one [`CaseError`] that happened three times, with
//! four *places*, which are the lines that mention it. A [`Log`] is the text of any item, even of a mail.
//!
//! An error's *names* are those of the platform and the model that it concerns, such as `azure` and
//! `team-east`. They are either logged for that very failure or, less surely, only mentioned nearby.

use super::case_error::{CaseError, ErrorId, LogPosition};
use super::facts::NamesInItem;
use super::material::{CaseItem, Log, MentionedNames};
use crate::base::redact::Shown;

/// The most places that are kept for one error. A log keeps all its own mentions, for going to the next and
/// the previous one.
const MAX_PLACES: usize = 1000;

/// Every error and notice in the items. One that several items mention is listed once.
pub(super) fn distinct_errors(items: &[CaseItem]) -> Vec<CaseError<'_>> {
    let mut errors = Vec::new();
    for (item_index, item) in items.iter().enumerate() {
        let Some(log) = item.log() else { continue };

        // For each of this log's own errors, its index in `errors`.
        let mut merged_indices = Vec::new();
        for (error_index, error) in errors_in_log(log, &item.name).enumerate() {
            let id = ErrorId::InText { item_id: item.id, error_index };
            merged_indices.push(add_or_merge(&mut errors, CaseError { id: Some(id), ..error }));
        }

        // A mention is one appearance of an error in the log.
        for mention in log.mentions() {
            let error = &mut errors[merged_indices[mention.tally_index]];
            add_place(&mut error.places, LogPosition { item_index, line: mention.line });
        }
    }
    errors
}

/// The distinct errors of one log, without their ids and places.
fn errors_in_log<'a>(log: &'a Log, item_name: &'a Shown) -> impl Iterator<Item = CaseError<'a>> {
    log.tallies.iter().map(move |tally| {
        // A tally is one distinct error of the log. Names from nearby text fill in what wasn't logged for it.
        let names = tally.logged_names.clone().or(&tally.nearby_names);
        let has_any_name = names != MentionedNames::default();
        CaseError {
            id: None,
            diagnosis: tally.diagnosis.clone(),
            times: tally.times,
            time: tally.time,
            places: Vec::new(),
            best_names: if has_any_name { Some(NamesInItem { names, item_name }) } else { None },
            logged_model: tally.logged_names.model.as_deref(),
            is_quoted: tally.is_quoted,
        }
    })
}

/// Merges `new` into the same error in `errors`, or else adds it. Returns the index at which it ends up.
fn add_or_merge<'a>(errors: &mut Vec<CaseError<'a>>, new: CaseError<'a>) -> usize {
    if let Some(index) = errors.iter().position(|known| is_same_failure(known, &new)) {
        merge(&mut errors[index], new);
        return index;
    }
    errors.push(new);
    errors.len() - 1
}

/// Whether both are the same error, and no log puts them on different models.
fn is_same_failure(known: &CaseError, new: &CaseError) -> bool {
    let do_models_agree = match (known.logged_model, new.logged_model) {
        (Some(known_model), Some(new_model)) => known_model == new_model,
        _ => true,
    };
    do_models_agree && known.diagnosis.is_same_error(&new.diagnosis)
}

/// Adds to `known` what another telling of the same failure says.
fn merge<'a>(known: &mut CaseError<'a>, new: CaseError<'a>) {
    known.diagnosis.complete_from(&new.diagnosis);
    // The items tell of the same failures, so their counts aren't added up.
    known.times = known.times.max(new.times);
    // The time is when it last happened.
    known.time = known.time.max(new.time);
    // `is_quoted` means that the error appears only in a mail's quoted history, so it must hold for both.
    known.is_quoted = known.is_quoted && new.is_quoted;

    // A later item's names win, unless only the earlier item logged the model of this very failure.
    let are_new_names_as_sure = new.logged_model.is_some() || known.logged_model.is_none();
    if new.best_names.is_some() && are_new_names_as_sure {
        known.best_names = new.best_names;
    }
    known.logged_model = known.logged_model.or(new.logged_model);
}

/// Adds `place`, unless the list is full or already ends with it.
fn add_place(places: &mut Vec<LogPosition>, place: LogPosition) {
    if places.len() < MAX_PLACES && places.last() != Some(&place) {
        places.push(place);
    }
}
