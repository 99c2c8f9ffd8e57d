//! The facts for the picture of where each effort ends up, on its way from the user's choice to the provider.
//!
//! The picture has a column for each [`Stage`], and a line, called a [`Lane`], for each effort. A lane bends
//! where its effort is changed into another, and stops where the effort is lost or the request fails.
//!
//! A lane is made from a [`Trip`], the simulated request of a task with that effort. *Admission* is Eigent's
//! check before it starts the task. It finds the model's *capability*, which says what efforts the model
//! takes, and may *clamp* the effort, that is, replace it with another. *Model Parameters* is the box in
//! Eigent's settings whose JSON goes into each request.

use super::outcome::Outcome;
use super::trip::{End, Trip};
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::upstream::eigent::{Capability, Effort, ModelChoice, Source};
use crate::upstream::platforms;

/// One of the four stages that an effort passes, in their order. [`Stage::meaning`] describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    Admission,
    Request,
    Client,
    Provider,
}

impl Stage {
    pub const ALL: [Self; 4] = [Self::Admission, Self::Request, Self::Client, Self::Provider];

    pub fn label(self) -> &'static str {
        match self {
            Self::Admission => "Eigent's check",
            Self::Request => "Request",
            Self::Client => "Client library",
            Self::Provider => "Provider",
        }
    }

    /// What happens at this stage, in a sentence or two for the user.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Admission => {
                "Before a task starts, Eigent looks the model up. \
                 It accepts the effort, changes it or rejects it."
            }
            Self::Request => {
                "Eigent puts the effort into a request, together with the model's Model Parameters."
            }
            Self::Client => {
                "A library inside Eigent sends the request. On some platforms it drops the effort, or fails."
            }
            Self::Provider => "The effort that reaches the model's provider, and the API that carries it.",
        }
    }
}

/// Something that happens to an effort, and the stage at which it happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneEvent {
    pub stage: Stage,
    /// A word or two to write at that point, such as "clamped".
    pub word: &'static str,
}

/// The way of one effort through the stages.
#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    /// The effort that the user asks for.
    pub asked: Effort,
    pub tone: Tone,
    /// Where the effort is changed, and the effort that it becomes.
    pub bend: Option<(LaneEvent, Effort)>,
    /// Where the lane ends early. It is `None` if the effort reaches the provider and isn't known to fail.
    pub stop: Option<LaneEvent>,
    /// The effort that leaves the client library. It can be any text, since an effort from Model Parameters
    /// is passed through.
    pub sent: Option<Shown>,
    /// What becomes of the effort, worded to follow its name, such as "is clamped to high".
    pub phrase: Shown,
}

impl Lane {
    fn new(asked: Effort, trip: &Trip) -> Self {
        // In a lane the user did ask for an effort, so sending none deserves a warning.
        let is_silently_lost = trip.outcome() == Outcome::NotSent && !trip.fails();
        Self {
            asked,
            tone: if is_silently_lost { Tone::Warn } else { trip.tone() },
            bend: find_bend(asked, trip),
            stop: find_stop(trip),
            sent: trip.sent().map(Shown::name),
            phrase: Shown::new(trip.effort_phrase()),
        }
    }

    /// The lane in words, such as "max is clamped to high".
    fn description(&self) -> Shown {
        Shown::from(self.asked.as_str()) + " " + &self.phrase
    }
}

/// Where the effort is changed into another of the five, and into which.
fn find_bend(asked: Effort, trip: &Trip) -> Option<(LaneEvent, Effort)> {
    let (event, new_effort) = match trip.outcome() {
        Outcome::NotSent => return None,
        Outcome::FromParameters => {
            let configured = Effort::parse(trip.sent()?)?;
            (LaneEvent { stage: Stage::Request, word: "replaced" }, configured)
        }
        _ => {
            // This is the effort that Eigent chose at admission, even if a later stage loses it.
            let admitted = trip.admission.as_ref()?.sent?;
            (LaneEvent { stage: Stage::Admission, word: "clamped" }, admitted)
        }
    };
    if new_effort == asked { None } else { Some((event, new_effort)) }
}

