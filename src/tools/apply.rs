//! Putting a catalog into effect on this machine, and taking that back: the plan, what stands in the way, the write.

use std::path::PathBuf;

use crate::base::text::{sentence, some_of};
use crate::catalog::check::Checked;
use crate::catalog::document::Document;
use crate::catalog::impact::ChangeKind;
use crate::catalog::plan::{Deployed, Journal, Plan, PlanEntry, Safety, Version};
use crate::catalog::proposal::Proposal;
use crate::system::applied::{Applied, Switch};
use crate::system::deployed::in_use;
use crate::system::installation::{
    CATALOG_VARIABLE, CatalogSetting, Configuration, EigentHome, EnvFault, Installation,
};
use crate::system::journal::{self, JournalError};
use crate::upstream::eigent::{Entry, Rules, Scope};
use crate::upstream::models::Models;

/// What is to be put into effect.
#[derive(Clone, Debug, PartialEq)]
pub enum Wish {
    /// A catalog's text.
    Catalog(String),
    /// The catalog that is in use, with these added or replaced.
    Entries(Vec<Entry>),
    Undo,
}

/// A change that has been judged, and is not yet made.
pub struct Application {
    pub plan: Plan,
    pub checked: Checked,
    /// The file that Eigent would read. `None` is its built-in catalog.
    pub path: Option<PathBuf>,
    /// Why it would not take effect, whatever the user allows.
    pub obstacle: Option<String>,
    /// Why the Runs are not known.
    pub unread_journal: Option<String>,
    /// Why it needs a yes although the plan cannot show it: a catalog on one side cannot be read.
    unread_catalog: Option<String>,
    switch: Switch,
    home: EigentHome,
    installation: Installation,
}

impl Application {
    pub fn new(
        wish: &Wish,
        home: &EigentHome,
        installation: &Installation,
        rules: &Rules,
    ) -> Result<Self, String> {
        let (applied, now) = (Applied::read(home)?, home.configuration(installation));
        let (versions, mut gaps) = in_use(&now, rules);
        let mut switch = match wish {
            Wish::Undo => applied.undoing(home)?,
            Wish::Catalog(text) => applied.using(text, home)?,
            Wish::Entries(entries) => {
                gaps.first().map_or(Ok(()), |gap| Err(gap.clone()))?;
                let document = &versions[0].document;
                let vetted = Proposal::put(entries.clone())
                    .vet(document, rules, Models::built_in())
                    .map_err(|why| why.to_string())?;
                applied.using(&vetted.splice().applied_to(document.text()), home)?
            }
        };
        let then = home.configuration_with(installation, switch.after.env_text());
        // A damaged copy, or a file that is gone, has nothing to lose.
        let is_left_behind =
            !switch.is_undo && !now.uses(&home.copy_path()) && now.catalog_files().any(|file| file.exists());
        let mut unread_catalog = gaps
            .first()
            .filter(|_| is_left_behind)
            .map(|gap| format!("{gap} So what this machine would lose is not known."));
        let checked = match &switch.after.copy {
            Some(text) if !switch.is_undo || !switch.changes_setting() => {
                Checked::of(&Document::new(text), rules)
            }
            _ => {
                let (mut versions, gaps) = in_use(&then, rules);
                let mut earlier = versions.swap_remove(0);
                if let Some(gap) = gaps.first() {
                    unread_catalog = Some(format!("Every model would fail after it. {gap}"));
                    earlier = Version::new("no catalog", Document::new(""), rules).into();
                }
                // A running Eigent goes on reading the copy until it is restarted.
                if earlier.document.takes_entries() && earlier.checked.accepted().is_some() {
                    switch.after.copy = Some(earlier.document.text().to_owned());
                }
                earlier.checked.clone()
            }
        };
        let (runs, unread_journal) = match journal::read(&now.journal) {
            Ok(runs) => (Some(runs), None),
            Err(JournalError::Missing) => (Some(Vec::new()), None),
            Err(error) => (None, Some(format!("This machine's journal cannot be read: {error}."))),
        };
        gaps.extend(unread_journal.clone());
        let journals = runs.iter().map(|runs| Journal::of_runs(runs)).collect();
        let deployed = Deployed { versions, journals, gaps, ..Deployed::unknown(rules) };
        Ok(Self {
            plan: Plan::new(deployed, &checked),
            path: if switch.is_undo {
                then.candidates().iter().flatten().next().map(CatalogSetting::shown_path)
            } else {
                Some(home.copy_path())
            },
            obstacle: stronger_setting(&then, home).filter(|_| !switch.is_undo),
            unread_journal,
            unread_catalog,
            checked,
            switch,
            home: home.clone(),
            installation: installation.clone(),
        })
    }

