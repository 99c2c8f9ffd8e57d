//! Asking workers to read files, and taking in what they bring.

use std::path::PathBuf;

use super::state::App;
use crate::catalog::plan::Version;
use crate::system::project::OtherVersion;
use crate::system::settings::BaselineChoice;
use crate::tools::doctor::Examination;
use crate::window::state::OpenTarget;
use crate::window::state::dialog::{Dialog, Doctor, Leave};
use crate::window::state::example::Example;
use crate::window::state::jobs::{Job, Waker};
use crate::window::state::loading::{Arrival, LoadRequest, Loaded, Loads, Use};
use crate::window::state::machine::Host;
use crate::window::state::notice::Notice;
use crate::window::state::open::session::Session;
use crate::window::state::promoting::Promoting;
use crate::window::state::prompt::{PromptKind, VersionKind};
use crate::window::state::references::NamedCatalog;
use crate::window::state::review::ReviewTab;
use crate::window::state::scene::Page;

impl App {
    /// With no file, it picks up where the user left off, or else opens the catalog that this machine uses.
    pub fn new(host: Host, file: Option<PathBuf>, waker: Waker) -> Self {
        let mut app = Self::blank(host, waker);
        let (left_off, rules) = (app.machine.settings.left_off.clone(), app.machine.rules());
        let file = file.map(absolute);
        let is_same_file = left_off.file.is_some() && file.as_ref().is_none_or(|_| file == left_off.file);
        let source = match left_off.baseline {
            BaselineChoice::Automatic => None,
            BaselineChoice::BuiltIn => Some(OtherVersion::BuiltIn),
            BaselineChoice::File(path) => Some(OtherVersion::File(path)),
            BaselineChoice::Git(revision) => Some(OtherVersion::Git(revision)),
        };
        let baseline = source.filter(|_| is_same_file).map(|source| LoadRequest::Version {
            source,
            of: left_off.file.clone(),
            purpose: Use::Baseline,
        });
        let mut restored = Vec::new();
        match file {
            Some(path) => {
                let requests = [LoadRequest::Open(path, None)].into_iter().chain(baseline).collect();
                app.pending.opening.start(requests, &rules, &app.jobs);
            }
            None => {
                let has_own = left_off.file.as_ref().is_some_and(|path| path.exists());
                let in_use = app.machine.catalog_in_use.clone().filter(|path| !has_own && path.is_file());
                let has_file = has_own || in_use.is_some();
                let files = left_off.file.into_iter().chain(in_use);
                restored.extend(files.map(|path| LoadRequest::Open(path, None)).chain(baseline));
                let page =
                    Page::from_stored_name(&left_off.page).filter(|page| has_file || *page != Page::Catalog);
                app.turn_to(page.unwrap_or(Page::Start));
            }
        }
        restored.extend(left_off.journals.into_iter().map(LoadRequest::Journals));
        restored.extend(left_off.inventories.into_iter().map(LoadRequest::Inventory));
        app.pending.restoring.start(restored, &rules, &app.jobs);
        let drafts = app.machine.host.folders.clone().map(LoadRequest::Drafts);
        app.pending.references.start(Vec::from_iter(drafts), &rules, &app.jobs);
        left_off.question.into_iter().for_each(|question| app.pages.inspector.restore(question));
        app
    }

    /// A prompt that is showing waits for the result. Otherwise whatever the result is for does.
    pub(super) fn load(&mut self, requests: Vec<LoadRequest>) {
        if matches!(requests.first(), Some(LoadRequest::Open(..) | LoadRequest::Recover(..))) {
            self.cancel_opening();
        }
        let loads = match (self.dialogs.last_mut(), requests.first()) {
            (Some(Dialog::Prompt { prompt, .. }), _) => {
                prompt.loads = Loads::default();
                &mut prompt.loads
            }
            (_, Some(LoadRequest::Open(..) | LoadRequest::Recover(..))) => &mut self.pending.opening,
            (_, Some(LoadRequest::Version { .. })) => &mut self.pending.other_versions,
            (_, Some(LoadRequest::Evidence(_))) => &mut self.pages.explainer.loads,
            (_, Some(LoadRequest::Inventory(_))) => &mut self.pages.importer.loads,
            _ => &mut self.pending.references,
        };
        loads.start(requests, &self.document.session.rules, &self.jobs);
    }

    /// Opens it behind the page that is showing.
    pub(super) fn reopen(&mut self, target: OpenTarget) {
        let rules = self.machine.rules();
        match target {
            OpenTarget::File(path) => {
                self.pending.restoring.start(vec![LoadRequest::Open(path, None)], &rules, &self.jobs)
            }
            OpenTarget::Example(example) => {
                self.take(Loaded::Document(Box::new(example.session(&rules)), None))
            }
        }
    }

