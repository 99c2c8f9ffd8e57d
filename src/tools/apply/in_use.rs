//! The catalog that this machine's tasks depend on today.

use std::path::PathBuf;
use std::sync::Arc;

use super::layers::replaced;
use crate::base::text::sentence;
use crate::catalog::document::Document;
use crate::catalog::plan::{Baseline, Version};
use crate::system::applied::{Applied, CatalogSource, Layers};
use crate::system::deployed::in_use;
use crate::system::installation::{CATALOG_VARIABLE, Configuration, EigentHome, EnvFault, InstalledCatalog};
use crate::system::setup::Setup;
use crate::upstream::eigent::resume::Task;
use crate::upstream::eigent::{Catalog, Rules};

/// Which file Eigent is set to read.
#[derive(PartialEq)]
pub enum Origin {
    BuiltIn {
        is_seen: bool,
    },
    Copy,
    /// `None` if the variable names no file.
    File(Option<PathBuf>),
}

pub struct InUse {
    pub origin: Origin,
    /// Where it is broken, what can be told of it. Its tasks resume again once those entries are back.
    pub version: Arc<Version>,
    /// Eigent cannot load it, so every model fails.
    pub is_broken: bool,
}

impl InUse {
    pub fn find(setup: &Setup, applied: &Applied) -> Self {
        let (local, rules) = (setup.local(), setup.rules());
        let eigent = local.home.configuration(&local.installation);
        let origin = match eigent.candidates().first() {
            _ if eigent.uses(&local.home.copy_path()) => Origin::Copy,
            Some(Some(setting)) => Origin::File(setting.file.clone()),
            _ => Origin::BuiltIn {
                is_seen: matches!(local.installation.built_in, Some(InstalledCatalog::Valid { .. })),
            },
        };
        let (mut versions, gaps) = in_use(&eigent, rules);
        let mut version = versions.swap_remove(0);
        let is_broken = !gaps.is_empty() || version.checked.report.is_rejected();
        if let Some(written) = applied.written()
            && is_broken
            && origin == Origin::Copy
        {
            version = Version::new("this machine's catalog", Document::new(written), rules).into();
        }
        Self { origin, version, is_broken }
    }

    pub fn catalog(&self) -> &Catalog {
        &self.version.checked.preview
    }

    /// The entries that tasks need. If the line of `.env` was lost, those that started on the copy can still be saved.
    pub fn needed_by(&self, runs: &[Arc<Task>], applied: &Applied, rules: &Rules) -> Catalog {
        let current = self.catalog();
        let Some(written) = applied
            .written()
            .filter(|_| self.origin != Origin::Copy && applied.layers().is_some())
        else {
            return current.clone();
        };
        let copy = Document::new(written).preview();
        let (resumable, blocked): (Vec<_>, Vec<_>) =
            runs.iter().partition(|run| run.may_resume(current, rules));
        let saved = blocked
            .iter()
            .filter(|run| run.may_resume(&copy, rules))
            .filter_map(|run| run.scope());
        let saved: Vec<_> = saved
            .filter(|scope| resumable.iter().all(|run| run.scope().as_ref() != Some(scope)))
            .collect();
        let entries = replaced(current, saved.iter().map(|scope| (scope.clone(), copy.get(scope).cloned())));
        let needed = Catalog::new(copy.revision.clone(), entries.entries().iter().cloned());
        let harms_none = resumable.iter().all(|run| run.may_resume(&needed, rules));
        if !saved.is_empty() && harms_none { needed } else { current.clone() }
    }

    pub fn baseline(&self) -> Baseline {
        if self.is_broken {
            Baseline::failing(self.catalog())
        } else {
            Baseline::of_machine(self.version.clone())
        }
    }

    /// What it is made of. A catalog that Modelcap did not put together counts as the team's, whole.
    pub fn layers(&self, applied: &Applied) -> Layers {
        let whole = Some(self.version.document.text().to_owned());
        match (&self.origin, applied.layers().cloned()) {
            (Origin::File(file), layers) => Layers {
                source: file.as_deref().map(CatalogSource::of_path),
                team: whole,
                ..layers.unwrap_or_default()
            },
            (_, Some(layers)) => layers,
            (Origin::Copy, None) => Layers { team: whole, ..Layers::default() },
            (Origin::BuiltIn { .. }, None) => Layers::default(),
        }
    }
}

/// What would keep Eigent from reading the copy, as a sentence.
pub fn stronger_setting(eigent: &Configuration, home: &EigentHome) -> Option<String> {
    if let Some((file, _)) = eigent.faults.iter().find(|(_, fault)| !matches!(fault, EnvFault::Ignored(_))) {
        return Some(format!("{} can't be read, and may set {CATALOG_VARIABLE} too.", file.display()));
    }
    let copy = home.copy_path();
    if eigent.uses(&copy) {
        return None;
    }
    let stronger = eigent
        .candidates()
        .iter()
        .flatten()
        .find(|setting| setting.file.as_ref() != Some(&copy))?;
    Some(sentence(format!(
        "{CATALOG_VARIABLE} is also set in {}, which would win. Remove it there first",
        stronger.set_in
    )))
}
