//! What can be done about an error, as facts. `wording` turns them into steps.

use super::finding::OtherTopic;
use super::material::System;
use crate::base::redact::Shown;
use crate::catalog::proposal::Proposal;
use crate::upstream::eigent::request::{BuildFailure, Config};
use crate::upstream::eigent::{Effort, Entry, Field, Scope};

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

/// How much of what the customer asked for a cure gives them. The most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Every task fails until this is done, so it goes into the reply beside the cure that leads.
    Needed,
    Wanted,
    /// The task runs at the nearest effort that works.
    Nearest,
    /// It rests on something that the case does not show.
    Perhaps,
    GivesUp,
    /// For when the cures before it find nothing to change.
    Otherwise,
    Request,
}

/// What a cure does to the interrupted Runs of the customer's journal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunCounts {
    pub frees: usize,
    pub strands: usize,
}

/// The customer's own file with a cure applied, to send back.
#[derive(Clone, Debug, PartialEq)]
pub struct CorrectedCatalog {
    pub name: Shown,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cure {
    pub(super) action: CureAction,
    pub(super) reach: Reach,
    pub harm: Harm,
    /// It was applied to a copy of the customer's setup and followed to the provider.
    pub tried: bool,
    /// It is in the reply until the engineer says otherwise.
    pub is_ticked: bool,
    /// `None` without a journal.
    pub runs: Option<RunCounts>,
    pub file: Option<CorrectedCatalog>,
    pub(super) proposal: Option<Proposal>,
    /// The customer's, for the paths in its text.
    pub(super) system: Option<System>,
    /// No task on the model runs at present, so none can be finished first.
    pub(super) is_all_failing: bool,
}

impl Cure {
    /// The change to a catalog.
    pub fn proposal(&self) -> Option<&Proposal> {
        self.proposal
            .as_ref()
            .filter(|_| !matches!(self.action, CureAction::Entry { location: EntryLocation::Override, .. }))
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
    /// In Eigent's window, the nearest to what they asked first. None listed means Default.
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
    /// What is usual for its kind.
    pub fn reach(&self, harm: Harm) -> Reach {
        use Advice::*;
        match self {
            Self::Ask(_) => Reach::Request,
            Self::Otherwise(_) => Reach::Otherwise,
            _ if harm == Harm::GivesUp => Reach::GivesUp,
            Self::Remove { .. }
            | Self::Update(Gain::AdmitsUnknown)
            | Self::Advice(NewMessage | RemoveVariable | RemoveOverride | LeaveUnregistered) => {
                Reach::GivesUp
            }
            Self::Choose(efforts) if efforts.is_empty() => Reach::GivesUp,
            Self::Choose(_)
            | Self::Update(Gain::Clamps)
            | Self::Entry { purpose: EntryPurpose::Remap(_), .. }
            | Self::Advice(AnotherEffort | FitEntry) => Reach::Nearest,
            Self::Entry { purpose: EntryPurpose::SendAsAsked(_) | EntryPurpose::MaxOnResponses, .. }
            | Self::Advice(AnthropicPlatform | RemoveApiMode) => Reach::Perhaps,
            _ => Reach::Wanted,
        }
    }

    /// Whether the customer can finish with this alone, so that the reply need ask for nothing.
    pub fn is_whole(&self) -> bool {
        use Advice::*;
        match self {
            Self::Advice(step) => !matches!(
                step,
                FitEntry
                    | EntryOnResponses { .. }
                    | EntryOnChat
                    | CheckNames
                    | CheckVariable
                    | MatchOverride
                    | NewMessage
                    | AnotherEffort
                    | LeaveUnregistered
                    | RemoveOverride
                    | RemoveApiMode
            ),
            Self::Mend { file, .. } => file.is_some(),
            _ => true,
        }
    }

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

    /// The provider must take these, which the entry did not send before.
    SendAsAsked(Vec<Effort>),
    Register(Levels),
    ToolsOnResponses,
    /// OpenAI is reported to take `max` on Responses only.
    MaxOnResponses,
    AllOnResponses,
    OnlyChat,
    /// The server has no Responses, or keeps none.
    OffResponses,
    DeclareTransport,
    Rescope,
    /// The digest shows that they have an older one.
    Current,
}

/// Where a new entry's efforts come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Levels {
    /// From the table of models, or from the error.
    Known,
    /// From the model that its name suggests.
    Like(String),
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
    EntryOnResponses {
        field: Field,
    },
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
    GatewayRefusesSetting(String),
    MixedStrict,
    StreamOrLowerCap,
    ToolNotStrict,
    NameWithoutHome,
    GatewayConverts,
    GatewayAdds,
    GatewayAddsStrict,
    GatewayPassesErrors,
    GatewayPassesReasoning,
    AnthropicPlatform,
    NothingToChange,
    /// The model has nothing more to give than it gets.
    TakesOnly(Vec<Effort>),
    Verbosity,
    AdjustBudget {
        is_cap_low: bool,
    },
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
