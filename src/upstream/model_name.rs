//! The one reader of model names: what stands around the model in one, and what it says of the model.

/// What follows a provider in one of LiteLLM's ids, without the regions and routes in front of the name.
pub fn without_route(mut name: &str) -> &str {
    const ROUTES: [&str; 7] =
        ["chat_completions", "responses", "converse", "converse_like", "invoke", "o_series", "gpt5_series"];
    while let Some((_, rest)) = name
        .split_once('/')
        .filter(|(first, _)| is_region(first) || ROUTES.contains(first))
    {
        name = rest;
    }
    name
}

fn is_region(segment: &str) -> bool {
    const NAMED: [&str; 10] =
        ["us", "eu", "au", "jp", "ca", "us-gov", "apac", "global", "global-standard", "*"];
    let area = segment.split('-').next().unwrap_or_default();
    let is_aws = matches!(area, "us" | "eu" | "ap" | "sa" | "ca" | "il" | "me" | "af" | "mx")
        && segment.ends_with(|c: char| c.is_ascii_digit());
    is_aws || NAMED.contains(&segment)
}

/// A provider echoes `gpt-5-2025-08-07` when it was asked for `gpt-5`.
pub fn undated(name: &str) -> &str {
    for shape in ["-0000-00-00", "-00000000"] {
        let Some((stem, end)) = name.split_at_checked(name.len().saturating_sub(shape.len())) else {
            continue;
        };
        let digits_as_zero = end.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
        if digits_as_zero.eq(shape.bytes()) {
            return stem;
        }
    }
    name
}

/// In lower case, and without what a host adds: an owner, a region, a version, a tag, a fine-tune's id or a date.
pub fn plain_spelling(name: &str) -> String {
    let name = without_owner(name.trim()).to_lowercase();
    if !name.contains(['.', ':', '@']) {
        return undated(&name).to_owned();
    }
    let name = without_bedrocks_parts(without_fine_tune(&name));
    let name = name.split_once('@').map_or(name, |(name, _vertex_version)| name);
    match name.split_once(':') {
        Some((name, tag)) => with_tag(undated(name), tag),
        None => undated(name).to_owned(),
    }
}

/// OpenAI writes `ft:gpt-4o:acme::id`, and Azure `gpt-4o.ft-id`.
fn without_fine_tune(name: &str) -> &str {
    match name.strip_prefix("ft:") {
        Some(rest) => rest.split_once(':').map_or(rest, |(base, _)| base),
        None => name.split_once(".ft-").map_or(name, |(base, _)| base),
    }
}

/// Bedrock writes `us.anthropic.claude-opus-4-6-v1`, or ends a name in `-v1:0` or `-1:0`.
fn without_bedrocks_parts(name: &str) -> &str {
    const MAKERS: [&str; 13] = [
        "openai",
        "anthropic",
        "amazon",
        "meta",
        "mistral",
        "cohere",
        "deepseek",
        "qwen",
        "google",
        "xai",
        "zai",
        "moonshot",
        "moonshotai",
    ];
    let mut rest = name;
    while let Some((first, after)) = rest.split_once('.')
        && (is_region(first) || MAKERS.contains(&first))
    {
        rest = after;
    }
    let Some((stem, end)) = rest.rsplit_once('-') else { return rest };
    let is_digit = |part: &str| matches!(part.as_bytes(), [b'0'..=b'9']);
    let is_version = match end.trim_start_matches('v').split_once(':') {
        Some((major, minor)) => is_digit(major) && is_digit(minor),
        // Without Bedrock's maker in front, it is part of a name such as `deepseek-v3`.
        None => rest != name && end.strip_prefix('v').is_some_and(is_digit),
    };
    if is_version { stem } else { rest }
}

/// Ollama's `gpt-oss:20b` is `gpt-oss-20b`. Other tags only say how the same model is served.
fn with_tag(name: &str, tag: &str) -> String {
    const SAME_MODEL: [&str; 7] = ["latest", "cloud", "free", "nitro", "floor", "online", "exacto"];
    let size = tag.split_once('-').map_or(tag, |(size, _quantisation)| size);
    if SAME_MODEL.contains(&tag) { name.to_owned() } else { format!("{name}-{size}") }
}

/// `(5, 4)` for the plain spelling `gpt-5.4-mini`. Azure's `gpt-35-turbo` has none.
pub fn gpt_version(name: &str) -> Option<(u8, u8)> {
    let version = name.strip_prefix("gpt-")?.split('-').next()?;
    let (major, minor) = version.split_once('.').unwrap_or((version, "0"));
    if major.len() > 1 {
        return None;
    }
    Some((major.parse().ok()?, minor.parse().ok()?))
}

fn without_owner(name: &str) -> &str {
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
        dall-e gpt-image chatgpt-image sora-2 davinci-002 davinci-003 babbage-002 turbo-instruct veo imagen voyage sora flux flash-image pro-image";
    has_word(name, WORDS)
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
pub const HOME_PATH: &str = "Eigent rejects a model whose name has a path in a home folder. Serve it under another \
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
