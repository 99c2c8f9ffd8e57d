//! Short names for the engineer's screen, and the notes beside a reply.

use crate::base::redact::Shown;
use crate::base::text::count;
use crate::system::installation::ForeignSetting;
use crate::tools::explain::explanation::{CaseRemark, Explanation};
use crate::tools::explain::facts::{FactOrigin, Holder, Identified};
use crate::tools::explain::finding::RejectedBy;
use crate::tools::explain::fix::{Harm, TaskCounts};
use crate::tools::explain::insight::{EffortLoss, Insight};
use crate::tools::explain::material::{Piece, PieceContent, PieceKind};
use crate::upstream::eigent::PLACEHOLDER_MODEL;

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

impl Harm {
    /// `None` if nothing is lost.
    pub fn label(self) -> Option<&'static str> {
        Some(match self {
            Self::None => return None,
            Self::GivesUp => "Drops a setting",
            Self::MayBlockResume => "Some tasks may not resume",
            Self::BlocksResume => "Interrupted tasks won't resume",
        })
    }
}

impl TaskCounts {
    pub fn label(self) -> String {
        let tasks = |tasks| count(tasks, "task", "tasks");
        match (self.unblocks, self.blocks) {
            (0, 0) => "Their interrupted tasks still resume".to_owned(),
            (0, blocks) => format!("{} won't resume", tasks(blocks)),
            (unblocks, 0) => format!("{} will resume", tasks(unblocks)),
            (unblocks, blocks) => format!("{} will resume, {blocks} won't", tasks(unblocks)),
        }
    }
}

impl Holder {
    fn label(self) -> &'static str {
        match self {
            Self::Catalog => "in the catalog",
            Self::EarlierCatalog => "in the earlier catalog",
            Self::BuiltIn => "in the built-in catalog",
            Self::Override => "in the override",
            Self::Legacy => "with no entry, under the legacy rule",
        }
    }
}

impl FactOrigin {
    pub fn label(&self) -> Shown {
        match self {
            Self::Chosen => "as chosen".into(),
            Self::Piece(name) => Shown::from("from ") + name,
            Self::Error => "from the error".into(),
            Self::Digest(_) => "from the digest".into(),
            Self::Entry => "from the catalog".into(),
            Self::Assumed => "assumed".into(),
        }
    }
}

impl PieceKind {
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

impl Piece {
    pub fn summary(&self) -> Shown {
        Shown::new(match &*self.content {
            PieceContent::Text(log) => {
                let errors: foldhash::HashSet<_> =
                    log.mentions().iter().map(|mention| mention.error).collect();
                let lines = count(log.line_count(), "line", "lines");
                match errors.len() {
                    0 => lines,
                    n => format!("{lines}, {}", count(n, "error", "different errors")),
                }
            }
            PieceContent::Env(Some(ForeignSetting::Set { slip: None, .. })) => "Names a catalog".to_owned(),
            PieceContent::Env(Some(ForeignSetting::NotSet)) => "Names no catalog".to_owned(),
            PieceContent::Env(_) => "Its line for the catalog doesn't work".to_owned(),
            PieceContent::PassedOver(why) => format!("Passed over: {why}"),
            PieceContent::File(file) if file.checked.report.is_rejected() => {
                format!("Eigent rejects it: {}", count(file.checked.report.errors, "error", "errors"))
            }
            PieceContent::File(file) => count(file.document.entries().count(), "entry", "entries"),
            PieceContent::Journal { failures, runs, .. } => {
                format!(
                    "{}, {}",
                    count(failures.line_count(), "failure", "failures"),
                    count(runs.len(), "interrupted task", "interrupted tasks")
                )
            }
            PieceContent::Doctor { report, .. } => {
                count(report.faults().len(), "fault that fails every model", "faults that fail every model")
            }
        })
    }
}

impl Explanation {
    /// The cause in a few words.
    pub fn label(&self) -> &'static str {
        let of_insight = |insight: &Insight| match insight {
            Insight::Env(trouble) if trouble.fails_every_model() => Some("Eigent can't load the catalog"),
            Insight::Env(_) | Insight::RanWithoutEntry => Some("Eigent reads another catalog"),
            Insight::BuiltInDropped => Some("The built-in entry is missing"),
            Insight::NoEntry | Insight::NearMiss(_) => Some("The model has no entry"),
            Insight::EffortLost(loss) => Some(match loss {
                EffortLoss::ModelTakesNone => "The model takes no effort",
                EffortLoss::ByPlatform | EffortLoss::ByClient(_) => "The client drops the effort",
                EffortLoss::NoEntry | EffortLoss::Fixed(_) => "The model has no entry",
                EffortLoss::NoCatalogs => "Their Eigent reads no catalog",
                EffortLoss::Clamped(_) => "Efforts are clamped",
                EffortLoss::MenuWins => "The menu overrides Model Parameters",
                EffortLoss::Nowhere { .. } => "Every effort is sent",
            }),
            Insight::StartedOnOlderEigent => Some("The task started on an older Eigent"),
            Insight::SwitchedModel => Some("Another model is selected"),
            Insight::OpenToolCall => Some("A tool call was cut off"),
            Insight::Undoes(_) | Insight::EntryChanged(_) => None,
        };
        self.insights
            .iter()
            .find_map(of_insight)
            .unwrap_or_else(|| self.finding.label())
    }

