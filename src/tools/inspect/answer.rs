//! The whole answer to a question, and where the engines and Eigent's releases differ.

use super::deuz_answer::{DeuzAnswer, Written};
use super::eigent_answer::{Course, EigentAnswer, End};
use super::question::Question;
use super::route::Route;
use super::suggest::{self, Suggestion};
use crate::upstream::camel::Endpoint;
use crate::upstream::deuz::{self, Protocol};
use crate::upstream::eigent::{Catalog, Rejection, Release, Rules, Source};

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub question: Question,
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
    OnlyEigentRejects { asked: deuz::Effort, deuz: Option<Written> },
    Effort { asked: Option<deuz::Effort>, eigent: Option<String>, deuz: Option<Written> },
    Endpoint { eigent: Endpoint, deuz: Protocol },
    OnlyDeuzKnows,
    OnlyEigentKnows,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OnRelease {
    pub release: Release,
    pub course: Course,
}

impl Answer {
    /// `catalog` is `None` when Eigent refuses the file.
    pub fn new(catalog: Option<&Catalog>, question: &Question, rules: &Rules) -> Self {
        let eigent = EigentAnswer::new(catalog, question, rules);
        let capability = eigent.capability.as_ref();
        let deuz = DeuzAnswer::new(question, Route::new(question, capability.map(|it| it.transport)));
        let near_misses = match capability.map(|capability| capability.source) {
            _ if !rules.release().reads_catalogs() => Vec::new(),
            Some(Source::Unknown) => suggest::near_misses(catalog, question, !deuz.is_known()),
            // A legacy prefix matches any misspelling after it, so only Deuz can vouch for such a name.
            Some(Source::Legacy) if !deuz.is_known() => suggest::near_misses(catalog, question, true),
            _ => Vec::new(),
        };
        // Deuz is asked about the task's model, which need not be a custom agent's.
        let is_same_call = question.custom_agent().is_none() && deuz.is_built();
        let of_call = [effort_differs(&eigent.course, &deuz), endpoint_differs(&eigent.course, &deuz)];
        let of_call = of_call.into_iter().flatten().filter(|_| is_same_call);
        Self {
            differences: of_call.chain(knowledge_differs(&eigent, &deuz)).collect(),
            other_releases: other_releases(catalog, question, rules, &eigent.course),
            question: question.clone(),
            rules: rules.clone(),
            near_misses,
            eigent,
            deuz,
        }
    }

    /// Eigent sends no request: it refuses the task, or the task fails before its first call.
    pub fn fails(&self) -> bool {
        self.eigent.course.outcome.is_failure()
    }
}

fn effort_differs(course: &Course, deuz: &DeuzAnswer) -> Option<Difference> {
    let asked = deuz.options.effort;
    if let End::Refused(Rejection::UnsupportedEffort { .. } | Rejection::InvalidEffortName(_)) = course.end {
        return Some(Difference::OnlyEigentRejects { asked: asked?, deuz: deuz.written });
    }
    let eigent = course.request()?.effort.as_ref().map(|effort| effort.value.clone());
    let agree = match deuz.written {
        Some(Written::Word(word)) => eigent.as_deref() == Some(word),
        Some(_) => false,
        None => eigent.is_none(),
    };
    (!agree).then_some(Difference::Effort { asked, eigent, deuz: deuz.written })
}

fn endpoint_differs(course: &Course, deuz: &DeuzAnswer) -> Option<Difference> {
    let (eigent, deuz) = (course.request()?.endpoint, deuz.route.protocol);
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
    here: &Course,
) -> Vec<OnRelease> {
    let built_in = rules.built_in();
    // Without a catalog of the user's own, each release brings its own.
    let is_built_in =
        catalog.is_some_and(|it| it.revision == built_in.revision && it.entries() == built_in.entries());
    let on = |release| {
        let rules = Rules::of(release);
        let course =
            Course::new(if is_built_in { Some(rules.built_in()) } else { catalog }, question, &rules);
        OnRelease { release, course }
    };
    let others = Release::ALL.into_iter().filter(|release| *release != rules.release());
    others.map(on).filter(|other| !other.course.ends_like(here)).collect()
}
