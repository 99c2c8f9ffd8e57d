//! Finds *near misses*: known names that the user may have meant by a name that Eigent doesn't know. For
//! example, `gpt-6-slo` has the near miss `gpt-6-sol`.
//!
//! `catalog` is `None` if Eigent rejects the file.

use super::{Candidate, SearchIn, Suggestion, best_suggestions, candidates};
use crate::tools::inspect::question::Question;
use crate::upstream::eigent::{Catalog, Scope};
use crate::upstream::model_name::plain_spelling;
use crate::upstream::platforms;

const MAX_NEAR_MISSES: usize = 5;

/// The most edits by which a near miss may differ from the typed name.
const MAX_EDITS: usize = 2;

/// One edit is allowed for each this many bytes of the typed name. Two edits would turn any short name into
/// any other.
const BYTES_PER_EDIT: usize = 4;

/// The shortest name that is suggested because the typed name starts or ends with it.
const MIN_EXTENDED_LENGTH: usize = 4;

/// How good a near miss is. The fields are compared in order, and the lowest rank is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NearMissRank {
    similarity: Similarity,
    is_on_other_platform: bool,
    length_difference: usize,
}

/// How a name resembles the typed one. Any number of edits ranks before `Extended`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Similarity {
    /// The names are this many edits apart. Swapping two neighbouring characters counts as one edit.
    Edits(usize),
    /// The typed name adds something before or after it, such as a vendor prefix or a date.
    Extended,
}

/// The names that the user may have meant by the question's model, the likeliest first.
pub(in crate::tools::inspect) fn near_misses(
    catalog: Option<&Catalog>,
    question: &Question,
    search_in: SearchIn,
) -> Vec<Suggestion> {
    most_similar(candidates(catalog, search_in), question)
}

/// For a model that is known under another spelling or on another platform, the near misses that are that
/// very model. For example, `gpt-5-2025-08-07` has the other spelling `gpt-5`, but not `gpt-5.5`.
pub(in crate::tools::inspect) fn other_spellings(
    catalog: Option<&Catalog>,
    question: &Question,
    search_in: SearchIn,
) -> Vec<Suggestion> {
    // The plain spelling leaves out what a host adds to a name, such as a date.
    let name = plain_spelling(&question.model);
    let is_same_model = |candidate: &Candidate| plain_spelling(&candidate.normalised_model()) == name;
    most_similar(candidates(catalog, search_in).filter(is_same_model), question)
}

fn most_similar<'a>(candidates: impl Iterator<Item = Candidate<'a>>, question: &Question) -> Vec<Suggestion> {
    let scope = Scope::new(platforms::resolve_alias(&question.platform), &question.model);
    let typed = &*scope.model;

    let mut ranked = Vec::new();
    for candidate in candidates {
        let model = candidate.normalised_model();
        let Some(similarity) = similarity(typed, &model) else { continue };
        let rank = NearMissRank {
            similarity,
            is_on_other_platform: !candidate.is_on(&scope.platform),
            length_difference: typed.len().abs_diff(model.len()),
        };
        ranked.push((rank, candidate));
    }
    best_suggestions(ranked, MAX_NEAR_MISSES)
}

/// How `model` resembles the typed name, or `None` if it's too different to suggest.
fn similarity(typed: &str, model: &str) -> Option<Similarity> {
    let allowed_edits = (typed.len() / BYTES_PER_EDIT).min(MAX_EDITS);
    // Counting edits takes quadratic time, so most names are ruled out by their length first.
    if typed.len().abs_diff(model.len()) <= allowed_edits {
        let edits = strsim::osa_distance(typed, model);
        if edits <= allowed_edits {
            return Some(Similarity::Edits(edits));
        }
    }

    let is_extended =
        model.len() >= MIN_EXTENDED_LENGTH && (typed.starts_with(model) || typed.ends_with(model));
    if is_extended { Some(Similarity::Extended) } else { None }
}
