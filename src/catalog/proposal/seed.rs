//! A base as a form shows it: its values, where each comes from, and what the user has changed or confirmed.

use super::base::{Base, Said};
use super::new_entry::described_entry;
use crate::catalog::document::{Edit, EntryText};
use crate::upstream::eigent::{Entry, Field};

/// Where one key's value comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Provenance {
    pub field: Field,
    pub note: String,
    /// `None` if the source states the value. Otherwise, whether the user has confirmed it.
    pub confirmed: Option<bool>,
}

#[derive(Clone, Debug)]
pub struct Seed {
    pub base: Base,
    /// An entry but for its names, and but for its efforts where they are unknown.
    pub text: EntryText,
    pub provenance: Vec<Provenance>,
    /// Levels that Eigent has nothing like.
    pub dropped: Vec<String>,
    is_edited: bool,
}

impl Seed {
    pub fn new(base: Base) -> Self {
        fn origin<T>(field: Field, said: Said<T>) -> Provenance {
            let confirmed = said.is_err().then_some(false);
            Provenance { field, confirmed, note: said.map_or_else(|why| why, |stated| stated.note) }
        }
        let (entry, provenance, dropped) = match base.description() {
            Err(entry) => (entry.clone(), Vec::new(), Vec::new()),
            Ok(said) => {
                let names = base.names();
                let entry = described_entry(&said, &names.platform, &names.model);
                let default = said.default.filter(|stated| stated.value == entry.default_effort);
                let provenance = vec![
                    origin(Field::Efforts, said.levels),
                    origin(
                        Field::DefaultEffort,
                        default.ok_or("The source gives no default that Eigent can use.".into()),
                    ),
                    origin(Field::Transports, said.transports),
                    origin(
                        Field::ToolsTransport,
                        said.tools.ok_or("The source does not say whether tools need Responses.".into()),
                    ),
                ];
                (entry.renamed("openai", "model"), provenance, said.dropped)
            }
        };
        Self { text: EntryText(entry.to_value().to_string()), base, provenance, dropped, is_edited: false }
    }

    pub fn edit(&mut self, edit: &Edit) {
        self.text.edit(edit, &[]);
        self.is_edited = true;
    }

    /// What new entries start from: the base, or the user's version of it. `None` while that has no efforts.
    pub fn settled(&self) -> Option<Base> {
        let (entry, _) = Entry::from_plain_text(&self.text.0)?;
        Some(if self.is_edited { Base::Entry(entry.into()) } else { self.base.clone() })
    }

    /// The keys that the source does not state and the user has not confirmed.
    pub fn unconfirmed(&self) -> Vec<Field> {
        self.provenance
            .iter()
            .filter(|origin| origin.confirmed == Some(false))
            .map(|origin| origin.field)
            .collect()
    }
}
