//! Trying a cure: the customer's setup is copied, changed, and followed to the provider for every effort.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value;

use super::cure::Parameters;
use crate::catalog::check::provider_fix;
use crate::catalog::document::edited;
use crate::catalog::proposal::{Proposal, Step};
use crate::upstream::camel::{ClientFailure, Delivery, Endpoint};
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Catalog, Effort, Entry, ModelChoice, Rules, Transport};
use crate::upstream::models::{Model, Models};
use crate::upstream::wire::{self, Arrival, Doubt, End, EntryTrips, Outcome, Trip};

#[derive(Clone, Debug)]
pub struct Setup<'a> {
    pub rules: Rules,
    pub models: &'a Models,
    /// The valid entries. An invalid catalog has a cure of its own.
    pub catalog: Cow<'a, Catalog>,
    pub selection: ModelChoice,
    pub parameters: Config,
}

/// How the error shows in a request that has otherwise gone well.
#[derive(Clone, Debug, PartialEq)]
pub enum Symptom {
    /// It shows only as a failure before the wire.
    Failure,
    EffortOutside(Vec<Effort>),
    OnChatCompletions,
    OnResponses,
    /// No effort reaches the wire, or a weaker one than was asked for.
    EffortLost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    Works,
    /// Eigent's part works, and what the client or the provider does is not known.
    Untried,
    Fails,
}

/// Every way in which a task can ask for an effort.
fn asked() -> impl Iterator<Item = Option<Effort>> {
    std::iter::once(None).chain(Effort::ALL.map(Some))
}

/// The effort on the wire or, where the client is not established, the one that it is given.
pub fn sent(trip: &Trip) -> Option<&str> {
    match &trip.end {
        End::Handed { built, delivery: Delivery::NotEstablished, .. } => built.sent.as_deref(),
        _ => trip.sent(),
    }
}

fn given_to_client(trip: &Trip) -> Option<&str> {
    let End::Handed { built, .. } = &trip.end else { return None };
    trip.sent().or(built.sent.as_deref())
}

impl Symptom {
    pub fn shows(&self, trip: &Trip) -> bool {
        let sent = sent(trip).map(Effort::parse);
        let on_chat = trip
            .admission
            .as_ref()
            .is_some_and(|admission| admission.capability.transport == Transport::Chat);
        trip.fails()
            || match self {
                Self::Failure => false,
                Self::EffortOutside(accepted) => {
                    sent.is_some_and(|sent| sent.is_none_or(|sent| !accepted.contains(&sent)))
                }
                Self::OnChatCompletions => {
                    trip.request().map_or(on_chat, |request| request.endpoint != Endpoint::Responses)
                }
                Self::OnResponses => !on_chat,
                Self::EffortLost => match trip.outcome() {
                    Outcome::NotEstablished => sent.is_none(),
                    outcome => matches!(
                        outcome,
                        Outcome::NotSent | Outcome::Dropped | Outcome::Clamped | Outcome::Mapped
                    ),
                },
            }
    }
}

