//! Cures for what Eigent itself refuses when a task starts.

use super::entries;
use super::plan::CurePlanner;
use crate::catalog::document::Edit;
use crate::catalog::proposal::{NewEntry, Proposal};
use crate::tools::explain::cure::{Advice, CureAction, EntryPurpose, Flaw, Gain, Harm, InfoRequest, Reach};
use crate::tools::explain::explanation::{CaseRemark, Insight};
use crate::tools::explain::facts::Holder;
use crate::tools::explain::finding::{Cause, Detail, Refuser};
use crate::tools::explain::trial::{Setup, Symptom, Trial};
use crate::upstream::eigent::request::BuildFailure;
use crate::upstream::eigent::{Effort, Release, Rules, Transport, UNCONFIRMED_REVISION, is_legacy};

pub fn effort(plan: &mut CurePlanner) {
    let of = plan.of;
    if matches!(of.finding.refuser, Some(Refuser::Gateway | Refuser::Provider)) {
        return super::provider::effort(plan);
    }
    if of.finding.detail == Detail::ManagedAgent {
        return plan.advise(Advice::ManagedEffort, Harm::None);
    }
    let Some(setup) = of.setup().and_then(|setup| refusing(plan, setup)) else { return untraced(plan) };
    let lacking = |effort: &Effort| setup.trip(Some(*effort)).admission.is_none();
    let wanted: Vec<_> =
        of.effort().map_or_else(|| Effort::ALL.into_iter().filter(lacking).collect(), |effort| vec![effort]);
    let (symptom, reported) = (&Symptom::Failure, wanted.last().copied());
    plan.choose(&setup, symptom);
    let Some(entry) = setup.entry() else {
        let is_legacy = is_legacy(&setup.selection.scope());
        plan.insight = if is_legacy { Insight::LegacyRefusal } else { Insight::UnknownRefusal };
        plan.update(&setup, if is_legacy { Gain::Clamps } else { Gain::AdmitsUnknown }, symptom, reported);
        return register(plan, &setup, reported);
    };
    let current = of
        .catalog()
        .get(&entry.scope)
        .filter(|_| of.identified.is_some_and(|found| found.holder != Holder::Catalog));
    if current.is_some_and(|current| {
        plan.put(&setup, EntryPurpose::Current, (**current).clone(), symptom, reported)
    }) {
        return;
    }
    let (moves, as_asked) = (entries::as_nearest(&entry, &wanted), entries::as_asked(&wanted));
    plan.edit(
        &setup,
        EntryPurpose::Remap(moves.clone()),
        &entry,
        entries::sending(&moves),
        symptom,
        reported,
    );
    if as_asked != moves {
        let is_taken = setup
            .model()
            .is_some_and(|model| wanted.iter().all(|effort| model.certain_efforts().contains(effort)));
        let (purpose, edits) = (EntryPurpose::SendAsAsked(wanted), entries::sending(&as_asked));
        plan.ranked(if is_taken { Reach::Wanted } else { Reach::Perhaps }, |plan| {
            plan.edit(&setup, purpose, &entry, edits, symptom, reported)
        });
    }
}

/// The customer's setup in a form that gives this refusal, if the case allows one.
fn refusing<'a>(plan: &CurePlanner, mut setup: Setup<'a>) -> Option<Setup<'a>> {
    let of = plan.of;
    let refuses = |setup: &Setup| {
        let mut efforts =
            Effort::ALL.into_iter().filter(|effort| of.effort().is_none_or(|refused| refused == *effort));
        efforts.any(|effort| setup.trip(Some(effort)).admission.is_none())
    };
    match of
        .identified
        .filter(|found| found.holder != Holder::Override)
        .and_then(|found| found.entry.as_ref())
    {
        Some(theirs) if setup.entry().as_ref() != Some(theirs) => {
            setup.catalog = std::borrow::Cow::Owned(
                Proposal::put([(**theirs).clone()]).tried_on(&setup.catalog, &setup.rules).ok()?,
            );
        }
        _ => {}
    }
    let is_stock = setup.entry().is_some_and(|entry| entry.revision == UNCONFIRMED_REVISION);
    if of.finding.digest.is_some() && of.identified.is_none() && !is_stock {
        return None;
    }
    // Only 1.0.5 refuses an effort for a model without an entry.
    if !refuses(&setup) && !of.facts.is_release_known() {
        setup.rules = Rules::of(Release::strict());
    }
    refuses(&setup).then_some(setup)
}

