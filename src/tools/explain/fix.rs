//! The types that describe a fix: the steps that the customer has to take, and what those gain and cost.
//!
//! For example, if a provider rejects the effort `max`, one [`Fix`] has the single step
//! `ChooseEffort(Some(High))`. It gains `FixQuality::Partial`, and costs `FixCost::None`.
//!
//! The types hold only data. `fixes` finds the fixes, and `wording` turns their steps into the *reply* that a
//! support engineer sends. The *case* is all that the customer sent, and a *journal* is Eigent's database of
//! tasks. An interrupted task *resumes* only while its model's catalog entry is as it was when the task
//! started, which is why a change to the catalog has a cost. A `Scope` is a platform and a model's name.

use serde::{Deserialize, Serialize};

use super::env_trouble::EnvTrouble;
use super::parameter_edit::ParameterEdit;
use super::ticket::OperatingSystem;
use crate::base::redact::Shown;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Effort, Entry, Scope};

/// The file name of the catalog that is sent to a customer who has none yet.
pub const NEW_CATALOG_NAME: &str = "catalog.json";

/// One way to end the customer's trouble, with every step that it needs. A request for more information is a
/// `Fix` too, with the single step [`CustomerStep::Ask`].
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub(super) steps: Vec<CustomerStep>,
    /// What the customer gains, such as the nearest effort in place of the one that they chose.
    pub(super) quality: FixQuality,
    /// The worst that the customer loses by it, such as the chance to resume their interrupted tasks.
    pub cost: FixCost,
    /// Whether the task that failed reaches the provider, and works, on a copy of the setup with these steps.
    pub is_simulated: bool,
    /// Whether the reply includes it by default. The engineer who answers the ticket can choose otherwise.
    pub is_in_reply: bool,
    /// What it does to the customer's interrupted tasks. Always `None` without a journal.
    pub tasks: Option<TaskCounts>,
    /// The customer's operating system, which decides how the paths in its text are written.
    pub(super) system: Option<OperatingSystem>,
}

impl Fix {
    /// What it asks the customer for, if it is only a request and changes nothing.
    pub fn request(&self) -> Option<MissingInfo> {
        match self.steps[..] {
            [CustomerStep::Ask(missing)] => Some(missing),
            _ => None,
        }
    }

    /// Whether it rests on something that the case doesn't show.
    pub fn is_guess(&self) -> bool {
        self.quality == FixQuality::Guess
    }

    /// The step that changes the catalog, if there is one.
    pub(super) fn catalog_step(&self) -> Option<&CatalogStep> {
        self.steps.iter().find_map(|step| match step {
            CustomerStep::Catalog(catalog_step) => Some(catalog_step.as_ref()),
            _ => None,
        })
    }

    /// The catalog to send with the reply.
    pub fn attachment(&self) -> Option<&Attachment> {
        match &self.catalog_step()?.delivery {
            CatalogDelivery::Corrected(file) | CatalogDelivery::New(file) => Some(file),
            CatalogDelivery::ByHand(_) => None,
        }
    }

    /// The first entry that it writes, whether into the catalog or as an override.
    pub(super) fn entry(&self) -> Option<&Entry> {
        self.steps.iter().find_map(|step| match step {
            CustomerStep::Override(entry) => Some(entry),
            CustomerStep::Catalog(catalog_step) => {
                catalog_step.changes.iter().flat_map(CatalogChange::written_entries).next()
            }
            _ => None,
        })
    }
}

/// How much of what the customer asked for a fix gives them. The variants are ordered from best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FixQuality {
    /// The customer gets just what they wanted.
    #[default]
    Complete,
    /// The task runs, but not quite as they wanted: at the nearest effort that works, say.
    #[serde(rename = "nearest_effort")]
    Partial,
    /// The task runs, but without something that was asked for.
    LastResort,
    /// It is general advice, for when nothing else is found to change.
    GeneralAdvice,
    /// It rests on something that the case doesn't show, so only the engineer can put it in the reply.
    Guess,
    /// It changes nothing, and only asks for more information.
    OnlyAsks,
}

impl FixQuality {
    pub fn worse_of(first: Self, second: Self) -> Self {
        first.max(second)
    }

    /// Whether it is better than general advice.
    pub fn is_specific(self) -> bool {
        self < Self::GeneralAdvice
    }

    /// Whether it changes something, and may go into the reply without the engineer choosing it.
    pub fn is_better_than_a_guess(self) -> bool {
        self < Self::Guess
    }
}

/// What a fix costs the customer. The variants are ordered from the cheapest to the dearest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FixCost {
    #[default]
    None,
    /// The fix drops a setting. It is the cost that goes with [`FixQuality::LastResort`], and the engineer
    /// sees it as "Drops a setting".
    GivesUp,
    /// Interrupted tasks that ran on this model before it had an entry may not resume.
    MayBlockResume,
    /// Interrupted tasks on this model won't resume.
    BlocksResume,
}

/// What a fix does to the interrupted tasks in the customer's journal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TaskCounts {
    /// How many tasks resume only after the fix.
    pub unblocks: usize,
    /// How many tasks no longer resume after the fix.
    pub blocks: usize,
}