    /// A line that tells it from the case's other errors.
    pub fn title(&self) -> Shown {
        Shown::join([self.label().into()].into_iter().chain(self.effort()).chain(self.model()), " · ")
    }

    /// As Eigent knows it, if the case tells.
    pub fn model(&self) -> Option<Shown> {
        self.facts.model.as_ref().map(|fact| Shown::name(&fact.value))
    }

    /// "2026-12-29 13:33".
    pub fn when(&self) -> Option<String> {
        self.time.map(|time| time.strftime("%F %R").to_string())
    }

    /// The refused value.
    pub fn effort(&self) -> Option<Shown> {
        self.finding.effort.as_ref().map(Shown::new)
    }

    /// For the engineer, and no part of the reply.
    pub fn notes(&self) -> Vec<Shown> {
        let mut notes: Vec<_> = self.remarks.iter().map(remark).collect();
        if self.probable && !self.places.is_empty() && self.finding.field.is_some() {
            notes.push(
                "The wording isn't a known one, so this was read from the field and the complaint."
                    .to_owned(),
            );
        }
        if self.is_other_matter() {
            notes.push("No symptom could be read. If the ticket is about a model or a task, choose one. Otherwise, pass it on.".to_owned());
        }
        if self.setup.failing_entries > 0 {
            let entries = count(self.setup.failing_entries, "entry fails", "entries fail");
            notes.push(format!("In their catalog, {entries} every task."));
        }
        notes.into_iter().map(Shown::new).collect()
    }
}

fn remark(remark: &CaseRemark) -> String {
    match remark {
        CaseRemark::Digest(Identified { scope, holder }) => {
            format!("The digest is that of {scope} {}.", holder.label())
        }
        CaseRemark::NewerVersion(caveat) => caveat.clone(),
        CaseRemark::UnknownDigest => format!(
            "The digest matches no entry at hand. That of the built-in {PLACEHOLDER_MODEL} can't be computed without an installed Eigent."
        ),
        CaseRemark::Doctor(warning) => format!("Doctor warns: {warning}"),
        CaseRemark::TakenAsCurrent(name) => {
            format!("{name} is taken for the current catalog, and the other for the earlier one. Check that.")
        }
        CaseRemark::PassedOver(name, why) => format!("{name} was passed over: {why}."),
        CaseRemark::Unread(records) => format!(
            "The case has so many different records that might hold an error that {} not read.",
            count(*records, "record was", "records were")
        ),
    }
}
