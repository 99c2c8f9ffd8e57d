//! The questions that the window can have open, and what answering them does.

use std::path::PathBuf;

use super::{App, BaselineChoice, Forecast, Origin, Proposal, Register, Resolution, Session, Update};
use crate::eigent::Entry;
use crate::impact::Change;
use crate::store::drafts::{Claim, Draft};
use crate::store::files;

/// What a path is wanted for.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Open,
    SaveAs,
    Baseline,
    Reference,
    Journal,
    ModelList,
    Update,
    /// The catalog to add this override to.
    CatalogFor(Box<Entry>),
}

pub struct PathPrompt {
    pub purpose: Purpose,
    pub typed: String,
    pub error: Option<String>,
    /// Where to go once the file is saved.
    pub(super) then: Option<Leave>,
}

/// A way of leaving the open document.
pub enum Leave {
    Quit,
    Switch {
        session: Box<Session>,
        /// An override to offer to the new catalog.
        addition: Option<Box<Entry>>,
        /// The draft that the session was recovered from.
        claim: Option<Claim>,
    },
}

pub struct ConfirmSave {
    pub path: PathBuf,
    /// The path holds something other than the text that we know.
    pub replaces: bool,
    /// The digests in that file that the save changes, beyond those that are flagged.
    pub displaced: Vec<Change>,
    pub(super) then: Option<Leave>,
}

pub enum Dialog {
    Path(PathPrompt),
    Git { typed: String, error: Option<String> },
    Unsaved(Leave),
    ConfirmSave(ConfirmSave),
    Conflict(Resolution),
    Recover(Claim, Draft),
    Register(Box<Register>),
    Update(Update),
    Propose(Box<Entry>, Forecast),
    UseInEigent,
    Palette { query: String, row: usize },
    About,
    Message { title: String, text: String },
}

impl App {
    pub(super) fn ask(&mut self, purpose: Purpose) {
        self.ask_then(purpose, None);
    }

    pub(super) fn ask_then(&mut self, purpose: Purpose, then: Option<Leave>) {
        let suggested = match purpose {
            Purpose::Journal => {
                self.journal.as_ref().map_or_else(|| self.host.eigent.journal(), |j| j.path.clone())
            }
            Purpose::SaveAs => self.session.path.clone().unwrap_or_else(|| {
                let name = if self.session.document.is_catalog() {
                    "model_capabilities.json"
                } else {
                    "override.json"
                };
                std::path::absolute(name).unwrap_or_default()
            }),
            _ => PathBuf::new(),
        };
        let typed = suggested.display().to_string();
        self.dialogs.push(Dialog::Path(PathPrompt { purpose, typed, error: None, then }));
    }

    /// The prompt stays until the file has been read, so that a slip can be corrected in place.
    pub(super) fn chosen(&mut self, purpose: Purpose, path: PathBuf) {
        let path = std::path::absolute(&path).unwrap_or(path);
        match purpose {
            Purpose::Open => self.open(Origin::File(path), None),
            Purpose::CatalogFor(entry) => self.open(Origin::File(path), Some(entry)),
            Purpose::SaveAs => self.save_as(path),
            Purpose::Baseline => self.set_baseline(BaselineChoice::File(path)),
            Purpose::Reference => self.read_reference(path),
            Purpose::Journal => self.read_journal(path),
            Purpose::ModelList => self.read_model_list(path),
            Purpose::Update => self.read_update(path),
        }
    }

    pub(super) fn close_prompt(&mut self) {
        self.dialogs.pop_if(|dialog| matches!(dialog, Dialog::Path(_) | Dialog::Git { .. }));
    }

    pub(super) fn confirm(&mut self) {
        match self.dialogs.last() {
            Some(Dialog::Path(prompt)) => {
                return self.chosen(prompt.purpose.clone(), files::typed_path(&prompt.typed));
            }
            Some(Dialog::Git { typed, .. }) => {
                return self.set_baseline(BaselineChoice::Git(typed.trim().into()));
            }
            _ => {}
        }
        match self.dialogs.pop() {
            Some(Dialog::Unsaved(leave)) => self.save(Some(leave)),
            Some(Dialog::ConfirmSave(save)) => self.write(save),
            Some(Dialog::Conflict(resolution)) => self.resolve(&resolution),
            Some(Dialog::Recover(claim, draft)) => self.recover(claim, draft),
            Some(Dialog::Register(register)) => self.finish_registering(&register),
            Some(Dialog::Update(update)) => self.finish_update(&update),
            Some(Dialog::Propose(entry, _)) => self.apply(&Proposal::Put(*entry)),
            _ => {}
        }
    }

    pub(super) fn discard(&mut self) {
        match self.dialogs.pop() {
            Some(Dialog::Unsaved(leave)) => self.go(leave),
            Some(Dialog::Recover(claim, _)) => claim.discard(),
            _ => {}
        }
    }
}
