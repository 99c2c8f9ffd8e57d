//! The page's state, and what is derived from it.

use std::rc::Rc;

use foldhash::HashMap;

use super::form::{FormReading, QuestionForm, TextBox};
use crate::base::redact::Shown;
use crate::base::report::{Markup, Note};
use crate::catalog::check::override_value;
use crate::catalog::document::{Document, Edit, EntryText};
use crate::catalog::proposal::EntryNote;
use crate::system::settings::LastQuestion;
use crate::tools::inspect::matrix::{self, MatrixModel};
use crate::tools::inspect::{Answer, Files, Question, Section, SideBySide, Topic, overrides};
use crate::upstream::eigent::{Effort, Entry, Scope};

use crate::window::state::memo::{Memo, Stamp};
use crate::window::state::scene::Scene;
use crate::window::state::undo::{Direction, NextStep, Snapshots, Subject};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum InspectorTab {
    #[default]
    Eigent,
    Deuz,
    Override,
    Compare,
    AllModels,
}

impl InspectorTab {
    pub const ALL: [Self; 5] = [Self::Eigent, Self::Deuz, Self::Override, Self::Compare, Self::AllModels];

    pub fn label(self) -> &'static str {
        match self {
            Self::Eigent => "Eigent",
            Self::Deuz => "Deuz",
            Self::Override => "Override",
            Self::Compare => "Compare",
            Self::AllModels => "All models",
        }
    }

    pub fn tooltip(self) -> &'static str {
        match self {
            Self::Eigent => "What Eigent sends to this model",
            Self::Deuz => "What the Deuz SDK, a TypeScript library, sends to this model",
            Self::Override => "Try other efforts for this model, without changing a file",
            Self::Compare => "Ask several models the same question",
            Self::AllModels => "Every model at every effort, in one table",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    Short,
    Markdown,
    Json,
    /// Deuz's call.
    TypeScript,
}

impl Share {
    pub const ALL: [Self; 4] = [Self::Short, Self::Markdown, Self::Json, Self::TypeScript];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelNames {
    pub platform: String,
    pub model: String,
}

/// An answer, with its wording.
pub struct Answered {
    pub answer: Answer,

    pub warning: Option<Shown>,
    pub unusual: Vec<Note>,
    /// The facts that Deuz does not know, which the sections leave out.
    pub unknown: Vec<&'static str>,
    sections: Vec<Section>,
}

/// Which details of an answer are unfolded.
#[derive(Default)]
pub struct AnswerFolds {
    /// In the order of the stages.
    pub stages: [bool; 4],
    pub payload: bool,
}

impl AnswerFolds {
    pub fn is_any_open(&self) -> bool {
        self.stages.contains(&true)
    }
}

impl Answered {
    pub fn new(answer: Answer) -> Self {
        let mut sections = answer.sections();
        let unknown = sections
            .iter_mut()
            .filter(|it| Topic::PROFILE.contains(&it.topic))
            .flat_map(Section::take_unknown)
            .collect();
        sections.retain(|section| !section.blocks.is_empty());
        Self { warning: answer.warning(), unusual: answer.unusual(), unknown, sections, answer }
    }

    /// What the open file does to its model, if it is a valid override.
    pub fn of_open_override(scene: &Scene) -> Option<Self> {
        let entry = scene.entry().filter(|_| !scene.session.document.is_catalog())?;
        let question = Question { capability_override: entry.to_value(), ..question_about(entry) };
        Some(Self::new(Answer::new(scene.accepted_catalog(), &question, scene.rules(), scene.models())))
    }

    pub fn section(&self, topic: Topic) -> Option<&Section> {
        self.sections.iter().find(|section| section.topic == topic)
    }
}

pub fn question_about(entry: &Entry) -> Question {
    Question::new(entry.scope.requested_platform(), &entry.model)
}

/// What belongs to the override that is being tried on one model.
#[derive(Default)]
pub struct Trial {
    scope: Option<Scope>,
    /// What was left out of it.
    pub notes: Vec<EntryNote>,

    /// Of the override box.
    history: Snapshots<String>,
}

#[derive(Default)]
pub struct Inspector {
    pub form: QuestionForm,
    pub tab: InspectorTab,
    /// For the first field to take the keyboard, once.
    pub wants_focus: bool,
    pub shows_settings: bool,
    pub shows_deuz_options: bool,
    pub folds: AnswerFolds,
    /// The effort whose fixes were last asked for.
    pub fixing: Option<Effort>,
    pub shows_only_differences: bool,
    pub matrix: matrix::MatrixOptions,
    /// The models beside the one that is asked about.
    pub others: Vec<ModelNames>,
    /// The platform and the model that are being typed to join them.
    pub next_other: [String; 2],
    pub trial: Trial,
    /// The trials of other models, each with its text.
    set_aside: HashMap<Scope, (String, Trial)>,
    reading: Memo<(QuestionForm, [Stamp; 2]), FormReading>,
    answered: Memo<(Question, [Stamp; 2]), Answered>,
    side_by_side: Memo<(Vec<Question>, [Stamp; 2]), SideBySide>,
    listed: Memo<(matrix::MatrixOptions, [Stamp; 2]), Vec<MatrixModel>>,
}

impl Inspector {
    pub fn is_blank(&self) -> bool {
        self.form.is_blank()
    }

