//! Reads `causes.toml`, which has each cause's label, the sentence for the customer, and general advice.
//!
//! A [`Diagnosis`] says why a customer's task fails: a cause, perhaps a detail that narrows it, and perhaps
//! the request field at fault. Each cause has one main row, and later rows replace single keys of it:
//!
//! ```toml
//! [[row]]
//! cause = "unsupported_effort"
//! label = "The effort is rejected"
//! why = "{who} rejects {effort} for {model}."
//!
//! [[row]]
//! cause = "unsupported_effort"
//! detail = "unexplained"
//! why = "What we have so far doesn't show why {effort} is rejected for {model}."
//! ```
//!
//! Texts are templates, with *gaps* such as `{model}` that are filled in from the diagnosis.

use std::sync::LazyLock;

use serde::Deserialize;

use super::cause::Cause;
use super::detail::Detail;
use super::diagnosis::{Diagnosis, RejectedBy};
use super::fix::{FixCost, FixQuality, MissingInfo};
use crate::base::redact::Shown;
use crate::system::installation::CATALOG_VARIABLE;
use crate::upstream::camel::AZURE_RESPONSES_VERSION;
use crate::upstream::eigent::request::Config;

/// How a reply refers to the Model Parameters box.
pub const PARAMETERS_BOX_PHRASE: &str = "the model's Model Parameters (JSON) in Eigent's settings";

const CAUSES_TOML: &str = include_str!("causes.toml");

/// The parsed file. It would be empty if the file didn't parse, but a test shows that it does.
static TABLE: LazyLock<Table> = LazyLock::new(|| toml::from_str(CAUSES_TOML).unwrap_or_default());

/// The whole of `causes.toml`.
#[derive(Default, Deserialize)]
struct Table {
    #[serde(rename = "row")]
    rows: Vec<Row>,
    /// The template for each [`NamedAdvice`], by its name in snake case.
    named: foldhash::HashMap<String, String>,
}

/// One `[[row]]`. A key that it leaves out is taken from an earlier row that applies.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    cause: Cause,
    /// If this is set, the row applies only to a diagnosis with this detail.
    detail: Option<Detail>,
    /// If this isn't empty, the row applies only to a diagnosis about one of these request fields.
    #[serde(default)]
    fields: Vec<String>,
    label: Option<String>,
    why: Option<String>,
    advice: Option<Vec<Advice>>,
    asks: Option<Vec<MissingInfo>>,
    depends_on_catalog: Option<bool>,
}

impl Row {
    fn applies_to(&self, diagnosis: &Diagnosis) -> bool {
        let field = diagnosis.field.as_deref().unwrap_or_default();
        let fits_detail = self.detail.as_ref().is_none_or(|detail| *detail == diagnosis.detail);
        let fits_field = self.fields.is_empty() || self.fields.iter().any(|listed| listed == field);
        self.cause == diagnosis.cause && fits_detail && fits_field
    }
}

/// A fix that is offered without knowing the customer's setup. It is either a text or an edit to their Model
/// Parameters.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Advice {
    /// The template of what to tell the customer. If it is set, the edits below are ignored.
    pub text: Option<String>,
    /// The keys to remove from Model Parameters. Each is a template, so it may be `{field}`.
    pub remove: Vec<String>,
    /// If this is set, the keys in `remove` are renamed to it instead of being removed.
    pub rename_to: Option<String>,
    /// The keys to set in Model Parameters, with their values.
    pub set: Config,
    /// How much of what the customer asked for the advice gives them.
    pub quality: FixQuality,
    /// What the advice costs the customer.
    pub cost: FixCost,
    /// Whether it is offered even if a fix was found in the customer's setup.
    pub always: bool,
    /// Whether `text` is about Model Parameters, which an old Eigent lacks.
    pub in_parameters: bool,
    pub when: Condition,
}

/// When a piece of advice applies. Every field that is set has to match.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    /// Who rejected the task.
    pub by: Option<RejectedBy>,
    /// The platform that the model has to be on.
    pub platform: Option<String>,
    /// A platform that the model must not be on.
    pub not_platform: Option<String>,
    /// Whether the customer sent the catalog that Eigent reads, and the model's names are sure.
    pub has_catalog_and_sure_names: Option<bool>,
    /// Whether the customer sent a list of their interrupted tasks.
    pub has_journal: Option<bool>,
    /// Whether the model may take an effort, going by the table of models.
    pub may_take_effort: Option<bool>,
}

/// Advice that the search for a fix picks by name. Each has its text under `[named]` in `causes.toml`.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum NamedAdvice {
    RenameDeployment,
    UseCompatiblePlatform,
    PlainName,
    RemoveOverride,
    ChooseThinkingModel,
    NothingToChange,
    UseTheMenu,
    CustomAgent,
    Codex,
    NewMessage,
    RemoveVariable,
}

