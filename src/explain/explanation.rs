//! An answer that is ready to draw, and its forms as a reply and as JSON.

use serde_json::{Value, json};

use super::finding::{Cause, Refuser};
use crate::eigent::{Effort, Entry, Scope};
use crate::{escape, redact};

/// Every text in it is masked and free of control characters.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Explanation {
    pub cause: Cause,
    pub refused_by: Option<Refuser>,
    /// One sentence.
    pub why: String,
    /// The same words could be about verbosity.
    pub probable: bool,
    /// How often the paste has this error.
    pub times: usize,
    /// As a digest identifies it or the text names it; failing both, as picked.
    pub model: Option<String>,
    /// The refused value.
    pub effort: Option<String>,
    /// As the text lists them, those that Eigent lacks included.
    pub supported: Option<Vec<String>>,
    pub catalog_can_fix: bool,
    /// Picking a model would give a better answer.
    pub needs_model: bool,
    /// The customer's catalog or override is needed.
    pub needs_file: bool,
    /// Best first.
    pub cures: Vec<Cure>,
    /// For the person at the window; not part of the reply.
    pub notes: Vec<String>,
    pub inspect: Option<Question>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cure {
    pub text: String,
    pub edit: Option<Edit>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Replace the catalog's entry of this scope, or add it.
    Put(Entry),
    /// Replace the open override.
    PutOverride(Entry),
    /// Make this scope as in the baseline, which removes an entry that the baseline lacks.
    Restore(Scope),
    /// Set the top-level revision back to this.
    RestoreRevision(String),
}

/// What "Open in Inspect" carries over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub platform: String,
    pub model: String,
    pub effort: Option<Effort>,
    pub tools: bool,
}

impl Explanation {
    pub(super) fn advise(&mut self, text: impl Into<String>) {
        self.cures.push(Cure { text: text.into(), edit: None });
    }

    pub(super) fn propose(&mut self, text: String, edit: Edit) {
        self.catalog_can_fix = true;
        self.cures.push(Cure { text, edit: Some(edit) });
    }

    /// Names come from pastes, catalogs and the user, so all text is screened on the way out.
    pub(super) fn screened(mut self) -> Self {
        let names =
            self.inspect.iter_mut().flat_map(|question| [&mut question.platform, &mut question.model]);
        let texts = (self.cures.iter_mut().map(|cure| &mut cure.text))
            .chain([&mut self.why])
            .chain(&mut self.model)
            .chain(&mut self.effort)
            .chain(&mut self.notes)
            .chain(names);
        for text in texts {
            *text = escape::plain(&redact::text(text));
        }
        self
    }

    /// For a ticket.
    pub fn reply(&self) -> String {
        self.compose(str::to_owned, "")
    }

    pub fn reply_markdown(&self) -> String {
        self.compose(escape::markdown, "**")
    }

    fn compose(&self, escaped: fn(&str) -> String, bold: &str) -> String {
        let mut reply = format!("Thank you for the report. {}\n", escaped(&self.why));
        if let Some(refuser) = self.refused_by {
            reply += &format!("\n{bold}Refused by:{bold} {}\n", refuser.label());
        }
        reply += &format!("\n{bold}What to do{bold}\n\n");
        for (n, cure) in self.cures.iter().enumerate() {
            reply += &format!("{}. {}\n", n + 1, escaped(&cure.text));
        }
        if self.cures.iter().any(|cure| matches!(cure.edit, Some(Edit::Put(_) | Edit::PutOverride(_)))) {
            reply += "\nChanging or adding an entry can stop that model's interrupted tasks from resuming, \
                      so please finish those first.\n";
        }
        if self.needs_model {
            reply += "\nCould you tell us which provider and model the task used?\n";
        }
        reply
    }

    pub fn to_json(&self) -> Value {
        let cure = |cure: &Cure| {
            let entry = match &cure.edit {
                Some(Edit::Put(entry) | Edit::PutOverride(entry)) => redact::value(&entry.to_value()),
                _ => Value::Null,
            };
            json!({"text": cure.text, "entry": entry})
        };
        json!({
            "cause": self.cause,
            "refused_by": self.refused_by.map(Refuser::party),
            "model": self.model,
            "effort": self.effort,
            "supported": self.supported,
            "reply": self.reply(),
            "why": self.why,
            "probable": self.probable,
            "times": self.times,
            "catalog_can_fix": self.catalog_can_fix,
            "cures": self.cures.iter().map(cure).collect::<Value>(),
            "notes": self.notes,
        })
    }
}
