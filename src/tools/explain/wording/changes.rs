//! Words one change to the customer's catalog: what it does, and how to make it by hand.
//!
//! For example, an edit may give "For prod-luna, Eigent then sends max as xhigh" as its effect, and "Replace
//! the entry for azure/prod-luna with the one below" as its instruction.

use super::lists::model_names;
use crate::base::redact::Shown;
use crate::base::text::join;
use crate::tools::explain::fix::{CatalogChange, EntrySource};
use crate::upstream::camel::AZURE_RESPONSES_VERSION;
use crate::upstream::eigent::{Effort, Entry, Transport};
use crate::upstream::platforms;

/// What the change does, in a sentence or a few.
pub fn effect(change: &CatalogChange) -> String {
    match change {
        CatalogChange::Revision { after, .. } => {
            format!("The top-level revision goes back to {}.", Shown::name(after))
        }
        CatalogChange::Added(entry, source) => effect_of_new_entry(entry, source),
        CatalogChange::Edited { before, after } => effect_of_edit(before, after),
        // Eigent replaces a platform's alias with its real name, so no request reaches an entry under the
        // alias.
        CatalogChange::Removed(scope) if platforms::find_alias(&scope.platform).is_some() => {
            format!("The entry for {scope}, which never applied, is gone.")
        }
        CatalogChange::Removed(scope) => {
            format!("It no longer has an entry for {scope}, so Eigent sends that model no effort.")
        }
        CatalogChange::BuiltIns(entries) => {
            let models = model_names(entries.iter().map(|entry| &entry.scope));
            format!("Eigent's own entries are back, for {models}.")
        }
    }
}

/// What the change does, if it is made only so that a task can resume.
pub fn effect_for_resume(change: &CatalogChange) -> String {
    match change {
        CatalogChange::Added(entry, _) | CatalogChange::Edited { after: entry, .. } => {
            format!("The entry for {} goes back to what the task started with.", entry.scope)
        }
        CatalogChange::Removed(scope) => format!("The entry for {scope} is taken out for now."),
        CatalogChange::Revision { .. } | CatalogChange::BuiltIns(_) => effect(change),
    }
}

/// How to make the change by hand. The entries to copy follow the step's text.
pub fn instruction(change: &CatalogChange) -> String {
    match change {
        CatalogChange::Revision { after, .. } => {
            format!("Set the top-level \"revision\" to \"{}\".", Shown::name(after))
        }
        CatalogChange::Removed(scope) => format!("Remove the entry for {scope}."),
        CatalogChange::Edited { after, .. } => {
            format!("Replace the entry for {} with the one below.", after.scope)
        }
        CatalogChange::Added(entry, _) => format!(
            "If it has an entry for {}, replace that with the one below, because a second entry would fail \
             every model. Otherwise add this to the \"models\" list, with a comma before it.",
            entry.scope
        ),
        CatalogChange::BuiltIns(_) => {
            "Add those of the entries below that it lacks to the \"models\" list, with a comma before them."
                .to_owned()
        }
    }
}

fn effect_of_new_entry(entry: &Entry, source: &EntrySource) -> String {
    let model = Shown::name(&entry.model);
    let efforts = join(entry.mapping.sent_efforts());
    let through_responses = match entry.transport_with_tools() {
        Transport::Responses => ", through the Responses API",
        Transport::Chat => "",
    };
    let mut sentences = vec![format!("With its new entry, {model} gets {efforts}{through_responses}.")];

    let clamps = clamp_phrases(entry, &Effort::ALL);
    if !clamps.is_empty() {
        sentences.push(format!("It sends {}.", join(clamps)));
    }
    if uses_responses_on_azure(entry) {
        sentences.push(api_version_sentence());
    }
    match source {
        EntrySource::Like(base) => {
            sentences.push(format!("This assumes that it runs {base}; tell us if it doesn't."));
        }
        EntrySource::Guessed => sentences.push("Please confirm those efforts with your provider.".to_owned()),
        EntrySource::Known | EntrySource::NearMiss(_) => {}
    }
    sentences.join(" ")
}

/// For example "For prod-luna, Eigent then sends xhigh as asked, and sends max as xhigh."
fn effect_of_edit(before: &Entry, after: &Entry) -> String {
    let mut changed_efforts = Effort::ALL.to_vec();
    changed_efforts.retain(|&effort| before.mapping.get(effort) != after.mapping.get(effort));
    let mut sent_as_asked = changed_efforts.clone();
    sent_as_asked.retain(|&effort| after.mapping.get(effort) == Some(effort));
    let clamps = clamp_phrases(after, &changed_efforts);
    let changes_transport = before.transport_with_tools() != after.transport_with_tools()
        || before.default_transport != after.default_transport;

    let mut effects = Vec::new();
    if !sent_as_asked.is_empty() {
        effects.push(format!("sends {} as asked", join(sent_as_asked)));
    }
    if !clamps.is_empty() {
        effects.push(format!("sends {}", join(clamps)));
    }
    // If there is nothing else to say, the sentence names the API even though that hasn't changed.
    if changes_transport || effects.is_empty() {
        let api = match after.transport_with_tools() {
            Transport::Responses => "the Responses API",
            Transport::Chat => "Chat Completions",
        };
        effects.push(format!("uses {api}"));
    }

    let sentence = format!("For {}, Eigent then {}.", Shown::name(&after.model), effects.join(", and "));
    if uses_responses_on_azure(after) && !uses_responses_on_azure(before) {
        format!("{sentence} {}", api_version_sentence())
    } else {
        sentence
    }
}

/// A phrase such as "max as xhigh" for each of these efforts that the entry clamps, which means that it sends
/// another in its place.
fn clamp_phrases(entry: &Entry, efforts: &[Effort]) -> Vec<String> {
    let mut phrases = Vec::new();
    for &asked in efforts {
        if let Some(sent) = entry.mapping.get(asked)
            && sent != asked
        {
            phrases.push(format!("{asked} as {sent}"));
        }
    }
    phrases
}

fn uses_responses_on_azure(entry: &Entry) -> bool {
    *entry.scope.platform == *"azure" && entry.transport_with_tools() == Transport::Responses
}

/// Azure has the Responses API only from a certain API version on.
fn api_version_sentence() -> String {
    format!("The model's API Version in Eigent's settings must be {AZURE_RESPONSES_VERSION} or later.")
}