    pub fn is_undo(&self) -> bool {
        self.switch.is_undo
    }

    pub fn changes_nothing(&self) -> bool {
        self.switch.changes_nothing()
    }

    /// Eigent reads its `.env` when it starts, and the catalog for every task.
    pub fn needs_restart(&self) -> bool {
        self.switch.changes_setting()
    }

    /// Nothing lets it go ahead.
    pub fn is_barred(&self) -> bool {
        self.obstacle.is_some() || self.plan.is_refused && !self.is_undo()
    }

    /// The entries of the catalog in use that would go.
    pub fn dropped(&self) -> Vec<&Scope> {
        let removed = self.plan.entries.iter().filter(|entry| entry.change.kind() == ChangeKind::Removed);
        removed.map(PlanEntry::scope).chain(self.plan.removed_invalid()).collect()
    }

    /// Why it needs an explicit yes. Going back is held up only by a broken catalog, and by the Runs that have started since.
    pub fn objection(&self) -> Option<String> {
        let (dropped, judgement) = (self.dropped(), self.plan.judgement());
        if self.unread_catalog.is_some() {
            self.unread_catalog.clone()
        } else if self.is_undo() && self.plan.is_refused {
            Some("Eigent refuses the earlier catalog, so every model would fail.".to_owned())
        } else if self.is_undo() {
            (self.plan.stranded() > 0).then(|| "Runs that started since then could not resume.".to_owned())
        } else if !dropped.is_empty() {
            Some(format!("This machine would lose {}.", some_of(dropped, 10)))
        } else if judgement.safety == Safety::Harmful {
            Some("That would break work on this machine.".to_owned())
        } else {
            self.unread_journal.as_ref().map(|_| "Its interrupted Runs are not known.".to_owned())
        }
    }

    pub fn restart_note(&self) -> &'static str {
        match (self.needs_restart(), self.is_undo()) {
            (true, false) => "Restart Eigent, so that it reads the new setting.",
            (true, true) => "Restart Eigent, so that it reads the earlier setting.",
            (false, _) => "The setting stays as it is, so Eigent needs no restart for this.",
        }
    }

    pub fn carry_out(&self) -> Result<(), String> {
        self.switch.carry_out(&self.home)?;
        let read_back = stronger_setting(&self.home.configuration(&self.installation), &self.home);
        read_back.filter(|_| !self.is_undo()).map_or(Ok(()), Err)
    }
}

/// What would keep Eigent from reading the copy.
fn stronger_setting(eigent: &Configuration, home: &EigentHome) -> Option<String> {
    let copy = home.copy_path();
    if let Some((file, _)) = eigent.faults.iter().find(|(_, fault)| !matches!(fault, EnvFault::Ignored(_))) {
        return Some(format!("{} cannot be read, and may set {CATALOG_VARIABLE} too.", file.display()));
    }
    let mut settings = eigent.candidates().iter().flatten().filter(|_| !eigent.uses(&copy));
    let stronger = settings.find(|setting| setting.file.as_ref() != Some(&copy))?;
    Some(sentence(format!(
        "{CATALOG_VARIABLE} is also set in {}, which would win. Remove it there first",
        stronger.set_in
    )))
}
