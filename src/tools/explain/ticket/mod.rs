//! What a customer wrote in their own words. It gives facts and a symptom, and never a provider's error.

mod complaint;
mod details;
mod message;
mod names;
#[cfg(test)]
mod tests;
mod thread;

pub use details::{System, embedded_catalog};
pub use message::{Message, only};
pub use names::Named;
pub use thread::{MAX_TICKET, Ticket};
