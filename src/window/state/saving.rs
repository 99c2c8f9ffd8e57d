//! Saving, and what must be confirmed first.

use std::path::{Path, PathBuf};

use super::open::session::Session;
use super::scene::Scene;
use crate::base::redact::Shown;
use crate::catalog::check::Checked;
use crate::catalog::impact::{ChangeGroup, Comparison, RunsImpact};
use crate::system::files::{ReadError, Text};
use crate::system::paths;
use crate::system::save::{self, Decision, InPlace, Obstacle, SaveError};
use crate::upstream::eigent::UNCONFIRMED_REVISION;

/// What a path holds.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Occupant {
    Nothing,
    Text(String),
    Unreadable,
}

impl From<Result<Text, ReadError>> for Occupant {
    fn from(read: Result<Text, ReadError>) -> Self {
        match read {
            Ok(file) => Self::Text(file.text),
            Err(ReadError::Missing) => Self::Nothing,
            Err(_) => Self::Unreadable,
        }
    }
}

/// A save, with all that speaks against it.
pub struct SavePlan {
    pub path: PathBuf,
    pub name: Shown,
    /// The path holds something other than the text that the edits started from.
    pub overwrites: bool,
    pub is_refused: bool,
    /// The digests of the baseline that change.
    pub flagged: Vec<ChangeGroup>,
    /// The digests in the file on disk that change, beyond those.
    pub displaced: Vec<ChangeGroup>,
    /// The journals' Runs under the file on disk and under this one.
    pub runs: Option<RunsImpact>,
    /// The first save of a copy whose Sol entries have no real revision.
    pub deploys_stand_in: bool,
    /// Why the file cannot be replaced in one step. Once that has been shown, a yes writes it in place.
    pub obstacle: Option<Obstacle>,
    /// What the user was told about. The save goes ahead only if this is still there.
    occupant: Occupant,
}

pub enum Saved {
    Done,
    /// Another program has written the file since the plan was made.
    Overtaken,
    NeedsInPlace(Obstacle),
    Failed(SaveError),
}

pub fn is_own_file(session: &Session, path: &Path) -> bool {
    session.path.as_deref().is_some_and(|own| paths::real(own) == paths::real(path))
}

impl SavePlan {
    /// `read` is what the path holds now.
    pub fn new(path: PathBuf, name: Shown, read: Result<Text, ReadError>, scene: &Scene) -> Self {
        let (session, rules) = (scene.session, scene.rules());
        let is_known =
            is_own_file(session, &path) && read.as_ref().is_ok_and(|file| file.text == *session.saved);
        let other =
            read.as_ref().ok().filter(|_| !is_known).and_then(|file| file.clone().into_document(None).ok());
        let other = other.map(|document| Checked::as_baseline(document, rules).1);
        let replaced = other.as_ref().or(is_known.then_some(&session.on_disk));
        let against = replaced
            .map(|file| Comparison::new(file, &session.checked, rules))
            .unwrap_or_else(|| Comparison::empty(rules));
        // Saving always writes plain UTF-8, so an error of the encoding does not count.
        let is_refused = session.checked.report.is_refused_once_saved();
        let after = (!is_refused).then_some(&session.checked.preview);
        let runs = scene.references.runs(session).zip(replaced);
        let has_stand_in = || session.document.entries().any(|entry| entry.revision == UNCONFIRMED_REVISION);
        let occupant = Occupant::from(read);
        Self {
            overwrites: !is_known && occupant != Occupant::Nothing,
            flagged: session.comparison.groups_of(session.comparison.blocking()),
            displaced: against.groups_of(session.unflagged(&against).iter().filter(|change| change.blocks())),
            runs: runs.map(|(runs, file)| RunsImpact::new(runs, Some(&file.preview), after, rules)),
            deploys_stand_in: session.is_built_in() && has_stand_in(),
            obstacle: None,
            is_refused,
            occupant,
            path,
            name,
        }
    }

    /// Every digest that changes, with the removals first.
    pub fn groups(&self) -> Vec<&ChangeGroup> {
        let mut groups: Vec<_> = self.displaced.iter().chain(&self.flagged).collect();
        groups.sort_by_key(|group| group.first().kind());
        groups
    }

    pub fn blocks_resume(&self) -> bool {
        let strands = self.runs.as_ref().is_some_and(|runs| runs.stranded > 0);
        strands || !self.flagged.is_empty() || !self.displaced.is_empty()
    }

    pub fn needs_a_yes(&self) -> bool {
        self.overwrites || self.is_refused || self.blocks_resume() || self.deploys_stand_in
    }

    pub fn write(&self, text: &str) -> Saved {
        let in_place = if self.obstacle.is_some() { InPlace::Allow } else { InPlace::Refuse };
        let decide = |now| match Occupant::from(now) == self.occupant {
            true => Decision::write(text.to_owned(), Saved::Done),
            false => Decision::leave(Saved::Overtaken),
        };
        match save::update(&self.path, in_place, decide) {
            Ok(updated) => updated.outcome,
            Err(SaveError::NeedsInPlace(obstacle)) => Saved::NeedsInPlace(obstacle),
            Err(error) => Saved::Failed(error),
        }
    }
}
