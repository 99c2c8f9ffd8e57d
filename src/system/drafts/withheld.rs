//! What a recovery draft may hold of a document, and the way back.
//!
//! A value that may be a credential is not stored. A note that identifies it stands in its place, so it comes back
//! from the file on disk. Only one that was typed after the last save cannot.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use sha2::{Digest, Sha256};

use super::earlier;
use crate::base::json::Splice;
use crate::base::redact::source::{Role, SourceToken, pieces};
use crate::catalog::check::{is_harmless, is_own_key};
use crate::upstream::eigent::recognised_kind;

/// Stands at both ends of a note. Doubled, it is the character itself.
pub(super) const EDGE: char = '\0';
/// A note starts with one of these: the value is the saved file's, or it was another that is not kept.
pub(super) const SAME: &str = "saved:";
const OTHER: &str = "lost:";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Versions<T> {
    /// The baseline: the file as it was opened.
    pub opened: T,
    /// The text that the edits started from.
    pub saved: T,
    pub edited: T,
}

/// The texts of a draft file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stored {
    /// `None` if it is the same as `saved`.
    pub opened: Option<Arc<String>>,
    pub saved: Arc<String>,
    pub edited: Arc<String>,
    /// The texts are an override without its settings. Only drafts of the first release are.
    pub is_entry_only: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Restored {
    pub versions: Versions<String>,
    /// If not, the text is an entry alone, which must not be saved over the settings that it came from.
    pub belongs_to_file: bool,
    /// Values that were neither in the draft nor in the file. Each is as the file has it, or else empty.
    pub lost_values: usize,
}

pub fn store(Versions { opened, saved, edited }: Versions<&Arc<String>>) -> Stored {
    let opened = Some(opened).filter(|opened| *opened != saved);
    let is_settings = [saved, edited].into_iter().chain(opened).any(|text| holds_settings(text));
    let is_withheld = |piece: &SourceToken| is_withheld(piece, is_settings);
    let in_saved: Vec<_> = pieces(saved).filter(is_withheld).collect();
    let values = if in_saved.is_empty() { HashMap::default() } else { labelled_values(saved) };
    let by_key = |piece: &SourceToken| Some((key_label(piece), *values.get(&key_label(piece))?));
    let label = |piece: &SourceToken| by_key(piece).map_or_else(|| value_label(piece), |(label, _)| label);
    let labels: HashMap<_, _> = in_saved.iter().map(|piece| (piece.text, label(piece))).collect();

    let withhold = |text: &Arc<String>| {
        // What is withheld from the saved text is withheld wherever an edit has moved it.
        let is_moved = |piece: &SourceToken| {
            piece.role != Role::Key
                && piece.text.len() >= 6
                && !is_own_key(piece.key)
                && labels.contains_key(piece.text)
        };
        let withheld: Vec<_> = pieces(text).filter(|piece| is_withheld(piece) || is_moved(piece)).collect();
        let present: HashSet<_> = withheld.iter().map(|piece| piece.text).collect();
        let note = |piece: &SourceToken| match (by_key(piece), labels.get(piece.text)) {
            (Some((label, there)), _) if there == piece.text => format!("{SAME}{label}"),
            (_, Some(label)) => format!("{SAME}{label}"),
            (Some((label, there)), None) if !present.contains(there) => format!("{OTHER}{label}"),
            _ => OTHER.to_owned(),
        };
        let notes = withheld
            .iter()
            .map(|piece| Splice::new(piece.span.clone(), format!("{EDGE}{}{EDGE}", note(piece))));
        let doubled = text
            .match_indices(EDGE)
            .map(|(at, _)| Splice::new(at..at + 1, [EDGE, EDGE].iter().collect::<String>()));
        Arc::new(Splice::combined(text, notes.chain(doubled)).applied_to(text))
    };
    Stored {
        opened: opened.map(withhold),
        saved: withhold(saved),
        edited: withhold(edited),
        is_entry_only: false,
    }
}

