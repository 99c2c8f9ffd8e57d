//! Puts together the edits behind buttons such as Add and Revert. Each is a [`Proposal`], a labelled list of
//! steps that changes nothing until it is applied as an `Operation::Propose`.
//!
//! For example, Add beside an entry on `openai` proposes an entry called `new-model` on that platform. The
//! *baseline* is the version that edits are compared with and that Revert goes back to. A *scope* is an
//! entry's platform and model.

use super::session::Session;
use crate::catalog::document::EntryId;
use crate::catalog::proposal::{
    EntryContent, Placement, Proposal, ProposalStep, StartingPoint, starting_entry,
};
use crate::upstream::eigent::{Entry, Scope};

/// Adds an ordinary entry to start from, on the same platform as the entry `near` it.
pub fn blank_entry(session: &Session, near: Option<&Entry>) -> Proposal {
    let platform = near.map_or("azure", |entry| &entry.platform);
    let name = session.document.free_name(platform, "new-model");
    Proposal::add([starting_entry(&StartingPoint::usual_efforts(), platform, &name, session.models()).entry])
}

/// Makes a newly added entry again, once the user has said which model it runs. For example,
/// `azure/new-model` keeps its name and gets the efforts of gpt-5.5.
pub fn entry_remade_for(session: &Session, id: EntryId, starting_point: &StartingPoint) -> Option<Proposal> {
    let (platform, name) = session.document.written_entry(id)?.parsed.names();
    let entry = starting_entry(starting_point, platform, name, session.models()).entry;
    let step = ProposalStep::Write(Placement::Over(id), EntryContent::Entry(entry.into()));
    Some(Proposal { label: "Choose the model".to_owned(), steps: vec![step] })
}

/// Takes back the change to one entry.
pub fn reverting(session: &Session, scope: &Scope) -> Proposal {
    // The plan lists the changes that the user sees. It may have compared this entry with the file on disk
    // rather than with the baseline, and Revert has to go back to what was shown.
    let version = match session.plan.find(scope) {
        Some(entry) => session.plan.version_of(entry),
        None => session.baseline(),
    };
    Proposal::restore([scope], &version.document, &session.document)
}

/// Takes back a change to the catalog's top-level revision.
pub fn reverting_revision(session: &Session) -> Proposal {
    match session.comparison().changed_top_level_revision() {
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
