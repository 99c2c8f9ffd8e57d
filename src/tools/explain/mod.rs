//! A customer's case turned into a cause, tried cures and a reply.
//!
//! `material` turns bytes into pieces, once, with `read` finding the errors in them. [`Case::explain`] then
//! settles the facts and has `cures` try each cure on a copy. `wording` alone makes sentences.

mod case;
mod cure;
mod cures;
mod evidence;
mod explanation;
mod facts;
mod finding;
mod material;
mod read;
mod refusal;
#[cfg(test)]
mod tests;
mod trial;
mod wording;

pub use case::Case;
pub use cure::{Cure, Harm};
pub use evidence::OpenFiles;
pub use explanation::{ErrorId, Explanation, LogPosition};
pub use facts::{CaseFact, Chosen, FactOrigin, Facts};
pub use finding::Cause;
pub use material::{Log, LogLine, MAX_LOG, MAX_PASTE, Piece, PieceKind, Unreadable, read_file};
pub use refusal::{Refusal, refusal};
