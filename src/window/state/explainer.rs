//! The state of the Explain page, where a support engineer works on one customer's case.
//!
//! A case is made of items, such as a pasted ticket or a log, and of the facts that the engineer filled in.
//! It is kept only here, in memory, and a new case starts from nothing.

use std::collections::HashMap;
use std::rc::Rc;

use super::inspector::{AnswerFolds, QuestionForm, TextBox, WordedAnswer};
use super::memo::{Memo, Stamp};
use super::reply_edits::ReplyEdits;
use super::scene::Scene;
use super::undo::{Direction, NextStep, Snapshots, UndoSubject};
use crate::base::redact::Shown;
use crate::base::report::Markup;
use crate::base::text::sentence;
use crate::catalog::check::parse_model_parameters;
use crate::tools::explain::{Case, CaseItem, ChosenFacts, ErrorId, Explanation, LogPosition, Symptom};
use crate::tools::inspect::Answer;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Effort, Release};

/// The place in the case's texts that the page shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewpoint {
    pub place: LogPosition,
    /// Whether the view still has to scroll there.
    pub needs_scrolling: bool,
}

#[derive(Default)]
pub struct Explainer {
    /// Asks the ticket's field to take the keyboard focus. The view clears it.
    pub wants_focus: bool,
    case: Case,
    /// The case as it was before each time that items were added or removed.
    undo_history: Snapshots<Case>,
    /// Changes whenever the case does.
    stamp: Stamp,
    /// The platform, model, effort and so on that the engineer has filled in. [`Self::copy_form_into_case`]
    /// copies them into the case, together with `symptom` and `release`.
    pub form: QuestionForm,
    pub symptom: Option<Symptom>,
    pub release: Option<Release>,
    /// A message that is being typed in, for example from a customer's screenshot.
    pub typed: String,
    /// Why the last paste couldn't be used.
    pub paste_error: Option<Shown>,
    /// The index of the explanation that is showing.
    pub selected: usize,
    /// With `None`, the page shows the place of the selected error.
    pub viewpoint: Option<Viewpoint>,
    pub shows_other_fixes: bool,
    /// Whether the section that follows the customer's task stage by stage is open.
    pub shows_stages: bool,
    /// Which details in that section are unfolded.
    pub folds: AnswerFolds,
    /// Whether the reply is plain text or Markdown.
    pub markup: Markup,
    pub(super) edits: HashMap<ErrorId, ReplyEdits>,

    explanations: Memo<Stamp, Vec<Explanation>>,
    inspect_answer: Memo<(Stamp, ErrorId), Option<Rc<WordedAnswer>>>,
}

impl Explainer {
    pub fn case(&self) -> &Case {
        &self.case
    }

    pub fn is_empty(&self) -> bool {
        self.case.items().is_empty() && self.case.chosen == ChosenFacts::default()
    }

    /// The form's Model Parameters, which are JSON that Eigent adds to each request. `None` while that box is
    /// empty, so that those in the customer's items are used.
    pub fn parameters(&self) -> Result<Option<Config>, Shown> {
        let text = self.form.get(TextBox::Config);
        if text.trim().is_empty() {
            return Ok(None);
        }
        parse_model_parameters(text).map(Some).map_err(Shown::new)
    }

    /// Copies the form into the case. Returns whether that changed anything.
    pub fn copy_form_into_case(&mut self) -> bool {
        let chosen = self.chosen_in_form();
        if chosen == self.case.chosen {
            return false;
        }
        self.case.chosen = chosen;
        self.case_changed();
        self.selected = 0;
        true
    }

    fn chosen_in_form(&self) -> ChosenFacts {
        let question = &self.form.question;
        let base = question.base.as_deref().unwrap_or_default().trim();
        ChosenFacts {
            symptom: self.symptom,
            release: self.release,
            platform: question.platform.clone(),
            model: question.model.clone(),
            base: if base.is_empty() { None } else { Some(base.to_owned()) },
            effort: question.effort.as_deref().and_then(Effort::parse_lenient),
            // While the box isn't valid JSON, the last parameters stay.
            parameters: self.parameters().unwrap_or_else(|_| self.case.chosen.parameters.clone()),
        }
    }

    fn case_changed(&mut self) {
        // This makes the cached explanations stale.
        self.stamp = Stamp::fresh();
        self.paste_error = None;
    }

    /// Adds or removes items, as one undo step.
    pub fn change_items(&mut self, change: impl FnOnce(&mut Case)) {
        self.undo_history.record(self.case.clone());
        change(&mut self.case);
        self.case_changed();
        self.selected = 0;
        self.viewpoint = None;
    }

    /// What Undo or Redo would do on this page, if anything.
    pub fn next_step(&self, direction: Direction) -> Option<NextStep<'static>> {
        if !self.undo_history.can_step(direction) {
            return None;
        }
        Some(NextStep { subject: UndoSubject::Case, label: "Change what the case holds" })
    }

    /// Undoes or redoes a change to the items. The facts that the engineer filled in stay as they are.
    pub fn step(&mut self, direction: Direction) {
        let chosen = self.case.chosen.clone();
        self.undo_history.step(direction, &mut self.case);
        self.case.chosen = chosen;
        self.case_changed();
        self.viewpoint = None;
    }

    pub fn add(&mut self, items: Vec<CaseItem>) {
        self.change_items(|case| {
            for item in items {
                case.add(item);
            }
        });
    }

    pub fn paste(&mut self, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        match CaseItem::paste(text) {
            Ok(items) => self.add(items),
            Err(why) => self.paste_error = Some(Shown::new(sentence(why))),
        }
    }

    /// One explanation for each problem in the case, with the leading one first.
    pub fn explanations(&self, scene: &Scene) -> Rc<Vec<Explanation>> {
        self.explanations.get(self.stamp, || {
            // The customer's release is a fact of the case. The Eigent that is installed here only supplies
            // its built-in catalog.
            let installed_rules = scene.machine.installation.rules(None);
            self.case.explain(&installed_rules)
        })
    }

    /// What the Inspect page would answer for the customer's setup. `None` if the answer's diagram, which
    /// shows what becomes of each effort, wouldn't show the cause.
    pub fn inspect_answer(&self, explanation: &Explanation) -> Option<Rc<WordedAnswer>> {
        let key = (self.stamp, explanation.id.clone());
        let answer = self.inspect_answer.get(key, || answer_showing_cause(explanation));
        Option::clone(&answer)
    }
}

fn answer_showing_cause(explanation: &Explanation) -> Option<Rc<WordedAnswer>> {
    let setup = &explanation.setup;
    let question = setup.question.as_ref()?;
    let catalog = if setup.is_catalog_rejected { None } else { Some(&*setup.catalog) };
    let answer = Answer::new(catalog, question, &setup.rules, &setup.models);
    if !explanation.fits_diagram(&answer.eigent.diagram) {
        return None;
    }
    Some(Rc::new(WordedAnswer::new(answer)))
}
