//! A set of entry changes: built, vetted, forecast and applied as one step. Every new entry is made here.

mod common;
mod draft;
mod forecast;
mod new_entry;
mod overriding;
mod promotion;
mod restore;
mod seed;
mod steps;
#[cfg(test)]
mod tests;
mod vetted;

pub use common::{Common, Shared, family};
pub use draft::Refusal;
pub use forecast::{Forecast, Standing};
pub use new_entry::{NewEntry, Note, names_in};
pub use promotion::{Offer, OfferKind, Promotion, Purpose};
pub use seed::{Base, BaseKind, Names, Seed, Summary};
pub use steps::{Content, Proposal, Spot, Step};
pub use vetted::Warning;
