//! Applies an [`Operation`], which is one edit by the user, to the open document.
//!
//! The text is the document, so an edit comes down to a *splice*: one range of bytes replaced by other text.
//! For example, switching off `max` in an entry's form rewrites that entry's text without it, as one undo
//! step. The [`Session`] holds the text, its undo history and its problems.

use serde_json::Value;

use super::session::Session;
use crate::base::json::Splice;
use crate::base::text::count;
use crate::catalog::check::{Problem, fix_all};
use crate::catalog::document::{Edit, EntryId, EntryText, TypingTarget};
use crate::catalog::proposal::{Proposal, ProposalError};
use crate::upstream::eigent::{Field, Scope};
use crate::window::state::memo::Stamp;

/// A change of more bytes than this on the JSON tab is taken for a paste or a cut, and not for a keystroke.
const MAX_KEYSTROKE_BYTES: usize = 8;

/// One edit. Each is one undo step, except that keystrokes in the same place are joined.
#[derive(Clone, Debug)]
pub enum Operation {
    /// An edit in an entry's form.
    Field(EntryId, Edit),
    CatalogRevision(Value),
    /// Typing on the JSON tab.
    Source(Splice),
    /// Find and replace on the JSON tab.
    Replace(Splice),
    /// An edit that Modelcap has put together, such as adding entries.
    Propose(Proposal),
    Fix(Problem),
    /// Applies every safe fix.
    FixAll,
    /// Sets these fields of an entry back to their values in the baseline, which is the version that edits
    /// are compared with.
    RevertFields(EntryId, &'static [Field]),
    /// Discards every unsaved edit.
    Discard,
    Undo,
    Redo,
}

/// What the window should show after an edit.
#[derive(Debug, Default)]
pub struct EditResult {
    /// Set if the user can't see what happened.
    pub notice: Option<String>,
    /// The platform and model of each entry that was written or removed.
    pub scopes: Vec<Scope>,
    /// The byte offset at which an undo or a redo changed the text.
    pub offset: Option<usize>,
}

/// A series of toggles, which switch one entry's efforts or transports on and off. It keeps the entry as it
/// was before, so that switching one back on restores its place in the list. The order matters because it is
/// part of the entry's digest, the hash that must stay the same for interrupted tasks to resume.
pub struct Toggles {
    id: EntryId,
    before: EntryText,
    /// The session's version number after the last toggle. Any other edit changes it, and ends the series.
    stamp: Stamp,
}

impl Toggles {
    /// The entry as it was before the series, if the series is on entry `id` and no other edit has ended it.
    fn text_if_current(self, id: EntryId, stamp: Stamp) -> Option<EntryText> {
        if self.id == id && self.stamp == stamp { Some(self.before) } else { None }
    }
}

impl Operation {
    /// Makes the edit. `toggles` is kept by the caller from one edit to the next.
    pub fn apply(self, session: &mut Session, toggles: &mut Option<Toggles>) -> EditResult {
        let mut result = EditResult::default();
        match self {
            Self::Field(id, edit) => edit_field(session, id, &edit, toggles),
            Self::CatalogRevision(value) => set_catalog_revision(session, &value),
            Self::Source(splice) => type_in_source(session, &splice),
            Self::Replace(splice) => {
                session.splice(&splice, "Replace text", None);
            }
            Self::Propose(proposal) => match propose(session, &proposal) {
                Ok(scopes) => result.scopes = scopes,
                Err(error) => result.notice = Some(format!("Nothing was changed. {error}")),
            },
            Self::Fix(problem) => fix(session, &problem),
            Self::FixAll => result.notice = Some(apply_safe_fixes(session)),
            Self::RevertFields(id, fields) => {
                if let Some(splice) = splice_to_revert_fields(session, id, fields) {
                    splice_unless_broken(session, &splice, "Revert a field", None);
                }
            }
            Self::Discard => {
                session.set_text(&session.saved.clone(), "Discard unsaved edits");
                result.notice = Some("Discarded the unsaved edits. Undo brings them back.".to_owned());
            }
            Self::Undo => {
                if session.history.is_next_undo_external() {
                    result.notice =
                        Some("That took back a change made on disk. Redo restores it.".to_owned());
                }
                result.offset = session.history.undo(&mut session.document);
            }
            Self::Redo => result.offset = session.history.redo(&mut session.document),
        }
        // Undo and redo change the text directly, so its problems and the like have to be worked out again.
        if result.offset.is_some() {
            session.derive();
        }
        result
    }
}

/// Rewrites one entry with an edit from its form, and keeps `toggles` up to date.
fn edit_field(session: &mut Session, id: EntryId, edit: &Edit, toggles: &mut Option<Toggles>) {
    let Some(written_entry) = session.document.written_entry(id) else { return };
    let before_this_edit = session.document.entry_text(written_entry);
    // If the user has just switched off low and then high, this is the entry as it was with both still on.
    let before_toggles = toggles.take().and_then(|toggles| toggles.text_if_current(id, session.stamp));

    // An effort that is switched back on takes the place and the mapping that it had before. The text from
    // before the toggles is asked first, and then the file as it was opened.
    let mut earlier_versions = Vec::new();
    earlier_versions.extend(before_toggles.clone());
    if let Some(entry_when_opened) = session.opened.matching_entry(written_entry) {
        earlier_versions.push(session.opened.document.entry_text(entry_when_opened));
    }
    let mut text = before_this_edit.clone();
    text.edit(edit, &earlier_versions);

    let field = field_of(edit);
    let is_text_field = matches!(field, Field::Platform | Field::Model | Field::Revision);
    let typing = if is_text_field { Some(TypingTarget::Field(id, field)) } else { None };
    let splice = session.document.splice_to_rewrite(written_entry, &text);
    splice_unless_broken(session, &splice, &format!("Change {}", field.key()), typing);

    let is_toggle = matches!(
        edit,
        Edit::AddEffort(_) | Edit::RemoveEffort(_) | Edit::AddTransport(_) | Edit::RemoveTransport(_)
    );
    if is_toggle {
        // This continues the series of toggles, or starts one.
        let before = before_toggles.unwrap_or(before_this_edit);
        *toggles = Some(Toggles { id, before, stamp: session.stamp });
    }
}

fn field_of(edit: &Edit) -> Field {
    match edit {
        Edit::Set(field, _) => *field,
        Edit::AddEffort(_) | Edit::RemoveEffort(_) => Field::Efforts,
        Edit::SendAs(..) | Edit::SendAsAsked(_) => Field::Mapping,
        Edit::AddTransport(_) | Edit::RemoveTransport(_) => Field::Transports,
    }
}

fn set_catalog_revision(session: &mut Session, value: &Value) {
    if let Some(splice) = session.document.splice_to_set_top_level("revision", value) {
        let typing = Some(TypingTarget::CatalogRevision);
        splice_unless_broken(session, &splice, "Change the catalog's revision", typing);
    }
}

fn type_in_source(session: &mut Session, splice: &Splice) {
    // Undo goes back one line or one paste at a time.
    let is_keystroke = splice.text.len().max(splice.range.len()) <= MAX_KEYSTROKE_BYTES;
    if splice.text.contains('\n') || !is_keystroke {
        session.history.end_typing();
    }
    session.splice(splice, "Type in the source", Some(TypingTarget::Source));
}

/// Applies a proposal if it passes its checks. Returns the entries that were written or removed.
fn propose(session: &mut Session, proposal: &Proposal) -> Result<Vec<Scope>, ProposalError> {
    let vetted = proposal.vet(&session.document, &session.rules, session.models())?;
    let splice = vetted.splice();
    let scopes = vetted.scopes();
    session.splice(&splice, &proposal.label, None);
    Ok(scopes)
}

fn fix(session: &mut Session, problem: &Problem) {
    // A problem's offsets hold only for the version of the text in which it was found.
    if !still_has(session, problem) {
        return;
    }
    if let Some(splice) = problem.fix_splice(&session.document, &session.rules) {
        session.splice(&splice, &format!("Fix {}", problem.finding.code.as_str()), None);
    }
}

/// Whether the present text has this very problem, at the same offsets.
fn still_has(session: &Session, problem: &Problem) -> bool {
    let is_same = |other: &Problem| other.span() == problem.span() && other.finding == problem.finding;
    if session.checked.report.problems.iter().any(is_same) {
        return true;
    }
    // The report lists only so many problems, so the entry is asked too.
    let written_entry = problem.entry.and_then(|id| session.document.written_entry(id));
    written_entry.is_some_and(|written_entry| session.problems_of(written_entry).iter().any(is_same))
}

/// Applies every safe fix as one undo step, and returns the notice that says how many there were.
fn apply_safe_fixes(session: &mut Session) -> String {
    let mut fixed = session.document.clone();
    let fix_count = fix_all(&mut fixed, &session.rules);
    session.set_text(fixed.text(), "Apply the safe fixes");
    format!("Applied {}.", count(fix_count, "safe fix", "safe fixes"))
}

/// The splice that copies these fields from the baseline. `None` if either version lacks the entry.
fn splice_to_revert_fields(session: &Session, id: EntryId, fields: &[Field]) -> Option<Splice> {
    let written_entry = session.document.written_entry(id)?;
    let baseline = session.baseline();
    let baseline_entry = match baseline.matching_entry(written_entry) {
        Some(same_entry) => same_entry,
        // The user may have renamed the entry. This looks for the name that it had when the file was opened.
        None => session.baseline_entry(id)?,
    };
    let baseline_text = baseline.document.entry_text(baseline_entry);

    let mut text = session.document.entry_text(written_entry);
    for &field in fields {
        if text.value(field) != baseline_text.value(field) {
            text.copy_field(field, &baseline_text);
        }
    }
    Some(session.document.splice_to_rewrite(written_entry, &text))
}

/// Applies a splice, unless the syntax is broken, since the places of the entries are then only guesses.
///
/// Edits with the same `typing` are joined into one undo step, and an edit with `None` is a step of its own.
fn splice_unless_broken(session: &mut Session, splice: &Splice, label: &str, typing: Option<TypingTarget>) {
    if !session.document.is_broken() {
        session.splice(splice, label, typing);
    }
}
