//! The cause, in a sentence or two for the customer.

use crate::base::redact::Shown;
use crate::base::text::join;
use crate::catalog::impact::ChangeKind;
use crate::tools::explain::cure::CureAction;
use crate::tools::explain::explanation::{CatalogChanges, Check, Explanation, Insight, Suspect};
use crate::tools::explain::facts::FactOrigin;
use crate::tools::explain::finding::{Cause, Detail, EigentNotice, Refuser, Retry};
use crate::upstream::eigent::request::BuildFailure;
use crate::upstream::eigent::{Release, STAND_IN_MODEL};
use crate::upstream::wire::{Outcome, Trip};

impl Explanation {
    pub fn why(&self) -> Shown {
        let is_from_outside = matches!(self.refused_by, Some(Refuser::Gateway | Refuser::Provider));
        let particular = if is_from_outside { self.why_outside() } else { self.why_in_eigent() };
        let why = particular.unwrap_or_else(|| self.filled(self.cause.row().sentence));
        let why = why.strip_prefix("this model").map_or(why.clone(), |rest| format!("This model{rest}"));
        Shown::anonymous(if self.probable { format!("This is probably the cause. {why}") } else { why })
    }

    fn filled(&self, sentence: &str) -> String {
        let who = if self.refused_by == Some(Refuser::Gateway) { "Your gateway" } else { "The provider" };
        let field = self.finding.field.as_deref().unwrap_or("one of the request's settings");
        let when = if self.finding.detail == Detail::ThinkingOn { " while thinking is on." } else { "." };
        sentence
            .trim_end_matches('.')
            .replace("{who}", who)
            .replace("{field}", field)
            .replace("{model}", &self.name())
            + when
    }

    fn name(&self) -> String {
        self.model().map_or("this model".to_owned(), |model| model.to_string())
    }

    /// `None` where the cause's own sentence says it all.
    fn why_outside(&self) -> Option<String> {
        let (finding, name) = (&self.finding, self.name());
        let refuses = |what: &str| self.filled(&format!("{{who}} does not accept {what} for {{model}}."));
        Some(match (self.cause, &finding.detail, &finding.limit) {
            (Cause::UnsupportedEffort, ..) => self.why_effort(),
            (_, Detail::About(_), _) => return self.why_in_eigent(),
            (_, Detail::Moved, _) => self.filled(
                "The request went to the Responses API with {field}, which is a field of Chat Completions.",
            ),
            (Cause::AzureApiVersionTooOld, _, Some(limit)) => {
                format!("Azure needs API version {limit} or later for {name}.")
            }
            (Cause::OutputCapTooLarge, _, Some(limit)) => {
                format!("{name} allows at most {limit} output tokens, and the request asks for more.")
            }
            (Cause::SamplingRejected, Detail::OnlyOne, _) => refuses("temperature and top_p together"),
            (_, Detail::OnlyOne, _) if self.cause == Cause::OutputCapParameter => {
                refuses("two output limits together")
            }
            (_, Detail::CapBelowBudget, _) => refuses("a thinking budget that is not below the output limit"),
            (_, Detail::TooManyTools, _) => refuses("this many strict tools"),
            (_, Detail::MixedStrict, _) => refuses("a mix of strict and other tools"),
            (_, Detail::Retried, _) => {
                "The endpoint refuses the strict flag on tools, and Eigent's one retry without it worked."
                    .into()
            }
            (_, Detail::StrictFlag(retry), _) => {
                format!("The endpoint refuses the strict flag on tools. {}.", retried(*retry))
            }
            _ => return None,
        })
    }

    fn why_effort(&self) -> String {
        let value = self
            .finding
            .effort
            .as_ref()
            .map_or("the effort that was sent".into(), |effort| format!("the effort {effort}"));
        let when = match self.finding.detail {
            Detail::ThinkingOff => " while thinking is turned off",
            Detail::BesideTools => " beside one of the tools",
            Detail::AlwaysThinks => ", since it always thinks",
            _ => "",
        };
        let takes = match self.finding.listed() {
            Some(listed) if listed.is_empty() => " It supports none of Eigent's efforts.".into(),
            Some(listed) => format!(" It supports {}.", join(listed)),
            None => String::new(),
        };
        match self.refused_by {
            Some(Refuser::Gateway) => {
                format!("Your gateway refuses {value} for {}{when}.{takes}", self.name())
            }
            _ => format!("{} does not support {value}{when}.{takes}", self.name()),
        }
    }