/// `on_disk` is the file as it is now. If it has not changed, it equals the restored `saved`.
pub fn restore(stored: Stored, on_disk: Option<&str>) -> Restored {
    let opened = stored.opened.unwrap_or_else(|| stored.saved.clone());
    let texts = [opened, stored.saved, stored.edited];
    if stored.is_entry_only {
        return earlier::restore_entry(texts, on_disk);
    }
    let file = on_disk
        .filter(|_| texts.iter().any(|text| text.contains(EDGE)))
        .unwrap_or_default();
    let mut values = labelled_values(file);
    values.extend(earlier::numbered_values(&texts[1], file, &values));
    let [(opened, _), (saved, _), (edited, lost_values)] = texts.map(|text| filled(&text, &values));
    Restored { versions: Versions { opened, saved, edited }, belongs_to_file: true, lost_values }
}

/// Any value among settings may be a credential, unlike those of a catalog or a bare override.
fn holds_settings(text: &str) -> bool {
    ["model_capability", "extra_params"].iter().any(|key| text.contains(key))
        || pieces(text).any(|piece| piece.role == Role::Secret)
        || !(text.trim().is_empty() || recognised_kind(text).is_some())
}

fn is_withheld(piece: &SourceToken, is_among_settings: bool) -> bool {
    let is_own = piece.role == Role::Value && is_own_key(piece.key);
    let is_number = !piece.is_quoted && piece.text.parse::<f64>().is_ok();
    // With a quote missing, the punctuation between values is read as text.
    let is_punctuation = !piece.text.contains(char::is_alphanumeric);
    match piece.role {
        Role::Secret => !piece.text.is_empty(),
        _ if is_among_settings && !(is_own || is_number || is_punctuation || is_harmless(piece)) => true,

        _ => !piece.secrets().is_empty(),
    }
}

/// The values of a text by each label that names exactly one of them. No label depends on a position.
fn labelled_values(text: &str) -> HashMap<String, &str> {
    let mut values = HashMap::default();
    for piece in pieces(text).filter(|piece| is_withheld(piece, true) || !piece.secrets().is_empty()) {
        // Each entry has a name of its own, so the key alone never says which one is meant.
        let is_setting = !piece.key.is_empty() && !is_own_key(piece.key) && piece.role != Role::Key;
        for label in is_setting.then(|| key_label(&piece)).into_iter().chain([value_label(&piece)]) {
            let only = values.entry(label).or_insert(Some(piece.text));
            only.take_if(|known| *known != piece.text);
        }
    }
    values.into_iter().filter_map(|(label, only)| Some((label, only?))).collect()
}

/// A setting that stands once is known by its key, so it comes back even if it was changed on disk.
fn key_label(piece: &SourceToken) -> String {
    hash(piece.key, 4)
}

/// Three bytes tell a file's values apart, and are too few to guess one from.
fn value_label(piece: &SourceToken) -> String {
    format!("{}#{}", key_label(piece), hash(piece.text, 3))
}

fn hash(text: &str, bytes: usize) -> String {
    Sha256::digest(text)[..bytes].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The text with values for its notes, and how many of them are not the ones that it had.
fn filled(stored: &str, values: &HashMap<String, &str>) -> (String, usize) {
    let (mut text, mut lost) = (String::with_capacity(stored.len()), 0);
    for (at, part) in stored.split(EDGE).enumerate() {
        match part.strip_prefix(SAME).or(part.strip_prefix(OTHER)) {
            _ if at % 2 == 0 => text += part,
            Some(name) => {
                text += values.get(name).unwrap_or(&"");
                lost += usize::from(part.starts_with(OTHER) || !values.contains_key(name));
            }
            None => text += &format!("{EDGE}{part}"),
        }
    }
    (text, lost)
}

#[cfg(test)]
mod tests;
