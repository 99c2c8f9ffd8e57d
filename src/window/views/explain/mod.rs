//! The Explain page, where a support engineer finds out why a customer's task failed. Start with `page`,
//! which lays out the other parts.

mod case;
mod cause;
mod facts;
mod fixes;
mod log;
mod page;
mod reply;
mod their_setup;

pub use page::show;
