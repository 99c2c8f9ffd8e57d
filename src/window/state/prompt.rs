//! The state of the prompt, which is the dialog that asks for a path or a git revision.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::jobs::{Job, Jobs};
use super::memo::Stamp;
use crate::base::redact::Shown;
use crate::system::paths::{self, PathCompletion};
use crate::system::project::OtherVersion;
use crate::upstream::eigent::Entry;

/// Where the system has no file dialog, trying to open one returns at once as if the user had cancelled. A
/// dialog that closes sooner than this is therefore taken to be missing.
const QUICKEST_CANCEL: Duration = Duration::from_millis(300);

/// A job with no label isn't shown in the status bar.
const NO_JOB_LABEL: &str = "";

/// What the prompt asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum PromptKind {
    Open,
    SaveAs,
    /// Where to save a text other than the open document. `name` is the suggested file name.
    Export {
        name: String,
        text: String,
    },
    /// Another version of the open file, to compare with or to take entries from.
    Compare(VersionKind),
    /// The catalog to compare an open override with. An override is a single entry that takes the catalog's
    /// place for one model.
    Reference,
    /// Eigent's database of tasks.
    Journal,
    /// A list of deployments.
    Inventory,
    /// A file for the support case on the Explain page, such as a customer's log.
    Case,
    /// Where Eigent is installed.
    EigentFolder(AfterLocating),
    /// The catalog to add this override to.
    CatalogFor(Box<Entry>),
}

/// What to go on with once the user has said where Eigent is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterLocating {
    /// Show what `modelcap doctor` finds on this machine.
    Examine,
    /// Offer Eigent's own entries in place of the placeholders. Those are built-in entries with a stand-in
    /// revision, which Modelcap uses where it finds no Eigent.
    TakeItsEntries,
    /// Go back to the Apply dialog.
    Apply,
}

/// The tabs of the prompt for another version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VersionKind {
    /// Whatever `modelcap.toml`, git or this machine says is deployed.
    Automatic,
    /// The file as it was when it was opened.
    Opened,
    /// Eigent's built-in catalog, from the installation or from a file.
    BuiltIn,
    File,
    Git,
}

impl VersionKind {
    /// The tab to start on, given the version that was chosen last.
    pub fn of(chosen: Option<&OtherVersion>) -> Self {
        match chosen {
            Some(OtherVersion::Git(_)) => Self::Git,
            _ => Self::File,
        }
    }

    /// The version that this tab and the typed text name. `None` for the automatic one.
    pub fn source(self, typed: &str) -> Option<OtherVersion> {
        match self {
            Self::Automatic => None,
            Self::Opened => Some(OtherVersion::Opened),
            Self::BuiltIn if typed.trim().is_empty() => Some(OtherVersion::BuiltIn),
            Self::BuiltIn | Self::File => {
                let path = std::path::absolute(paths::from_typed_text(typed)).unwrap_or_default();
                Some(OtherVersion::File(path))
            }
            Self::Git => Some(OtherVersion::Git(typed.trim().to_owned())),
        }
    }
}

impl PromptKind {
    pub fn wants_revision(&self) -> bool {
        *self == Self::Compare(VersionKind::Git)
    }

    /// Whether something has to be typed before the prompt can be confirmed.
    pub fn needs_text(&self) -> bool {
        !matches!(self, Self::Compare(VersionKind::Automatic | VersionKind::Opened | VersionKind::BuiltIn))
    }

    pub fn writes(&self) -> bool {
        matches!(self, Self::SaveAs | Self::Export { .. })
    }

    /// Whether several files can be chosen at once.
    pub fn takes_many(&self) -> bool {
        matches!(self, Self::Journal | Self::Inventory | Self::Case)
    }
}

/// A prompt stays open until its file has been read, so that a typo can be corrected in place.
pub struct Prompt {
    pub purpose: PromptKind,
    pub typed: String,
    pub error: Option<Shown>,
    /// The existing file that an export would overwrite. Only a click on Replace does that.
    pub in_the_way: Option<PathBuf>,
    /// Asks the field to take the keyboard focus. The view clears it.
    pub wants_focus: bool,
    /// The files and folders that start with the typed path.
    pub completions: Vec<PathCompletion>,
    /// The row under the field that the arrow keys are on.
    pub highlighted: Option<usize>,
    /// A unique number, which ties the files that are being read to this prompt.
    pub id: Stamp,
    /// The job that looks up `completions`.
    completing: Option<Job<Vec<PathCompletion>>>,
    /// The text that `completions` were last looked up for.
    completed_for: String,
    /// The job that waits for the system's file dialog.
    browsing: Option<Job<Browsed>>,
}

/// What the system's file dialog returned.
struct Browsed {
    picked: Vec<PathBuf>,
    was_open_for: Duration,
}

impl Prompt {
    pub fn new(purpose: PromptKind, typed: String) -> Self {
        Self {
            purpose,
            completed_for: typed.clone(),
            typed,
            error: None,
            in_the_way: None,
            wants_focus: false,
            highlighted: None,
            completions: Vec::new(),
            id: Stamp::fresh(),
            completing: None,
            browsing: None,
        }
    }

    /// What Tab turns the typed path into: the highlighted completion, or else as much as all of them share.
    /// `None` if that would add nothing.
    pub fn completed(&self) -> Option<String> {
        let offered = self.completions.iter().map(|completion| completion.text.as_str());
        let text = match self.highlighted {
            // The list leaves out a completion that equals the typed text.
            Some(index) => offered.filter(|text| *text != self.typed).nth(index)?,
            None => offered.reduce(common_prefix)?,
        };
        if text.len() > self.typed.len() { Some(text.to_owned()) } else { None }
    }

    /// Waits on a worker for `pick`, which returns when the system's file dialog closes.
    pub fn browse(&mut self, pick: impl FnOnce() -> Vec<PathBuf> + Send + 'static, jobs: &Jobs) {
        let started = Instant::now();
        self.browsing = Some(jobs.start(NO_JOB_LABEL, move |_| {
            let picked = pick();
            Browsed { picked, was_open_for: started.elapsed() }
        }));
    }

    /// Call this before every frame. Returns the files that the user has just picked in the system's dialog.
    pub fn poll(&mut self, jobs: &Jobs) -> Option<Vec<PathBuf>> {
        self.update_completions(jobs);

        let Browsed { picked, was_open_for } = Job::finish(&mut self.browsing)?;
        let Some(first) = picked.first() else {
            if was_open_for < QUICKEST_CANCEL {
                self.error = Some("This desktop has no file dialog. Type the path here.".into());
            }
            return None;
        };
        self.typed = first.display().to_string();
        Some(picked)
    }

    fn update_completions(&mut self, jobs: &Jobs) {
        if self.typed != self.completed_for && !self.purpose.wants_revision() {
            self.completed_for = self.typed.clone();
            self.completions.clear();
            self.completing = None;
            if !self.typed.trim().is_empty() {
                let typed = self.typed.clone();
                self.completing = Some(jobs.start(NO_JOB_LABEL, move |_| paths::completions(&typed)));
            }
        }
        if let Some(completions) = Job::finish(&mut self.completing) {
            self.completions = completions;
        }
    }
}

fn common_prefix<'a>(first: &'a str, second: &str) -> &'a str {
    let shared_bytes = first.bytes().zip(second.bytes()).take_while(|(a, b)| a == b).count();
    &first[..first.floor_char_boundary(shared_bytes)]
}
