//! Spans in JSON text, and splices that keep its style.

mod abridged;
mod edit;
mod faults;
mod lex;
mod markers;
mod node;
mod position;
mod splice;
mod split;

pub use abridged::Abridged;
pub use edit::{Children, Style};
pub use faults::{Fault, FaultKind, faults, repaired};
pub use lex::{Token, TokenKind, is_crowded, is_too_deep, tokens};
pub use markers::MarkedVersions;
pub use node::{MAX_DEPTH, Member, Node, Object, ValueKind};
pub use position::{Locator, Position, line_end, line_start};
pub use splice::Splice;
pub use split::split;
