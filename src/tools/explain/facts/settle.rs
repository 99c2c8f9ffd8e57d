//! Settles each fact of a customer's case, such as the model or the effort, by taking it from the most
//! reliable source that has it.
//!
//! Each `find_` function tries its sources in order and returns at the first that answers. For example, the
//! effort is the one that the support engineer set by hand (`sources.chosen`), or else the one in the
//! *journal* (Eigent's database of tasks), or else the one that the customer writes of. `sources.diagnosis`
//! is what was read from their error.
//!
//! Each file or paste in the case is an *item*, and a *clue* is what a pattern found in one, such as a
//! version in a log. A mail's *current* messages are those that aren't quoted history.

use super::digest::match_digest;
use super::fact::{CaseFact, DigestMatch, DigestSource, FactOrigin, Facts};
use super::journal;
use super::names::{CaseNames, find_names};
use super::sources::FactSources;
use crate::base::redact::Shown;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::evidence::Evidence;
use crate::tools::explain::material::CaseItemKind;
use crate::tools::explain::symptom::Symptom;
use crate::tools::explain::ticket::{Message, OperatingSystem};
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Effort, Release};
use crate::upstream::models::Models;

/// Works out all the facts for one error of a case.
pub fn settle_facts(sources: &FactSources) -> Facts {
    let evidence = sources.evidence;

    let mut names = find_names(sources);
    let digest_match = match_digest(sources, names.model_name());
    // A digest in the error is the hash of one model's entry, so it overrules even the engineer's names.
    if let Some(digest_match) = &digest_match {
        names = names_from_digest(digest_match);
    }

    let version = find_version(evidence);
    let release = find_release(sources, digest_match.as_ref(), version.as_ref());

    Facts {
        symptom: sources.symptom.clone(),
        version: version.and_then(|version| version_if_of_release(&version.value, release.value)),
        release,
        base: find_base(sources, names.model_name()),
        effort: find_effort(sources, names.model_name()),
        parameters: find_parameters(sources, names.model_name()),
        uses_codex: evidence.item_that_says(Message::uses_codex).is_some(),
        system: find_system(evidence),
        platform: names.platform,
        model: names.model,
        digest_match,
    }
}

fn names_from_digest(digest_match: &DigestMatch) -> CaseNames {
    let (platform, model) = digest_match.scope.written();
    let origin = FactOrigin::Digest(digest_match.found_in);
    CaseNames {
        platform: Some(CaseFact { value: platform.to_owned(), origin: origin.clone() }),
        model: Some(CaseFact { value: model.to_owned(), origin }),
    }
}

/// Eigent's exact version, such as "1.0.7".
fn find_version(evidence: &Evidence) -> Option<CaseFact<String>> {
    if let Some((version, item_name)) = evidence.find_clue(|clues| clues.stated_version.clone()) {
        return Some(CaseFact::from_item(version, item_name));
    }
    if let Some((version, item_name)) = evidence.find_in_current_messages(Message::version) {
        return Some(CaseFact::from_item(version, item_name));
    }

    // A traceback comes last, because it may be older than the installation.
    let (version, item_name) = evidence.find_clue(|clues| clues.traced_version.clone())?;
    Some(CaseFact::from_item(version, item_name))
}

/// The release whose rules apply. `version` is what [`find_version`] gave.
fn find_release(
    sources: &FactSources,
    digest_match: Option<&DigestMatch>,
    version: Option<&CaseFact<String>>,
) -> CaseFact<Release> {
    if let Some(release) = sources.chosen.release {
        return CaseFact::chosen(release);
    }
    if let Some(release) = sources.diagnosis.release {
        return CaseFact::from_error(release);
    }

    // An error may quote a *digest*, a hash of the model's efforts. It shows if the model is a *legacy* one,
    // which has no entry and gets fixed efforts by its name. Only Eigent 1.0.5, the *strict* release, rejects
    // an effort for such a model.
    let is_legacy_model =
        digest_match.is_some_and(|digest_match| digest_match.found_in == DigestSource::Legacy);
    if is_legacy_model && sources.diagnosis.cause == Cause::UnsupportedEffort {
        return CaseFact::from_error(Release::strict());
    }

    if let Some(report) = sources.evidence.doctor_report
        && let Some(release) = report.installed_release()
        && let Some(item_name) = sources.evidence.item_name(CaseItemKind::Doctor)
    {
        return CaseFact::from_item(release, item_name);
    }
    if let Some(version) = version
        && let Some(release) = Release::of_stated_version(&version.value)
    {
        return CaseFact { value: release, origin: version.origin.clone() };
    }
    CaseFact::assumed(Release::Newest)
}

/// The version to show. `None` if it doesn't belong to `release`, as when a more reliable source gave that.
fn version_if_of_release(version: &str, release: Release) -> Option<Shown> {
    if Release::of_stated_version(version) == Some(release) { Some(Shown::new(version)) } else { None }
}

/// The model that the deployment with the name `model` runs.
fn find_base(sources: &FactSources, model: Option<&str>) -> Option<CaseFact<String>> {
    if let Some(base) = &sources.chosen.base {
        return Some(CaseFact::chosen(base.clone()));
    }
    let deployment = model?;

    // A provider's error names the model that it runs, whatever the deployment is called.
    let known_models = Models::built_in();
    if sources.diagnosis.is_from_provider_or_gateway()
        && let Some(echoed_model) = sources.diagnosis.echoed_model()
        && known_models.is_known_or_later_gpt(echoed_model)
        && !known_models.is_same_model(deployment, echoed_model)
    {
        return Some(CaseFact::from_error(echoed_model.to_owned()));
    }

    let (base, item_name) = sources.evidence.find_in_all_messages(|message| message.base_of(deployment))?;
    Some(CaseFact::from_item(base, item_name))
}

/// The effort that the customer chose in Eigent.
fn find_effort(sources: &FactSources, model: Option<&str>) -> Option<CaseFact<Effort>> {
    if let Some(effort) = sources.chosen.effort {
        return Some(CaseFact::chosen(effort));
    }

    // A task that Eigent rejects leaves no record, so the journal then knows only of other efforts.
    if !sources.has_symptom(Symptom::Rejected)
        && let Some(model) = model
        && let Some(effort) = journal::find_effort(sources.evidence, model)
    {
        return Some(effort);
    }

    let (effort, item_name) = sources.evidence.find_in_current_messages(Message::effort)?;
    Some(CaseFact::from_item(effort, item_name))
}

/// The contents of the customer's Model Parameters box.
fn find_parameters(sources: &FactSources, model: Option<&str>) -> Option<CaseFact<Config>> {
    if let Some(parameters) = &sources.chosen.parameters {
        return Some(CaseFact::chosen(parameters.clone()));
    }

    // A pasted box comes before the journal, which has the parameters only as Eigent rebuilt them.
    if let Some((parameters, item_name)) = sources.evidence.find_in_current_messages(Message::parameters) {
        return Some(CaseFact::from_item(parameters, item_name));
    }
    journal::find_parameters(sources.evidence, model?)
}

/// The customer's operating system.
fn find_system(evidence: &Evidence) -> Option<OperatingSystem> {
    if let Some((system, _item_name)) = evidence.find_clue(|clues| clues.system) {
        return Some(system);
    }
    let (system, _item_name) = evidence.find_in_current_messages(Message::system)?;
    Some(system)
}
