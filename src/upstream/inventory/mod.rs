//! Deployment lists and model lists, as rows.
//!
//! These files hold keys, hosts and addresses of people. Only names are kept, and no error quotes a file.

mod azure;
mod deployment;
mod error;
pub mod lists;
mod litellm;
mod names;
mod read;
mod served;
#[cfg(test)]
mod tests;
mod yaml;

pub use deployment::{Deployment, Inventory, InventoryNotice, Kind, Serves, Skip, Transports};
pub use error::{InventoryError, MAX_BYTES};
