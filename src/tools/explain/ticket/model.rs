//! Decides which model a customer's message is about.
//!
//! A message may name several: a deployment and the model that it runs (its *base*), one that works, or one
//! that the customer used before. In "The deployment team-east runs gpt-5.5 and rejects Max", the answer is
//! `team-east`, whose base is `gpt-5.5`. A *known model* is one in Modelcap's own table of models.

use std::sync::LazyLock;

use regex::Regex;

use super::message::{Message, is_aside, sole_value};
use super::model_candidates::{Candidate, NamedModel, candidates_in};
use super::words::{
    has_name_shape, is_known_model, is_named_as_former_model, split_into_words, split_off_platform,
};
use crate::base::text::regex;
use crate::upstream::eigent::Catalog;
use crate::upstream::models::Models;

/// Says at which effort something happens: "it's fine on Low".
static AT_AN_EFFORT: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)\b(on|at|with) (low|medium|high|x-?high|extra[ -]high|default)\b"));

/// Says what a deployment runs: "east runs gpt-5.5", "our name for gpt-5.5", or just "east (gpt-5.5)".
static SAYS_WHAT_RUNS: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"(?i)\b(runs|running|behind|under the hood|underneath|name for|alias|deploy\w*|based on|backed by|",
        r"points? (to|at)|really|actually|it's|it is|that's|which is|läuft|dahinter)\b|[(（=]",
    ))
});

/// Names a model only for comparison: "we also tried gpt-5.5".
static COMPARING: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)\b(too|also|tried|switch\w*|instead|same (thing|with|on))\b"));

/// Tells of a change of model: "then I switched to gpt-5.5".
static SWITCHING: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)\b(switched|swapped|changed|moved|went over|selected|picked)\b"));

impl Message {
    /// The model that has the trouble. It is `None` if the message names none, or several that are equally
    /// likely. `model_in_error` is the one that the provider's error names.
    pub fn model(&self, catalog: &Catalog, model_in_error: Option<&str>) -> Option<NamedModel> {
        let mut candidates = self.candidates(catalog);
        if let Some(model_in_error) = model_in_error {
            // A provider names the model that ran, so another known model isn't the one that failed.
            candidates.retain(|candidate| !is_other_known_model(&candidate.named.model, model_in_error));
        }

        // Of a deployment and its base, the deployment is the name in Eigent's settings.
        let bases: Vec<String> = candidates
            .iter()
            .filter_map(|candidate| self.base_of(&candidate.named.model))
            .collect();
        candidates.retain(|candidate| !bases.contains(&candidate.named.model));

        // A sign is the reason to take a word for the model's name. That the catalog has it is a strong one,
        // and that it is merely the name of a known model is a weak one. The strongest sorts lowest.
        let strongest_sign = candidates.iter().map(|candidate| candidate.sign).min()?;
        candidates.retain(|candidate| candidate.sign == strongest_sign);
        let all_agree =
            sole_value(candidates.iter().map(|candidate| candidate.named.model.to_lowercase())).is_some();
        if !all_agree {
            return None;
        }

        let with_platform = candidates.iter().find(|candidate| candidate.named.platform.is_some());
        let best = with_platform.or(candidates.first())?;
        Some(best.named.clone())
    }

    /// The words that may name the model. They come from the clauses about the customer's own trouble, or
    /// else from those that name an effort.
    fn candidates(&self, catalog: &Catalog) -> Vec<Candidate> {
        let candidates: Vec<_> = self
            .trouble_clauses()
            .flat_map(|clause| candidates_in(clause, catalog))
            .collect();
        if !candidates.is_empty() {
            return candidates;
        }
        // "It's fine on Low" is said of the very model that fails on Max.
        let clauses = self.clauses.iter().filter(|clause| AT_AN_EFFORT.is_match(clause));
        clauses.flat_map(|clause| candidates_in(clause, catalog)).collect()
    }

    /// The known model that the customer says a deployment runs, as in "east (our name for gpt-5.5)".
    pub fn base_of(&self, deployment: &str) -> Option<String> {
        if is_known_model(deployment) {
            return None;
        }
        let mut bases = Vec::new();
        for (index, clause) in self.clauses.iter().enumerate() {
            if !has_name(clause, deployment) {
                continue;
            }
            bases.extend(bases_in(clause));
            // The next clause may go on: "We use east. That's gpt-5.5." An aside, which tells of what works
            // or of somebody else's machine, doesn't count.
            if let Some(next) = self.clauses.get(index + 1)
                && !is_aside(next)
            {
                bases.extend(bases_in(next));
            }
        }
        sole_value(bases.into_iter())
    }

    /// The model that the customer used before they changed to another. It is `None` unless exactly one model
    /// fits.
    pub fn model_before_switch(&self, catalog: &Catalog) -> Option<NamedModel> {
        let tells_of_switch =
            |clause: &str| SWITCHING.is_match(clause) && !candidates_in(clause, catalog).is_empty();
        let switch_index = self.clauses.iter().position(|clause| tells_of_switch(clause))?;
        let switch_clause = &self.clauses[switch_index];
        let new_model = candidates_in(switch_clause, catalog).pop()?.named.model;

        // The old model is named before that clause, or in it after a word such as "from".
        let mut old_models = Vec::new();
        for clause in &self.clauses[..switch_index] {
            old_models.extend(candidates_in(clause, catalog).into_iter().map(|candidate| candidate.named));
        }
        let words = split_into_words(switch_clause);
        for (index, word) in words.iter().enumerate() {
            if is_named_as_former_model(&words, index) && has_name_shape(word) {
                old_models.push(NamedModel { platform: None, model: word.clone() });
            }
        }
        sole_value(old_models.into_iter().filter(|old| old.model != new_model))
    }
}

fn is_other_known_model(name: &str, model_in_error: &str) -> bool {
    is_known_model(name) && !Models::built_in().is_same_model(name, model_in_error)
}

/// Whether a word of the clause is this name, with or without a platform in front.
fn has_name(clause: &str, name: &str) -> bool {
    split_into_words(clause)
        .iter()
        .any(|word| split_off_platform(word).name.eq_ignore_ascii_case(name))
}

/// The known models in a clause, if it says what a deployment runs. A model after a word such as "from" is no
/// longer in use, and is left out.
fn bases_in(clause: &str) -> Vec<String> {
    if !SAYS_WHAT_RUNS.is_match(clause) || COMPARING.is_match(clause) {
        return Vec::new();
    }
    let words = split_into_words(clause);
    let mut bases = Vec::new();
    for (index, word) in words.iter().enumerate() {
        if is_known_model(word) && !is_named_as_former_model(&words, index) {
            bases.push(word.clone());
        }
    }
    bases
}
