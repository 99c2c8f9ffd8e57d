//! The Inspect page: what has been typed, and the answer to it.

mod form;
mod page;

pub use form::{QuestionForm, TextBox};
pub use page::{AnswerFolds, Answered, Inspector, InspectorTab, ModelNames, Share, question_about};
