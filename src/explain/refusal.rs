//! Answers to what Eigent itself refuses when a task starts.

use super::answer::Case;
use super::context::Target;
use super::explanation::Explanation;
use super::finding::{Cause, Detail, Refuser};
use super::{edits, silence};
use crate::eigent::{Effort, Entry, Transport, UNCONFIRMED_REVISION, join};

const VARIABLE: &str = "EIGENT_MODEL_CAPABILITY_CATALOG";

pub(super) fn effort(case: &Case, out: &mut Explanation) {
    out.catalog_can_fix = true;
    if case.finding.detail == Detail::ManagedAgent {
        out.why =
            "A managed Agent asks for an effort that its model lacks, and Eigent does not clamp it there."
                .into();
        out.needs_model = case.target.is_none();
        out.advise("Choose a supported effort in the Agent's configuration.");
        return out.advise("Or register the model with the efforts that its provider documents.");
    }
    let effort =
        case.finding.effort.as_ref().map_or("the requested effort".into(), |e| format!("the effort {e}"));
    let listed = case.listed().filter(|listed| !listed.is_empty());
    let only = listed.as_ref().map(|listed| format!(", only {}", join(listed))).unwrap_or_default();
    out.why = format!("Eigent's entry for {} does not list {effort}{only}.", case.name());
    out.advise(match listed.as_deref() {
        Some([only]) => format!("Choose the effort {only}."),
        Some(listed) => format!("Choose one of {}.", join(listed)),
        None => "Choose another effort.".into(),
    });
    if let Some(target) = &case.target
        && let Some(entry) = target.entry.as_ref().or(case.identified.map(|(entry, _)| entry))
        && let Some(effort) = case.effort()
    {
        admit_effort(target, entry, effort, out);
    }
    if case.identified.is_none() {
        out.needs_model = case.target.is_none();
        ask_for_file(case, out);
    }
}

fn admit_effort(target: &Target, entry: &Entry, effort: Effort, out: &mut Explanation) {
    let scope = &target.scope;
    if entry.efforts.contains(&effort) {
        return out.advise(format!("Or install our version of the entry for {scope}, which has {effort}."));
    }
    let nearest = effort.nearest(&entry.efforts).and_then(|nearest| entry.mapping.get(nearest));
    if let Some(sent) = nearest.filter(|sent| *sent != effort)
        && let Some(mapped) = edits::widened(entry, effort, sent)
    {
        let text = format!("Or add {effort} to the entry for {scope}, and have it sent as {sent}.");
        out.propose(text, target.put(edits::revised(mapped)));
    }
    if let Some(wide) = edits::widened(entry, effort, effort) {
        let text = format!("If the provider takes {effort} for this model, add it to the entry as it is.");
        out.propose(text, target.put(edits::revised(wide)));
    }
}

pub(super) fn ask_for_file(case: &Case, out: &mut Explanation) {
    out.needs_file = true;
    let reason = if case.finding.digest.is_some() {
        "The digest comes from another catalog or an override. "
    } else {
        ""
    };
    out.advise(format!(
        "{reason}Please send the file that {VARIABLE} names, if it is set, and any model_capability in the \
         provider's extra_params."
    ));
    if case.finding.digest.is_some() && case.listed().is_none_or(|listed| listed == Effort::ALL[..3]) {
        out.notes.push(format!(
            "It may also be the built-in gpt-6-sol, whose digest cannot be computed from {UNCONFIRMED_REVISION}."
        ));
    }
}

pub(super) fn catalog(case: &Case, out: &mut Explanation) {
    out.why = "Eigent cannot read its catalog or finds a flaw in it, and then fails every model.".into();
    (out.catalog_can_fix, out.needs_file) = (true, !case.context.refused);
    if case.context.refused {
        out.notes.push("Eigent refuses the open catalog. Its problems show why.".into());
        out.advise("Correct the errors in the catalog. Eigent reads the file again for each task.");
    } else {
        out.advise(format!(
            "Please send the file that {VARIABLE} names: the message does not say what is wrong."
        ));
    }
    out.advise("Check that the variable is an absolute path to a file that exists, with no ~ and no spaces around it.");
    out.advise("To get going meanwhile, remove the variable and restart Eigent, which then uses its built-in catalog.");
}

