//! Telling a model's name from what surrounds it in these files.

use serde_json::Value;

use crate::base::redact;

/// A value that the file itself states.
pub(super) fn text(value: &Value) -> Option<&str> {
    value.as_str().map(str::trim).filter(|text| !text.is_empty() && !text.starts_with("os.environ/"))
}

/// Where a model is expected, files also have URLs, ARNs with an account in them, and local paths.
pub(super) fn is_model_name(name: &str) -> bool {
    let is_place = name.starts_with(['/', '.', '~'])
        || ["\\", ":/", "arn:", "projects/"].iter().any(|mark| name.contains(mark));
    !name.is_empty()
        && !is_place
        && !name.contains(['*', '$'])
        && !name.contains("os.environ/")
        && redact::credential_spans(name).is_empty()
}

/// For lists that do not say what a model is for.
pub(super) fn is_no_chat_model(name: &str) -> bool {
    const WORDS: [&str; 10] = [
        "embed",
        "embedding",
        "embeddings",
        "rerank",
        "reranker",
        "whisper",
        "tts",
        "transcribe",
        "moderation",
        "realtime",
    ];
    let name = name.to_ascii_lowercase();
    ["dall-e", "gpt-image", "sora-"].iter().any(|start| name.starts_with(start))
        || name.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| WORDS.contains(&word))
}

/// Whether a LiteLLM `mode` is one that Eigent can talk to.
pub(super) fn is_chat_mode(mode: &str) -> bool {
    matches!(mode, "chat" | "responses")
}

/// What follows a provider in one of LiteLLM's ids, without the regions and routes in front of the name.
pub(super) fn without_route(mut name: &str) -> &str {
    const ROUTES: [&str; 6] = ["responses", "converse", "converse_like", "invoke", "o_series", "gpt5_series"];
    while let Some((_, rest)) =
        name.split_once('/').filter(|(first, _)| is_region(first) || ROUTES.contains(first))
    {
        name = rest;
    }
    name
}

fn is_region(segment: &str) -> bool {
    let area = segment.split('-').next().unwrap_or_default();
    let is_aws = matches!(area, "us" | "eu" | "ap" | "sa" | "ca" | "il" | "me" | "af" | "mx")
        && segment.ends_with(|c: char| c.is_ascii_digit());
    is_aws || matches!(segment, "us" | "eu" | "us-gov" | "apac" | "global" | "global-standard" | "*")
}

/// Eigent's own platform for a provider, as the lists spell it.
pub(super) fn platform(provider: &str) -> Option<&'static str> {
    Some(match provider {
        "openai" => "openai",
        "azure" | "azure-cognitive-services" => "azure",
        "anthropic" => "anthropic",
        "gemini" | "google" => "gemini",
        "bedrock" => "aws-bedrock",
        "bedrock_converse" | "amazon-bedrock" => "aws-bedrock-converse",
        "openrouter" => "openrouter",
        "deepseek" => "deepseek",
        "mistral" => "mistral",
        "minimax" => "minimax",
        "moonshot" | "moonshotai" => "moonshot",
        "zai" | "zhipuai" => "zhipuai",
        "dashscope" | "alibaba" => "tongyi-qianwen",
        "ollama" | "ollama_chat" => "ollama",
        "lm_studio" | "lmstudio" => "lmstudio",
        "sambanova" => "samba-nova",
        "qianfan" => "qianfan",
        "vllm" | "hosted_vllm" => "vllm",
        "sglang" => "sglang",
        _ => return None,
    })
}