impl Diagnosis {
    /// The cause in a few words, for a badge.
    pub fn label(&self) -> &'static str {
        self.look_up(|row| row.label.as_deref()).unwrap_or_default()
    }

    /// The first sentence of the reply, which says what goes wrong.
    pub fn why(&self, model: Option<&str>) -> Shown {
        let template = self.look_up(|row| row.why.as_deref()).unwrap_or_default();
        self.fill_template(template, model)
    }

    pub fn advice(&self) -> &'static [Advice] {
        self.look_up(|row| row.advice.as_deref()).unwrap_or_default()
    }

    /// What to ask the customer for if their setup gives no fix.
    pub fn asks(&self) -> &'static [MissingInfo] {
        self.look_up(|row| row.asks.as_deref()).unwrap_or_default()
    }

    /// Whether another catalog could end the trouble.
    pub fn depends_on_catalog(&self) -> bool {
        self.look_up(|row| row.depends_on_catalog).unwrap_or_default()
    }

    /// The text of this advice, with its gaps filled.
    pub fn named_advice(&self, advice: NamedAdvice, model: Option<&str>) -> Shown {
        let name: &str = advice.into();
        let template = TABLE.named.get(name).map(String::as_str).unwrap_or_default();
        self.fill_template(template, model)
    }

    /// Fills the gaps of a template, such as `{model}`. Any other braces, as in a JSON example,
    /// stay as they are.
    ///
    /// It makes only one pass, so that braces in a customer's name are never taken for a gap.
    pub fn fill_template(&self, template: &str, model: Option<&str>) -> Shown {
        let mut parts = template.split('{');
        let mut text = parts.next().unwrap_or_default().to_owned();

        for after_brace in parts {
            let is_at_start = text.is_empty();
            if let Some((gap, rest)) = after_brace.split_once('}')
                && let Some(value) = self.gap_value(gap, model, is_at_start)
            {
                text.push_str(&value);
                text.push_str(rest);
            } else {
                text.push('{');
                text.push_str(after_brace);
            }
        }
        Shown::new(text)
    }

    /// The text for the gap with this name. `None` if there is no such gap.
    fn gap_value(&self, gap: &str, model: Option<&str>, is_at_start: bool) -> Option<String> {
        let value = match gap {
            "who" if self.rejected_by == Some(RejectedBy::Gateway) => "Your gateway".to_owned(),
            "who" => "The provider".to_owned(),
            "model" => match model {
                Some(model) => Shown::name(model).to_string(),
                None if is_at_start => "This model".to_owned(),
                None => "this model".to_owned(),
            },
            "field" => self.field.as_deref().unwrap_or("the setting that the error names").to_owned(),
            "effort" => match &self.effort {
                Some(effort) => format!("the effort {effort}"),
                None => "the selected effort".to_owned(),
            },
            "platform" => match &self.platform {
                Some(platform) => format!("\"{platform}\""),
                None => "of that name".to_owned(),
            },
            "parameters" => PARAMETERS_BOX_PHRASE.to_owned(),
            "variable" => CATALOG_VARIABLE.to_owned(),
            "api_version" => self.api_version_to_advise().to_owned(),
            _ => return None,
        };
        Some(value)
    }

    /// The later of the Azure API version that the error asks for and the one that Responses needs, which
    /// serves for every older model too. Versions start with a date, so they can be compared as text.
    fn api_version_to_advise(&self) -> &str {
        match self.limit.as_deref() {
            Some(asked_version) if asked_version > AZURE_RESPONSES_VERSION => asked_version,
            _ => AZURE_RESPONSES_VERSION,
        }
    }

    /// The value of one key, from the last row that applies to this diagnosis and has that key.
    fn look_up<T>(&self, read_key: impl Fn(&'static Row) -> Option<T>) -> Option<T> {
        TABLE.rows.iter().rev().filter(|row| row.applies_to(self)).find_map(read_key)
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_cause_and_every_named_advice_has_its_words() {
        toml::from_str::<Table>(CAUSES_TOML).unwrap();

        for &cause in Cause::VARIANTS {
            let diagnosis = Diagnosis { cause, ..Diagnosis::default() };
            assert!(!diagnosis.label().is_empty(), "{cause:?}");
            assert!(diagnosis.why(None).ends_with('.'), "{cause:?}");
        }
        for &advice in NamedAdvice::VARIANTS {
            assert!(Diagnosis::default().named_advice(advice, None).ends_with('.'), "{advice:?}");
        }
    }

    #[test]
    fn no_gap_is_left_unfilled() {
        let gap = crate::base::text::regex(r"\{[a-z_]+\}");
        for template in all_templates() {
            assert!(!gap.is_match(&Diagnosis::default().fill_template(template, None)), "{template}");
        }
    }

    fn all_templates() -> Vec<&'static String> {
        let mut templates: Vec<_> = TABLE.named.values().collect();
        for row in &TABLE.rows {
            if let Some(why) = &row.why {
                templates.push(why);
            }
            if let Some(all_advice) = &row.advice {
                templates.extend(all_advice.iter().filter_map(|advice| advice.text.as_ref()));
            }
        }
        templates
    }
}
