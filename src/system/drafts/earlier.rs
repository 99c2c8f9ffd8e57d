//! The two ways in which earlier releases withheld a value from a draft.

use std::sync::Arc;

use foldhash::HashMap;

use super::withheld::{EDGE, Restored, SAME, Versions};
use crate::base::json::Splice;
use crate::base::redact::source::{DOT, SourceToken, pieces};
use crate::catalog::document::Document;
use crate::upstream::eigent::FileKind;

/// The values of notes that count a value's position under its key, such as `saved:ba5e6447!0`.
///
/// A position holds only while the file is otherwise as it was saved. Failing that, a key that stands once decides.
pub(super) fn numbered_values<'a>(
    saved: &str,
    file: &'a str,
    by_label: &HashMap<String, &'a str>,
) -> Vec<(String, &'a str)> {
    let parts: Vec<_> = saved.split(EDGE).collect();
    let labels = parts.iter().skip(1).step_by(2).map(|note| note.trim_start_matches(SAME));
    let aligned = between(parts.iter().copied().step_by(2), file);
    let value = |(at, label): (usize, &str)| {
        let (key, _) = label.split_once(['.', '!'])?;
        Some((label.to_owned(), *aligned.as_ref().map_or(by_label.get(key), |values| values.get(at))?))
    };
    labels.enumerate().filter_map(value).collect()
}

/// The values that `file` has between these parts, if it has nothing else.
fn between<'a, 'b>(mut parts: impl Iterator<Item = &'b str>, file: &'a str) -> Option<Vec<&'a str>> {
    let (mut rest, mut values) = (file.strip_prefix(parts.next()?)?, Vec::new());
    for part in parts {
        let (value, after) = if part.is_empty() { (rest, "") } else { rest.split_once(part)? };
        (!value.replace("\\\"", "").contains(['"', '\n'])).then(|| values.push(value))?;
        rest = after;
    }
    rest.is_empty().then_some(values)
}

/// The first release stored an override without its settings, and with dots for what looked like a credential.
pub(super) fn restore_entry(texts: [Arc<String>; 3], on_disk: Option<&str>) -> Restored {
    let file = on_disk.map(Document::new).filter(|file| file.kind() == FileKind::Wrapped);
    let entry = file
        .as_ref()
        .and_then(|file| Some((file.text(), file.node(file.slots().first()?))));
    let whole = |text: Arc<String>| {
        let (text, lost) = without_dots(&text, entry.map_or("", |(_, node)| node.text));
        (entry.map_or(text.clone(), |(file, node)| Splice::new(node.span(), text).applied_to(file)), lost)
    };
    let [(opened, _), (saved, _), (edited, lost_values)] = texts.map(whole);
    let saved = if entry.is_some() { saved } else { String::new() };
    Restored { versions: Versions { opened, saved, edited }, belongs_to_file: entry.is_some(), lost_values }
}

fn without_dots(text: &str, original: &str) -> (String, usize) {
    let mut lost = 0;
    let unmask = |piece: SourceToken| {
        let fits = |other: &SourceToken| {
            let is_alike = piece
                .text
                .chars()
                .zip(other.text.chars())
                .all(|(ours, theirs)| ours == DOT || ours == theirs);
            other.key == piece.key && other.text.chars().count() == piece.text.chars().count() && is_alike
        };
        let found = pieces(original).find(fits);
        lost += usize::from(found.is_none());
        Splice::new(
            piece.span.clone(),
            found.map_or_else(|| piece.text.replace(DOT, ""), |found| found.text.to_owned()),
        )
    };
    let splices: Vec<_> = pieces(text).filter(|piece| piece.text.contains(DOT)).map(unmask).collect();
    (Splice::combined(text, splices).applied_to(text), lost)
}
