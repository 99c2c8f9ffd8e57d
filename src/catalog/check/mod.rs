//! Problems and their fixes, a file per family of rules.
//!
//! An error means that Eigent refuses the file, and nothing else does. What Eigent accepts but is probably a
//! mistake, or fails later, is a warning.

mod catalog;
mod checked;
mod checker;
mod client;
mod code;

mod efforts;
mod entry;
mod finding;
mod fixing;
mod keys;
mod manual;

mod names;

mod provider;
mod report;
mod swallowed;
mod syntax;
#[cfg(test)]
mod tests;

mod transports;
mod typed;
mod words;

pub use checked::Checked;
pub use checker::Checker;
pub use code::Code;
pub use finding::Remedy;
pub use fixing::fix_all;
pub use provider::{ProviderFix, provider_fix};
pub use report::{MAX_LISTED, Problem, Report};
pub use typed::{model_parameters, override_error, override_value, typed_value};
pub use words::{is_harmless, is_own_key};
