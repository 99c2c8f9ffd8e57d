//! The rule for entries that have run together into one object, as when both sides of a merge conflict are
//! kept: `{"model_type": "a", "model_type": "b", ...}`. Eigent reads only the last of a repeated key, so the
//! last entry swallows the others.
//!
//! The fix separates the object into *parts* (see `separation`), one for each name. A name is a model, or a
//! platform if the models don't differ. An index here is one into `object.members`, which are the object's
//! key-value pairs.

use super::code::{Code, Help};
use super::finding::Finding;
use super::separation::Separation;
use crate::base::json::{Member, Object, Splice, Style};
use crate::upstream::eigent::{Field, FileKind, names};

/// The most parts that a fix makes. Each part repeats the keys that they share, so this bounds its size.
const MAX_PARTS: usize = 64;

/// The help for the codes that this file reports.
pub const HELP: &[Help] = &[Help {
    code: Code::SwallowedEntry,
    explanation: "Two entries have run together, often because both sides of a merge conflict were kept. Eigent reads only the last name, so the other model has no entry.",
    example: r#""model_type": "team-east", "model_type": "team-west""#,
    fix: "Separate them. Each keeps its own values, and both get those that are written once.",
}];

/// Warns if `object` is several entries that ran together. Only a catalog can hold them all, so only there
/// does the warning have a fix.
pub fn check(object: &Object, file_kind: FileKind) -> Option<Finding> {
    let name_indices = find_names(object)?;
    let part_count = name_indices.len();

    let first_name = &object.members[name_indices[0]];
    let key = &first_name.name;
    let message = format!(
        "{part_count} entries have run together: {key} appears again further on, \
         and Eigent reads only the last. This model has no entry."
    );
    let finding = Finding::new(Code::SwallowedEntry, first_name.span(), message).under_key(key);

    if file_kind == FileKind::Catalog
        && part_count <= MAX_PARTS
        && let Some(entries) = separated_text(object, &name_indices)
    {
        return Some(finding.with_fix("Separate the entries", Splice::new(object.node.span(), entries)));
    }
    Some(finding)
}

/// The index of the member that names each part, or `None` if the object is just one entry.
fn find_names(object: &Object) -> Option<Vec<usize>> {
    let models = indices_of(object, Field::Model);
    if names_differ(object, &models) {
        return Some(models);
    }

    // Two platforms alone are only a repeated key. It takes a second model or revision to show a second
    // entry.
    let platforms = indices_of(object, Field::Platform);
    if !names_differ(object, &platforms) {
        return None;
    }
    let repeats_model_or_revision = models.len() > 1 || indices_of(object, Field::Revision).len() > 1;
    if repeats_model_or_revision { Some(platforms) } else { None }
}

/// The index of each member that has the key of `field`.
fn indices_of(object: &Object, field: Field) -> Vec<usize> {
    (0..object.members.len())
        .filter(|&index| object.members[index].name == field.key())
        .collect()
}

/// Whether the members at `indices` hold more than one name, apart from case and padding.
fn names_differ(object: &Object, indices: &[usize]) -> bool {
    let Some((&first, others)) = indices.split_first() else { return false };
    let first_name = normalized_name(&object.members[first]);
    others
        .iter()
        .any(|&index| normalized_name(&object.members[index]) != first_name)
}

fn normalized_name(member: &Member) -> Option<String> {
    let name = member.value.as_str()?;
    Some(names::normalise(&name))
}

/// The text of one entry for each of `name_indices`, with commas between them.
fn separated_text(object: &Object, name_indices: &[usize]) -> Option<String> {
    let separation = Separation::new(object, name_indices)?;
    let children = object.children();
    let style = Style::of_members(object);

    let mut entries = Vec::new();
    for part in 0..name_indices.len() {
        let mut kept_members = Vec::new();
        for (index, member) in object.members.iter().enumerate() {
            if separation.belongs_to(part, index) {
                let member_text = object.node.slice(member.span()).to_owned();
                // With its old index, a member keeps the comma and the space that stood before it.
                kept_members.push((Some(index), member_text));
            }
        }
        entries.push(children.text_with_children(kept_members.into_iter(), &style)?);
    }

    // If the closing brace is on a line of its own, each entry starts on a new line with that indentation.
    let closing_brace = object.node.end() - 1;
    let space_before_brace = object.node.slice(object.members.last()?.value.end()..closing_brace);
    let separator =
        if space_before_brace.contains('\n') { format!(",{space_before_brace}") } else { ", ".to_owned() };
    Some(entries.join(&separator))
}
