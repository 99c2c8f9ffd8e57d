//! What a change to the catalog does to the interrupted tasks: whether each one resumes before the change and
//! after it. `resume_judge` works these verdicts out, and this file holds and classifies them.
//!
//! A task that can't resume is *blocked*. The tasks come from *journals*, which are Eigent's databases of
//! tasks or reports from the team's laptops.
//!
//! | Before          | After   | The task is                 |
//! | --------------- | ------- | --------------------------- |
//! | resumes         | blocked | newly blocked, and affected |
//! | can't be judged | blocked | newly blocked, and affected |
//! | blocked         | resumes | unblocked, and affected     |
//! | blocked         | blocked | already blocked             |
//!
//! "Before" is what happens on the task's own laptop, which may be *behind* the team's catalog.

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
    /// Whether the task would resume after all if its user has set `api_mode`, which forces one API. The
    /// journal doesn't record that setting.
    pub(super) depends_on_api_mode: bool,
    /// Whether the task resumes today only because its laptop is behind.
    pub(super) is_laptop_behind: bool,
    /// Whether an earlier commit or command edited the task's entry, and its laptop just hasn't got that edit
    /// yet. The change that is being judged isn't to blame then, and the task doesn't count as affected by
    /// it.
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
