//! Merging one entry that both sides changed, key by key.

use super::ThreeWay;
use super::outcome::{Conflict, Merge, MergePart};
use crate::base::redact::Shown;
use crate::catalog::document::EntryText;
use crate::upstream::eigent::{Effort, Entry, Field, Mapping};

/// `text`, with some fields as `other` has them.
pub(super) fn with<'a>(
    text: &EntryText,
    fields: impl IntoIterator<Item = &'a Field>,
    other: &EntryText,
) -> EntryText {
    let mut text = text.clone();
    fields.into_iter().for_each(|&field| text.restore(field, other));
    text
}

/// `None` if both sides changed what one effort is sent as.
fn by_effort(base: &Entry, mine: &Entry, theirs: &Entry) -> Option<Mapping> {
    let mut merged = Mapping::default();
    for effort in Effort::ALL {
        let [base, mine, theirs] = [base, mine, theirs].map(|side| side.mapping.get(effort));
        merged
            .set(effort, if mine == base { theirs } else { [base, mine].contains(&theirs).then_some(mine)? });
    }
    Some(merged)
}

impl Merge {
    /// `None` if a side or the result would be invalid, so that only a whole entry can be chosen.
    pub(super) fn by_key(&mut self, title: &Shown, texts: ThreeWay<&str>) -> Option<MergePart> {
        let read = |text: &str| Entry::from_plain_text(text).map(|(entry, _)| entry);
        let (mine, theirs) = (read(texts.mine)?, read(texts.theirs)?);
        let base = texts.base.map_or(Some(None), |base| read(base).map(Some))?;
        // Which entry a new name belongs to is a guess, so a renamed one is chosen whole.
        base.iter()
            .chain([&theirs])
            .all(|other| other.scope == mine.scope)
            .then_some(())?;
        let is_changed =
            |side: &Entry, field| base.as_ref().is_none_or(|base| base.value(field) != side.value(field));
        let of_theirs = mine
            .differences(&theirs)
            .into_iter()
            .filter(|&field| is_changed(&theirs, field));
        let (mut disputed, taken): (Vec<_>, Vec<_>) = of_theirs.partition(|&field| is_changed(&mine, field));

        let is_list_settled = disputed.contains(&Field::Mapping) && !disputed.contains(&Field::Efforts);
        let mapping = base
            .as_ref()
            .filter(|_| is_list_settled)
            .and_then(|base| by_effort(base, &mine, &theirs));
        let theirs = EntryText(texts.theirs.to_owned());
        let mut merged = with(&EntryText(texts.mine.to_owned()), &taken, &theirs);
        if let Some(mapping) = mapping {
            merged.set(Field::Mapping, &serde_json::json!(mapping));
            disputed.retain(|&field| field != Field::Mapping);
        }
        read(&merged.0).and(read(&with(&merged, &disputed, &theirs).0))?;
        if disputed.is_empty() {
            return Some(MergePart::Settled(merged.0));
        }
        // Keys that are valid only together are one choice.
        let family = |field: &Field| match field {
            Field::Mapping => Field::Efforts,
            other => *other,
        };
        let mut groups: Vec<Vec<Field>> = Vec::new();
        for field in &disputed {
            match groups.iter_mut().find(|group| family(&group[0]) == family(field)) {
                Some(group) => group.push(*field),
                None => groups.push(vec![*field]),
            }
        }
        if groups.iter().any(|fields| read(&with(&merged, fields, &theirs).0).is_none()) {
            groups = vec![disputed];
        }
        let conflict = |fields: Vec<Field>| {
            let lines = |text: &EntryText| {
                Some(
                    fields
                        .iter()
                        .map(|&field| format!("\"{}\": {}\n", field.key(), text.value(field)))
                        .collect(),
                )
            };
            let title = title.clone() + ", " + fields[0].key();
            self.conflicts.push(Conflict {
                title,
                mine: lines(&merged),
                theirs: lines(&theirs),
                has_base: base.is_some(),
            });
            (self.conflicts.len() - 1, fields)
        };
        let open = groups.into_iter().map(conflict).collect();
        Some(MergePart::ByKey { merged, theirs, open })
    }
}
