//! When each command is enabled, and when a menu shows it with a tick.
//!
//! The open document is either a *catalog*, which has a list of entries, or an *override*, which is a single
//! entry. For example, with one invalid entry of a catalog selected, Rename and Remove are enabled, but
//! Duplicate isn't.
//!
//! A `Scene` is a read-only view of the window's state, and its `session` is the open document.

use super::command::Command;
use crate::catalog::plan::Gate;
use crate::tools::verify;
use crate::window::state::{Page, Scene, Session};

impl Command {
    pub fn is_enabled(self, scene: &Scene) -> bool {
        let session = scene.session;
        let document = &session.document;
        let problems = &session.checked.report.problems;
        match self {
            // Commands on the edits.
            Self::Save => session.can_save(),
            Self::Discard => session.is_edited(),
            Self::Undo => scene.undo.is_some(),
            Self::Redo => scene.redo.is_some(),

            // Commands on entries and their problems.
            Self::Add | Self::Register => document.has_models_list(),
            Self::SelectAll => shows_entry_list(scene),
            Self::Duplicate | Self::SelectAlike => shows_entry_list(scene) && shows_one_valid_entry(scene),
            Self::Remove => has_selection_in_list(scene),
            Self::Rename => shows_one_entry(scene),
            Self::InspectEntry => shows_one_valid_entry(scene),
            Self::Verify => {
                // A build can leave Verify out.
                verify::AVAILABLE && (shows_one_valid_entry(scene) || has_selection_in_list(scene))
            }
            // On the Inspect page, the override is made for the page's question, and needs no selected entry.
            Self::TryOverride if scene.page == Page::Inspect => true,
            Self::TryOverride => shows_one_valid_entry(scene) && document.is_catalog(),
            Self::AddToCatalog => shows_one_valid_entry(scene) && !document.is_catalog(),
            Self::NextProblem | Self::ToggleProblems => !problems.is_empty(),
            Self::FixAll => problems.iter().any(|problem| problem.has_certain_fix()),

            // Commands about tasks, the team and this machine.
            Self::RevertCosmetic => has_cosmetic_edits(session) && !document.is_broken(),
            // This records breaking changes as accepted by the team.
            Self::Record => has_breaking_changes_to_record(session),
            // This writes `modelcap.toml`.
            Self::WriteProject => session.path.is_some() && document.is_catalog(),
            Self::ExportTasks => session.plan.interrupted_tasks.is_some(),
            // A journal is Eigent's database of tasks. These are the ones that the user has chosen.
            Self::ForgetJournals => !scene.references.journals.is_empty(),
            Self::ApplyHere | Self::ReadJournal => document.is_catalog(),
            Self::UndoApply => scene.machine.can_undo_apply,
            // This brings back earlier versions of entries, so that blocked tasks can resume.
            Self::Restore => scene.history.history().is_some_and(|history| history.blocked_task_count() > 0),

            // Commands that belong to one page.
            Self::CopyAnswer(_) | Self::CopyOverride => scene.page == Page::Inspect,
            Self::SaveOverride | Self::DropOverride => scene.page == Page::Inspect,
            Self::Sync => scene.page == Page::Import && document.has_models_list(),
            Self::VerifyAllListed => verify::AVAILABLE && scene.page == Page::Import,
            Self::CopyReply => scene.page == Page::Explain,
            _ => true,
        }
    }

    /// Whether a menu ticks the command. It is `None` for a command that doesn't stand for a state.
    pub fn is_ticked(self, scene: &Scene) -> Option<bool> {
        match self {
            Self::GroupByBase => Some(scene.place.list.is_grouped),
            Self::Theme(theme) => Some(scene.machine.settings.theme == theme),
            Self::Page(page) if Page::TABS.contains(&page) => Some(scene.page.tab() == Some(page)),
            Self::Release(release) => Some(scene.machine.chosen_release() == release),
            _ => None,
        }
    }
}

/// Whether the Catalog page is showing, and the document has a list that entries can be added to.
fn shows_entry_list(scene: &Scene) -> bool {
    scene.page == Page::Catalog && scene.session.document.has_models_list()
}

/// Whether an entry is selected that the list's filter doesn't hide.
fn has_selection_in_list(scene: &Scene) -> bool {
    // The targets are the entries that a command would act on.
    shows_entry_list(scene) && !scene.targets().is_empty()
}

/// Whether exactly one entry is selected on the Catalog page, valid or not.
fn shows_one_entry(scene: &Scene) -> bool {
    shows_readable_document(scene)
        && scene.selected_written_entry().is_some()
        && !scene.place.selection.is_many()
}

/// Whether exactly one entry is selected on the Catalog page, and it is valid.
fn shows_one_valid_entry(scene: &Scene) -> bool {
    // `selected_entry` is `None` if several entries are selected, or if the selected one is invalid.
    shows_readable_document(scene) && scene.selected_entry().is_some()
}

/// Whether the Catalog page is showing, and the document's syntax isn't broken.
fn shows_readable_document(scene: &Scene) -> bool {
    scene.page == Page::Catalog && !scene.session.document.is_broken()
}

/// Whether an edit changes a digest, the fingerprint that a task needs in order to resume, although every
/// request stays the same. A new revision of the whole catalog is such an edit.
fn has_cosmetic_edits(session: &Session) -> bool {
    let comparison = session.comparison();
    comparison.changed_top_level_revision().is_some()
        || comparison.changed_or_removed().iter().any(|change| change.is_cosmetic())
}

/// Whether the plan, which is the review of the edits, won't go on without approval and has changes that the
/// user could accept. The file must be valid and on disk.
fn has_breaking_changes_to_record(session: &Session) -> bool {
    let plan = &session.plan;
    if session.path.is_none() || plan.is_rejected {
        return false;
    }
    plan.gate() == Gate::Stop && !plan.scopes_needing_approval().is_empty()
}
