//! Building the provider request from a model configuration, after admission.

#[cfg(test)]
mod tests;

use std::fmt;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::effort::Parameter;
use super::{
    Admission, Capability, Catalog, Effort, ModelChoice, PROVIDER_DEFAULT, Rejection, Release, Rules, Source,
    Transport,
};

pub type Config = Map<String, Value>;

/// What admission hands to model construction. It is kept as text, since Eigent checks it only here.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with parameter, value and transport")]
pub struct Pin {
    parameter: Option<String>,
    value: String,
    transport: Option<String>,
}

impl From<&Admission> for Pin {
    fn from(admission: &Admission) -> Self {
        Self {
            parameter: admission.capability.parameter().map(str::to_owned),
            value: admission.provider_value().to_owned(),
            transport: Some(admission.capability.transport.to_string()),
        }
    }
}

/// Why no request is built. The task fails; there is no 422.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BuildFailure {
    ExtraBodyNotObject,
    ExtraBodyOverridesModel,
    CapabilityMisplaced,
    ReasoningNotObject,
    ExtraBodyReasoningNotObject,
    #[serde(skip)]
    Rejected(Rejection),
    TransportMismatch,
    UnsupportedParameter,
    EffortNotAdmitted,
    UnknownModel,
    InvalidEffort,
    ConflictingEfforts,
    UnsupportedProviderEffort,
    OptionsRequireResponses,
}

impl BuildFailure {
    pub fn reason(&self) -> &'static str {
        match self {
            Self::ExtraBodyNotObject => "extra_body_not_object",
            Self::ExtraBodyOverridesModel => "extra_body_overrides_model",
            Self::CapabilityMisplaced => "model_capability_misplaced",
            Self::ReasoningNotObject => "reasoning_not_object",
            Self::ExtraBodyReasoningNotObject => "extra_body_reasoning_not_object",
            Self::Rejected(Rejection::UnsupportedEffort { capability, .. })
                if capability.source == Source::Unknown =>
            {
                "unknown_model"
            }
            Self::Rejected(Rejection::UnsupportedEffort { .. }) => "effort_not_supported",
            Self::Rejected(rejection) => rejection.reason().unwrap_or(rejection.code()),
            Self::TransportMismatch => "admitted_model_transport_mismatch",
            Self::UnsupportedParameter => "unsupported_effort_parameter",
            Self::EffortNotAdmitted => "effort_not_admitted",
            Self::UnknownModel => "unknown_model",
            Self::InvalidEffort => "invalid_provider_effort",
            Self::ConflictingEfforts => "conflicting_provider_efforts",
            Self::UnsupportedProviderEffort => "unsupported_provider_effort",
            Self::OptionsRequireResponses => "reasoning_options_require_responses",
        }
    }

    /// Eigent's own wording.
    pub fn message(&self) -> String {
        let message = match self {
            Self::ExtraBodyNotObject => "extra_body must be an object",
            Self::ExtraBodyOverridesModel => "extra_body cannot override the selected model",
            Self::CapabilityMisplaced => "model_capability belongs in extra_params",
            Self::ReasoningNotObject => "reasoning must be an object",
            Self::ExtraBodyReasoningNotObject => "extra_body reasoning must be an object",
            Self::OptionsRequireResponses => "Responses reasoning options require api_mode=responses",
            Self::EffortNotAdmitted => {
                "effort_not_admitted: explicit provider effort conflicts with the admitted provider default"
            }
            Self::UnknownModel => "unknown_model: thinking effort capabilities are not registered",
            Self::Rejected(rejection) => return rejection.message(),
            other => other.reason(),
        };
        message.to_owned()
    }
}

/// What happened at one place of the configuration. It never holds a value.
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

#[derive(Clone, Debug, PartialEq)]
pub struct Built {
    pub capability: Capability,
    pub config: Config,
    /// Any text, since an unknown model's effort is passed through.
    pub sent: Option<String>,
    pub changes: Vec<Adjustment>,
}

/// A result as `query request` prints it.
pub fn to_value(result: &Result<Built, BuildFailure>) -> Value {
    match result {
        Ok(built) => {
            json!({"outcome": "built", "transport": built.capability.transport, "config": built.config})
        }
        Err(failure) => json!({"outcome": "rejected", "reason": failure.reason()}),
    }
}

