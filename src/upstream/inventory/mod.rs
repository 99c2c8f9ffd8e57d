//! Reads inventories: files that list a team's deployments, from Azure, LiteLLM, Ollama and other servers.
//! [`Inventory::read`] reads one file, and [`gather`] merges what several files say about each name.
//!
//! These files hold keys, hosts and people's addresses, so only names are kept and no error quotes a file.

mod azure;
mod deployment;
mod error;
mod gather;
mod listings;
mod lists;
mod litellm;
mod names;
mod other_files;
mod parse;
mod read;
mod served;
mod size_limit;
#[cfg(test)]
mod tests;
mod yaml;

pub use deployment::{Deployment, Inventory, InventoryKind, InventoryNotice, Serves, SkipReason};
pub use error::{InventoryError, MAX_BYTES};
pub use gather::{ListedName, gather};
pub use listings::{lacks_page_or_include, listings};
