//! The Import page, which adds entries to the catalog from lists of deployments. `page` lays it out, `rows`
//! draws the table of deployments, and `details` draws the panel beside the table.

mod details;
mod page;
mod rows;

pub use page::show;
