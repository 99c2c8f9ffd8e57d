//! Examines the Eigent on this machine for `modelcap doctor` and the window. An [`Examination`] looks at the
//! installation, its settings, its catalog and its journal, and lists findings that each come with a fix.
//! Nothing here writes a file.

mod catalog;
mod examination;
mod expectation;
mod expected_catalog;
pub mod finding;
mod finding_words;
mod fix_words;
mod installation;
mod report;
mod shortfalls;
mod source_findings;
mod source_status;

pub use examination::Examination;
pub use finding::UpdateReason;
pub use source_status::SourceStatus;
