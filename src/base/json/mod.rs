//! Reads JSON text by byte spans, and edits it without reformatting it.
//!
//! A [`Node`] is a value with its place in the text, and a [`Splice`] is a replacement of one range of text.
//! For text that isn't valid JSON there is a tolerant lexer, [`tokens`], and [`faults`] explains what is
//! wrong.

mod abridged;
mod children;
mod diagnose;
mod edit;
mod fault;
mod lex;
mod limits;
mod markers;
mod mistakes;
mod node;
mod position;
mod quoted;
mod splice;
mod split;
mod style;

pub use abridged::Abridged;
pub use children::Children;
#[cfg(test)]
pub use diagnose::faults;
pub use diagnose::repaired;
pub use fault::{Fault, FaultKind};
pub use lex::{Token, TokenKind, Tokens, tokens};
pub use limits::{has_too_many_values, is_too_deep};
pub use markers::MarkedVersions;
pub use node::{MAX_DEPTH, Member, Node, Object, ValueKind};
pub use position::{Locator, Position, line_end, line_start};
pub use splice::Splice;
pub use split::split_object;
pub use style::Style;
