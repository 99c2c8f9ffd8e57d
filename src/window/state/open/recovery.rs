//! Gets unsaved edits back from a *draft*, after a crash.
//!
//! A draft holds three texts: the file as it was `opened`, as it was last `saved`, and as it was `edited`.
//! Their credentials were withheld, and `withheld::restore` takes those from the file on disk again.

use super::outside;
use super::session::Session;
use crate::base::redact::Shown;
use crate::catalog::document::{Document, UndoHistory};
use crate::system::drafts::Draft;
use crate::system::drafts::withheld::{self, RestoredTexts, StoredTexts};
use crate::system::files;
use crate::upstream::eigent::Rules;

pub struct Recovered {
    pub session: Session,
    /// How many values couldn't be recovered. Drafts hold no credentials, so one that was typed and not saved
    /// is lost.
    pub lost_values: usize,
}

/// Rebuilds the session from a draft, and merges in any change that its file has had since.
pub fn recover(draft: Draft, rules: &Rules) -> Recovered {
    let Draft { path, name, saved, edited, opened, is_entry_only, .. } = draft;

    // The values that the draft leaves out are taken from the file.
    let read = path.as_deref().map(files::read);
    let text_on_disk = match &read {
        Some(Ok(file)) => Some(file.text.as_str()),
        _ => None,
    };
    let stored = StoredTexts { opened, saved, edited, is_entry_only };
    let RestoredTexts { versions: texts, belongs_to_file, lost_values } =
        withheld::restore(stored, text_on_disk);
    // The texts don't belong to the file if they are only one entry out of it (`is_entry_only`). Saving them
    // there would overwrite the rest.
    let path = if belongs_to_file { path } else { None };

    let mut session = Session::new(Shown::id(name), path, Document::new(texts.opened), rules);
    replay(&mut session, &texts.saved, &texts.edited);

    // If the file has changed on disk since the draft was written, merge that change or note the conflict.
    if belongs_to_file
        && let Some(read) = read
        && outside::is_news(&session, &read)
    {
        outside::follow(&mut session, read);
    }
    Recovered { session, lost_values }
}

/// Takes a freshly opened session through its last save and then its edits. Only the edits can be undone.
fn replay(session: &mut Session, saved: &str, edited: &str) {
    session.saved = saved.to_owned().into();
    let no_undo_label = "";
    session.set_text(saved, no_undo_label);
    session.history = UndoHistory::default();

    session.set_text(edited, "Recover the edits");
}
