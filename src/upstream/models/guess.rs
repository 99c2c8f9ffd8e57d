//! Guesses which model is meant by a name that isn't in the table: a mistyped one, or a deployment's name
//! such as `prod-luna-eu`. A guess is only ever a suggestion for the user, and never a fact.

use std::fmt;
use std::sync::Arc;

use super::known::Models;
use super::model::ModelFacts;
use crate::base::redact::Shown;
use crate::upstream::model_name::{contains_base_name, plain_spelling};

/// How many names an error suggests.
const MAX_SUGGESTIONS: usize = 3;

/// How much of a typed name is compared, since the edit distance is slow for long texts.
const MAX_COMPARED_CHARS: usize = 64;

/// The error for a typed name that is no known model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownModel {
    name: String,
    /// The names of the most similar models, the best first.
    suggestions: Vec<String>,
}

impl fmt::Display for UnknownModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\" isn't a known model. ", Shown::name(&self.name))?;
        if !self.suggestions.is_empty() {
            write!(f, "Did you mean {}? ", self.suggestions.join(" or "))?;
        }
        f.write_str("`modelcap models` lists the known ones")
    }
}

/// A model that may be suggested. Sorting compares the fields in this order, and puts the best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate<'a> {
    /// False if the typed name is part of the model's, or the other way round.
    is_unrelated: bool,
    edit_distance: usize,
    name: &'a str,
}

impl Models {
    /// Like [`Self::find`], for a name that the user typed. The error suggests similar names.
    pub fn find_or_suggest(&self, name: &str) -> Result<&Arc<ModelFacts>, UnknownModel> {
        match self.find(name) {
            Some(model) => Ok(model),
            None => Err(UnknownModel { name: name.to_owned(), suggestions: self.similar_names(name) }),
        }
    }

    fn similar_names(&self, name: &str) -> Vec<String> {
        let typed: String = plain_spelling(name).chars().take(MAX_COMPARED_CHARS).collect();
        let max_edit_distance = typed.len().div_ceil(2);

        let mut candidates = Vec::new();
        for model in self.all() {
            let is_related = model.name.contains(&typed) || contains_base_name(&typed, &model.name);
            let edit_distance = strsim::osa_distance(&typed, &model.name);
            if is_related || edit_distance <= max_edit_distance {
                candidates.push(Candidate { is_unrelated: !is_related, edit_distance, name: &model.name });
            }
        }

        candidates.sort();
        candidates.truncate(MAX_SUGGESTIONS);
        candidates.iter().map(|candidate| candidate.name.to_owned()).collect()
    }

    /// The model whose whole name is part of `name`, as in `acme-gpt-6-luna`. The longest one wins.
    pub(super) fn model_named_within(&self, name: &str) -> Option<&Arc<ModelFacts>> {
        let name = plain_spelling(name);
        self.all()
            .filter(|model| contains_base_name(&name, &model.name))
            .max_by_key(|model| model.name.len())
    }

    /// The model that a deployment's name hints at. The name may hold the model's whole name, or only the
    /// last word of a GPT-6, as `prod-luna-eu` does for `gpt-6-luna`.
    pub fn guess_from_name(&self, name: &str) -> Option<&Arc<ModelFacts>> {
        if let Some(model) = self.model_named_within(name) {
            return Some(model);
        }
        let mut words = name.split(|c: char| !c.is_alphabetic());
        words.find_map(|word| self.find(&format!("gpt-6-{word}")))
    }
}
