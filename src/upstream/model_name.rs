//! Reads model names. Hosts put routes, regions, owners, dates and tags around a model's own name, and the
//! functions here take those off. They also tell what a name says about its model, such as whether it can
//! chat.

/// Removes the regions and routes that one of LiteLLM's ids has between its provider and its model.
/// For example, `eu/responses/gpt-5` becomes `gpt-5`.
pub fn without_route(mut name: &str) -> &str {
    const ROUTES: [&str; 7] =
        ["chat_completions", "responses", "converse", "converse_like", "invoke", "o_series", "gpt5_series"];

    while let Some((first, rest)) = name.split_once('/')
        && (is_region(first) || ROUTES.contains(&first))
    {
        name = rest;
    }
    name
}

/// Whether a part of a name is a region, such as `eu` or AWS's `us-east-1`.
fn is_region(part: &str) -> bool {
    const NAMED_REGIONS: [&str; 10] =
        ["us", "eu", "au", "jp", "ca", "us-gov", "apac", "global", "global-standard", "*"];
    const AWS_AREAS: [&str; 9] = ["us", "eu", "ap", "sa", "ca", "il", "me", "af", "mx"];

    let area = part.split('-').next().unwrap_or_default();
    let is_aws_region = AWS_AREAS.contains(&area) && part.ends_with(|c: char| c.is_ascii_digit());
    is_aws_region || NAMED_REGIONS.contains(&part)
}

/// Removes a date from the end of a name. A provider answers as `gpt-5-2025-08-07` when it was asked for
/// `gpt-5`.
pub fn without_date(name: &str) -> &str {
    /// The ways to write a date, with `0` for any digit.
    const DATE_SHAPES: [&str; 2] = ["-0000-00-00", "-00000000"];

    for shape in DATE_SHAPES {
        let date_start = name.len().saturating_sub(shape.len());
        let Some((stem, ending)) = name.split_at_checked(date_start) else { continue };
        let ending_shape = ending.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
        if ending_shape.eq(shape.bytes()) {
            return stem;
        }
    }
    name
}

/// The model's own name in lower case, without what a host adds to it: an owner, a region, a version, a tag,
/// a fine-tune's id or a date. For example, `OpenAI/GPT-5-2025-08-07` becomes `gpt-5`.
pub fn plain_spelling(name: &str) -> String {
    let name = without_owner(name.trim()).to_lowercase();
    // Most names have none of the punctuation that the other additions need.
    if !name.contains(['.', ':', '@']) {
        return without_date(&name).to_owned();
    }

    let name = without_fine_tune(&name);
    let name = without_bedrock_parts(name);
    // Vertex AI writes a version after an `@`.
    let name = part_before(name, "@");
    match name.split_once(':') {
        Some((name, tag)) => with_size_from_tag(without_date(name), tag),
        None => without_date(name).to_owned(),
    }
}

/// The text before the first `separator`, or all of it if there is none.
fn part_before<'a>(text: &'a str, separator: &str) -> &'a str {
    match text.split_once(separator) {
        Some((before, _)) => before,
        None => text,
    }
}

