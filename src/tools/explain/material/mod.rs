//! What a customer sends, read once into pieces of a case.

pub(super) mod bytes;
mod clues;
mod failures;
mod log;
mod piece;
mod search;

pub use bytes::{MAX_PASTE, Unreadable, read_file, read_path};
pub use clues::{Clues, MAX_TICKET, MentionedNames, System};
pub use log::{Log, LogLine};
pub use piece::{Piece, PieceContent, PieceKind};