/// The case does not show which entry refused.
fn untraced(plan: &mut CurePlanner) {
    let of = plan.of;
    let listed = of.finding.listed().filter(|listed| !listed.is_empty());
    let has_stock_list = listed.as_deref() == Some(&Effort::ALL[..3]);
    plan.add(CureAction::Choose(listed.unwrap_or_default()), Harm::None, Trial::Untried);
    let is_old = of.rules.release().refuses_missing_effort;
    if of.facts.selection().is_some() {
        plan.remarks.extend(of.finding.digest.is_some().then_some(CaseRemark::UnknownDigest));
        plan.ask_for_catalog();
        return plan.ask(InfoRequest::Override);
    }
    if has_stock_list {
        plan.insight = if is_old { Insight::LegacyRefusal } else { Insight::MaybeStock };
    } else if of.finding.digest.is_some() {
        plan.remarks.push(CaseRemark::UnknownDigest);
        plan.ask_for_catalog();
    }
    if is_old && (has_stock_list || of.finding.digest.is_none()) {
        plan.add(
            CureAction::Update(if has_stock_list { Gain::Clamps } else { Gain::AdmitsUnknown }),
            Harm::None,
            Trial::Untried,
        );
    }
    plan.ask_for_names();
    if !of.facts.is_release_known() && (has_stock_list || of.finding.digest.is_none()) {
        plan.ask(InfoRequest::Version);
    }
}

fn register(plan: &mut CurePlanner, setup: &Setup, reported: Option<Effort>) {
    let can_help = crate::upstream::wire::no_entry_helps(&setup.selection.platform).is_none();
    if let Some((entry, levels)) = plan.of.new_entry(setup, None).filter(|_| can_help) {
        let is_as_asked = reported.is_none_or(|effort| entry.mapping.get(effort) == Some(effort));
        plan.ranked(if is_as_asked { Reach::Wanted } else { Reach::Nearest }, |plan| {
            plan.put(setup, EntryPurpose::Register(levels), entry, &Symptom::Failure, reported)
        });
    }
}

pub fn unknown_model(plan: &mut CurePlanner) {
    let of = plan.of;
    let is_asked = of.finding.effort.is_some();
    if !is_asked {
        plan.remove_parameters(&["reasoning_effort"], Harm::GivesUp);
    }
    let Some(mut setup) = of.setup() else {
        if is_asked {
            plan.add(CureAction::Choose(Vec::new()), Harm::None, Trial::Untried);
            plan.add(CureAction::Update(Gain::AdmitsUnknown), Harm::None, Trial::Untried);
        }
        return plan.ask_for_names();
    };
    if setup.entry().is_some() {
        plan.add(
            CureAction::Choose(Vec::new()),
            Harm::None,
            if is_asked { Trial::Untried } else { Trial::Fails },
        );
        plan.advise(Advice::CheckNames, Harm::None);
        return plan.ask_for_catalog();
    }
    if is_asked {
        plan.choose(&setup, &Symptom::Failure);
    } else {
        setup.parameters.insert("reasoning_effort".to_owned(), "high".into());
        setup.selection.cloud = !of.rules.release().refuses_unregistered_parameter;
    }
    plan.update(&setup, Gain::AdmitsUnknown, &Symptom::Failure, of.effort());
    register(plan, &setup, of.effort());
    if plan.cures.is_empty() {
        plan.add(CureAction::Choose(Vec::new()), Harm::None, Trial::Untried);
    }
}