/// One thing that the reply tells the customer to do.
#[derive(Clone, Debug, PartialEq)]
pub enum CustomerStep {
    /// Update Eigent, for this benefit.
    Update(UpdateBenefit),
    /// Correct the platform's name. This holds the platform that was probably meant, if any is close.
    Platform(Option<&'static str>),
    /// Correct what keeps Eigent from reading their catalog.
    Env(EnvTrouble),
    /// Change their catalog, or save a first one.
    Catalog(Box<CatalogStep>),
    /// Add the line to `.env` that makes Eigent read a first catalog.
    AddEnvLine,
    /// Check that they have no catalog yet. They may have one that they didn't send, and ours must not
    /// replace it.
    CheckForCatalog,
    /// Replace their override, the one entry that takes the catalog's place for a model, with this entry.
    Override(Entry),
    /// Correct these errors in the override that they sent.
    CorrectOverride(Vec<CatalogFlaw>),
    /// Edit Model Parameters, the box in Eigent's settings whose JSON goes into each request.
    Parameters {
        edits: Vec<ParameterEdit>,
        /// Everything that the box holds after the edits. `None` if its contents aren't known
        /// or hold a secret.
        whole: Option<Config>,
    },
    /// Choose this effort in Eigent's menu. `None` stands for Default.
    ChooseEffort(Option<Effort>),
    /// Select this model in Eigent again, because the task started with it.
    SelectModel(Scope),
    /// Follow this advice from `causes.toml`. Its gaps, such as `{model}`, are already filled in.
    Advice(Shown),
    /// Send or tell us something that the case lacks.
    Ask(MissingInfo),
}

/// What the customer gains by updating Eigent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpdateBenefit {
    ReadsCatalogs,
    HasModelParameters,
    /// The newer Eigent runs the task instead of rejecting it, and sends this effort or none.
    Admits(Option<Effort>),
    /// The newer Eigent resumes a task whose model has gained an entry since the task started.
    ResumeException,
}

/// The step of a fix that changes the customer's catalog.
#[derive(Clone, Debug, PartialEq)]
pub struct CatalogStep {
    /// The errors in their file that the step corrects.
    pub flaws: Vec<CatalogFlaw>,
    pub changes: Vec<CatalogChange>,
    pub delivery: CatalogDelivery,
    /// Whether the catalog goes back to what a task started with, until that task has finished.
    pub is_for_resume: bool,
    /// The models whose interrupted tasks won't resume afterwards.
    pub at_risk: Vec<Scope>,
    /// Whether the new catalog's entry for `gpt-6-sol` has a revision that Modelcap made up, because the real
    /// one isn't public. The customer's tasks on that model started with the real one, so they wouldn't
    /// resume.
    pub has_placeholder: bool,
    /// Whether every task on the model fails at present, so that none can be finished before this step.
    pub is_all_failing: bool,
}

/// How a changed catalog gets to the customer.
#[derive(Clone, Debug, PartialEq)]
pub enum CatalogDelivery {
    /// Their own file is attached to the reply, with the changes made.
    Corrected(Attachment),
    /// A first catalog is attached, which needs a line in `.env` too.
    New(Attachment),
    /// They edit their file themselves. This holds its name, if the case has the file.
    ByHand(Option<Shown>),
}

/// A catalog file to send with the reply.
#[derive(Clone, Debug, PartialEq)]
pub struct Attachment {
    pub name: Shown,
    pub text: String,
}

/// One change that a fix makes to the customer's catalog.
#[derive(Clone, Debug, PartialEq)]
pub enum CatalogChange {
    /// The top-level revision changes.
    Revision { before: String, after: String },
    /// An entry is added.
    Added(Entry, EntrySource),
    /// An entry is replaced.
    Edited { before: Entry, after: Entry },
    /// The entry for this model is removed.
    Removed(Scope),
    /// These built-in entries of Eigent's, which their catalog lacked, are added.
    BuiltIns(Vec<Entry>),
}

impl CatalogChange {
    /// The entries that the change puts into the catalog.
    pub fn written_entries(&self) -> &[Entry] {
        match self {
            Self::Added(entry, _) | Self::Edited { after: entry, .. } => std::slice::from_ref(entry),
            Self::BuiltIns(entries) => entries,
            Self::Revision { .. } | Self::Removed(_) => &[],
        }
    }
}

/// Where the efforts of a new entry come from.
#[derive(Clone, Debug, PartialEq)]
pub enum EntrySource {
    /// They come from the table of models, the error or the journal.
    Known,
    /// They are those of this model, which the deployment's name suggests.
    Like(String),
    /// The customer has an entry with these nearly right names. They are copied from it, unless the model's
    /// own efforts are known.
    NearMiss(Scope),
    /// Nothing is known of the model, so they are a guess.
    Guessed,
}

/// An error in the customer's catalog or override.
#[derive(Clone, Debug, PartialEq)]
pub struct CatalogFlaw {
    pub line: usize,
    pub message: String,
    /// How to correct it, in words.
    pub fix: Option<String>,
}

/// A fact or a file that the answer needs, and that the case lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MissingInfo {
    /// What Eigent's window says when a task fails.
    Message,
    Platform,
    Model,
    /// The model that their deployment runs.
    Base,
    Effort,
    /// Their version of Eigent.
    Version,
    /// The contents of their Model Parameters box.
    Parameters,
    Catalog,
    /// The catalog as it was when the task started.
    EarlierCatalog,
    /// The line of their `.env` that names the catalog.
    EnvLine,
    Override,
    Log,
    /// A newer log, because those in the case don't hold the failure.
    FreshLog,
    Journal,
}
