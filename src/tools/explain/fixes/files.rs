//! Getting Eigent to load the catalog or the override that the customer means.

use std::sync::Arc;

use super::draft::Goal;
use super::planner::Planner;
use crate::catalog::check::{Checked, Problem, Remedy, fix_all};
use crate::catalog::document::Document;
use crate::catalog::proposal::NewEntry;
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::evidence::File;
use crate::tools::explain::finding::Cause;
use crate::tools::explain::fix::{Flaw, Harm, Merit, Missing, Step};
use crate::tools::explain::insight::Insight;
use crate::tools::explain::their_catalog::EnvTrouble;
use crate::upstream::eigent::Rules;

/// Adds the steps to the draft that every fix starts from.
pub fn load_their_catalog(planner: &mut Planner) {
    let situation = planner.situation;
    let draft = &mut planner.start;
    let file = situation.evidence.catalog.as_ref();
    if let Some(trouble) = &situation.env_trouble {
        // The file itself says more than doctor's summary of it.
        let is_in_file = matches!(trouble, EnvTrouble::Reported(_)) && file.is_some_and(File::is_rejected);
        if !is_in_file {
            planner.insights.push(Insight::Env(trouble.clone()));
            draft.first_steps.push(Step::Env(trouble.clone()));
        }
        draft.setup.is_catalog_rejected = false;
        draft.document = None;
    }
    let Some(file) = file else { return };
    let Mended { document, checked, flaws } = mended(file, &draft.setup.rules);
    draft.setup.is_catalog_rejected = checked.accepted().is_none() || !document.is_catalog();
    draft.document = Some(document).filter(|_| !draft.setup.is_catalog_rejected);
    draft.original = Arc::new(checked.preview);
    draft.setup.catalog = draft.original.clone();
    draft.flaws = flaws;
}

pub fn offer_loading(planner: &mut Planner, goal: Goal) {
    planner.offer(planner.start.clone(), Merit::Wanted, goal);
    if planner.finding.cause == Cause::InvalidCatalog {
        planner.advise(NamedAdvice::RemoveVariable, Merit::GivesUp, Harm::BlocksResume);
    }
    if matches!(planner.situation.env_trouble, Some(EnvTrouble::Reported(_))) {
        planner.ask(Missing::Catalog);
    }
}

pub fn fix_override(planner: &mut Planner) {
    let situation = planner.situation;
    let mut draft = planner.start.clone();
    match (&situation.evidence.override_file, situation.evidence.override_entry) {
        (Some(file), _) if file.is_rejected() => {
            let flaws = mended(file, &draft.setup.rules).flaws;
            planner.push_step(Step::MendOverride(flaws), Merit::Wanted, Harm::None);
        }
        (_, Some(given)) if situation.has_firm_names() && !draft.setup.has_override() => {
            draft.setup.choice.capability_override = given.to_value();
            let setup = &draft.setup;
            if let Some(new) =
                NewEntry::overriding(Some(&setup.catalog), &setup.choice, &setup.rules, &setup.models)
            {
                draft.put(new.entry);
                planner.offer(draft, Merit::Wanted, Goal::Runs(situation.effort()));
            }
        }
        _ => {}
    }
    let merit = if planner.has_fix() { Merit::GivesUp } else { Merit::Otherwise };
    planner.advise(NamedAdvice::RemoveOverride, merit, Harm::BlocksResume);
}

struct Mended {
    document: Document,
    checked: Checked,
    /// The errors that it had.
    flaws: Vec<Flaw>,
}

/// The file with every certain fix made, if Eigent rejects it.
fn mended(file: &File, rules: &Rules) -> Mended {
    if !file.is_rejected() {
        return Mended { document: file.document.clone(), checked: file.checked.clone(), flaws: Vec::new() };
    }
    let mut document = file.document.clone();
    fix_all(&mut document, rules);
    let document = Document::new(document.text());
    let checked = Checked::of(&document, rules);
    let mut flaws = flaws_of(file.document, file.checked);
    // Broken syntax hides the other errors.
    if file.document.is_broken() {
        for hidden in flaws_of(&document, &checked) {
            if flaws.iter().all(|known| known.message != hidden.message) {
                flaws.push(hidden);
            }
        }
    }
    Mended { document, checked, flaws }
}

fn flaws_of(document: &Document, checked: &Checked) -> Vec<Flaw> {
    let (mut flaws, mut repeated) = (Vec::new(), Vec::new());
    for Problem { finding, position, .. } in checked.report.problems.iter().filter(|it| it.is_error()) {
        let removes_entry = finding.fix.as_ref().is_some_and(|fix| fix.remedy == Remedy::RemoveEntry);
        let slot = document.slots().iter().find(|slot| slot.span.contains(&finding.span.start));
        let (message, fix) = match slot.and_then(|slot| slot.reading.scope()) {
            Some(scope) if removes_entry && repeated.contains(&scope) => continue,
            // Each of two duplicates offers to go, and a customer would remove both.
            Some(scope) if removes_entry => {
                repeated.push(scope);
                let fix = "Keep one of them, and delete or rename the others";
                (format!("{scope} has more than one entry."), Some(fix.to_owned()))
            }
            _ if removes_entry => (finding.message.to_string(), None),
            _ => (finding.message.to_string(), finding.fix.as_ref().map(|fix| fix.label.to_string())),
        };
        flaws.push(Flaw { line: position.line, message, fix });
    }
    flaws
}
