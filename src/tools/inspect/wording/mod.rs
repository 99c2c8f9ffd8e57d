//! Putting an answer into words.

mod deuz;
mod eigent;
mod grid;
mod headline;
mod profile;
mod wire;

pub(super) use grid::row_name;
pub(super) use profile::tokens;

use self::deuz::written;
use super::answer::{Answer, Difference, OnRelease};

use super::section::{Section, Topic};
use crate::base::redact::Shown;
use crate::base::report::{Block, Note, Table, Tone, name};
use crate::base::text::join;
use crate::upstream::eigent::NO_CATALOGS;
use crate::upstream::wire::{Outcome, ProviderFailure};

impl Answer {
    /// What Eigent does, in one sentence, and whether the task then fails.
    pub fn headline(&self) -> Shown {
        let ending = match self.eigent.trip.provider_failures() {
            [] => "",
            [ProviderFailure::TaskLost(_)] => ". The task is then lost",
            _ => ". The provider rejects the request",
        };
        Shown::new(headline::of(self)) + ending
    }

    /// Why the task fails at the provider, which must be read with the headline.
    pub fn warning(&self) -> Option<Shown> {
        let trip = &self.eigent.trip;
        if trip.provider_failures().is_empty() { None } else { trip.provider_reason().map(Shown::new) }
    }

    /// Which model it runs, and how that is known.
    pub fn runs(&self) -> Shown {
        match (&self.serving.base, &self.serving.model) {
            (Some(base), _) => {
                Shown::from("Runs ") + &Shown::name(&base.name) + " (" + base.origin.label() + ")"
            }
            (None, Some(_)) => "Described in modelcap.toml".into(),
            (None, None) => {
                "Modelcap doesn't know which model this runs, so it can't say what the provider does".into()
            }
        }
    }

    /// What else is out of the ordinary, the gravest first.
    pub fn unusual(&self) -> Vec<Note> {
        let headline = self.headline();
        let notes = |topic| {
            self.section(topic)
                .into_iter()
                .flat_map(|it| it.blocks)
                .flat_map(|block| if let Block::Notes(notes) = block { notes } else { Vec::new() })
        };
        let is_news = |note: &Note| {
            (note.tone != Tone::Plain || self.eigent.cure.is_some())
                && !headline.contains(note.text.trim_end_matches('.'))
                && *note.text != *wire::STRICT_RETRY
        };
        // That a release without catalogs differs is true of every entry.
        let is_notable = !self.rules.release().reads_catalogs
            || self.rules.caveat().is_some()
            || self.other_releases.iter().any(|other| other.release.reads_catalogs);
        let of_release = self.release_notes().into_iter().filter(|_| is_notable).map(|text| {
            Note::new(if self.rules.release().reads_catalogs { Tone::Plain } else { Tone::Warn }, text)
        });
        notes(Topic::Wire)
            .filter(is_news)
            .chain(notes(Topic::Remarks))
            .chain(of_release)
            .collect()
    }

    /// What Deuz does, in one sentence.
    pub fn deuz_summary(&self) -> Shown {
        Shown::new(deuz::summary(self)) + if self.deuz.call_is_claimed { " (claimed)" } else { "" }
    }

    /// The platform, model, effort and tools that were asked about.
    pub fn subject(&self) -> Shown {
        let question = &self.question;
        let effort = question
            .effort
            .as_ref()
            .map_or("no effort".into(), |it| Shown::from("effort ") + &Shown::name(it));
        question.names() + ", " + &effort + if question.tools { ", with tools" } else { ", without tools" }
    }

    /// Whose rules these are, and how Modelcap knows.
    pub fn release(&self) -> Shown {
        Shown::new(format!("For {}", self.rules))
    }

    /// That catalogs do nothing on this release, and one line for the releases that differ.
    pub fn release_notes(&self) -> Vec<Shown> {
        let others: Vec<_> = self
            .other_releases
            .chunk_by(|a, b| a.trip.ends_like(&b.trip))
            .map(on_releases)
            .collect();
        let differ =
            (!others.is_empty()).then(|| Shown::new(format!("Releases differ: {}.", others.join("; "))));
        let is_old = !self.rules.release().reads_catalogs;
        let old = is_old.then(|| Shown::from(NO_CATALOGS) + " Up to 1.0.2, no effort is sent at all.");
        old.into_iter()
            .chain(self.rules.caveat().map(Shown::new))
            .chain(differ)
            .collect()
    }

