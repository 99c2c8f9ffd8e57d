//! Takes this machine as near to a *wanted* catalog as its interrupted tasks allow. The result is a
//! [`Rollout`], which says what would be written.
//!
//! For example, the team's new file changes two entries, and a task needs the old version of one. That change
//! *waits*, and the other goes into *the copy*, which is the catalog file that Modelcap writes for Eigent to
//! read.
//!
//! A rollout has two plans, each a review of what a change does to tasks. `requested_plan` covers both
//! changes, and `plan` only the one that goes ahead. Its `switch` is the pending write.

use super::approval::EntryApproval;
use super::editing::rewritten_as;
use super::judging::{Judge, Judged};
use super::personal::personal_entries;
use super::request::ApplyRequest;
use super::rollout::Rollout;
use super::safe_step::SafeStep;
use super::stop_reasons::{failing_personal_entries, stop_for_entries};
use super::wanted_state::WantedState;
use crate::base::error::ErrorMessage;
use crate::catalog::check::{CheckedCatalog, ProblemReport};
use crate::catalog::document::Document;
use crate::catalog::plan::Plan;
use crate::system::applied::AppliedState;
use crate::upstream::eigent::Catalog;

/// The copy as it would be written.
struct NewCopy {
    text: String,
    /// Its problems.
    report: ProblemReport,
    /// What changes from the catalog in use to this copy.
    plan: Plan,
}

impl Judge<'_> {
    /// The rollout that takes as much of `wanted` as the machine's tasks allow. `applied` is what is on disk
    /// now, and `entry_approval` says which entries' risks the user has agreed to.
    pub(super) fn move_towards(
        &self,
        wanted: WantedState,
        request: &ApplyRequest,
        applied: AppliedState,
        entry_approval: &EntryApproval,
    ) -> Result<Judged, ErrorMessage> {
        // 1. Hold back what has to wait. `new_catalog` is the rest.
        let SafeStep { new_catalog, waits, mut requested_plan } =
            self.safe_step(&wanted, &applied, entry_approval);

        // 2. Prepare the write. The layers, which are the team's file and this machine's *personal* entries,
        //    are stored with the copy for next time.
        let copy = self.new_copy(&wanted.team, &new_catalog);
        let personal = personal_entries(&wanted.layers, &wanted.team.valid_catalog());
        let switch = applied.switch_to(&copy.text, wanted.layers, &self.setup.local().home)?;

        // 3. Look for a reason to write nothing at all, such as entries that would vanish without approval.
        let unapproved_removals = wanted.unapproved_removals;
        let failing = failing_personal_entries(request, &requested_plan, entry_approval);
        let stop = self
            .stop_for_machine(&copy.report, &switch)
            .or_else(|| stop_for_entries(&unapproved_removals, &failing, &waits));

        // 4. All is decided. This only makes the plan show which changes still need the user's approval.
        requested_plan.allow_all_except(|scope| {
            waits.involves(scope) || unapproved_removals.contains(scope) || failing.contains(scope)
        });

        let rollout = Rollout {
            requested_plan,
            waits,
            stop,
            personal,
            // These two don't affect what is written, and are only reported.
            made_personal: wanted.made_personal,
            shared_file: wanted.shared_file,
            ..self.basic_rollout(copy.plan, copy.report, switch)
        };
        Ok(Judged { rollout, new_catalog })
    }

    /// Makes the copy from the team's file, with the fewest edits that turn that into `new_catalog`.
    fn new_copy(&self, team_file: &Document, new_catalog: &Catalog) -> NewCopy {
        let text = rewritten_as(team_file, new_catalog);
        let checked = self.check_copy(&text);
        let mut plan = self.setup.review(self.in_use.baseline(), &checked);
        // Whatever is left in the copy goes ahead.
        plan.allow_all();
        NewCopy { text, report: checked.report, plan }
    }

    /// Checks the new copy. The built-in entries are merged in already, so the warnings about them are off.
    fn check_copy(&self, text: &str) -> CheckedCatalog {
        let copy = Document::new(text);
        let checker = self.setup.checker();
        CheckedCatalog::new(&copy, checker.with_built_in_supplied().run(&copy, self.setup.rules()))
    }
}
