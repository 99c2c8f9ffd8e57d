//! Works out the facts of a case: the customer's Eigent release, their model and its settings.
//!
//! A case may state a fact in several places, such as a log, the journal and the ticket. [`settle_facts`]
//! takes each fact from the most reliable place that has it, and records which place that was.

mod digest;
mod fact;
mod journal;
mod journal_model;
mod names;
mod platform_guess;
mod settle;
mod sources;

pub use fact::{CaseFact, ChosenFacts, DigestMatch, DigestSource, FactOrigin, Facts};
pub use settle::settle_facts;
pub use sources::{FactSources, NamesInItem};
