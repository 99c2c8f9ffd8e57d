//! What can be done to the open text, and turning each such operation into a splice.

use serde_json::Value;

use super::session::Session;
use crate::base::json::Splice;
use crate::base::text::count;
use crate::catalog::check::{Problem, fix_all};
use crate::catalog::document::{Edit, EntryId, EntryText, Typing};
use crate::catalog::proposal::{
    Base, EntryContent, Placement, Proposal, ProposalError, Step, starting_entry,
};
use crate::upstream::eigent::{Entry, Field, Scope};
use crate::window::state::memo::Stamp;

/// Each is one undo step, but for a run of keystrokes.
#[derive(Clone, Debug)]
pub enum Operation {
    Field(EntryId, Edit),
    CatalogRevision(Value),
    Source(Splice),
    Replace(Splice),
    Propose(Proposal),
    Fix(Problem),
    FixAll,
    RevertFields(EntryId, &'static [Field]),
    /// Discards every unsaved edit.
    Discard,
    Undo,
    Redo,
}

/// What the window should show after an operation.
#[derive(Debug, Default)]
pub struct EditResult {
    /// For when the result does not speak for itself.
    pub notice: Option<String>,
    /// The names that were written or taken away.
    pub scopes: Vec<Scope>,
    /// Where an undo or a redo changed the text.
    pub offset: Option<usize>,
}

/// An entry as it was before the present run of toggles, so that toggling back restores its order and its digest.
pub struct Toggles {
    id: EntryId,
    before: EntryText,
    /// The version that the last toggle made.
    stamp: Stamp,
}

impl Operation {
    pub fn apply(self, session: &mut Session, toggles: &mut Option<Toggles>) -> EditResult {
        let mut result = EditResult::default();
        match self {
            Self::Field(id, edit) => edit_field(session, id, &edit, toggles),
            Self::CatalogRevision(value) => {
                let splice = session.document.set_top_level("revision", &value);
                structural(session, splice, "Change the catalog's revision", Some(Typing::CatalogRevision));
            }
            Self::Source(splice) => type_in_source(session, &splice),
            Self::Replace(splice) => _ = session.splice(&splice, "Replace text", None),
            Self::Propose(proposal) => match propose(session, &proposal) {
                Ok(scopes) => result.scopes = scopes,
                Err(refusal) => result.notice = Some(format!("Nothing was changed. {refusal}")),
            },
            Self::Fix(problem) => fix(session, &problem),
            Self::FixAll => {
                let mut fixed = session.document.clone();
                let fixes = count(fix_all(&mut fixed, &session.rules), "safe fix", "safe fixes");
                session.set_text(fixed.text(), "Apply the safe fixes");
                result.notice = Some(format!("Applied {fixes}."));
            }
            Self::RevertFields(id, fields) => {
                structural(session, reverting_fields(session, id, fields), "Revert a field", None);
            }
            Self::Discard => {
                session.set_text(&session.saved.clone(), "Discard unsaved edits");
                result.notice = Some("Discarded the unsaved edits. Undo brings them back.".to_owned());
            }
            Self::Undo => {
                let notice = "That took back a change made on disk. Redo restores it.";
                result.notice = session.history.is_next_undo_foreign().then(|| notice.to_owned());
                result.offset = session.history.undo(&mut session.document).inspect(|_| session.derive());
            }
            Self::Redo => {
                result.offset = session.history.redo(&mut session.document).inspect(|_| session.derive());
            }
        }
        result
    }
}

/// While the syntax is broken, the places of entries are guesses, and nothing is written to them.
fn structural(session: &mut Session, splice: Option<Splice>, label: &str, typing: Option<Typing>) {
    if let Some(splice) = splice.filter(|_| !session.document.is_broken()) {
        session.splice(&splice, label, typing);
    }
}

fn propose(session: &mut Session, proposal: &Proposal) -> Result<Vec<Scope>, ProposalError> {
    let vetted = proposal.vet(&session.document, &session.rules, session.models())?;
    let (splice, scopes) = (vetted.splice(), vetted.scopes());
    session.splice(&splice, &proposal.label, None);
    Ok(scopes)
}

fn edit_field(session: &mut Session, id: EntryId, edit: &Edit, toggles: &mut Option<Toggles>) {
    let Some(slot) = session.document.slot(id) else { return };
    let before = session.document.entry_text(slot);
    let run = toggles
        .take()
        .filter(|run| (run.id, run.stamp) == (id, session.stamp))
        .map(|run| run.before);
    let opened = session
        .opened
        .slot_for(slot)
        .map(|slot| session.opened.document.entry_text(slot));
    let mut text = before.clone();
    text.edit(edit, &run.iter().cloned().chain(opened).collect::<Vec<_>>());
    let field = match edit {
        Edit::Set(field, _) => *field,
        Edit::Effort(..) => Field::Efforts,
        Edit::Map(..) | Edit::SendAsAsked(_) => Field::Mapping,
        Edit::Transport(..) => Field::Transports,
    };
    let is_typed = matches!(field, Field::Platform | Field::Model | Field::Revision);
    let splice = session.document.rewrite(slot, &text);
    structural(
        session,
        Some(splice),
        &format!("Change {}", field.key()),
        is_typed.then_some(Typing::Field(id, field)),
    );
    if matches!(edit, Edit::Effort(..) | Edit::Transport(..)) {
        *toggles = Some(Toggles { id, before: run.unwrap_or(before), stamp: session.stamp });
    }
}

fn type_in_source(session: &mut Session, splice: &Splice) {
    // Undo goes back a line or a paste at a time.
    if splice.text.contains('\n') || splice.text.len().max(splice.range.len()) > 8 {
        session.history.end_typing();
    }
    session.splice(splice, "Type in the source", Some(Typing::Source));
}

fn fix(session: &mut Session, problem: &Problem) {
    // Offsets hold only for the version in which the problem was found.
    let is_same = |now: &Problem| now.span() == problem.span() && now.finding == problem.finding;
    let own = problem
        .entry
        .and_then(|id| session.document.slot(id))
        .map(|slot| session.problems_of(slot));
    let is_current = own.iter().flatten().chain(&session.checked.report.problems).any(is_same);
    if let Some(splice) = is_current.then(|| problem.splice(&session.document, &session.rules)).flatten() {
        session.splice(&splice, &format!("Fix {}", problem.finding.code.as_str()), None);
    }
}

fn reverting_fields(session: &Session, id: EntryId, fields: &[Field]) -> Option<Splice> {
    let slot = session.document.slot(id)?;
    let earlier = session
        .baseline()
        .document
        .entry_text(session.baseline().slot_for(slot).or(session.former(id))?);
    let mut text = session.document.entry_text(slot);
    for &field in fields {
        if text.value(field) != earlier.value(field) {
            text.restore(field, &earlier);
        }
    }
    Some(session.document.rewrite(slot, &text))
}

/// A plain entry to start from, on the platform of the one that is selected.
pub fn blank_entry(session: &Session, near: Option<&Entry>) -> Proposal {
    let platform = near.map_or("azure", |entry| &entry.platform);
    let name = session.document.free_name(platform, "new-model");
    Proposal::add([starting_entry(&Base::usual_efforts(), platform, &name, session.models()).entry])
}

/// Makes a new entry over for the model that it runs. Its names stay.
pub fn running(session: &Session, id: EntryId, base: &Base) -> Option<Proposal> {
    let (platform, name) = session.document.slot(id)?.reading.names();
    let entry = starting_entry(base, platform, name, session.models()).entry;
    let step = Step::Write(Placement::Over(id), EntryContent::Entry(entry.into()));
    Some(Proposal { label: "Choose the model".to_owned(), steps: vec![step] })
}

pub fn reverting(session: &Session, scope: &Scope) -> Proposal {
    let version = session
        .plan
        .find(scope)
        .map_or(session.baseline(), |entry| session.plan.version_of(entry));
    Proposal::restore([scope], &version.document, &session.document)
}

pub fn reverting_revision(session: &Session) -> Proposal {
    let moved = session.comparison().moved_revision();
    moved.map(|revision| Proposal::revision(&revision.before)).unwrap_or_default()
}

/// Puts the baseline's entry back beside the one that it was renamed to, with the digest that it had.
pub fn keeping_old_name(session: &Session, renamed: EntryId) -> Option<Proposal> {
    let old = session.former(renamed)?;
    let step = Step::Write(
        Placement::After(renamed),
        EntryContent::Text(session.baseline().document.entry_text(old)),
    );
    Some(Proposal { label: "Keep the old name too".to_owned(), steps: vec![step] })
}
