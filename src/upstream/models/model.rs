//! What is known about one model: the efforts that it takes, and whether it needs the Responses API rather
//! than Chat Completions. A model's "maker" is the company that trained it, and others may serve it too.
//!
//! The facts come from Modelcap's built-in table, or from the `[[model]]` rows of a team's `modelcap.toml`.

use serde::Deserialize;

use crate::base::text::join;
use crate::upstream::eigent::Effort;
use crate::upstream::model_name::{gpt_version, is_non_chat_model, plain_spelling};

/// A GPT that isn't in the table counts as a "later GPT" if its version is above this one, 5.6.
const LAST_VERSION_BEFORE_LATER_GPTS: (u8, u8) = (5, 6);

/// What a model does with an effort that it doesn't have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OtherEfforts {
    Rejected,
    Ignored,
}

/// When a model has to be called through Responses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NeedsResponses {
    /// On Chat Completions it rejects tools that come with an effort.
    ForTools(ToolsWithoutEffort),
    /// It has no Chat Completions at all.
    Always,
}

/// What tools do on Chat Completions when no effort comes with them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ToolsWithoutEffort {
    Work,
    /// They fail on OpenAI, and reports differ for Azure.
    DisputedOnAzure,
    #[default]
    Fail,
}

/// The facts about one model, from the built-in table or from a team's rows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ModelFacts {
    pub name: String,
    /// Other names for the same model.
    pub spellings: Vec<String>,
    pub maker: Option<String>,
    /// The efforts that it takes, in ascending order. Empty if it takes none, and `None` if that isn't known.
    pub efforts: Option<Vec<Effort>>,
    /// The efforts that only some sources give it. A new catalog entry doesn't send them.
    pub disputed: Vec<Effort>,
    /// The effort that the provider uses when it is sent none.
    pub default: Option<Effort>,
    pub other_efforts: Option<OtherEfforts>,
    pub needs_responses: Option<NeedsResponses>,
    /// Whether the server remembers a task's earlier turns on Responses. With `None`, what is usual for the
    /// platform is assumed.
    pub keeps_responses: Option<bool>,
    /// Where these facts are from.
    pub sources: Vec<String>,
    /// The date on which the sources were read.
    pub checked: Option<String>,
    /// Whether `efforts` holds on every platform. That is so if a team stated it, because a team knows its
    /// own servers. The built-in facts hold only where the maker serves the model.
    pub efforts_hold_anywhere: bool,
    /// Whether `needs_responses` holds on every platform, by the same rule.
    pub transports_hold_anywhere: bool,
}

impl ModelFacts {
    /// What is assumed about a GPT that is newer than the built-in table: like the newest ones in it, it
    /// takes tools only on Responses. `None` if `name` isn't such a chat model.
    pub(super) fn later_gpt(name: &str) -> Option<Self> {
        let name = plain_spelling(name);
        let version = gpt_version(&name)?;
        if version <= LAST_VERSION_BEFORE_LATER_GPTS || is_non_chat_model(&name) {
            return None;
        }
        Some(Self {
            name,
            maker: Some("OpenAI".to_owned()),
            needs_responses: Some(NeedsResponses::ForTools(ToolsWithoutEffort::Fail)),
            ..Self::default()
        })
    }

    /// The efforts that a new entry may send. Empty if there are none, or none that is certain.
    pub fn certain_efforts(&self) -> &[Effort] {
        self.efforts.as_deref().unwrap_or_default()
    }

    /// Whether it is known, and undisputed, that the model takes no effort at all.
    pub fn takes_no_effort(&self) -> bool {
        self.efforts.as_ref().is_some_and(Vec::is_empty) && self.disputed.is_empty()
    }

    /// The platforms on which the model's maker serves it, as Eigent's settings name them.
    pub fn maker_platforms(&self) -> &'static [&'static str] {
        match self.maker.as_deref().unwrap_or_default() {
            // These are open-weight models, which others serve.
            "OpenAI" if self.name.starts_with("gpt-oss") => &[],
            "OpenAI" => &["openai", "azure"],
            "Anthropic" => &["anthropic"],
            "Google" => &["gemini"],
            "xAI" => &["grok"],
            "DeepSeek" => &["deepseek"],
            "Qwen" => &["tongyi-qianwen"],
            "Z.ai" => &["z.ai"],
            "Moonshot" => &["moonshot"],
            "Mistral" => &["mistral"],
            _ => &[],
        }
    }

    /// True for Claude on Azure. Azure serves it over Anthropic's protocol, which Eigent's `azure` platform
    /// doesn't speak.
    pub fn is_out_of_reach_on(&self, platform: &str) -> bool {
        platform == "azure" && self.maker.as_deref() == Some("Anthropic")
    }

    /// Whether the platform is that of another maker, who serves only its own models there.
    pub fn is_foreign_to(&self, platform: &str) -> bool {
        const SINGLE_MAKER_PLATFORMS: [&str; 8] =
            ["openai", "anthropic", "gemini", "grok", "deepseek", "z.ai", "moonshot", "mistral"];

        let maker_platforms = self.maker_platforms();
        let maker_serves_it_elsewhere = !maker_platforms.is_empty() && !maker_platforms.contains(&platform);
        maker_serves_it_elsewhere && SINGLE_MAKER_PLATFORMS.contains(&platform)
    }

    /// The efforts in words, such as "low, medium and high (max is disputed)".
    pub fn efforts_text(&self) -> String {
        let Some(efforts) = &self.efforts else {
            return "not known".to_owned();
        };
        if self.disputed.is_empty() {
            return if efforts.is_empty() { "none".to_owned() } else { join(efforts) };
        }

        let certain = if efforts.is_empty() { "not known".to_owned() } else { join(efforts) };
        let verb = if self.disputed.len() == 1 { "is" } else { "are" };
        format!("{certain} ({} {verb} disputed)", join(&self.disputed))
    }

    /// The sources and their date in words, such as "pi-ai and LiteLLM, 2026-12-30".
    pub fn sources_text(&self) -> String {
        match &self.checked {
            Some(date) => format!("{}, {date}", join(&self.sources)),
            None => join(&self.sources),
        }
    }
}
