//! What a customer sends, read once into pieces of a case.

mod bytes;
mod clues;
mod log;
mod piece;
mod report;
mod search;

pub use bytes::{MAX_LOG, MAX_PASTE, Unreadable, read_file};
pub use clues::{Clues, Names, System};
pub use log::{Line, Log};
pub use piece::{Content, Piece, PieceKind};
pub use report::Report;
