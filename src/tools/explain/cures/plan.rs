//! The cures of one error as they are gathered. Whatever can be tried gets in only through a trial.

use std::borrow::Cow;

use super::entries;
use crate::base::json::Locator;
use crate::base::redact::{Hide, scrubbed};
use crate::catalog::check::{Checked, Problem, Remedy, fix_all};
use crate::catalog::document::{Document, Edit, edited, first_revision, next_revision};
use crate::catalog::plan::{Baseline, ResumeRisk, RunImpact, Version};
use crate::catalog::proposal::{Base, Proposal, starting_entry};
use crate::tools::explain::cure::{
    Advice, CorrectedCatalog, Cure, CureAction, EntryLocation, EntryPurpose, Flaw, Gain, Harm, InfoRequest,
    Levels, Parameters, Reach, RunCounts,
};
use crate::tools::explain::evidence::{Evidence, File};
use crate::tools::explain::explanation::{CaseRemark, Insight};
use crate::tools::explain::facts::{Facts, Identified};
use crate::tools::explain::finding::{Cause, Diagnosis};
use crate::tools::explain::trial::{Setup, Symptom, Trial};
use crate::upstream::eigent::{Catalog, Effort, Entry, ModelChoice, Rules, Scope, is_legacy};
use crate::upstream::model_name::names_base;
use crate::upstream::models::Models;
use crate::upstream::platforms;
use crate::upstream::platforms::Client;

const MAX_FLAWS: usize = 5;

/// What the cures are worked out from.
pub struct Situation<'a> {
    pub finding: &'a Diagnosis,
    pub evidence: &'a Evidence<'a>,
    pub facts: &'a Facts,
    pub identified: Option<&'a Identified>,
    pub rules: &'a Rules,
    pub models: &'a Models,
}

pub struct CurePlanner<'a> {
    pub of: &'a Situation<'a>,
    pub cures: Vec<Cure>,
    pub insight: Insight,
    pub remarks: Vec<CaseRemark>,
}

impl<'a> Situation<'a> {
    pub fn catalog(&self) -> &'a Catalog {
        self.evidence.catalog.as_ref().map_or(self.rules.built_in(), |file| &file.checked.preview)
    }

    /// `None` unless both the platform and the model are known.
    pub fn setup(&self) -> Option<Setup<'a>> {
        let mut selection = self.facts.selection()?;
        let given = self.evidence.override_entry.filter(|entry| entry.scope == selection.scope());
        selection.capability_override = given.map(Entry::to_value).unwrap_or_default();
        Some(self.setup_of(selection))
    }

    /// For Model Parameters, where the client matters and the model hardly does.
    pub fn client_setup(&self) -> Option<Setup<'a>> {
        self.setup()
            .or_else(|| Some(self.setup_of(ModelChoice::new(&self.facts.platform.as_ref()?.value, "model"))))
    }

    pub fn setup_of(&self, selection: ModelChoice) -> Setup<'a> {
        Setup {
            rules: self.rules.clone(),
            models: self.models,
            catalog: Cow::Borrowed(self.catalog()),
            selection,
            parameters: Default::default(),
        }
    }

    pub fn client(&self) -> Option<Client> {
        self.facts.platform.as_ref().map(|platform| Client::of(platforms::alias(&platform.value)))
    }

    /// The refused effort, if Eigent has it.
    pub fn effort(&self) -> Option<Effort> {
        Effort::parse(self.finding.effort.as_deref()?)
    }

    /// An entry for an unregistered model, and where its efforts come from. `None` if the model takes none.
    pub fn new_entry(&self, setup: &Setup, listed: Option<&[Effort]>) -> Option<(Entry, Levels)> {
        let ModelChoice { platform, model: name, .. } = &setup.selection;
        let (levels, base) = self.base_for(setup, listed);
        if base.efforts().is_empty() {
            return None;
        }
        let mut entry = starting_entry(&base, platform, name, self.models).entry;
        if matches!(levels, Levels::Like(_)) {
            // A guess must not travel with the catalog as a fact.
            entry.revision = first_revision(name);
        }
        // A model without an entry takes every effort, and a copy must not turn one into a 422.
        let entry = edited(&entry, entries::sending(&entries::as_nearest(&entry, &Effort::ALL)))?;
        let Some(listed) = listed else { return Some((entry, levels)) };
        Some((edited(&entry, entries::sending(&entries::onto(&entry, listed)))?, levels))
    }

    fn base_for(&self, setup: &Setup, listed: Option<&[Effort]>) -> (Levels, Base) {
        let scope = setup.selection.scope();
        if let Some(model) = setup.model() {
            return (Levels::Known, Base::Model(model));
        }
        if let Some(listed) = listed {
            return (Levels::Known, Base::of_efforts(listed));
        }
        if let Some(model) = self.models.suggested_by(&scope.model) {
            return (Levels::Like(model.name.clone()), Base::Model(model.clone()));
        }
        let named =
            self.catalog().entries().iter().filter(|entry| names_base(&scope.model, &entry.scope.model));
        match named.max_by_key(|entry| (entry.scope.model.len(), entry.scope.platform == scope.platform)) {
            Some(like) => (Levels::Like(like.scope.masked().model.to_string()), Base::Entry(like.clone())),
            None if is_legacy(&scope) => (Levels::AsToday, Base::usual_efforts()),
            None => (Levels::Guessed, Base::usual_efforts()),
        }
    }

    pub fn location(&self, scope: &Scope) -> EntryLocation {
        match self.evidence.catalog.as_ref().map(|file| (file.name, file.document)) {
            Some((name, document)) => {
                let line = document
                    .find(scope)
                    .map(|slot| Locator::new(document.text()).locate(slot.span.start).line);
                EntryLocation::File { name: name.clone(), line }
            }
            None => EntryLocation::Unseen { is_new: self.catalog().get(scope).is_none() },
        }
    }
}