    /// A slow file must not replace one that was asked for later.
    pub(super) fn cancel_opening(&mut self) {
        (self.pending.opening, self.pending.restoring) = Default::default();
    }

    pub(super) fn cancel_loading(&mut self) {
        (self.pending, self.pages.explainer.loads, self.pages.importer.loads) = Default::default();
    }

    pub(super) fn load_version(&mut self, source: OtherVersion, purpose: Use) {
        self.load(vec![LoadRequest::Version { source, of: self.document.session.path.clone(), purpose }]);
    }

    pub(super) fn chosen(&mut self, purpose: PromptKind, paths: Vec<PathBuf>) {
        let mut paths = paths.into_iter().map(absolute);
        let each = |request: fn(PathBuf) -> LoadRequest, paths: &mut dyn Iterator<Item = PathBuf>| {
            paths.map(request).collect()
        };
        let requests = match purpose {
            PromptKind::Journal => each(LoadRequest::Journals, &mut paths),
            PromptKind::Inventory => each(LoadRequest::Inventory, &mut paths),
            PromptKind::Case => each(LoadRequest::Evidence, &mut paths),
            _ => return paths.take(1).for_each(|path| self.chosen_one(purpose.clone(), path)),
        };
        self.load(requests);
    }

    fn chosen_one(&mut self, purpose: PromptKind, path: PathBuf) {
        match purpose {
            PromptKind::SaveAs => self.save_as(path),
            PromptKind::Export { text, .. } => self.export(path, text),
            PromptKind::CatalogFor(entry) => self.load(vec![LoadRequest::Open(path, Some(entry))]),
            PromptKind::Compare(_) => {
                // Which of the two is wanted has yet to be said.
                if let Some(Dialog::Prompt { prompt, .. }) = self.dialogs.last_mut() {
                    prompt.typed = path.display().to_string();
                    if prompt.purpose != PromptKind::Compare(VersionKind::Eigents) {
                        prompt.purpose = PromptKind::Compare(VersionKind::File);
                    }
                }
            }
            PromptKind::Reference => self.load(vec![LoadRequest::Reference(path)]),

            PromptKind::EigentFolder(then) => self.locate_eigent(path, then),
            PromptKind::Open => self.load(vec![LoadRequest::Open(path, None)]),
            _ => {}
        }
    }

