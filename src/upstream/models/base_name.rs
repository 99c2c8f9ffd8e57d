//! Finds the name of a deployment's *base*, which is the model that it runs. The *revision*, a label in its
//! catalog entry, can record one: `runs_gpt-6-luna_1` records `gpt-6-luna`. These are asked in turn:
//!
//! 1. The user, such as with `--base`.
//! 2. The *inventories*, which are a team's lists of deployments. If they only repeat the deployment's name,
//!    a revision that records another model wins.
//! 3. The deployment's own name, if that is a known model. On a platform where people make up the names, such
//!    as Azure, a revision that records another model leaves the base unknown.
//! 4. The revision.
//! 5. The deployment's own name, if that looks like a GPT newer than the known ones.
//!
//! A deployment's `scope` is its platform and its name, and `scope.model` is that name.

use super::known::Models;
use super::model::ModelFacts;
use super::serving::{BaseOrigin, ListedBase};
use super::table::ModelTable;
use crate::upstream::eigent::Scope;
use crate::upstream::model_name::plain_spelling;
use crate::upstream::platforms::COMPATIBLE;

/// A base as its source spells it, before it is looked up in the table of models.
pub(super) struct BaseName<'a> {
    pub name: &'a str,
    pub origin: BaseOrigin,
}

impl Models {
    /// The deployment's base. `None` if nothing names one, or if the sources contradict each other.
    pub(super) fn base_name<'a>(
        &'a self,
        scope: &'a Scope,
        revision: Option<&'a str>,
    ) -> Option<BaseName<'a>> {
        if let Some(chosen) = &self.chosen_base
            && chosen.deployment == *scope
        {
            return Some(BaseName { name: &chosen.base, origin: BaseOrigin::Chosen });
        }

        let listed_base = self.listings.by_scope.get(scope).map(|listing| &listing.base);
        match listed_base {
            Some(ListedBase::One(name)) => Some(BaseName { name, origin: BaseOrigin::Inventory }),
            // The inventories only repeat the deployment's name, so a revision that names another model wins.
            Some(ListedBase::OwnName(name)) => match self.base_from_revision(revision) {
                Some(recorded) if !self.is_same_model(recorded.name, name) => Some(recorded),
                _ => Some(BaseName { name, origin: BaseOrigin::Inventory }),
            },
            // The inventories disagree about what the name runs.
            Some(ListedBase::Mixed) => None,
            Some(ListedBase::Unstated) | None => self.base_from_name_or_revision(scope, revision),
        }
    }

    /// The base of a deployment about whose model the inventories say nothing.
    fn base_from_name_or_revision<'a>(
        &self,
        scope: &'a Scope,
        revision: Option<&'a str>,
    ) -> Option<BaseName<'a>> {
        let from_name = BaseName { name: &scope.model, origin: BaseOrigin::Name };
        let from_revision = self.base_from_revision(revision);

        if let Some(named_model) = self.find(&scope.model) {
            // Where people choose the names, a revision that disagrees with the name leaves the base unknown.
            // An example is Azure's `gpt-5` with the revision `runs_gpt-6-luna_1`.
            let is_name_contradicted = has_user_chosen_names(scope)
                && from_revision.is_some_and(|recorded| self.find(recorded.name) != Some(named_model));
            return if is_name_contradicted { None } else { Some(from_name) };
        }

        from_revision.or_else(|| self.is_named_as_later_gpt(scope).then_some(from_name))
    }

    /// The base that a revision records, as `runs_gpt-6-luna_1` does.
    pub(super) fn base_from_revision<'a>(&self, revision: Option<&'a str>) -> Option<BaseName<'a>> {
        let name = self.base_recorded_in(revision?)?;
        Some(BaseName { name, origin: BaseOrigin::Revision })
    }

    /// Whether the deployment's name can be taken for a GPT that is later than those in the table.
    fn is_named_as_later_gpt(&self, scope: &Scope) -> bool {
        if !scope.model.contains("gpt-") || ModelFacts::later_gpt(&scope.model).is_none() {
            return false;
        }
        if !has_user_chosen_names(scope) {
            return true;
        }

        // On Azure, `gpt-6-luna-east` or `gpt-6-prod` is more likely somebody's name for a deployment than a
        // new model. So the name may hold no known model, and only words that OpenAI uses.
        if self.model_named_within(&scope.model).is_some() {
            return false;
        }
        plain_spelling(&scope.model).split('-').all(is_word_of_gpt_names)
    }
}

/// Whether `word` is a number, or is a word such as `mini` in the name of a built-in GPT.
fn is_word_of_gpt_names(word: &str) -> bool {
    let is_number = !word.is_empty() && word.chars().all(|c| c.is_ascii_digit() || c == '.');
    if is_number {
        return true;
    }
    ModelTable::built_in()
        .models()
        .iter()
        .filter(|model| model.name.starts_with("gpt-"))
        .flat_map(|model| model.name.split('-'))
        .any(|known_word| known_word == word)
}

/// Whether people choose the names on this platform, as they do on Azure, on gateways and on their own
/// servers. Elsewhere the provider does.
pub fn has_user_chosen_names(scope: &Scope) -> bool {
    matches!(&*scope.platform, "azure" | COMPATIBLE | "litellm" | "ollama" | "vllm" | "sglang" | "lmstudio")
}
