//! What a change to the catalog does to the interrupted tasks: whether each one resumes before the change and
//! after it. `resume_judge` works these verdicts out, and this file holds and classifies them.
//!
//! A task that can't resume is *blocked*. The tasks come from *journals*, which are Eigent's databases of
//! tasks or reports from the team's laptops.
//!
//! | Before  | After   | The task is                 |
//! | ------- | ------- | --------------------------- |
//! | resumes | blocked | newly blocked, and affected |
//! | blocked | resumes | unblocked, and affected     |
//! | blocked | blocked | already blocked             |
//!
//! A laptop is *behind* if it still has an older catalog than the team's. A task that resumes there is newly
//! blocked once the laptop gets the new file, even if the entry that it needs was edited last week.

use std::sync::Arc;

use foldhash::HashMap;

use crate::upstream::eigent::Scope;
use crate::upstream::eigent::resume::{ResumeVerdict, Task};

/// What a change does to one interrupted task.
#[derive(Clone, Debug)]
pub struct TaskImpact {
    pub task: Arc<Task>,
    /// Whether the task resumes before the change, with the catalog that its machine has. `None` if that
    /// can't be judged.
    pub before: Option<ResumeVerdict>,
    /// Whether the task resumes after the change. `None` if that can't be judged.
    pub after: Option<ResumeVerdict>,
    /// Sentences that qualify the two verdicts.
    pub notes: Vec<&'static str>,
    /// Whether the task is blocked only if its model's settings have no `api_mode`, which forces one API. The
    /// journal doesn't say whether they have one.
    pub(super) depends_on_api_mode: bool,
    /// Whether the task resumes today only because its laptop is behind.
    pub(super) is_laptop_behind: bool,
    /// Whether the laptop is behind, and one command or commit is being judged that doesn't touch the task's
    /// entry. An earlier one is then to blame, so the task doesn't count as affected by this one.
    pub(super) is_due_to_earlier_step: bool,
}

impl TaskImpact {
    /// Whether the task won't resume after the change, for whatever reason.
    fn is_blocked(&self) -> bool {
        self.after == Some(ResumeVerdict::Blocked)
    }

    /// Whether this change gives the task another verdict.
    fn is_affected(&self) -> bool {
        self.before != self.after && !self.is_due_to_earlier_step
    }

    /// Whether this change is the reason that the task won't resume.
    pub(super) fn is_newly_blocked(&self) -> bool {
        self.is_blocked() && self.is_affected()
    }

    /// Whether the task is blocked both before and after the change.
    pub(super) fn is_already_blocked(&self) -> bool {
        self.is_blocked() && self.before == self.after
    }

    /// Whether the task won't resume, but an earlier command or commit is the reason, and not this change.
    pub(super) fn is_blocked_by_earlier_step(&self) -> bool {
        self.is_blocked() && self.is_due_to_earlier_step
    }

    /// Whether this change lets the task resume again.
    pub fn is_unblocked(&self) -> bool {
        let is_known_to_resume = self.after.is_some() && !self.is_blocked();
        self.before == Some(ResumeVerdict::Blocked) && is_known_to_resume
    }

    fn group(&self) -> Group {
        if self.is_newly_blocked() {
            Group::NewlyBlocked
        } else if self.is_affected() {
            Group::OtherwiseAffected
        } else {
            Group::Unaffected
        }
    }

    /// All the notes as one text. `None` if there are none.
    pub fn note(&self) -> Option<String> {
        if self.notes.is_empty() { None } else { Some(self.notes.join(" ")) }
    }
}

/// The groups into which the tasks are sorted, in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    NewlyBlocked,
    /// The change gives the task another verdict without blocking it.
    OtherwiseAffected,
    Unaffected,
}

/// What a change does to all the interrupted tasks.
#[derive(Clone, Debug, Default)]
pub struct ResumeImpact {
    /// First come the tasks that the change blocks, then the others that it affects, and then the rest.
    pub tasks: Vec<TaskImpact>,
    /// How many tasks at the start of `tasks` are newly blocked.
    newly_blocked_count: usize,
    /// How many tasks at the start of `tasks` are affected, including the newly blocked ones.
    affected_count: usize,
    /// For each platform and model, the indices of its tasks in `tasks`.
    indices_by_scope: HashMap<Scope, Vec<usize>>,
    /// How many journals were read.
    pub(super) journal_count: usize,
}

impl ResumeImpact {
    pub(super) fn new(mut impacts: Vec<TaskImpact>, journal_count: usize) -> Self {
        impacts.sort_by_key(TaskImpact::group);

        let mut indices_by_scope: HashMap<Scope, Vec<usize>> = HashMap::default();
        for (index, impact) in impacts.iter().enumerate() {
            if let Some(scope) = impact.task.scope() {
                indices_by_scope.entry(scope).or_default().push(index);
            }
        }

        Self {
            newly_blocked_count: impacts.partition_point(TaskImpact::is_newly_blocked),
            affected_count: impacts.partition_point(TaskImpact::is_affected),
            tasks: impacts,
            indices_by_scope,
            journal_count,
        }
    }

    /// The tasks that won't resume because of this change.
    pub fn newly_blocked(&self) -> &[TaskImpact] {
        &self.tasks[..self.newly_blocked_count]
    }

    /// The tasks to which this change gives another verdict, whether better or worse.
    pub fn affected(&self) -> &[TaskImpact] {
        &self.tasks[..self.affected_count]
    }

    /// The tasks on one model.
    pub(super) fn tasks_on(&self, scope: &Scope) -> impl Iterator<Item = &TaskImpact> {
        let indices = self.indices_by_scope.get(scope).map(Vec::as_slice).unwrap_or_default();
        indices.iter().map(|&index| &self.tasks[index])
    }

    pub(super) fn newly_blocked_count_on(&self, scope: &Scope) -> usize {
        self.tasks_on(scope).filter(|impact| impact.is_newly_blocked()).count()
    }

    /// How many of the tasks meet a condition.
    pub fn count(&self, condition: impl Fn(&TaskImpact) -> bool) -> usize {
        self.tasks.iter().filter(|impact| condition(impact)).count()
    }
}
