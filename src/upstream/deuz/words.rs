//! The Deuz SDK's fixed sets of words, as enums. The string after each variant is the SDK's spelling, which
//! is used in JSON and by `Display`. `with ALL` adds a constant `ALL` that lists the variants.
//!
//! Deuz is a TypeScript library that calls models, and has a table with a row for each model that it knows.
//! "Level" is Deuz's own word for an effort other than `none`.

use super::word_enum::word_enum;

word_enum! {
    /// A step of the effort scale, weakest first.
    Level with ALL {
        Low = "low",
        Medium = "medium",
        High = "high",
        Xhigh = "xhigh",
        Max = "max",
    }
}

word_enum! {
    /// The effort that a call may ask for: a level, or `none` for no reasoning.
    Effort with ALL {
        None = "none",
        Low = "low",
        Medium = "medium",
        High = "high",
        Xhigh = "xhigh",
        Max = "max",
    }
}

impl Effort {
    /// The level of the same name. The effort `none` has no level.
    pub fn level(self) -> Option<Level> {
        match self {
            Self::None => None,
            Self::Low => Some(Level::Low),
            Self::Medium => Some(Level::Medium),
            Self::High => Some(Level::High),
            Self::Xhigh => Some(Level::Xhigh),
            Self::Max => Some(Level::Max),
        }
    }
}

word_enum! {
    /// The provider API that carries a call.
    Protocol with ALL {
        Anthropic = "anthropic",
        Chat = "chat_completions",
        Responses = "responses",
        /// Gemini's own API.
        Native = "native",
    }
}

impl Protocol {
    /// The API's own name.
    pub fn label(self) -> &'static str {
        match self {
            Self::Anthropic => "Messages",
            Self::Chat => "Chat Completions",
            Self::Responses => "Responses",
            Self::Native => "Gemini native",
        }
    }
}

word_enum! {
    /// Which row of the SDK's table a model id matched.
    Match {
        /// The model has a row of its own.
        Exact = "exact",
        /// The model got the shared row for Claude 5 and later.
        Family = "family",
        /// The model got the row for unknown models.
        Fallback = "fallback",
    }
}

word_enum! {
    /// Which of Anthropic's two effort fields a model takes.
    EffortWire {
        BudgetTokens = "budget_tokens",
        OutputConfig = "output_config",
    }
}

word_enum! {
    /// The request field that carries an effort.
    Field {
        AnthropicEffort = "output_config.effort",
        AnthropicBudget = "thinking.budget_tokens",
        ChatEffort = "reasoning_effort",
        ResponsesEffort = "reasoning.effort",
        GeminiLevel = "thinkingConfig.thinkingLevel",
        GeminiBudget = "thinkingConfig.thinkingBudget",
    }
}

impl Field {
    /// The number of thinking tokens that is sent for a level. `None` if this field takes the level's name.
    pub fn budget(self, level: Level) -> Option<u64> {
        match self {
            Self::AnthropicBudget => Some(match level {
                Level::Low => 4000,
                Level::Medium => 10_000,
                Level::High => 24_000,
                Level::Xhigh | Level::Max => 48_000,
            }),
            Self::GeminiBudget => Some(match level {
                Level::Low => 4096,
                Level::Medium => 12_288,
                Level::High => 24_576,
                Level::Xhigh | Level::Max => 32_768,
            }),
            _ => None,
        }
    }
}

word_enum! {
    /// What the SDK does when a call asks for the effort `none`.
    EffortNone {
        /// It sends nothing, so the model does what it does by default.
        ModelDefault = "model-default",
        /// It sends the word `none`.
        Send = "send",
        /// It sets Anthropic's `thinking.type` to `disabled`.
        Disabled = "thinking-disabled",
        /// It sets Anthropic's `thinking.type` to `between_tools`.
        BetweenTools = "thinking-between-tools",
        /// It sends the model's lowest level.
        Lowest = "lowest",
        /// It sends nothing, and warns.
        Omit = "omit",
    }
}

