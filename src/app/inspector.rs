//! The Inspect page: what has been typed, and the answer to it.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde_json::Value;

use super::{App, Page, Session};
use crate::check::{override_error, override_value, typed_value};
use crate::deuz::Claims;
use crate::document::{Document, Edit, EntryText};
use crate::eigent::Selection;
use crate::inspect::{Answer, Question, matrix, overrides};
use crate::redact;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InspectorTab {
    #[default]
    Eigent,
    Deuz,
    Override,
    AllModels,
}

/// The inputs whose text has to be parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TextBox {
    Chat,
    Override,
    Config,
    ExtraParams,
    AgentConfig,
    AgentExtraParams,
    Claims,
    Temperature,
    TopP,
    OutputCap,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inputs {
    /// Every input that is not a [`TextBox`].
    pub question: Question,
    texts: BTreeMap<TextBox, String>,
}

impl Inputs {
    pub fn text(&mut self, which: TextBox) -> &mut String {
        self.texts.entry(which).or_default()
    }

    fn get(&self, which: TextBox) -> &str {
        self.texts.get(&which).map_or("", String::as_str)
    }

    pub fn is_blank(&self) -> bool {
        self.question.platform.trim().is_empty() && self.question.model.trim().is_empty()
    }

    /// How many of the settings behind the disclosure are in use.
    pub fn settings_in_use(&self) -> usize {
        let question = &self.question;
        let typed = [TextBox::Override, TextBox::Config, TextBox::ExtraParams]
            .map(|b| !self.get(b).trim().is_empty());
        let chosen = [
            question.codex,
            question.cloud,
            !question.api_mode.is_null(),
            question.agent != Default::default(),
        ];
        typed.into_iter().chain(chosen).filter(|used| *used).count()
    }
}

#[derive(Default)]
pub struct Inspector {
    pub inputs: Inputs,
    pub tab: InspectorTab,
    pub shows_settings: bool,
    /// The last question that could be read, and its answer.
    pub answered: Option<(Question, Answer)>,
    pub errors: BTreeMap<TextBox, String>,
    /// A box cannot be read, so the answer is to an earlier question.
    pub is_stale: bool,
    /// The override comes from the open document, and not from its box.
    pub uses_open_override: bool,
    /// Where the open model list differs from the entry.
    pub disagreement: Option<String>,
    pub matrix: matrix::View,
    rows: Vec<matrix::Row>,
    rows_for: Option<(matrix::View, [u64; 2])>,
    answered_for: Option<(Inputs, [u64; 2])>,
}

impl Inspector {
    /// Starts afresh with this question.
    pub(super) fn ask(&mut self, question: &Question) {
        let custom = &question.custom;
        let boxes = [
            (TextBox::Override, &question.capability_override),
            (TextBox::Config, &question.config),
            (TextBox::ExtraParams, &question.extra_params),
            (TextBox::AgentConfig, &custom.config),
            (TextBox::AgentExtraParams, &custom.extra_params),
        ];
        let is_set =
            |value: &Value| !value.is_null() && value.as_object().is_none_or(|members| !members.is_empty());
        // An agent's empty object is not inherited from its task, unlike a null.
        let is_agents = |which| matches!(which, TextBox::AgentConfig | TextBox::AgentExtraParams);
        let set = boxes
            .into_iter()
            .filter(|&(which, value)| is_set(value) || (is_agents(which) && !value.is_null()));
        let texts = set.map(|(which, value)| (which, format!("{value:#}"))).collect();
        self.inputs = Inputs { question: question.clone(), texts };
    }

    /// Leaves a box that cannot be read as it is.
    pub fn add_claim(&mut self, key: &str, value: &str) {
        let text = self.inputs.text(TextBox::Claims);
        if let (Ok(mut claims @ (Value::Null | Value::Object(_))), Ok(value)) =
            (typed_value(text), typed_value(value))
        {
            claims[key] = value;
            *text = format!("{claims:#}");
        }
    }

    pub fn reset_settings(&mut self) {
        let Question { platform, model, effort, tools, .. } = self.inputs.question.clone();
        self.ask(&Question { effort, tools, ..Question::new(&platform, &model) });
    }

    /// The override in the box, for editing with the form's controls.
    pub fn trial(&self) -> Option<EntryText> {
        let document = Document::new(self.inputs.get(TextBox::Override));
        let slot = document.slots().first().filter(|_| !document.is_catalog())?;
        Some(document.entry_text(slot)).filter(EntryText::is_object)
    }

    pub fn edit_trial(&mut self, edit: &Edit) {
        let document = Document::new(self.inputs.get(TextBox::Override));
        if let (Some(slot), Some(mut text)) = (document.slots().first(), self.trial()) {
            text.edit(edit, &[]);
            *self.inputs.text(TextBox::Override) = document.rewrite(slot, &text).applied_to(document.text());
        }
    }

    /// A whole body fills the inputs and is then forgotten, keys and all. Returns whether it did.
    fn take_chat_body(&mut self) -> bool {
        let read = |body: Value| {
            (!body.is_null()).then(|| Question::from_chat(&body).map_err(str::to_owned)).transpose()
        };
        match typed_value(self.inputs.get(TextBox::Chat)).and_then(read) {
            Ok(Some(question)) => {
                self.ask(&question);
                return true;
            }
            Ok(None) => {}
            Err(why) => drop(self.errors.insert(TextBox::Chat, why)),
        }
        false
    }