/// `catalog` is `None` when Eigent refuses the file.
pub fn build(
    catalog: Option<&Catalog>,
    selection: &ModelChoice,
    config: &Config,
    effort: Option<Effort>,
    pin: Option<&Pin>,
    rules: &Rules,
) -> Result<Built, BuildFailure> {
    check_structure(config)?;
    let mut config = config.clone();
    let mut found = ReasoningSettings::default();
    found.collect(&mut config, "");
    if let Some(Value::Object(extra_body)) = config.get_mut("extra_body") {
        found.collect(extra_body, "extra_body.");
    }

    let pinned_transport = pin.and_then(|pin| pin.transport.as_deref());
    let api_mode = pinned_transport.map_or_else(|| selection.api_mode.clone(), Value::from);
    let has_effort = pin.is_some_and(|pin| pin.value != PROVIDER_DEFAULT)
        || effort.is_some()
        || !found.supplied.is_empty();
    let selection = ModelChoice { api_mode, ..selection.clone() };
    let capability = rules.resolve(catalog, &selection, has_effort).map_err(BuildFailure::Rejected)?;
    if pinned_transport.is_some_and(|pinned| pinned != capability.transport.as_str()) {
        return Err(BuildFailure::TransportMismatch);
    }

    let sent = found.choose(&capability, selection.cloud, effort, pin, rules.release())?;
    let changes = found.write(&mut config, capability.transport, sent.as_deref())?;
    Ok(Built { capability, config, sent, changes })
}

fn check_structure(config: &Config) -> Result<(), BuildFailure> {
    let extra_body = config.get("extra_body");
    let inner = |key| extra_body.and_then(|body| body.get(key));
    let is_no_object =
        |value: Option<&Value>| value.is_some_and(|value| !value.is_null() && !value.is_object());
    let checks = [
        (is_no_object(extra_body), BuildFailure::ExtraBodyNotObject),
        (inner("model").is_some(), BuildFailure::ExtraBodyOverridesModel),
        (
            config.get("model_capability").or(inner("model_capability")).is_some(),
            BuildFailure::CapabilityMisplaced,
        ),
        (is_no_object(config.get("reasoning")), BuildFailure::ReasoningNotObject),
        (is_no_object(inner("reasoning")), BuildFailure::ExtraBodyReasoningNotObject),
    ];
    checks
        .into_iter()
        .try_for_each(|(failed, failure)| if failed { Err(failure) } else { Ok(()) })
}

/// Everything about reasoning that was taken out of a configuration.
#[derive(Default)]
struct ReasoningSettings {
    /// Each effort with the place where it was written.
    supplied: Vec<(String, Value)>,
    /// The other members of the `reasoning` objects.
    options: Config,
    changes: Vec<Adjustment>,
}

impl ReasoningSettings {
    fn collect(&mut self, object: &mut Config, prefix: &str) {
        for key in ["reasoning_effort", "thinking_effort", "reasoning.effort"] {
            // Quotes tell the key with a dot in its name from the nested one.
            let quote = if key.contains('.') { "\"" } else { "" };
            if let Some(value) = object.shift_remove(key) {
                self.supply(format!("{prefix}{quote}{key}{quote}"), value);
            }
        }
        match object.shift_remove("reasoning") {
            Some(Value::Object(reasoning)) if !reasoning.is_empty() => {
                for (key, value) in reasoning {
                    self.collect_member(prefix, key, value);
                }
            }
            Some(_) => self.note_dropped(format!("{prefix}reasoning"), "it is empty"),
            None => {}
        }
    }

    fn collect_member(&mut self, prefix: &str, key: String, value: Value) {
        let place = format!("reasoning.{key}");
        if key == "effort" {
            return self.supply(format!("{prefix}{place}"), value);
        }
        if self.options.insert(key, value).is_some() {
            self.changes.push(Adjustment::Overridden { place, by: "the one in extra_body" });
        } else if !prefix.is_empty() {
            self.changes
                .push(Adjustment::Moved { from: format!("{prefix}{place}"), to: place });
        }
    }

    fn supply(&mut self, place: String, value: Value) {
        if value.is_null() {
            self.note_dropped(place, "it is null");
        } else {
            self.supplied.push((place, value));
        }
    }

    fn note_dropped(&mut self, place: String, because: &'static str) {
        self.changes.push(Adjustment::Dropped { place, because });
    }