    pub fn sections(&self) -> Vec<Section> {
        Topic::ALL.into_iter().filter_map(|topic| self.section(topic)).collect()
    }

    /// `None` if there is nothing to say.
    pub fn section(&self, topic: Topic) -> Option<Section> {
        let answer = &self.eigent;
        let mut blocks = match topic {
            Topic::NearMisses => vec![self.near_miss_table()],
            Topic::Differences => {
                vec![Block::notes(Tone::Plain, self.differences.iter().map(|it| self.difference(it)))]
            }
            Topic::Effort => eigent::efforts(self),
            Topic::Wire => wire::blocks(self),
            Topic::Rejection => eigent::rejection(&answer.trip),
            Topic::Remarks => vec![Block::notes(Tone::Plain, answer.remarks.iter().map(eigent::remark))],
            Topic::Grid => vec![grid::table(&answer.grid), grid::notes(&answer.grid, &answer.trip)],
            Topic::GridWithoutOverride => answer.grid_without_override.iter().map(grid::table).collect(),
            Topic::Steps => eigent::steps(self),
            Topic::Request => eigent::request(answer),
            Topic::Digest => eigent::digest(self),
            Topic::Call => deuz::call(self),
            Topic::Warnings => vec![deuz::warnings(&self.deuz)],
            Topic::Clamps => deuz::clamps(&self.deuz),
            Topic::Caveats => vec![deuz::caveats(&self.deuz)],
            _ => vec![Block::Facts(profile::claimed_facts(topic, &self.deuz, &self.question.claims))],
        };
        blocks.retain(|block| !block.is_empty());
        (!blocks.is_empty()).then_some(Section { topic, blocks })
    }

    fn near_miss_table(&self) -> Block {
        let rows = self
            .near_misses
            .iter()
            .map(|miss| [&miss.platform, &miss.model, miss.origin].map(Shown::name));
        let columns = [name("platform", "Platform"), name("model", "Model"), name("from", "From")];
        Block::Table(Table::named(&columns).rows(rows))
    }

    fn difference(&self, difference: &Difference) -> String {
        let by_deuz = if self.deuz.call_is_claimed { "by Deuz, with your claims" } else { "by Deuz" };
        match difference {
            Difference::OnlyEigentRejects { asked, deuz } => {
                let deuz = deuz.map_or("left out".to_owned(), |sent| format!("sent as {}", written(sent)));
                format!("{asked} is rejected by Eigent, but {deuz} {by_deuz}.")
            }
            Difference::Effort { asked, eigent, deuz } => {
                let eigent = eigent.as_ref().map(Shown::name);
                match (asked, eigent.is_some(), eigent.unwrap_or_default(), deuz.map(written)) {
                    (None, _, ours, _) => {
                        format!("With no effort asked for, Eigent sends {ours} and Deuz sends nothing.")
                    }
                    (Some(asked), true, ours, Some(theirs)) => {
                        format!("{asked} is sent as {ours} by Eigent and as {theirs} {by_deuz}.")
                    }
                    (Some(asked), false, _, Some(theirs)) => {
                        format!("{asked} is left out by Eigent, but sent as {theirs} {by_deuz}.")
                    }
                    (Some(asked), _, ours, None) => {
                        format!("{asked} is sent as {ours} by Eigent, but left out {by_deuz}.")
                    }
                }
            }
            Difference::Endpoint { eigent, deuz } => {
                format!("Eigent uses {} and Deuz uses {}.", eigent.label(), deuz.label())
            }
            Difference::OnlyDeuzKnows => "Deuz knows this model, but Eigent doesn't.".to_owned(),
            Difference::OnlyEigentKnows => {
                "Eigent has an entry for this name, but Deuz doesn't know it.".to_owned()
            }
        }
    }
}

/// One or more releases on which the question ends alike.
fn on_releases(alike: &[OnRelease]) -> String {
    let trip = &alike[0].trip;
    let what = match (trip.outcome(), trip.sent_effort().zip(trip.request())) {
        (_, Some((sent, request))) => {
            format!("{} is sent on {}", Shown::name(&sent.value), request.endpoint.label())
        }
        (Outcome::Rejected, _) => "the task is rejected".to_owned(),
        (Outcome::NotBuilt | Outcome::Fails, _) => format!("the task {}", trip.outcome().label()),
        (Outcome::NotEstablished, _) => "the task reaches the client".to_owned(),
        _ => "the task runs with no effort".to_owned(),
    };
    format!("on {}, {what}", join(alike.iter().map(|other| other.release.label)))
}
