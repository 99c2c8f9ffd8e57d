//! The one reader of model names: what stands around the model in one, and what it says of the model.

/// What follows a provider in one of LiteLLM's ids, without the regions and routes in front of the name.
pub fn without_route(mut name: &str) -> &str {
    const ROUTES: [&str; 7] =
        ["chat_completions", "responses", "converse", "converse_like", "invoke", "o_series", "gpt5_series"];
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

/// A provider echoes `gpt-5-2025-08-07` when it was asked for `gpt-5`.
pub fn undated(name: &str) -> &str {
    let cut = |shape: &str| {
        let (stem, date) = name.split_at_checked(name.len().checked_sub(shape.len())?)?;
        (date.replace(|c: char| c.is_ascii_digit(), "0") == shape).then_some(stem)
    };
    cut("-0000-00-00").or_else(|| cut("-00000000")).unwrap_or(name)
}

/// Without an owner in front, or a tag or a date behind.
pub fn bare(name: &str) -> &str {
    undated(without_owner(name).split(':').next().unwrap_or_default())
}

/// In lower case, and without what a route adds: an owner, Bedrock's region, maker and version, or a date.
pub fn plain_spelling(name: &str) -> String {
    const MAKERS: [&str; 8] =
        ["openai", "anthropic", "amazon", "meta", "mistral", "cohere", "deepseek", "qwen"];
    let name = without_owner(name.trim()).to_lowercase();
    let mut rest = &*name;
    while let Some((_, after)) =
        rest.split_once('.').filter(|(first, _)| is_region(first) || MAKERS.contains(first))
    {
        rest = after;
    }
    let is_version = |end: &str| {
        end.trim_start_matches('v').split(':').all(|part| part.len() == 1 && part.parse::<u8>().is_ok())
    };
    let unversioned = rest
        .rsplit_once('-')
        .filter(|(_, end)| end.contains(':') && is_version(end))
        .map_or(rest, |(start, _)| start);
    undated(unversioned.split('@').next().unwrap_or_default()).to_owned()
}

pub fn without_owner(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// Whether a normalised name seems to be a deployment of `base`: `acme-gpt-6-luna` of `gpt-6-luna`, but not `gpt-5.4`
/// of `gpt-5`, nor `ratio3` of `o3`.
pub fn names_base(name: &str, base: &str) -> bool {
    let stands_alone = |(at, _): (usize, &str)| {
        !name[..at].ends_with(char::is_alphanumeric)
            && !name[at + base.len()..].starts_with(|c: char| c.is_alphanumeric() || c == '.')
    };
    base.len() > 1 && name.match_indices(base).any(stands_alone)
}

/// For embeddings, speech, pictures and the like, where nothing but the name says what a model is for.
pub fn is_no_chat_model(name: &str) -> bool {
    const WORDS: &str = "embed embedding embeddings rerank reranker whisper tts transcribe moderation realtime \
        dall-e gpt-image chatgpt-image sora-2 davinci-002 davinci-003 babbage-002 turbo-instruct veo imagen voyage sora flux";
    has_word(name, WORDS)
}

/// OpenAI serves its Codex and Pro models on Responses alone.
pub fn is_for_responses_only(openai_name: &str) -> bool {
    has_word(openai_name, "codex pro")
}

/// For a normalised name.
pub fn is_openais(name: &str) -> bool {
    ["gpt-", "o1", "o3", "o4", "codex"].iter().any(|start| name.starts_with(start))
        && !name.starts_with("gpt-oss")
}

/// Only whole words count: `pittsburgh` has no `tts`.
fn has_word(name: &str, words: &str) -> bool {
    let parted =
        format!("-{}-", name.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "-"));
    words.split(' ').any(|word| parted.contains(&format!("-{word}-")))
}

/// Why Eigent refuses a model for which [`is_home_path`] holds.
pub const HOME_PATH: &str = "Eigent refuses a model whose name has a path in a home folder. Serve it under another \
    name, with --served-model-name in vLLM or --alias in llama.cpp.";

pub fn is_home_path(name: &str) -> bool {
    if !name.contains(['/', '\\']) {
        return false;
    }
    let name = name.to_lowercase();
    let is_someones = |start: &str, separator: char| {
        name.match_indices(start)
            .filter_map(|(at, _)| name[at + start.len()..].split_once(separator))
            .any(|(user, _)| !["", "shared", "public", "node"].contains(&user))
    };
    name.contains("~/")
        || name.contains("~\\")
        || is_someones("/home/", '/')
        || is_someones("/users/", '/')
        || is_someones(":\\users\\", '\\')
}