    /// Who refuses an effort in Model Parameters for a model without an entry.
    fn strict_eigent(&self) -> String {
        match self.facts.release.value {
            release if release.refuses_unregistered_parameter => format!("Eigent {}", release.label),
            _ if self.facts.is_release_known() => "Eigent Cloud".to_owned(),
            _ => format!("Eigent {}, like Eigent Cloud on later releases,", Release::strict().label),
        }
    }

    fn why_in_eigent(&self) -> Option<String> {
        let (finding, name, strict) = (&self.finding, self.name(), Release::strict().label);
        let effort = finding
            .effort
            .as_ref()
            .map_or("the selected effort".into(), |effort| format!("the effort {effort}"));
        Some(match (self.cause, &finding.detail, &self.insight) {
            (_, Detail::ManagedAgent, _) => {
                "A managed agent asks for an effort that its model lacks, and Eigent does not clamp it there."
                    .into()
            }
            (_, _, Insight::LegacyRefusal)
                if self.model().is_some()
                    && !self.cures.iter().any(|cure| matches!(cure.action, CureAction::Update(_))) =>
            {
                format!("Eigent {strict} rejects {effort} for {name}, which has no catalog entry.")
            }
            (_, _, Insight::LegacyRefusal) if self.model().is_some() => format!(
                "Eigent {strict} refuses {effort} for {name}, which has no catalog entry; later releases run it at high."
            ),
            (_, _, Insight::LegacyRefusal) => format!(
                "Eigent {strict} refuses {effort} for gpt-5 and o-series models that have no catalog entry; later releases run them at high."
            ),
            (_, _, Insight::UnknownRefusal) => {
                format!("Eigent {strict} refuses any effort for {name}, because it has no catalog entry.")
            }
            (_, _, Insight::MaybeStock) => {
                let or = if self.facts.is_release_known() {
                    ""
                } else {
                    &format!(", and on Eigent {strict} for gpt-5 and o-series models")
                };
                format!(
                    "Eigent takes only low, medium and high for this model, not {effort}. That is how it comes for {STAND_IN_MODEL}{or}."
                )
            }
            (Cause::UnsupportedEffort, ..) => {
                let only = self
                    .finding
                    .listed()
                    .filter(|listed| !listed.is_empty())
                    .map(|listed| format!(" It allows {}.", join(listed)));
                format!(
                    "Eigent's model catalog does not allow {effort} for {name}.{}",
                    only.unwrap_or_default()
                )
            }
            (Cause::EffortForUnknownModel, ..) if finding.effort.is_some() => {
                format!("Eigent {strict} refuses {effort} for {name}, because it has no catalog entry.")
            }
            (Cause::EffortForUnknownModel, ..) | (_, Detail::Config(BuildFailure::EffortNotAdmitted), _) => {
                format!(
                    "{} refuses an effort in Model Parameters for a model that has no catalog entry.",
                    self.strict_eigent()
                )
            }
            (_, Detail::Config(failure), _) => why_config(failure).into(),
            (Cause::ClientRefused, ..) => self.why_client(),
            (Cause::InvalidEffortName, ..) => {
                let value = finding.effort.as_ref().map_or("a value".into(), |sent| format!("\"{sent}\""));
                format!("The request's thinking_effort is {value}, which is not one of Eigent's efforts.")
            }
            (Cause::ResumeCapabilityChanged, _, insight) => {
                self.cause.row().sentence.to_owned() + &changed(insight)
            }
            (_, Detail::Notice(notice), Insight::Checks(checks)) => hidden(*notice, checks),
            (_, Detail::AdmissionRefused, Insight::Checks(checks))
                if checks.iter().any(|check| check.holds == Some(true)) =>
            {
                hidden(EigentNotice::Task, checks)
            }
            (Cause::NoEffect, _, Insight::Trips(trips)) => self.why_silent(trips),
            (_, Detail::About(topic), _) => format!("This error is about {}.", topic.label()),
            _ if self
                .facts
                .model
                .as_ref()
                .is_some_and(|model| matches!(model.origin, FactOrigin::Digest(_))) =>
            {
                format!("We found no error in what you sent, only a digest that belongs to {name}.")
            }
            _ => return None,
        })
    }

