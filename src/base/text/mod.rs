//! Plain text: escaping it, searching it, and putting counts and lists into words.

pub mod escape;
mod filter;
mod words;

pub use filter::WordFilter;
pub use words::{age, count, join, sentence, some_of};
