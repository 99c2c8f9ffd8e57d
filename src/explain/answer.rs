//! From a finding and the catalogs at hand to an explanation.

use super::context::{Context, Place, Target};
use super::explanation::Explanation;
use super::finding::{Cause, Detail, Finding, Refuser};
use super::{provider, refusal, resume};
use crate::eigent::{Effort, Entry};

/// What each cause's answer works from.
pub(super) struct Case<'a> {
    pub finding: &'a Finding,
    pub context: &'a Context<'a>,
    pub target: Option<Target>,
    /// The entry that has the digest in the text.
    pub identified: Option<(&'a Entry, Place)>,
}

impl Case<'_> {
    /// The refused effort, if Eigent has it.
    pub fn effort(&self) -> Option<Effort> {
        Effort::parse(self.finding.effort.as_deref()?)
    }

    /// The listed efforts that Eigent has, ascending. `none` is not among them, so it is never advised.
    pub fn listed(&self) -> Option<Vec<Effort>> {
        let words = self.finding.supported.as_ref()?;
        Some(
            Effort::ALL
                .into_iter()
                .filter(|effort| words.iter().any(|word| word == effort.as_str()))
                .collect(),
        )
    }

    /// The model's name, for a sentence.
    pub fn name(&self) -> String {
        let picked = self.target.as_ref().map(|target| &*target.scope.model);
        let identified = self.identified.map(|(entry, _)| entry.model.as_str());
        identified.or(self.finding.model.as_deref()).or(picked).unwrap_or("this model").to_owned()
    }
}

pub fn answer(finding: &Finding, context: &Context) -> Explanation {
    let mut out = Explanation {
        cause: finding.cause,
        refused_by: finding.refuser,
        probable: finding.probable,
        times: finding.times,
        effort: finding.effort.clone(),
        supported: finding.supported.clone(),
        ..Explanation::default()
    };
    let found = context.by_digest(finding);
    let target = match &found {
        Some((entry, place)) => {
            out.notes.push(format!("The digest is that of {} in {}.", entry.scope, place.label()));
            let open_override = context.open_override.filter(|_| *place == Place::Override);
            Some(Context { open_override, ..*context }.target(entry.scope.clone()))
        }
        None => context.picked_target().or_else(|| {
            let (target, note) = context.by_name(finding)?;
            out.notes.extend(note);
            Some(target)
        }),
    };
    let identified = found.as_ref().map(|(entry, place)| (&**entry, *place));
    let case = Case { finding, context, target, identified };
    out.model =
        (identified.is_some() || finding.model.is_some() || case.target.is_some()).then(|| case.name());
    out.inspect = case.target.as_ref().map(|target| target.question(case.effort()));
    explain(&case, &mut out);
    if context.refused && finding.cause != Cause::InvalidCatalog && case.target.is_some() {
        out.notes.push("Eigent refuses the open catalog, so this answer rests on its valid entries.".into());
    }
    out.screened()
}

fn explain(case: &Case, out: &mut Explanation) {
    if let Detail::Says { why, cure } = case.finding.detail {
        out.why = why.to_owned();
        return out.advise(cure);
    }
    let from_outside = matches!(case.finding.refuser, Some(Refuser::Gateway | Refuser::Provider));
    match case.finding.cause {
        Cause::UnsupportedEffort if from_outside => provider::effort(case, out),
        Cause::UnsupportedEffort => refusal::effort(case, out),
        Cause::EffortParameterRejected => provider::parameter(case, out),
        Cause::ToolsNeedResponses => provider::tools(case, out),
        Cause::StrictToolsRejected => provider::strict(case, out),
        Cause::SamplingRejected
        | Cause::BudgetTokensRejected
        | Cause::AdaptiveThinkingRejected
        | Cause::ForcedToolChoiceRejected
        | Cause::OutputCapParameter => provider::setting(case, out),
        Cause::InvalidCatalog => refusal::catalog(case, out),
        Cause::InvalidOverride | Cause::OverrideScopeMismatch => refusal::bad_override(case, out),
        Cause::UnsupportedTransport => refusal::transport(case, out),
        Cause::InvalidEffortName => refusal::effort_name(case, out),
        Cause::EffortForUnknownModel => refusal::unknown_model(case, out),
        Cause::ResumeCapabilityChanged => resume::capability(case, out),
        Cause::ResumeModelChanged => resume::model(out),
        Cause::RequestConfigRejected | Cause::NoEffect | Cause::Unrecognized => unrecognized(case, out),
    }
}

fn unrecognized(case: &Case, out: &mut Explanation) {
    if let Some((entry, _)) = case.identified {
        out.why = format!("The text holds no known error, but its digest belongs to {}.", entry.scope);
    } else if case.finding.digest.is_some() {
        out.why = "The text holds no known error, and its digest matches no entry at hand.".into();
        refusal::ask_for_file(case, out);
    } else {
        out.why = "The text holds no known refusal of an effort or of a related setting.".into();
    }
    out.advise("Please send the whole error with the lines around it, and the provider and model in use.");
}
