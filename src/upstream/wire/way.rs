//! Where each effort ends up on its way from the user's choice to the provider, as facts for a picture or a table.

use super::trip::{End, Outcome, Trip};
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::upstream::eigent::{Capability, Effort, ModelChoice, Source};
use crate::upstream::platforms;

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

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Admission => {
                "Before a task starts, Eigent looks the model up. It accepts the effort, changes it or rejects it."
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

/// Something that happens to an effort, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub stage: Stage,
    pub word: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub asked: Effort,
    pub tone: Tone,
    /// It goes on as this other effort.
    pub bend: Option<(Turn, Effort)>,
    pub stop: Option<Turn>,
    /// Any text, since one from Model Parameters is passed through.
    pub sent: Option<Shown>,
    /// Follows the effort's name: "is clamped to high".
    pub predicate: Shown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    /// `platform/model`.
    pub subject: Shown,
    /// What stands at each stage, in the order of [`Stage::ALL`].
    pub captions: [Shown; 4],
    pub lanes: [Lane; 5],
}

impl Way {
    /// What becomes of each effort that ends otherwise than on `other`.
    pub fn differences(&self, other: &Self) -> Vec<Shown> {
        let changed = self
            .lanes
            .iter()
            .zip(&other.lanes)
            .filter(|(own, other)| own.predicate != other.predicate);
        changed
            .map(|(own, _)| Shown::from(own.asked.as_str()) + " " + &own.predicate)
            .collect()
    }
}

impl Lane {
    fn of(asked: Effort, trip: &Trip) -> Self {
        let (outcome, turn) = (trip.outcome(), |stage, word| Turn { stage, word });
        let admitted = trip
            .admission
            .as_ref()
            .and_then(|it| Some((turn(Stage::Admission, "clamped"), it.sent?)));
        let bend = match outcome {
            Outcome::FromParameters => {
                Some(turn(Stage::Request, "replaced")).zip(trip.sent().and_then(Effort::parse))
            }
            Outcome::NotSent => None,
            _ => admitted,
        };
        let stop = match outcome {
            Outcome::Rejected => Some(turn(
                Stage::Admission,
                match trip.end {
                    End::HomePath => "rejected, 500",
                    End::Refused(_) => "rejected",
                    _ => "rejected",
                },
            )),
            _ if !trip.provider_failures().is_empty() => Some(turn(Stage::Provider, trip.provider_word())),
            Outcome::NotBuilt => Some(turn(Stage::Request, "fails")),
            Outcome::NotSent => Some(turn(Stage::Request, "not sent")),
            Outcome::Fails => Some(turn(Stage::Client, "fails")),
            Outcome::Dropped => Some(turn(Stage::Client, "dropped")),
            Outcome::NotEstablished => Some(turn(Stage::Client, "not known")),
            _ => None,
        };
        let tone = if outcome == Outcome::NotSent && !trip.fails() { Tone::Warn } else { trip.tone() };
        Self {
            asked,
            tone,
            bend: bend.filter(|(_, sent)| *sent != asked),
            stop,
            sent: trip.sent().map(Shown::name),
            predicate: Shown::new(trip.predicate()),
        }
    }
}

impl Way {
    /// `capability` is what the model resolves to, and `follow` sends one task.
    pub fn new(
        choice: &ModelChoice,
        capability: Option<&Capability>,
        follow: impl Fn(Effort) -> Trip,
    ) -> Self {
        let trips = Effort::ALL.map(&follow);
        let source = capability.map_or("nothing resolves", |capability| match capability.source {
            Source::Override => "the override",
            Source::Codex => "Codex subscription",
            Source::Catalog => "catalog entry",
            Source::Legacy => "guessed from its name",
            Source::Unknown => "no entry",
        });
        let has_effort = |trip: &Trip| matches!(&trip.end, End::Handed { built, .. } if built.sent.is_some());
        let field = capability
            .map(|it| it.transport.parameter())
            .filter(|_| trips.iter().any(has_effort))
            .unwrap_or("no effort");
        let endpoint = trips
            .iter()
            .find_map(Trip::request)
            .map_or("nothing", |request| request.endpoint.label());
        let client =
            platforms::label(&choice.platform).map_or_else(|| Shown::name(&choice.platform), Shown::from);
        Self {
            subject: Shown::name(&choice.platform) + "/" + &Shown::name(&choice.model),
            captions: [source.into(), field.into(), client, endpoint.into()],
            lanes: Effort::ALL.map(|effort| Lane::of(effort, &trips[effort as usize])),
        }
    }

    /// What a screen reader says in place of the picture.
    pub fn text(&self) -> Shown {
        let lanes = self
            .lanes
            .iter()
            .map(|lane| Shown::from(lane.asked.as_str()) + " " + &lane.predicate);
        Shown::from("On ") + &self.subject + ": " + &Shown::join(lanes, "; ") + "."
    }
}
