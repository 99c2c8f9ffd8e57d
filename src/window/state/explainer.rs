//! The Explain page: one customer's case. It lives here and nowhere else, and a new one starts from nothing.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::loading::Loads;
use super::memo::{Memo, Stamp};
use super::scene::{ProposalPreview, Scene};
use super::undo::{Direction, NextStep, Snapshots, Subject};
use crate::base::redact::Shown;
use crate::base::report::Markup;
use crate::base::text::sentence;
use crate::catalog::proposal::{Proposal, ProposalError};
use crate::tools::explain::{Case, Chosen, ErrorId, Explanation, LogPosition, OpenFiles, Piece, PieceKind};

/// An explanation, with what each of its cures would do to the open document, if it can be applied there.
pub struct Explained {
    pub explanation: Explanation,
    pub previews: Vec<Option<ProposalPreview>>,
}

/// What the engineer has done to one error's reply.
#[derive(Default)]
pub struct ReplyEdits {
    /// By their text, so that a tick does not pass to another cure when the list changes.
    unticked: BTreeSet<Shown>,
    /// It is kept until it is given up on purpose.
    pub rewritten: Option<Rewritten>,
}

pub struct Rewritten {
    /// The reply that the edits started from.
    pub source: String,
    pub text: String,
}

/// Which part of the case is in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewpoint {
    pub place: LogPosition,
    /// The view has yet to scroll there.
    pub is_new: bool,
}

#[derive(Default)]
pub struct Explainer {
    case: Case,
    /// One for each time that pieces came or went.
    earlier: Snapshots<Case>,
    stamp: Stamp,
    /// The open file counts as theirs while the case has none of its own.
    pub ignores_open_file: bool,
    /// A message that is being typed, as from a picture of it.
    pub typed: String,
    /// Why the last paste was not taken.
    pub refusal: Option<Shown>,
    /// An index into the explanations.
    pub selected: usize,
    /// `None` follows the selected error.
    pub viewpoint: Option<Viewpoint>,
    pub markup: Markup,
    pub loads: Loads,
    edits: HashMap<ErrorId, ReplyEdits>,
    /// The cure that was applied to the open document from here.
    applied: Option<Proposal>,
    explained: Memo<AnswerKey, Vec<Explained>>,
}

#[derive(PartialEq)]
struct AnswerKey {
    stamps: [Stamp; 2],
    case: Stamp,
    ignores_open_file: bool,
}

impl Explainer {
    /// The file that is still open may be the last customer's.
    pub fn for_another_customer() -> Self {
        Self { ignores_open_file: true, ..Self::default() }
    }

    pub fn case(&self) -> &Case {
        &self.case
    }

    /// Changes whenever the case does.
    pub fn stamp(&self) -> Stamp {
        self.stamp
    }

