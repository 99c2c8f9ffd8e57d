//! The state of the Inspect page: the question that has been typed, and the answer to it.

mod answered;
pub mod folds;
mod form;
mod page;
mod page_answers;
mod sharing;
mod tab;
mod trial;

pub use answered::{WordedAnswer, question_about};
pub use folds::AnswerFolds;
pub use form::{QuestionForm, TextBox};
pub use page::{Inspector, ModelNames};
pub use sharing::Share;
pub use tab::InspectorTab;
