//! Puts an explanation into words. Every sentence of Explain's is here, except those in `causes.toml`.
//!
//! The customer reads the `reply`, which is made of `why` and the `steps` of its fixes. Only the support
//! engineer sees the `labels` and the `notes`. These files add methods to Explain's types, so nothing is
//! exported.

mod assumptions;
mod catalog;
mod changes;
mod env;
mod json;
mod labels;
mod lists;
mod lost_effort;
mod main_sentence;
mod names;
mod notes;
mod parameters;
mod reply;
mod requests;
mod snippets;
mod steps;
mod what_changed;
mod why;