impl Situation<'_> {
    fn is_all_failing(&self) -> bool {
        use Cause::*;
        let depends_on_task = matches!(
            self.finding.cause,
            UnsupportedEffort
                | EffortForUnknownModel
                | InvalidEffortName
                | ResumeCapabilityChanged
                | ResumeModelChanged
                | NoEffect
                | DetailsHidden
        );
        !depends_on_task
            || self.evidence.catalog.as_ref().is_some_and(File::is_refused)
            || self.setup().is_some_and(|setup| setup.real_trip(None).fails())
    }

    /// Their own file with this change, if Eigent would accept the result.
    fn corrected(&self, proposal: &Proposal) -> Option<CorrectedCatalog> {
        let file = self.evidence.catalog.as_ref().filter(|file| !file.is_refused())?;
        let text = proposal
            .vet(file.document, self.rules, self.models)
            .ok()?
            .splice()
            .applied_to(file.document.text());
        Some(CorrectedCatalog { name: file.name.clone(), text })
    }
}

impl<'a> CurePlanner<'a> {
    pub fn new(of: &'a Situation<'a>) -> Self {
        Self { of, cures: Vec::new(), insight: Insight::None, remarks: Vec::new() }
    }

    /// `None` if it has been offered already.
    fn push(&mut self, action: CureAction, harm: Harm, trial: Trial) -> Option<&mut Cure> {
        let cure = Cure {
            reach: action.reach(harm),
            action,
            harm,
            tried: trial == Trial::Works,
            is_ticked: false,
            runs: None,
            file: None,
            proposal: None,
            system: self.of.facts.system,
            is_all_failing: self.of.is_all_failing(),
        };
        self.cures.iter().all(|known| known.action != cure.action).then_some(())?;
        self.cures.push(cure);
        self.cures.last_mut()
    }

    /// Gives the cures that `add` offers another reach than is usual.
    pub fn ranked<T>(&mut self, reach: Reach, add: impl FnOnce(&mut Self) -> T) -> T {
        let (before, result) = (self.cures.len(), add(self));
        self.cures[before..]
            .iter_mut()
            .filter(|cure| cure.reach < Reach::Otherwise)
            .for_each(|cure| cure.reach = reach);
        result
    }

    /// Returns whether it was taken.
    pub fn add(&mut self, mut action: CureAction, mut harm: Harm, trial: Trial) -> bool {
        if let CureAction::Choose(efforts) = &mut action {
            let asked = self.of.effort();
            efforts.retain(|effort| Some(*effort) != asked);
            let nearest = asked.unwrap_or(Effort::Max).nearest(efforts);
            efforts.sort_by_key(|effort| Some(*effort) != nearest);
            harm = if efforts.is_empty() { Harm::GivesUp } else { harm };
        }
        if trial != Trial::Fails {
            self.push(action, harm, trial);
        }
        trial != Trial::Fails
    }

    pub fn advise(&mut self, advice: Advice, harm: Harm) {
        self.add(CureAction::Advice(advice), harm, Trial::Untried);
    }

    pub fn otherwise(&mut self, advice: Advice) {
        self.add(CureAction::Otherwise(advice), Harm::None, Trial::Untried);
    }

