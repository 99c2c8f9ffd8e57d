//! The cures of one error as they are gathered. Whatever can be tried gets in only through a trial.

use std::borrow::Cow;
use std::sync::Arc;

use super::entries;
use crate::base::json::Locator;
use crate::catalog::check::Remedy;
use crate::catalog::impact::{Comparison, Risk, RunsImpact};
use crate::catalog::proposal::{Base, NewEntry, Proposal};
use crate::tools::explain::cure::{
    Action, Advice, Cure, Flaw, Gain, Harm, Levels, Parameters, Purpose, Request, Spot,
};
use crate::tools::explain::evidence::{Evidence, File};
use crate::tools::explain::explanation::{Insight, Remark};
use crate::tools::explain::facts::{Facts, Identified};
use crate::tools::explain::finding::Finding;
use crate::tools::explain::trial::{Setup, Symptom, Trial};
use crate::upstream::camel::Client;
use crate::upstream::deuz;
use crate::upstream::eigent::{Catalog, Effort, Entry, Release, Rules, Scope, Selection, is_legacy, names};

const MAX_FLAWS: usize = 5;

/// What the cures are worked out from.
pub struct Situation<'a> {
    pub finding: &'a Finding,
    pub evidence: &'a Evidence<'a>,
    pub facts: &'a Facts,
    pub identified: Option<&'a Identified>,
    pub rules: &'a Rules,
}

pub struct Plan<'a> {
    pub of: &'a Situation<'a>,
    pub cures: Vec<Cure>,
    pub insight: Insight,
    pub remarks: Vec<Remark>,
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
            .or_else(|| Some(self.setup_of(Selection::new(&self.facts.platform.as_ref()?.value, "model"))))
    }

    pub fn setup_of(&self, selection: Selection) -> Setup<'a> {
        Setup {
            rules: self.rules.clone(),
            catalog: Cow::Borrowed(self.catalog()),
            selection,
            parameters: Default::default(),
        }
    }

    pub fn client(&self) -> Option<Client> {
        self.facts.platform.as_ref().map(|platform| Client::of(names::alias(&platform.value)))
    }

    /// The refused effort, if Eigent has it.
    pub fn effort(&self) -> Option<Effort> {
        Effort::parse(self.finding.effort.as_deref()?)
    }

    /// An entry for an unregistered model, with every effort, and where its levels come from.
    pub fn new_entry(&self, setup: &Setup, listed: Option<&[Effort]>) -> Option<(Entry, Levels)> {
        let Selection { platform, model, .. } = &setup.selection;
        let echoed = self.finding.model.as_deref().and_then(|name| self.base(name, platform));
        let build = |base: Base| Some(base.build(platform, model, self.rules)?.entry);
        let stated = || {
            let row = deuz::rows().iter().find(|row| Base::Deuz(row).names().model == names::norm(model))?;
            Base::Deuz(row).summary().levels.filter(|levels| !levels.is_empty())
        };
        let (entry, levels) = match (echoed.or_else(|| self.base(model, platform)), listed) {
            (Some(base), _) => {
                (NewEntry::like(base, platform, model).entry, Levels::Like(base.scope.clone()))
            }
            (None, Some(listed)) => (build(Base::Levels(listed.to_vec()))?, Levels::Listed),
            (None, None) => match stated() {
                Some(levels) => (build(Base::Levels(levels))?, Levels::Deuz),
                None if is_legacy(&setup.selection.scope()) => {
                    (build(Base::Levels(Effort::ALL[..3].to_vec()))?, Levels::AsToday)
                }
                None => (build(Base::Levels(Effort::ALL[..3].to_vec()))?, Levels::Guessed),
            },
        };
        let entry = entries::completed(&entry);
        Some(match listed {
            Some(listed) => (entries::remapped(&entry, listed)?, Levels::Listed),
            None => (entry, levels),
        })
    }

    /// The entry that an unregistered name seems to be a deployment of.
    fn base(&self, name: &str, platform: &str) -> Option<&'a Entry> {
        let name = names::norm(name);
        // `acme-gpt-6-luna` may be `gpt-6-luna`, but `gpt-5.4` is not `gpt-5`.
        let is_part = |model: &str| {
            let continues = |c: char| c.is_alphanumeric() || c == '.';
            model.len() > 1 && name.split_once(model).is_some_and(|(_, rest)| !rest.starts_with(continues))
        };
        let entries = self.rules.built_in().entries().iter().chain(self.catalog().entries());
        let bases = entries.filter(|entry| is_part(&entry.scope.model));
        bases
            .max_by_key(|entry| (entry.scope.model.len(), *entry.scope.platform == *platform))
            .map(Arc::as_ref)
    }

    pub fn spot(&self, scope: &Scope) -> Spot {
        match self.evidence.their_catalog().and_then(|file| Some((file.name?, file.document))) {
            Some((name, document)) => {
                let line = document
                    .find(scope)
                    .map(|slot| Locator::new(document.text()).locate(slot.span.start).line);
                Spot::File { name: name.clone(), line }
            }
            None => Spot::Unseen { is_new: self.catalog().get(scope).is_none() },
        }
    }
}

