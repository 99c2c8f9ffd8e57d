//! Checks of what the window shows that don't depend on the wording of a whole sentence.

use crate::catalog::plan::{Plan, Safety};
use crate::window::state::{Dialog, PendingSave};
use crate::window::tests::User;

impl User {
    /// Runs frames until `text` is on the screen.
    pub fn waits_for(&mut self, text: &str) {
        self.wait_until(|user| user.screen().contains(text));
    }

    /// Whether one line of the screen holds all of `parts`, in any order.
    pub fn has_line_with(&self, parts: &[&str]) -> bool {
        self.screen().lines().any(|line| parts.iter().all(|part| line.contains(part)))
    }

    /// The verdict on the open file's changes, which the Review button shows.
    pub fn plan_safety(&self) -> Safety {
        self.app().document.session.judgement.safety
    }

    /// The save that the top dialog is asking about, if any.
    pub fn save_in_question(&self) -> Option<&PendingSave> {
        match self.app().dialogs.last() {
            Some(Dialog::Review { review, .. }) => review.save.as_deref(),
            _ => None,
        }
    }

    /// The plan that the Review sheet shows: that of a save that waits for a yes, or else the open file's.
    pub fn reviewed_plan(&self) -> &Plan {
        match self.save_in_question() {
            Some(save) => &save.plan,
            None => &self.app().document.session.plan,
        }
    }

    /// Checks that the Review sheet warns of `count` interrupted tasks that won't resume.
    #[track_caller]
    pub fn sees_blocked_tasks(&self, count: usize) {
        let plan = self.reviewed_plan();
        assert_eq!(plan.blocked_task_count(), count);
        self.sees(plan.judgement().headline());
    }
}
