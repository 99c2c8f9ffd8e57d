//! Works out which catalog the customer's Eigent reads, and what keeps it from reading the one that they
//! mean. For example, if they send a catalog and a `.env` that doesn't name it, the result is
//! `CatalogUse::BuiltIn` with `EnvTrouble::NotSet`.
//!
//! Eigent reads its built-in catalog unless the *catalog variable*, an environment variable that is usually
//! set in `~/.eigent/.env`, names a file. If it is set in several places, one *outranks* the others. The
//! evidence is the *case*, which is all that the customer sent.

use super::catalog_variable::{CatalogInUse, CatalogVariable, VariableState, catalog_in_use};
use super::env_trouble::EnvTrouble;
use super::evidence::Evidence;
use super::ticket::Message;
use crate::upstream::eigent::{CapabilitySource, Rules};

/// Which catalog the customer's Eigent reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CatalogUse {
    /// It reads the catalog that the customer sent.
    Theirs,
    /// The case shows that it reads its built-in catalog.
    BuiltIn,
    /// The case doesn't say, so the built-in catalog is assumed.
    Assumed,
    /// It reads a catalog of the customer's that isn't in the case.
    Unseen,
}

/// What the case shows about the catalog that Eigent reads.
pub struct TheirCatalog {
    pub catalog_use: CatalogUse,
    pub trouble: Option<EnvTrouble>,
}

impl TheirCatalog {
    pub fn find(evidence: &Evidence, rules: &Rules) -> Self {
        let variable = CatalogVariable::read(evidence);
        let has_own_catalog = evidence.catalog.is_some() || writes_of_own_catalog(evidence);

        // An unset variable is a trouble only for somebody who has a catalog for it to name.
        let trouble = match variable.trouble {
            None if variable.state == VariableState::NotSet && has_own_catalog => Some(EnvTrouble::NotSet),
            found => found,
        };
        let catalog_use = trouble
            .as_ref()
            .and_then(|trouble| use_implied_by_trouble(trouble, evidence))
            .unwrap_or_else(|| use_implied_by_state(variable.state, has_own_catalog, evidence, rules));
        Self { catalog_use, trouble }
    }
}

/// Whether the ticket, or the history that it quotes, says that the customer has a catalog of their own.
fn writes_of_own_catalog(evidence: &Evidence) -> bool {
    evidence
        .find_in_all_messages(Message::has_catalog)
        .is_some_and(|(has_catalog, _item_name)| has_catalog)
}

/// The catalog that Eigent reads because of this trouble. `None` if the trouble doesn't decide that.
fn use_implied_by_trouble(trouble: &EnvTrouble, evidence: &Evidence) -> Option<CatalogUse> {
    match trouble {
        // The variable names another file than the one that they sent.
        EnvTrouble::OtherFile(_) => Some(CatalogUse::Unseen),
        // Their line is outranked, but a report of `modelcap doctor` shows the attached catalog in use
        // anyway.
        EnvTrouble::Outranked { .. } if catalog_in_use(evidence) == CatalogInUse::Attached => None,
        EnvTrouble::Outranked { .. } => Some(CatalogUse::Unseen),
        // Their line doesn't set the variable.
        EnvTrouble::NotUtf8 | EnvTrouble::Ignored(_) | EnvTrouble::Misspelt(_) => Some(CatalogUse::BuiltIn),
        // With these, the variable's state decides. The two `Reported…` ones quote `modelcap doctor`.
        EnvTrouble::BadPath { .. }
        | EnvTrouble::Reported(_)
        | EnvTrouble::ReportedIgnored(_)
        | EnvTrouble::NotSet => None,
    }
}

/// The catalog that Eigent reads where no trouble decides that.
fn use_implied_by_state(
    state: VariableState,
    has_own_catalog: bool,
    evidence: &Evidence,
    rules: &Rules,
) -> CatalogUse {
    match state {
        VariableState::NotSet => CatalogUse::BuiltIn,
        // Nothing speaks against the catalog that they sent, so Eigent is taken to read it.
        VariableState::Present | VariableState::Unknown if evidence.catalog.is_some() => CatalogUse::Theirs,
        VariableState::Present => CatalogUse::Unseen,
        VariableState::Unknown if has_own_catalog || ran_with_own_entry(evidence, rules) => {
            CatalogUse::Unseen
        }
        VariableState::Unknown => CatalogUse::Assumed,
    }
}

/// Whether the journal, Eigent's database of tasks, has a task that ran with an entry that no built-in
/// catalog has.
fn ran_with_own_entry(evidence: &Evidence, rules: &Rules) -> bool {
    let Some(history) = evidence.past_tasks else { return false };
    history
        .tasks
        .iter()
        .any(|task| task.source == Some(CapabilitySource::Catalog) && !rules.ships_entry_for(&task.scope))
}
