//! Puts together what is known about one *deployment*, a model under a team's own name, as a [`Serving`].
//!
//! For example, `prod-luna-eu` on Azure runs `gpt-6-luna`, which is its *base*, so it gets that model's
//! facts. If `modelcap.toml` has a `[[model]]` *row* for `azure/prod-luna-eu` with `efforts = ["low"]`, those
//! efforts replace the base's.
//!
//! A `scope` is a deployment's platform and name. A `revision` is a label in its catalog entry, which can
//! record the base. `self.listings` sums up the *inventories*, the team's lists of deployments.

use std::sync::Arc;

use super::base_name::BaseName;
use super::known::Models;
use super::model::ModelFacts;
use super::row::ModelRow;
use super::serving::{BaseOrigin, KnownBase, Route, Serving};
use crate::upstream::eigent::{Catalog, ModelChoice, Scope};

impl Models {
    /// What is known about a deployment: its base, the facts about that, and its route (which APIs reach it).
    pub fn serving(&self, scope: &Scope, revision: Option<&str>) -> Serving {
        let mut serving = match self.base_name(scope, revision) {
            Some(base) => self.serving_of_base(base),
            None => Serving::default(),
        };
        if let Some(listing) = self.listings.by_scope.get(scope) {
            serving.route = listing.route;
        }
        if let Some(row) = self.row_for(scope) {
            self.correct_facts_by_row(row, &mut serving);
            serving.route = route_corrected_by_row(row, serving.route);
        }
        serving
    }

    /// Looks a base up in the table of models. A GPT that is newer than the table gets assumed facts.
    fn serving_of_base(&self, base: BaseName<'_>) -> Serving {
        let BaseName { name, origin } = base;
        let facts = self.find(name).cloned().or_else(|| ModelFacts::later_gpt(name).map(Arc::new));
        let name = match &facts {
            Some(facts) => facts.name.clone(),
            None => name.to_owned(),
        };
        Serving { base: Some(KnownBase { name, origin }), model: facts, route: Route::Unstated }
    }

    /// Lays the deployment's row over the facts about its base, which are in `serving.model`.
    fn correct_facts_by_row(&self, row: &ModelRow, serving: &mut Serving) {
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
    }

    /// Like [`Self::serving`], for the deployment that a request goes to. A request can carry an override, an
    /// entry of its own. If that one's revision records a base, it wins over the catalog entry's.
    pub fn serving_for_request(&self, catalog: Option<&Catalog>, choice: &ModelChoice) -> Serving {
        let scope = choice.scope();
        let override_revision = choice.capability_override["revision"].as_str();
        let entry = catalog.and_then(|catalog| catalog.get(&scope));
        let entry_revision = entry.map(|entry| &*entry.revision);
        self.serving(&scope, self.first_revision_with_base([override_revision, entry_revision]))
    }

    /// The deployment's base, if the user, an inventory or the revision states it. `None` if it is only taken
    /// from the deployment's own name.
    pub fn stated_base(&self, scope: &Scope, revision: Option<&str>) -> Option<String> {
        let base = self.serving(scope, revision).base?;
        // A base that the revision states too isn't only from the name.
        let is_only_from_name =
            base.origin == BaseOrigin::Name && self.base_from_revision(revision).is_none();
        if is_only_from_name { None } else { Some(base.name) }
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
    pub fn has_facts_for_any_base(&self, scope: &Scope) -> bool {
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

/// The row overrules what an inventory says about whether the server lacks the Responses API.
fn route_corrected_by_row(row: &ModelRow, listed_route: Route) -> Route {
    match (row.chat_only, listed_route) {
        (Some(true), _) => Route::OnlyChat,
        (Some(false), Route::OnlyChat) => Route::Unstated,
        _ => listed_route,
    }
}
