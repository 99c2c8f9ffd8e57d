//! The whole answer to a [`Question`]: what Eigent does, what Deuz does, where the two differ, and what other
//! releases of Eigent would do. It holds typed results, and the `wording` module puts them into words.
//!
//! Deuz is a TypeScript library that calls the same models as Eigent. A [`Simulation`] follows one request
//! from Eigent to the provider.

use super::deuz_answer::DeuzAnswer;
use super::difference::{self, Difference};
use super::eigent_answer::EigentAnswer;
use super::question::Question;
use super::route::DeuzRoute;
use super::sending;
use super::suggest::{self, SearchIn, Suggestion};
use crate::upstream::eigent::{CapabilitySource, Catalog, Effort, Release, Rules};
use crate::upstream::models::{Models, Serving};
use crate::upstream::wire::Simulation;

/// Everything that the inspector works out for one question.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub question: Question,
    /// What is known about the deployment that the chosen agent calls, such as the model that it runs.
    pub serving: Serving,
    /// The table of known models, with the model that the question says its deployment runs.
    pub(super) models: Models,
    /// The release of Eigent that the answer is for.
    pub rules: Rules,
    pub eigent: EigentAnswer,
    pub deuz: DeuzAnswer,
    /// Similar names that the user may have meant. It's empty unless the name is unknown.
    pub near_misses: Vec<Suggestion>,
    pub differences: Vec<Difference>,
    /// The releases of Eigent on which the same question has another result.
    pub other_releases: Vec<OtherRelease>,
}

/// What happens to the question's request on another release of Eigent.
#[derive(Clone, Debug, PartialEq)]
pub struct OtherRelease {
    pub release: Release,
    pub simulation: Simulation,
}

impl Answer {
    /// Answers a question. `catalog` is `None` when Eigent rejects the catalog file.
    pub fn new(catalog: Option<&Catalog>, question: &Question, rules: &Rules, models: &Models) -> Self {
        let models = question.models_with_base(models);
        let eigent = EigentAnswer::new(catalog, question, rules, &models);

        // Deuz's route, which is its provider and API, may follow the API that Eigent picks.
        let transport = eigent.capability.as_ref().map(|capability| capability.transport);
        let deuz = DeuzAnswer::new(question, DeuzRoute::new(question, transport));

        let near_misses = match &eigent.capability {
            Some(capability) if rules.release().reads_catalogs => {
                near_misses(catalog, question, capability.source, &deuz, &models)
            }
            _ => Vec::new(),
        };
        Self {
            question: question.clone(),
            serving: models.serving_for_request(catalog, &eigent.agent),
            rules: rules.clone(),
            near_misses,
            differences: difference::find_all(question, &eigent, &deuz),
            other_releases: other_releases(catalog, question, rules, &models, &eigent.simulation),
            models,
            eigent,
            deuz,
        }
    }

    /// The effort that the question is about. If it asks for none, that is the model's default effort.
    pub fn chosen_effort(&self) -> Option<Effort> {
        let simulation = &self.eigent.simulation;
        // The admission is what Eigent decided when it started the task.
        let effort_at_start = simulation.admission.as_ref().map(|admission| admission.requested);
        simulation.asked.or(effort_at_start)
    }

    /// Whether the task fails at any stage, including at the provider.
    pub fn fails(&self) -> bool {
        self.eigent.simulation.fails()
    }
}

/// The names that the user may have meant. `source` is where Eigent found the model's efforts.
fn near_misses(
    catalog: Option<&Catalog>,
    question: &Question,
    source: CapabilitySource,
    deuz: &DeuzAnswer,
    models: &Models,
) -> Vec<Suggestion> {
    // `Legacy` means that the model has no entry, but Eigent knows how its name starts, such as `gpt-5`. Any
    // source other than these two shows that the name is right.
    if !matches!(source, CapabilitySource::Unknown | CapabilitySource::Legacy) {
        return Vec::new();
    }
    let search_in = if deuz.is_known() { SearchIn::Catalog } else { SearchIn::CatalogAndDeuz };

    // A known model's name isn't a typo, but an entry or Deuz may spell it another way.
    if models.find(&question.model).is_some() {
        return suggest::other_spellings(catalog, question, search_in);
    }
    // Eigent's legacy rule looks only at how a name starts, so it also matches typos. Such a name can be
    // trusted only if Deuz knows it.
    if source == CapabilitySource::Legacy && deuz.is_known() {
        return Vec::new();
    }
    suggest::near_misses(catalog, question, search_in)
}

/// The releases on which the question doesn't end as `current_simulation` does.
fn other_releases(
    catalog: Option<&Catalog>,
    question: &Question,
    current_rules: &Rules,
    models: &Models,
    current_simulation: &Simulation,
) -> Vec<OtherRelease> {
    let built_in = current_rules.built_in();
    let uses_built_in = catalog.is_some_and(|catalog| {
        catalog.revision == built_in.revision && catalog.entries() == built_in.entries()
    });

    let mut differing = Vec::new();
    for release in Release::all().filter(|release| *release != current_rules.release()) {
        let rules = Rules::of(release);
        // A user who has no catalog of their own gets each release's built-in one.
        let release_catalog = if uses_built_in { Some(rules.built_in()) } else { catalog };
        let simulation = sending::simulation(release_catalog, question, &rules, models);
        if !simulation.ends_like(current_simulation) {
            differing.push(OtherRelease { release, simulation });
        }
    }
    differing
}
