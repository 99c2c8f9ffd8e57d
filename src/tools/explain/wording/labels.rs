//! Short labels for what the support engineer sees beside a reply: the cause, the facts, the fixes, and each
//! file or pasted text that the customer sent. For example, a log is summed up as "120 lines, 2 different
//! errors".
//!
//! [`Shown`] is text in which credentials are masked.

use crate::base::redact::Shown;
use crate::base::text::count;
use crate::system::installation::ForeignSetting;
use crate::tools::explain::diagnosis::RejectedBy;
use crate::tools::explain::explanation::Explanation;
use crate::tools::explain::facts::FactOrigin;
use crate::tools::explain::fix::{FixCost, TaskCounts};
use crate::tools::explain::material::{CaseItem, CaseItemContent, CaseItemKind, Log};
use crate::tools::explain::observation::{EffortLoss, SetupObservation};

impl RejectedBy {
    pub fn label(self) -> &'static str {
        match self {
            Self::Admission => "Eigent, before the task starts",
            Self::Building => "Eigent, while building the request",
            Self::Resume => "Eigent, at Resume",
            Self::Client => "Eigent's client library, before any request",
            Self::Gateway => "A gateway",
            Self::Provider => "The provider",
        }
    }
}

impl FixCost {
    /// What a fix costs the customer. It is `None` if nothing is lost.
    pub fn label(self) -> Option<&'static str> {
        match self {
            Self::None => None,
            Self::GivesUp => Some("Drops a setting"),
            Self::MayBlockResume => Some("Some tasks may not resume"),
            Self::BlocksResume => Some("Interrupted tasks won't resume"),
        }
    }
}

impl TaskCounts {
    /// What a fix does to the customer's interrupted tasks.
    pub fn label(self) -> String {
        let tasks = |number| count(number, "task", "tasks");
        match (self.unblocks, self.blocks) {
            (0, 0) => "Their interrupted tasks still resume".to_owned(),
            (0, blocks) => format!("{} won't resume", tasks(blocks)),
            (unblocks, 0) => format!("{} will resume", tasks(unblocks)),
            (unblocks, blocks) => format!("{} will resume, {blocks} won't", tasks(unblocks)),
        }
    }
}

impl FactOrigin {
    /// Where a fact comes from, to be shown after its value.
    pub fn label(&self) -> Shown {
        match self {
            Self::Chosen => "as chosen".into(),
            Self::Item(name) => Shown::from("from ") + name,
            Self::Error => "from the error".into(),
            Self::Digest(_) => "from the digest".into(),
            Self::Entry => "from the catalog".into(),
            Self::Assumed => "assumed".into(),
        }
    }
}

impl CaseItemKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Paste => "Paste",
            Self::Log => "Log",
            Self::Catalog => "Their catalog",
            Self::EarlierCatalog => "Earlier catalog",
            Self::Override => "Override",
            Self::Journal => "Journal",
            Self::Doctor => "Doctor's report",
            Self::Env => "Their .env",
            Self::PassedOver => "Passed over",
        }
    }
}

impl CaseItem {
    /// What the file or paste holds, in a few words.
    pub fn summary(&self) -> Shown {
        let summary = match &*self.content {
            CaseItemContent::Text(log) => log_summary(log),
            CaseItemContent::Env(Some(ForeignSetting::Set { mistake: None, .. })) => {
                "Names a catalog".to_owned()
            }
            CaseItemContent::Env(Some(ForeignSetting::NotSet)) => "Names no catalog".to_owned(),
            // The line is wrong, or Eigent can't decode the `.env` file at all.
            CaseItemContent::Env(_) => "Its line for the catalog doesn't work".to_owned(),
            CaseItemContent::PassedOver(reason) => format!("Passed over: {reason}"),
            CaseItemContent::File(file) if file.checked.report.is_rejected() => {
                format!("Eigent rejects it: {}", count(file.checked.report.errors, "error", "errors"))
            }
            CaseItemContent::File(file) => count(file.document.entries().count(), "entry", "entries"),
            CaseItemContent::Journal { failures, tasks, .. } => {
                let failures = count(failures.line_count(), "failure", "failures");
                let tasks = count(tasks.len(), "interrupted task", "interrupted tasks");
                format!("{failures}, {tasks}")
            }
            CaseItemContent::Doctor { report, .. } => count(
                report.error_messages().len(),
                "fault that fails every model",
                "faults that fail every model",
            ),
        };
        Shown::new(summary)
    }
}

