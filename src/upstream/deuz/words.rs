//! Deuz's closed sets of words, spelt as the SDK spells them.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

/// `with ALL` adds the list of variants, for the sets that a person chooses from.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident with ALL { $($variant:ident = $word:literal),+ $(,)? }) => {
        words! { $(#[$doc])* $name { $($variant = $word),+ } }

        impl $name {
            pub const ALL: [Self; [$($word),+].len()] = [$(Self::$variant),+];
        }
    };
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum $name { $(#[serde(rename = $word)] $variant),+ }

        impl $name {
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }
        }

        impl Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}

words! {
    /// A step of the effort scale, weakest first.
    Level with ALL { Low = "low", Medium = "medium", High = "high", Xhigh = "xhigh", Max = "max" }
}

words! {
    /// What a call may ask for: a level, or no reasoning.
    Effort with ALL {
        None = "none", Low = "low", Medium = "medium", High = "high", Xhigh = "xhigh", Max = "max",
    }
}

impl Effort {
    pub fn level(self) -> Option<Level> {
        Level::ALL.get((self as usize).checked_sub(1)?).copied()
    }
}

words! {
    /// The provider API that carries a call.
    Protocol with ALL {
        Anthropic = "anthropic", Chat = "chat_completions", Responses = "responses", Native = "native",
    }
}

words! {
    /// How an id found its row.
    Match { Exact = "exact", Family = "family", Fallback = "fallback" }
}

words! {
    /// Which of Anthropic's two effort fields a model takes.
    EffortWire { BudgetTokens = "budget_tokens", OutputConfig = "output_config" }
}

words! {
    /// The request field that carries an effort.
    Field {
        OutputConfig = "output_config.effort",
        BudgetTokens = "thinking.budget_tokens",
        Flat = "reasoning_effort",
        Nested = "reasoning.effort",
        ThinkingLevel = "thinkingConfig.thinkingLevel",
        ThinkingBudget = "thinkingConfig.thinkingBudget",
    }
}

impl Field {
    /// The tokens that stand for a level, on the two fields that take a number.
    pub fn budget(self, level: Level) -> Option<u64> {
        match self {
            Self::BudgetTokens => Some([4000, 10_000, 24_000, 48_000, 48_000][level as usize]),
            Self::ThinkingBudget => Some([4096, 12_288, 24_576, 32_768, 32_768][level as usize]),
            _ => None,
        }
    }
}

words! {
    /// What the effort `none` becomes.
    EffortNone {
        ModelDefault = "model-default",
        Send = "send",
        Disabled = "thinking-disabled",
        BetweenTools = "thinking-between-tools",
        Lowest = "lowest",
        Omit = "omit",
    }
}

words! {
    /// A fact that a row's source may leave open.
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

words! {
    /// A yes or no that may not be known.
    Support { Supported = "supported", Unsupported = "unsupported", Unknown = "unknown" }
}

impl From<Option<bool>> for Support {
    fn from(known: Option<bool>) -> Self {
        known.map_or(Self::Unknown, |yes| if yes { Self::Supported } else { Self::Unsupported })
    }
}

words! {
    /// Where a model is in its life.
    Status { Stable = "stable", Preview = "preview", Deprecated = "deprecated", Unknown = "unknown" }
}

words! {
    /// When a model thinks.
    ThinkingMode {
        Always = "always", Default = "default", OptIn = "opt-in", Never = "never", Unknown = "unknown",
    }
}

words! {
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

words! {
    /// What the SDK does with `temperature` and `topP`.
    Handling { Sent = "sent", Stripped = "stripped", StrippedWhileThinking = "stripped-while-thinking" }
}

words! {
    /// Which sampling values the provider takes.
    Accepted { Any = "any", DefaultsOnly = "defaults-only", None = "none", Unknown = "unknown" }
}

words! {
    /// How the provider caches prompts.
    CacheMode {
        Breakpoints = "breakpoints", CachedContent = "cached-content",
        Implicit = "implicit", Unknown = "unknown",
    }
}

words! {
    /// How a model reports that it declines to answer.
    Refusal { StopReason = "stop-reason", Unknown = "unknown" }
}

words! {
    /// How a structured call gets its object.
    Mode with ALL { Auto = "auto", Json = "json", Tool = "tool" }
}

words! {
    /// How long a prompt stays cached.
    PromptCaching with ALL { Auto = "auto", OneHour = "auto-1h" }
}

words! {
    /// In alphabetical order, by which warnings are sorted.
    WarningKind {
        Clamped = "clamped-setting", UnknownModel = "unknown-model", Unsupported = "unsupported-setting",
    }
}

words! {
    /// What a warning is about, also in alphabetical order.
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

words! {
    /// Why a call stops before anything is sent.
    Reason { ToolsInStructuredCall = "tools-in-structured-call", WrongProtocol = "tools-on-wrong-protocol" }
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
