//! The Explain page: one customer's case. It lives here and nowhere else, and a new one starts from nothing.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::inspector::{AnswerFolds, Answered, QuestionForm, TextBox};
use super::memo::{Memo, Stamp};
use super::scene::Scene;
use super::undo::{Direction, NextStep, Snapshots, Subject};
use crate::base::redact::Shown;
use crate::base::report::Markup;
use crate::base::text::sentence;
use crate::catalog::check::model_parameters;
use crate::tools::explain::{Case, Chosen, ErrorId, Explanation, Fix, LogPosition, Piece, Symptom};
use crate::tools::inspect::Answer;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Effort, Release};

/// What the engineer has done to one error's reply.
#[derive(Default)]
pub struct ReplyEdits {
    /// The fixes that were ticked or unticked. By their text, so that a tick does not pass to another fix when the list changes.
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
    /// For the ticket's field to take the keyboard, once.
    pub wants_focus: bool,
    case: Case,
    /// One for each time that pieces came or went.
    earlier: Snapshots<Case>,
    stamp: Stamp,
    /// The question as the engineer has filled it in. [`Self::take_question`] puts it into the case.
    pub form: QuestionForm,
    pub symptom: Option<Symptom>,
    pub release: Option<Release>,
    /// A message that is being typed, as from a picture of it.
    pub typed: String,
    /// Why the last paste was not taken.
    pub refusal: Option<Shown>,
    /// An index into the explanations.
    pub selected: usize,
    /// `None` follows the selected error.
    pub viewpoint: Option<Viewpoint>,
    pub shows_other_fixes: bool,
    pub shows_stages: bool,
    pub folds: AnswerFolds,
    pub markup: Markup,
    edits: HashMap<ErrorId, ReplyEdits>,

    explained: Memo<Stamp, Vec<Explanation>>,
    answered: Memo<(Stamp, ErrorId), Option<Rc<Answered>>>,
}

impl Explainer {
    pub fn case(&self) -> &Case {
        &self.case
    }

    pub fn is_empty(&self) -> bool {
        self.case.pieces().is_empty() && self.case.chosen == Chosen::default()
    }

    /// `None` while the box is empty, and the case's own count.
    pub fn parameters(&self) -> Result<Option<Config>, Shown> {
        let text = Some(self.form.get(TextBox::Config)).filter(|text| !text.trim().is_empty());
        text.map(model_parameters).transpose().map_err(Shown::new)
    }

    /// Returns whether the question has changed.
    pub fn take_question(&mut self) -> bool {
        let question = &self.form.question;
        let chosen = Chosen {
            symptom: self.symptom,
            release: self.release,
            platform: question.platform.clone(),
            model: question.model.clone(),
            base: question
                .base
                .as_deref()
                .map(str::trim)
                .filter(|base| !base.is_empty())
                .map(str::to_owned),
            effort: question.effort.as_deref().and_then(Effort::requested),
            // While the box can't be read, the last answer stays.
            parameters: self.parameters().unwrap_or_else(|_| self.case.chosen.parameters.clone()),
        };
        let is_new = chosen != self.case.chosen;
        if is_new {
            self.change(|case| case.chosen = chosen);
            self.selected = 0;
        }
        is_new
    }

    fn change(&mut self, change: impl FnOnce(&mut Case)) {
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
        other.chosen = self.case.chosen.clone();
        self.change(|case| *case = other);
        self.viewpoint = None;
    }

    pub fn add(&mut self, pieces: Vec<Piece>) {
        self.change_pieces(|case| pieces.into_iter().for_each(|piece| case.add(piece)));
    }

    pub fn paste(&mut self, text: &str) {
        match Piece::paste(text) {
            _ if text.trim().is_empty() => {}
            Ok(pieces) => self.add(pieces),
            Err(why) => self.refusal = Some(Shown::new(sentence(why))),
        }
    }

    pub fn explained(&self, scene: &Scene) -> Rc<Vec<Explanation>> {
        self.explained
            .get(self.stamp, || self.case.explain(&scene.machine.installation.rules(None)))
    }

    /// Inspect's answer for the customer's setup, if it shows the cause.
    pub fn answered(&self, explanation: &Explanation) -> Option<Rc<Answered>> {
        let answered = self.answered.get((self.stamp, explanation.id.clone()), || {
            let setup = &explanation.setup;
            let catalog = if setup.is_rejected { None } else { Some(&*setup.catalog) };
            let answer = Answer::new(catalog, setup.question.as_ref()?, &setup.rules, &setup.models);
            explanation
                .is_shown_by(&answer.eigent.way)
                .then(|| Rc::new(Answered::new(answer)))
        });
        Option::clone(&answered)
    }

    pub fn is_in_reply(&self, explanation: &Explanation, fix: &Fix) -> bool {
        fix.is_in_reply
            != self
                .edits
                .get(&explanation.id)
                .is_some_and(|edits| edits.toggled.contains(&fix.text()))
    }

    /// A reply has one attachment, so ticking a second corrected catalog unticks the first.
    pub fn toggle(&mut self, explanation: &Explanation, fix: &Fix) {
        let is_rival = |other: &&Fix| {
            fix.attachment().is_some()
                && other.attachment().is_some()
                && *other != fix
                && self.is_in_reply(explanation, other)
        };
        let texts: BTreeSet<_> =
            explanation.fixes.iter().filter(is_rival).chain([fix]).map(Fix::text).collect();
        let edits = self.edits(explanation);
        edits.toggled = &edits.toggled ^ &texts;
    }

    pub fn edits(&mut self, explanation: &Explanation) -> &mut ReplyEdits {
        self.edits.entry(explanation.id.clone()).or_default()
    }

    /// The reply as the ticks make it.
    pub fn composed(&self, explanation: &Explanation) -> Shown {
        explanation.reply_with(self.markup, |fix| self.is_in_reply(explanation, fix))
    }

    /// The selected error's reply, as it would be copied.
    pub fn reply_text(&mut self, scene: &Scene) -> Option<String> {
        let explained = self.explained(scene);
        let explanation = explained.get(self.selected).or(explained.first())?;
        let rewritten = self.edits(explanation).rewritten.as_ref().map(|reply| reply.text.clone());
        rewritten.or_else(|| Some(self.composed(explanation).to_string()))
    }
}
