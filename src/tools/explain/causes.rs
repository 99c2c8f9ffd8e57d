//! `causes.toml`: what each cause is called, what the customer is told, and the advice that needs no setup.

use std::sync::LazyLock;

use serde::Deserialize;

use super::finding::{Cause, Detail, Diagnosis, RejectedBy};
use super::fix::{Harm, Merit, Missing};
use crate::base::redact::Shown;
use crate::system::installation::CATALOG_VARIABLE;
use crate::upstream::camel::AZURE_RESPONSES_VERSION;
use crate::upstream::eigent::request::Config;

pub const PARAMETERS: &str = "the model's Model Parameters (JSON) in Eigent's settings";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    cause: Cause,
    detail: Option<Detail>,
    /// The fields that it is for, if not any.
    #[serde(default)]
    fields: Vec<String>,
    label: Option<String>,
    why: Option<String>,
    advice: Option<Vec<Advice>>,
    asks: Option<Vec<Missing>>,
    depends_on_catalog: Option<bool>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Advice {
    pub text: Option<String>,
    pub remove: Vec<String>,
    pub rename_to: Option<String>,
    pub set: Config,
    pub merit: Merit,
    pub harm: Harm,
    /// It is offered beside a fix that was found in their setup too.
    pub always: bool,
    pub in_parameters: bool,
    pub when: Condition,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    pub by: Option<RejectedBy>,
    pub platform: Option<String>,
    pub not_platform: Option<String>,
    pub has_catalog: Option<bool>,
    pub has_journal: Option<bool>,
    pub may_reason: Option<bool>,
}

#[derive(Default, Deserialize)]
struct Table {
    row: Vec<Row>,
    named: foldhash::HashMap<String, String>,
}

const SOURCE: &str = include_str!("causes.toml");

/// A test shows that it parses.
static TABLE: LazyLock<Table> = LazyLock::new(|| toml::from_str(SOURCE).unwrap_or_default());

/// Advice that the search for a fix ends in.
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
    /// From the rows for its detail or field, or else from that of its cause.
    fn look_up<T>(&self, key: impl Fn(&'static Row) -> Option<T>) -> Option<T> {
        let field = self.field.clone().unwrap_or_default();
        let fits = |row: &&Row| {
            row.cause == self.cause
                && row.detail.as_ref().is_none_or(|detail| *detail == self.detail)
                && (row.fields.is_empty() || row.fields.contains(&field))
        };
        TABLE.row.iter().rev().filter(fits).find_map(key)
    }

    pub fn label(&self) -> &'static str {
        self.look_up(|row| row.label.as_deref()).unwrap_or_default()
    }

    pub fn why(&self, model: Option<&str>) -> Shown {
        self.filled(self.look_up(|row| row.why.as_deref()).unwrap_or_default(), model)
    }

    pub fn advice(&self) -> &'static [Advice] {
        self.look_up(|row| row.advice.as_deref()).unwrap_or_default()
    }

    /// What to ask for where their setup gives no fix.
    pub fn asks(&self) -> &'static [Missing] {
        self.look_up(|row| row.asks.as_deref()).unwrap_or_default()
    }

    /// Whether another catalog could end it.
    pub fn depends_on_catalog(&self) -> bool {
        self.look_up(|row| row.depends_on_catalog).unwrap_or_default()
    }

    pub fn named_advice(&self, name: NamedAdvice, model: Option<&str>) -> Shown {
        self.filled(TABLE.named.get(<&str>::from(name)).map_or("", String::as_str), model)
    }

    /// The gaps are filled in one pass, so that braces in a customer's name stay text.
    pub fn filled(&self, template: &str, model: Option<&str>) -> Shown {
        // The version that Responses needs serves for every model before it too.
        let api_version = self.limit.as_deref().filter(|asked| **asked > *AZURE_RESPONSES_VERSION);
        let effort = self
            .effort
            .as_ref()
            .map_or("the selected effort".to_owned(), |it| format!("the effort {it}"));
        let value = |gap: &str, is_first: bool| {
            Some(match gap {
                "who" if self.rejected_by == Some(RejectedBy::Gateway) => "Your gateway".to_owned(),
                "who" => "The provider".to_owned(),
                "model" => model
                    .map_or(if is_first { "This model" } else { "this model" }.to_owned(), |it| {
                        Shown::name(it).to_string()
                    }),
                "field" => self.field.as_deref().unwrap_or("the setting that the error names").to_owned(),
                "effort" => effort.clone(),
                "platform" => self
                    .platform
                    .as_ref()
                    .map_or("of that name".to_owned(), |it| format!("\"{it}\"")),
                "parameters" => PARAMETERS.to_owned(),
                "variable" => CATALOG_VARIABLE.to_owned(),
                "api_version" => api_version.unwrap_or(AZURE_RESPONSES_VERSION).to_owned(),
                _ => return None,
            })
        };
        let mut parts = template.split('{');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part
                .split_once('}')
                .and_then(|(gap, rest)| Some((value(gap, text.is_empty())?, rest)))
            {
                Some((value, rest)) => text.extend([&*value, rest]),
                None => text.extend(["{", part]),
            }
        }
        Shown::new(text)
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_cause_and_every_named_advice_has_its_words() {
        toml::from_str::<Table>(SOURCE).map(drop).unwrap();
        for &cause in Cause::VARIANTS {
            let finding = Diagnosis { cause, ..Diagnosis::default() };
            assert!(!finding.label().is_empty() && finding.why(None).ends_with('.'), "{cause:?}");
        }
        for &name in NamedAdvice::VARIANTS {
            assert!(Diagnosis::default().named_advice(name, None).ends_with('.'), "{name:?}");
        }
    }

    #[test]
    fn no_gap_is_left_unfilled() {
        let gap = crate::base::text::regex(r"\{[a-z_]+\}");
        let advice = TABLE
            .row
            .iter()
            .flat_map(|row| row.advice.iter().flatten())
            .filter_map(|it| it.text.as_ref());
        for template in TABLE
            .row
            .iter()
            .filter_map(|row| row.why.as_ref())
            .chain(advice)
            .chain(TABLE.named.values())
        {
            assert!(!gap.is_match(&Diagnosis::default().filled(template, None)), "{template}");
        }
    }
}
