//! The providers of Deuz's factories, and the names that Eigent has for them.

use super::{Descriptor, Model, Protocol, RegistryRow};

const PROVIDERS: &str = "anthropic azure bedrock cerebras cohere deepinfra deepseek fireworks glm google groq \
    hyperbolic lmstudio minimax mistral moonshot nvidia ollama openai openrouter perplexity qwen sambanova \
    together vertex-anthropic vertex-google xai yunwu";

/// Platforms that Deuz calls otherwise. Of two for one provider, the first is the way back.
const RENAMED: [(&str, &str); 8] = [
    ("gemini", "google"),
    ("grok", "xai"),
    ("zhipuai", "glm"),
    ("z.ai", "glm"),
    ("aws-bedrock", "bedrock"),
    ("aws-bedrock-converse", "bedrock"),
    ("samba-nova", "sambanova"),
    ("tongyi-qianwen", "qwen"),
];

pub fn providers() -> impl Iterator<Item = &'static str> {
    PROVIDERS.split_whitespace()
}

/// Deuz's provider id for one of Eigent's platforms, which is in lower case.
pub fn provider_for(platform: &str) -> &str {
    RENAMED.iter().find(|(from, _)| *from == platform).map_or(platform, |(_, to)| to)
}

/// What a provider's factories speak, the default first. Any other id is an OpenAI-compatible host.
pub fn protocols(provider: &str) -> &'static [Protocol] {
    match provider {
        "anthropic" | "vertex-anthropic" => &[Protocol::Anthropic],
        "google" | "vertex-google" => &[Protocol::Chat, Protocol::Native],
        _ if provider != "openai" && providers().any(|known| known == provider) => &[Protocol::Chat],
        _ => &[Protocol::Chat, Protocol::Responses],
    }
}

impl RegistryRow {
    /// On its usual provider and protocol.
    pub fn model(&self) -> Model {
        let (provider, model) = (self.provider.clone(), self.id.clone());
        Model::new(Descriptor { provider, model, protocol: self.protocol, capabilities: None })
    }

    /// The platform, as a request to Eigent spells it, on which this model is normally used.
    pub fn platform(&self) -> &str {
        if self.provider == "*" {
            return "ollama";
        }
        RENAMED.iter().find(|(_, to)| *to == self.provider).map_or(&self.provider, |(platform, _)| platform)
    }
}
