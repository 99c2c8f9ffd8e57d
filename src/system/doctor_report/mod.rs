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
    DoctorReport, ENVIRONMENT, FORMAT, HIDES_TEAM_ENTRY, LACKS_BUILT_IN, LINE_IGNORED, NOT_FOUND, OUTRANKED,
    ReportedCatalog, ReportedFinding, ReportedJournal, ReportedPersonal, ReportedWait,
};
pub use tasks::ReportedTask;
pub use text::TITLE;
