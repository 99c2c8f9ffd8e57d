//! Tools that know nothing of Eigent.

pub mod error;
pub mod json;
pub mod redact;
pub mod report;
pub mod text;
