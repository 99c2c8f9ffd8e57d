//! The whole answer to a question, and where the engines and Eigent's releases differ.

use super::deuz_answer::{DeuzAnswer, WireEffort};
use super::eigent_answer::EigentAnswer;

use super::question::Question;
use super::route::DeuzRoute;
use super::suggest::{self, Suggestion};
use crate::upstream::camel::Endpoint;
use crate::upstream::deuz::{self, Protocol};
use crate::upstream::eigent::{Catalog, Effort, Rejection, Release, Rules, Source};
use crate::upstream::models::{Models, Serving};
use crate::upstream::wire::{End, Trip};

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub question: Question,
    /// What is known of the chosen agent's deployment.
    pub serving: Serving,
    pub(super) models: Models,
    pub rules: Rules,
    pub eigent: EigentAnswer,
    pub deuz: DeuzAnswer,
    /// Empty unless the name is unknown.
    pub near_misses: Vec<Suggestion>,
    pub differences: Vec<Difference>,
    /// Those on which the same question ends otherwise.
    pub other_releases: Vec<OnRelease>,
}

/// Between Eigent and Deuz.
#[derive(Clone, Debug, PartialEq)]
pub enum Difference {
    OnlyEigentRejects { asked: deuz::Effort, deuz: Option<WireEffort> },
    Effort { asked: Option<deuz::Effort>, eigent: Option<String>, deuz: Option<WireEffort> },
    Endpoint { eigent: Endpoint, deuz: Protocol },
    OnlyDeuzKnows,
    OnlyEigentKnows,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OnRelease {
    pub release: Release,
    pub trip: Trip,
}

impl Answer {
    /// `catalog` is `None` when Eigent refuses the file.
    pub fn new(catalog: Option<&Catalog>, question: &Question, rules: &Rules, models: &Models) -> Self {
        let models = question.knowing(models);
        let eigent = EigentAnswer::new(catalog, question, rules, &models);
        let serving = models.serving_of(catalog, &eigent.agent);
        let capability = eigent.capability.as_ref();
        let deuz = DeuzAnswer::new(question, DeuzRoute::new(question, capability.map(|it| it.transport)));
        let near_misses = match capability.map(|capability| capability.source) {
            _ if !rules.release().reads_catalogs => Vec::new(),
            // A model's own name is no slip, but an entry or Deuz may spell it another way.
            Some(Source::Unknown | Source::Legacy) if models.find(&question.model).is_some() => {
                suggest::other_spellings(catalog, question, !deuz.is_known())
            }
            Some(Source::Unknown) => suggest::near_misses(catalog, question, !deuz.is_known()),
            // A legacy prefix matches any misspelling after it, so only Deuz can vouch for such a name.
            Some(Source::Legacy) if !deuz.is_known() => suggest::near_misses(catalog, question, true),
            _ => Vec::new(),
        };
        // Deuz is asked about the task's model, which need not be a custom agent's.
        let is_same_call = question.custom_agent().is_none() && deuz.is_built();
        let of_call = [effort_differs(&eigent.trip, &deuz), endpoint_differs(&eigent.trip, &deuz)];
        let of_call = of_call.into_iter().flatten().filter(|_| is_same_call);
        Self {
            differences: of_call.chain(knowledge_differs(&eigent, &deuz)).collect(),
            other_releases: other_releases(catalog, question, rules, &models, &eigent.trip),
            question: question.clone(),
            serving,
            models,
            rules: rules.clone(),
            near_misses,
            eigent,
            deuz,
        }
    }

    /// The lane that the question is about. With no effort asked for, it is the default's.
    pub fn lane(&self) -> Option<Effort> {
        let trip = &self.eigent.trip;
        trip.asked.or(trip.admission.as_ref().map(|admission| admission.requested))
    }

    /// At any stage, the provider included.
    pub fn fails(&self) -> bool {
        self.eigent.trip.fails()
    }
}

fn effort_differs(trip: &Trip, deuz: &DeuzAnswer) -> Option<Difference> {
    let asked = deuz.options.effort;
    if let End::Refused(Rejection::UnsupportedEffort { .. } | Rejection::InvalidEffortName(_)) = trip.end {
        return Some(Difference::OnlyEigentRejects { asked: asked?, deuz: deuz.written });
    }
    let eigent = trip.request()?.effort.as_ref().map(|effort| effort.value.clone());
    let agree = match deuz.written {
        Some(WireEffort::Word(word)) => eigent.as_deref() == Some(word),
        Some(_) => false,
        None => eigent.is_none(),
    };
    (!agree).then_some(Difference::Effort { asked, eigent, deuz: deuz.written })
}

fn endpoint_differs(trip: &Trip, deuz: &DeuzAnswer) -> Option<Difference> {
    let (eigent, deuz) = (trip.request()?.endpoint, deuz.route.protocol);
    let agree = matches!(
        (eigent, deuz),
        (Endpoint::ChatCompletions, Protocol::Chat)
            | (Endpoint::Responses, Protocol::Responses)
            | (Endpoint::Messages, Protocol::Anthropic)
    );
    (!agree).then_some(Difference::Endpoint { eigent, deuz })
}

fn knowledge_differs(eigent: &EigentAnswer, deuz: &DeuzAnswer) -> Option<Difference> {
    match (eigent.capability.as_ref()?.source, deuz.is_known()) {
        (Source::Unknown, true) => Some(Difference::OnlyDeuzKnows),
        (Source::Catalog | Source::Override, false) => Some(Difference::OnlyEigentKnows),
        _ => None,
    }
}

fn other_releases(
    catalog: Option<&Catalog>,
    question: &Question,
    rules: &Rules,
    models: &Models,
    here: &Trip,
) -> Vec<OnRelease> {
    let built_in = rules.built_in();
    // Without a catalog of the user's own, each release brings its own.
    let is_built_in =
        catalog.is_some_and(|it| it.revision == built_in.revision && it.entries() == built_in.entries());
    let on = |release| {
        let rules = Rules::of(release);
        let trip = super::eigent_answer::follow(
            if is_built_in { Some(rules.built_in()) } else { catalog },
            question,
            &rules,
            models,
        );
        OnRelease { release, trip }
    };
    let others = Release::all().filter(|release| *release != rules.release());
    others.map(on).filter(|other| !other.trip.ends_like(here)).collect()
}
