//! The window's state, with no egui type in it.
//!
//! [`App`] holds everything. Views read it through a [`Scene`], and ask for changes with an [`Action`].

mod action;
mod base_picker;
mod dialog;
mod example;
mod explainer;
mod explainer_reply;
pub mod grouped_import;
mod importer;
mod inspector;
mod jobs;
pub mod line_diff;
mod lists;
mod loading;
mod machine;
mod memo;
mod notice;
pub mod open;
mod promoting;
mod prompt;
mod references;
mod register;
pub mod reply_edits;
mod review;
mod root;
mod saving;
mod scene;
mod typed_endpoint;
mod undo;
mod verification;
mod verification_control;
mod verification_proposal;
mod verification_run;

pub use action::Action;
pub use base_picker::BasePicker;
pub use dialog::{ApplyDialog, ChooseModel, Dialog, DialogOutcome, DoctorDialog, ModelFor};
pub use example::Example;
pub use explainer::{Explainer, Viewpoint};
pub use importer::Importer;
pub use inspector::{
    AnswerFolds, Inspector, InspectorTab, ModelNames, QuestionForm, Share, TextBox, WordedAnswer,
    question_about,
};
pub use machine::Host;
pub use memo::Stamp;
pub use open::disk::Disk;
pub use open::document::{EditView, EditorTab};
pub use open::editing::Operation;
pub use open::entry_list::{ListRow, Pick};
pub use open::navigation::Navigation;
pub use open::resolution::Resolution;
pub use open::selection::Selected;
pub use open::session::Session;
pub use open::source::{Reveal, SourceTool, SourceView};
pub use open::use_here::UseHere;
pub use promoting::PromoteDialog;
pub use prompt::{AfterLocating, Prompt, PromptKind, VersionKind};
pub use register::{RegisterDialog, RegisterPreview};
pub use reply_edits::Rewritten;
pub use review::{Review, ReviewTab};
pub use root::{App, Inputs};
pub use saving::PendingSave;
pub use scene::{Page, ProposalPreview, Scene};
pub use typed_endpoint::{DeploymentToVerify, KeySource, ListName, TypedEndpoint};
pub use undo::Direction;
pub use verification::{Destination, Verification};
