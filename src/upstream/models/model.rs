//! What is known of one model.

use serde::Deserialize;

use crate::base::text::join;
use crate::upstream::eigent::Effort;

/// What the model does with an effort that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OtherEfforts {
    Rejected,
    Ignored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NeedsResponses {
    ForTools(ToolsWithoutEffort),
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Model {
    pub name: String,
    pub spellings: Vec<String>,
    pub maker: Option<String>,
    /// Ascending. Empty if it takes none, and `None` if that is not known.
    pub efforts: Option<Vec<Effort>>,
    /// Only some sources have these. A new entry does not send them.
    pub disputed: Vec<Effort>,
    pub default: Option<Effort>,
    pub other_efforts: Option<OtherEfforts>,
    pub needs_responses: Option<NeedsResponses>,
    /// Set only where the platform's usual answer is wrong.
    pub keeps_responses: Option<bool>,
    pub sources: Vec<String>,
    /// The date on which the sources were read.
    pub checked: Option<String>,
    /// A team knows its own servers. The built-in rules hold only where the maker serves the model.
    pub efforts_hold_anywhere: bool,
    pub transports_hold_anywhere: bool,
}

impl Model {
    /// A GPT that is newer than the table. Like the newest in it, it takes tools only on Responses.
    pub(super) fn later_gpt(name: String) -> Self {
        Self {
            name,
            maker: Some("OpenAI".to_owned()),
            needs_responses: Some(NeedsResponses::ForTools(ToolsWithoutEffort::Fail)),
            ..Self::default()
        }
    }

    /// The efforts that a new entry may send. Empty if there are none, or none that is certain.
    pub fn certain_efforts(&self) -> &[Effort] {
        self.efforts.as_deref().unwrap_or_default()
    }

    pub fn takes_no_effort(&self) -> bool {
        self.efforts.as_ref().is_some_and(Vec::is_empty) && self.disputed.is_empty()
    }

    /// The platforms on which its maker serves it, as Eigent's settings name them.
    pub fn own_platforms(&self) -> &'static [&'static str] {
        match self.maker.as_deref().unwrap_or_default() {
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

    /// Azure serves Claude over Anthropic's protocol, which the `azure` platform does not speak.
    pub fn is_out_of_reach_on(&self, platform: &str) -> bool {
        platform == "azure" && self.maker.as_deref() == Some("Anthropic")
    }

    /// Whether the platform is that of another maker, who serves only its own models there.
    pub fn is_foreign_to(&self, platform: &str) -> bool {
        const SINGLE_MAKERS: [&str; 8] =
            ["openai", "anthropic", "gemini", "grok", "deepseek", "z.ai", "moonshot", "mistral"];
        let own = self.own_platforms();
        !own.is_empty() && !own.contains(&platform) && SINGLE_MAKERS.contains(&platform)
    }

    /// "low, medium and high (max is disputed)".
    pub fn efforts_text(&self) -> String {
        let verb = if self.disputed.len() == 1 { "is" } else { "are" };
        match (self.efforts.as_deref(), &self.disputed[..]) {
            (None, _) => "not known".to_owned(),
            (Some([]), []) => "none".to_owned(),
            (Some([]), disputed) => format!("not known ({} {verb} disputed)", join(disputed)),
            (Some(efforts), []) => join(efforts),
            (Some(efforts), disputed) => format!("{} ({} {verb} disputed)", join(efforts), join(disputed)),
        }
    }

    /// "pi-ai and LiteLLM, 2026-12-30".
    pub fn sources_text(&self) -> String {
        match &self.checked {
            Some(date) => format!("{}, {date}", join(&self.sources)),
            None => join(&self.sources),
        }
    }
}
