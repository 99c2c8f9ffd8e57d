//! Finds a model's own name inside the longer one that a host gives it. For example, [`plain_spelling`] turns
//! Bedrock's `us.anthropic.claude-opus-4-6-v1` into `claude-opus-4-6`.

mod clues;
mod home_path;

pub use clues::{contains_base_name, gpt_version, is_non_chat_model, is_openai_model};
pub use home_path::{HOME_PATH_MESSAGE, is_home_path};

/// The model's own name in lower case, without what a host adds to it: an owner, a region, a version, a tag,
/// a fine-tune's id or a date. For example, `OpenAI/GPT-5-2025-08-07` becomes `gpt-5`.
pub fn plain_spelling(name: &str) -> String {
    let name = without_owner(name.trim()).to_lowercase();
    // This is a shortcut for most names. Each addition below, other than a date, has one of these marks.
    if !name.contains(['.', ':', '@']) {
        return without_date(&name).to_owned();
    }

    let name = without_fine_tune(&name);
    let name = without_bedrock_parts(name);
    // Vertex AI writes a version after an `@`.
    let name = part_before(name, "@");
    // A tag follows a colon, as in Ollama's `gpt-oss:20b`.
    match name.split_once(':') {
        Some((name, tag)) => with_size_from_tag(without_date(name), tag),
        None => without_date(name).to_owned(),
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

    let Some((stem, ending)) = model.rsplit_once('-') else { return model };
    let had_prefix = model != name;
    // Without Bedrock's prefix, an ending like `v3` is part of the name, as in `deepseek-v3`.
    let is_version = is_full_version(ending) || (had_prefix && is_short_version(ending));
    if is_version { stem } else { model }
}

/// Whether `ending` is like `v1:0` or `1:0`.
fn is_full_version(ending: &str) -> bool {
    let numbers = ending.trim_start_matches('v').split_once(':');
    numbers.is_some_and(|(major, minor)| is_one_digit(major) && is_one_digit(minor))
}

/// Whether `ending` is like `v1`.
fn is_short_version(ending: &str) -> bool {
    ending.strip_prefix('v').is_some_and(is_one_digit)
}

fn is_one_digit(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9'])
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

/// Removes what the gateway LiteLLM allows between a provider and its model: regions, and routes, which say
/// how to call the model. For example, `eu/responses/gpt-5` becomes `gpt-5`.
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

/// The text before the first `separator`, or all of it if there is none.
fn part_before<'a>(text: &'a str, separator: &str) -> &'a str {
    match text.split_once(separator) {
        Some((before, _)) => before,
        None => text,
    }
}
