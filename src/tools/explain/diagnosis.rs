//! [`Diagnosis`], which says what went wrong in one error, and the enums that it is made of. For example, a
//! provider's error about the effort `max` gives the cause `UnsupportedEffort`, with that effort and with the
//! efforts that the error lists instead.
//!
//! A diagnosis is read from an error's text, or made from a simulation of the customer's setup. The names of
//! the variants here, in snake case, are used in `causes.toml`, in `read/wordings.toml` and in the JSON
//! output.

use serde::Deserialize;

use super::cause::Cause;
use super::detail::Detail;
use crate::upstream::eigent::{Effort, Release};

/// One distinct error: its cause and its particulars. It holds no key, host or path.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnosis {
    pub cause: Cause,
    pub rank: Rank,
    pub rejected_by: Option<RejectedBy>,
    pub detail: Detail,
    pub speaker: Speaker,
    /// Whether the cause is only likely. The wording may not be a known one, the words may be about the
    /// verbosity setting, whose values are spelled like efforts, or a simulation may rest on a guess.
    pub probable: bool,
    /// The request field that the error is about, as it would be spelled in Model Parameters, the box in
    /// Eigent's settings whose JSON goes into each request.
    pub field: Option<String>,
    /// The model that the error names.
    pub model: Option<String>,
    /// Whether `model` is the name in Eigent's settings, rather than the provider's name for
    /// the model that ran.
    pub is_name_from_settings: bool,
    /// The effort that was rejected.
    pub effort: Option<String>,
    /// The accepted efforts as the text lists them, including any that Eigent lacks.
    pub supported: Option<Vec<String>>,
    /// The digest (a fingerprint of a model's entry) in the text, with its `modelcap_` prefix. It may be cut
    /// short.
    pub digest: Option<String>,
    /// The largest cap on output tokens, or the earliest API version, that the text says would be accepted.
    pub limit: Option<String>,
    /// The platform that the error's wording, or the text that wraps it, gives away.
    pub platform: Option<String>,
    /// The release of Eigent, if only one release prints these words.
    pub release: Option<Release>,
}

impl Diagnosis {
    /// Those of the accepted efforts that Eigent has, from the lowest up. Eigent lacks the effort `none`, so
    /// that is never advised.
    pub fn listed_efforts(&self) -> Option<Vec<Effort>> {
        let names = self.supported.as_ref()?;
        let is_listed = |effort: &Effort| names.iter().any(|name| name == effort.as_str());
        Some(Effort::ALL.into_iter().filter(is_listed).collect())
    }

    /// Whether a gateway or the provider rejected the request, rather than Eigent or its client.
    pub fn is_from_provider_or_gateway(&self) -> bool {
        matches!(self.rejected_by, Some(RejectedBy::Gateway | RejectedBy::Provider))
    }

    /// The rejected effort, if it is one that Eigent has.
    pub fn rejected_effort(&self) -> Option<Effort> {
        Effort::parse(self.effort.as_deref()?)
    }

    /// The model that a provider says it ran. Eigent may know it by the name of a deployment instead.
    pub fn echoed_model(&self) -> Option<&str> {
        if self.is_name_from_settings { None } else { self.model.as_deref() }
    }

    /// Whether `other` is another mention of the same error. It may leave out particulars, such as the model.
    pub fn is_same_error(&self, other: &Self) -> bool {
        if self.cause != other.cause || self.rank != other.rank || self.digest != other.digest {
            return false;
        }

        // If only one of the two is a probable reading, it may have missed the detail.
        let details_agree = self.detail == other.detail || self.probable != other.probable;
        // The field that carries the effort has several names, so it doesn't tell two rejected efforts apart.
        let fields_agree = self.cause == Cause::UnsupportedEffort || agree(&self.field, &other.field);
        // The platform tells two errors apart only if the platform itself is what was rejected.
        let platforms_agree = self.detail != Detail::UnknownPlatform || self.platform == other.platform;
        details_agree
            && fields_agree
            && platforms_agree
            && agree(&self.effort, &other.effort)
            && agree(&self.supported, &other.supported)
            && agree(&self.model, &other.model)
    }

    /// Fills in what this diagnosis lacks from another mention of the same error.
    pub fn complete_from(&mut self, other: &Self) {
        if self.probable && !other.probable {
            self.probable = false;
            self.detail = other.detail.clone();
            self.rejected_by = other.rejected_by;
        }

        fill_if_missing(&mut self.field, &other.field);
        if self.model.is_none() && other.model.is_some() {
            self.model.clone_from(&other.model);
            self.is_name_from_settings = other.is_name_from_settings;
        }
        fill_if_missing(&mut self.effort, &other.effort);
        fill_if_missing(&mut self.limit, &other.limit);
        fill_if_missing(&mut self.platform, &other.platform);
        fill_if_missing(&mut self.supported, &other.supported);
        // Speakers are ordered with the most reliable first.
        self.speaker = self.speaker.min(other.speaker);
    }
}

/// Whether two values are equal, or one of them is missing.
fn agree<T: PartialEq>(first: &Option<T>, second: &Option<T>) -> bool {
    first.is_none() || second.is_none() || first == second
}

fn fill_if_missing<T: Clone>(target: &mut Option<T>, source: &Option<T>) {
    if target.is_none() {
        target.clone_from(source);
    }
}

/// Who rejected a task or its request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RejectedBy {
    /// Eigent, before the task starts.
    Admission,
    /// Eigent, while it builds the request.
    Building,
    /// Eigent, when it is asked to resume the task.
    Resume,
    /// Eigent's client library, CAMEL, or an SDK, before any request is sent.
    Client,
    /// A server between Eigent and the provider, such as LiteLLM.
    Gateway,
    Provider,
}

/// Who the words of an error are from. The variants are ordered from the most to the least reliable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speaker {
    /// A program printed them.
    #[default]
    Printed,
    /// They are a program's words inside a person's sentence.
    Retold,
    /// They are a person's own words, which describe a symptom and don't count as an error.
    OwnWords,
}

/// How much a diagnosis says, from the least to the most. A notice or a hint gives way to the
/// error behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// A fragment that names no cause, such as a digest on its own.
    #[default]
    Fragment,
    /// A notice that says only that something failed.
    GeneralNotice,
    /// A whole error about an [`OtherTopic`].
    OtherError,
    /// A cause without its particulars, such as the code `unsupported_thinking_effort`.
    Hint,
    /// A whole error that names its cause.
    Error,
}
