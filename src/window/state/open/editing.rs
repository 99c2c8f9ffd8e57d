//! The edits that can be made to the open document.
//!
//! The text is the document, so every edit ends as a *splice*: one range of bytes replaced by other text. The
//! *baseline* is the version that edits are compared with and that Revert goes back to. It is usually the
//! deployed one.

use serde_json::Value;

use super::session::Session;
use crate::base::json::Splice;
use crate::base::text::count;
use crate::catalog::check::{Problem, fix_all};
use crate::catalog::document::{Edit, EntryId, EntryText, TypingTarget};
use crate::catalog::proposal::{
    EntryContent, Placement, Proposal, ProposalError, ProposalStep, StartingPoint, starting_entry,
};
use crate::upstream::eigent::{Entry, Field, Scope};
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
    /// Sets these fields of an entry back to the baseline's values.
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

/// An entry as it was before the user began switching its efforts or transports on and off. Switching one
/// back on then restores its place in the list. The order matters because it is part of the entry's digest,
/// the hash that must stay the same for interrupted tasks to resume.
pub struct Toggles {
    id: EntryId,
    before: EntryText,
    /// The session's version number after the last switch. Any other edit changes it, and ends the series.
    stamp: Stamp,
}

impl Operation {
    pub fn apply(self, session: &mut Session, toggles: &mut Option<Toggles>) -> EditResult {
        let mut result = EditResult::default();
        match self {
            Self::Field(id, edit) => edit_field(session, id, &edit, toggles),
            Self::CatalogRevision(value) => {
                if let Some(splice) = session.document.splice_to_set_top_level("revision", &value) {
                    let typing = Some(TypingTarget::CatalogRevision);
                    splice_unless_broken(session, &splice, "Change the catalog's revision", typing);
                }
            }
            Self::Source(splice) => type_in_source(session, &splice),
            Self::Replace(splice) => {
                session.splice(&splice, "Replace text", None);
            }
            Self::Propose(proposal) => match propose(session, &proposal) {
                Ok(scopes) => result.scopes = scopes,
                Err(error) => result.notice = Some(format!("Nothing was changed. {error}")),
            },
            Self::Fix(problem) => fix(session, &problem),
            Self::FixAll => {
                let mut fixed = session.document.clone();
                let fix_count = fix_all(&mut fixed, &session.rules);
                session.set_text(fixed.text(), "Apply the safe fixes");
                result.notice = Some(format!("Applied {}.", count(fix_count, "safe fix", "safe fixes")));
            }
            Self::RevertFields(id, fields) => {
                if let Some(splice) = reverting_fields(session, id, fields) {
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
        // Undo and redo change the document directly, so what depends on it has to be worked out again.
        if result.offset.is_some() {
            session.derive();
        }
        result
    }
}

/// While the syntax is broken, the places of the entries are only guesses, so nothing is written to them.
///
/// Edits with the same `typing` are joined into one undo step, and an edit with `None` is a step of its own.
fn splice_unless_broken(session: &mut Session, splice: &Splice, label: &str, typing: Option<TypingTarget>) {
    if !session.document.is_broken() {
        session.splice(splice, label, typing);
    }
}

/// Returns the entries that were written or removed.
fn propose(session: &mut Session, proposal: &Proposal) -> Result<Vec<Scope>, ProposalError> {
    let vetted = proposal.vet(&session.document, &session.rules, session.models())?;
    let splice = vetted.splice();
    let scopes = vetted.scopes();
    session.splice(&splice, &proposal.label, None);
    Ok(scopes)
}

fn edit_field(session: &mut Session, id: EntryId, edit: &Edit, toggles: &mut Option<Toggles>) {
    let Some(written_entry) = session.document.written_entry(id) else { return };
    let before_this_edit = session.document.entry_text(written_entry);
    // If the user has just switched off low and then high, this is the entry as it was with both still on.
    let before_series = match toggles.take() {
        Some(toggles) if toggles.id == id && toggles.stamp == session.stamp => Some(toggles.before),
        _ => None,
    };

    // An effort that is switched back on takes the place and the mapping that it had in one of these.
    let mut earlier_versions = Vec::new();
    if let Some(text) = &before_series {
        earlier_versions.push(text.clone());
    }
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

    if matches!(edit, Edit::SupportEffort(..) | Edit::DeclareTransport(..)) {
        // A switch continues the series of switches, or starts one.
        let before = before_series.unwrap_or(before_this_edit);
        *toggles = Some(Toggles { id, before, stamp: session.stamp });
    }
}

fn field_of(edit: &Edit) -> Field {
    match edit {
        Edit::Set(field, _) => *field,
        Edit::SupportEffort(..) => Field::Efforts,
        Edit::SendAs(..) | Edit::SendAsAsked(_) => Field::Mapping,
        Edit::DeclareTransport(..) => Field::Transports,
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

fn fix(session: &mut Session, problem: &Problem) {
    // A problem's offsets hold only for the version of the text in which it was found.
    if !still_has(session, problem) {
        return;
    }
    if let Some(splice) = problem.fix_splice(&session.document, &session.rules) {
        session.splice(&splice, &format!("Fix {}", problem.finding.code.as_str()), None);
    }
}

fn still_has(session: &Session, problem: &Problem) -> bool {
    let is_same = |other: &Problem| other.span() == problem.span() && other.finding == problem.finding;
    if session.checked.report.problems.iter().any(is_same) {
        return true;
    }
    // The report lists only so many problems, so the entry is asked too.
    let written_entry = problem.entry.and_then(|id| session.document.written_entry(id));
    written_entry.is_some_and(|written_entry| session.problems_of(written_entry).iter().any(is_same))
}

fn reverting_fields(session: &Session, id: EntryId, fields: &[Field]) -> Option<Splice> {
    let written_entry = session.document.written_entry(id)?;
    let baseline = session.baseline();
    // The first lookup goes by the entry's present name or its id. The second also tries the name that the
    // entry had when the file was opened.
    let baseline_entry = baseline.matching_entry(written_entry).or(session.baseline_entry(id))?;
    let baseline_text = baseline.document.entry_text(baseline_entry);

    let mut text = session.document.entry_text(written_entry);
    for &field in fields {
        if text.value(field) != baseline_text.value(field) {
            text.copy_field(field, &baseline_text);
        }
    }
    Some(session.document.splice_to_rewrite(written_entry, &text))
}

/// Adds an ordinary entry to start from, on the same platform as the entry `near` it.
pub fn blank_entry(session: &Session, near: Option<&Entry>) -> Proposal {
    let platform = near.map_or("azure", |entry| &entry.platform);
    let name = session.document.free_name(platform, "new-model");
    Proposal::add([starting_entry(&StartingPoint::usual_efforts(), platform, &name, session.models()).entry])
}

/// Replaces a newly added entry by one for the model that it runs. Its platform and name stay.
pub fn rebased_entry(session: &Session, id: EntryId, starting_point: &StartingPoint) -> Option<Proposal> {
    let (platform, name) = session.document.written_entry(id)?.parsed.names();
    let entry = starting_entry(starting_point, platform, name, session.models()).entry;
    let step = ProposalStep::Write(Placement::Over(id), EntryContent::Entry(entry.into()));
    Some(Proposal { label: "Choose the model".to_owned(), steps: vec![step] })
}

/// Takes back the change to one entry.
pub fn reverting(session: &Session, scope: &Scope) -> Proposal {
    // The baseline may have several versions, and the plan knows which one this change was judged against.
    let version = match session.plan.find(scope) {
        Some(entry) => session.plan.version_of(entry),
        None => session.baseline(),
    };
    Proposal::restore([scope], &version.document, &session.document)
}

/// Takes back a change to the catalog's top-level revision.
pub fn reverting_revision(session: &Session) -> Proposal {
    match session.comparison().moved_revision() {
        Some(revision) => Proposal::revision(&revision.before),
        None => Proposal::default(),
    }
}

/// After a rename, puts the baseline's entry back beside the renamed one, so that its tasks still resume.
pub fn keeping_old_name(session: &Session, renamed: EntryId) -> Option<Proposal> {
    let old = session.baseline_entry(renamed)?;
    let step = ProposalStep::Write(
        Placement::After(renamed),
        EntryContent::Text(session.baseline().document.entry_text(old)),
    );
    Some(Proposal { label: "Keep the old name too".to_owned(), steps: vec![step] })
}
