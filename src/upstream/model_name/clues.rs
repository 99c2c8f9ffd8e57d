//! Tells what a name alone says about its model. For example, `gpt-5.4-mini` is one of OpenAI's models and
//! has the version `(5, 4)`, and `whisper-1` can't chat.

/// The major and minor version in a GPT model's `plain_spelling`, such as `(5, 4)` for `gpt-5.4-mini`.
pub fn gpt_version(name: &str) -> Option<(u8, u8)> {
    let version = name.strip_prefix("gpt-")?.split('-').next()?;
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
