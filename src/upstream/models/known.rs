//! All that is known of models in one place: the built-in table, a team's rows and its inventories.

use std::sync::{Arc, LazyLock};

use foldhash::HashMap;

use super::model::Model;
use super::row::{ModelRow, RowFault};
use super::serving::{BaseOrigin, KnownBase, ListedBase, Listings, Route, Serving};
use super::table::{Key, Table};
use crate::base::redact::{Shown, holds_credential};
use crate::upstream::eigent::{Catalog, MAX_REVISION, ModelChoice, Scope, is_revision_char};
use crate::upstream::model_name::{gpt_version, names_base, plain_spelling};

/// A revision such as `runs_gpt-6-luna_1` records the model that its entry is for.
const RECORD: &str = "runs_";
/// The revision of an entry that Verify made for a deployment whose base it didn't know.
pub const VERIFIED_REVISION: &str = "verified_1";

/// A clone is cheap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Models {
    team: Arc<Table>,
    deployments: Arc<HashMap<Scope, ModelRow>>,
    listings: Arc<Listings>,
    /// What the user says that one deployment runs.
    chosen: Option<(Scope, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownModel {
    name: String,
    nearest: Vec<String>,
}

impl std::fmt::Display for UnknownModel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "\"{}\" isn't a known model. ", Shown::name(&self.name))?;
        if !self.nearest.is_empty() {
            write!(f, "Did you mean {}? ", self.nearest.join(" or "))?;
        }
        f.write_str("`modelcap models` lists the known ones")
    }
}

