//! A team's lists of deployments, as rows.
//!
//! These files hold keys, hosts and addresses of people. Only names are kept, and no error quotes a file.

mod azure;
mod deployment;
mod error;
mod gather;
mod litellm;
mod names;
mod read;
mod served;
#[cfg(test)]
mod tests;
mod yaml;

pub use deployment::{Deployment, Inventory, InventoryNotice, Kind, Serves, Skip};
pub use error::{InventoryError, MAX_BYTES};
pub use gather::{ListedName, gather, is_partial, listings};
