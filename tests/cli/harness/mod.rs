//! What the tests of every command use to set up files, run the program and read its answers.

pub mod fixtures;
pub mod json;
pub mod program;
pub mod scratch;
