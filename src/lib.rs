//! The library behind Modelcap's two programs, the command line and the window. Only their entry points are
//! public. `docs/architecture.md` describes the layers behind them.

// Some of the shared code is used only by the window, so it is unused in a build without the window.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod base;
mod catalog;
#[doc(hidden)]
pub mod cli;
#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod support;
mod system;
mod tools;
mod upstream;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod window;

/// The random seeds for a property test, one for each case. The default count keeps the tests quick, and the
/// variable `MODELCAP_CASES` replaces it for a long run.
#[cfg(test)]
fn property_test_seeds(default_count: u64) -> std::ops::Range<u64> {
    let setting = std::env::var("MODELCAP_CASES").unwrap_or_default();
    let count = setting.parse().unwrap_or(default_count);
    0..count
}
