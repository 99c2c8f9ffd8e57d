//! Which of Deuz's providers and protocols stands for one of Eigent's platforms.

use super::Question;
use super::fact::shown;
use crate::deuz::{self, Protocol};
use crate::eigent::{Transport, names};

/// The provider ids of Deuz's factories.
const PROVIDERS: &str = "anthropic azure bedrock cerebras cohere deepinfra deepseek fireworks glm google groq \
    hyperbolic lmstudio minimax mistral moonshot nvidia ollama openai openrouter perplexity qwen sambanova \
    together vertex-anthropic vertex-google xai yunwu";

/// Platforms that Deuz calls otherwise. Of two for one provider, the first is the way back.
const RENAMED: [(&str, &str); 7] = [
    ("gemini", "google"),
    ("grok", "xai"),
    ("zhipuai", "glm"),
    ("z.ai", "glm"),
    ("aws-bedrock", "bedrock"),
    ("samba-nova", "sambanova"),
    ("tongyi-qianwen", "qwen"),
];

pub fn providers() -> impl Iterator<Item = &'static str> {
    PROVIDERS.split_whitespace()
}

/// The platform that leads to a provider.
pub(super) fn platform_of(provider: &'static str) -> &'static str {
    if provider == "*" {
        return "ollama";
    }
    RENAMED.iter().find(|(_, to)| *to == provider).map_or(provider, |(platform, _)| platform)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub provider: String,
    pub protocol: Protocol,
    /// The mapping and its reason, in a sentence.
    pub why: String,
}

impl Route {
    /// `transport` is Eigent's, which is followed wherever a factory offers both OpenAI protocols.
    pub(super) fn new(question: &Question, transport: Option<Transport>) -> Self {
        let platform = names::norm(&question.platform);
        let mapped = RENAMED.iter().find(|(from, _)| *from == platform).map_or(&*platform, |(_, to)| to);
        let provider = question.deuz_provider.as_deref().unwrap_or(mapped);
        let (protocol, reason) = match question.deuz_protocol {
            Some(chosen) => (chosen, "as you chose"),
            None => usual_protocol(provider, &question.model, transport),
        };
        let subject = match question.deuz_provider {
            Some(_) => "Deuz is asked as".to_owned(),
            None => format!("Eigent's {} is Deuz's", shown(&platform)),
        };
        let why = format!("{subject} {} on {protocol}, {reason}.", shown(provider));
        Self { provider: provider.to_owned(), protocol, why }
    }
}

fn usual_protocol(provider: &str, model: &str, transport: Option<Transport>) -> (Protocol, &'static str) {
    let followed = if transport == Some(Transport::Responses) { Protocol::Responses } else { Protocol::Chat };
    match provider {
        "anthropic" | "vertex-anthropic" => (Protocol::Anthropic, "its factory's only protocol"),
        "google" | "vertex-google" if is_only_native(model) => {
            (Protocol::Native, "the only one with a row for this model")
        }
        "google" | "vertex-google" => (Protocol::Chat, "its factory's default"),
        "openai" if transport.is_some() => (followed, "following Eigent's transport"),
        "openai" => (Protocol::Chat, "its factory's default"),
        _ if providers().any(|known| known == provider) => (Protocol::Chat, "its factory's only protocol"),
        _ => (followed, "through the factory for OpenAI-compatible hosts"),
    }
}

fn is_only_native(model: &str) -> bool {
    let mut rows = deuz::rows().iter().filter(|row| row.id == model).peekable();
    rows.peek().is_some() && rows.all(|row| row.protocol == Protocol::Native)
}
