//! Reports.

pub mod table;