impl<'a> Plan<'a> {
    pub fn new(of: &'a Situation<'a>) -> Self {
        Self { of, cures: Vec::new(), insight: Insight::None, remarks: Vec::new() }
    }

    fn push(&mut self, cure: Cure) {
        if self.cures.iter().all(|known| known.action != cure.action) {
            self.cures.push(cure);
        }
    }

    /// Returns whether it was taken.
    pub fn add(&mut self, action: Action, harm: Harm, trial: Trial) -> bool {
        if trial != Trial::Fails {
            self.push(Cure {
                action,
                harm,
                tried: trial == Trial::Works,
                stranded: None,
                proposal: None,
                system: self.of.facts.system,
            });
        }
        trial != Trial::Fails
    }

    pub fn advise(&mut self, advice: Advice, harm: Harm) {
        self.add(Action::Advice(advice), harm, Trial::Untried);
    }

    pub fn otherwise(&mut self, advice: Advice) {
        self.add(Action::Otherwise(advice), Harm::None, Trial::Untried);
    }

    pub fn ask(&mut self, request: Request) {
        self.add(Action::Ask(request), Harm::None, Trial::Untried);
    }

    /// Asks for whichever name is not known.
    pub fn ask_for_names(&mut self) {
        match (&self.of.facts.platform, &self.of.facts.model) {
            (None, None) => self.ask(Request::PlatformAndModel),
            (None, _) => self.ask(Request::Platform),
            (_, None) => self.ask(Request::Model),
            _ => {}
        }
    }

    /// Asks for the catalog, unless the case has it or shows that there is none.
    pub fn ask_for_catalog(&mut self) {
        let evidence = self.of.evidence;
        if evidence.their_catalog().is_none() && !evidence.report.is_some_and(|report| report.uses_built_in) {
            self.ask(Request::Catalog);
        }
    }

    /// Offers the efforts that go well as things are.
    pub fn choose(&mut self, setup: &Setup, symptom: &Symptom) -> bool {
        let is_fine = |effort: &Effort| !symptom.shows(&setup.trip(Some(*effort)));
        let efforts: Vec<_> = Effort::ALL.into_iter().filter(is_fine).collect();
        let is_unseen = efforts.len() == Effort::ALL.len();
        let works = !is_unseen && (!efforts.is_empty() || !symptom.shows(&setup.trip(None)));
        works && self.add(Action::Choose(efforts), Harm::None, Trial::Works)
    }

    /// Offers `entry` in place of the one that applies, or as a new one, if it ends the symptom.
    pub fn put(
        &mut self,
        setup: &Setup,
        purpose: Purpose,
        entry: Entry,
        symptom: &Symptom,
        reported: Option<Effort>,
    ) -> bool {
        let now = setup.entry();
        if now.as_ref() == Some(&entry) {
            return false;
        }
        let is_edit = now.is_some() && purpose != Purpose::Current;
        let entry = if is_edit { entries::revised(entry) } else { entry };
        let (proposal, spot) = self.placed(setup, &entry);
        self.propose(setup, Action::Entry { purpose, entry, spot }, proposal, |after| {
            setup.judge(after, symptom, reported)
        })
    }

