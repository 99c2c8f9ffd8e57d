//! Merges an entry that both sides changed, key by key. The two sides, "mine" and "theirs", both started from
//! the *base*, which may not be known.
//!
//! The result starts as my text, and takes each field that only they changed. If I changed the revision and
//! they changed the default effort, it has both changes. If we both changed the revision, to different
//! values, that field is *disputed*, and becomes a conflict for the user to settle.

use serde_json::json;

use super::outcome::{Conflict, FieldDispute, Merge, MergePart};
use super::three_way::ThreeWay;
use crate::base::redact::Shown;
use crate::catalog::document::EntryText;
use crate::upstream::eigent::{Effort, Entry, Field, Mapping};

impl Merge {
    /// Merges the texts of one entry, and records a conflict for each dispute.
    ///
    /// `None` if only a whole entry can be chosen, because a version or the result would be invalid, or the
    /// entry was renamed.
    pub(super) fn merge_by_key(&mut self, title: &Shown, texts: ThreeWay<&str>) -> Option<MergePart> {
        let entries = parse_versions(texts)?;
        // Which entry a new name belongs to is only a guess, so the user chooses a renamed entry whole.
        if is_renamed(&entries) {
            return None;
        }

        let TheirChanges { undisputed, mut disputed } = their_changes(&entries);
        let their_text = EntryText(texts.theirs.to_owned());
        let mut merged = EntryText(texts.mine.to_owned()).with_fields_from(&their_text, &undisputed);

        // Unless the list of efforts is disputed too, the two sides may have changed the mapping for
        // different efforts, and both changes can be kept.
        if disputed.contains(&Field::Mapping)
            && !disputed.contains(&Field::Efforts)
            && let Some(mapping) = merge_mappings(&entries)
        {
            merged.set(Field::Mapping, &json!(mapping));
            disputed.retain(|&field| field != Field::Mapping);
        }

        // The entry must be valid both if I win every dispute, and if they do.
        if !is_valid(&merged) || !is_valid(&merged.with_fields_from(&their_text, &disputed)) {
            return None;
        }
        if disputed.is_empty() {
            return Some(MergePart::Settled(merged.0));
        }

        let mut disputes = Vec::new();
        for fields in group_into_choices(disputed, &merged, &their_text) {
            let conflict_index = self.add_conflict(Conflict {
                title: title.clone() + ", " + fields[0].key(),
                mine: Some(field_lines(&merged, &fields)),
                theirs: Some(field_lines(&their_text, &fields)),
                has_base: entries.base.is_some(),
            });
            disputes.push(FieldDispute { conflict_index, fields });
        }
        Some(MergePart::ByKey { merged, their_text, disputes })
    }
}

/// `None` if the entry is invalid or repeats a key.
fn parse_entry(text: &str) -> Option<Entry> {
    let (entry, _length) = Entry::from_plain_text(text)?;
    Some(entry)
}

fn is_valid(text: &EntryText) -> bool {
    parse_entry(&text.0).is_some()
}

/// `None` if any of the versions doesn't parse.
fn parse_versions(texts: ThreeWay<&str>) -> Option<ThreeWay<Entry>> {
    let mine = parse_entry(texts.mine)?;
    let theirs = parse_entry(texts.theirs)?;
    let base = match texts.base {
        Some(text) => Some(parse_entry(text)?),
        None => None,
    };
    Some(ThreeWay { base, mine, theirs })
}

fn is_renamed(entries: &ThreeWay<Entry>) -> bool {
    let my_scope = &entries.mine.scope;
    let differs_from_base = entries.base.as_ref().is_some_and(|base| base.scope != *my_scope);
    differs_from_base || entries.theirs.scope != *my_scope
}

/// The fields that they changed, and whose values differ from mine.
#[derive(Default)]
struct TheirChanges {
    /// The fields that I didn't change.
    undisputed: Vec<Field>,
    /// The fields that I changed too.
    disputed: Vec<Field>,
}

fn their_changes(entries: &ThreeWay<Entry>) -> TheirChanges {
    let mut changes = TheirChanges::default();
    for field in entries.mine.differences(&entries.theirs) {
        // Without a base, nothing says which side made the change.
        let Some(base) = &entries.base else {
            changes.disputed.push(field);
            continue;
        };
        let base_value = base.value(field);
        if entries.theirs.value(field) == base_value {
            continue;
        }
        if entries.mine.value(field) == base_value {
            changes.undisputed.push(field);
        } else {
            changes.disputed.push(field);
        }
    }
    changes
}

/// Merges the mappings effort by effort. `None` if there is no base, or if the two sides changed what one
/// effort is sent as in different ways.
fn merge_mappings(entries: &ThreeWay<Entry>) -> Option<Mapping> {
    let base = entries.base.as_ref()?;
    let mut merged = Mapping::default();
    for effort in Effort::ALL {
        let sent_in_base = base.mapping.get(effort);
        let sent_in_mine = entries.mine.mapping.get(effort);
        let sent_in_theirs = entries.theirs.mapping.get(effort);
        if sent_in_mine == sent_in_base {
            merged.set(effort, sent_in_theirs);
        } else if sent_in_theirs == sent_in_base || sent_in_theirs == sent_in_mine {
            merged.set(effort, sent_in_mine);
        } else {
            return None;
        }
    }
    Some(merged)
}

/// Groups the disputed fields so that the user makes one choice for each group. No group is empty.
///
/// Each field is a choice by itself, except that the efforts and their mapping are valid only together. If
/// taking one group alone from `their_text` would make the entry invalid, all fields are one choice.
fn group_into_choices(disputed: Vec<Field>, merged: &EntryText, their_text: &EntryText) -> Vec<Vec<Field>> {
    let mut groups: Vec<Vec<Field>> = Vec::new();
    for &field in &disputed {
        // The fields are in the order of `Field::ALL`, so the efforts come before the mapping.
        if field == Field::Mapping
            && let Some(efforts_group) = groups.iter_mut().find(|group| group.contains(&Field::Efforts))
        {
            efforts_group.push(field);
        } else {
            groups.push(vec![field]);
        }
    }

    let are_independent = groups
        .iter()
        .all(|fields| is_valid(&merged.with_fields_from(their_text, fields)));
    if are_independent { groups } else { vec![disputed] }
}

/// One `"key": value` line for each field, to show as one side of a conflict.
fn field_lines(text: &EntryText, fields: &[Field]) -> String {
    let mut lines = String::new();
    for &field in fields {
        lines += &format!("\"{}\": {}\n", field.key(), text.value(field));
    }
    lines
}
