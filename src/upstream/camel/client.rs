//! Which client CAMEL picks for a platform.

/// The OpenAI-style interface that Eigent asks a client for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    Chat,
    Responses,
}

/// Clients that behave alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    /// OpenAI's own, which removes sampling settings for the o-series.
    OpenAi,
    Azure,
    /// OpenAI's SDK on both interfaces.
    Compatible,
    /// Takes an `api_mode`, but always calls Chat Completions.
    AlwaysChat,
    /// As [`Self::AlwaysChat`], and it moves `thinking` into `extra_body`.
    DeepSeek,
    /// Calls Chat Completions, and cannot be made with any `api_mode`.
    ChatOnly,
    Anthropic,
    Mistral,
    Converse,
    /// CAMEL has a client, but what it does is not established.
    Untried,
    /// CAMEL has no client of this name.
    Unknown,
}

const CLIENTS: [(Client, &[&str]); 11] = [
    (Client::OpenAi, &["openai"]),
    (Client::Azure, &["azure"]),
    (
        Client::Compatible,
        &[
            "openai-compatible-model",
            "openrouter",
            "tongyi-qianwen",
            "minimax",
            "zhipuai",
            "aws-bedrock",
            "qianfan",
            "ollama",
            "vllm",
            "lmstudio",
        ],
    ),
    (Client::AlwaysChat, &["gemini", "moonshot"]),
    (Client::DeepSeek, &["deepseek"]),
    (Client::ChatOnly, &["samba-nova", "sglang"]),
    (Client::Anthropic, &["anthropic"]),
    (Client::Mistral, &["mistral"]),
    (Client::Converse, &["aws-bedrock-converse"]),
    // Eigent's settings offer none of the rest.
    (
        Client::Compatible,
        &[
            "aihubmix",
            "aiml",
            "amd",
            "atlascloud",
            "avian",
            "cerebras",
            "cometapi",
            "crynux",
            "groq",
            "lingyiwanwu",
            "modelscope",
            "nebius",
            "netmind",
            "novita",
            "nvidia",
            "orcarouter",
            "ppio",
            "siliconflow",
            "together",
            "volcano",
        ],
    ),
    (Client::Untried, &["cohere", "function-gemma", "internlm", "litellm", "reka", "watsonx", "xai"]),
];

/// Every name for which CAMEL has a client, those of Eigent's settings first.
pub fn known_platforms() -> impl Iterator<Item = &'static str> {
    CLIENTS.into_iter().flat_map(|(_, platforms)| platforms).copied()
}

impl Client {
    /// CAMEL neither trims nor lowercases the name.
    pub fn of(platform: &str) -> Self {
        let found = CLIENTS.iter().find(|(_, platforms)| platforms.contains(&platform));
        found.map_or(Self::Unknown, |(client, _)| *client)
    }

    /// Whether asking it for Responses leads to a call of Responses.
    pub fn has_responses(self) -> bool {
        matches!(self, Self::OpenAi | Self::Azure | Self::Compatible)
    }

    /// The class whose constructor ends up with an `api_mode` that it does not take.
    pub(super) fn refuses_api_mode(self) -> Option<&'static str> {
        match self {
            Self::ChatOnly => Some("OpenAI"),
            Self::Anthropic => Some("Anthropic"),
            Self::Mistral => Some("BaseModelBackend"),
            _ => None,
        }
    }
}