    pub fn ask(&mut self, question: &Question) {
        (self.form.question.platform, self.form.question.model) =
            (question.platform.clone(), question.model.clone());
        self.follow_model();
        let tried = self.form.get(TextBox::Override).to_owned();
        self.form.fill(question);
        self.trial.notes.clear();
        // Undo brings back an override that the new question has put aside.
        if !tried.is_empty() && tried != self.form.get(TextBox::Override) {
            self.trial.history.record(tried);
        }
    }

    /// An effort that only Deuz has, such as `none`, stays behind on Deuz's tab.
    pub fn show_tab(&mut self, tab: InspectorTab) {
        if self.tab == InspectorTab::Deuz && tab != InspectorTab::Deuz {
            self.form.question.effort.take_if(|effort| Effort::requested(effort).is_none());
        }
        self.tab = tab;
    }

    /// A tried override stays with its model when another is asked about, and comes back with it.
    pub fn follow_model(&mut self) {
        let scope = self.form.question.selection().scope();
        let Some(left) = self.trial.scope.replace(scope.clone()).filter(|left| *left != scope) else {
            return;
        };
        let document = Document::new(self.form.get(TextBox::Override));
        // What was pasted before its model was typed is on its way there.
        if document.text().is_empty() || document.find(&left).is_some() {
            let (text, mut trial) = self.set_aside.remove(&scope).unwrap_or_default();
            trial.scope = Some(scope);
            let old = (
                std::mem::replace(self.form.text(TextBox::Override), text),
                std::mem::replace(&mut self.trial, trial),
            );
            self.set_aside
                .extend(Some((left, old)).filter(|(_, (text, _))| !text.is_empty()));
        }
    }

    pub fn last_question(&self) -> Option<LastQuestion> {
        let Question { platform, model, effort, tools, .. } = &self.form.question;
        let effort = effort.as_deref().and_then(Effort::requested);
        (!self.is_blank()).then(|| LastQuestion {
            platform: platform.clone(),
            model: model.clone(),
            effort,
            tools: *tools,
            tab: self.tab.label().to_lowercase(),
            compared: self
                .others
                .iter()
                .map(|names| [names.platform.clone(), names.model.clone()])
                .collect(),
            tried: self.tried().map(|entry| entry.to_value()),
        })
    }

    pub fn restore(&mut self, last: LastQuestion) {
        let LastQuestion { platform, model, effort, tools, tab, compared, tried } = last;
        self.ask(&Question {
            effort: effort.map(|effort| effort.to_string()),
            tools,
            capability_override: tried.unwrap_or_default(),
            ..Question::new(&platform, &model)
        });
        let is_left = |known: &InspectorTab| known.label().eq_ignore_ascii_case(&tab);
        self.tab = InspectorTab::ALL.into_iter().find(is_left).unwrap_or_default();
        self.others = compared
            .into_iter()
            .map(|[platform, model]| ModelNames { platform, model })
            .collect();
    }

    pub fn reading(&self, scene: &Scene) -> Rc<FormReading> {
        let open = scene.theirs().is_none().then_some(&scene.session.document);
        self.reading.get((self.form.clone(), scene.stamps()), || self.form.read(open))
    }

    /// While a box cannot be read, this is the last answer that could be given.
    pub fn answered(&self, scene: &Scene) -> Option<Rc<Answered>> {
        let Some(question) = self.reading(scene).question.clone() else { return self.answered.last() };
        Some(self.answered.get((question.clone(), scene.stamps()), || {
            Answered::new(Answer::new(scene.accepted_catalog(), &question, scene.rules(), scene.models()))
        }))
    }

    /// The question, the same without its override if it has one, and the same about each other model.
    pub fn compared(&self, scene: &Scene) -> Vec<Question> {
        let Some(answered) = self.answered(scene) else { return Vec::new() };
        let asked = &answered.answer.question;
        let without = answered
            .answer
            .eigent
            .grid_without_override
            .is_some()
            .then(|| asked.without_override());
        let others = self.others.iter().map(|names| asked.about(&names.platform, &names.model));
        [asked.clone()]
            .into_iter()
            .chain(without)
            .chain(others)
            .take(SideBySide::MAX)
            .collect()
    }

