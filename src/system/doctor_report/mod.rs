//! The report that `modelcap doctor` makes of a machine's Eigent.
//!
//! It is written as JSON or as text, and both forms are read back into a [`DoctorReport`]. Explain reads a
//! customer's report, and a team collects the reports of its laptops to see their interrupted tasks.

mod file;
mod parse;
mod report;
mod tasks;
mod text;

pub use parse::MAX_BYTES;
pub use report::{
    CODE_EIGENT_NOT_FOUND, CODE_ENTRIES_MISSING, CODE_ENV_LINE_IGNORED, CODE_ENV_OUTRANKED,
    CODE_PERSONAL_HIDES_TEAM, DoctorReport, FORMAT_VERSION, ReportedCatalog, ReportedFinding,
    ReportedJournal, ReportedPersonal, ReportedWait, SET_IN_ENVIRONMENT,
};
pub use tasks::ReportedTask;
pub use text::TITLE;
