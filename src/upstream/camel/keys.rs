//! Lists the top-level keys of a model's configuration that each of CAMEL's clients, or the SDK behind it,
//! knows. The lists come from the SDKs' function signatures and from CAMEL's source.
//!
//! CAMEL is the Python library that sends Eigent's requests, with a client for each kind of provider. Chat
//! Completions and Responses are OpenAI's two APIs.

/// OpenAI's SDK takes these on both Chat Completions and Responses.
pub const OPENAI: &[&str] = &[
    "metadata",
    "parallel_tool_calls",
    "prompt_cache_key",
    "safety_identifier",
    "service_tier",
    "store",
    "stream",
    "stream_options",
    "temperature",
    "tool_choice",
    "tools",
    "top_logprobs",
    "top_p",
    "user",
    "extra_headers",
    "extra_query",
    "extra_body",
    "timeout",
];

/// OpenAI's SDK also takes these on Chat Completions.
pub const OPENAI_CHAT: &[&str] = &[
    "audio",
    "frequency_penalty",
    "function_call",
    "functions",
    "logit_bias",
    "logprobs",
    "max_completion_tokens",
    "max_tokens",
    "modalities",
    "n",
    "prediction",
    "presence_penalty",
    "reasoning_effort",
    "response_format",
    "seed",
    "stop",
    "verbosity",
    "web_search_options",
];

/// OpenAI's SDK also takes these on Responses.
pub const OPENAI_RESPONSES: &[&str] = &[
    "background",
    "conversation",
    "include",
    "instructions",
    "max_output_tokens",
    "max_tool_calls",
    "previous_response_id",
    "prompt",
    "reasoning",
    "text",
    "truncation",
];

/// CAMEL removes these before it calls Responses.
pub const REMOVED_FOR_RESPONSES: &[&str] = &["n", "response_format", "stream_options"];

/// The models, by exact name, for which OpenAI's client removes [`REMOVED_FOR_O_SERIES`].
pub const O_SERIES: &[&str] = &["o1", "o1-mini", "o1-preview", "o3", "o3-mini", "o3-pro", "o4-mini"];

/// OpenAI's client removes these sampling settings for the models in [`O_SERIES`].
pub const REMOVED_FOR_O_SERIES: &[&str] = &[
    "temperature",
    "top_p",
    "presence_penalty",
    "frequency_penalty",
    "logprobs",
    "top_logprobs",
    "logit_bias",
];

/// DeepSeek's client removes these for `deepseek-reasoner`.
pub const REMOVED_FOR_REASONER: &[&str] = &["logprobs", "top_logprobs"];

/// Mistral's SDK takes these. Any other key fails the call.
pub const MISTRAL: &[&str] = &[
    "temperature",
    "top_p",
    "max_tokens",
    "stream",
    "stop",
    "random_seed",
    "metadata",
    "response_format",
    "tools",
    "tool_choice",
    "presence_penalty",
    "frequency_penalty",
    "n",
    "prediction",
    "parallel_tool_calls",
    "prompt_mode",
    "safe_prompt",
];

/// Anthropic's client sends these, and silently drops any other key.
pub const ANTHROPIC: &[&str] = &[
    "max_tokens",
    "temperature",
    "top_p",
    "top_k",
    "stop_sequences",
    "metadata",
    "thinking",
    "output_config",
    "tool_choice",
    "extra_headers",
    "extra_body",
    "stream",
    "cache_control",
];

/// The client for Bedrock's Converse sends these, and silently drops any other key.
pub const CONVERSE: &[&str] = &[
    "max_tokens",
    "temperature",
    "top_p",
    "top_k",
    "stop",
    "reasoning_effort",
    "tools",
    "tool_choice",
    "stream",
    "cache_control",
];