    fn why_client(&self) -> String {
        let finding = &self.finding;
        let what = match (&finding.detail, finding.field.as_deref()) {
            (Detail::UnknownPlatform, _) => {
                let name =
                    finding.platform.as_ref().map_or("of that name".into(), |name| format!("\"{name}\""));
                return format!(
                    "Eigent has no client for a platform {name}, so no request was sent. Capitals count in that name."
                );
            }
            (Detail::WantsStreaming, _) => "will not wait for so long an answer unless it is streamed".into(),
            (Detail::WantsStrict, _) => "cannot read the calls of a tool that is not strict".into(),
            (Detail::Foreseen, _) => {
                return format!(
                    "Every task on {} fails before any request is sent, because of its entry in your model catalog.",
                    self.name()
                );
            }
            (Detail::ApiMode, _) | (_, Some("reasoning" | "instructions")) => {
                "has no Responses API, which the model's catalog entry or api_mode asks for".into()
            }
            (_, Some("reasoning_effort")) => "takes no effort, and Eigent gave it one".into(),
            (Detail::ResponseFormat, _) => {
                "does not take the parameter response_format on the Responses API".into()
            }
            (Detail::OnResponses, Some(key)) => {
                format!("does not take the parameter {key} on the Responses API")
            }
            (_, key) => format!("does not take the parameter {}", key.unwrap_or("that the error names")),
        };
        format!("The task failed before any request was sent: Eigent's client for this platform {what}.")
    }

    fn why_silent(&self, trips: &[Trip]) -> String {
        let (name, strict) = (self.name(), Release::strict().label);
        let platform =
            self.facts.platform.as_ref().map(|platform| platform.value.as_str()).unwrap_or_default();
        let moved = |trip: &Trip| {
            Some(format!("{} as {}", trip.asked?, trip.sent()?))
                .filter(|_| matches!(trip.outcome(), Outcome::Mapped | Outcome::Clamped))
        };
        let moves: Vec<_> = trips.iter().filter_map(moved).collect();
        let Some(first) = trips.first() else { return String::new() };
        let is_unknown = first.admission.as_ref().is_some_and(|admission| admission.sent.is_none());
        let takes_none = self
            .setup
            .choice
            .as_ref()
            .and_then(|choice| self.setup.models.serving_of(Some(&self.setup.catalog), choice).model)
            .is_some_and(|model| model.takes_no_effort());
        let refuses = trips.iter().any(|trip| trip.admission.is_none())
            && self.facts.release.value.refuses_missing_effort;
        match first.outcome() {
            Outcome::Fails => format!("No task on {name} can start at present. {}", first.client_reason().unwrap_or_default()),
            _ if let Some(failure) = first.provider_failures().first() => format!("No task on {name} can finish at present. {failure}"),
            _ if takes_none => format!("{name} takes no thinking effort, so the effort menu can't change anything for it."),
            _ if platform == "anthropic" => format!("On the anthropic platform, Eigent's effort never reaches {name}, and no catalog entry can change that."),
            _ if platform == "mistral" => "Eigent's client for mistral takes no effort, so no catalog entry and no Model Parameters can set one there.".into(),
            Outcome::Dropped => first.client_reason().unwrap_or_default(),
            _ if is_unknown && refuses => format!("Eigent {strict} has no catalog entry for {name}, so it sends no effort at Default and refuses every other."),
            _ if is_unknown && !self.facts.release.value.reads_catalogs => format!("Eigent 1.0.4 and older send no effort to {name}, and read no catalog that could change that."),
            _ if is_unknown => format!("Eigent has no catalog entry for {name}, so it records the effort but never sends it."),
            Outcome::NotEstablished => first.client_reason().unwrap_or_default(),
            _ if !moves.is_empty() => format!("For {name}, Eigent sends {}.", join(moves)),
            _ if refuses && first.admission.as_ref().is_some_and(|admission| admission.capability.entry.is_none()) => {
                format!("Eigent {strict} sends low, medium and high to {name} as asked, and refuses xhigh and max.")
            }
            _ => format!("With the catalog that we have, each effort of {name} is sent as asked, so the cause lies elsewhere."),
        }
    }
}

