//! Answers to what a provider or a gateway refuses.

use super::answer::Case;
use super::context::Target;
use super::edits;
use super::explanation::Explanation;
use super::finding::{Cause, Detail, Refuser};
use super::strict::Retry;
use crate::eigent::{Effort, Entry, Transport, is_legacy, join};

const PARAMETERS: &str = "the provider's Model Parameters (JSON) and any custom agent's model settings";

fn who(case: &Case) -> &'static str {
    if case.finding.refuser == Some(Refuser::Gateway) { "A gateway" } else { "The provider" }
}

pub(super) fn effort(case: &Case, out: &mut Explanation) {
    let finding = case.finding;
    let listed = case.listed();
    let value =
        finding.effort.as_ref().map_or("the effort that was sent".into(), |e| format!("the effort {e}"));
    let ending = match &listed {
        _ if finding.detail == Detail::ThinkingOff => " while thinking is turned off".into(),
        Some(listed) if listed.is_empty() => ", and takes no effort that Eigent has".into(),
        Some(listed) => format!("; of Eigent's efforts it takes {}", join(listed)),
        None => String::new(),
    };
    let verb = if finding.probable { "probably refused" } else { "refused" };
    out.why = format!("{} {verb} {value} for {}{ending}.", who(case), case.name());

    if finding.detail == Detail::ThinkingOff {
        out.advise(format!(
            "Remove the setting that disables thinking from {PARAMETERS}, or choose a lower effort."
        ));
        return;
    }
    if finding.refuser == Some(Refuser::Gateway) {
        out.advise(
            "Check the gateway's own entry for this model or alias. The provider never saw the request, \
             and may take more than the gateway says.",
        );
    }
    if finding.effort.is_some() && case.effort().is_none() {
        out.advise(format!("Eigent has no such effort, so it was set by hand: remove it from {PARAMETERS}."));
    } else if listed.as_ref().is_some_and(Vec::is_empty) {
        out.advise(format!("Leave the model out of the catalog, and remove any effort from {PARAMETERS}."));
    } else {
        fit_entry(case, listed.as_deref(), out);
        out.advise(match listed.as_deref() {
            Some([only]) => format!("For now, choose the effort {only}."),
            Some(listed) => format!("For now, choose one of {}.", join(listed)),
            None => "For now, choose another effort.".into(),
        });
    }
    if finding.probable {
        out.advise("If that changes nothing, look at verbosity: it is refused in the same words.");
    }
    if finding.platform == Some("azure") {
        out.advise("On Azure, check api_version too: an older one takes fewer efforts.");
    }
}

/// Proposes an entry that sends only what the provider takes.
fn fit_entry(case: &Case, listed: Option<&[Effort]>, out: &mut Explanation) {
    out.catalog_can_fix = true;
    let Some(target) = &case.target else {
        out.needs_model = true;
        return out
            .advise("In the model's catalog entry, drop the refused effort or map it to one that works.");
    };
    let Some(entry) = &target.entry else {
        let base = case.context.base(&case.name(), &target.scope.platform);
        let entry = listed.and_then(|listed| match base {
            Some(base) => edits::copied(&edits::narrowed(base, listed)?, &target.scope),
            None => edits::fresh(&target.scope, listed),
        });
        match entry {
            Some(entry) => {
                let text = format!("Register {} with {}.", target.scope, join(&entry.efforts));
                out.propose(text, target.put(entry));
            }
            None => {
                out.advise(format!("Register {} with the efforts that its provider documents.", target.scope))
            }
        }
        return;
    };
    // With no list, all that is known is that one value fails.
    let others: Vec<_> =
        entry.mapping.iter().map(|(_, sent)| sent).filter(|e| Some(*e) != case.effort()).collect();
    let accepted = listed.unwrap_or(&others);
    let failing: Vec<_> = entry.mapping.iter().filter(|(_, sent)| !accepted.contains(sent)).collect();
    if case.effort().map_or(failing.is_empty(), |effort| failing.iter().all(|(_, sent)| *sent != effort)) {
        (out.catalog_can_fix, out.needs_file) = (false, true);
        out.advise(format!(
            "Our entry for {} does not send this value. Look for an effort in {PARAMETERS}, and send us the \
             catalog or override in use.",
            target.scope
        ));
    }
    if !failing.is_empty() {
        narrow_or_remap(target, entry, accepted, &failing, out);
    }
    let is_openai = matches!(&*target.scope.platform, "openai" | "azure");
    if is_openai && case.effort() == Some(Effort::Max) && entry.transport(true, None) == Transport::Chat {
        let text =
            "OpenAI is reported to take max on Responses only, so sending tools over Responses may keep it.";
        out.propose(text.into(), target.put(edits::revised(edits::tools_over_responses(entry))));
    }
}

