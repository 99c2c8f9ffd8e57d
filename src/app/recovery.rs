//! Keeping unsaved edits in a draft, and getting them back after a crash.

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use regex::Regex;

use super::jobs::Mailbox;
use super::{App, Dialog, Leave, Session};
use crate::check::{Caution, masked, secret_spans};
use crate::document::{Document, History, Shape};
use crate::json::{Splice, TokenKind, tokens};
use crate::store::drafts::{self, Claim, Draft, Keeper};
use crate::store::{Folders, files};

/// From the first edit that the draft lacks, so that steady typing cannot put it off.
const DELAY: Duration = Duration::from_millis(700);

pub(super) struct Recovery {
    keeper: Option<Keeper>,
    /// The version that the draft holds.
    written: Option<u64>,
    due: Option<Instant>,
}

impl Recovery {
    pub fn start(folders: Option<&Folders>, mailbox: Mailbox) -> Self {
        let on_error = move |error| {
            mailbox.post(move |app| app.tell(format!("Cannot keep a recovery draft, so save soon: {error}")));
        };
        Self { keeper: folders.map(|folders| Keeper::start(folders, on_error)), written: None, due: None }
    }

    pub fn clear(&mut self) {
        self.due = None;
        if let (Some(keeper), Some(_)) = (&self.keeper, self.written.take()) {
            keeper.clear();
        }
    }

    pub fn adopt(&mut self, claim: Option<Claim>) {
        if let (Some(keeper), Some(claim)) = (&self.keeper, claim) {
            keeper.adopt(claim);
            self.written = Some(0);
        }
    }
}

impl App {
    /// Writes the draft if it is due. Returns how soon to call again.
    pub fn keep_draft(&mut self, now: Instant) -> Option<Duration> {
        let (recovery, session) = (&mut self.recovery, &self.session);
        if !session.is_unsaved() || self.may_quit {
            recovery.clear();
            return None;
        }
        let keeper = recovery.keeper.as_ref().filter(|_| recovery.written != Some(session.version))?;
        let due = *recovery.due.get_or_insert(now + DELAY);
        if now < due {
            return Some(due - now);
        }
        match draft_of(session) {
            // Only the settings around the override differ, so there is nothing that could be offered back.
            Some(draft) if session.is_edited() && *draft.saved == draft.edited => keeper.clear(),
            Some(draft) => keeper.write(draft),
            None => {}
        }
        (recovery.written, recovery.due) = (Some(session.version), None);
        None
    }

    pub(super) fn offer_drafts(&mut self) {
        let Some(folders) = self.host.folders.clone() else { return };
        self.jobs.spawn(
            "",
            move || drafts::orphans(&folders),
            |app, orphans| {
                app.dialogs.extend(orphans.into_iter().map(|(claim, draft)| Dialog::Recover(claim, draft)));
            },
        );
    }

    pub(super) fn recover(&mut self, claim: Claim, draft: Draft) {
        // A file that is still being opened must not replace what is recovered.
        self.open_requests += 1;
        self.jobs.spawn(
            format!("Recovering {}", draft.name),
            move || restored(draft),
            |app, session| {
                // Further drafts stay on disk for the next start.
                app.dialogs.retain(|dialog| !matches!(dialog, Dialog::Recover(..)));
                app.leave(Leave::Switch { session: Box::new(session), addition: None, claim: Some(claim) });
                app.tell("Recovered your edits. They are not saved yet.");
            },
        );
    }
}

/// `None` if there are settings that may hold credentials, and no override to be found among them.
fn draft_of(session: &Session) -> Option<Draft> {
    let (saved, edited) = (&session.saved, session.document.text());
    let was_wrapped = is_wrapped(saved);
    let is_entry_only = is_wrapped(edited) || (was_wrapped && !session.document.takes_entries());
    let (saved, edited) = match (is_entry_only, was_wrapped) {
        (true, _) => (
            override_in(&Document::new(&**saved)).unwrap_or_default().into(),
            override_in(&session.document)?,
        ),
        (false, true) => (Arc::default(), edited.to_owned()),
        (false, false) => (saved.clone(), edited.to_owned()),
    };
    let (path, name) = (session.path.clone().filter(|path| path.to_str().is_some()), session.name.clone());
    let opened = &session.opened.document;
    let opened = match is_entry_only {
        true => override_in(opened),
        false => Some(opened.text()).filter(|text| *text != &*saved && !is_wrapped(text)).map(str::to_owned),
    };
    Some(Draft { path, name, written_at: drafts::now(), is_entry_only, saved, edited, opened })
}

/// Goes by whichever telling key comes first, since the text need not parse.
fn is_wrapped(text: &str) -> bool {
    static KEY: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r#"\b(models|model_capability|extra_params)["'”’]?\s*:"#).ok());
    KEY.as_ref().is_none_or(|key| key.find(text).is_some_and(|found| !found.as_str().starts_with("models")))
}

/// The override's own text. In broken JSON its end is a guess, so whatever may be a credential is masked.
fn override_in(document: &Document) -> Option<String> {
    let text = document.text();
    if !document.is_broken() {
        let slot = document.slots().first().filter(|_| !document.is_catalog())?;
        let entry = document.node(slot).text;
        return Some(masked(entry, 0..entry.len(), &secret_spans(entry, Caution::Likely)));
    }
    let rest = &text[text.find("model_capability")?..];
    let rest = &rest[rest.find('{')?..];
    let mut depth = 0;
    let closes = |token: &crate::json::Token| {
        depth +=
            i32::from(token.kind == TokenKind::Mark('{')) - i32::from(token.kind == TokenKind::Mark('}'));
        depth == 0
    };
    let entry = &rest[..tokens(rest).find(closes).map_or(rest.len(), |token| token.span.end)];
    Some(masked(entry, 0..entry.len(), &secret_spans(entry, Caution::Possible)))
}

/// The session as it was, brought up to date with the file as it is now.
fn restored(draft: Draft) -> Session {
    let on_disk = draft.path.as_deref().map(files::read);
    let (mut path, mut saved, mut edited) = (draft.path, draft.saved.to_string(), draft.edited);
    let mut opened = draft.opened.unwrap_or_else(|| saved.clone());
    if draft.is_entry_only {
        let file = on_disk.iter().flatten().map(|file| Document::new(&*file.text)).next();
        let file = file.filter(|file| file.shape() == Shape::Wrapped);
        match file.as_ref().and_then(|file| Some((file.text(), &file.slots().first()?.span))) {
            Some((text, span)) => {
                [opened, saved, edited] =
                    [opened, saved, edited].map(|entry| Splice::new(span.clone(), entry).applied_to(text));
            }
            // The entry alone must never be saved over the settings that it came from.
            None => (path, saved) = (None, String::new()),
        }
    }
    let mut session = Session::new(draft.name, path, Document::new(opened));
    session.saved = saved.as_str().into();
    session.set_text(&saved);
    session.history = History::default();
    session.set_text(&edited);
    if let Some(read) = on_disk.filter(|_| session.path.is_some()) {
        session.take_in(read);
    }
    if let Some(change) = session.impact.changes.first() {
        session.select_scope(&change.entry().scope.clone());
    }
    session
}
