//! Works out what is known about one deployment, above all its *base*, which is the model that it runs. For
//! example, `prod-luna-eu` on Azure has the base `gpt-6-luna` if its catalog entry has the revision
//! `runs_gpt-6-luna_1`.
//!
//! The base comes from the first of these that gives one: the user's choice, an inventory (a team's list of
//! deployments), the deployment's own name, and that revision. The team's `[[model]]` row for the deployment,
//! in `modelcap.toml`, then corrects the facts about the base.

use std::sync::Arc;

use super::known::Models;
use super::model::ModelFacts;
use super::row::ModelRow;
use super::serving::{BaseOrigin, KnownBase, ListedBase, Route, Serving};
use super::table::ModelTable;
use crate::upstream::eigent::{Catalog, ModelChoice, Scope};
use crate::upstream::model_name::plain_spelling;
use crate::upstream::platforms::COMPATIBLE;

/// A base as its source spells it, before it is looked up in the table of models.
struct BaseName<'a> {
    name: &'a str,
    origin: BaseOrigin,
}

impl Models {
    /// What is known about the deployment whose platform and name are `scope`. `revision` is that of its
    /// catalog entry, if it has one.
    pub fn serving(&self, scope: &Scope, revision: Option<&str>) -> Serving {
        let mut serving = Serving::default();
        if let Some(BaseName { name, origin }) = self.base_name(scope, revision) {
            // `serving.base` gets the base's name and origin, and `serving.model` the facts about it, if any
            // are known. A GPT that is newer than the table of models gets assumed facts.
            serving.model = self.find(name).cloned().or_else(|| ModelFacts::later_gpt(name).map(Arc::new));
            let name = match &serving.model {
                Some(model) => model.name.clone(),
                None => name.to_owned(),
            };
            serving.base = Some(KnownBase { name, origin });
        }

        if let Some(listing) = self.listings.by_scope.get(scope) {
            serving.route = listing.route;
        }
        if let Some(row) = self.deployment_rows.get(scope) {
            self.apply_deployment_row(row, &mut serving);
        }
        serving
    }

    /// Corrects `serving` with the team's row for that very deployment.
    fn apply_deployment_row(&self, row: &ModelRow, serving: &mut Serving) {
        // A row may be written for one base. Under another, only what it says about the server still holds.
        let whole_row_applies = match (&row.while_it_runs, &serving.base) {
            (Some(described_base), Some(base)) => self.is_same_model(described_base, &base.name),
            (None, _) | (_, None) => true,
        };
        if whole_row_applies {
            serving.model = Some(Arc::new(row.applied_to(serving.model.as_deref())));
        } else if let Some(server_row) = row.only_about_server() {
            serving.model = Some(Arc::new(server_row.applied_to(serving.model.as_deref())));
        }

        // The row also overrules what an inventory says about whether the server lacks the Responses API.
        match row.chat_only {
            Some(true) => serving.route = Route::OnlyChat,
            Some(false) if serving.route == Route::OnlyChat => serving.route = Route::Unstated,
            _ => {}
        }
    }

    /// Like [`Self::serving`], for the deployment that a request goes to. The revision of the request's
    /// override counts first, and then that of the catalog's entry.
    pub fn serving_for_request(&self, catalog: Option<&Catalog>, choice: &ModelChoice) -> Serving {
        let scope = choice.scope();
        let override_revision = choice.capability_override["revision"].as_str();
        let entry = catalog.and_then(|catalog| catalog.get(&scope));
        let entry_revision = entry.map(|entry| &*entry.revision);
        self.serving(&scope, self.first_revision_with_base([override_revision, entry_revision]))
    }

    /// The deployment's base, unless nothing but the deployment's own name speaks for it.
    pub fn stated_base(&self, scope: &Scope, revision: Option<&str>) -> Option<String> {
        let base = self.serving(scope, revision).base?;
        let is_in_revision = self.base_from_revision(revision).is_some();
        // The name is asked before the revision, so the origin may be `Name` though the revision has a base.
        let is_stated = base.origin != BaseOrigin::Name || is_in_revision;
        if is_stated { Some(base.name) } else { None }
    }

    /// Asks the sources of a base in turn.
    fn base_name<'a>(&'a self, scope: &'a Scope, revision: Option<&'a str>) -> Option<BaseName<'a>> {
        if let Some(chosen) = &self.chosen_base
            && chosen.deployment == *scope
        {
            return Some(BaseName { name: &chosen.base, origin: BaseOrigin::Chosen });
        }

        let listed_base = self.listings.by_scope.get(scope).map(|listing| &listing.base);
        match listed_base {
            Some(ListedBase::One(name)) => Some(BaseName { name, origin: BaseOrigin::Inventory }),
            // The listed name may be a mere alias, so a revision that names another model wins.
            Some(ListedBase::OwnName(name)) => match self.base_from_revision(revision) {
                Some(recorded) if !self.is_same_model(recorded.name, name) => Some(recorded),
                _ => Some(BaseName { name, origin: BaseOrigin::Inventory }),
            },
            // The inventories disagree about what the name runs.
            Some(ListedBase::Mixed) => None,
            Some(ListedBase::Unstated) | None => self.base_from_name_or_revision(scope, revision),
        }
    }

    fn base_from_revision<'a>(&self, revision: Option<&'a str>) -> Option<BaseName<'a>> {
        let name = self.base_recorded_in(revision?)?;
        Some(BaseName { name, origin: BaseOrigin::Revision })
    }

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

        if from_revision.is_some() {
            return from_revision;
        }
        if self.is_named_as_later_gpt(scope) { Some(from_name) } else { None }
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

    /// One model for each deployment that has a row of its own. They are named `PLATFORM/NAME`, and sorted.
    pub fn deployment_models(&self) -> Vec<Arc<ModelFacts>> {
        let mut scopes: Vec<_> = self.deployment_rows.keys().collect();
        scopes.sort();

        let no_revision = None;
        let mut models = Vec::new();
        for scope in scopes {
            if let Some(model) = self.serving(scope, no_revision).model {
                let mut model = Arc::unwrap_or_clone(model);
                model.name = format!("{}/{}", scope.platform, scope.model);
                models.push(Arc::new(model));
            }
        }
        models
    }

    /// The team's row for one deployment.
    pub fn row_for(&self, scope: &Scope) -> Option<&ModelRow> {
        self.deployment_rows.get(scope)
    }

    /// Whether the team has a row that says what this deployment takes, whichever base it runs.
    pub fn has_row_for_any_base(&self, scope: &Scope) -> bool {
        let Some(row) = self.row_for(scope) else { return false };
        let says_what_it_takes = row.efforts.is_some() || row.tools.is_some() || row.responses_only.is_some();
        says_what_it_takes && row.while_it_runs.is_none()
    }

    /// Whether an included file or a page of some inventory is missing.
    pub fn has_partial_inventory(&self) -> bool {
        self.listings.is_partial
    }

    /// Whether the inventories list every deployment of this platform, and this one isn't among them.
    pub fn is_gone(&self, scope: &Scope) -> bool {
        self.listings.complete.contains(&*scope.platform) && !self.listings.by_scope.contains_key(scope)
    }
}

/// Whether `word` is a number, or is a word such as `mini` in the name of a built-in GPT.
fn is_word_of_gpt_names(word: &str) -> bool {
    if word.parse::<f32>().is_ok() {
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
