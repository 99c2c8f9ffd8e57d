//! [`Inspector`] is the state of the Inspect page, whose form holds a *question*: what is sent for one
//! platform, model and effort, by Eigent and by Deuz, a TypeScript library that calls the same models.
//!
//! The user can also type an override, which is one entry that takes the catalog's place. That is a *trial*,
//! and each model keeps its own. For example, the user tries an override on `gpt-5`, and then asks about
//! `o3`. The override box is emptied, and is filled again when the question goes back to `gpt-5`.
//!
//! A *scope* is a platform and a model, normalised, by which trials are told apart.

use foldhash::HashMap;

use super::answered::WordedAnswer;
use super::folds::AnswerFolds;
use super::form::{FormReading, QuestionForm, TextBox};
use super::tab::InspectorTab;
use crate::catalog::document::Document;
use crate::catalog::proposal::EntryNote;
use crate::system::settings::LastQuestion;
use crate::tools::inspect::matrix::{MatrixModel, MatrixOptions};
use crate::tools::inspect::{Question, SideBySide};
use crate::upstream::eigent::{Effort, Scope};
use crate::window::state::memo::Memo;
use crate::window::state::scene::SceneStamps;
use crate::window::state::undo::Snapshots;

/// A platform and a model, as they were typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ModelNames {
    pub platform: String,
    pub model: String,
}

/// The state of one trial, apart from its text, which is in the form's override box.
#[derive(Default)]
pub struct TrialState {
    /// The model that the form named when [`Inspector::follow_model`] last ran. `None` before the first time.
    scope: Option<Scope>,
    /// Remarks on how the override was made, such as a transport that was left out.
    pub notes: Vec<EntryNote>,
    /// Earlier and later texts of the override box.
    pub(super) history: Snapshots<String>,
}

/// A trial for a model that isn't being asked about just now.
#[derive(Default)]
struct SetAside {
    text: String,
    state: TrialState,
}

#[derive(Default)]
pub struct Inspector {
    pub form: QuestionForm,
    pub tab: InspectorTab,
    /// Asks the first field to take the keyboard focus. The view clears it.
    pub wants_focus: bool,
    pub shows_settings: bool,
    pub shows_deuz_options: bool,
    /// Which details of the answer are unfolded.
    pub folds: AnswerFolds,
    /// The effort whose fixes were last asked for.
    pub fixing: Option<Effort>,
    /// Whether the Compare tab hides the rows on which all models agree.
    pub shows_only_differences: bool,
    /// The filter and the columns of the All models tab.
    pub matrix: MatrixOptions,
    /// The models that the Compare tab shows beside the one that is asked about.
    pub others: Vec<ModelNames>,
    /// The platform and the model that are being typed in to join `others`.
    pub next_other: ModelNames,
    /// The trial whose text is in the override box.
    pub trial: TrialState,
    /// The trials of the other models.
    set_aside: HashMap<Scope, SetAside>,
    pub(super) caches: AnswerCaches,
}

/// What `page_answers.rs` has last worked out. Each `Memo` keeps its value until its key changes, and
/// `SceneStamps` is the part of the key that stands for the rest of the window's state.
#[derive(Default)]
pub(super) struct AnswerCaches {
    pub reading: Memo<(QuestionForm, SceneStamps), FormReading>,
    pub answered: Memo<(Question, SceneStamps), WordedAnswer>,
    pub side_by_side: Memo<(Vec<Question>, SceneStamps), SideBySide>,
    pub all_models: Memo<(MatrixOptions, SceneStamps), Vec<MatrixModel>>,
}

impl Inspector {
    pub fn is_blank(&self) -> bool {
        self.form.is_blank()
    }

    /// Fills the form with this question.
    pub fn ask(&mut self, question: &Question) {
        // The model changes first, so that the override box has that model's trial in it.
        self.form.question.platform = question.platform.clone();
        self.form.question.model = question.model.clone();
        self.follow_model();

        let earlier_override = self.form.get(TextBox::Override).to_owned();
        self.form.fill(question);
        self.trial.notes.clear();
        // If the question has replaced the earlier override, Undo brings it back.
        if !earlier_override.is_empty() && earlier_override != self.form.get(TextBox::Override) {
            self.trial.history.record(earlier_override);
        }
    }

    pub fn show_tab(&mut self, tab: InspectorTab) {
        // An effort that only Deuz has, such as `none`, is dropped on leaving Deuz's tab.
        let leaves_deuz = self.tab == InspectorTab::Deuz && tab != InspectorTab::Deuz;
        if leaves_deuz
            && let Some(effort) = &self.form.question.effort
            && Effort::parse_lenient(effort).is_none()
        {
            self.form.question.effort = None;
        }
        self.tab = tab;
    }

    /// If the form now names another model, sets the old model's trial aside and brings back the new one's.
    /// Call this whenever the model may have changed.
    pub fn follow_model(&mut self) {
        let new_scope = self.form.question.task_choice().scope();
        if let Some(old_scope) = self.trial.scope.clone()
            && old_scope != new_scope
            && self.is_override_empty_or_for(&old_scope)
        {
            self.swap_trials(old_scope, &new_scope);
        }
        self.trial.scope = Some(new_scope);
    }

    /// Whether the override box is empty, or has an entry for `scope`. Any other override has to stay in the
    /// box, since the user may be halfway through typing the name of the model that it is for.
    fn is_override_empty_or_for(&self, scope: &Scope) -> bool {
        let document = self.override_document();
        document.text().is_empty() || document.find(scope).is_some()
    }

    /// Sets the current trial aside under `old_scope`, and brings back that of `new_scope`, or an empty one.
    fn swap_trials(&mut self, old_scope: Scope, new_scope: &Scope) {
        let for_new_model = self.set_aside.remove(new_scope).unwrap_or_default();
        let for_old_model = SetAside {
            text: std::mem::replace(self.form.text_mut(TextBox::Override), for_new_model.text),
            state: std::mem::replace(&mut self.trial, for_new_model.state),
        };
        if !for_old_model.text.is_empty() {
            self.set_aside.insert(old_scope, for_old_model);
        }
    }

    /// The text of the override box, parsed.
    pub(super) fn override_document(&self) -> Document {
        Document::new(self.form.get(TextBox::Override))
    }

    /// What the settings keep of this page for the next start.
    pub fn last_question(&self) -> Option<LastQuestion> {
        if self.is_blank() {
            return None;
        }
        let question = &self.form.question;
        Some(LastQuestion {
            platform: question.platform.clone(),
            model: question.model.clone(),
            effort: question.effort.as_deref().and_then(Effort::parse_lenient),
            tools: question.tools,
            tab: self.tab.stored_name().to_owned(),
            compared: self
                .others
                .iter()
                .map(|names| [names.platform.clone(), names.model.clone()])
                .collect(),
            tried: self.form.valid_override().map(|entry| entry.to_value()),
        })
    }

    /// The reverse of [`Self::last_question`].
    pub fn restore(&mut self, last: LastQuestion) {
        let LastQuestion { platform, model, effort, tools, tab, compared, tried } = last;
        self.ask(&Question {
            effort: effort.map(|effort| effort.to_string()),
            tools,
            capability_override: tried.unwrap_or_default(),
            ..Question::new(&platform, &model)
        });
        self.tab = InspectorTab::from_stored_name(&tab).unwrap_or_default();
        self.others = compared
            .into_iter()
            .map(|[platform, model]| ModelNames { platform, model })
            .collect();
    }
}
