//! Takes the settings about reasoning out of a model's configuration, and writes them back for one transport.
//!
//! A user can write an effort in eight places: as `reasoning_effort`, `thinking_effort`, `"reasoning.effort"`
//! or the `effort` of a `reasoning` object, each at the top level or in `extra_body`. Eigent sends it in one.
//!
//! The transport is the API that carries the request: Chat Completions or Responses. `sent` is the effort
//! that Eigent has chosen to send, or `None` to send none.

use std::fmt;

use serde_json::Value;

use super::config::Config;
use super::failure::BuildFailure;
use crate::upstream::eigent::Transport;

/// The keys whose value is an effort.
const EFFORT_KEYS: [&str; 3] = ["reasoning_effort", "thinking_effort", "reasoning.effort"];

/// What happened at one place of the configuration, such as `extra_body.reasoning.effort`.
///
/// It names places only, and never holds one of the user's values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Adjustment {
    Added(&'static str),
    Moved { from: String, to: String },
    Overridden { place: String, by: &'static str },
    Dropped { place: String, because: &'static str },
}

impl fmt::Display for Adjustment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Added(place) => write!(f, "{place} is added."),
            Self::Moved { from, to } => write!(f, "{from} is moved to {to}."),
            Self::Overridden { place, by } => write!(f, "{place} is overridden by {by}."),
            Self::Dropped { place, because } => write!(f, "{place} is dropped, because {because}."),
        }
    }
}

/// One of the two objects that Eigent looks into.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    TopLevel,
    ExtraBody,
}

impl Section {
    /// How a key of this section is named to the user.
    fn place_of(self, key: &str) -> String {
        match self {
            Self::TopLevel => key.to_owned(),
            Self::ExtraBody => format!("extra_body.{key}"),
        }
    }
}

/// An effort that is written in the configuration.
struct ConfiguredEffort {
    place: String,
    /// Any JSON value but null.
    value: Value,
}

/// Everything about reasoning that was taken out of a configuration.
#[derive(Default)]
pub(super) struct ReasoningSettings {
    efforts: Vec<ConfiguredEffort>,
    /// The members of the `reasoning` objects other than `effort`, such as `summary`.
    options: Config,
    /// What has been done to the configuration so far.
    adjustments: Vec<Adjustment>,
}

impl ReasoningSettings {
    /// Removes the settings about reasoning from the configuration and from its `extra_body`.
    pub fn take_from(config: &mut Config) -> Self {
        let mut settings = Self::default();
        settings.take_section(config, Section::TopLevel);
        if let Some(Value::Object(extra_body)) = config.get_mut("extra_body") {
            settings.take_section(extra_body, Section::ExtraBody);
        }
        settings
    }

    fn take_section(&mut self, object: &mut Config, section: Section) {
        for key in EFFORT_KEYS {
            let Some(value) = object.shift_remove(key) else {
                continue;
            };
            // Quotes tell the key with a dot in its name from the `effort` inside `reasoning`.
            let name = if key.contains('.') { &format!("\"{key}\"") } else { key };
            self.add_effort(section.place_of(name), value);
        }

        match object.shift_remove("reasoning") {
            Some(Value::Object(reasoning)) if !reasoning.is_empty() => {
                for (key, value) in reasoning {
                    self.add_reasoning_member(section, key, value);
                }
            }
            // This is `{}` or null, because `check_structure` has rejected any other value.
            Some(_) => self.note_dropped(section.place_of("reasoning"), "it is empty"),
            None => {}
        }
    }

    /// Keeps one member of a `reasoning` object. An option in `extra_body` replaces one at the top level.
    fn add_reasoning_member(&mut self, section: Section, key: String, value: Value) {
        let place = format!("reasoning.{key}");
        if key == "effort" {
            self.add_effort(section.place_of(&place), value);
            return;
        }

        let replaced = self.options.insert(key, value);
        if replaced.is_some() {
            self.adjustments
                .push(Adjustment::Overridden { place, by: "the one in extra_body" });
        } else if section == Section::ExtraBody {
            self.adjustments
                .push(Adjustment::Moved { from: section.place_of(&place), to: place });
        }
    }