word_enum! {
    /// A fact about a model that the provider's documentation may leave open.
    Feature with ALL {
        Tools = "tools",
        Vision = "vision",
        Reasoning = "reasoning",
        StructuredOutput = "structuredOutput",
        Caching = "caching",
        NativePdf = "nativePdf",
        Audio = "audio",
        ContextWindow = "contextWindow",
    }
}

impl Feature {
    pub fn label(self) -> &'static str {
        match self {
            Self::Tools => "Tools",
            Self::Vision => "Vision",
            Self::Reasoning => "Reasoning",
            Self::StructuredOutput => "Structured output",
            Self::Caching => "Caching",
            Self::NativePdf => "Native PDF",
            Self::Audio => "Audio",
            Self::ContextWindow => "Context window",
        }
    }
}

word_enum! {
    /// Whether a model supports something.
    Support {
        Supported = "supported",
        Unsupported = "unsupported",
        Unknown = "unknown",
    }
}

impl From<Option<bool>> for Support {
    fn from(is_supported: Option<bool>) -> Self {
        match is_supported {
            Some(true) => Self::Supported,
            Some(false) => Self::Unsupported,
            None => Self::Unknown,
        }
    }
}

word_enum! {
    /// A model's release status.
    Status {
        Stable = "stable",
        Preview = "preview",
        Deprecated = "deprecated",
        Unknown = "unknown",
    }
}

word_enum! {
    /// When a model thinks.
    ThinkingMode {
        Always = "always",
        /// It thinks unless the call turns that off.
        Default = "default",
        /// It thinks only if the call asks for it.
        OptIn = "opt-in",
        Never = "never",
        Unknown = "unknown",
    }
}

word_enum! {
    /// How reasoning is carried into the next turn.
    Replay {
        ThinkingBlocks = "thinking-blocks",
        EncryptedReasoning = "encrypted-reasoning",
        ThoughtSignatures = "thought-signatures",
        ReasoningContent = "reasoning-content",
        None = "none",
        Unknown = "unknown",
    }
}

word_enum! {
    /// What the SDK does with the sampling options, `temperature` and `topP`.
    Handling {
        Sent = "sent",
        Stripped = "stripped",
        StrippedWhileThinking = "stripped-while-thinking",
    }
}

word_enum! {
    /// Which values of `temperature` and `topP` the provider takes.
    Accepted {
        Any = "any",
        DefaultsOnly = "defaults-only",
        None = "none",
        Unknown = "unknown",
    }
}

word_enum! {
    /// How the provider caches prompts.
    CacheMode {
        Breakpoints = "breakpoints",
        CachedContent = "cached-content",
        Implicit = "implicit",
        Unknown = "unknown",
    }
}

word_enum! {
    /// How a model reports that it declines to answer.
    Refusal {
        StopReason = "stop-reason",
        Unknown = "unknown",
    }
}

word_enum! {
    /// How a structured call, which asks for an object rather than text, gets its object.
    Mode with ALL {
        /// The SDK chooses one of the other two.
        Auto = "auto",
        /// The request has a JSON schema for the answer.
        Json = "json",
        /// The model is forced to call a tool that takes the object.
        Tool = "tool",
    }
}

word_enum! {
    /// How long a prompt stays cached.
    PromptCaching with ALL {
        Auto = "auto",
        OneHour = "auto-1h",
    }
}

word_enum! {
    /// The kind of a call's warning. Keep the words in alphabetical order, because warnings are sorted by
    /// kind.
    WarningKind {
        Clamped = "clamped-setting",
        UnknownModel = "unknown-model",
        Unsupported = "unsupported-setting",
    }
}

word_enum! {
    /// The option that a warning is about. Keep these in alphabetical order too.
    Setting {
        Capabilities = "capabilities",
        Effort = "effort",
        MaxOutputTokens = "maxOutputTokens",
        Mode = "mode",
        PromptCaching = "promptCaching",
        Temperature = "temperature",
        ToolChoice = "toolChoice",
        TopP = "topP",
    }
}

word_enum! {
    /// Why the SDK rejects a call before anything is sent.
    Reason {
        ToolsInStructuredCall = "tools-in-structured-call",
        /// The model takes tools only on another protocol.
        WrongProtocol = "tools-on-wrong-protocol",
    }
}