    fn read<T: Default>(&mut self, which: TextBox, parse: impl Fn(&str) -> Result<T, String>) -> T {
        let text = self.inputs.get(which);
        if text.trim().is_empty() {
            return T::default();
        }
        parse(text).unwrap_or_else(|why| {
            self.errors.insert(which, why);
            self.is_stale = true;
            T::default()
        })
    }

    fn question(&mut self, session: &Session) -> Question {
        let mut question = self.inputs.question.clone();
        question.config = self.read(TextBox::Config, typed_value);
        question.extra_params = self.read(TextBox::ExtraParams, typed_value);
        question.custom.config = self.read(TextBox::AgentConfig, typed_value);
        question.custom.extra_params = self.read(TextBox::AgentExtraParams, typed_value);
        question.options.temperature =
            self.read(TextBox::Temperature, |text| number(text, "a number, such as 0.2"));
        question.options.top_p = self.read(TextBox::TopP, |text| number(text, "a number, such as 0.9"));
        question.options.max_output_tokens =
            self.read(TextBox::OutputCap, |text| number(text, "a whole number of tokens"));
        question.claims = self.read(TextBox::Claims, claims);

        let typed = self.inputs.get(TextBox::Override).to_owned();
        question.capability_override =
            self.read(TextBox::Override, |text| override_value(&Document::new(text)));
        if let Some(why) =
            (!typed.trim().is_empty()).then(|| override_error(&Document::new(&*typed))).flatten()
        {
            self.errors.entry(TextBox::Override).or_insert(why);
        }
        let scope = Selection::new(&question.platform, &question.model).scope();
        let document = &session.document;
        self.uses_open_override =
            typed.trim().is_empty() && !document.is_catalog() && document.find(&scope).is_some();
        if self.uses_open_override {
            let value = override_value(document);
            self.is_stale |= value.is_err();
            question.capability_override = value.unwrap_or_default();
        }
        question
    }
}

fn number<T: FromStr>(text: &str, wanted: &str) -> Result<Option<T>, String> {
    // `parse` alone would take "inf" and "NaN".
    let is_plain = text.trim().chars().all(|c| c.is_ascii_digit() || matches!(c, '.' | '-'));
    text.trim().parse().ok().filter(|_| is_plain).map(Some).ok_or_else(|| format!("This must be {wanted}."))
}

fn claims(text: &str) -> Result<Claims, String> {
    serde_json::from_value(typed_value(text)?).map_err(|error| redact::text(&error.to_string()))
}

impl App {
    pub(super) fn inspect(&mut self, question: &Question) {
        self.inspector.ask(question);
        self.inspector.tab =
            if question.deuz_protocol.is_some() { InspectorTab::Deuz } else { InspectorTab::Eigent };
        self.page = Page::Inspect;
    }

    pub(super) fn try_override(&mut self, question: &Question) {
        let Some(entry) = overrides::start(self.catalog(), question) else {
            return self.tell("An override needs a provider and a model.");
        };
        if self.page != Page::Inspect {
            self.inspect(question);
        }
        *self.inspector.inputs.text(TextBox::Override) = overrides::bare(&entry);
        self.inspector.tab = InspectorTab::Override;
    }

    /// Brings the answer up to date with the inputs and the open document.
    pub fn answer_question(&mut self) {
        let versions = [self.session.version, self.reference.version];
        let inspector = &mut self.inspector;
        if inspector
            .answered_for
            .as_ref()
            .is_none_or(|(inputs, known)| (inputs, known) != (&inspector.inputs, &versions))
        {
            (inspector.errors, inspector.is_stale) = Default::default();
            if inspector.take_chat_body() {
                self.notice =
                    Some("Filled in from the /chat body. Its keys and URL were discarded.".to_owned());
            }
            let question = inspector.question(&self.session);
            if !inspector.is_stale {
                let answer = Answer::new(self.reference.or_open(&self.session).accepted(), &question);
                inspector.answered = Some((question, answer));
            }
            inspector.answered_for = Some((inspector.inputs.clone(), versions));
        }
        let entry = inspector
            .answered
            .as_ref()
            .and_then(|(_, answer)| answer.eigent.grid.capability()?.entry.as_ref());
        let listed = self.model_list.as_ref().zip(entry);
        inspector.disagreement = listed.and_then(|(list, entry)| list.get(&entry.scope)?.disagreement(entry));
    }

    /// The rows of the matrix. While the file has errors they are a preview of its valid entries.
    pub fn matrix_rows(&mut self) -> &[matrix::Row] {
        let inspector = &mut self.inspector;
        let wanted = Some((inspector.matrix.clone(), [self.session.version, self.reference.version]));
        if inspector.rows_for != wanted {
            inspector.rows = inspector.matrix.rows(Some(&self.reference.or_open(&self.session).preview));
            inspector.rows_for = wanted;
        }
        &inspector.rows
    }
}
