//! The platforms that Eigent's settings offer.

use super::names;

/// Said wherever an Azure name is typed.
pub const AZURE_NAME: &str = "On Azure, the name is what Eigent's settings call the model type. \
    The Deployment Name field is ignored.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offered {
    /// What a request carries, before aliasing.
    pub id: &'static str,
    /// What the settings show.
    pub label: &'static str,
}

const fn offered(id: &'static str, label: &'static str) -> Offered {
    Offered { id, label }
}

pub const OFFERED: [Offered; 23] = [
    offered("openai", "OpenAI"),
    offered("azure", "Azure"),
    offered("anthropic", "Anthropic"),
    offered("gemini", "Gemini"),
    offered("openai-compatible-model", "OpenAI Compatible"),
    offered("openrouter", "OpenRouter"),
    offered("aws-bedrock", "AWS Bedrock"),
    offered("aws-bedrock-converse", "AWS Bedrock Converse"),
    offered("deepseek", "Deepseek"),
    offered("ernie", "Ernie"),
    offered("grok", "Grok"),
    offered("minimax", "Minimax"),
    offered("mistral", "Mistral"),
    offered("ModelArk", "ModelArk"),
    offered("moonshot", "Moonshot"),
    offered("orcarouter", "OrcaRouter"),
    offered("samba-nova", "SambaNova"),
    offered("tongyi-qianwen", "Qwen"),
    offered("z.ai", "Z.ai"),
    offered("ollama", "Ollama"),
    offered("vllm", "vLLM"),
    offered("sglang", "SGLang"),
    offered("lmstudio", "LM Studio"),
];

/// What the settings call a platform, given by its name before or after aliasing.
pub fn label(platform: &str) -> Option<&'static str> {
    let exact = OFFERED.iter().find(|offered| offered.id == platform);
    let found = exact.or_else(|| OFFERED.iter().find(|offered| names::alias(offered.id) == platform));
    found.map(|offered| offered.label)
}
