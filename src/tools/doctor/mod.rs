//! This machine's Eigent, as findings with fixes. It only reads.

mod catalog;
mod examination;
pub mod finding;

mod following;
mod words;

pub use examination::Examination;

pub use following::{Following, Update};
