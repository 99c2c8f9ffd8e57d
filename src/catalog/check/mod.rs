//! Finds the problems in a catalog or an override, and their fixes. Start at `checker`, which runs the rules.
//!
//! A problem is an error only if it makes Eigent reject the file. What Eigent accepts, but is probably a
//! mistake or fails later, is a warning.
//!
//! An *override* is a single entry that takes the catalog's place for one model. A *code* names a kind of
//! problem, and a *finding* is what one rule reports.

// What a check produces.
mod checked;
mod code;
mod counts;
mod effort_mapping;
mod effort_spelling;
mod file_checks;
mod finding;
mod report;
mod separation;

// Running the rules, and applying their fixes.
mod cache;
mod checker;
mod entry_checker;
mod fixing;
mod user_json;

// The rules. Each file also has the help for its codes.
mod catalog;
mod client;
mod duplicates;
mod efforts;
mod entry;
mod keys;
mod names;
mod provider;
mod swallowed;
mod syntax;
mod transports;

// The words in messages and help.
mod manual;
mod quoting;
mod vocabulary;

#[cfg(test)]
mod tests;

pub use checked::CheckedCatalog;
pub use checker::Checker;
pub use code::Code;
pub use finding::Remedy;
pub use fixing::fix_all;
pub use provider::{ProviderFix, provider_fix};
pub use quoting::is_safe_to_repeat;
pub use report::{MAX_LISTED, Problem, ProblemReport};
pub use user_json::{override_error, override_value, parse_model_parameters, parse_user_json};
pub use vocabulary::is_entry_key;
