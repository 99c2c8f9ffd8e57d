//! Turns fixes into changes to a document's text, either for one problem or for all that have a certain fix.
//!
//! A fix is *certain* if the author can have meant only one thing, and no interrupted task is kept from
//! resuming. Removing a trailing comma is certain, but guessing that `hihg` means `high` isn't.

use serde_json::{Map, Value, json};

use super::catalog::missing_built_in;
use super::code::Code;
use super::file_checks::all_problems;
use super::finding::Remedy;
use super::report::Problem;
use crate::base::json::{Node, Object, Splice};
use crate::catalog::document::{Document, EntryText, field_keys, first_revision};
use crate::upstream::eigent::{Effort, Field, Mapping, Rules, Transport};

/// How often `fix_all` checks and fixes a document at most. It is only a backstop against an endless loop.
const MAX_ROUNDS: usize = 16;

impl Problem {
    /// The problem's fix as a change to the document's text. `None` if it has no fix, or if the fix takes
    /// more than a splice, such as saving the file in another encoding.
    pub fn fix_splice(&self, document: &Document, rules: &Rules) -> Option<Splice> {
        let fix = self.finding.fix.as_ref()?;
        // A fix's offsets count from `base_offset`: the start of its entry, or 0 for a problem of the file.
        match &fix.remedy {
            Remedy::Splice(splice) => Some(splice.clone().shifted(self.base_offset)),
            Remedy::AddKey(field) => {
                let written_entry = document.written_entry_at(self.base_offset)?;
                let entry = Node::whole(document.node(written_entry).text).object()?;
                let value = starting_value(&entry, *field)?;
                let add_key = entry.splice_to_set(field.key(), &value, &field_keys());
                Some(add_key.shifted(self.base_offset))
            }
            Remedy::RemoveEntry => {
                let index = document.index_of(self.entry?)?;
                document.splice_to_remove(index)
            }
            Remedy::AddBuiltIn => {
                let end = document.written_entries().len();
                document.splice_to_insert(end, missing_built_in(document, rules))
            }
            Remedy::SaveAsUtf8 | Remedy::TakeFromEigent | Remedy::ResolveConflicts => None,
        }
    }
}

/// A value for a key that an entry lacks, worked out from its other keys.
fn starting_value(entry: &Object, field: Field) -> Option<Value> {
    let text = EntryText(entry.node.text.to_owned());
    match field {
        Field::SchemaVersion => Some(json!(1)),
        // Without a model's name, the revision is `deployment-1`.
        Field::Revision => Some(json!(first_revision(""))),
        Field::Efforts => {
            let mapping = text.value(Field::Mapping);
            let mapping_keys = mapping.as_object()?.keys();
            let efforts: Vec<Effort> = mapping_keys.filter_map(|key| Effort::parse(key)).collect();
            Some(json!(efforts))
        }
        Field::Mapping => Some(json!(Mapping::identity(&text.efforts()))),
        // Declare each transport (API) that the entry selects, with the request field that takes its effort.
        Field::Transports => {
            let selected = [text.value(Field::DefaultTransport), text.value(Field::ToolsTransport)];
            let mut parameters = Map::new();
            for transport in Transport::ALL {
                if selected.contains(&json!(transport)) {
                    parameters.insert(transport.as_str().to_owned(), json!(transport.parameter()));
                }
            }
            Some(Value::Object(parameters))
        }
        _ => None,
    }
}

/// Applies certain fixes until none is left, and returns how many it applied. A file that wasn't meant as a
/// catalog or an override is left alone.
pub fn fix_all(document: &mut Document, rules: &Rules) -> usize {
    if !document.is_recognised() {
        return 0;
    }

    let mut fixed_count = 0;
    let mut has_added_comma = false;
    // One fix can uncover the next problem: first the syntax, then a key, then its value.
    for _ in 0..MAX_ROUNDS {
        // If two entries have run together, adding the missing comma makes them one valid object, in which
        // the later keys win. That is `SwallowedEntry`. So once a comma has been added, such entries are
        // separated too, although that fix isn't certain.
        let separates_entries = has_added_comma;

        let mut splices = Vec::new();
        for problem in all_problems(document, rules) {
            let code = problem.finding.code;
            let should_fix = problem.has_certain_fix() || (separates_entries && code == Code::SwallowedEntry);
            if !should_fix {
                continue;
            }
            if code == Code::MissingComma {
                has_added_comma = true;
            }
            if let Some(splice) = problem.fix_splice(document, rules) {
                splices.push(splice);
            }
        }
        if splices.is_empty() {
            break;
        }

        // A fix that overlaps an earlier one has to wait for the next round.
        splices.sort_by_key(|splice| splice.range.start);
        splices.dedup_by(|next, kept| next.range.start < kept.range.end);
        fixed_count += splices.len();
        document.apply(&Splice::combined(document.text(), splices));
    }
    fixed_count
}
