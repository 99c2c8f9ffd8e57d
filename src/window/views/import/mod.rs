//! The Import page.

mod details;
mod page;
mod rows;

pub use page::show;