    pub fn ask(&mut self, request: InfoRequest) {
        self.add(CureAction::Ask(request), Harm::None, Trial::Untried);
    }

    /// Asks for whichever name is not known.
    pub fn ask_for_names(&mut self) {
        match (&self.of.facts.platform, &self.of.facts.model) {
            (None, None) => self.ask(InfoRequest::PlatformAndModel),
            (None, _) => self.ask(InfoRequest::Platform),
            (_, None) => self.ask(InfoRequest::Model),
            _ => {}
        }
    }

    /// Asks for the catalog, unless the case has it or shows that there is none.
    pub fn ask_for_catalog(&mut self) {
        let evidence = self.of.evidence;
        if evidence.catalog.is_none() && !evidence.report.is_some_and(|report| report.uses_built_in()) {
            self.ask(InfoRequest::Catalog);
        }
    }

    /// Offers the efforts that go well as things are.
    pub fn choose(&mut self, setup: &Setup, symptom: &Symptom) -> bool {
        let is_fine = |effort: &Effort| !symptom.shows(&setup.trip(Some(*effort)));
        let efforts: Vec<_> = Effort::ALL.into_iter().filter(is_fine).collect();
        let is_unseen = efforts.len() == Effort::ALL.len();
        let works = !is_unseen && (!efforts.is_empty() || !symptom.shows(&setup.trip(None)));
        works && self.add(CureAction::Choose(efforts), Harm::None, Trial::Works)
    }

    /// Offers `entry` in place of the one that applies, or as a new one, if it ends the symptom.
    pub fn put(
        &mut self,
        setup: &Setup,
        purpose: EntryPurpose,
        entry: Entry,
        symptom: &Symptom,
        reported: Option<Effort>,
    ) -> bool {
        let (now, entry) = (setup.entry(), setup.mended(entry));
        if now.as_ref() == Some(&entry) {
            return false;
        }
        let is_edit = now.is_some() && purpose != EntryPurpose::Current;
        let entry = if is_edit { Entry { revision: next_revision(&entry.revision), ..entry } } else { entry };
        let (proposal, location) = self.placed(setup, &entry);
        self.propose(setup, CureAction::Entry { purpose, entry, location }, proposal, |after| {
            setup.judge(after, symptom, reported)
        })
    }

    /// The same for `entry` with some edits.
    pub fn edit(
        &mut self,
        setup: &Setup,
        purpose: EntryPurpose,
        entry: &Entry,
        edits: Vec<Edit>,
        symptom: &Symptom,
        reported: Option<Effort>,
    ) -> bool {
        edited(entry, edits).is_some_and(|entry| self.put(setup, purpose, entry, symptom, reported))
    }

    pub fn placed(&self, setup: &Setup, entry: &Entry) -> (Proposal, EntryLocation) {
        match setup.has_override() {
            true => (Proposal::overriding(entry.clone()), EntryLocation::Override),
            false => (Proposal::put([entry.clone()]), self.of.location(&entry.scope)),
        }
    }

    pub fn remove_entry(&mut self, setup: &Setup, symptom: &Symptom) -> bool {
        let scope = setup.selection.scope();
        let needs_default = setup.rules.release().refuses_missing_effort && !is_legacy(&scope);
        let action =
            CureAction::Remove { location: self.of.location(&scope), scope: scope.clone(), needs_default };
        !setup.has_override()
            && self
                .propose(setup, action, Proposal::remove([scope]), |after| setup.judge(after, symptom, None))
    }

    pub fn propose(
        &mut self,
        setup: &Setup,
        action: CureAction,
        proposal: Proposal,
        judge: impl FnOnce(&Setup) -> Trial,
    ) -> bool {
        if !setup.rules.release().reads_catalogs {
            self.add(CureAction::Update(Gain::ReadsCatalogs), Harm::BlocksResume, Trial::Untried);
            return false;
        }
        // The reply would have to mask a part of such an entry, and Eigent would refuse it or never match it.
        let written = action.entry().map(Entry::to_value).unwrap_or_default();
        if scrubbed(&written, Hide::Credentials) != written {
            return false;
        }
        let Some(after) = setup.with(&proposal) else { return false };
        let trial = judge(&after);
        if trial == Trial::Fails {
            return false;
        }
        let runs = self.of.evidence.runs.filter(|_| !setup.has_override());
        let review = crate::system::setup::Setup::of_case(&setup.rules, setup.models, runs);
        let plan = review.review(Baseline::deployed(Version::of_catalog(&setup.catalog)), &*after.catalog);
        let counts = plan
            .runs
            .as_ref()
            .map(|runs| RunCounts { frees: runs.count(RunImpact::is_freed), strands: runs.stranded().len() });
        let harm = match plan.resume_risk() {
            // No journal can judge a task that carried an override.
            _ if setup.has_override() => Harm::BlocksResume,
            ResumeRisk::Known | ResumeRisk::IfThereAreAny => Harm::BlocksResume,
            ResumeRisk::IfAlreadyUsed => Harm::MayBlockResume,
            ResumeRisk::None => Harm::None,
        };
        let file = self.of.corrected(&proposal).filter(|_| !setup.has_override());
        if let Some(cure) = self.push(action, harm, trial) {
            (cure.runs, cure.file, cure.proposal) = (counts, file, Some(proposal));
            // Going back is no cure where it blocks more Runs than it frees.
            if counts
                .is_some_and(|it| matches!(cure.action, CureAction::Undo { .. }) && it.strands > it.frees)
            {
                cure.reach = Reach::GivesUp;
            }
        }
        true
    }