    pub fn placed(&self, setup: &Setup, entry: &Entry) -> (Proposal, Spot) {
        match setup.has_override() {
            true => (Proposal::overriding(entry.clone()), Spot::Override),
            false => (Proposal::put([entry.clone()]), self.of.spot(&entry.scope)),
        }
    }

    pub fn remove_entry(&mut self, setup: &Setup, symptom: &Symptom) -> bool {
        let scope = setup.selection.scope();
        let needs_default = setup.rules.release() == Release::V1_0_5 && !is_legacy(&scope);
        let action = Action::Remove { spot: self.of.spot(&scope), scope: scope.clone(), needs_default };
        !setup.has_override()
            && self
                .propose(setup, action, Proposal::remove([scope]), |after| setup.judge(after, symptom, None))
    }

    pub fn propose(
        &mut self,
        setup: &Setup,
        action: Action,
        proposal: Proposal,
        judge: impl FnOnce(&Setup) -> Trial,
    ) -> bool {
        if !setup.rules.release().reads_catalogs() {
            self.add(Action::Update(Gain::ReadsCatalogs), Harm::BlocksResume, Trial::Untried);
            return false;
        }
        let Some(after) = setup.with(&proposal) else { return false };
        let trial = judge(&after);
        if trial == Trial::Fails {
            return false;
        }
        let (before, after) = (&*setup.catalog, &*after.catalog);
        let runs = self.of.evidence.runs.filter(|_| !setup.has_override());
        let stranded =
            runs.map(|runs| RunsImpact::new(runs, Some(before), Some(after), &setup.rules).stranded);
        let harm = match Comparison::new(before, after, &setup.rules).risk() {
            _ if setup.has_override() || stranded.is_some_and(|count| count > 0) => Harm::BlocksResume,
            Risk::Blocks => Harm::BlocksResume,
            Risk::Possible => Harm::MayBlockResume,
            Risk::None => Harm::None,
        };
        self.push(Cure {
            action,
            harm,
            tried: trial == Trial::Works,
            stranded,
            proposal: Some(proposal),
            system: self.of.facts.system,
        });
        true
    }

    /// Offers the first of `forms` that the platform's client passes on. With no platform, the first.
    pub fn parameters(&mut self, forms: impl IntoIterator<Item = Parameters>, harm: Harm) -> bool {
        let setup = self.of.client_setup();
        // A setup that fails already says nothing about the change.
        let setup = setup.filter(|setup| !setup.trip(None).fails());
        forms.into_iter().any(|form| {
            let trial = setup.as_ref().map_or(Trial::Untried, |setup| setup.judge_parameters(&form));
            self.add(Action::Parameters(form), harm, trial)
        })
    }

    pub fn remove_parameters(&mut self, keys: &[&str], harm: Harm) {
        let remove = keys.iter().map(|key| (*key).to_owned()).collect();
        self.parameters([Parameters { remove, ..Parameters::default() }], harm);
    }

    /// Offers the newest Eigent, if the same setup is rid of the symptom there.
    pub fn update(&mut self, setup: &Setup, gain: Gain, symptom: &Symptom, reported: Option<Effort>) {
        let mut after = setup.copy();
        after.rules = Rules::of(Release::Newest);
        let trial = if setup.rules.release() == Release::Newest {
            Trial::Fails
        } else {
            setup.judge(&after, symptom, reported)
        };
        self.add(Action::Update(gain), Harm::None, trial);
    }

    /// Lists what makes Eigent refuse `file`.
    pub fn mend(&mut self, file: &File) {
        let errors = file.checked.report.problems.iter().filter(|problem| problem.is_error());
        let flaws = errors.take(MAX_FLAWS).map(|problem| Flaw {
            line: Some(problem.position.line),
            message: problem.finding.message.to_string(),
            // Each of two duplicates offers to go, and a customer would remove both.
            fix: problem
                .finding
                .fix
                .as_ref()
                .filter(|fix| fix.remedy != Remedy::RemoveEntry)
                .map(|fix| fix.label.to_string()),
        });
        let unlisted = file.checked.report.errors.saturating_sub(MAX_FLAWS);
        self.add(
            Action::Mend { file: file.name.cloned(), flaws: flaws.collect(), unlisted },
            Harm::None,
            Trial::Untried,
        );
    }
}