fn narrow_or_remap(
    target: &Target,
    entry: &Entry,
    accepted: &[Effort],
    failing: &[(Effort, Effort)],
    out: &mut Explanation,
) {
    if let Some(narrow) = edits::narrowed(entry, accepted) {
        let text = format!("Narrow the entry for {} to {}.", target.scope, join(&narrow.efforts));
        out.propose(text, target.put(edits::revised(narrow)));
    }
    if let Some(remap) = edits::remapped(entry, accepted) {
        let moves = failing
            .iter()
            .filter_map(|(asked, _)| Some(format!("{asked} as {}", remap.mapping.get(*asked)?)));
        let text = format!("Or keep every effort on offer, and have the entry send {}.", join(moves));
        out.propose(text, target.put(edits::revised(remap)));
    }
}

pub(super) fn tools(case: &Case, out: &mut Explanation) {
    out.why =
        format!("The provider takes tools with reasoning for {} only on the Responses API.", case.name());
    out.catalog_can_fix = true;
    match &case.target {
        None => {
            out.needs_model = true;
            out.advise("Set tools_transport to responses in the model's catalog entry.");
        }
        Some(Target { entry: Some(entry), scope, .. })
            if entry.transport(true, None) == Transport::Responses =>
        {
            out.needs_file = true;
            out.advise(format!(
                "Our entry for {scope} already sends tools over Responses. If the provider settings name the \
                 model differently, register that name as a copy of it."
            ));
            out.advise("Otherwise, check which catalog or override is in use, and whether a gateway converts the call.");
        }
        Some(target @ Target { entry: Some(entry), scope, .. }) => {
            let text = format!("Set tools_transport to responses in the entry for {scope}.");
            out.propose(text, target.put(edits::revised(edits::tools_over_responses(entry))));
        }
        Some(target) => register_for_tools(case, target, out),
    }
    out.advise("Or set api_mode to responses in the provider's extra_params.");
    out.notes.push("Leaving the effort out is no cure: these models reason by default.".into());
}

fn register_for_tools(case: &Case, target: &Target, out: &mut Explanation) {
    let scope = &target.scope;
    let base = case.context.base(&case.name(), &scope.platform);
    let entry =
        base.map_or_else(|| edits::fresh(scope, &Effort::ALL[..3]), |base| edits::copied(base, scope));
    let efforts = match base {
        Some(base) => format!("the efforts of {}", base.scope),
        None if is_legacy(scope) => "the efforts that it has today".into(),
        None => "low, medium and high (please confirm these with the provider)".into(),
    };
    if let Some(entry) = entry {
        let text = format!("Register {scope} with tools_transport set to responses, and {efforts}.");
        out.propose(text, target.put(edits::tools_over_responses(&entry)));
    }
}

