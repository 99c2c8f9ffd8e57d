//! A save that has been prepared, with everything that the user may have to approve first.
//!
//! Its *plan* says what the text does to Eigent's tasks, compared with a *baseline*, which is the earlier
//! versions that may be in use. For example, "Save as" onto another catalog adds that catalog to the
//! baseline, and needs approval because it overwrites it. If another program changes the file while the user
//! decides, nothing is written.

use std::path::{Path, PathBuf};

use super::open::deployed::DeployedState;
use super::open::session::Session;
use crate::base::redact::Shown;
use crate::catalog::plan::{Baseline, BaselineVersion, Gate, Judgement, Plan};
use crate::system::files::{ReadError, Text};
use crate::system::paths;
use crate::system::save::{self, Decision, InPlace, Obstacle, SaveError};
use crate::system::setup::Setup;

pub struct PendingSave {
    pub path: PathBuf,
    pub name: Shown,
    /// Whether the path holds something other than the text that the edits started from.
    pub overwrites: bool,
    /// What the edits do to Eigent's tasks.
    pub plan: Plan,
    /// The plan's verdict in words.
    pub judgement: Judgement,
    /// Why the file can't be replaced by a new one in one step. Once the user has seen this, the next try
    /// writes "in place", over the old file's bytes.
    pub obstacle: Option<Obstacle>,
    /// What the path held when the plan was made.
    expected: FileContent,
}

pub enum SaveOutcome {
    Done,
    /// Another program has written the file since the plan was made, so nothing was written.
    FileChanged,
    /// The file can only be written over its old bytes, which the user has to approve first.
    NeedsInPlace(Obstacle),
    Failed(SaveError),
}

impl PendingSave {
    /// Prepares to save the session's text at `path`.
    ///
    /// - `read` is what `path` holds now.
    /// - `deployed` has the open file's baseline and its setup (the team's settings and Eigent's databases of
    ///   tasks), both freshly read.
    /// - `other_setup` is the setup around `path`, if that isn't the open file.
    pub fn new(
        path: PathBuf,
        name: Shown,
        read: Result<Text, ReadError>,
        session: &Session,
        deployed: &DeployedState,
        other_setup: Option<&Setup>,
    ) -> Self {
        let overwrites = would_overwrite(&path, &read, session);
        let mut baseline = session.baseline_of_text(deployed);
        if overwrites {
            let overwritten = comparable_version(&read, &name, session);
            baseline = add_overwritten(baseline, overwritten, &name, deployed);
        }

        let mut plan = session.review(other_setup.unwrap_or(&deployed.setup), baseline);
        // An earlier "Save anyway" counts only for the file that it was given for.
        if other_setup.is_none() {
            plan.apply_agreement(&session.agreement);
        }
        let judgement = plan.judgement();
        Self { path, name, overwrites, plan, judgement, obstacle: None, expected: FileContent::from(read) }
    }

    /// Whether the user has to be asked first, because text would be lost or the plan says to stop.
    pub fn needs_approval(&self) -> bool {
        self.overwrites || self.plan.gate() == Gate::Stop
    }

    /// Writes `text`, but only if the path still holds what it did when the save was prepared.
    pub fn write(&self, text: &str) -> SaveOutcome {
        let in_place = if self.obstacle.is_some() { InPlace::Allow } else { InPlace::Refuse };
        let result = save::update(&self.path, in_place, |read| {
            if FileContent::from(read) == self.expected {
                Decision::write(text.to_owned(), SaveOutcome::Done)
            } else {
                Decision::leave(SaveOutcome::FileChanged)
            }
        });
        match result {
            Ok(updated) => updated.outcome,
            Err(SaveError::NeedsInPlace(obstacle)) => SaveOutcome::NeedsInPlace(obstacle),
            Err(error) => SaveOutcome::Failed(error),
        }
    }
}

/// Whether saving would replace anything other than the open file as Modelcap last read or wrote it.
fn would_overwrite(path: &Path, read: &Result<Text, ReadError>, session: &Session) -> bool {
    let is_own_file = is_open_file(session, path);
    match read {
        Ok(file) => !is_own_file || file.text != *session.saved,
        Err(ReadError::Missing) => false,
        Err(_) => true,
    }
}

/// The file that was read, if it is of the same kind as the open document: both catalogs, or both overrides.
fn comparable_version(
    read: &Result<Text, ReadError>,
    name: &Shown,
    session: &Session,
) -> Option<BaselineVersion> {
    let file = read.as_ref().ok()?;
    let document = file.clone().into_document(None).ok()?;
    let version = BaselineVersion::new(name.clone(), document, &session.rules)
        .require_readable()
        .ok()?;
    if version.checked.is_override != session.checked.is_override {
        return None;
    }
    Some(version)
}

/// Adds the file called `name` to the baseline, since what gets overwritten may be in use. `overwritten` is
/// `None` if that file can't be compared with the open document.
fn add_overwritten(
    baseline: Baseline,
    overwritten: Option<BaselineVersion>,
    name: &Shown,
    deployed: &DeployedState,
) -> Baseline {
    match overwritten {
        // The open file has no earlier version, so the overwritten file is the whole baseline.
        Some(version) if deployed.baseline.is_first_version => Baseline::deployed(version),
        // The overwritten file becomes the version to go back to, and the others still count.
        Some(version) => baseline.with_main_version(version),
        // A gap is something that the plan needed and couldn't read. It keeps the plan from being safe.
        None => baseline.with_gaps([Shown::new(format!("What {name} holds now can't be compared."))]),
    }
}

/// Whether `path` is the open document's file, however either is spelt.
pub fn is_open_file(session: &Session, path: &Path) -> bool {
    session
        .path
        .as_deref()
        .is_some_and(|open| paths::real(open) == paths::real(path))
}

/// What is at the path that is saved to.
#[derive(Clone, Debug, PartialEq, Eq)]
enum FileContent {
    Nothing,
    Text(String),
    Unreadable,
}

impl From<Result<Text, ReadError>> for FileContent {
    fn from(read: Result<Text, ReadError>) -> Self {
        match read {
            Ok(file) => Self::Text(file.text),
            Err(ReadError::Missing) => Self::Nothing,
            Err(_) => Self::Unreadable,
        }
    }
}
