//! Mirrors CAMEL, the Python library that sends Eigent's requests to a provider.
//!
//! CAMEL picks a client by platform. Some clients drop the effort or other settings, and some raise an error
//! before anything is sent. [`deliver`] says what becomes of a request.

mod address;
mod client;
mod delivery;
mod endpoint;
mod failure;
mod keys;
mod outcome;

pub use address::{AZURE_RESPONSES_VERSION, Address, address};
pub use client::Api;
pub use delivery::{ClientInput, deliver};
pub use endpoint::Endpoint;
pub use failure::ClientFailure;
pub use outcome::{ClientResult, RenamedKey, SentEffort, SentRequest};

/// The release of `camel-ai` whose clients are mirrored here. It is the newest that Eigent pins.
pub const VERSION: &str = "0.2.91a7";
