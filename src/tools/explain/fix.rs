//! What can be done about a cause, as facts. `wording` turns them into sentences.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::their_catalog::EnvTrouble;
use super::ticket::System;
use crate::base::redact::Shown;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Effort, Entry, Scope};

/// What a first catalog is called.
pub const NEW_CATALOG: &str = "catalog.json";

/// One way out, with every step that it needs.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub(super) steps: Vec<Step>,
    pub(super) merit: Merit,
    pub harm: Harm,
    /// The trip that showed the failure reaches the provider, and works, on a copy of the setup with these steps.
    pub is_simulated: bool,
    /// Until the engineer says otherwise.
    pub is_in_reply: bool,
    /// `None` without a journal.
    pub tasks: Option<TaskCounts>,
    /// The customer's, for the paths in its text.
    pub(super) system: Option<System>,
}

/// The least first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Harm {
    #[default]
    None,
    /// The task runs, but without something that was asked for.
    GivesUp,
    /// It blocks interrupted tasks that ran on this model before it had an entry.
    MayBlockResume,
    BlocksResume,
}

/// How much of what the customer asked for a fix gives them. The most first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Merit {
    #[default]
    Wanted,
    /// The task runs at the nearest effort that works.
    Nearest,
    GivesUp,
    /// For when nothing else is found to change.
    Otherwise,
    /// It rests on something that the case doesn't show, so only the engineer can put it in the reply.
    Guess,
    Request,
}

/// What a fix does to the interrupted tasks in the customer's journal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TaskCounts {
    pub unblocks: usize,
    pub blocks: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Update(Gain),
    /// The platform that was probably meant.
    Platform(Option<&'static str>),
    Env(EnvTrouble),
    Catalog(Box<CatalogStep>),
    /// The line for `.env` that goes with a first catalog.
    NameCatalog,
    /// A first catalog must not replace one that we haven't seen.
    CheckForCatalog,
    Override(Entry),
    /// The override that they sent has these errors.
    MendOverride(Vec<Flaw>),
    Parameters {
        edits: Vec<ParameterEdit>,
        /// All that the box then holds, if all that it holds now is known.
        whole: Option<Config>,
    },
    /// In Eigent's window. `None` is Default.
    Choose(Option<Effort>),
    SelectModel(Scope),
    /// From `causes.toml`, with its gaps filled.
    Advice(Shown),
    Ask(Missing),
}

/// What a newer Eigent does better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gain {
    ReadsCatalogs,
    HasModelParameters,
    /// It runs the task, and sends this.
    Admits(Option<Effort>),
    ResumeException,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CatalogStep {
    pub flaws: Vec<Flaw>,
    pub changes: Vec<Change>,
    pub delivery: Delivery,
    /// It goes back to what a task started with, until that task has finished.
    pub is_for_resume: bool,
    /// The models whose interrupted tasks won't resume afterwards.
    pub at_risk: Vec<Scope>,
    /// It brings our placeholder for Sol, which their tasks on Sol didn't start with.
    pub has_placeholder: bool,
    /// No task on the model runs at present, so none can be finished first.
    pub is_all_failing: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Delivery {
    /// Their own file with the changes.
    Corrected(Attachment),
    /// A first catalog, which needs a line in `.env`.
    New(Attachment),
    /// They edit the file of this name, or one that the case lacks.
    ByHand(Option<Shown>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attachment {
    pub name: Shown,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Revision {
        before: String,
        after: String,
    },
    Added(Entry, EntrySource),
    Edited {
        before: Entry,
        after: Entry,
    },
    Removed(Scope),
    /// Eigent's own entries, which their catalog lacked.
    BuiltIns(Vec<Entry>),
}

/// Where a new entry's efforts come from.
#[derive(Clone, Debug, PartialEq)]
pub enum EntrySource {
    /// From the table of models, the error or the journal.
    Known,
    /// From the model that its name suggests.
    Like(String),
    /// From their entry with nearly these names.
    NearMiss(Scope),
    Guessed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    pub line: usize,
    pub message: String,
    pub fix: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ParameterEdit {
    /// From the top, and from `extra_body`.
    Remove(String),
    Rename {
        from: String,
        to: String,
    },
    IntoExtraBody(String),
    Set(String, Value),
}

/// A fact or a file that the answer needs, and that the case lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Missing {
    /// What Eigent's window says.
    Message,
    Platform,
    Model,
    Base,
    Effort,
    Version,
    Parameters,
    Catalog,
    EarlierCatalog,
    EnvLine,
    Override,
    Log,
    /// The logs at hand don't hold the failure.
    FreshLog,
    Journal,
}

impl Fix {
    /// What it asks the customer for, if it changes nothing.
    pub fn request(&self) -> Option<Missing> {
        match self.steps[..] {
            [Step::Ask(missing)] => Some(missing),
            _ => None,
        }
    }

    pub fn is_guess(&self) -> bool {
        self.merit == Merit::Guess
    }

    pub(super) fn catalog_step(&self) -> Option<&CatalogStep> {
        self.steps
            .iter()
            .find_map(|step| if let Step::Catalog(step) = step { Some(&**step) } else { None })
    }

    /// The catalog to send with the reply.
    pub fn attachment(&self) -> Option<&Attachment> {
        match &self.catalog_step()?.delivery {
            Delivery::Corrected(file) | Delivery::New(file) => Some(file),
            Delivery::ByHand(_) => None,
        }
    }

    /// The first entry that it writes.
    pub(super) fn entry(&self) -> Option<&Entry> {
        self.steps.iter().find_map(|step| match step {
            Step::Override(entry) => Some(entry),
            Step::Catalog(step) => step.changes.iter().flat_map(Change::written).next(),
            _ => None,
        })
    }
}

impl Change {
    pub fn written(&self) -> &[Entry] {
        match self {
            Self::Added(entry, _) | Self::Edited { after: entry, .. } => std::slice::from_ref(entry),
            Self::BuiltIns(entries) => entries,
            Self::Revision { .. } | Self::Removed(_) => &[],
        }
    }
}

impl ParameterEdit {
    pub fn apply(&self, config: &mut Config) {
        match self {
            Self::Remove(key) => {
                config.shift_remove(key);
                if let Some(Value::Object(inner)) = config.get_mut("extra_body") {
                    inner.shift_remove(key);
                    if inner.is_empty() {
                        config.shift_remove("extra_body");
                    }
                }
            }
            Self::Rename { from, to } => {
                if let Some(value) = config.shift_remove(from) {
                    config.insert(to.clone(), value);
                }
            }
            Self::IntoExtraBody(key) => {
                if let Some(value) = config.shift_remove(key) {
                    Self::Set("extra_body".to_owned(), Config::from_iter([(key.clone(), value)]).into())
                        .apply(config);
                }
            }
            Self::Set(key, value) => match (config.get_mut(key), value) {
                (Some(Value::Object(inner)), Value::Object(more)) if key == "extra_body" => {
                    inner.extend(more.clone())
                }
                _ => _ = config.insert(key.clone(), value.clone()),
            },
        }
    }
}
