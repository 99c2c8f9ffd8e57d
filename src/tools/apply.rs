//! Putting a catalog into effect on this machine, and taking that back: the plan, what stands in the way, the write.

use std::path::PathBuf;

use crate::base::text::sentence;
use crate::catalog::check::Checked;
use crate::catalog::document::Document;

use crate::catalog::plan::{Baseline, Plan, Version};
use crate::catalog::proposal::Proposal;
use crate::system::applied::{Applied, Switch};
use crate::system::deployed::in_use;
use crate::system::installation::{
    CATALOG_VARIABLE, CatalogSetting, Configuration, EigentHome, EnvFault, Installation,
};
use crate::system::setup::Setup;
use crate::upstream::eigent::Entry;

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
    switch: Switch,
    home: EigentHome,
    installation: Installation,
}

impl Application {
    /// `setup` is that of the catalog's source, for this machine.
    pub fn new(wish: &Wish, setup: &Setup) -> Result<Self, String> {
        let (home, installation, rules) = (&setup.local().home, &setup.local().installation, setup.rules());
        let (applied, now) = (Applied::read(home)?, home.configuration(installation));
        let (mut versions, gaps) = in_use(&now, rules);
        let mut switch = match wish {
            Wish::Undo => applied.undoing(home)?,
            Wish::Catalog(text) => applied.using(text, home)?,
            Wish::Entries(entries) => {
                gaps.first().map_or(Ok(()), |gap| Err(gap.clone()))?;
                let document = &versions[0].document;
                let vetted = Proposal::put(entries.clone())
                    .vet(document, rules, setup.models())
                    .map_err(|why| why.to_string())?;
                applied.using(&vetted.splice().applied_to(document.text()), home)?
            }
        };
        let then = home.configuration_with(installation, switch.after.env_text());
        // A damaged copy, or a file that is gone, has nothing to lose.
        let is_left_behind =
            !switch.is_undo && !now.uses(&home.copy_path()) && now.catalog_files().any(|file| file.exists());
        let lost = gaps.iter().filter(|_| is_left_behind);
        let mut gaps: Vec<_> =
            lost.map(|gap| format!("{gap} So what this machine would lose is not known.")).collect();
        let checked = match &switch.after.copy {
            Some(text) if !switch.is_undo || !switch.changes_setting() => {
                Checked::of(&Document::new(text), rules)
            }
            _ => {
                let (mut versions, earlier_gaps) = in_use(&then, rules);
                let mut earlier = versions.swap_remove(0);
                if !earlier_gaps.is_empty() {
                    gaps.extend(earlier_gaps);
                    earlier = Version::new("no catalog", Document::new(""), rules).into();
                }
                // A running Eigent goes on reading the copy until it is restarted.
                if earlier.document.takes_entries() && earlier.checked.accepted().is_some() {
                    switch.after.copy = Some(earlier.document.text().to_owned());
                }
                earlier.checked.clone()
            }
        };
        let baseline = Baseline::deployed(versions.remove(0)).and(versions).with_gaps(gaps);
        let mut plan = setup.review(baseline, &checked);
        plan.ask_again_about_known_tasks();
        if switch.is_undo {
            plan.allow_undoing();
        }
        Ok(Self {
            plan,
            path: if switch.is_undo {
                then.candidates().iter().flatten().next().map(CatalogSetting::shown_path)
            } else {
                Some(home.copy_path())
            },
            obstacle: stronger_setting(&then, home).filter(|_| !switch.is_undo),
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
