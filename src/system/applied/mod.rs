//! Puts a catalog into effect on this machine, and undoes that. Nothing else writes to Eigent's folder.
//!
//! Three files take part: the *copy* is the catalog that Eigent reads, the *record* says what the copy is
//! made of and how to undo each change, and one variable in `~/.eigent/.env` names the copy. A caller reads
//! them into an `AppliedState`, asks that for a [`Switch`], and carries the switch out while it holds the
//! `WriteLock`.

mod env_file;
mod layers;
mod locations;
mod record;
mod state;
mod switch;
mod write;

pub use layers::{CatalogSource, Layers};
pub use locations::{COPY_NAME, MODELCAP_FOLDER};
pub use state::AppliedState;
pub use switch::Switch;
pub use write::WriteLock;
