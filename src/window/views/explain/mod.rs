//! The Explain page.

mod answer;
mod case;
mod facts;
mod log;
mod page;
mod reply;

pub use page::show;
