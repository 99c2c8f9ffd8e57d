//! The Explain page.

mod answer;
mod case;
mod log;
mod page;
mod reply;

pub use page::show;