impl Models {
    /// For where there is no project.
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Models> = LazyLock::new(Models::default);
        &BUILT_IN
    }

    /// With a team's rows. An error has the position of the faulty one.
    pub fn of_team(rows: &[ModelRow]) -> Result<Self, (usize, RowFault)> {
        let (mut team, mut deployments) = (Table::default(), HashMap::default());
        for (at, row) in rows.iter().enumerate() {
            row.check().map_err(|fault| (at, fault))?;
            if let Some(scope) = row.deployment() {
                if deployments.insert(scope, row.clone()).is_some_and(|earlier| earlier != *row) {
                    return Err((at, RowFault::Repeated));
                }
                continue;
            }
            let key = Key::of(&row.name);
            if team.get(&key).is_some() {
                return Err((at, RowFault::Repeated));
            }
            let model = row.correcting(Table::built_in().get(&key).map(|model| &**model));
            if model.efforts.is_none() {
                return Err((at, RowFault::NoEfforts));
            }
            if row.default.is_some_and(|default| !model.certain_efforts().contains(&default)) {
                return Err((at, RowFault::DefaultNotTaken));
            }
            team.add(model);
        }
        Ok(Self { team: team.into(), deployments: deployments.into(), ..Self::default() })
    }

    pub fn with_listings(&self, listings: Listings) -> Self {
        Self { listings: listings.into(), ..self.clone() }
    }

    pub fn with_base(&self, scope: Scope, base: &str) -> Self {
        Self { chosen: Some((scope, base.to_owned())), ..self.clone() }
    }

    /// With what a deployment itself has answered, which beats any row.
    pub fn with_observed(mut self, scope: Scope, observed: ModelRow) -> Self {
        Arc::make_mut(&mut self.deployments).insert(scope, observed);
        self
    }

    /// The model that this is a spelling of.
    pub fn find(&self, name: &str) -> Option<&Arc<Model>> {
        let key = Key::of(name);
        self.team.get(&key).or_else(|| Table::built_in().get(&key))
    }

    /// The same for a name that the user typed.
    pub fn named(&self, name: &str) -> Result<&Arc<Model>, UnknownModel> {
        self.find(name)
            .ok_or_else(|| UnknownModel { name: name.to_owned(), nearest: self.nearest(name) })
    }

    /// The team's models, then the built-in ones that it has not corrected.
    pub fn all(&self) -> impl Iterator<Item = &Arc<Model>> {
        let is_corrected = |model: &Model| self.team.get(&Key::of(&model.name)).is_some();
        let built_in = Table::built_in().models().iter().filter(move |model| !is_corrected(model));
        self.team.models().iter().chain(built_in)
    }

    /// The team's rows for single deployments, each under its own name.
    pub fn of_deployments(&self) -> Vec<Arc<Model>> {
        let mut scopes: Vec<_> = self.deployments.keys().collect();
        scopes.sort();
        let renamed = |scope: &Scope| {
            let model = Arc::unwrap_or_clone(self.serving(scope, None).model?);
            Some(Arc::new(Model { name: format!("{}/{}", scope.platform, scope.model), ..model }))
        };
        scopes.into_iter().filter_map(renamed).collect()
    }

    fn nearest(&self, name: &str) -> Vec<String> {
        const LONGEST: usize = 64;
        let typed: String = plain_spelling(name).chars().take(LONGEST).collect();
        let distance = |model: &Model| {
            let is_part = model.name.contains(&typed) || names_base(&typed, &model.name);
            (!is_part, strsim::osa_distance(&typed, &model.name))
        };
        let mut ranked: Vec<_> = self.all().map(|model| (distance(model), &model.name)).collect();
        ranked.retain(|((is_other, edits), _)| !is_other || *edits <= typed.len().div_ceil(2));
        ranked.sort();
        ranked.into_iter().take(3).map(|(_, name)| name.clone()).collect()
    }

    /// The model whose name stands in this one, as in `acme-gpt-6-luna`. That is a guess, and never a fact.
    pub fn suggested_by(&self, name: &str) -> Option<&Arc<Model>> {
        let name = plain_spelling(name);
        self.all()
            .filter(|model| names_base(&name, &model.name))
            .max_by_key(|model| model.name.len())
    }

    /// The same, or the GPT-6 that is named by its last word alone, as in `prod-luna-eu`.
    pub fn hinted_by(&self, name: &str) -> Option<&Arc<Model>> {
        let by_nickname = || {
            name.split(|c: char| !c.is_alphabetic())
                .find_map(|word| self.find(&format!("gpt-6-{word}")))
        };
        self.suggested_by(name).or_else(by_nickname)
    }

    pub fn has_partial_inventory(&self) -> bool {
        self.listings.is_partial
    }

    /// Whether the inventories cover this platform, and have no such deployment.
    pub fn is_gone(&self, scope: &Scope) -> bool {
        self.listings.complete.contains(&*scope.platform) && !self.listings.by_scope.contains_key(scope)
    }

    /// `revision` is that of the deployment's entry, if it has one.
    pub fn serving(&self, scope: &Scope, revision: Option<&str>) -> Serving {
        let (base, model) = match self.base_name(scope, revision) {
            Some((name, origin)) => {
                let model = self.find(name).cloned().or_else(|| later_gpt(name));
                let name = model.as_ref().map_or(name, |model| &model.name).to_owned();
                (Some(KnownBase { name, origin }), model)
            }
            None => (None, None),
        };
        let has_moved = |row: &ModelRow| match (&row.while_it_runs, &base) {
            (Some(then), Some(now)) => !self.is_same_model(then, &now.name),
            _ => false,
        };
        let corrected = |row: &ModelRow| Arc::new(row.correcting(model.as_deref()));
        let row = self.deployments.get(scope);
        let model = match row {
            Some(row) if has_moved(row) => row.about_the_server().as_ref().map(corrected).or(model),
            Some(row) => Some(corrected(row)),
            None => model,
        };
        let listed = self
            .listings
            .by_scope
            .get(scope)
            .map(|listing| listing.route)
            .unwrap_or_default();
        let route = match row.and_then(|row| row.chat_only) {
            Some(true) => Route::OnlyChat,
            Some(false) if listed == Route::OnlyChat => Route::Unstated,
            _ => listed,
        };
        Serving { base, model, route }
    }

    /// For a request. An override's revision counts first, and then that of the catalog's entry.
    pub fn serving_of(&self, catalog: Option<&Catalog>, request: &ModelChoice) -> Serving {
        let scope = request.scope();
        let of_override = request.capability_override["revision"].as_str();
        let of_entry = catalog.and_then(|catalog| catalog.get(&scope)).map(|entry| &*entry.revision);
        self.serving(&scope, self.first_recording([of_override, of_entry]))
    }

    /// The first of these revisions that records a base.
    pub fn first_recording<'a>(&self, revisions: [Option<&'a str>; 2]) -> Option<&'a str> {
        revisions
            .into_iter()
            .flatten()
            .find(|revision| self.recorded_in(revision).is_some())
    }

    fn base_name<'a>(&'a self, scope: &'a Scope, revision: Option<&'a str>) -> Option<(&'a str, BaseOrigin)> {
        if let Some((chosen, base)) = &self.chosen
            && chosen == scope
        {
            return Some((base, BaseOrigin::Chosen));
        }
        match self.listings.by_scope.get(scope).map(|listing| &listing.base) {
            Some(ListedBase::One(base)) => return Some((base, BaseOrigin::Inventory)),
            Some(ListedBase::OwnName(name)) => {
                return Some(match revision.and_then(|revision| self.recorded_in(revision)) {
                    Some(recorded) if !self.is_same_model(recorded, name) => (recorded, BaseOrigin::Revision),
                    _ => (name, BaseOrigin::Inventory),
                });
            }
            Some(ListedBase::Mixed) => return None,
            Some(ListedBase::Unstated) | None => {}
        }
        let by_name = Some((&*scope.model, BaseOrigin::Name));
        match (self.find(&scope.model), revision.and_then(|revision| self.recorded_in(revision))) {
            (Some(named), Some(recorded))
                if has_chosen_names(scope) && self.find(recorded) != Some(named) =>
            {
                None
            }
            (Some(_), _) => by_name,
            (None, Some(recorded)) => Some((recorded, BaseOrigin::Revision)),
            (None, None) if self.is_named_as_later_gpt(scope) => by_name,
            (None, None) => None,
        }
    }

    /// On Azure, `gpt-6-luna-east` or `gpt-6-prod` is more likely somebody's name for a deployment than a new model.
    fn is_named_as_later_gpt(&self, scope: &Scope) -> bool {
        if !scope.model.contains("gpt-") || later_gpt(&scope.model).is_none() {
            return false;
        }
        let gpts = || Table::built_in().models().iter().filter(|model| model.name.starts_with("gpt-"));
        let is_openais_word = |word: &str| {
            word.parse::<f32>().is_ok()
                || gpts().any(|model| model.name.split('-').any(|known| known == word))
        };
        !has_chosen_names(scope)
            || self.suggested_by(&scope.model).is_none()
                && plain_spelling(&scope.model).split('-').all(is_openais_word)
    }

    /// The base that an inventory or a revision states. A deployment's own name states none.
    pub fn stated_base(&self, scope: &Scope, revision: Option<&str>) -> Option<String> {
        let base = self.serving(scope, revision).base?;
        let is_recorded = revision.is_some_and(|revision| self.recorded_in(revision).is_some());
        (base.origin != BaseOrigin::Name || is_recorded).then_some(base.name)
    }

    /// The model's name in a revision that records one. People may have added to its end.
    pub fn recorded_in<'a>(&self, revision: &'a str) -> Option<&'a str> {
        let rest = revision.strip_prefix(RECORD)?;
        let candidates = || {
            rest.rmatch_indices('_')
                .map(|(at, _)| &rest[..at])
                .filter(|name| !name.is_empty())
        };
        candidates()
            .find(|name| self.find(name).is_some())
            .or_else(|| candidates().next())
    }

    /// The revision that records a base by its name, whether or not that is a known model.
    pub fn revision_for_base(&self, base: &str) -> Option<String> {
        if let Some(model) = self.find(base) {
            return self.revision_recording(model);
        }
        let revision = format!("{RECORD}{}_1", in_revision_characters(base));
        (revision.len() <= MAX_REVISION
            && !holds_credential(base)
            && self.records(&revision, base) == Some(true))
        .then_some(revision)
    }

    /// Whether a revision records this base, or another. `None` if it records none.
    pub fn records(&self, revision: &str, base: &str) -> Option<bool> {
        Some(self.is_same_model(self.recorded_in(revision)?, base))
    }

    pub fn is_same_model(&self, one: &str, other: &str) -> bool {
        match (self.find(one), self.find(other)) {
            (None, None) => in_revision_characters(one) == in_revision_characters(other),
            (one, other) => one == other,
        }
    }

    /// The team's row for one deployment.
    pub fn row_for(&self, scope: &Scope) -> Option<&ModelRow> {
        self.deployments.get(scope)
    }

    /// Whether the team has a row that says what this deployment takes, and doesn't say on which base.
    pub fn has_row_for_any_base(&self, scope: &Scope) -> bool {
        self.deployments.get(scope).is_some_and(|row| {
            row.while_it_runs.is_none()
                && (row.efforts.is_some() || row.tools.is_some() || row.responses_only.is_some())
        })
    }

    /// Whether the table has it, or it is a later GPT.
    pub fn knows_of(&self, name: &str) -> bool {
        self.find(name).is_some() || later_gpt(name).is_some()
    }

    /// The revision that records this model. `None` if its name could not be read back from one.
    pub fn revision_recording(&self, model: &Model) -> Option<String> {
        let name = in_revision_characters(&model.name);
        let revision = format!("{RECORD}{name}_1");
        let is_read_back = self.find(&name).is_some_and(|found| found.name == model.name);
        (is_read_back && revision.len() <= MAX_REVISION).then_some(revision)
    }
}

fn in_revision_characters(name: &str) -> String {
    plain_spelling(name).replace(|c| !is_revision_char(c), "-")
}

fn later_gpt(name: &str) -> Option<Arc<Model>> {
    let name = plain_spelling(name);
    let is_later = gpt_version(&name)? > (5, 6) && !crate::upstream::model_name::is_no_chat_model(&name);
    is_later.then(|| Arc::new(Model::later_gpt(name)))
}

/// On Azure, gateways and their own servers, people choose the names. Elsewhere the provider does.
pub fn has_chosen_names(scope: &Scope) -> bool {
    use crate::upstream::platforms::COMPATIBLE;
    matches!(&*scope.platform, "azure" | COMPATIBLE | "litellm" | "ollama" | "vllm" | "sglang" | "lmstudio")
}
