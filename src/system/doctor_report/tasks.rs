//! A Run as a report has it: what a Resume verdict needs, and nothing of its content.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::DoctorReport;
use crate::base::redact::MASK;
use crate::upstream::eigent::resume::{Attempt, Pinned, ReportedResume, Task, Verdict};
use crate::upstream::eigent::{Basis, Scope, Source, Transport};

/// The field names are the JSON's keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportedTask {
    run_id: String,
    /// Unix seconds.
    updated_at: Option<u64>,
    kind: PinKind,
    platform: Option<String>,
    model: Option<String>,
    source: Option<Source>,
    transport: Option<Transport>,
    provider_value: Option<String>,
    digest: Option<String>,
    effort: Option<String>,
    running: bool,
    unresolved_tool_call: bool,
    /// Under the catalog that the machine uses.
    resume: Option<Verdict>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PinKind {
    Attempt,
    OlderDigest,
    Managed,
    #[serde(other)]
    Unreadable,
}

impl ReportedTask {
    pub fn new(run: &Task, resume: Option<Verdict>) -> Self {
        let (attempt, scope) = (run.attempt(), run.scope());
        let (platform, model) = scope.as_ref().map(Scope::written).unzip();
        Self {
            run_id: run.id.clone(),
            updated_at: run.updated_at.map(|time| time as u64),
            kind: match run.pinned {
                Pinned::Attempt(_) => PinKind::Attempt,
                Pinned::OlderDigest { .. } => PinKind::OlderDigest,
                Pinned::Managed { .. } => PinKind::Managed,
                Pinned::Unreadable => PinKind::Unreadable,
            },
            platform: attempt.map(|it| &*it.platform).or(platform).map(str::to_owned),
            model: attempt.map(|it| &*it.model).or(model).map(str::to_owned),
            source: attempt.map(|it| it.source),
            transport: attempt.map(|it| it.transport),
            provider_value: attempt.map(|it| it.provider_value.clone()),
            digest: attempt.map(|it| it.digest.clone()),
            effort: run.effort.clone(),
            running: run.is_running,
            unresolved_tool_call: run.unresolved_tool_call,
            resume,
        }
    }

    fn pinned(&self) -> Pinned {
        // A name that was masked on its way out identifies nothing.
        let names = self.platform.clone().zip(self.model.clone());
        let names = names.filter(|(platform, model)| !platform.contains(MASK) && !model.contains(MASK));
        let scope = names.as_ref().map(|(platform, model)| Scope::new(platform, model));
        let attempt = |(platform, model)| {
            let (provider_value, digest) = (self.provider_value.clone()?, self.digest.clone()?);
            Some(Attempt {
                platform,
                model,
                source: self.source?,
                transport: self.transport?,
                provider_value,
                digest,
            })
        };
        match self.kind {
            PinKind::Attempt => names.and_then(attempt).map_or(Pinned::Unreadable, Pinned::Attempt),
            PinKind::OlderDigest => Pinned::OlderDigest { scope },
            PinKind::Managed => Pinned::Managed { scope },
            PinKind::Unreadable => Pinned::Unreadable,
        }
    }
}

impl DoctorReport {
    /// The release that the machine is known to run.
    pub fn known_release(&self) -> Option<crate::upstream::eigent::Release> {
        self.release().filter(|_| self.release_basis != Basis::Assumed)
    }

    /// A report names no project, so `laptop` stands for it. `None` if it has no list of Runs.
    pub fn read_tasks(&self, laptop: &str, file: &Path) -> Option<Vec<Arc<Task>>> {
        let journal = Arc::<Path>::from(file);
        let fingerprint = self.catalog.fingerprint.as_deref().map(Arc::<str>::from);
        let run = |run: &ReportedTask| {
            Arc::new(Task {
                id: run.run_id.clone(),
                project: laptop.to_owned(),
                effort: run.effort.clone(),
                updated_at: run.updated_at.map(|time| time as f64),
                journal: journal.clone(),
                unresolved_tool_call: run.unresolved_tool_call,
                is_running: run.running,
                pinned: run.pinned(),
                release: self.known_release(),
                reported: run
                    .resume
                    .map(|verdict| ReportedResume { verdict, fingerprint: fingerprint.clone() }),
            })
        };
        Some(self.runs.as_ref()?.iter().map(run).collect())
    }
}
