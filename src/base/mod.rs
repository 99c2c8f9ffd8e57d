//! General tools for text, JSON, masking, errors and reports. Nothing here knows about Eigent or catalogs.

pub mod error;
pub mod json;
pub mod redact;
pub mod report;
pub mod text;