/// Where the effort is lost, or the request fails.
fn find_stop(trip: &Trip) -> Option<LaneEvent> {
    if trip.fails_at_provider() {
        return Some(LaneEvent { stage: Stage::Provider, word: trip.provider_failure_label() });
    }

    let (stage, word) = match trip.outcome() {
        // Eigent answers with HTTP 500 if the model is named by a path in a home folder.
        Outcome::Rejected if trip.end == End::NameHasHomePath => (Stage::Admission, "rejected, 500"),
        Outcome::Rejected => (Stage::Admission, "rejected"),
        Outcome::NotBuilt => (Stage::Request, "fails"),
        Outcome::NotSent => (Stage::Request, "not sent"),
        Outcome::Fails => (Stage::Client, "fails"),
        Outcome::Dropped => (Stage::Client, "dropped"),
        Outcome::NotEstablished => (Stage::Client, "not known"),
        Outcome::AsAsked
        | Outcome::Default
        | Outcome::ClampedByMapping
        | Outcome::Clamped
        | Outcome::FromParameters => {
            return None;
        }
    };
    Some(LaneEvent { stage, word })
}

/// The whole picture for one model.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    /// The model, as `platform/model`.
    pub subject: Shown,
    /// A caption for each stage in the order of [`Stage::ALL`], such as "catalog entry" for the first.
    pub captions: [Shown; 4],
    /// A lane for each effort, in the order of [`Effort::ALL`].
    pub lanes: [Lane; 5],
}

impl Way {
    /// `capability` is what the model resolves to, and `follow` gives the trip of a task with one effort.
    pub fn new(
        choice: &ModelChoice,
        capability: Option<&Capability>,
        follow: impl Fn(Effort) -> Trip,
    ) -> Self {
        let trips = Effort::ALL.map(follow);
        Self {
            subject: Shown::name(&choice.platform) + "/" + &Shown::name(&choice.model),
            captions: [
                Shown::from(admission_caption(capability)),
                Shown::from(request_caption(capability, &trips)),
                client_caption(&choice.platform),
                Shown::from(provider_caption(&trips)),
            ],
            lanes: Effort::ALL.map(|effort| Lane::new(effort, &trips[effort as usize])),
        }
    }

    /// Describes each lane of this picture that ends differently in `other`.
    pub fn differences(&self, other: &Self) -> Vec<Shown> {
        let mut descriptions = Vec::new();
        for (lane, other_lane) in self.lanes.iter().zip(&other.lanes) {
            if lane.phrase != other_lane.phrase {
                descriptions.push(lane.description());
            }
        }
        descriptions
    }

    /// What a screen reader says in place of the picture.
    pub fn text(&self) -> Shown {
        let lanes = Shown::join(self.lanes.iter().map(Lane::description), "; ");
        Shown::from("On ") + &self.subject + ": " + &lanes + "."
    }
}

/// Names where Eigent's knowledge of the model comes from.
fn admission_caption(capability: Option<&Capability>) -> &'static str {
    let Some(capability) = capability else {
        return "nothing resolves";
    };
    match capability.source {
        Source::Override => "the override",
        Source::Codex => "Codex subscription",
        Source::Catalog => "catalog entry",
        Source::Legacy => "guessed from its name",
        Source::Unknown => "no entry",
    }
}

/// Names the field in which Eigent puts the effort, if it puts one into any of the requests.
fn request_caption(capability: Option<&Capability>, trips: &[Trip]) -> &'static str {
    match capability {
        Some(capability) if trips.iter().any(is_built_with_effort) => capability.transport.parameter(),
        _ => "no effort",
    }
}

/// Whether Eigent puts an effort into the request, whatever the client library then does with it.
fn is_built_with_effort(trip: &Trip) -> bool {
    match &trip.end {
        End::HandedToClient { built, .. } => built.sent.is_some(),
        _ => false,
    }
}

/// Names the platform, as Eigent's settings do if they know it.
fn client_caption(platform: &str) -> Shown {
    match platforms::label(platform) {
        Some(label) => Shown::from(label),
        None => Shown::name(platform),
    }
}

/// Names the API that the client calls, if any of the requests is sent.
fn provider_caption(trips: &[Trip]) -> &'static str {
    match trips.iter().find_map(Trip::endpoint) {
        Some(endpoint) => endpoint.label(),
        None => "nothing",
    }
}
