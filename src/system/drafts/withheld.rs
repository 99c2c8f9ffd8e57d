//! What a recovery draft may hold of a document, and the way back.
//!
//! A value that may be a credential is not stored. A note of its place in the saved file stands in for it, so it
//! comes back from the file on disk. Only one that was typed after the last save cannot.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use sha2::{Digest, Sha256};

use crate::base::json::Splice;
use crate::base::redact;
use crate::catalog::check::mask::{Caution, DOT, Piece, Role, pieces, secret_spans};
use crate::catalog::check::recognise::is_recognised;
use crate::catalog::check::{names, words};
use crate::catalog::document::{Document, Shape};

/// Stands at both ends of a note. Doubled, it is the character itself.
const EDGE: char = '\0';
/// A note starts with one of these: the value is the saved file's, or it was another that is not kept.
const SAME: &str = "saved:";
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
    let contents = [opened, Some(saved), Some(edited)].into_iter().flatten().map(Content::of).max();
    if contents == Some(Content::Harmless) {
        // These are JSON, so they hold no `EDGE` to double.
        return Stored {
            opened: opened.cloned(),
            saved: saved.clone(),
            edited: edited.clone(),
            is_entry_only: false,
        };
    }
    let caution = if contents == Some(Content::Ordinary) { Caution::Likely } else { Caution::Possible };
    let mut in_saved: HashMap<&str, Vec<String>> = HashMap::default();
    for (piece, place) in places(saved).filter(|(piece, _)| is_withheld(piece, caution)) {
        in_saved.entry(piece.text).or_default().push(place.name());
    }
    let saved_at: HashMap<&str, &str> = in_saved
        .iter()
        .flat_map(|(text, names)| names.iter().map(move |name| (name.as_str(), *text)))
        .collect();
    let withhold = |text: &Arc<String>| {
        // What is withheld from the saved text is withheld wherever an edit has moved it.
        let is_known = |piece: &Piece| {
            !matches!(piece.role, Role::Key)
                && piece.text.len() >= 6
                && !words::is_own_key(piece.key)
                && in_saved.contains_key(piece.text)
        };
        let withheld: Vec<_> =
            places(text).filter(|(piece, _)| is_withheld(piece, caution) || is_known(piece)).collect();
        let present: HashSet<_> = withheld.iter().map(|(piece, _)| piece.text).collect();
        let note = |(piece, place): &(Piece, Place)| {
            let name = place.name();
            let note = match (saved_at.get(&*name), in_saved.get(piece.text)) {
                (Some(&there), _) if there == piece.text => format!("{SAME}{name}"),
                (_, Some(names)) => format!("{SAME}{}", names[0]),
                (Some(there), None) if !present.contains(there) => format!("{OTHER}{name}"),
                _ => OTHER.to_owned(),
            };
            (piece.span.clone(), note)
        };
        Arc::new(with_notes(text, withheld.iter().map(note)))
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
        return restore_entry(texts, on_disk);
    }
    let file = on_disk.filter(|_| texts.iter().any(|text| text.contains(EDGE))).unwrap_or_default();
    let values: HashMap<Place, &str> = places(file).map(|(piece, place)| (place, piece.text)).collect();
    let values = values.into_iter().map(|(place, text)| (place.name(), text)).collect();
    let [(opened, _), (saved, _), (edited, lost_values)] = texts.map(|text| filled(&text, &values));
    Restored { versions: Versions { opened, saved, edited }, belongs_to_file: true, lost_values }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    /// Ordinary, and known to hold nothing that looks like a credential.
    Harmless,
    /// A catalog or a bare override with no settings in it.
    Ordinary,
    /// Any value among settings may be a credential.
    Settings,
}

impl Content {
    fn of(text: &Arc<String>) -> Self {
        let document = Document::sharing(text);
        let rest = document.abridged().text;
        let has_settings = ["model_capability", "extra_params"].iter().any(|key| rest.contains(key))
            || pieces(&rest).any(|piece| piece.role == Role::Secret);
        if has_settings || !(text.trim().is_empty() || is_recognised(&document)) {
            return Self::Settings;
        }
        let is_harmless = !document.is_broken()
            && secret_spans(&rest, Caution::Likely).is_empty()
            && document.entries().all(|entry| {
                names::are_unremarkable(entry)
                    || secret_spans(&entry.to_value().to_string(), Caution::Likely).is_empty()
            });
        if is_harmless { Self::Harmless } else { Self::Ordinary }
    }
}

fn is_withheld(piece: &Piece, caution: Caution) -> bool {
    // While its key is being retyped, a revision that is a commit hash is still one.
    let may_be_revision =
        caution == Caution::Likely && piece.role != Role::Secret && !words::is_own_key(piece.key);
    if may_be_revision && redact::revision_spans(piece.text).is_empty() {
        return false;
    }
    let is_own = piece.role == Role::Value && words::is_own_key(piece.key);
    let is_number = piece.role == Role::Value && !piece.is_quoted && piece.text.parse::<f64>().is_ok();
    // With a quote missing, the punctuation between values is read as text.
    let is_punctuation = piece.role != Role::Secret && !piece.text.contains(char::is_alphanumeric);
    let caution = if is_own || is_number || is_punctuation { Caution::Likely } else { caution };
    !piece.text.is_empty() && !piece.hidden(caution).is_empty()
}

/// Where a value stands, in a way that most edits elsewhere do not change.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place<'a> {
    key: &'a str,
    /// Counted apart, so that a new entry does not renumber a name that looks like a key.
    looks_secret: bool,
    number: usize,
}

impl Place<'_> {
    /// The key is hashed, since it may be the credential.
    fn name(&self) -> String {
        let hash: String = Sha256::digest(self.key)[..4].iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{hash}{}{}", if self.looks_secret { '!' } else { '.' }, self.number)
    }
}

/// The pieces that might ever be withheld.
fn places(text: &str) -> impl Iterator<Item = (Piece<'_>, Place<'_>)> {
    let mut counts: HashMap<(&str, bool), usize> = HashMap::default();
    let may_be_withheld = |piece: &Piece| piece.role != Role::Key || !words::is_own_key(piece.text);
    pieces(text).filter(may_be_withheld).filter_map(move |piece| {
        let looks_secret = !piece.hidden(Caution::Likely).is_empty();
        (looks_secret || piece.role != Role::Value || !words::is_own_key(piece.key)).then(|| {
            let number =
                *counts.entry((piece.key, looks_secret)).and_modify(|count| *count += 1).or_default();
            let place = Place { key: piece.key, looks_secret, number };
            (piece, place)
        })
    })
}

fn escaped(text: &str) -> String {
    text.replace(EDGE, "\0\0")
}

fn with_notes(text: &str, notes: impl Iterator<Item = (std::ops::Range<usize>, String)>) -> String {
    let (mut stored, mut done) = (String::with_capacity(text.len()), 0);
    for (span, note) in notes {
        stored += &format!("{}{EDGE}{note}{EDGE}", escaped(&text[done..span.start]));
        done = span.end;
    }
    stored + &escaped(&text[done..])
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

/// The first release stored an override without its settings, and with dots for what looked like a credential.
fn restore_entry(texts: [Arc<String>; 3], on_disk: Option<&str>) -> Restored {
    let file = on_disk.map(Document::new).filter(|file| file.shape() == Shape::Wrapped);
    let entry = file.as_ref().and_then(|file| Some((file.text(), file.node(file.slots().first()?))));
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
    let unmask = |piece: Piece| {
        let fits = |other: &Piece| {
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

#[cfg(test)]
mod tests;
