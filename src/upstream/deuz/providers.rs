//! The providers that the Deuz SDK knows, the protocols that each speaks, and their factories. A factory is
//! the TypeScript function, such as `createOpenAI`, through which a program reaches a provider's models.
//!
//! Deuz is a TypeScript library that calls models. A *protocol* is the provider's API that carries a call,
//! and a `RegistryRow` is one model in Deuz's table.

use serde_json::Value;

use super::{Descriptor, Protocol, RegistryRow, SdkModel};
use crate::upstream::platforms;

/// The ids of the providers that have a factory of their own.
const PROVIDERS: &[&str] = &[
    "anthropic",
    "azure",
    "bedrock",
    "cerebras",
    "cohere",
    "deepinfra",
    "deepseek",
    "fireworks",
    "glm",
    "google",
    "groq",
    "hyperbolic",
    "lmstudio",
    "minimax",
    "mistral",
    "moonshot",
    "nvidia",
    "ollama",
    "openai",
    "openrouter",
    "perplexity",
    "qwen",
    "sambanova",
    "together",
    "vertex-anthropic",
    "vertex-google",
    "xai",
    "yunwu",
];

/// The providers with a factory in the SDK's `providers` module, as the factories' names spell them.
const COMPATIBLE_FACTORIES: &[&str] = &[
    "Cerebras",
    "Cohere",
    "DeepInfra",
    "DeepSeek",
    "Fireworks",
    "GLM",
    "Groq",
    "Hyperbolic",
    "LMStudio",
    "MiniMax",
    "Mistral",
    "Moonshot",
    "Nvidia",
    "Ollama",
    "OpenRouter",
    "Perplexity",
    "Qwen",
    "SambaNova",
    "Together",
];

// The settings that factories take, as TypeScript. What only the user knows is in capitals.
const KEY_SETTING: &str = "apiKey";
const AZURE_SETTINGS: &str = "apiKey, resourceName: 'RESOURCE'";
const VERTEX_SETTINGS: &str = "project: 'PROJECT', location: 'LOCATION'";

/// The ids of the providers that have a factory of their own, in alphabetical order.
pub fn providers() -> impl Iterator<Item = &'static str> {
    PROVIDERS.iter().copied()
}

/// The protocols that a provider's factories speak, the default first.
pub fn protocols(provider: &str) -> &'static [Protocol] {
    match provider {
        "anthropic" | "vertex-anthropic" => &[Protocol::Anthropic],
        "google" | "vertex-google" => &[Protocol::Chat, Protocol::Native],
        "openai" => &[Protocol::Chat, Protocol::Responses],
        known if PROVIDERS.contains(&known) => &[Protocol::Chat],
        // Any other id is taken to be an OpenAI-compatible host.
        _ => &[Protocol::Chat, Protocol::Responses],
    }
}

/// What is needed to write the TypeScript that imports and calls a factory.
pub struct Factory {
    /// The function's name, such as `createOpenAI`.
    pub name: String,
    /// The module of the SDK's package that exports the function.
    pub module: &'static str,
    /// The members of the object that the function takes, as TypeScript.
    pub settings: String,
}

impl Factory {
    fn new(name_after_create: &str, module: &'static str, settings: &str) -> Self {
        Self { name: format!("create{name_after_create}"), module, settings: settings.to_owned() }
    }
}

/// The factory for calling a provider on a protocol.
pub fn factory(provider: &str, protocol: Protocol) -> Factory {
    match (provider, protocol) {
        ("anthropic", _) => Factory::new("Anthropic", "anthropic", KEY_SETTING),
        ("openai", Protocol::Responses) => Factory::new("OpenAIResponses", "openai", KEY_SETTING),
        ("openai", _) => Factory::new("OpenAI", "openai", KEY_SETTING),
        ("google", Protocol::Native) => Factory::new("GoogleNative", "google", KEY_SETTING),
        ("google", _) => Factory::new("Google", "google", KEY_SETTING),
        ("xai", Protocol::Chat) => Factory::new("Xai", "xai", KEY_SETTING),
        ("azure", Protocol::Chat) => Factory::new("Azure", "azure", AZURE_SETTINGS),
        ("bedrock", Protocol::Chat) => Factory::new("Bedrock", "bedrock", KEY_SETTING),
        ("vertex-anthropic", _) => Factory::new("VertexAnthropic", "vertex", VERTEX_SETTINGS),
        ("vertex-google", Protocol::Native) => Factory::new("VertexGoogleNative", "vertex", VERTEX_SETTINGS),
        ("vertex-google", _) => Factory::new("VertexGoogle", "vertex", VERTEX_SETTINGS),
        ("yunwu", Protocol::Chat) => Factory::new("YunwuChat", "yunwu", KEY_SETTING),
        _ => compatible_factory(provider, protocol),
    }
}

/// The factory for an OpenAI-compatible host: its own if it has one for this protocol, or the general one.
fn compatible_factory(provider: &str, protocol: Protocol) -> Factory {
    if protocol == Protocol::Chat
        && let Some(name) = COMPATIBLE_FACTORIES.iter().find(|name| name.eq_ignore_ascii_case(provider))
    {
        return Factory::new(name, "providers", KEY_SETTING);
    }

    let quoted_id = Value::from(provider);
    let settings = format!("id: {quoted_id}, baseURL: 'URL', surface: '{protocol}', {KEY_SETTING}");
    Factory::new("OpenAICompatible", "providers", &settings)
}

impl RegistryRow {
    /// This row's model on its usual provider and protocol.
    pub fn model(&self) -> SdkModel {
        SdkModel::new(Descriptor {
            provider: self.provider.clone(),
            model: self.id.clone(),
            protocol: self.protocol,
            // Nothing is stated about the model beyond what the table says.
            capabilities: None,
        })
    }

    /// The platform, as a request to Eigent spells it, on which this model is normally used.
    pub fn platform(&self) -> &str {
        let runs_on_any_host = self.provider == "*";
        if runs_on_any_host { "ollama" } else { platforms::from_deuz_provider(&self.provider) }
    }
}
