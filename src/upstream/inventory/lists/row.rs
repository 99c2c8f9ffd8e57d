//! What a list says about one model, in Eigent's terms.

use serde_json::Value;

use crate::base::text::join;
use crate::upstream::eigent::{Effort, Entry, Transport};
use crate::upstream::platforms;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListName {
    LiteLlm,
    ModelsDev,
    OpenRouter,
    Anthropic,
}

impl ListName {
    pub fn label(self) -> &'static str {
        match self {
            Self::LiteLlm => "LiteLLM",
            Self::ModelsDev => "models.dev",
            Self::OpenRouter => "OpenRouter",
            Self::Anthropic => "Anthropic",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stated<T> {
    pub value: T,
    /// Where in the list the value comes from.
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedModel {
    pub list: ListName,
    /// As the list writes them.
    pub provider: String,
    pub id: String,
    /// The names suggested for an entry. The platform is already aliased.
    pub platform: &'static str,
    pub model: String,
    /// Ascending. `None` is unknown; empty means that the list gives no level that Eigent has.
    pub levels: Option<Vec<Stated<Effort>>>,
    /// Listed levels that Eigent has nothing like.
    pub dropped: Vec<String>,
    pub default: Option<Stated<Effort>>,
    /// Ascending and never empty. No list says which transport tools need.
    pub transports: Option<Stated<Vec<Transport>>>,
}

impl ListedModel {
    pub(super) fn new(list: ListName, provider: &str, id: &str, model: &str) -> Self {
        Self {
            list,
            provider: provider.to_owned(),
            id: id.to_owned(),
            // Eigent reaches a provider that has no platform of its own as an OpenAI-compatible one.
            platform: platforms::of_listed(provider).unwrap_or(crate::upstream::platforms::COMPATIBLE),
            model: model.to_owned(),
            levels: None,
            dropped: Vec::new(),
            default: None,
            transports: None,
        }
    }

    /// Takes the levels from a list of words.
    pub(super) fn set_levels(&mut self, words: &[Value], note: &str) {
        let listed =
            Effort::ALL.into_iter().filter(|effort| words.iter().any(|word| word == effort.as_str()));
        self.levels = Some(listed.map(|value| Stated { value, note: note.to_owned() }).collect());
        for word in words {
            self.drop_level(if word.is_null() { "null" } else { word.as_str().unwrap_or_default() });
        }
    }

    pub(super) fn set_default(&mut self, word: &Value, note: &str) {
        if let Some(word) = word.as_str() {
            self.default = Effort::parse(word).map(|value| Stated { value, note: note.to_owned() });
            self.drop_level(word);
        }
    }

    /// Records a level that Eigent lacks. Only a short word is kept, so no URL is.
    pub(super) fn drop_level(&mut self, word: &str) {
        let is_word =
            (1..=24).contains(&word.len()) && word.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
        let has_room = self.dropped.len() < 16;
        if is_word
            && has_room
            && Effort::parse(word).is_none()
            && !self.dropped.iter().any(|other| other == word)
        {
            self.dropped.push(word.to_owned());
        }
    }

    /// The levels without their notes.
    pub fn efforts(&self) -> Option<Vec<Effort>> {
        Some(self.levels.as_ref()?.iter().map(|level| level.value).collect())
    }

    /// Where the list and the entry differ. A list describes the provider, so it is held against what is sent.
    pub fn disagreement(&self, entry: &Entry) -> Option<String> {
        let mut parts = Vec::new();
        if let Some(listed) = self.efforts() {
            let is_sent = |effort: &Effort| entry.mapping.iter().any(|(_, sent)| sent == *effort);
            let unlisted: Vec<_> = Effort::ALL.iter().filter(|e| is_sent(e) && !listed.contains(e)).collect();
            let unsent: Vec<_> = listed.iter().filter(|effort| !is_sent(effort)).collect();
            if !unlisted.is_empty() {
                parts.push(format!("lacks {}, which the entry sends", join(unlisted)));
            }
            if !unsent.is_empty() {
                parts.push(format!("has {}, which the entry never sends", join(unsent)));
            }
        }
        if let Some(stated) = &self.transports {
            let unlisted = entry.transports.iter().filter(|transport| !stated.value.contains(transport));
            parts.extend(
                unlisted.map(|transport| format!("lacks {}, which the entry declares", transport.label())),
            );
        }
        if let Some(default) =
            self.default.as_ref().filter(|d| Some(d.value) != entry.mapping.get(entry.default_effort))
        {
            parts.push(format!("defaults to {}, unlike the entry", default.value));
        }
        (!parts.is_empty()).then(|| format!("{}'s {} {}.", self.list.label(), self.id, parts.join("; it ")))
    }
}

/// A model that is said to give only images or sound is no chat model.
pub(super) fn gives_text(outputs: &Value) -> bool {
    outputs.as_array().is_none_or(|outputs| outputs.iter().any(|output| output == "text"))
}
