//! A question as it is typed, and reading it.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::base::redact::Shown;
use crate::catalog::check::{override_error, override_value, typed_value};
use crate::catalog::document::Document;
use crate::tools::inspect::{self, Question};
use crate::upstream::eigent::Scope;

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
    MaxOutputTokens,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct QuestionForm {
    /// Every input that is not a [`TextBox`].
    pub question: Question,
    texts: BTreeMap<TextBox, String>,
    /// A claim belongs to its model, and must not turn up in another's answer.
    claims: BTreeMap<Scope, String>,
}

/// What a form says.
#[derive(Default)]
pub struct FormReading {
    /// `None` if a box cannot be read.
    pub question: Option<Question>,
    pub errors: BTreeMap<TextBox, Shown>,
    /// The override comes from the open document, and not from its box.
    pub uses_open_override: bool,
}

impl QuestionForm {
    /// Starts afresh with this question. Claims stay with their models.
    pub fn fill(&mut self, question: &Question) {
        let custom = &question.custom;
        let has_members = |value: &Value| value.as_object().is_none_or(|members| !members.is_empty());
        let own = [
            (TextBox::Override, &question.capability_override),
            (TextBox::Config, &question.config),
            (TextBox::ExtraParams, &question.extra_params),
        ];
        // An agent's empty object is not inherited from its task, unlike a null.
        let agents =
            [(TextBox::AgentConfig, &custom.config), (TextBox::AgentExtraParams, &custom.extra_params)];
        let set = own.into_iter().filter(|(_, value)| has_members(value)).chain(agents);
        self.texts = set
            .filter(|(_, value)| !value.is_null())
            .map(|(which, value)| (which, format!("{value:#}")))
            .collect();
        self.question = question.clone();
    }

    fn scope(&self) -> Scope {
        Scope::new(&self.question.platform, &self.question.model)
    }

    pub fn text(&mut self, which: TextBox) -> &mut String {
        match which {
            TextBox::Claims => self.claims.entry(self.scope()).or_default(),
            _ => self.texts.entry(which).or_default(),
        }
    }

    pub fn get(&self, which: TextBox) -> &str {
        let text =
            if which == TextBox::Claims { self.claims.get(&self.scope()) } else { self.texts.get(&which) };
        text.map_or("", String::as_str)
    }

    pub fn is_blank(&self) -> bool {
        self.question.platform.trim().is_empty() && self.question.model.trim().is_empty()
    }

    /// How many of the settings behind the disclosure are in use.
    pub fn settings_in_use(&self) -> usize {
        let question = &self.question;
        // A tried override has a tab of its own, so it isn't hidden here.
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

    pub fn reset_settings(&mut self) {
        let Question { platform, model, base, effort, .. } = self.question.clone();
        let parameters = self.get(TextBox::Config).to_owned();
        self.fill(&Question { base, effort, ..Question::new(&platform, &model) });
        *self.text(TextBox::Config) = parameters;
    }

    /// Leaves a box that cannot be read as it is.
    pub fn add_claim(&mut self, key: &str, value: &str) {
        let text = self.text(TextBox::Claims);
        let known = text
            .trim()
            .trim_start_matches('{')
            .trim_end_matches('}')
            .trim()
            .trim_end_matches(',');
        let added = format!("{{ {known}{}{key}: {value} }}", if known.is_empty() { "" } else { ", " });
        if inspect::claims(&added).is_ok() {
            *text = added;
        }
    }

    /// A whole body fills the inputs and is then forgotten, keys and all. Returns whether it did.
    pub fn take_chat_body(&mut self) -> bool {
        let read = Some(self.get(TextBox::Chat))
            .filter(|text| !text.is_empty())
            .and_then(|text| chat(text).ok());
        read.flatten().map(|question| self.fill(&question)).is_some()
    }

    /// `open` is the open document, which counts if it is an override for this model.
    pub fn read(&self, open: Option<&Document>) -> FormReading {
        let mut reader = FormReader { form: self, errors: BTreeMap::new() };
        let mut question = self.question.clone();
        question.config = reader.read(TextBox::Config, typed_value);
        question.extra_params = reader.read(TextBox::ExtraParams, typed_value);
        question.custom.config = reader.read(TextBox::AgentConfig, typed_value);
        question.custom.extra_params = reader.read(TextBox::AgentExtraParams, typed_value);
        question.options.temperature = reader.read(TextBox::Temperature, number);
        question.options.top_p = reader.read(TextBox::TopP, number);
        question.options.max_output_tokens = reader.read(TextBox::MaxOutputTokens, |text| {
            text.trim()
                .replace([',', '_'], "")
                .parse()
                .map(Some)
                .map_err(|_| "Type a whole number, such as 4096.")
        });
        question.claims = reader.read(TextBox::Claims, inspect::claims);
        question.capability_override =
            reader.read(TextBox::Override, |text| override_value(&Document::new(text)));
        let mut is_whole = reader.errors.is_empty();
        // These errors leave the question whole.
        reader.read(TextBox::Chat, chat);
        reader.read(TextBox::Override, |text| override_error(&Document::new(text)).map_or(Ok(()), Err));

        let applies = |document: &&Document| {
            !document.is_catalog()
                && document.find(&question.selection().scope()).is_some()
                && self.get(TextBox::Override).trim().is_empty()
        };
        let open = open.filter(applies);
        if let Some(document) = open {
            let value = override_value(document);
            is_whole &= value.is_ok();
            question.capability_override = value.unwrap_or_default();
        }
        FormReading {
            question: is_whole.then_some(question),
            errors: reader.errors,
            uses_open_override: open.is_some(),
        }
    }
}

struct FormReader<'a> {
    form: &'a QuestionForm,
    errors: BTreeMap<TextBox, Shown>,
}

impl FormReader<'_> {
    fn read<T: Default, E: AsRef<str>>(&mut self, which: TextBox, parse: impl Fn(&str) -> Result<T, E>) -> T {
        let text = self.form.get(which);
        if text.trim().is_empty() {
            return T::default();
        }
        parse(text).unwrap_or_else(|why| {
            self.errors.entry(which).or_insert(Shown::new(why));
            T::default()
        })
    }
}

fn chat(text: &str) -> Result<Option<Question>, String> {
    let body = Some(typed_value(text)?).filter(|body| !body.is_null());
    body.map(|body| Question::from_chat(&body).map_err(str::to_owned)).transpose()
}

fn number(text: &str) -> Result<Option<f64>, &'static str> {
    let number = text
        .trim()
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite());
    number.map(Some).ok_or("Type a number, such as 0.2.")
}
