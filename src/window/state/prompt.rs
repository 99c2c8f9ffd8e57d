//! Asking for a path or a git revision.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::jobs::{Job, Jobs};
use super::memo::Stamp;
use crate::base::redact::Shown;
use crate::system::paths::{self, PathCompletion};
use crate::system::project::OtherVersion;
use crate::upstream::eigent::Entry;

/// What the answer is wanted for.
#[derive(Clone, Debug, PartialEq)]
pub enum PromptKind {
    Open,
    SaveAs,
    /// Writing a text other than the open document.
    Export {
        name: String,
        text: String,
    },
    /// Another version, to plan against or to take entries from.
    Compare(VersionKind),
    Reference,
    Journal,

    Inventory,
    Case,
    EigentFolder(AfterLocating),
    /// The catalog to add this override to.
    CatalogFor(Box<Entry>),
}

/// What Eigent was looked for to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterLocating {
    Examine,
    /// Offer its own entries in place of the placeholders.
    TakeItsEntries,
    /// Go back to the Apply dialog.
    Apply,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VersionKind {
    /// What the project, git or this machine says is deployed.
    Automatic,
    Opened,
    /// Eigent's own, from the installation or from a file.
    Eigents,
    File,
    Git,
}

impl VersionKind {
    pub fn of(chosen: Option<&OtherVersion>) -> Self {
        match chosen {
            Some(OtherVersion::Git(_)) => Self::Git,
            _ => Self::File,
        }
    }

    /// `None` for the automatic one.
    pub fn source(self, typed: &str) -> Option<OtherVersion> {
        Some(match self {
            Self::Automatic => return None,
            Self::Opened => OtherVersion::Opened,
            Self::Eigents if typed.trim().is_empty() => OtherVersion::BuiltIn,
            Self::Eigents | Self::File => {
                OtherVersion::File(std::path::absolute(paths::typed(typed)).unwrap_or_default())
            }
            Self::Git => OtherVersion::Git(typed.trim().to_owned()),
        })
    }
}

impl PromptKind {
    pub fn wants_revision(&self) -> bool {
        *self == Self::Compare(VersionKind::Git)
    }

    pub fn needs_text(&self) -> bool {
        !matches!(self, Self::Compare(VersionKind::Automatic | VersionKind::Opened | VersionKind::Eigents))
    }

    pub fn writes(&self) -> bool {
        matches!(self, Self::SaveAs | Self::Export { .. })
    }

    pub fn takes_many(&self) -> bool {
        matches!(self, Self::Journal | Self::Inventory | Self::Case)
    }
}

/// It stays until its file has been read, so that a slip can be corrected in place.
pub struct Prompt {
    pub purpose: PromptKind,
    pub typed: String,
    pub error: Option<Shown>,
    /// The file that an export would replace. Only a click on Replace does that.
    pub in_the_way: Option<PathBuf>,
    /// For the field to take the keyboard, once.
    pub wants_focus: bool,
    /// What the typed path may go on as.
    pub completions: Vec<PathCompletion>,
    /// The offer under the field that the arrow keys are on.
    pub highlighted: Option<usize>,
    /// Ties the files that are being read to this prompt.
    pub id: Stamp,
    completing: Option<Job<Vec<PathCompletion>>>,
    completed_for: String,
    browsing: Option<Job<(Vec<PathBuf>, Duration)>>,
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
            id: Stamp::default(),
            completing: None,
            browsing: None,
        }
    }

    /// The typed path, gone on with the highlighted completion or as far as all agree. `None` if that adds nothing.
    pub fn completed(&self) -> Option<String> {
        let offered = self.completions.iter().map(|one| &one.text[..]);
        let text = match self.highlighted {
            Some(index) => offered.filter(|text| *text != self.typed).nth(index)?,
            None => offered.reduce(|common, text| {
                let agreed = common.bytes().zip(text.bytes()).take_while(|(a, b)| a == b).count();
                &common[..common.floor_char_boundary(agreed)]
            })?,
        };
        (text.len() > self.typed.len()).then(|| text.to_owned())
    }

    /// `pick` waits for the system's file dialog.
    pub fn browse(&mut self, pick: impl FnOnce() -> Vec<PathBuf> + Send + 'static, jobs: &Jobs) {
        let started = Instant::now();
        self.browsing = Some(jobs.start("", move |_| (pick(), started.elapsed())));
    }

    /// Keeps the completions in step with what is typed. Returns the files that the system's dialog gave.
    pub fn poll(&mut self, jobs: &Jobs) -> Option<Vec<PathBuf>> {
        if self.typed != self.completed_for && !self.purpose.wants_revision() {
            let typed = self.typed.clone();
            (self.completed_for, self.completions) = (typed.clone(), Vec::new());
            self.completing =
                (!typed.trim().is_empty()).then(|| jobs.start("", move |_| paths::completions(&typed)));
        }
        if let Some(completions) = Job::finish(&mut self.completing) {
            self.completions = completions;
        }
        let (picked, took) = Job::finish(&mut self.browsing)?;
        // A missing dialog looks like Cancel, but comes sooner than any hand.
        if picked.is_empty() && took < Duration::from_millis(300) {
            self.error = Some("This desktop has no file dialog. Type the path here.".into());
        }
        self.typed = picked.first()?.display().to_string();
        Some(picked)
    }
}
