//! One file's plan as a command reports it, and whether that fails the command.

use foldhash::HashSet;

use crate::base::redact::Shown;
use crate::base::text::count;
use crate::catalog::check::Report;
use crate::catalog::plan::{AcceptLine, Plan, PlanEntry};
use crate::upstream::eigent::Scope;

pub struct DiffReview {
    pub plan: Plan,
    /// The file's problems.
    pub report: Report,
    /// The plan that `--only-safe` started from, whose harmful entries are held back.
    pub whole: Option<Plan>,
    pub accepted: HashSet<Scope>,
    /// The lines that would accept the rest, and the sentence that leads to them.
    pub accept_lines: (Option<Shown>, Vec<AcceptLine>),
    /// Further lines of the summary.
    pub notes: Vec<Shown>,
}

impl DiffReview {
    pub fn new(plan: Plan, report: Report) -> Self {
        let (whole, accepted, accept_lines, notes) = Default::default();
        Self { plan, report, whole, accepted, accept_lines, notes }
    }

    /// The models that there is something to accept for.
    pub fn open(&self) -> impl Iterator<Item = Scope> {
        let changed = self.plan.entries.iter().filter(|entry| entry.needs_acceptance()).map(PlanEntry::scope);

        changed.chain(self.plan.removed_invalid()).cloned().chain(self.plan.stranded_scopes())
    }

    pub fn fails(&self) -> bool {
        self.plan.is_refused || self.open().any(|scope| !self.accepted.contains(&scope))
    }

    pub fn held_back(&self) -> impl Iterator<Item = &PlanEntry> {
        self.whole.iter().flat_map(Plan::waiting)
    }

    /// Each with the plan that it is from. Those that are held back come first.
    pub(super) fn entries(&self) -> impl Iterator<Item = (&Plan, &PlanEntry, bool)> {
        let whole = self.whole.as_ref().unwrap_or(&self.plan);
        let held = self.held_back().map(move |entry| (whole, entry, true));
        held.chain(self.plan.entries.iter().map(|entry| (&self.plan, entry, false)))
    }

    /// The verdict first, then what qualifies it.
    pub fn summary(&self) -> Vec<Shown> {
        let judgement = self.plan.judgement();
        let mut lines = judgement.sentences;
        lines[0] = Shown::from(judgement.safety.label()) + ": " + &lines[0];
        if let Some(first) = self.report.first_error() {
            let errors = count(self.report.errors, "error", "errors");
            lines.insert(
                1,
                Shown::new(format!(
                    "It has {errors}. Line {}: {}",
                    first.position.line, first.finding.message
                )),
            );
        }
        let accepted =
            self.open().filter(|scope| self.accepted.contains(scope)).collect::<HashSet<_>>().len();
        lines.extend((accepted > 0).then(|| {
            Shown::new(format!("{} accepted.", count(accepted, "breaking change is", "breaking changes are")))
        }));
        lines.push(self.plan.deployed.basis() + ".");
        lines.extend(self.notes.iter().cloned());
        lines
    }
}
