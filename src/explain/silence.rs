//! "My effort does nothing": the failures that have no error text.

use super::context::{Context, Target};
use super::edits;
use super::explanation::Explanation;
use super::finding::Cause;
use crate::eigent::{Entry, is_legacy, join};

/// Why an effort may not reach the model that `context` has picked.
pub fn no_effect(context: &Context) -> Explanation {
    let mut out = Explanation { cause: Cause::NoEffect, times: 1, ..Explanation::default() };
    match context.picked_target() {
        Some(target) => {
            out.model = Some(target.scope.model.to_string());
            out.inspect = Some(target.question(None));
            match &target.entry {
                Some(entry) => registered(entry, &mut out),
                None => unregistered(context, &target, &mut out),
            }
        }
        None => {
            (out.needs_model, out.catalog_can_fix) = (true, true);
            out.why = "Eigent sends no effort to a model that it does not know, and reports no error.".into();
            out.advise(
                "Check that the catalog has the exact platform and model name of the provider settings.",
            );
        }
    }
    // Neither of these shows in a platform and a model.
    out.advise(
        "An agent with any model setting of its own, even just a key, does not get the task's effort. \
         Set reasoning_effort in that agent's model parameters.",
    );
    out.advise("With a Codex subscription the catalog is not used, and max is sent as xhigh.");
    if context.refused {
        out.notes.push("Eigent refuses the open catalog, so with it every task would fail outright.".into());
    }
    out.screened()
}

fn registered(entry: &Entry, out: &mut Explanation) {
    let scope = &entry.scope;
    let mapped = entry.mapping.iter().filter(|(asked, sent)| asked != sent);
    let moves: Vec<_> = mapped.map(|(asked, sent)| format!("{asked} as {sent}")).collect();
    if moves.is_empty() {
        out.why =
            format!("Our entry for {scope} sends each of its efforts as asked, so the cause lies elsewhere.");
    } else {
        out.why = format!("The entry for {scope} sends {}.", join(moves));
        out.catalog_can_fix = true;
        out.advise("If the provider takes those efforts as they are, change the entry's provider_mapping.");
    }
    out.advise(
        "Check that Eigent uses this catalog, and that the provider settings have exactly these names.",
    );
}

fn unregistered(context: &Context, target: &Target, out: &mut Explanation) {
    let scope = &target.scope;
    out.why = if is_legacy(scope) {
        format!(
            "With no entry for {scope}, Eigent goes by the name's prefix and clamps xhigh and max to high."
        )
    } else {
        format!("With no entry for {scope}, Eigent records the effort but never sends it.")
    };
    out.catalog_can_fix = true;
    register(context, target, out);
}

/// Proposes an entry only where a known model is part of the name. Efforts are not guessed.
pub(super) fn register(context: &Context, target: &Target, out: &mut Explanation) {
    let scope = &target.scope;
    let base = context.base(&scope.model, &scope.platform);
    match base.and_then(|base| Some((base, edits::copied(base, scope)?))) {
        Some((base, entry)) => {
            let text = format!(
                "If it is the same model as {}, register {scope} as a copy of that entry.",
                base.scope
            );
            out.propose(text, target.put(entry));
        }
        None => out.advise(format!("Register {scope} with the efforts that its provider documents.")),
    }
}