impl Setup<'_> {
    pub fn real_trip(&self, effort: Option<Effort>) -> Trip {
        wire::send(Some(&self.catalog), &self.selection, &self.parameters, effort, &self.rules, self.models)
    }

    /// A platform without a client has a cure of its own, and must not hide what the others do in Eigent.
    pub fn trip(&self, effort: Option<Effort>) -> Trip {
        let mut trip = self.real_trip(effort);
        if let End::Handed { delivery, .. } = &mut trip.end
            && matches!(delivery, Delivery::Fails(ClientFailure::UnknownPlatform(_)))
        {
            *delivery = Delivery::NotEstablished;
        }
        trip
    }

    pub fn trips(&self) -> impl Iterator<Item = Trip> {
        asked().map(|effort| self.trip(effort))
    }

    /// The override or the catalog's entry that applies.
    pub fn entry(&self) -> Option<Entry> {
        let scope = self.selection.scope();
        let given =
            Entry::from_value(&self.selection.capability_override).filter(|entry| entry.scope == scope);
        given
            .or_else(|| self.catalog.get(&scope).map(|entry| Entry::clone(entry)))
            .filter(|_| self.rules.release().reads_catalogs)
    }

    /// The model that it runs, if its efforts are known.
    pub fn model(&self) -> Option<Arc<Model>> {
        self.models
            .serving_of(Some(&self.catalog), &self.selection)
            .model
            .filter(|model| model.efforts.is_some())
    }

    /// The entry without the failures at the provider that this setup has already, which would come next.
    pub fn mended(&self, entry: Entry) -> Entry {
        let today: Vec<_> = self.trips().flat_map(|trip| trip.provider_failures().to_vec()).collect();
        let failures = EntryTrips::of(&entry, &self.rules, self.models).provider;
        let fixes = failures
            .iter()
            .filter(|failure| today.contains(failure))
            .filter_map(|failure| provider_fix(&entry, failure));
        edited(&entry, fixes.flat_map(|fix| fix.edits)).unwrap_or(entry)
    }

    pub fn has_override(&self) -> bool {
        !self.selection.capability_override.is_null()
    }

    /// A copy that shares the catalog.
    pub fn copy(&self) -> Setup<'_> {
        let Self { rules, models, catalog, selection, parameters } = self;
        Setup {
            models,
            rules: rules.clone(),
            catalog: Cow::Borrowed(catalog),
            selection: selection.clone(),
            parameters: parameters.clone(),
        }
    }

    /// `None` if the release is the newest.
    pub fn upgraded(&self) -> Option<Setup<'_>> {
        Some(Setup { rules: self.rules.upgraded()?, ..self.copy() })
    }

    pub fn with(&self, proposal: &Proposal) -> Option<Setup<'_>> {
        let mut copy = self.copy();
        match &proposal.steps[..] {
            [Step::Override(entry)] => copy.selection.capability_override = entry.to_value(),
            _ => copy.catalog = Cow::Owned(proposal.tried_on(&self.catalog, &self.rules).ok()?),
        }
        Some(copy)
    }

    pub fn with_parameters(&self, change: &Parameters) -> Setup<'_> {
        let mut copy = self.copy();
        copy.parameters.retain(|key, _| !change.remove.contains(key));
        copy.parameters.extend(change.set.clone());
        copy
    }

    /// Whether `after` is rid of the symptom for the `reported` effort, or for some if that is not known, and
    /// neither has it nor fails for an effort that went well before.
    pub fn judge(&self, after: &Setup, symptom: &Symptom, reported: Option<Effort>) -> Trial {
        let pairs: Vec<_> = self.trips().zip(after.trips()).collect();
        let adds = |(before, after): &(Trip, Trip)| {
            let was_lost = *symptom == Symptom::EffortLost && !before.fails();
            (symptom.shows(after) && !symptom.shows(before))
                || (after.fails() && was_lost)
                || (after.arrival() == Arrival::Fails && !before.fails())
                || (!after.provider_failures().is_empty() && before.arrival() == Arrival::Rejected)
        };
        let removes = |(before, after): &(Trip, Trip)| match reported {
            Some(_) => after.asked == reported && !symptom.shows(after),
            None => symptom.shows(before) && !symptom.shows(after),
        };
        // The error itself may be the only sign, as when the provider refuses a request that has no effort.
        let was_unseen = pairs.iter().all(|(before, _)| !symptom.shows(before))
            && pairs.iter().all(|(_, after)| !symptom.shows(after));
        if pairs.iter().any(adds) || !(was_unseen || pairs.iter().any(removes)) {
            Trial::Fails
        } else if pairs.iter().any(|(_, after)| self.is_untried(after)) {
            Trial::Untried
        } else {
            Trial::Works
        }
    }

    /// Whether a trip rests on something that neither the sources nor this setup show to work.
    pub fn is_untried(&self, after: &Trip) -> bool {
        let is_sent_today = |same: &dyn Fn(&Trip) -> bool| self.trips().any(|today| same(&today));
        let endpoint = |trip: &Trip| trip.request().map(|request| request.endpoint);
        match after.doubt() {
            None => after.outcome() == Outcome::NotEstablished,
            Some(Doubt::Transport(_) | Doubt::SecondTurn) => {
                let way = |trip: &Trip| (endpoint(trip), trip.sent().is_some());
                !is_sent_today(&|today| way(today) == way(after))
            }
            Some(_) => {
                after.sent().is_some() && !is_sent_today(&|today| given_to_client(today) == after.sent())
            }
        }
    }

    /// Whether the client passes on every key that `change` sets, and the provider takes it.
    pub fn judge_parameters(&self, change: &Parameters) -> Trial {
        let (today, trip) = (self.trip(None), self.with_parameters(change).trip(None));
        match trip.request() {
            _ if trip.fails_before_sending() => Trial::Fails,
            _ if trip
                .provider_failures()
                .iter()
                .any(|failure| !today.provider_failures().contains(failure)) =>
            {
                Trial::Fails
            }
            Some(request) if change.set.keys().any(|key| request.dropped.contains(key)) => Trial::Fails,
            _ if trip.fails() || self.is_untried(&trip) => Trial::Untried,
            Some(request) if change.set.keys().all(|key| !request.untried.contains(key)) => Trial::Works,
            _ => Trial::Untried,
        }
    }
}

pub fn config(value: Value) -> Config {
    if let Value::Object(members) = value { members } else { Config::new() }
}
