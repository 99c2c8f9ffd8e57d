//! A finding is what a rule reports: a code, a span, a message and perhaps a fix.
//!
//! Rules build one in steps, as in `Finding::new(..).with_fix(..).certain()`. Its offsets count from the
//! start of the text that the rule looked at, which is an entry or the file. A `Problem` places it in the
//! file.

use std::ops::Range;

use serde_json::Value;

use super::code::Code;
use crate::base::json::{Node, Splice, ValueKind};
use crate::base::report::Severity;
use crate::upstream::eigent::Field;

/// One error or warning from a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub code: Code,
    /// The bytes to mark.
    pub span: Range<usize>,
    /// What is wrong. It never repeats a value that may be a credential.
    pub message: String,
    /// The field of the window's form under which the finding is shown.
    pub field: Option<Field>,
    pub fix: Option<Fix>,
}

/// A way to get rid of a finding, which is offered to the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// What the fix is called, such as "Remove the comma".
    pub label: String,
    /// Whether the fix may be applied without asking: the author can have meant only one thing, and no digest
    /// changes. A digest is the hash of an entry that an interrupted task needs in order to resume.
    pub is_certain: bool,
    pub remedy: Remedy,
}

/// What a fix does. `Problem::fix_splice` turns the first four into a change to the text, and the caller has
/// to carry out the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Replaces some text. Its offsets count from the same place as the finding's.
    Splice(Splice),
    /// Adds a missing key to the entry. The text is worked out on demand, as a file can lack millions of
    /// keys.
    AddKey(Field),
    /// Removes the entry from the catalog.
    RemoveEntry,
    /// Adds those of Eigent's built-in entries that the catalog lacks.
    AddBuiltIn,
    /// Saves the file as UTF-8 without a byte-order mark.
    SaveAsUtf8,
    /// Replaces the placeholders with the entries of the installed Eigent's own catalog. A placeholder is a
    /// built-in entry whose revision Modelcap made up, because it didn't find Eigent.
    TakeFromEigent,
    /// Lets the user choose a side of git's conflicts for each entry, with `Merge::of_markers`.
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

    /// The error for a value of the wrong JSON type, such as "revision must be text, not a number."
    pub(super) fn wrong_type(value: Node, subject: &str, expected: &str) -> Self {
        let actual = value.kind().description();
        Self::new(Code::WrongType, value.span(), format!("{subject} must be {expected}, not {actual}."))
    }

    /// The error for a value of `key` that isn't text. If it is a number, the fix puts it in quotes.
    pub(super) fn not_text(value: Node, key: &str) -> Self {
        let finding = Self::wrong_type(value, key, "text");
        if value.kind() == ValueKind::Number {
            return finding.with_replacement("Put it in quotes", &Value::from(value.text));
        }
        finding
    }

    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }

    /// Sets the fix, in place of any earlier one. It starts out as not certain.
    pub(super) fn with_fix(mut self, label: impl Into<String>, remedy: impl Into<Remedy>) -> Self {
        self.fix = Some(Fix { label: label.into(), is_certain: false, remedy: remedy.into() });
        self
    }

    /// Sets a fix that replaces the marked text with `value`.
    pub(super) fn with_replacement(self, label: impl Into<String>, value: &Value) -> Self {
        let splice = Splice::new(self.span.clone(), value.to_string());
        self.with_fix(label, splice)
    }

    /// Like [`Self::with_replacement`], with a label such as "Change to high".
    pub(super) fn with_change_to(self, value: impl Into<Value>) -> Self {
        let value = value.into();
        let label = match value.as_str() {
            Some(text) => format!("Change to {text}"),
            None => format!("Change to {value}"),
        };
        self.with_replacement(label, &value)
    }

    pub(super) fn with_fix_removing_entry(self) -> Self {
        self.with_fix("Remove this entry", Remedy::RemoveEntry)
    }

    /// Marks the fix as certain. Call it after the fix is set.
    pub(super) fn certain(self) -> Self {
        self.certain_if(true)
    }

    /// Sets whether the fix is certain. It does nothing if there is no fix.
    pub(super) fn certain_if(mut self, is_certain: bool) -> Self {
        if let Some(fix) = &mut self.fix {
            fix.is_certain = is_certain;
        }
        self
    }

    /// Shows the finding under this field of the form.
    pub(super) fn under_field(mut self, field: Field) -> Self {
        self.field = Some(field);
        self
    }

    /// Shows the finding under the form's field for `key`, or under none if `key` isn't one of an entry's.
    pub(super) fn under_key(mut self, key: &str) -> Self {
        self.field = Field::from_key(key);
        self
    }
}

/// Shows each of the findings under this field of the form.
pub(super) fn all_under_field(field: Field, findings: Vec<Finding>) -> impl Iterator<Item = Finding> {
    findings.into_iter().map(move |finding| finding.under_field(field))
}

/// The first byte of a value, which is where a finding about a whole object is marked.
pub(super) fn opening_brace(node: Node) -> Range<usize> {
    node.start..node.start + 1
}