    pub fn side_by_side(&self, scene: &Scene) -> Rc<SideBySide> {
        let questions = self.compared(scene);
        self.side_by_side.get((questions.clone(), scene.stamps()), || {
            let answer =
                |question| Answer::new(scene.accepted_catalog(), question, scene.rules(), scene.models());
            SideBySide::new(&questions.iter().map(answer).collect::<Vec<_>>())
        })
    }

    /// The rows of All models. While the file has errors they are a preview of its valid entries.
    pub fn listed(&self, scene: &Scene) -> Rc<Vec<MatrixModel>> {
        self.listed.get((self.matrix.clone(), scene.stamps()), || {
            self.matrix.models(Some(scene.catalog()), scene.rules(), scene.models())
        })
    }

    /// What is on show, as text for someone else.
    pub fn shared(&self, how: Share, scene: &Scene) -> Option<Shown> {
        let answer = &self.answered(scene).filter(|_| !self.is_blank())?.answer;
        let compared = (self.tab == InspectorTab::Compare).then(|| self.side_by_side(scene));
        let compared = compared.filter(|compared| compared.headings.len() > 1);
        let (path, is_catalog) = (scene.session.path.as_deref(), scene.session.document.is_catalog());
        let files = Files {
            catalog: scene.theirs().map_or(path.filter(|_| is_catalog), |theirs| {
                theirs.catalog_name.as_deref().map(std::path::Path::new)
            }),
            capability_override: path.filter(|_| self.reading(scene).uses_open_override),
        };
        Some(match (how, compared) {
            (Share::TypeScript, _) => answer.deuz_typescript(),
            (Share::Short, None) if self.tab == InspectorTab::Deuz => answer.deuz_written(),
            (Share::Short, None) => answer.to_short(&files, Markup::Text),
            (Share::Markdown, None) => answer.written(Markup::Markdown),
            (Share::Json, None) => Shown::pretty_json(&answer.to_json()),
            (Share::Short, Some(compared)) => {
                let command = answer.question.command(self.compared(scene).get(1..)?, &files, scene.rules());
                compared.to_short(command, Markup::Text)
            }
            (Share::Markdown, Some(compared)) => compared.written(Markup::Markdown),
            (Share::Json, Some(compared)) => Shown::pretty_json(&compared.to_json()),
        })
    }

    /// Returns whether it is known what to start from.
    pub fn try_override(&mut self, question: &Question, scene: &Scene) -> bool {
        let new = overrides::start(scene.accepted_catalog(), question, scene.rules(), scene.models());
        new.map(|new| self.begin_trial(&new.entry, new.notes)).is_some()
    }

    pub fn begin_trial(&mut self, entry: &Entry, notes: Vec<EntryNote>) {
        self.follow_model();
        self.set_trial(overrides::bare(entry));
        self.trial.notes = notes;
        self.show_tab(InspectorTab::Override);
    }

    /// The override in the box, for editing with the form's controls.
    pub fn trial_text(&self) -> Option<EntryText> {
        let document = Document::new(self.form.get(TextBox::Override));
        let slot = document.slots().first().filter(|_| !document.is_catalog())?;
        Some(document.entry_text(slot)).filter(EntryText::is_object)
    }

    /// The override in the box, if Eigent would take it.
    pub fn tried(&self) -> Option<Entry> {
        Entry::from_value(&override_value(&Document::new(self.form.get(TextBox::Override))).ok()?)
    }

    /// Whether Undo is about the override, and so must leave the document alone.
    pub fn owns_undo(&self) -> bool {
        let is_in_use =
            !self.form.get(TextBox::Override).is_empty() || self.trial.history.can(Direction::Redo);
        self.tab == InspectorTab::Override || is_in_use
    }

    pub fn edit_trial(&mut self, edit: &Edit) {
        let document = Document::new(self.form.get(TextBox::Override));
        if let (Some(slot), Some(mut text)) = (document.slots().first(), self.trial_text()) {
            text.edit(edit, &[]);
            self.set_trial(document.rewrite(slot, &text).applied_to(document.text()));
        }
    }

    /// One undo step.
    pub fn set_trial(&mut self, text: String) {
        if text != self.form.get(TextBox::Override) {
            self.trial
                .history
                .record(std::mem::replace(self.form.text(TextBox::Override), text));
        }
    }

    pub fn next_step(&self, direction: Direction) -> Option<NextStep<'static>> {
        let step = NextStep { subject: Subject::TriedOverride, label: "Change the tried override" };
        self.trial.history.can(direction).then_some(step)
    }

    pub fn step(&mut self, direction: Direction) {
        self.trial.history.go(direction, self.form.text(TextBox::Override));
    }
}