    pub fn is_empty(&self) -> bool {
        self.case.pieces().is_empty() && !self.case.no_error && self.case.chosen == Chosen::default()
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Case)) {
        change(&mut self.case);
        (self.stamp, self.applied, self.refusal) = Default::default();
    }

    /// One undo step.
    pub fn change_pieces(&mut self, change: impl FnOnce(&mut Case)) {
        self.earlier.record(self.case.clone());
        self.change(change);
        self.viewpoint = None;
    }

    /// `of_document` is the document's own next step, which counts here only if it is the cure applied from here.
    pub fn next_step<'a>(
        &self,
        direction: Direction,
        of_document: Option<NextStep<'a>>,
    ) -> Option<NextStep<'a>> {
        let is_cure = |step: &NextStep| self.applied.as_ref().is_some_and(|cure| cure.label == step.label);
        let own = NextStep { subject: Subject::Case, label: "Change what the case holds" };
        of_document.filter(is_cure).or(self.earlier.can(direction).then_some(own))
    }

    /// What the engineer has set by hand stays.
    pub fn step(&mut self, direction: Direction) {
        let mut other = self.case.clone();
        self.earlier.go(direction, &mut other);
        (other.chosen, other.no_error) = (self.case.chosen.clone(), self.case.no_error);
        self.change(|case| *case = other);
        self.viewpoint = None;
    }

    pub fn add(&mut self, pieces: Vec<Piece>) {
        self.change_pieces(|case| pieces.into_iter().for_each(|piece| case.add(piece)));
    }

    pub fn paste(&mut self, text: &str) {
        match Piece::paste(text) {
            _ if text.trim().is_empty() => {}
            Ok(piece) => self.add(vec![piece]),
            Err(why) => self.refusal = Some(Shown::new(sentence(why))),
        }
    }

    /// Whether the open document is one that could stand for the customer's.
    pub fn can_use_open_file(scene: &Scene) -> bool {
        scene.session.path.is_some() || scene.session.is_edited()
    }

    /// Whether Inspect, which answers from the open file under the window's release, has the customer's setup.
    pub fn is_as_inspected(&self, scene: &Scene, explanation: &Explanation) -> bool {
        let is_file = |piece: &Piece| matches!(piece.kind(), PieceKind::Catalog | PieceKind::Override);
        explanation.facts.release.value == scene.rules().release()
            && !self.case.pieces().iter().any(is_file)
            && !(self.ignores_open_file && Self::can_use_open_file(scene))
    }

    pub fn explained(&self, scene: &Scene) -> Rc<Vec<Explained>> {
        // The ticket is about the file as it was, so a cure that was applied to it does not rewrite the reply.
        if let Some(last) = self.explained.last().filter(|_| self.applied(scene).is_some()) {
            return last;
        }
        let inputs =
            AnswerKey { stamps: scene.stamps(), case: self.stamp, ignores_open_file: self.ignores_open_file };
        self.explained.get(inputs, || {
            let preview =
                |proposal: &Proposal| scene.preview(proposal).ok().filter(|preview| !preview.changes_nothing);
            let explain = |explanation: Explanation| Explained {
                previews: explanation.cures.iter().map(|cure| cure.proposal().and_then(preview)).collect(),
                explanation,
            };
            self.case.explain(&self.open_files(scene)).explanations.into_iter().map(explain).collect()
        })
    }

    fn open_files<'a>(&self, scene: &Scene<'a>) -> OpenFiles<'a> {
        let (session, bare) = (scene.session, OpenFiles::bare(scene.rules()));
        match session.document.is_catalog() {
            _ if self.ignores_open_file || !Self::can_use_open_file(scene) => bare,
            true => OpenFiles {
                catalog: Some(&session.document),
                baseline: Some(&session.baseline().document),
                ..bare
            },
            false => {
                OpenFiles { open_override: session.document.entries().next().map(|entry| &**entry), ..bare }
            }
        }
    }

    pub fn mark_applied(&mut self, proposal: Proposal) {
        self.applied = Some(proposal);
    }

    /// The cure that was applied from here, while the open document still has it.
    pub fn applied(&self, scene: &Scene) -> Option<&Proposal> {
        self.applied.as_ref().filter(|proposal| match proposal.vet(&scene.session.document, scene.rules()) {
            Ok(vetted) => vetted.is_empty(),
            // An addition is refused once it is there, and a removal once it has gone.
            Err(refusal) => matches!(refusal, ProposalError::Duplicate(_) | ProposalError::Missing(_)),
        })
    }

    pub fn edits(&mut self, explanation: &Explanation) -> &mut ReplyEdits {
        self.edits.entry(explanation.id.clone()).or_default()
    }

    /// The reply as the ticks make it.
    pub fn composed(&self, explanation: &Explanation) -> Shown {
        let edits = self.edits.get(&explanation.id);
        explanation.reply(self.markup, |index| {
            edits.is_none_or(|edits| edits.is_ticked(&explanation.cures[index].text()))
        })
    }

    /// The selected error's reply, as it would be copied.
    pub fn reply_text(&mut self, scene: &Scene) -> Option<String> {
        let explained = self.explained(scene);
        let explanation = &explained.get(self.selected).or(explained.first())?.explanation;
        let rewritten = self.edits(explanation).rewritten.as_ref().map(|reply| reply.text.clone());
        rewritten.or_else(|| Some(self.composed(explanation).to_string()))
    }
}

impl ReplyEdits {
    pub fn is_ticked(&self, cure: &Shown) -> bool {
        !self.unticked.contains(cure)
    }

    pub fn toggle(&mut self, cure: Shown) {
        if !self.unticked.remove(&cure) {
            self.unticked.insert(cure);
        }
    }
}
