//! Saving, and what must be confirmed first.

use std::path::{Path, PathBuf};

use super::open::deployment::Deployment;
use super::open::session::Session;
use crate::base::redact::Shown;
use crate::catalog::plan::{Baseline, Gate, Judgement, Plan, Version};
use crate::system::files::{ReadError, Text};
use crate::system::paths;
use crate::system::save::{self, Decision, InPlace, Obstacle, SaveError};
use crate::system::setup::Setup;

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
pub struct PendingSave {
    pub path: PathBuf,
    pub name: Shown,
    /// The path holds something other than the text that the edits started from.
    pub overwrites: bool,
    pub plan: Plan,
    pub judgement: Judgement,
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

impl PendingSave {
    /// `read` is what the path holds now, `found` what is deployed of the open file, and `target` the setup of another path.
    pub fn new(
        path: PathBuf,
        name: Shown,
        read: Result<Text, ReadError>,
        session: &Session,
        found: &Deployment,
        target: Option<&Setup>,
    ) -> Self {
        let is_known =
            is_own_file(session, &path) && read.as_ref().is_ok_and(|file| file.text == *session.saved);
        let mut baseline = session.baseline_in(found, session.is_edited());
        let other = read
            .as_ref()
            .ok()
            .filter(|_| !is_known)
            .and_then(|file| file.clone().into_document(None).ok());
        let other =
            other.and_then(|document| Version::new(name.clone(), document, &session.rules).readable().ok());
        if let Some(replaced) = other.filter(|other| other.checked.is_override == session.checked.is_override)
        {
            baseline = if found.baseline.is_first {
                Baseline::deployed(replaced)
            } else {
                baseline.behind(replaced)
            };
        } else if !is_known && !matches!(read, Err(ReadError::Missing)) {
            baseline = baseline.with_gaps([Shown::new(format!("What {name} holds now can't be compared."))]);
        }
        let mut plan = session.review(target.unwrap_or(&found.setup), baseline);
        if target.is_none() {
            plan.honour_agreement(&session.agreement);
        }
        let occupant = Occupant::from(read);
        let overwrites = !is_known && occupant != Occupant::Nothing;
        Self { overwrites, judgement: plan.judgement(), plan, obstacle: None, occupant, path, name }
    }

    pub fn needs_a_yes(&self) -> bool {
        self.overwrites || self.plan.gate() == Gate::Stop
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
