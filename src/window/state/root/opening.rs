//! Opening a catalog or an override, and recovering the edits that a crash left behind.
//!
//! `Load::new(verb, name, read, finish)` calls `read` on a worker thread, and then `finish` with its value on
//! the window's thread. `App::leave` replaces the open document, after asking about any unsaved edits.

use std::path::PathBuf;

use super::state::App;
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::system::drafts::{self, Draft, DraftLock, Orphans};
use crate::system::installation::CATALOG_VARIABLE;
use crate::system::{Folders, files, paths};
use crate::upstream::eigent::Entry;
use crate::window::state::dialog::{Dialog, NextDocument};
use crate::window::state::example::Example;
use crate::window::state::loading::{Load, LoadWorker, Queue};
use crate::window::state::notice::Notice;
use crate::window::state::open::recovery::{self, Recovered};
use crate::window::state::open::session::{Session, file_name};
use crate::window::state::scene::Page;

impl App {
    /// Opens the file and shows it. If there is an `override_to_add`, that override is then added to it.
    pub(super) fn open_file(&mut self, path: PathBuf, override_to_add: Option<Box<Entry>>) {
        let load = self
            .document_load(paths::absolute(path), override_to_add)
            .then(Self::show_opened_file);
        self.cancel_opening();
        self.start_loads(Queue::Opening, vec![load]);
    }

    /// Reads the file and makes it the open document, without changing the page.
    pub(super) fn document_load(&self, path: PathBuf, override_to_add: Option<Box<Entry>>) -> Load<Self> {
        let rules = self.machine.rules();
        let name = file_name(&path);
        let read = move |_worker: &LoadWorker<App>| {
            let forced_kind = None;
            let document = files::open(&path, forced_kind).map_err(ErrorMessage::new)?;
            Ok(Box::new(Session::new(file_name(&path), Some(path), document, &rules)))
        };
        Load::new("open", &name, read, |app: &mut Self, session| {
            app.leave(NextDocument::Switch { session, override_to_add, draft_lock: None });
        })
    }

    pub(super) fn show_opened_file(&mut self) {
        // The Import page stays, since a catalog that is opened there is the one to import into.
        if self.page != Page::Import {
            self.page = Page::Catalog;
        }
    }

    /// Cancels the files that are still being opened, since a slow file must not replace one that was asked
    /// for later. `Queue::Automatic` may be reopening the file from the last start.
    pub(super) fn cancel_opening(&mut self) {
        self.loads.cancel(Queue::Opening);
        self.loads.cancel(Queue::Automatic);
    }

    pub(super) fn open_example(&mut self, example: Example) {
        self.open_without_file(example.session(&self.machine.rules()));
    }

    pub(super) fn open_without_file(&mut self, session: Session) {
        self.cancel_opening();
        self.dialogs.pop_if(|dialog| matches!(dialog, Dialog::Prompt { .. }));
        self.page = Page::Catalog;
        self.leave(NextDocument::switch_to(session));
    }

    /// Opens the catalog that Eigent uses on this machine, or says why there is none.
    pub(super) fn open_eigent_catalog(&mut self) {
        self.machine.find_eigent_again();
        // The candidates are the catalogs that Eigent may be using, where `None` is the built-in one.
        let is_variable_set = self.machine.configuration.candidates().iter().any(Option::is_some);
        match self.machine.catalog_in_use.clone() {
            Some(path) if path.is_file() => self.open_file(path, None),
            // The variable is set, but leads to no file. `examine` opens the Doctor dialog, which says why.
            _ if is_variable_set => self.examine(),
            _ => {
                let text =
                    format!("{CATALOG_VARIABLE} is set neither in the environment nor in ~/.eigent/.env");
                self.fail(Notice::new("Eigent uses its built-in catalog here", text));
            }
        }
    }

    /// Offers to recover each draft that no running Modelcap is using. A draft is a copy of unsaved edits,
    /// and is locked while it is in use.
    pub(super) fn look_for_drafts(&mut self, folders: Folders) {
        let read = move |_worker: &LoadWorker<App>| drafts::lock_orphans(&folders);
        let load = Load::new("read", "the drafts", read, Self::offer_drafts);
        self.start_loads(Queue::Other, vec![load.in_background()]);
    }

    fn offer_drafts(&mut self, orphans: Orphans) {
        for (draft_lock, draft) in orphans.drafts {
            self.dialogs.push(Dialog::Recover(draft_lock, draft));
        }
        if !orphans.errors.is_empty() {
            let causes = Shown::join(orphans.errors.iter().map(ErrorMessage::to_sentence), "\n");
            self.fail(Notice::new("Can't recover some unsaved edits", causes));
        }
    }

    pub(super) fn recover_draft(&mut self, draft_lock: DraftLock, stored: Draft) {
        let rules = self.document.session.rules.clone();
        let name = Shown::id(&stored.name);
        let read = move |_worker: &LoadWorker<App>| Ok(recovery::recover(stored, &rules));
        let load = Load::new("use", &name, read, |app: &mut Self, recovered| {
            app.open_recovered(recovered, draft_lock);
        });
        self.cancel_opening();
        self.start_loads(Queue::Opening, vec![load]);
    }

    fn open_recovered(&mut self, recovered: Recovered, draft_lock: DraftLock) {
        let Recovered { session, lost_values } = recovered;
        // Further drafts stay on disk for the next start.
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Recover(..)));
        self.page = Page::Catalog;

        let first_changed = session.comparison().changes().first().map(|change| change.scope().clone());
        self.leave(NextDocument::Switch {
            session: Box::new(session),
            override_to_add: None,
            draft_lock: Some(draft_lock),
        });
        self.document.select_first_of(first_changed.as_slice());

        // A draft never stores a value that may be a credential, so such a value is lost unless the file has
        // it.
        if lost_values == 0 {
            self.tell("Recovered your edits. They aren't saved yet.");
        } else {
            self.tell(
                "Recovered your edits, except for unsaved values that may be credentials. Type those again.",
            );
        }
    }
}
