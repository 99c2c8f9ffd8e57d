//! Turns a customer's case (their ticket, logs and files) into a cause, its fixes and a reply.
//!
//! `material` reads each file or paste as a [`CaseItem`], in which `read` finds the errors that a program
//! printed and `ticket` finds what a person wrote. [`Case::explain`] then works out the `facts`, and if no
//! error names the cause, `cause_in_setup` looks for it in the customer's setup: their release of Eigent,
//! their catalog and their model's settings. `fixes` tries each fix on a copy of that setup, and `wording`
//! and `causes.toml` put the result into sentences.

mod blocked;
mod blocked_tasks;
mod case;
mod case_error;
mod case_remark;
mod catalog_order;
mod catalog_variable;
mod cause;
mod cause_in_files;
mod cause_in_setup;
mod causes;
mod complaint;
mod customer;
mod customer_setup;
mod detail;
mod diagnosis;
mod diagram_fit;
mod distinct_errors;
mod endpoint_rejection;
mod env_trouble;
mod errors;
mod evidence;
mod explanation;
mod facts;
mod failure_search;
mod fix;
mod fixes;
mod forgetting;
mod inquiry;
mod learning;
mod material;
mod message_search;
mod observation;
mod parameter_edit;
mod read;
mod setup_from_case;
mod simulation_failure;
mod symptom;
mod task_setup;
#[cfg(test)]
mod tests;
mod their_catalog;
mod ticket;
mod without_complaint;
mod wording;

pub use case::Case;
pub use case_error::{ErrorId, LogPosition};
pub use cause::Cause;
pub use customer_setup::CustomerSetup;
pub use detail::OtherTopic;
pub use endpoint_rejection::{EndpointRejection, read_endpoint_rejection};
pub use explanation::Explanation;
pub use facts::{CaseFact, ChosenFacts, FactOrigin};
pub use fix::{Fix, FixCost, MissingInfo};
pub use material::{CaseItem, CaseItemKind, Log, LogLine, MAX_PASTE, Unreadable, read_file, read_path};
pub use symptom::Symptom;
pub use their_catalog::CatalogUse;
