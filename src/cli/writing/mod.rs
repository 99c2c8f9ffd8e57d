//! Changes a catalog, for every command that does so. The command only proposes a change. Here the file is
//! locked, the change is tried on a copy and judged, and the file is written only if the change passes.
//!
//! Start reading at [`CatalogWriter`].

mod flags;
mod outcome;
mod report;
mod trial;
mod writer;

pub use flags::WriteFlags;
pub use outcome::{Ending, WriteKind, WriteOutcome};
pub use writer::CatalogWriter;
