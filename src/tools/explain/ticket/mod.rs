//! Reads what a customer wrote in their own words, in a mail or a chat.
//!
//! A [`Ticket`] is the text split into its messages, and a [`Message`] has a method for each fact that it may
//! state, such as the model or Eigent's version. Their words give facts and a symptom, but never a
//! provider's error.

// Splitting a text into messages and clauses.
mod clauses;
mod mail;
mod message;
mod own_catalog;
mod thread;

// The facts that a message states.
mod complaint;
mod details;
mod model;
mod platform;
mod version;

// What those have in common.
mod braces;
mod model_candidates;
mod words;

#[cfg(test)]
mod tests;

pub use braces::embedded_catalog;
pub use details::OperatingSystem;
pub use message::{Message, sole_value};
pub use model_candidates::NamedModel;
pub use thread::{MAX_TICKET_BYTES, Ticket};
