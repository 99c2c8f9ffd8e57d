//! The form in which a question about a model is typed, on the Inspect and Explain pages.
//!
//! Simple inputs go straight into a [`Question`]. Boxes that hold JSON or numbers are kept as text, since
//! they may be invalid halfway through typing, and [`QuestionForm::read`] parses them.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::base::redact::Shown;
use crate::catalog::check::{override_error, override_value, parse_user_json};
use crate::catalog::document::Document;
use crate::tools::inspect::{self, Question};
use crate::upstream::eigent::{Entry, Scope};

/// The inputs whose text has to be parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TextBox {
    /// A pasted body of Eigent's `/chat` request, which fills in the other inputs.
    Chat,
    /// A single entry that takes the catalog's place for one model.
    Override,
    /// Model Parameters, the JSON in Eigent's settings that goes into each request.
    Config,
    ExtraParams,
    /// A custom agent's own Model Parameters.
    AgentConfig,
    AgentExtraParams,
    /// Capabilities that the user claims for the model, in place of those in the table of Deuz, a TypeScript
    /// library that calls the same models. The boxes after this one are options of Deuz's call.
    Claims,
    Temperature,
    TopP,
    MaxOutputTokens,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct QuestionForm {
    /// Every input that is not a [`TextBox`].
    pub question: Question,
    texts: BTreeMap<TextBox, String>,
    /// The text of the Claims box for each model, so that one model's claims never reach another's answer.
    claims: BTreeMap<Scope, String>,
}

/// The result of parsing a form.
#[derive(Default)]
pub struct FormReading {
    /// `None` if a box that the question needs can't be parsed.
    pub question: Option<Question>,
    pub errors: BTreeMap<TextBox, Shown>,
    /// Whether the override comes from the open document, and not from its box.
    pub uses_open_override: bool,
}

impl QuestionForm {
    /// Replaces every input with this question's. Claims stay with their models.
    pub fn fill(&mut self, question: &Question) {
        self.question = question.clone();
        self.texts.clear();

        let task_boxes = [
            (TextBox::Override, &question.capability_override),
            (TextBox::Config, &question.config),
            (TextBox::ExtraParams, &question.extra_params),
        ];
        for (text_box, value) in task_boxes {
            let is_empty_object = value.as_object().is_some_and(|members| members.is_empty());
            if !is_empty_object {
                self.set_json(text_box, value);
            }
        }
        // An agent's empty object is shown, because it means "none", while null means "the same as the
        // task's".
        self.set_json(TextBox::AgentConfig, &question.custom.config);
        self.set_json(TextBox::AgentExtraParams, &question.custom.extra_params);
    }

    fn set_json(&mut self, text_box: TextBox, value: &Value) {
        if !value.is_null() {
            self.texts.insert(text_box, format!("{value:#}"));
        }
    }

    fn scope(&self) -> Scope {
        Scope::new(&self.question.platform, &self.question.model)
    }

    pub fn text_mut(&mut self, text_box: TextBox) -> &mut String {
        match text_box {
            TextBox::Claims => self.claims.entry(self.scope()).or_default(),
            _ => self.texts.entry(text_box).or_default(),
        }
    }

    pub fn get(&self, text_box: TextBox) -> &str {
        let text = match text_box {
            TextBox::Claims => self.claims.get(&self.scope()),
            _ => self.texts.get(&text_box),
        };
        text.map_or("", String::as_str)
    }

    /// The override in its box, if Eigent would accept it.
    pub(super) fn valid_override(&self) -> Option<Entry> {
        let value = override_value(&Document::new(self.get(TextBox::Override))).ok()?;
        Entry::from_value(&value)
    }

    /// Whether neither a platform nor a model is typed.
    pub fn is_blank(&self) -> bool {
        self.question.platform.trim().is_empty() && self.question.model.trim().is_empty()
    }

    /// How many of the settings under "More settings" differ from their defaults.
    pub fn settings_in_use(&self) -> usize {
        let question = &self.question;
        // The override doesn't count, since it shows on a tab of its own.
        let in_use = [
            !self.get(TextBox::ExtraParams).trim().is_empty(),
            !question.tools,
            question.codex,
            question.cloud,
            !question.api_mode.is_null(),
            question.agent != Default::default(),
        ];
        in_use.into_iter().filter(|used| *used).count()
    }

    /// Resets everything but the platform, the model, what it runs (`base`), the effort and Model Parameters.
    pub fn reset_settings(&mut self) {
        let Question { platform, model, base, effort, .. } = self.question.clone();
        let parameters = self.get(TextBox::Config).to_owned();
        self.fill(&Question { base, effort, ..Question::new(&platform, &model) });
        *self.text_mut(TextBox::Config) = parameters;
    }

