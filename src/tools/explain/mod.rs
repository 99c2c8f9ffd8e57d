//! A customer's case turned into a cause, tried cures and a reply.
//!
//! `material` turns bytes into pieces, once, with `read` finding the errors in them. [`Case::explain`] then
//! settles the facts and has `cures` try each cure on a copy. `wording` alone makes sentences.

mod case;
mod causes;
mod complaint;
mod cure;
mod cures;
mod evidence;
mod explanation;
mod facts;
mod finding;
mod material;
mod order;
mod prose;
mod read;
mod refusal;
#[cfg(test)]
mod tests;
mod their_model;
mod timeline;
mod trial;
mod wording;

pub use case::Case;
pub use complaint::Complaint;
pub use cure::{Cure, Harm};
pub use explanation::{CustomerSetup, ErrorId, Explanation, LogPosition};
pub use facts::{CaseFact, Chosen, FactOrigin};
pub use finding::{Cause, OtherTopic};
pub use material::{Log, LogLine, MAX_PASTE, Piece, PieceKind, Unreadable, read_file, read_path};
pub use refusal::{Refusal, refusal};
