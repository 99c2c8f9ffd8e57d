//! What a customer sends, read once into pieces of a case.

mod bytes;
mod clues;
mod log;
mod piece;
mod search;

pub use bytes::{MAX_LOG, MAX_PASTE, Unreadable, read_file};
pub use clues::{Clues, MentionedNames, System};
pub use log::{Log, LogLine};
pub use piece::{Piece, PieceContent, PieceKind};
