//! Short names for the engineer's screen, and the notes beside a reply.

use crate::base::redact::Shown;
use crate::base::text::count;
use crate::tools::explain::cure::{Harm, RunCounts};
use crate::tools::explain::explanation::{CaseRemark, Explanation, Insight, Suspect};
use crate::tools::explain::facts::{FactOrigin, Holder};
use crate::tools::explain::finding::{Detail, OtherTopic, Refuser};
use crate::tools::explain::material::{Piece, PieceContent, PieceKind};
use crate::upstream::eigent::STAND_IN_MODEL;

impl Refuser {
    pub fn label(self) -> &'static str {
        match self {
            Self::Admission => "Eigent, at admission",
            Self::Building => "Eigent, while building the request",
            Self::Resume => "Eigent, at Resume",
            Self::Client => "Eigent's client library, before any request",
            Self::Gateway => "A gateway",
            Self::Provider => "The provider",
        }
    }
}

impl OtherTopic {
    /// Fits after "about".
    pub fn label(self) -> &'static str {
        match self {
            Self::Key => "the API key",
            Self::Permission => "the account's permissions",
            Self::Quota => "the account's quota or credit",
            Self::RateLimit => "a rate limit",
            Self::ContextLimit => "the model's context limit",
            Self::MissingModel => "a model or an address that the provider does not have",
            Self::Address => "the address, where nothing answers such a request",
            Self::ContentFilter => "the provider's content filter",
            Self::History => "the order or content of the conversation's messages",
            Self::ToolSchema => "a tool's schema",
            Self::ToolSupport => "the model's support for tools",
            Self::Network => "the connection to the provider",
            Self::Server => "a fault on the provider's side",
            Self::OutputLimit => "an output limit that the model used up",
            Self::Verbosity => "verbosity, a setting that has the same words as an effort",
            Self::NoChatModel => "a model that is not for chat",
            Self::GatewayModelList => "LiteLLM's own list of models",
            Self::OtherProgramsList => "another program's list of models",
            Self::ByteOrderMark => "a JSON file that starts with a byte-order mark",
            Self::Request => "another part of the request",
        }
    }
}

impl Harm {
    pub fn id(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::GivesUp => "gives_up",
            Self::MayBlockResume => "may_block_resume",
            Self::BlocksResume => "blocks_resume",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::None => "Harmless",
            Self::GivesUp => "Gives something up",
            Self::MayBlockResume => "May block Resume",
            Self::BlocksResume => "Blocks Resume",
        }
    }
}

impl RunCounts {
    pub fn label(self) -> String {
        match (self.frees, self.strands) {
            (0, 0) => "Strands no Run".to_owned(),
            (0, strands) => format!("Strands {}", count(strands, "Run", "Runs")),
            (frees, 0) => format!("Frees {}", count(frees, "Run", "Runs")),
            (frees, strands) => format!("Frees {}, strands {strands}", count(frees, "Run", "Runs")),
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

impl Suspect {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::InvalidCatalog => "a model catalog that Eigent cannot load",
            Self::BadOverride => "a faulty override",
            Self::ClientFailure => "a setting that the platform's client cannot take",
            Self::ChangedDigest => "a change to the model's entry since the task started",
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
                format!(
                    "{}, {}",
                    count(log.line_count(), "line", "lines"),
                    count(errors.len(), "error", "distinct errors")
                )
            }
            PieceContent::PassedOver(why) => format!("Passed over: {why}"),
            PieceContent::File(file) if file.checked.report.is_refused() => {
                format!("Eigent refuses it: {}", count(file.checked.report.errors, "error", "errors"))
            }
            PieceContent::File(file) => count(file.document.entries().count(), "entry", "entries"),
            PieceContent::Journal { failures, runs } => {
                format!(
                    "{}, {}",
                    count(failures.line_count(), "failed Run", "failed Runs"),
                    count(runs.len(), "resumable Run", "resumable Runs")
                )
            }
            PieceContent::Doctor { report, .. } => {
                count(report.faults().len(), "fault that fails every model", "faults that fail every model")
            }
        })
    }
}

impl Explanation {
    /// A line that tells it from the case's other errors.
    pub fn title(&self) -> Shown {
        let label = match self.finding.detail {
            Detail::About(topic) => Shown::from("About ") + topic.label(),
            _ => self.cause.label().into(),
        };
        Shown::join([label].into_iter().chain(self.effort()).chain(self.model()), " · ")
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
        let checks = if let Insight::Checks(checks) = &self.insight { &checks[..] } else { &[] };
        let checks = checks.iter().map(|check| {
            let verdict =
                check.holds.map_or("The case cannot tell", |holds| if holds { "Found" } else { "Ruled out" });
            format!("{verdict}: {}.", check.suspect.label())
        });
        let is_unknown = self.probable && self.finding.field.is_some();
        let wording = is_unknown.then(|| {
            "The wording is not a known one, so this was read from the field and the complaint.".to_owned()
        });
        self.remarks.iter().map(remark).chain(checks).chain(wording).map(Shown::new).collect()
    }
}

fn remark(remark: &CaseRemark) -> String {
    match remark {
        CaseRemark::Digest { scope, holder } => format!("The digest is that of {scope} {}.", holder.label()),
        CaseRemark::NewerVersion(caveat) => caveat.clone(),
        CaseRemark::UnknownDigest => format!(
            "The digest matches no entry at hand. That of the built-in {STAND_IN_MODEL} cannot be computed without an installed Eigent."
        ),
        CaseRemark::AssumedPlatform(scope) => format!(
            "This answer is for {scope}. Set the platform and model if Eigent knows it by other names."
        ),
        CaseRemark::RefusedCatalog => {
            "Eigent refuses the catalog, so with it every task fails. This answer rests on its valid entries."
                .into()
        }
        CaseRemark::OmittingEffortIsNoCure => {
            "Leaving the effort out is no cure: these models reason by default.".into()
        }
        CaseRemark::TakenAsCurrent(name) => {
            format!("{name} is taken for the current catalog, and the other for the earlier one. Check that.")
        }
        CaseRemark::FailingEntries(entries) => {
            format!("In their catalog, {} every task.", count(*entries, "entry fails", "entries fail"))
        }
        CaseRemark::PassedOver(name, why) => format!("{name} was passed over: {why}."),
        CaseRemark::Unread(records) => format!(
            "The case has so many different records that might hold an error that {} not read.",
            count(*records, "record was", "records were")
        ),
    }
}
