//! Defines [`Models`], which holds all that is known about models, and finds a model by its name. The facts
//! come from the built-in table, from the `[[model]]` rows of a team's `modelcap.toml`, and from the team's
//! inventories, which are its lists of deployments.
//!
//! A deployment is a model under a name of the team's own, and its *base* is the model that it runs.

use std::sync::{Arc, LazyLock};

use foldhash::HashMap;

use super::model::ModelFacts;
use super::row::{ModelRow, RowFault};
use super::serving::Listings;
use super::table::{ModelTable, NameKey};
use crate::upstream::eigent::Scope;

/// What is known about models and deployments, on top of the built-in table. Cloning it is cheap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Models {
    /// The models that the team added or corrected. They win over the built-in ones.
    team_table: Arc<ModelTable>,
    /// The rows that each describe a single deployment, by its platform and name.
    pub(super) deployment_rows: Arc<HashMap<Scope, ModelRow>>,
    /// What the inventories say.
    pub(super) listings: Arc<Listings>,
    pub(super) chosen_base: Option<ChosenBase>,
}

/// The user's own word on which model one deployment runs, such as from `--base`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ChosenBase {
    pub deployment: Scope,
    pub base: String,
}

impl Models {
    /// The built-in table alone, for where there is no project.
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Models> = LazyLock::new(Models::default);
        &BUILT_IN
    }

    /// The built-in table with a team's rows. An error has the index of the first faulty row.
    pub fn from_team_rows(rows: &[ModelRow]) -> Result<Self, (usize, RowFault)> {
        let mut team_table = ModelTable::default();
        let mut deployment_rows = HashMap::default();
        for (index, row) in rows.iter().enumerate() {
            row.check().map_err(|fault| (index, fault))?;

            if let Some(scope) = row.deployment() {
                // A deployment's row may be repeated, but only if the two are the same.
                let earlier_row = deployment_rows.insert(scope, row.clone());
                if earlier_row.is_some_and(|earlier_row| earlier_row != *row) {
                    return Err((index, RowFault::Repeated));
                }
            } else {
                add_team_model(&mut team_table, row).map_err(|fault| (index, fault))?;
            }
        }
        Ok(Self {
            team_table: Arc::new(team_table),
            deployment_rows: Arc::new(deployment_rows),
            ..Self::default()
        })
    }

    /// A copy that has these inventories in place of its own.
    pub fn with_listings(&self, listings: Listings) -> Self {
        Self { listings: Arc::new(listings), ..self.clone() }
    }

    /// A copy in which the deployment runs the model `base`, whatever any other source says.
    pub fn with_chosen_base(&self, deployment: Scope, base: &str) -> Self {
        let chosen = ChosenBase { deployment, base: base.to_owned() };
        Self { chosen_base: Some(chosen), ..self.clone() }
    }

    /// Adds what a deployment answered when it was verified. The `observed` row replaces the team's row for
    /// it.
    pub fn with_observed(mut self, deployment: Scope, observed: ModelRow) -> Self {
        Arc::make_mut(&mut self.deployment_rows).insert(deployment, observed);
        self
    }

    /// The model that `name` is a spelling of.
    pub fn find(&self, name: &str) -> Option<&Arc<ModelFacts>> {
        let key = NameKey::new(name);
        self.team_table.get(&key).or_else(|| ModelTable::built_in().get(&key))
    }

    /// Whether `name` is in one of the tables, or is a GPT that is later than the built-in ones.
    pub fn is_known_or_later_gpt(&self, name: &str) -> bool {
        self.find(name).is_some() || ModelFacts::later_gpt(name).is_some()
    }

    /// The team's models, then the built-in ones that the team hasn't corrected.
    pub fn all(&self) -> impl Iterator<Item = &Arc<ModelFacts>> {
        let is_corrected = |model: &ModelFacts| self.team_table.get(&NameKey::new(&model.name)).is_some();
        let built_in = ModelTable::built_in().models().iter().filter(move |model| !is_corrected(model));
        self.team_table.models().iter().chain(built_in)
    }
}

/// Adds the model that a team's row describes, on top of the built-in one of that name if there is one.
fn add_team_model(team_table: &mut ModelTable, row: &ModelRow) -> Result<(), RowFault> {
    let key = NameKey::new(&row.name);
    if team_table.get(&key).is_some() {
        return Err(RowFault::Repeated);
    }

    let built_in_model = ModelTable::built_in().get(&key).map(Arc::as_ref);
    let model = row.applied_to(built_in_model);
    if model.efforts.is_none() {
        return Err(RowFault::NoEfforts);
    }
    if let Some(default) = row.default
        && !model.certain_efforts().contains(&default)
    {
        return Err(RowFault::DefaultNotTaken);
    }

    team_table.add(model);
    Ok(())
}