    /// The one effort that every place agrees on, if any is supplied.
    fn single(&self) -> Result<Option<String>, BuildFailure> {
        let texts: Option<Vec<_>> = self.supplied.iter().map(|(_, value)| value.as_str()).collect();
        match texts.ok_or(BuildFailure::InvalidEffort)?.as_slice() {
            [] => Ok(None),
            [first, rest @ ..] if rest.iter().all(|other| other == first) => Ok(Some((*first).to_owned())),
            _ => Err(BuildFailure::ConflictingEfforts),
        }
    }

    fn choose(
        &self,
        capability: &Capability,
        cloud: bool,
        effort: Option<Effort>,
        pin: Option<&Pin>,
        release: Release,
    ) -> Result<Option<String>, BuildFailure> {
        let known = capability.source != Source::Unknown;
        let needs_entry = cloud || release.rejects_unregistered_parameter;
        let is_rejected = needs_entry && !self.supplied.is_empty();
        match (pin, effort) {
            (Some(pin), _) if pin.value != PROVIDER_DEFAULT => {
                pin.parameter
                    .as_deref()
                    .and_then(Parameter::parse)
                    .ok_or(BuildFailure::UnsupportedParameter)?;
                Ok(Some(pin.value.clone()))
            }
            (Some(_), _) if is_rejected => Err(BuildFailure::EffortNotAdmitted),
            (None, Some(effort)) if known || release.rejects_missing_effort => {
                let rejection =
                    || Rejection::UnsupportedEffort { effort, capability: capability.clone().into() };
                let sent = capability
                    .mapping
                    .get(effort)
                    .ok_or_else(|| BuildFailure::Rejected(rejection()))?;
                Ok(Some(sent.to_string()))
            }
            (None, Some(_)) if is_rejected => Err(BuildFailure::UnknownModel),
            (Some(_), _) | (None, Some(_)) => self.single(),
            (None, None) => match self.single()? {
                Some(_) if !known && needs_entry => Err(BuildFailure::UnknownModel),
                Some(value)
                    if known && !capability.mapping.iter().any(|(_, sent)| sent.as_str() == value) =>
                {
                    Err(BuildFailure::UnsupportedProviderEffort)
                }
                value => Ok(value),
            },
        }
    }

    fn write(
        mut self,
        config: &mut Config,
        transport: Transport,
        sent: Option<&str>,
    ) -> Result<Vec<Adjustment>, BuildFailure> {
        if let Some(sent) = sent {
            self.note_efforts(transport.parameter(), sent);
        }
        match transport {
            Transport::Responses => {
                self.options.extend(sent.map(|sent| ("effort".to_owned(), sent.into())));
                if !self.options.is_empty() {
                    config.insert("reasoning".to_owned(), std::mem::take(&mut self.options).into());
                }
                self.drop_stream_options(config, "");
                if let Some(Value::Object(extra_body)) = config.get_mut("extra_body") {
                    self.drop_stream_options(extra_body, "extra_body.");
                }
            }
            Transport::Chat if !self.options.is_empty() => return Err(BuildFailure::OptionsRequireResponses),
            Transport::Chat => config.extend(sent.map(|sent| ("reasoning_effort".to_owned(), sent.into()))),
        }
        if config
            .get("extra_body")
            .is_some_and(|body| body.as_object().is_none_or(Map::is_empty))
        {
            config.shift_remove("extra_body");
            self.note_dropped("extra_body".to_owned(), "nothing is left in it");
        }
        Ok(self.changes)
    }

    fn note_efforts(&mut self, target: &'static str, sent: &str) {
        if !self.supplied.iter().any(|(place, value)| place == target || value == sent) {
            self.changes.push(Adjustment::Added(target));
        }
        for (place, value) in self.supplied.drain(..) {
            if value != sent {
                self.changes.push(Adjustment::Overridden { place, by: "the task's effort" });
            } else if place != target {
                self.changes.push(Adjustment::Moved { from: place, to: target.to_owned() });
            }
        }
    }

    fn drop_stream_options(&mut self, object: &mut Config, prefix: &str) {
        if object.shift_remove("stream_options").is_some() {
            self.note_dropped(format!("{prefix}stream_options"), "the request goes to Responses");
        }
    }
}