pub(super) fn parameter(case: &Case, out: &mut Explanation) {
    let field = case.finding.field.unwrap_or("effort");
    if case.finding.detail == Detail::Moved {
        out.why = format!("The request went to the Responses API with {field}, a field of Chat Completions.");
        out.advise("Check the gateway or client that converts the call: Eigent itself writes reasoning.effort there.");
        return out.advise("Or let Eigent call Responses directly, with api_mode or the entry's transports.");
    }
    out.why = format!("{} does not take the field {field} for {}.", who(case), case.name());
    if case.finding.refuser == Some(Refuser::Gateway) {
        out.advise("If the model does reason, register it or its alias in the gateway's own model list.");
    }
    let platform = case.target.as_ref().map(|target| &*target.scope.platform).or(case.finding.platform);
    if platform.is_none_or(|platform| platform == "azure") {
        out.advise("On Azure, check api_version first: an older one does not know the field.");
    }
    match &case.target {
        Some(Target { entry: Some(_), scope, .. }) => {
            out.catalog_can_fix = true;
            out.advise(format!("Remove the entry for {scope}: an entry always sends an effort."));
        }
        Some(_) => {}
        None => {
            (out.catalog_can_fix, out.needs_model) = (true, true);
            out.advise("Leave the model out of the catalog: an entry always sends an effort.");
        }
    }
    if case.target.as_ref().is_some_and(|target| is_legacy(&target.scope)) {
        out.advise(
            "Eigent sends an effort to this name even with no entry, so give the deployment another name.",
        );
    }
    out.advise(format!("Remove any effort from {PARAMETERS}."));
}

pub(super) fn strict(case: &Case, out: &mut Explanation) {
    let refused = "The endpoint refuses the strict flag on tools";
    let Some(retry) = case.finding.retry else {
        out.why = format!("{refused}, and Eigent's one retry without it worked.");
        return out
            .advise("Nothing needs to change. Tool arguments are no longer held strictly to their schema.");
    };
    let outcome = match retry {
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
    };
    out.why = format!("{refused}; {outcome}.");
    if retry != Retry::Yes {
        out.advise(
            "Have the gateway pass on the provider's error and status unchanged, or drop the flag itself.",
        );
    }
    out.advise("If a gateway adds strict to the tools, turn that off: Eigent cannot remove a flag that it did not send.");
    out.advise(
        "If the model is not set up with the anthropic platform, set it up so. No other backend retries.",
    );
    if retry == Retry::Yes {
        out.advise("Otherwise the retry failed too, and its error is final. Please send the log around it.");
    }
}

/// The causes for which a catalog has no field.
pub(super) fn setting(case: &Case, out: &mut Explanation) {
    let (field, detail) = (case.finding.field, case.finding.detail);
    let (what, cure) = match case.finding.cause {
        Cause::SamplingRejected if detail == Detail::OnlyOne => {
            ("temperature and top_p together", "Remove one of the two".into())
        }
        Cause::SamplingRejected => (
            field.unwrap_or("a sampling setting"),
            format!("Remove {}", field.unwrap_or("temperature, top_p and top_k")),
        ),
        Cause::BudgetTokensRejected => {
            ("a fixed thinking budget", "Replace the budget with adaptive thinking and an effort".into())
        }
        Cause::AdaptiveThinkingRejected => {
            ("adaptive thinking", "Use thinking of type enabled with budget_tokens, or no thinking,".into())
        }
        Cause::ForcedToolChoiceRejected => ("a forced tool choice", "Set tool_choice to auto".into()),
        _ if field == Some("max_tokens") => {
            ("max_tokens", "Rename max_tokens to max_completion_tokens".into())
        }
        _ => (
            field.unwrap_or("the output limit"),
            "Remove the limit, or use the name that the endpoint documents,".into(),
        ),
    };
    let when = if detail == Detail::ThinkingOn { " while thinking is on" } else { "" };
    out.why = format!("{} refuses {what} for {}{when}.", who(case), case.name());
    out.advise(format!("{cure} in {PARAMETERS}. A catalog has no field for this."));
    if detail == Detail::ThinkingOn {
        out.advise("Or turn thinking off in the same place.");
    }
    out.advise("If the setting is not there, look for a gateway or client default that adds it.");
}
