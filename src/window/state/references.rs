//! Files that are only consulted: the catalog behind an override, run journals and a model list.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::memo::{Memo, Stamp};
use super::open::session::Session;
use crate::base::redact::Shown;
use crate::catalog::check::Checked;
use crate::catalog::impact::RunsImpact;
use crate::upstream::eigent::resume::Run;
use crate::upstream::inventory::lists::ModelList;

/// A catalog that is not the open document.
pub struct NamedCatalog {
    pub name: Shown,
    pub checked: Checked,
}

pub struct OpenJournal {
    pub path: PathBuf,
    pub runs: Vec<Arc<Run>>,
}

#[derive(Default)]
pub struct References {
    /// Changes whenever any of them does.
    stamp: Stamp,
    /// What an open override is held against. `None` is the built-in catalog.
    behind_override: Option<NamedCatalog>,
    journals: Vec<OpenJournal>,
    /// Of all the journals.
    runs: Vec<Arc<Run>>,
    model_list: Option<ModelList>,
    judged: Memo<[Stamp; 2], RunsImpact>,
}

impl References {
    pub fn stamp(&self) -> Stamp {
        self.stamp
    }

    pub fn behind_override(&self) -> Option<&NamedCatalog> {
        self.behind_override.as_ref()
    }

    pub fn set_behind_override(&mut self, catalog: Option<NamedCatalog>) {
        (self.behind_override, self.stamp) = (catalog, Stamp::default());
    }

    pub fn model_list(&self) -> Option<&ModelList> {
        self.model_list.as_ref()
    }

    pub fn set_model_list(&mut self, list: ModelList) {
        (self.model_list, self.stamp) = (Some(list), Stamp::default());
    }

    pub fn journal_paths(&self) -> Vec<PathBuf> {
        self.journals.iter().map(|journal| journal.path.clone()).collect()
    }

    /// One that was read before is replaced.
    pub fn add_journals(&mut self, read: Vec<OpenJournal>) {
        let mut journals = std::mem::take(&mut self.journals);
        journals.retain(|known| read.iter().all(|new| new.path != known.path));
        journals.extend(read);
        self.set_journals(journals);
    }

    pub fn set_journals(&mut self, journals: Vec<OpenJournal>) {
        self.runs = journals.iter().flat_map(|journal| journal.runs.iter().cloned()).collect();
        (self.journals, self.stamp) = (journals, Stamp::default());
    }

    /// `None` until a journal has been read, and for an override, which no journal can judge.
    pub fn runs(&self, session: &Session) -> Option<&[Arc<Run>]> {
        (!self.journals.is_empty() && session.document.is_catalog()).then_some(&self.runs)
    }

    /// The Runs under the baseline and under the open catalog.
    pub fn judged_runs(&self, session: &Session) -> Option<Rc<RunsImpact>> {
        let (runs, before) = (self.runs(session)?, session.baseline.checked.accepted());
        let judge = || RunsImpact::new(runs, before, session.checked.accepted(), &session.rules);
        Some(self.judged.get([session.stamp, self.stamp], judge))
    }
}
