//! The Explain page: one customer's case. It lives here and nowhere else, and a new one starts from nothing.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::loading::Loads;
use super::memo::{Memo, Stamp};
use super::scene::Scene;
use super::undo::{Direction, NextStep, Snapshots, Subject};
use crate::base::redact::Shown;
use crate::base::report::Markup;
use crate::base::text::sentence;
use crate::tools::explain::{Case, Chosen, Cure, ErrorId, Explanation, LogPosition, Piece};

/// What the engineer has done to one error's reply.
#[derive(Default)]
pub struct ReplyEdits {
    /// The cures that were ticked or unticked. By their text, so that a tick does not pass to another cure when the list changes.
    toggled: BTreeSet<Shown>,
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

    /// A message that is being typed, as from a picture of it.
    pub typed: String,
    /// Why the last paste was not taken.
    pub refusal: Option<Shown>,
    /// An index into the explanations.
    pub selected: usize,
    /// `None` follows the selected error.
    pub viewpoint: Option<Viewpoint>,
    pub shows_other_cures: bool,
    pub markup: Markup,
    pub loads: Loads,
    edits: HashMap<ErrorId, ReplyEdits>,

    explained: Memo<Stamp, Vec<Explanation>>,
}

impl Explainer {
    pub fn case(&self) -> &Case {
        &self.case
    }

    /// Changes whenever the case does.
    pub fn stamp(&self) -> Stamp {
        self.stamp
    }

    pub fn is_empty(&self) -> bool {
        self.case.pieces().is_empty()
            && self.case.complaint.is_none()
            && self.case.chosen == Chosen::default()
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Case)) {
        change(&mut self.case);
        (self.stamp, self.refusal) = Default::default();
    }

    /// One undo step.
    pub fn change_pieces(&mut self, change: impl FnOnce(&mut Case)) {
        self.earlier.record(self.case.clone());
        self.change(change);
        (self.selected, self.viewpoint) = (0, None);
    }

    pub fn next_step(&self, direction: Direction) -> Option<NextStep<'static>> {
        self.earlier
            .can(direction)
            .then_some(NextStep { subject: Subject::Case, label: "Change what the case holds" })
    }

    /// What the engineer has set by hand stays.
    pub fn step(&mut self, direction: Direction) {
        let mut other = self.case.clone();
        self.earlier.go(direction, &mut other);
        (other.chosen, other.complaint) = (self.case.chosen.clone(), self.case.complaint);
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

    pub fn explained(&self, scene: &Scene) -> Rc<Vec<Explanation>> {
        self.explained.get(self.stamp, || self.case.explain(&scene.machine.installation.rules(None)))
    }

    pub fn is_ticked(&self, explanation: &Explanation, cure: &Cure) -> bool {
        cure.is_ticked
            != self.edits.get(&explanation.id).is_some_and(|edits| edits.toggled.contains(&cure.text()))
    }

    /// A reply has one attachment, so ticking a second corrected catalog unticks the first.
    pub fn toggle(&mut self, explanation: &Explanation, cure: &Cure) {
        let is_rival = |other: &&Cure| {
            cure.file.is_some()
                && other.file.is_some()
                && *other != cure
                && self.is_ticked(explanation, other)
        };
        let texts: BTreeSet<_> =
            explanation.cures.iter().filter(is_rival).chain([cure]).map(Cure::text).collect();
        let edits = self.edits(explanation);
        edits.toggled = &edits.toggled ^ &texts;
    }

    pub fn edits(&mut self, explanation: &Explanation) -> &mut ReplyEdits {
        self.edits.entry(explanation.id.clone()).or_default()
    }

    /// The reply as the ticks make it.
    pub fn composed(&self, explanation: &Explanation) -> Shown {
        explanation.reply_with(self.markup, |cure| self.is_ticked(explanation, cure))
    }

    /// The selected error's reply, as it would be copied.
    pub fn reply_text(&mut self, scene: &Scene) -> Option<String> {
        let explained = self.explained(scene);
        let explanation = explained.get(self.selected).or(explained.first())?;
        let rewritten = self.edits(explanation).rewritten.as_ref().map(|reply| reply.text.clone());
        rewritten.or_else(|| Some(self.composed(explanation).to_string()))
    }
}