    /// Looks for Eigent again, and shows the doctor's findings.
    pub(super) fn examine(&mut self) {
        self.machine.find_eigent_again();
        self.follow_rules();
        let machine = &self.machine;
        let (home, folder, chosen) =
            (machine.host.eigent.clone(), machine.settings.eigent_folder.clone(), machine.chosen_release());
        let examining =
            self.jobs.start("Examining Eigent", move |_| Examination::of(&home, folder.as_deref(), chosen));
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Doctor(_)));
        self.dialogs.push(Dialog::Doctor(Box::new(Doctor { examining: Some(examining), examination: None })));
    }

    /// After the release or the installation has changed.
    pub(super) fn follow_rules(&mut self) {
        let session = &self.document.session;
        let rules = self.machine.local().rules_for(session.found.setup.project());
        if session.is_built_in() && !session.is_edited() && rules.built_in_text() != *session.saved {
            self.document.change(|session| *session = Example::BuiltIn.session(&rules));
        } else if rules != session.rules || rules.basis() != session.rules.basis() {
            self.document.change(|session| session.set_rules(&rules));
        }
    }

    /// Takes in what worker threads have finished.
    pub fn receive(&mut self) {
        self.follow_disk();
        while let Some(arrival) = self.pending.restoring.next() {
            match arrival {
                Ok(loaded) => self.take(loaded),
                Err(failure) => self.tell(failure.title + ". " + &failure.text),
            }
        }
        loop {
            let (pending, pages) = (&mut self.pending, &mut self.pages);
            let all = [
                &mut pending.opening,
                &mut pending.other_versions,
                &mut pending.references,
                &mut pages.explainer.loads,
                &mut pages.importer.loads,
            ];
            let arrival = all.into_iter().find_map(Loads::next);
            match arrival {
                Some(Ok(loaded)) => self.take_and_show(loaded),
                Some(Err(failure)) => self.dialogs.push(Dialog::Message(failure)),
                None => break,
            }
        }
        self.pages.importer.lists.follow(&self.jobs);
        self.poll_dialog();
        self.follow_deployment();
        self.follow_history();
    }

    fn poll_dialog(&mut self) {
        match self.dialogs.last_mut() {
            Some(Dialog::Prompt { prompt, .. }) => {
                if let Some(picked) = prompt.poll(&self.jobs) {
                    let purpose = prompt.purpose.clone();
                    self.chosen(purpose, picked);
                } else if let Some(arrival) = prompt.loads.next() {
                    self.answer_prompt(arrival);
                }
            }
            Some(Dialog::Doctor(doctor)) => {
                doctor.examination = Job::finish(&mut doctor.examining).or(doctor.examination.take());
            }
            Some(Dialog::Verify(verification)) => verification.poll(),
            Some(Dialog::Promote(promoting)) => promoting.follow(&self.document.session),
            _ => {}
        }
    }

    /// The first file that can be used closes the prompt. Any further ones go on without it.
    fn answer_prompt(&mut self, arrival: Arrival) {
        match arrival {
            Err(failure) => self.fail(failure),
            Ok(loaded) => {
                if let Some(Dialog::Prompt { prompt, .. }) = self.dialogs.pop() {
                    let owner = match prompt.purpose {
                        PromptKind::Case => &mut self.pages.explainer.loads,
                        _ => &mut self.pending.references,
                    };
                    owner.extend(prompt.loads);
                }
                self.take_and_show(loaded);
            }
        }
        // The rest may have arrived already.
        self.jobs.waker()();
    }

    fn take_and_show(&mut self, loaded: Loaded) {
        let changes_the_review =
            matches!(loaded, Loaded::Version { purpose: Use::Baseline, .. } | Loaded::Journals(_));
        self.page = match &loaded {
            // A catalog that is opened to import into leaves the lists in view.
            Loaded::Document(..) if self.page == Page::Import => self.page,
            Loaded::Document(..) | Loaded::Recovered(..) => Page::Catalog,
            Loaded::Inventory(..) => Page::Import,
            _ => self.page,
        };
        self.take(loaded);
        if changes_the_review && self.dialogs.is_empty() {
            self.open_review(ReviewTab::Changes);
        }
    }

    fn take(&mut self, loaded: Loaded) {
        match loaded {
            Loaded::Document(session, addition) => {
                self.leave(Leave::Switch { session, addition, claim: None })
            }
            Loaded::Version { version, source, of, purpose } if of == self.document.session.path => {
                self.take_version(*version, source, purpose);
            }
            Loaded::Version { .. } => {}
            Loaded::Reference(path, checked) => {
                let name = self.machine.name_of(&path);
                self.references.set_behind_override(Some(NamedCatalog { name, checked: *checked }));
            }
            Loaded::Journals(path) => {
                self.references.journals.retain(|known| *known != path);
                self.references.journals.push(path);
            }
            Loaded::Inventory(path, inventory) => {
                self.machine.note_consulted(&path);
                self.pages.importer.add(Some(path), inventory);
            }
            Loaded::Evidence(pieces) => self.pages.explainer.add(pieces),
            Loaded::Drafts(drafts) => {
                self.dialogs.extend(drafts.into_iter().map(|(claim, draft)| Dialog::Recover(claim, draft)));
            }
            Loaded::Recovered(claim, recovered) => {
                // Further drafts stay on disk for the next start.
                self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Recover(..)));
                self.take_recovered(recovered.session, claim);
                self.tell(match recovered.lost_values {
                    0 => "Recovered your edits. They aren't saved yet.",
                    _ => "Recovered your edits, except for unsaved values that may be credentials. Type those again.",
                });
            }
        }
    }

    fn take_recovered(&mut self, session: Session, claim: crate::system::drafts::Claim) {
        let changed: Vec<_> =
            session.comparison().changes().iter().take(1).map(|change| change.scope().clone()).collect();
        self.leave(Leave::Switch { session: Box::new(session), addition: None, claim: Some(claim) });
        self.document.select_written(&changed);
    }

    fn take_version(&mut self, mut version: Version, source: OtherVersion, purpose: Use) {
        if !version.is_built_in
            && version.document.is_catalog() != self.document.session.document.is_catalog()
        {
            let title = format!("Can't compare with {}", version.label);
            return self.fail(Notice::new(title, "one is a catalog and the other an override"));
        }
        if let OtherVersion::File(path) = &source {
            self.machine.note_consulted(path);
            version.label = self.machine.name_of(path);
            // Ours may need more of its path now too.
            if let Some(name) = self.document.session.path.as_deref().map(|own| self.machine.name_of(own)) {
                self.document.change(|session| session.name = name);
            }
        }
        match purpose {
            Use::Baseline => self.document.baseline = Some(source),
            Use::Take(taking) => {
                self.dialogs.push(Dialog::Promote(Box::new(Promoting::new(
                    &self.document.session,
                    version,
                    taking,
                ))));
            }
        }
    }
}

fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}
