//! Models by any spelling of their names.

use std::sync::{Arc, LazyLock};

use foldhash::HashMap;
use serde::Deserialize;

use super::model::Model;
use super::row::ModelRow;
use crate::upstream::eigent::is_revision_char;
use crate::upstream::model_name::plain_spelling;

#[derive(Debug, Default, PartialEq)]
pub struct Table {
    models: Vec<Arc<Model>>,
    by_key: HashMap<String, usize>,
}

/// What all spellings of a model's name have in common.
pub struct Key(String);

impl Key {
    pub fn of(name: &str) -> Self {
        let plain = plain_spelling(name);
        // `claude-opus-5.5` is `claude-opus-5-5`, but `gpt-5-2` may be somebody's second deployment of GPT-5.
        let is_kept = |c: char| is_revision_char(c) && (c != '.' || plain.starts_with("gpt-"));
        if plain.chars().all(is_kept) {
            return Self(plain);
        }
        // A revision has no other characters, and must lead back to the model that it names.
        Self(
            plain
                .chars()
                .map(|c| if is_kept(c) || c.is_alphanumeric() { c } else { '-' })
                .collect(),
        )
    }
}

impl Table {
    pub fn built_in() -> &'static Self {
        #[derive(Default, Deserialize)]
        struct File {
            model: Vec<ModelRow>,
        }
        static TABLE: LazyLock<Table> = LazyLock::new(|| {
            // The tests show that it parses.
            let file: File = serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/models.json")))
                .unwrap_or_default();
            let mut table = Table::default();
            file.model.into_iter().for_each(|row| table.add(row.into_model()));
            table
        });
        &TABLE
    }

    pub fn add(&mut self, model: Model) {
        for name in [&model.name].into_iter().chain(&model.spellings) {
            self.by_key.insert(Key::of(name).0, self.models.len());
        }
        self.models.push(Arc::new(model));
    }

    pub fn models(&self) -> &[Arc<Model>] {
        &self.models
    }

    pub fn get(&self, key: &Key) -> Option<&Arc<Model>> {
        let unpinned = || self.by_key.get(key.0.strip_suffix("-latest")?);
        self.models.get(*self.by_key.get(&key.0).or_else(unpinned)?)
    }
}