fn retried(retry: Retry) -> &'static str {
    match retry {
        Retry::Yes => {
            "Eigent's Anthropic backend would have retried once without it, if it had sent the flag"
        }
        Retry::OtherStatus => "Eigent would not have retried, because the status is not 400",
        Retry::OtherWords => {
            "Eigent would not have retried, because its rule does not match the text as it stands"
        }
        Retry::ToolNotStrict => {
            "Eigent would not have retried, because it did not send the flag on that tool"
        }
    }
}

fn why_config(failure: &BuildFailure) -> &'static str {
    match failure {
        BuildFailure::ExtraBodyNotObject => "extra_body in Model Parameters is not a JSON object.",
        BuildFailure::ExtraBodyOverridesModel => {
            "extra_body in Model Parameters names a model, and only the model's settings may do that."
        }
        BuildFailure::CapabilityMisplaced => {
            "An override was typed into Model Parameters, where Eigent does not read it."
        }
        BuildFailure::ExtraBodyReasoningNotObject => "reasoning inside extra_body is not a JSON object.",
        BuildFailure::ReasoningNotObject => "reasoning in Model Parameters is not a JSON object.",
        BuildFailure::OptionsRequireResponses => {
            "Model Parameters hold reasoning options, such as a summary, that Chat Completions cannot carry."
        }
        BuildFailure::TransportMismatch => {
            "The model now uses another API than the one that the task started with."
        }
        BuildFailure::UnsupportedParameter => {
            "The task started with an effort field that this build of Eigent does not know."
        }
        BuildFailure::InvalidEffort => "An effort in Model Parameters is not a string.",
        BuildFailure::ConflictingEfforts => "Model Parameters give different efforts in different places.",
        _ => "An effort in Model Parameters is not one that Eigent sends to this model.",
    }
}

/// Sentences that name the changes, each with a space before it.
fn changed(insight: &Insight) -> String {
    let Insight::Changed(CatalogChanges { revision, entries, invalid, unlisted }) = insight else {
        return String::new();
    };
    let revision = revision.iter().map(|both| {
        format!(
            " The catalog's top-level revision went from {} to {}, which affects every model in it.",
            Shown::name(&both.before),
            Shown::name(&both.after)
        )
    });
    let entries = entries.iter().map(|changed| match changed.kind {
        ChangeKind::Changed => format!(
            " The entry for {} changed in {}.",
            changed.scope,
            join(changed.fields.iter().map(|field| field.key()))
        ),
        kind => format!(" The entry for {} was {}.", changed.scope, kind.as_str()),
    });
    let invalid = invalid.iter().map(|scope| format!(" The entry for {scope} is invalid now."));
    let more = (*unlisted > 0).then(|| format!(" {unlisted} more changed."));
    revision.chain(entries).chain(more).chain(invalid).collect()
}

fn hidden(notice: EigentNotice, checks: &[Check]) -> String {
    let found = checks.iter().find(|check| check.holds == Some(true));
    let open: Vec<_> = checks
        .iter()
        .filter(|check| check.holds.is_none() && check.suspect != Suspect::BadOverride)
        .map(|check| check.suspect.label())
        .collect();
    match (found, notice) {
        (Some(Check { suspect, insight, .. }), _) => {
            let more = match insight {
                Insight::Trips(trips) => trips.iter().filter_map(Trip::client_reason).map(|reason| format!(" {reason}")).collect(),
                other => changed(other),
            };
            format!("We found the cause in your files: {}.{more}", suspect.label())
        }
        (None, EigentNotice::Request) => "Eigent shows this notice whenever the model's provider refuses a request. The provider's reason is in Eigent's log.".into(),
        _ if open.is_empty() => "Eigent shows this notice in place of the real error, and what we have so far does not show that error.".into(),
        _ => format!("Eigent shows this notice in place of the real error. Among other things it can stand for {}.", open.join(", or ")),
    }
}
