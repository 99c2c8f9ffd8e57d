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

/// The function that makes a provider's models.
pub struct Factory {
    pub name: String,
    /// Of the package.
    pub module: &'static str,
    /// The members of its argument, as TypeScript.
    pub settings: String,
}

/// Those in the module `providers`, as their names spell them.
const COMPATIBLE: &str = "Cerebras Cohere DeepInfra DeepSeek Fireworks GLM Groq Hyperbolic LMStudio MiniMax Mistral \
    Moonshot Nvidia Ollama OpenRouter Perplexity Qwen SambaNova Together";

pub fn factory(provider: &str, protocol: Protocol) -> Factory {
    const KEY: &str = "apiKey";
    const VERTEX: &str = "project: 'PROJECT', location: 'LOCATION'";
    let made = |name: &str, module, settings: &str| Factory {
        name: format!("create{name}"),
        module,
        settings: settings.to_owned(),
    };
    match (provider, protocol) {
        ("anthropic", _) => made("Anthropic", "anthropic", KEY),
        ("openai", Protocol::Responses) => made("OpenAIResponses", "openai", KEY),
        ("openai", _) => made("OpenAI", "openai", KEY),
        ("google", Protocol::Native) => made("GoogleNative", "google", KEY),
        ("google", _) => made("Google", "google", KEY),
        ("xai", Protocol::Chat) => made("Xai", "xai", KEY),
        ("azure", Protocol::Chat) => made("Azure", "azure", &format!("{KEY}, resourceName: 'RESOURCE'")),
        ("bedrock", Protocol::Chat) => made("Bedrock", "bedrock", KEY),
        ("vertex-anthropic", _) => made("VertexAnthropic", "vertex", VERTEX),
        ("vertex-google", Protocol::Native) => made("VertexGoogleNative", "vertex", VERTEX),
        ("vertex-google", _) => made("VertexGoogle", "vertex", VERTEX),
        ("yunwu", Protocol::Chat) => made("YunwuChat", "yunwu", KEY),
        (_, Protocol::Chat)
            if let Some(name) =
                COMPATIBLE.split_whitespace().find(|it| it.eq_ignore_ascii_case(provider)) =>
        {
            made(name, "providers", KEY)
        }
        _ => {
            let id = serde_json::Value::from(provider);
            made(
                "OpenAICompatible",
                "providers",
                &format!("id: {id}, baseURL: 'URL', surface: '{protocol}', {KEY}"),
            )
        }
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