/// Removes everything up to the last slash, such as the `meta-llama/` of `meta-llama/Llama-4`.
fn without_owner(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// The model that a fine-tune was made from. OpenAI writes `ft:gpt-4o:acme::id`, and Azure writes
/// `gpt-4o.ft-id`.
fn without_fine_tune(name: &str) -> &str {
    match name.strip_prefix("ft:") {
        Some(rest) => part_before(rest, ":"),
        None => part_before(name, ".ft-"),
    }
}

/// Removes the region, maker and version that Bedrock adds, as in `us.anthropic.claude-opus-4-6-v1`.
fn without_bedrock_parts(name: &str) -> &str {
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

    let mut model = name;
    while let Some((first, rest)) = model.split_once('.')
        && (is_region(first) || MAKERS.contains(&first))
    {
        model = rest;
    }
    let had_bedrock_prefix = model != name;
    without_bedrock_version(model, had_bedrock_prefix)
}

/// Removes an ending such as `-v1:0` or `-1:0`. After Bedrock's prefix, a bare `-v1` is removed too.
fn without_bedrock_version(model: &str, had_bedrock_prefix: bool) -> &str {
    let Some((stem, ending)) = model.rsplit_once('-') else { return model };
    let is_version = match ending.trim_start_matches('v').split_once(':') {
        Some((major, minor)) => is_one_digit(major) && is_one_digit(minor),
        // Without Bedrock's prefix, an ending like `-v3` is part of the name, as in `deepseek-v3`.
        None => had_bedrock_prefix && ending.strip_prefix('v').is_some_and(is_one_digit),
    };
    if is_version { stem } else { model }
}

fn is_one_digit(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9'])
}

/// Adds the size in a tag to the name, so that Ollama's `gpt-oss:20b` becomes `gpt-oss-20b`.
fn with_size_from_tag(name: &str, tag: &str) -> String {
    /// Tags that only say how the same model is served.
    const SERVING_TAGS: [&str; 7] = ["latest", "cloud", "free", "nitro", "floor", "online", "exacto"];

    if SERVING_TAGS.contains(&tag) {
        return name.to_owned();
    }
    // A quantisation may follow the size, as in `20b-q4`.
    let size = part_before(tag, "-");
    format!("{name}-{size}")
}

/// The major and minor version in a GPT model's [`plain_spelling`], such as `(5, 4)` for `gpt-5.4-mini`.
pub fn gpt_version(name: &str) -> Option<(u8, u8)> {
    let version = part_before(name.strip_prefix("gpt-")?, "-");
    let (major, minor) = version.split_once('.').unwrap_or((version, "0"));
    // Azure's `gpt-35-turbo` isn't version 35.
    if major.len() > 1 {
        return None;
    }
    Some((major.parse().ok()?, minor.parse().ok()?))
}

/// Whether a name in lower case has the model `base` in it as whole words, and so seems to be a deployment of
/// it. `acme-gpt-6-luna` has `gpt-6-luna` in it, but `gpt-5.4` doesn't have `gpt-5`, and `ratio3` doesn't
/// have `o3`.
pub fn contains_base_name(name: &str, base: &str) -> bool {
    // A single letter or digit would be a word of many unrelated names.
    if base.len() <= 1 {
        return false;
    }
    for (start, _) in name.match_indices(base) {
        let before = &name[..start];
        let after = &name[start + base.len()..];
        let starts_word = !before.ends_with(char::is_alphanumeric);
        let ends_word = !after.starts_with(|c: char| c.is_alphanumeric() || c == '.');
        if starts_word && ends_word {
            return true;
        }
    }
    false
}

/// Whether the name is that of a model for embeddings, speech, pictures or the like. This is for cases where
/// nothing but the name says what a model is for.
pub fn is_non_chat_model(name: &str) -> bool {
    #[rustfmt::skip]
    const NON_CHAT_WORDS: &[&str] = &[
        // Search and moderation.
        "embed", "embedding", "embeddings", "voyage", "rerank", "reranker", "moderation",
        // Speech.
        "whisper", "tts", "transcribe", "realtime",
        // Pictures and video.
        "dall-e", "gpt-image", "chatgpt-image", "flash-image", "pro-image", "imagen", "flux",
        "sora", "sora-2", "veo",
        // Plain completion of text.
        "davinci-002", "davinci-003", "babbage-002", "turbo-instruct",
    ];

    // With a hyphen on both sides of every word, only whole words match: `pittsburgh` has no `tts`.
    let hyphenated = name.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let padded = format!("-{hyphenated}-");
    NON_CHAT_WORDS.iter().any(|word| padded.contains(&format!("-{word}-")))
}

/// Whether a name in lower case is that of one of OpenAI's models, other than the open `gpt-oss`.
pub fn is_openai_model(name: &str) -> bool {
    const PREFIXES: [&str; 5] = ["gpt-", "o1", "o3", "o4", "codex"];
    PREFIXES.iter().any(|prefix| name.starts_with(prefix)) && !name.starts_with("gpt-oss")
}

/// The message for a model whose name [`is_home_path`].
pub const HOME_PATH_MESSAGE: &str = "Eigent rejects a model whose name has a path in a home folder. \
    Serve it under another name, with --served-model-name in vLLM or --alias in llama.cpp.";

/// Whether a name holds a path in someone's home folder, such as `/home/ann/qwen.gguf`. Eigent rejects such a
/// name.
pub fn is_home_path(name: &str) -> bool {
    if !name.contains(['/', '\\']) {
        return false;
    }
    let name = name.to_lowercase();
    name.contains("~/")
        || name.contains("~\\")
        || has_user_folder(&name, "/home/", '/')
        || has_user_folder(&name, "/users/", '/')
        || has_user_folder(&name, ":\\users\\", '\\')
}

/// Whether `path` has the folder `parent`, followed by a user's name and a `separator`.
fn has_user_folder(path: &str, parent: &str, separator: char) -> bool {
    /// Folders that Eigent doesn't count as someone's home.
    const SHARED_FOLDERS: [&str; 3] = ["shared", "public", "node"];

    for (start, _) in path.match_indices(parent) {
        let after_parent = &path[start + parent.len()..];
        let Some((user, _)) = after_parent.split_once(separator) else { continue };
        if !user.is_empty() && !SHARED_FOLDERS.contains(&user) {
            return true;
        }
    }
    false
}
