//! The question that a case asks: the release, the model and its settings, each with where it came from.

mod digest;
mod fact;
mod names;
mod settle;

pub use fact::{CaseFact, Chosen, FactOrigin, FactSources, Facts, Holder, Identified};
