//! The reasons for which a *rollout*, which puts a catalog into effect on this machine, writes nothing at
//! all. A change that only waits is different, because the rest of its rollout goes ahead.
//!
//! A rollout normally writes a copy of the catalog, and names that copy in a line of `~/.eigent/.env`.

use super::approval::Approval;
use crate::base::text::sentence;
use crate::system::installation::{CATALOG_VARIABLE, CatalogSetting, Configuration, EigentHome, EnvFault};
use crate::upstream::eigent::Scope;

/// Why nothing is written.
#[derive(Clone, Debug, PartialEq)]
pub enum StopReason {
    /// Eigent would reject the catalog.
    Rejected,
    /// The catalog's variable is, or may be, set in a place that wins over Modelcap's line in `.env`. The
    /// text is a sentence that says where.
    StrongerSetting(String),
    /// Eigent's database of tasks can't be read. The text is a sentence that says why.
    UnknownTasks(String),
    /// The file isn't the one that this machine takes its updates from, and it lacks these entries of the
    /// catalog in use.
    OtherSource(Vec<Scope>),
    /// An entry that is being added for this machine only is known to fail.
    PersonalEntryFails,
    /// A task needs a built-in entry that can't be copied, because Eigent's files weren't found.
    UnseenBuiltIn,
    /// Going back would keep a task from resuming, or bring back a catalog that Eigent rejects.
    HarmfulUndo,
}

impl StopReason {
    /// The weakest approval that lets the rollout go on. `None` if no approval does.
    pub fn approval_needed(&self) -> Option<Approval> {
        match self {
            Self::Rejected | Self::StrongerSetting(_) => None,
            Self::OtherSource(_) | Self::PersonalEntryFails => {
                Some(Approval { is_reviewed: true, ..Approval::default() })
            }
            Self::UnknownTasks(_) | Self::UnseenBuiltIn | Self::HarmfulUndo => {
                Some(Approval { allows_breaking: true, ..Approval::default() })
            }
        }
    }
}

/// A sentence about the setting that would keep Eigent from reading Modelcap's copy of the catalog. `None` if
/// there is no such setting. `configuration` is what Eigent's variables are with Modelcap's line in place.
pub fn stronger_setting(configuration: &Configuration, home: &EigentHome) -> Option<String> {
    for (env_file, fault) in &configuration.faults {
        // With any fault other than an ignored line, the whole file is unreadable.
        if !matches!(fault, EnvFault::Ignored(_)) {
            return Some(format!(
                "{} can't be read, and may set {CATALOG_VARIABLE} too.",
                env_file.display()
            ));
        }
    }

    let copy_path = home.copy_path();
    if configuration.uses(&copy_path) {
        return None;
    }
    // The variable has a candidate value for each user who may be signed in, or `None` where it is unset.
    let names_another_catalog = |setting: &&CatalogSetting| setting.file.as_ref() != Some(&copy_path);
    let stronger = configuration.candidates().iter().flatten().find(names_another_catalog)?;
    Some(sentence(format!(
        "{CATALOG_VARIABLE} is also set in {}, which would win. Remove it there first",
        stronger.set_in
    )))
}
