//! A comparison in words.

use super::change::{DigestCause, EntryChange, Reason};
use super::comparison::{Comparison, InvalidEntry, Presence};
use super::groups::ChangeGroup;
use crate::base::redact::Shown;
use crate::base::text::{count, some_of};
use crate::upstream::eigent::NO_CATALOGS;

impl Reason {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::NotRead => "This release does not read it, so nothing changes until Eigent is upgraded.",
            Self::ReplacesStandIn => {
                "This blocks only Runs that started on the stand-in revision, if it was ever deployed."
            }
            Self::Cosmetic => "The digest changes, but no behaviour does.",
            Self::Behaviour => "Runs that were interrupted on the old entry cannot resume.",
            Self::OverrideRemoved => "Without the override, the catalog or Eigent's fallbacks decide.",
            Self::FallsBackToLegacy => {
                "Without an entry, the legacy prefix rule applies: low, medium and high."
            }
            Self::FallsBackToUnknown => "Without an entry a model is unknown, and no effort is sent.",
            Self::OverrideAdded => "Runs that used this model without the override cannot resume with it.",
            Self::WasLegacy => "Any Runs that started by the legacy prefix rule cannot resume.",
            Self::TransportMoves => {
                "Any Runs that started without an entry cannot resume: they used Chat Completions, and tools now go to Responses."
            }
            Self::NoException => {
                "Any Runs that started without an entry cannot resume: this release makes no exception for them."
            }
            Self::TransportStays => {
                "Any Runs that started without an entry still resume, since the transport stays the same."
            }
        }
    }
}

impl EntryChange {
    /// The reason for the verdict, in one sentence.
    pub fn note(&self) -> &'static str {
        self.reason().sentence()
    }

    /// The verdict on an edit that only adds this entry.
    pub fn lone_addition(&self) -> String {
        format!("{} The other entries keep their digests.", self.note())
    }
}

impl DigestCause {
    pub fn shown(&self) -> Shown {
        Shown::from(self.key) + ": " + &Shown::name(&self.before) + " → " + &Shown::name(&self.after)
    }
}

impl ChangeGroup {
    /// At most `limit` names, and how many more there are.
    pub fn names(&self, limit: usize) -> String {
        some_of(self.changes.iter().map(EntryChange::scope), limit)
    }

    /// The causes, then the reason for the verdict.
    pub fn reasons(&self) -> Vec<Shown> {
        self.causes.iter().map(DigestCause::shown).chain([self.first().note().into()]).collect()
    }
}

impl InvalidEntry {
    pub fn note(&self) -> &'static str {
        match (&self.sides.before, &self.sides.after) {
            (Presence::Invalid, Presence::Invalid) => "Eigent refuses it in both files, so it has no digest.",
            (Presence::Invalid, _) => {
                "Eigent refuses the earlier entry, so there is no digest to compare with."
            }
            _ => "Eigent refuses it as it is now, so it has no digest until it is mended.",
        }
    }
}

impl Comparison {
    /// The verdict on the entries. [`Self::risk`] gives its colour.
    pub fn headline(&self) -> String {
        let (blocking, added, risky) =
            (self.blocking().count(), self.added().len(), self.risky_additions().count());
        let are_added = format!("{} added", count(added, "entry is", "entries are"));
        if !self.release.reads_catalogs {
            NO_CATALOGS.to_owned()
        } else if blocking > 0 {
            let entries = count(blocking, "existing entry", "existing entries");
            format!("This edit blocks Resume for interrupted Runs on {entries}.")
        } else if risky > 0 {
            let which = match (added, risky) {
                (1, _) => "it blocks".to_owned(),
                _ if added == risky => "each blocks".to_owned(),
                _ => count(risky, "of them blocks", "of them block"),
            };
            format!(
                "{are_added}, and {which} Resume for Runs that started without an entry. No existing digest changes."
            )
        } else if self.refused.after {
            "Eigent refuses the file, so no Run can resume until it is mended. No valid entry's digest changes.".to_owned()
        } else if added > 0 {
            format!("No existing digest changes. {are_added}.")
        } else if self.refused.before {
            "No valid entry's digest changes.".to_owned()
        } else {
            "No digest changes, so every interrupted Run can still resume.".to_owned()
        }
    }

    /// What qualifies the headline.
    pub fn caveats(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.refused.before {
            lines.push("Eigent refuses the baseline, so only its valid entries are compared.".to_owned());
        }
        if !self.invalid().is_empty() {
            let names = some_of(self.invalid().iter().map(|entry| &entry.scope), 5);
            lines.push(format!("Not compared, being invalid in one file or both: {names}."));
        }
        if self.moved_revision().is_some() {
            lines.push(
                "The top-level revision is part of every entry's digest. Leave it alone when adding an entry.".to_owned(),
            );
        }
        lines
    }
}
