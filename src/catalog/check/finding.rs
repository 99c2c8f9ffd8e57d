//! What a rule found, and how to mend it.

use std::ops::Range;

use serde_json::Value;

use super::code::Code;
use crate::base::json::{Node, Splice};
use crate::base::report::Severity;
use crate::upstream::eigent::Field;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub code: Code,
    pub span: Range<usize>,
    /// Never repeats a value that may be a credential.
    pub message: String,
    /// The form field under which it is shown.
    pub field: Option<Field>,
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub label: String,
    /// There is only one thing that the author can have meant, and no digest moves.
    pub is_certain: bool,
    pub remedy: Remedy,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    Splice(Splice),
    /// Worked out only when it is wanted, since a file can lack millions of keys.
    AddKey(Field),
    RemoveEntry,
    AddBuiltIn,
    SaveAsUtf8,
    TakeFromEigent,
    /// By entry, with `Merge::of_markers`.
    ResolveConflicts,
}

impl From<Splice> for Remedy {
    fn from(splice: Splice) -> Self {
        Self::Splice(splice)
    }
}

impl Finding {
    pub(super) fn new(code: Code, span: Range<usize>, message: impl Into<String>) -> Self {
        Self { code, span, message: message.into(), field: None, fix: None }
    }

    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }

    pub(super) fn wrong_type(node: Node, what: &str, wanted: &str) -> Self {
        let found = node.kind().described();
        Self::new(Code::WrongType, node.span(), format!("{what} must be {wanted}, not {found}."))
    }

    pub(super) fn fix(self, label: impl Into<String>, remedy: impl Into<Remedy>) -> Self {
        Self { fix: Some(Fix { label: label.into(), is_certain: false, remedy: remedy.into() }), ..self }
    }

    /// A fix that puts `value` in the place of what was found.
    pub(super) fn change_to(self, value: impl Into<Value>) -> Self {
        let value = value.into();
        let label = format!("Change to {}", value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        self.replace(label, &value)
    }

    pub(super) fn replace(self, label: impl Into<String>, value: &Value) -> Self {
        let splice = Splice::new(self.span.clone(), value.to_string());
        self.fix(label, splice)
    }

    pub(super) fn certain_if(mut self, is_certain: bool) -> Self {
        if let Some(fix) = &mut self.fix {
            fix.is_certain = is_certain;
        }
        self
    }

    pub(super) fn under(self, field: Option<Field>) -> Self {
        Self { field, ..self }
    }
}
