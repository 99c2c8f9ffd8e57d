//! A customer's case turned into a cause, its fixes and a reply.
//!
//! `material` turns bytes into pieces. In them, `read` finds what a program printed and `ticket` what a person wrote.
//! [`Case::explain`] settles the `facts`, and where no error names the cause, `follow` finds it in the customer's setup.
//! `fixes` tries each fix on a copy of that setup. `wording` and `causes.toml` have every sentence.

mod blocked;
mod case;
mod causes;
mod errors;
mod evidence;
mod explanation;
mod facts;
mod finding;
mod fix;
mod fixes;
mod follow;
mod insight;
mod material;
mod order;
mod read;
mod refusal;
mod situation;
mod symptom;
mod task_setup;
#[cfg(test)]
mod tests;
mod their_catalog;
mod ticket;
mod trip_failure;
mod wording;

pub use case::Case;
pub use errors::{ErrorId, LogPosition};
pub use explanation::{CustomerSetup, Explanation};
pub use facts::{CaseFact, Chosen, FactOrigin};
pub use finding::{Cause, OtherTopic};
pub use fix::{Fix, Harm, Missing};
pub use material::{Log, LogLine, MAX_PASTE, Piece, PieceKind, Unreadable, read_file, read_path};
pub use refusal::{Refusal, refusal};
pub use symptom::Symptom;
pub use their_catalog::CatalogUse;
