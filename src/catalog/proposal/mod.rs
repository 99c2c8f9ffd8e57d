//! Changes that Modelcap suggests to a catalog, and the making of every new entry.
//!
//! A [`Proposal`] is a list of steps, such as "add this entry". Vetting it against a document either rejects
//! it whole or gives a [`VettedProposal`], which can say what the change would do to people's tasks, and can
//! be applied as one undo step.

mod base;
mod common;
mod entry_note;
mod entry_templates;
mod error;
mod holding_back;
mod new_entry;
mod new_entry_notes;
mod new_transports;
mod pasted_names;
mod promotion;
mod promotion_offer;
mod ready_made;
mod restore;
mod restorer;
mod simulation;
mod staged_change;
mod staged_check;
mod staged_splice;
mod staging;
mod starting_override;
mod steps;
#[cfg(test)]
mod tests;
mod vetted;

pub use base::{CustomModel, StartingPoint};
pub use common::{CommonSettings, SameOrMixed, entries_behaving_like};
pub use entry_note::EntryNote;
pub use error::ProposalError;
pub use new_entry::{NewEntry, starting_entry};
pub use pasted_names::parse_pasted_names;
pub use promotion::{Promotion, PromotionKind};
pub use promotion_offer::{OfferKind, PromotionOffer};
pub use staged_check::EntryWarning;
pub use steps::{EntryContent, Placement, Proposal, ProposalStep};
pub use vetted::VettedProposal;
