//! What can be done about an error, as facts. `wording` turns them into steps.

use super::finding::OtherTopic;
use super::material::System;
use crate::base::redact::Shown;
use crate::catalog::proposal::{Proposal, Step};
use crate::upstream::eigent::request::{BuildFailure, Config};
use crate::upstream::eigent::{Effort, Entry, Scope};

/// The least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Harm {
    None,
    /// The task runs, but without something that was asked for.
    GivesUp,
    /// It blocks interrupted tasks that ran on this model before it had an entry.
    MayBlockResume,
    BlocksResume,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cure {
    pub(super) action: CureAction,
    pub harm: Harm,
    /// It was applied to a copy of the customer's setup and followed to the wire.
    pub tried: bool,
    /// How many of the journal's Runs it would block, if there is a journal.
    pub stranded: Option<usize>,
    pub(super) proposal: Option<Proposal>,
    /// The customer's, for the paths in its text.
    pub(super) system: Option<System>,
}

impl Cure {
    /// The change to a catalog, for applying on purpose.
    pub fn proposal(&self) -> Option<&Proposal> {
        self.proposal.as_ref().filter(|_| self.new_override().is_none())
    }

    pub fn new_override(&self) -> Option<&Entry> {
        if let [Step::Override(entry)] = &self.proposal.as_ref()?.steps[..] { Some(entry) } else { None }
    }

    /// It asks the customer for something, and changes nothing.
    pub fn is_request(&self) -> bool {
        matches!(self.action, CureAction::Ask(_))
    }

    pub(super) fn entry(&self) -> Option<&Entry> {
        self.action.entry()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum CureAction {
    /// In Eigent's window. None listed means Default.
    Choose(Vec<Effort>),
    Entry {
        purpose: EntryPurpose,
        entry: Entry,
        location: EntryLocation,
    },
    /// Eigent 1.0.5 takes no effort but Default for a model without an entry.
    Remove {
        scope: Scope,
        location: EntryLocation,
        needs_default: bool,
    },
    /// Back to the earlier catalog: its top-level revision, one model's entry, or both.
    Undo {
        revision: Option<String>,
        scope: Option<Scope>,
        entry: Option<Entry>,
        location: EntryLocation,
    },
    Mend {
        file: Option<Shown>,
        flaws: Vec<Flaw>,
        unlisted: usize,
    },
    Parameters(Parameters),
    /// A key of Model Parameters.
    Rename {
        from: String,
        to: &'static str,
    },
    ApiVersion(String),
    /// The platform that was probably meant.
    Platform(Option<&'static str>),
    Update(Gain),
    Advice(Advice),
    /// For when the steps before it find nothing to change.
    Otherwise(Advice),
    Ask(InfoRequest),
}

impl CureAction {
    /// The entry that it asks the customer to write.
    pub fn entry(&self) -> Option<&Entry> {
        match self {
            Self::Entry { entry, .. } => Some(entry),
            Self::Undo { entry, .. } => entry.as_ref(),
            _ => None,
        }
    }
}

/// Where an entry is, or goes.
#[derive(Clone, Debug, PartialEq)]
pub enum EntryLocation {
    /// In the customer's own file. A new entry has no line.
    File {
        name: Shown,
        line: Option<usize>,
    },
    /// The case does not show which catalog they use, if any.
    Unseen {
        is_new: bool,
    },
    Override,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EntryPurpose {
    /// Pairs of asked and sent effort.
    Remap(Vec<(Effort, Effort)>),
    Narrow,
    /// The provider must take these, which the entry did not send before.
    SendAsAsked(Vec<Effort>),
    Register(Levels),
    ToolsOnResponses,
    /// OpenAI is reported to take `max` on Responses only.
    MaxOnResponses,
    AllOnResponses,
    OnlyChat,
    DeclareTransport,
    Rescope,
    /// The digest shows that they have an older one.
    Current,
}

/// Where a new entry's efforts come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Levels {
    Listed,
    Like(Scope),
    Deuz,
    AsToday,
    Guessed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    pub line: Option<usize>,
    pub message: String,
    pub fix: Option<String>,
}

/// A change to Model Parameters.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameters {
    pub remove: Vec<String>,
    pub set: Config,
    /// The values that the effort in `set` may have, if it sets one.
    pub levels: Vec<&'static str>,
}

/// What a newer Eigent does better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gain {
    ReadsCatalogs,
    Clamps,
    AdmitsUnknown,
    SendsParameter,
    ResumeException,
    FewerStrictTools,
    PassesReasoningBack,
}

/// What is done outside Eigent's files, or cannot be tried.
#[derive(Clone, Debug, PartialEq)]
pub enum Advice {
    AnotherEffort,
    LowerEffort,
    EffortName(Option<Effort>),
    RemoveNamedTools,
    FewerTools,
    FitEntry,
    EntryOnResponses,
    EntryOnChat,
    RemoveNamedParameter,
    LeaveUnregistered,
    RenameDeployment,
    UseCompatiblePlatform,
    CheckNames,
    AzureOlderVersion,
    AzureResponsesVersion,
    GatewayEntry,
    GatewayKeepsEffort,
    GatewayConverts,
    GatewayAdds,
    GatewayAddsStrict,
    GatewayPassesErrors,
    GatewayPassesReasoning,
    AnthropicPlatform,
    NothingToChange,
    Verbosity,
    AdjustBudget { is_cap_low: bool },
    LowerCap,
    LeaveThinkingOn,
    ThinkingOff,
    OneReasoningSetting,
    ModelWithStrictTools,
    OneOf(&'static str),
    MoveIntoExtraBody(String),
    CheckVariable,
    RemoveVariable,
    RemoveOverride,
    MatchOverride,
    RemoveApiMode,
    ManagedEffort,
    Config(BuildFailure),
    NewMessage,
    OriginalModel,
    UndoChange,
    CustomAgent,
    Codex,
    About(OtherTopic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InfoRequest {
    Model,
    Platform,
    PlatformAndModel,
    Version,
    Catalog,
    EarlierCatalog,
    Override,
    Diagnostics,
    /// The logs at hand do not hold the failure.
    FreshDiagnostics,
    Journal,
    /// What Eigent's window says.
    Message,
}