    /// Offers the first of `forms` that the platform's client passes on. With no platform, the first.
    pub fn parameters(&mut self, forms: impl IntoIterator<Item = Parameters>, harm: Harm) -> bool {
        let setup = self.of.client_setup();
        // A setup that fails already says nothing about the change.
        let setup = setup.filter(|setup| !setup.trip(None).fails_before_sending());
        forms.into_iter().any(|form| {
            let trial = setup.as_ref().map_or(Trial::Untried, |setup| setup.judge_parameters(&form));
            self.add(CureAction::Parameters(form), harm, trial)
        })
    }

    pub fn remove_parameters(&mut self, keys: &[&str], harm: Harm) {
        let remove = keys.iter().map(|key| (*key).to_owned()).collect();
        self.parameters([Parameters { remove, ..Parameters::default() }], harm);
    }

    /// Offers the newest Eigent, if the same setup is rid of the symptom there.
    pub fn update(&mut self, setup: &Setup, gain: Gain, symptom: &Symptom, reported: Option<Effort>) {
        let trial = setup.upgraded().map_or(Trial::Fails, |after| setup.judge(&after, symptom, reported));
        self.add(CureAction::Update(gain), Harm::None, trial);
    }

    /// Lists what makes Eigent refuse `file`, and mends it if every fix is certain.
    pub fn mend(&mut self, file: &File) {
        let mut mended = file.document.clone();
        fix_all(&mut mended, self.of.rules);
        let mended = Document::new(mended.text());
        let after = Checked::of(&mended, self.of.rules);
        // Broken syntax hides the other errors.
        let mut flaws = flaws(file.document, file.checked);
        let hidden = self::flaws(&mended, &after)
            .into_iter()
            .filter(|it| file.document.is_broken() && flaws.iter().all(|known| known.message != it.message));
        flaws.extend(Vec::from_iter(hidden));
        let unlisted = flaws.split_off(flaws.len().min(MAX_FLAWS)).len();
        let corrected = (mended.is_catalog() && after.accepted().is_some())
            .then(|| CorrectedCatalog { name: file.name.clone(), text: mended.text().to_owned() });
        let action = CureAction::Mend { file: Some(file.name.clone()), flaws, unlisted };
        if let Some(cure) =
            self.push(action, Harm::None, if corrected.is_some() { Trial::Works } else { Trial::Untried })
        {
            (cure.file, cure.reach) = (corrected, Reach::Needed);
        }
    }
}

fn flaws(document: &Document, checked: &Checked) -> Vec<Flaw> {
    let mut flaws = Vec::<Flaw>::new();
    for Problem { finding, position, .. } in
        checked.report.problems.iter().filter(|problem| problem.is_error())
    {
        let twice =
            || document.slots().iter().find(|slot| slot.span.contains(&finding.span.start))?.reading.scope();
        let (message, fix) = match finding.fix.as_ref() {
            // Each of two duplicates offers to go, and a customer would remove both.
            Some(fix)
                if fix.remedy == Remedy::RemoveEntry
                    && let Some(scope) = twice() =>
            {
                (
                    format!("{scope} has more than one entry."),
                    Some("Keep one of them, and delete or rename the others".to_owned()),
                )
            }
            fix => (
                finding.message.to_string(),
                fix.filter(|fix| fix.remedy != Remedy::RemoveEntry).map(|fix| fix.label.to_string()),
            ),
        };
        let is_repeated =
            message.ends_with("than one entry.") && flaws.iter().any(|known| known.message == message);
        flaws.extend((!is_repeated).then_some(Flaw { line: Some(position.line), message, fix }));
    }
    flaws
}
