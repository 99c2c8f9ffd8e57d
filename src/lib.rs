//! Modelcap's two programs. The layers behind them are private; `docs/architecture.md` describes them.

// The engines serve both programs, and the command line alone does not use all of them.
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

/// Property tests are quick by default. `MODELCAP_CASES` makes a long run of them.
#[cfg(test)]
fn cases(default: u64) -> std::ops::Range<u64> {
    0..std::env::var("MODELCAP_CASES")
        .ok()
        .and_then(|n| n.parse().ok())
        .unwrap_or(default)
}
