//! A table of what is known about models, which finds a model by any spelling of its name. The built-in table
//! is made from `catalogs/models.toml`, and a team's own rows make a second table.

use std::sync::{Arc, LazyLock};

use foldhash::HashMap;
use serde::Deserialize;

use super::model::ModelFacts;
use super::row::ModelRow;
use crate::upstream::eigent::is_revision_char;
use crate::upstream::model_name::plain_spelling;

/// `catalogs/models.toml`, which the build script has converted to JSON.
const BUILT_IN_JSON: &str = include_str!(concat!(env!("OUT_DIR"), "/models.json"));

/// Models in the order in which they were added, with an index by name.
#[derive(Debug, Default, PartialEq)]
pub struct ModelTable {
    models: Vec<Arc<ModelFacts>>,
    /// For the [`NameKey`] of each name and spelling, the model's index in `models`.
    index_by_key: HashMap<String, usize>,
}

/// What all spellings of a model's name have in common. For example, `anthropic/Claude-Opus-5.5` and
/// `claude-opus-5-5` have the same key.
pub struct NameKey(String);

impl NameKey {
    pub fn new(name: &str) -> Self {
        // This is the name in lower case, without what a host adds to it, such as an owner or a date.
        let plain = plain_spelling(name);
        // A dot becomes a hyphen, because `claude-opus-5.5` is `claude-opus-5-5`. GPT names keep their dots,
        // because `gpt-5-2` needn't be `gpt-5.2`: it may be somebody's second deployment of GPT-5.
        let keeps_dots = plain.starts_with("gpt-");
        if plain.chars().all(|c| is_kept_in_key(c, keeps_dots)) {
            return Self(plain);
        }
        Self(plain.replace(|c| !is_kept_in_key(c, keeps_dots), "-"))
    }
}

/// Whether a character stays in a key, rather than becoming a hyphen. A catalog entry's revision can record
/// a model's name, with hyphens for the punctuation that a revision may not have. Keys replace that
/// punctuation too, so that the recorded name still finds its model.
fn is_kept_in_key(c: char, keeps_dots: bool) -> bool {
    if c == '.' { keeps_dots } else { is_revision_char(c) || c.is_alphanumeric() }
}

/// The layout of `catalogs/models.toml`.
#[derive(Default, Deserialize)]
struct BuiltInFile {
    model: Vec<ModelRow>,
}

impl ModelTable {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<ModelTable> = LazyLock::new(ModelTable::parse_built_in);
        &BUILT_IN
    }

    fn parse_built_in() -> Self {
        // The tests show that the file parses.
        let file: BuiltInFile = serde_json::from_str(BUILT_IN_JSON).unwrap_or_default();
        let mut table = Self::default();
        for row in file.model {
            table.add(row.into_built_in_model());
        }
        table
    }

    pub fn add(&mut self, model: ModelFacts) {
        let index = self.models.len();
        self.index_by_key.insert(NameKey::new(&model.name).0, index);
        for spelling in &model.spellings {
            self.index_by_key.insert(NameKey::new(spelling).0, index);
        }
        self.models.push(Arc::new(model));
    }

    pub fn models(&self) -> &[Arc<ModelFacts>] {
        &self.models
    }

    /// The model with this key. If there is none, a key such as `grok-4-latest` also finds `grok-4`.
    pub fn get(&self, NameKey(key): &NameKey) -> Option<&Arc<ModelFacts>> {
        if let Some(&index) = self.index_by_key.get(key) {
            return self.models.get(index);
        }
        let key_without_latest = key.strip_suffix("-latest")?;
        let &index = self.index_by_key.get(key_without_latest)?;
        self.models.get(index)
    }
}
