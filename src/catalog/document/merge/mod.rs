//! Three-way merging by entry, for git and for a file that changed on disk under unsaved edits.
//!
//! The two *sides*, "mine" and "theirs", both started from the *base*. An entry that one side changed is
//! taken whole, with its bytes, and one that both changed is merged key by key. Start reading at `merging`,
//! which builds the [`Merge`] that `outcome` defines.

mod keys;
mod list_layout;
mod marked;
mod marker_writer;
mod merging;
mod one_part;
mod outcome;
mod parts;
mod renames;
#[cfg(test)]
mod tests;
mod three_way;

pub use outcome::{Conflict, Merge};
pub use three_way::Side;