/// For example "120 lines, 2 different errors".
fn log_summary(log: &Log) -> String {
    let lines = count(log.line_count(), "line", "lines");
    // A log may mention the same error many times.
    let errors: foldhash::HashSet<_> = log.mentions().iter().map(|mention| mention.tally_index).collect();
    if errors.is_empty() {
        return lines;
    }
    format!("{lines}, {}", count(errors.len(), "error", "different errors"))
}

impl Explanation {
    /// The cause in a few words. What the customer's setup shows comes before what the error says.
    pub fn label(&self) -> &'static str {
        match self.observations.iter().find_map(observation_label) {
            Some(label) => label,
            None => self.diagnosis.label(),
        }
    }

    /// A line that tells this problem from the others in the case: its cause, effort and model.
    pub fn title(&self) -> Shown {
        let mut parts = vec![Shown::from(self.label())];
        if let Some(effort) = self.rejected_effort() {
            parts.push(effort);
        }
        if let Some(model) = self.model() {
            parts.push(model);
        }
        Shown::join(parts, " · ")
    }

    /// The model's name as Eigent knows it, if the case shows it.
    pub fn model(&self) -> Option<Shown> {
        self.facts.model.as_ref().map(|fact| Shown::name(&fact.value))
    }

    /// When the problem last happened, such as "2026-12-29 13:33".
    pub fn time_label(&self) -> Option<String> {
        self.time.map(|time| time.strftime("%F %R").to_string())
    }

    /// The effort that was rejected, as the error writes it.
    pub fn rejected_effort(&self) -> Option<Shown> {
        self.diagnosis.effort.as_ref().map(Shown::new)
    }
}

/// The cause that an observation about the customer's setup points to. It is `None` if the observation only
/// adds detail to the error's cause.
fn observation_label(observation: &SetupObservation) -> Option<&'static str> {
    match observation {
        SetupObservation::Env(trouble) if trouble.fails_every_model() => {
            Some("Eigent can't load the catalog")
        }
        SetupObservation::Env(_) | SetupObservation::RanWithoutEntry => Some("Eigent reads another catalog"),
        SetupObservation::BuiltInDropped => Some("The built-in entry is missing"),
        SetupObservation::NoEntry | SetupObservation::NearMiss(_) => Some("The model has no entry"),
        SetupObservation::EffortLost(loss) => Some(effort_loss_label(loss)),
        SetupObservation::StartedOnOlderEigent => Some("The task started on an older Eigent"),
        SetupObservation::SwitchedModel => Some("Another model is selected"),
        SetupObservation::OpenToolCall => Some("A tool call was cut off"),
        SetupObservation::ResumesAfter(_) | SetupObservation::EntryChanged(_) => None,
    }
}

fn effort_loss_label(loss: &EffortLoss) -> &'static str {
    match loss {
        EffortLoss::ModelTakesNone => "The model takes no effort",
        EffortLoss::ByPlatform | EffortLoss::ByClient(_) => "The client drops the effort",
        EffortLoss::NoEntry | EffortLoss::AlwaysFromParameters(_) => "The model has no entry",
        EffortLoss::NoCatalogs => "Their Eigent reads no catalog",
        EffortLoss::Clamped(_) => "Efforts are clamped",
        EffortLoss::MenuWins => "The menu overrides Model Parameters",
        EffortLoss::NotLost { .. } => "Every effort is sent",
    }
}
