//! Explain's tests. Nearly all build a [`Case`](super::Case) and look at how it is explained.
//!
//! `support` has the builders that they share, and `vectors` reads the sample errors in `tests/conformance`.

mod conformance;
mod fixes;
mod material;
mod phrasings;
mod properties;
mod resume;
mod round_trip;
mod support;
mod tickets;
mod vectors;
