//! A set of entry changes: built, vetted, planned and applied as one step. Every new entry is made here.

mod base;
mod common;
mod draft;

mod new_entry;
mod promotion;
mod restore;

mod steps;
#[cfg(test)]
mod tests;
mod vetted;

pub use base::{Base, CustomModel};
pub use common::{Common, Shared, family};
pub use draft::ProposalError;
pub use new_entry::{EntryNote, NewEntry, names_in, starting_entry};
pub use promotion::{Offer, OfferKind, Promotion, PromotionKind};

pub use steps::{EntryContent, Placement, Proposal, Step};
pub use vetted::{EntryWarning, Vetted};