    /// Adds `key: value` to the Claims box. If the result couldn't be parsed, the box stays as it is.
    pub fn add_claim(&mut self, key: &str, value: &str) {
        let text = self.text_mut(TextBox::Claims);
        let inside_braces = text.trim().trim_start_matches('{').trim_end_matches('}');
        let existing = inside_braces.trim().trim_end_matches(',');
        let extended = if existing.is_empty() {
            format!("{{ {key}: {value} }}")
        } else {
            format!("{{ {existing}, {key}: {value} }}")
        };
        if inspect::parse_claims(&extended).is_ok() {
            *text = extended;
        }
    }

    /// If the Chat box holds a complete request body, fills the form from it and returns true. That also
    /// empties the box, so the body's API keys aren't kept.
    pub fn take_chat_body(&mut self) -> bool {
        let text = self.get(TextBox::Chat);
        if text.is_empty() {
            return false;
        }
        let Ok(Some(question)) = parse_chat_body(text) else { return false };
        self.fill(&question);
        true
    }

    /// Parses the boxes. `open_document` is used only if it is an override for this model.
    pub fn read(&self, open_document: Option<&Document>) -> FormReading {
        let mut reader = FormReader { form: self, errors: BTreeMap::new() };
        let mut question = reader.read_question();
        let mut is_complete = reader.errors.is_empty();

        reader.note_harmless_errors();

        // An open override for this model stands in for an empty Override box.
        let is_override_box_empty = self.get(TextBox::Override).trim().is_empty();
        let open_override =
            open_document.filter(|document| is_override_for(document, &question) && is_override_box_empty);
        let uses_open_override = open_override.is_some();
        if let Some(document) = open_override {
            match override_value(document) {
                Ok(value) => question.capability_override = value,
                Err(_) => is_complete = false,
            }
        }

        let question = if is_complete { Some(question) } else { None };
        FormReading { question, errors: reader.errors, uses_open_override }
    }
}

fn is_override_for(document: &Document, question: &Question) -> bool {
    !document.is_catalog() && document.find(&question.task_choice().scope()).is_some()
}

/// Parses boxes, and collects their errors.
struct FormReader<'a> {
    form: &'a QuestionForm,
    errors: BTreeMap<TextBox, Shown>,
}

impl FormReader<'_> {
    fn read_question(&mut self) -> Question {
        let mut question = self.form.question.clone();
        question.config = self.read(TextBox::Config, parse_user_json);
        question.extra_params = self.read(TextBox::ExtraParams, parse_user_json);
        question.custom.config = self.read(TextBox::AgentConfig, parse_user_json);
        question.custom.extra_params = self.read(TextBox::AgentExtraParams, parse_user_json);
        question.options.temperature = self.read(TextBox::Temperature, parse_number);
        question.options.top_p = self.read(TextBox::TopP, parse_number);
        question.options.max_output_tokens = self.read(TextBox::MaxOutputTokens, parse_whole_number);
        question.claims = self.read(TextBox::Claims, inspect::parse_claims);
        question.capability_override =
            self.read(TextBox::Override, |text| override_value(&Document::new(text)));
        question
    }

    /// Collects the errors that are shown under their box, but leave the question answerable.
    fn note_harmless_errors(&mut self) {
        // A body that can't be read has filled in nothing.
        self.read(TextBox::Chat, parse_chat_body);
        // For an override that is JSON but no valid entry, the answer is that Eigent rejects it.
        self.read(TextBox::Override, |text| match override_error(&Document::new(text)) {
            Some(error) => Err(error),
            None => Ok(()),
        });
    }

    /// Returns the default for a box that is empty or has an error. Only a box's first error is kept.
    fn read<T: Default, E: AsRef<str>>(
        &mut self,
        text_box: TextBox,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> T {
        let text = self.form.get(text_box);
        if text.trim().is_empty() {
            return T::default();
        }
        match parse(text) {
            Ok(value) => value,
            Err(why) => {
                self.errors.entry(text_box).or_insert(Shown::new(why));
                T::default()
            }
        }
    }
}

fn parse_chat_body(text: &str) -> Result<Option<Question>, String> {
    let body = parse_user_json(text)?;
    if body.is_null() {
        return Ok(None);
    }
    Ok(Some(Question::from_chat(&body)?))
}

/// Takes a decimal comma too.
fn parse_number(text: &str) -> Result<Option<f64>, &'static str> {
    match text.trim().replace(',', ".").parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(Some(number)),
        _ => Err("Type a number, such as 0.2."),
    }
}

/// Takes `32,000` and `32_000` too.
fn parse_whole_number(text: &str) -> Result<Option<u64>, &'static str> {
    match text.trim().replace([',', '_'], "").parse() {
        Ok(number) => Ok(Some(number)),
        Err(_) => Err("Type a whole number, such as 4096."),
    }
}