pub fn config(plan: &mut CurePlanner) {
    let Detail::Config(failure) = &plan.of.finding.detail else {
        return plan.advise(Advice::NameWithoutHome, Harm::None);
    };
    plan.advise(
        Advice::Config(failure.clone()),
        if *failure == BuildFailure::EffortNotAdmitted { Harm::GivesUp } else { Harm::None },
    );
    if *failure == BuildFailure::EffortNotAdmitted
        && let Some(mut setup) = plan.of.setup().filter(|setup| setup.entry().is_none())
    {
        setup.parameters.insert("reasoning_effort".to_owned(), "high".into());
        setup.selection.cloud = !plan.of.rules.release().refuses_unregistered_parameter;
        plan.update(&setup, Gain::SendsParameter, &Symptom::Failure, None);
        register(plan, &setup, None);
    }
}

pub fn catalog(plan: &mut CurePlanner) {
    let evidence = plan.of.evidence;
    let faults = evidence.report.map(|report| report.faults()).unwrap_or_default();
    match evidence.catalog.as_ref() {
        Some(file) if file.is_refused() => plan.mend(file),
        _ if !faults.is_empty() => {
            let flaws = faults
                .iter()
                .map(|fault| Flaw { line: None, message: (*fault).to_owned(), fix: None })
                .collect();
            plan.add(CureAction::Mend { file: None, flaws, unlisted: 0 }, Harm::None, Trial::Untried);
            plan.ask_for_catalog();
        }
        _ => {
            plan.advise(Advice::CheckVariable, Harm::None);
            plan.ask_for_catalog();
        }
    }
    plan.advise(Advice::RemoveVariable, Harm::BlocksResume);
}

pub fn bad_override(plan: &mut CurePlanner) {
    let of = plan.of;
    let given = of.evidence.override_entry;
    match (&of.evidence.override_file, given.zip(of.facts.selection())) {
        (Some(file), _) if file.is_refused() => plan.mend(file),
        (_, Some((given, mut selection)))
            if given.scope != selection.scope() && of.finding.cause != Cause::InvalidOverride =>
        {
            selection.capability_override = given.to_value();
            let renamed = NewEntry::overriding(Some(of.catalog()), &selection, of.rules, of.models);
            let setup = of.setup_of(selection);
            if !renamed.is_some_and(|new| {
                plan.put(&setup, EntryPurpose::Rescope, new.entry, &Symptom::Failure, None)
            }) {
                plan.advise(Advice::MatchOverride, Harm::None);
            }
        }
        _ => {
            if of.finding.cause == Cause::OverrideScopeMismatch {
                plan.advise(Advice::MatchOverride, Harm::None);
                plan.ask_for_names();
            }
            if of.evidence.override_file.is_none() {
                plan.ask(InfoRequest::Override);
            }
        }
    }
    plan.advise(Advice::RemoveOverride, Harm::BlocksResume);
}

pub fn transport(plan: &mut CurePlanner) {
    plan.ranked(Reach::Wanted, |plan| plan.advise(Advice::RemoveApiMode, Harm::None));
    let Some(mut setup) = plan.of.setup() else { return plan.ask_for_names() };
    let Some(entry) = setup.entry() else { return };
    if let Some(lacking) = Transport::ALL.into_iter().find(|transport| !entry.transports.contains(transport))
    {
        setup.selection.api_mode = lacking.as_str().into();
        if setup.trip(None).fails_before_sending() {
            let edits = vec![Edit::Transport(lacking, true)];
            plan.edit(&setup, EntryPurpose::DeclareTransport, &entry, edits, &Symptom::Failure, None);
        }
    }
}

pub fn effort_name(plan: &mut CurePlanner) {
    let sent = plan.of.finding.effort.as_deref().unwrap_or_default();
    let meant = match sent.to_lowercase().replace(|c: char| !c.is_alphabetic(), "").as_str() {
        "none" | "minimal" | "off" => Some(Effort::Low),
        "extrahigh" | "xhigh" | "veryhigh" => Some(Effort::Xhigh),
        _ => None,
    };
    plan.advise(Advice::EffortName(meant), Harm::None);
}
