//! The providers of Deuz's factories.

use super::{Descriptor, Model, Protocol, RegistryRow};
use crate::upstream::platforms;

const PROVIDERS: &str = "anthropic azure bedrock cerebras cohere deepinfra deepseek fireworks glm google groq \
    hyperbolic lmstudio minimax mistral moonshot nvidia ollama openai openrouter perplexity qwen sambanova \
    together vertex-anthropic vertex-google xai yunwu";

pub fn providers() -> impl Iterator<Item = &'static str> {
    PROVIDERS.split_whitespace()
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
        platforms::of_deuz(&self.provider)
    }
}