    fn add_effort(&mut self, place: String, value: Value) {
        if value.is_null() {
            self.note_dropped(place, "it is null");
        } else {
            self.efforts.push(ConfiguredEffort { place, value });
        }
    }

    /// Whether the configuration had an effort anywhere, valid or not.
    pub fn has_effort(&self) -> bool {
        !self.efforts.is_empty()
    }

    /// The effort that every place agrees on, or `None` if the configuration had none.
    pub fn agreed_effort(&self) -> Result<Option<String>, BuildFailure> {
        let Some(first) = self.efforts.first() else {
            return Ok(None);
        };
        if self.efforts.iter().any(|effort| !effort.value.is_string()) {
            return Err(BuildFailure::InvalidEffort);
        }
        if self.efforts.iter().any(|effort| effort.value != first.value) {
            return Err(BuildFailure::ConflictingEfforts);
        }
        Ok(first.value.as_str().map(str::to_owned))
    }

    /// Puts the chosen effort and the options where the transport expects them.
    ///
    /// Returns everything that was done to the configuration since [`Self::take_from`].
    pub fn write_to(
        mut self,
        config: &mut Config,
        transport: Transport,
        sent: Option<&str>,
    ) -> Result<Vec<Adjustment>, BuildFailure> {
        if let Some(sent) = sent {
            self.note_what_became_of_efforts(transport.parameter(), sent);
        }
        match transport {
            Transport::Chat => self.write_for_chat(config, sent)?,
            Transport::Responses => self.write_for_responses(config, sent),
        }
        self.drop_empty_extra_body(config);
        Ok(self.adjustments)
    }

    fn write_for_chat(&self, config: &mut Config, sent: Option<&str>) -> Result<(), BuildFailure> {
        if !self.options.is_empty() {
            return Err(BuildFailure::OptionsRequireResponses);
        }
        if let Some(sent) = sent {
            config.insert("reasoning_effort".to_owned(), Value::from(sent));
        }
        Ok(())
    }

    fn write_for_responses(&mut self, config: &mut Config, sent: Option<&str>) {
        let mut reasoning = std::mem::take(&mut self.options);
        if let Some(sent) = sent {
            reasoning.insert("effort".to_owned(), Value::from(sent));
        }
        if !reasoning.is_empty() {
            config.insert("reasoning".to_owned(), Value::Object(reasoning));
        }

        self.drop_stream_options(config, Section::TopLevel);
        if let Some(Value::Object(extra_body)) = config.get_mut("extra_body") {
            self.drop_stream_options(extra_body, Section::ExtraBody);
        }
    }

    fn drop_stream_options(&mut self, object: &mut Config, section: Section) {
        if object.shift_remove("stream_options").is_some() {
            self.note_dropped(section.place_of("stream_options"), "the request goes to Responses");
        }
    }

    fn drop_empty_extra_body(&mut self, config: &mut Config) {
        let Some(extra_body) = config.get("extra_body") else {
            return;
        };
        let has_members = extra_body.as_object().is_some_and(|members| !members.is_empty());
        if !has_members {
            config.shift_remove("extra_body");
            self.note_dropped("extra_body".to_owned(), "nothing is left in it");
        }
    }

    /// Notes what becomes of each configured effort when `sent` is written at the place `target`: another
    /// value is overridden, and the same value at another place is moved.
    fn note_what_became_of_efforts(&mut self, target: &'static str, sent: &str) {
        // The effort counts as added unless the loop below finds one that it replaces at `target`, or one
        // that has its value already.
        let was_configured = self.efforts.iter().any(|effort| effort.place == target || effort.value == sent);
        if !was_configured {
            self.adjustments.push(Adjustment::Added(target));
        }

        for ConfiguredEffort { place, value } in self.efforts.drain(..) {
            if value != sent {
                self.adjustments.push(Adjustment::Overridden { place, by: "the task's effort" });
            } else if place != target {
                self.adjustments.push(Adjustment::Moved { from: place, to: target.to_owned() });
            }
        }
    }

    fn note_dropped(&mut self, place: String, because: &'static str) {
        self.adjustments.push(Adjustment::Dropped { place, because });
    }
}
