//! Verify's unit tests. Most run against an endpoint that is a plain function, which `scripted` provides.
//! Only those in `network` open a connection, to the server on loopback that `stand_in` provides.

mod comparisons;
mod entries;
mod inputs;
mod limits;
#[cfg(feature = "verify")]
mod network;
mod scripted;
#[cfg(feature = "verify")]
#[allow(dead_code, reason = "each kind of test uses a part of it")]
pub mod stand_in;
