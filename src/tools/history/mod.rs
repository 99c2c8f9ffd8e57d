//! A catalog's history in git: what each commit did, which commit blocked each interrupted task, and which
//! earlier entries would let those tasks resume.
//!
//! [`CatalogHistory`] answers the first two questions, and [`Restoration`] the third. Start with `read`.

mod blame;
mod choice;
mod earlier_value_words;
mod insertion;
mod merged;
mod milestone;
mod own_tasks;
mod predictor;
mod read;
mod restore;
mod restore_search;
mod task_trail;
mod timeline;
mod versions;
mod words;

pub use choice::EntryChoice;
pub use milestone::Milestone;
pub use restore::Restoration;
pub use timeline::CatalogHistory;
