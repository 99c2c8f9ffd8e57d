//! Each version of the file with its plan, and the Runs that started under it or that it blocked.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;

use crate::base::json::Splice;
use crate::base::text::Encoding;
use crate::catalog::check::{Checked, Checker};
use crate::catalog::document::Document;
use crate::catalog::plan::{Baseline, Judgement, Plan, Version};
use crate::system::files::{ReadError, Text};
use crate::system::git::{Commit, GitError, Log};
use crate::system::setup::Setup;
use crate::upstream::eigent::resume::{Run, Verdict};
use crate::upstream::eigent::{Catalog, FileKind, Rules};

/// One version of the catalog.
pub struct Milestone {
    /// `None` for what is on disk and not committed.
    pub commit: Option<Commit>,
    pub(super) version: Arc<Version>,
    /// Against the version before it. `None` where a shallow clone lacks that.
    pub plan: Option<(Plan, Judgement)>,
    pub started: Vec<Arc<Run>>,
    /// The Runs that cannot resume now because of it.
    pub blocks: Vec<Arc<Run>>,
}

pub struct History {
    /// Oldest first.
    pub milestones: Vec<Milestone>,
    /// Blocked Runs that resume under no version here.
    pub unexplained: Vec<Arc<Run>>,
    pub is_cut_short: bool,
    /// What comes before the first commit.
    pub(super) built_in: Arc<Version>,
    pub(super) setup: Setup,
    strictest: Rules,
}

/// Follows one document from version to version, so that the entries which stay are parsed once and shared.
struct Reader<'a> {
    document: Document,
    checker: Checker,
    rules: &'a Rules,
}

impl Reader<'_> {
    /// A file that is missing or no text is an empty one, which Eigent refuses too.
    fn version(&mut self, label: &str, read: Result<Text, ReadError>) -> Arc<Version> {
        let Text { text, encoding } = read.unwrap_or(Text { text: String::new(), encoding: Encoding::Utf8 });
        self.document.apply(&Splice::between(self.document.text(), &text));
        self.document.encoding = encoding;
        let checked = match self.document.is_broken() {
            true => {
                Checked::as_baseline(Document::read(text, encoding, Some(FileKind::Catalog)), self.rules).1
            }
            false => Checked::new(&self.document, self.checker.run(&self.document, self.rules)),
        };
        Arc::new(Version::checked(crate::base::redact::Shown::id(label), Document::new(""), checked))
    }
}

impl History {
    /// `progress` runs from 0 to 1. `None` if it asks to stop.
    pub fn read(
        path: &Path,
        on_disk: Text,
        setup: &Setup,
        progress: &mut dyn FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Option<Self>, GitError> {
        let (log, rules) = (Log::of(path)?, &setup.strictest());
        let document = Document::read(String::new(), Encoding::Utf8, Some(FileKind::Catalog));
        let mut reader = Reader { document, checker: Checker::default(), rules };
        let mut versions = Vec::new();
        log.read(|commit, text| {
            versions.push((Some(commit.clone()), reader.version(commit.short_id(), text)));
            progress(versions.len() as f32 / log.commits() as f32)
        })?;
        if progress(1.0).is_break() {
            return Ok(None);
        }
        let now = reader.version("the file on disk", Ok(on_disk));
        let is_same = |last: &Checked| {
            last.preview.has_digests_of(&now.checked.preview)
                && last.report.is_refused() == now.checked.report.is_refused()
        };
        if !versions.last().is_some_and(|(_, last)| is_same(&last.checked)) {
            versions.push((None, now));
        }
        let milestone = |(commit, version)| Milestone {
            commit,
            version,
            plan: None,
            started: Vec::new(),
            blocks: Vec::new(),
        };
        let mut history = Self {
            milestones: versions.into_iter().map(milestone).collect(),
            unexplained: Vec::new(),
            is_cut_short: log.is_cut_short,
            built_in: Version::built_in(rules).into(),
            setup: setup.clone(),
            strictest: rules.clone(),
        };
        history.place_runs();
        history.plan_each();
        Ok(Some(history))
    }

    /// A report says which release a Run is on.
    pub(super) fn verdict(&self, run: &Run, catalog: &Catalog) -> Option<Verdict> {
        match run.release {
            Some(own) => run.predict(Some(catalog), &Rules::of(own)),
            None => run.predict(Some(catalog), &self.strictest),
        }
    }

    /// By each version's valid entries, so that a slip of syntax on the way does not take the blame.
    fn verdicts(&self, run: &Run) -> Vec<Option<Verdict>> {
        let (scope, mut last) = (run.scope(), None);
        let verdicts = self.milestones.iter().map(|milestone| {
            let catalog = &milestone.version.checked.preview;
            let depends_on = (scope.as_ref().and_then(|scope| catalog.get(scope)), &catalog.revision);
            // Each prediction hashes, and few commits touch any one entry.
            last.take_if(|(known, _)| *known != depends_on);
            last.get_or_insert_with(|| (depends_on, self.verdict(run, catalog))).1
        });
        verdicts.collect()
    }

    fn place_runs(&mut self) {
        let (journals, mut known) = (self.setup.journals().clone(), HashMap::default());
        let is_refused = |milestone: &&Milestone| milestone.version.checked.report.is_refused();
        let refused_since =
            self.milestones.len() - self.milestones.iter().rev().take_while(is_refused).count();
        for run in journals.runs() {
            let (verdicts, resumed_at_first) = known.entry((&run.pinned, run.release)).or_insert_with(|| {
                let at_first = self.verdict(run, &self.built_in.checked.preview);
                (self.verdicts(run), !self.is_cut_short && at_first != Some(Verdict::Blocked))
            });
            let is_older = |at: &usize| {
                self.milestones[*at].commit.as_ref().is_some_and(|it| Some(it.time) <= run.updated_at)
            };
            let mut exact = (0..verdicts.len()).filter(|&at| verdicts[at] == Some(Verdict::Resumes));
            if let Some(at) = exact.clone().rfind(is_older).or(exact.next()) {
                self.milestones[at].started.push(run.clone());
            }
            let blocker = match verdicts.iter().rposition(|verdict| *verdict != Some(Verdict::Blocked)) {
                Some(last) if last + 1 < verdicts.len() => last + 1,
                Some(_) if refused_since < verdicts.len() => refused_since,
                Some(_) => continue,
                None if *resumed_at_first => 0,
                None => {
                    self.unexplained.push(run.clone());
                    continue;
                }
            };
            self.milestones[blocker].blocks.push(run.clone());
        }
    }

    fn plan_each(&mut self) {
        let mut before = (!self.is_cut_short).then(|| self.built_in.clone());
        for milestone in &mut self.milestones {
            milestone.plan = before.replace(milestone.version.clone()).map(|before| {
                let after = &milestone.version.checked;
                let plan = match milestone.commit {
                    // A task that a later commit has freed again is not held against this one.
                    Some(_) => self
                        .setup
                        .narrowed_to(&milestone.blocks)
                        .review(Baseline::previous_step(before), after),
                    None => self.setup.review(Baseline::deployed(before), after),
                };
                let judgement = plan.judgement();
                (plan, judgement)
            });
        }
    }

    pub fn has_journals(&self) -> bool {
        self.setup.journals().has_any()
    }

    pub fn blocked(&self) -> usize {
        self.milestones.iter().map(|milestone| milestone.blocks.len()).sum()
    }
}
