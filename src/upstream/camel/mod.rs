//! What each platform's client in the CAMEL library does with the request that Eigent built.

mod address;
mod client;
mod delivery;
mod keys;

pub use address::{AZURE_RESPONSES_VERSION, Address, address};
pub use client::Api;
pub use delivery::{ClientFailure, Delivery, Endpoint, Handover, Renamed, SentEffort, SentRequest, deliver};

/// The release of `camel-ai` whose clients are mirrored: the newest that Eigent pins.
pub const VERSION: &str = "0.2.91a7";
