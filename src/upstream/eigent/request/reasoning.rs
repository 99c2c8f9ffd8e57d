//! Moves the settings about reasoning in a model's configuration to where the request's *transport*, Chat
//! Completions or Responses, expects them. If the effort to send is `high`:
//!
//! ```text
//! configured:        {"extra_body": {"thinking_effort": "high"}}
//! Chat Completions:  {"reasoning_effort": "high"}
//! Responses:         {"reasoning": {"effort": "high"}}
//! ```
//!
//! The caller takes the settings out with [`ReasoningSettings::take_from`], chooses the effort to send, and
//! then calls [`ReasoningSettings::write_to`]. Each change is noted for the user as an [`Adjustment`] at a
//! *place*, which is the path to a key, such as `extra_body.thinking_effort`.

use serde_json::Value;

use super::adjustment::Adjustment;
use super::config::Config;
use super::failure::BuildFailure;
use crate::upstream::eigent::Transport;

/// The keys whose value is an effort. A user can also write one as the `effort` of a `reasoning` object.
const EFFORT_KEYS: [&str; 3] = ["reasoning_effort", "thinking_effort", "reasoning.effort"];

/// Everything about reasoning that was taken out of a configuration.
#[derive(Default)]
pub(super) struct ReasoningSettings {
    efforts: Vec<ConfiguredEffort>,
    /// The members of the `reasoning` objects other than `effort`, such as `summary`.
    options: Config,
    /// What has been done to the configuration so far.
    adjustments: Vec<Adjustment>,
}

/// An effort that is written in the configuration.
struct ConfiguredEffort {
    place: String,
    /// Any JSON value but null.
    value: Value,
}

/// One of the two objects of a configuration in which Eigent looks for settings.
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

    /// Whether the configuration had an effort anywhere, valid or not.
    pub fn has_effort(&self) -> bool {
        !self.efforts.is_empty()
    }

    /// The effort that every place agrees on, or `None` if the configuration had none. It fails if a
    /// value is no string, or if two differ.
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

    /// Puts the options and `sent`, the effort to send if there is one, where the transport expects them.
    ///
    /// Returns everything that was done to the configuration since [`Self::take_from`].
    pub fn write_to(
        mut self,
        config: &mut Config,
        transport: Transport,
        sent: Option<&str>,
    ) -> Result<Vec<Adjustment>, BuildFailure> {
        if let Some(sent) = sent {
            let target_place = transport.parameter();
            self.note_what_became_of_efforts(target_place, sent);
        }
        match transport {
            Transport::Chat => self.write_for_chat(config, sent)?,
            Transport::Responses => {
                self.write_for_responses(config, sent);
                self.drop_stream_options(config);
            }
        }
        self.drop_empty_extra_body(config);
        Ok(self.adjustments)
    }
}

// The steps of `take_from`.
impl ReasoningSettings {
    fn take_section(&mut self, object: &mut Config, section: Section) {
        self.take_effort_keys(object, section);
        self.take_reasoning_object(object, section);
    }

    fn take_effort_keys(&mut self, object: &mut Config, section: Section) {
        for key in EFFORT_KEYS {
            let Some(value) = object.shift_remove(key) else {
                continue;
            };
            // Quotes tell the key with a dot in its name from the `effort` inside `reasoning`.
            let name = if key.contains('.') { &format!("\"{key}\"") } else { key };
            self.add_effort(section.place_of(name), value);
        }
    }

    fn take_reasoning_object(&mut self, object: &mut Config, section: Section) {
        match object.shift_remove("reasoning") {
            Some(Value::Object(reasoning)) if !reasoning.is_empty() => {
                for (key, value) in reasoning {
                    self.add_reasoning_member(section, key, value);
                }
            }
            // This is `{}` or null, because any other value was rejected before `take_from`.
            Some(_) => self.note_dropped(section.place_of("reasoning"), "it is empty"),
            None => {}
        }
    }

    /// Keeps one member of a `reasoning` object, as an effort or as an option.
    fn add_reasoning_member(&mut self, section: Section, key: String, value: Value) {
        let top_level_place = format!("reasoning.{key}");
        if key == "effort" {
            self.add_effort(section.place_of(&top_level_place), value);
            return;
        }

        // The top level is taken first, so an option in `extra_body` replaces the same one there.
        let replaced = self.options.insert(key, value);
        if replaced.is_some() {
            let by = "the one in extra_body";
            self.adjustments.push(Adjustment::Overridden { place: top_level_place, by });
        } else if section == Section::ExtraBody {
            let from = section.place_of(&top_level_place);
            self.adjustments.push(Adjustment::Moved { from, to: top_level_place });
        }
    }

    fn add_effort(&mut self, place: String, value: Value) {
        if value.is_null() {
            self.note_dropped(place, "it is null");
        } else {
            self.efforts.push(ConfiguredEffort { place, value });
        }
    }
}

// The steps of `write_to`.
impl ReasoningSettings {
    /// Notes what becomes of each configured effort when `sent` is written at the place `target`: another
    /// value is overridden, and the same value at another place is moved.
    fn note_what_became_of_efforts(&mut self, target: &'static str, sent: &str) {
        // `sent` is an addition only if it neither replaces an effort at `target` nor repeats one.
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

    /// Writes `reasoning_effort`. Chat Completions has no place for options, so any option is a failure.
    fn write_for_chat(&self, config: &mut Config, sent: Option<&str>) -> Result<(), BuildFailure> {
        if !self.options.is_empty() {
            return Err(BuildFailure::OptionsRequireResponses);
        }
        if let Some(sent) = sent {
            config.insert("reasoning_effort".to_owned(), Value::from(sent));
        }
        Ok(())
    }

    /// Writes one `reasoning` object with the options and the effort, unless it would be empty.
    fn write_for_responses(&mut self, config: &mut Config, sent: Option<&str>) {
        let mut reasoning = std::mem::take(&mut self.options);
        if let Some(sent) = sent {
            reasoning.insert("effort".to_owned(), Value::from(sent));
        }
        if !reasoning.is_empty() {
            config.insert("reasoning".to_owned(), Value::Object(reasoning));
        }
    }

    /// Removes `stream_options` from both sections.
    fn drop_stream_options(&mut self, config: &mut Config) {
        self.drop_stream_options_in(config, Section::TopLevel);
        if let Some(Value::Object(extra_body)) = config.get_mut("extra_body") {
            self.drop_stream_options_in(extra_body, Section::ExtraBody);
        }
    }

    fn drop_stream_options_in(&mut self, object: &mut Config, section: Section) {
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

    fn note_dropped(&mut self, place: String, because: &'static str) {
        self.adjustments.push(Adjustment::Dropped { place, because });
    }
}
