//! The reasons why a proposal, which is a list of changes to entries, cannot be applied to a document.

use crate::upstream::eigent::Scope;

/// Why a proposal cannot be applied. None of its steps is applied then.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProposalError {
    #[error("The file's syntax is broken. Fix that first.")]
    Broken,
    #[error("The file is no catalog with a list of models.")]
    NotACatalog,
    #[error("The file holds no override.")]
    NotAnOverride,
    /// No entry has the platform and model that a step names.
    #[error("The catalog has no entry {0}.")]
    Missing(Scope),
    /// No entry has the id that a step names, or an earlier step removed that entry.
    #[error("The entry is no longer in the file.")]
    Gone,
    #[error("A deployment needs a platform and a name.")]
    Unnamed,
    #[error("The catalog already has this platform and model. Eigent ignores case and padding.")]
    Duplicate(Scope),
    /// An entry that the proposal writes has an error. `why` is the checker's message for it.
    #[error("Eigent would reject {scope}. {why}")]
    Invalid { scope: Scope, why: String },
    #[error("A revision has 1 to 128 letters, digits, dots, hyphens and underscores.")]
    BadRevision,
}