pub(super) fn bad_override(case: &Case, out: &mut Explanation) {
    out.needs_file = true;
    if case.finding.cause == Cause::InvalidOverride {
        out.why = "The override in the provider's extra_params is not a valid entry.".into();
        out.advise("Please send the model_capability object: the message does not say which field is wrong.");
    } else {
        out.why = "The override names another platform or model than the request does.".into();
        let text = "Make the override's model_platform and model_type those of the provider settings.";
        let mismatch =
            case.context.open_override.zip(case.target.as_ref()).filter(|(_, target)| !target.is_override);
        match mismatch.and_then(|(entry, target)| edits::copied(entry, &target.scope)) {
            Some(entry) => out.propose(text.into(), super::Edit::PutOverride(entry)),
            None => out.advise(text),
        }
        out.advise(
            "Use the platform's name after aliasing: grok, for one, arrives as openai-compatible-model.",
        );
        out.needs_file = case.context.open_override.is_none();
        out.needs_model = case.target.is_none();
        out.catalog_can_fix = false;
    }
    out.advise("Or remove model_capability from extra_params, so that the catalog applies.");
}

pub(super) fn transport(case: &Case, out: &mut Explanation) {
    out.why =
        "The provider's api_mode is no transport's name, or is one that the model's entry does not declare."
            .into();
    (out.catalog_can_fix, out.needs_model) = (true, case.target.is_none());
    out.advise("Remove api_mode from extra_params, or make it exactly chat_completions or responses.");
    let Some(target) = &case.target else {
        return out
            .advise("If it is spelt correctly, add that transport to the entry's transport_parameters.");
    };
    let lacking = |entry: &Entry| Transport::ALL.into_iter().find(|t| !entry.transports.contains(t));
    match target.entry.as_ref().and_then(|entry| Some((entry, lacking(entry)?))) {
        Some((entry, transport)) => out.propose(
            format!(
                "If the endpoint serves {}, declare it in the entry for {}.",
                transport.label(),
                target.scope
            ),
            target.put(edits::revised(edits::on_both_transports(entry))),
        ),
        None => out.catalog_can_fix = false,
    }
}

pub(super) fn effort_name(case: &Case, out: &mut Explanation) {
    let sent = case.finding.effort.as_deref();
    let value = sent.map_or("a value".into(), |sent| format!("\"{sent}\""));
    out.why = format!("The request's thinking_effort is {value}, which is not one of Eigent's efforts.");
    let letters = sent.unwrap_or_default().to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    match letters.as_str() {
        "none" | "minimal" | "off" => out.advise("Send low, the weakest effort that Eigent has."),
        "extrahigh" | "xhigh" | "veryhigh" => out.advise("Send xhigh."),
        _ => out.advise(format!("Send one of {}.", join(Effort::ALL))),
    }
    out.advise("Or leave thinking_effort out of the request, to get the model's default.");
}

pub(super) fn unknown_model(case: &Case, out: &mut Explanation) {
    let is_older = case.finding.refuser == Some(Refuser::Admission) || case.finding.effort.is_some();
    let who = if is_older { "This older build of Eigent" } else { "Eigent Cloud" };
    out.why = format!("{who} refuses an effort for a model that has no catalog entry.");
    (out.catalog_can_fix, out.needs_model) = (true, case.target.is_none());
    match &case.target {
        Some(Target { entry: Some(_), scope, .. }) => {
            out.advise(format!("Install our catalog, which has {scope}."))
        }
        Some(target) => silence::register(case.context, target, out),
        None => out.advise("Register the model with the efforts that its provider documents."),
    }
    if is_older {
        out.advise("Or ask for no effort, so that the provider's default applies.");
        out.advise("A newer Eigent runs the task, but sends no effort until the model is registered.");
    } else {
        out.advise("Or remove the effort from the model parameters, so that the provider's default applies.");
    }
}
