//! Says which release of Eigent an answer is for, and what other releases would do with the same request.
//!
//! For example, an answer that is "For Eigent 1.0.5 (as chosen)" gets a note that starts "Releases differ:"
//! if another release would reject the task. An [`Answer`]'s `other_releases` has only those with another
//! result.

use crate::base::redact::Shown;
use crate::base::report::{Note, Tone};
use crate::base::text::join;
use crate::tools::inspect::answer::{Answer, OtherRelease};
use crate::upstream::eigent::NO_CATALOGS;
use crate::upstream::wire::{EffortOutcome, Simulation};

impl Answer {
    /// Says which release of Eigent the answer is for and how that is known: "For Eigent 1.0.5 (as chosen)".
    pub fn release_line(&self) -> Shown {
        // The rules are those of one release, and they display as its name.
        let release = self.rules.to_string();
        Shown::new(format!("For {release}"))
    }

    /// What to know about the answer's release, and one line about the releases that give another answer.
    pub fn release_notes(&self) -> Vec<Shown> {
        let mut notes = Vec::new();
        if !self.rules.release().reads_catalogs {
            notes.push(Shown::from(NO_CATALOGS) + " Up to 1.0.2, no effort is sent at all.");
        }
        if let Some(caveat) = self.rules.caveat() {
            notes.push(Shown::new(caveat));
        }
        if !self.other_releases.is_empty() {
            notes.push(releases_differ_line(&self.other_releases));
        }
        notes
    }

    /// The same notes with a tone, but only if there is something unusual about the releases.
    pub(super) fn unusual_release_notes(&self) -> Vec<Note> {
        let is_newer_than_known = self.rules.caveat().is_some();
        // It is normal for a release that reads no catalog to differ, because it ignores every entry.
        let catalog_release_differs = self.other_releases.iter().any(|other| other.release.reads_catalogs);

        let tone = if !self.rules.release().reads_catalogs {
            Tone::Warn
        } else if is_newer_than_known || catalog_release_differs {
            Tone::Plain
        } else {
            return Vec::new();
        };
        self.release_notes().into_iter().map(|text| Note::new(tone, text)).collect()
    }
}

/// One sentence on all these releases. Neighbours whose requests end alike share a clause.
fn releases_differ_line(releases: &[OtherRelease]) -> Shown {
    let groups = releases.chunk_by(|left, right| left.simulation.ends_like(&right.simulation));
    let clauses: Vec<String> = groups.map(release_clause).collect();
    Shown::new(format!("Releases differ: {}.", clauses.join("; ")))
}

/// Says what happens on one or more releases that give the same answer: "on 1.0.5, the task is rejected".
fn release_clause(releases: &[OtherRelease]) -> String {
    let labels = join(releases.iter().map(|other| other.release.label));
    format!("on {labels}, {}", what_happens(&releases[0].simulation))
}

/// How a simulated request ends, such as "high is sent on Responses", which is one of OpenAI's APIs.
fn what_happens(simulation: &Simulation) -> String {
    if let Some(request) = simulation.request()
        && let Some(sent) = &request.effort
    {
        return format!("{} is sent on {}", Shown::name(&sent.value), request.endpoint.label());
    }
    match simulation.outcome() {
        EffortOutcome::Rejected => "the task is rejected".to_owned(),
        // This gives "the task fails in Eigent" or "the task fails in the client".
        EffortOutcome::NotBuilt | EffortOutcome::Fails => {
            format!("the task {}", simulation.outcome().label())
        }
        // What this platform's client library does with the request isn't known.
        EffortOutcome::NotEstablished => "the task reaches the client".to_owned(),
        _ => "the task runs with no effort".to_owned(),
    }
}
