//! What a customer sends, read once into pieces of a case.

mod bytes;
mod clues;
mod failures;
pub(super) mod limits;
mod log;
mod piece;
mod search;

pub use bytes::{read_file, read_path};
pub use clues::{Clues, MentionedNames};
pub use limits::{MAX_PASTE, Unreadable};
pub use log::{Log, LogLine};
pub use piece::{Piece, PieceContent, PieceKind};
