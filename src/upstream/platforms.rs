//! The table of platforms, and the ways to look one up.
//!
//! A platform is whose API serves a model, such as `openai` or `azure`. Its row says what Eigent, Deuz (a
//! TypeScript library that calls the same models) and the public lists of models call it. The row also says
//! which client of CAMEL, the library that Eigent uses, sends the requests. Some platforms are aliases, whose
//! name Eigent replaces with another before it looks for an entry or a client.

use crate::base::redact::Shown;

/// CAMEL's clients, in groups that behave alike. `api_mode` is the argument with which Eigent asks a client
/// for one of OpenAI's two APIs, Chat Completions or Responses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    /// OpenAI's own client, which removes sampling settings for the o-series.
    OpenAi,
    Azure,
    /// Uses OpenAI's SDK, for both Chat Completions and Responses.
    Compatible,
    /// Takes an `api_mode`, but always calls Chat Completions.
    AlwaysChat,
    /// Behaves like [`Self::AlwaysChat`], and moves `thinking` into `extra_body`.
    DeepSeek,
    /// Calls Chat Completions, and fails if it is given any `api_mode`.
    ChatOnly,
    Anthropic,
    Mistral,
    /// Calls the Converse API of AWS Bedrock.
    Converse,
    /// CAMEL has a client, but we haven't seen what it sends.
    Untried,
    /// CAMEL has no client of this name.
    Unknown,
}

impl Client {
    /// The client for a platform. The name must match exactly, because CAMEL neither trims nor lowercases it.
    pub fn of_platform(platform: &str) -> Self {
        match find_by_name(platform) {
            Some(row) => row.client,
            None => Self::Unknown,
        }
    }
}

/// The platform for any server with an API like OpenAI's.
pub const COMPATIBLE: &str = "openai-compatible-model";

/// The hint that is shown wherever the name of a model on Azure is typed.
pub const AZURE_NAME_HINT: &str =
    "On Azure, the name must match Model Type in Eigent's settings, not Deployment Name.";

/// One row of the table.
#[derive(Clone, Copy, Debug)]
pub struct Platform {
    /// The name that a request carries.
    pub name: &'static str,
    /// The name that Eigent's settings show, if they offer this platform.
    pub label: Option<&'static str>,
    /// If this is an alias, the name that Eigent puts in its place.
    pub becomes: Option<&'static str>,
    client: Client,
    /// Deuz's id for the provider, if it differs from `name`.
    deuz_provider: Option<&'static str>,
    /// What the public lists, LiteLLM and models.dev, call the provider.
    listed_as: &'static [&'static str],
    /// Names from other tools that people type by mistake. They are used only to suggest this platform.
    mistaken_as: &'static [&'static str],
    /// Whether the server doesn't store its earlier replies. A task on Responses refers back to them, so it
    /// is lost after its first tool call.
    forgets_responses: bool,
}

/// Starts the row of an ordinary platform.
const fn row(name: &'static str, client: Client) -> Platform {
    Platform {
        name,
        label: None,
        becomes: None,
        client,
        deuz_provider: None,
        listed_as: &[],
        mistaken_as: &[],
        forgets_responses: false,
    }
}

/// Starts the row of an alias. CAMEL usually has no client under an alias's own name.
const fn alias_of(name: &'static str, becomes: &'static str) -> Platform {
    Platform { becomes: Some(becomes), ..row(name, Client::Unknown) }
}

/// Each of these fills in one more field of a row.
impl Platform {
    /// Eigent's settings offer the platform under this label.
    const fn offered(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    const fn with_client(self, client: Client) -> Self {
        Self { client, ..self }
    }

    const fn deuz(self, provider: &'static str) -> Self {
        Self { deuz_provider: Some(provider), ..self }
    }

    /// The public lists of models have the platform under these names.
    const fn listed(self, listed_as: &'static [&'static str]) -> Self {
        Self { listed_as, ..self }
    }

    const fn mistaken(self, mistaken_as: &'static [&'static str]) -> Self {
        Self { mistaken_as, ..self }
    }

    /// The server doesn't store its earlier replies on the Responses API.
    const fn stateless(self) -> Self {
        Self { forgets_responses: true, ..self }
    }
}

/// The platforms that Eigent's settings offer come first, in the order in which they are suggested.
#[rustfmt::skip]
const ROWS: &[Platform] = &[
    row("openai", Client::OpenAi).offered("OpenAI").listed(&["openai"]),
    row("azure", Client::Azure).offered("Azure").listed(&["azure", "azure-cognitive-services"])
        .mistaken(&["azure-openai", "azure-ai"]),
    row("anthropic", Client::Anthropic).offered("Anthropic").listed(&["anthropic"]).mistaken(&["claude"]),
    row("gemini", Client::AlwaysChat).offered("Gemini").deuz("google").listed(&["gemini", "google"])
        .mistaken(&["google-ai", "vertex", "vertex-ai"]),
    row(COMPATIBLE, Client::Compatible).offered("OpenAI Compatible").mistaken(&["litellm-proxy"]),
    row("openrouter", Client::Compatible).offered("OpenRouter").listed(&["openrouter"]).stateless(),
    row("aws-bedrock", Client::Compatible).offered("AWS Bedrock").deuz("bedrock").listed(&["bedrock"])
        .mistaken(&["aws", "amazon-bedrock"]),
    row("aws-bedrock-converse", Client::Converse).offered("AWS Bedrock Converse").deuz("bedrock")
        .listed(&["bedrock_converse", "amazon-bedrock"]),
    row("deepseek", Client::DeepSeek).offered("Deepseek").listed(&["deepseek"]),
    alias_of("ernie", "qianfan").offered("Ernie"),
    alias_of("grok", COMPATIBLE).offered("Grok").deuz("xai"),
    row("minimax", Client::Compatible).offered("Minimax").listed(&["minimax"]),
    row("mistral", Client::Mistral).offered("Mistral").listed(&["mistral"]),
    alias_of("ModelArk", COMPATIBLE).offered("ModelArk"),
    row("moonshot", Client::AlwaysChat).offered("Moonshot").listed(&["moonshot", "moonshotai"])
        .mistaken(&["kimi"]),
    alias_of("orcarouter", COMPATIBLE).with_client(Client::Compatible).offered("OrcaRouter"),
    row("samba-nova", Client::ChatOnly).offered("SambaNova").deuz("sambanova").listed(&["sambanova"]),
    row("tongyi-qianwen", Client::Compatible).offered("Qwen").deuz("qwen").listed(&["dashscope", "alibaba"]),
    alias_of("z.ai", "zhipuai").offered("Z.ai").deuz("glm"),
    row("ollama", Client::Compatible).offered("Ollama").listed(&["ollama", "ollama_chat"]).stateless(),
    row("vllm", Client::Compatible).offered("vLLM").listed(&["vllm", "hosted_vllm"]).stateless(),
    row("sglang", Client::ChatOnly).offered("SGLang").listed(&["sglang"]),
    row("lmstudio", Client::Compatible).offered("LM Studio").listed(&["lmstudio", "lm_studio"]),
    alias_of("ant-ling", COMPATIBLE),
    alias_of("apple-intelligence", COMPATIBLE),
    alias_of("llama.cpp", COMPATIBLE),
    alias_of("meta", COMPATIBLE),
    alias_of("nebius", COMPATIBLE).with_client(Client::Compatible),
    row("zhipuai", Client::Compatible).deuz("glm").listed(&["zhipuai", "zai"]).mistaken(&["glm"]),
    row("qianfan", Client::Compatible).listed(&["qianfan"]).mistaken(&["baidu"]),
    row("together", Client::Compatible).mistaken(&["together-ai"]),
];

/// CAMEL's other platforms with a [`Client::Compatible`]. Nothing else is known about them.
#[rustfmt::skip]
const OTHER_COMPATIBLE_PLATFORMS: &[&str] = &[
    "aihubmix", "aiml", "amd", "atlascloud", "avian", "cerebras", "cometapi", "crynux", "groq", "lingyiwanwu",
    "modelscope", "netmind", "novita", "nvidia", "ppio", "siliconflow", "volcano",
];

/// CAMEL's platforms with a [`Client::Untried`].
const UNTRIED_PLATFORMS: &[&str] =
    &["cohere", "function-gemma", "internlm", "litellm", "reka", "watsonx", "xai"];

/// Every platform that Eigent or CAMEL knows, aliases included.
pub fn all() -> impl Iterator<Item = Platform> {
    let compatible = OTHER_COMPATIBLE_PLATFORMS.iter().map(|name| row(name, Client::Compatible));
    let untried = UNTRIED_PLATFORMS.iter().map(|name| row(name, Client::Untried));
    ROWS.iter().copied().chain(compatible).chain(untried)
}

fn find_by_name(name: &str) -> Option<Platform> {
    all().find(|platform| platform.name == name)
}

/// Whether the platform's server keeps no responses, so that a task on Responses is lost after its first tool
/// call.
pub fn forgets_responses(platform: &str) -> bool {
    ROWS.iter().any(|row| row.name == platform && row.forgets_responses)
}

/// A request's platform after Eigent has replaced an alias. The name must match exactly, before any trimming.
/// Eigent never does this to the platform of an entry.
pub fn resolve_alias(platform: &str) -> &str {
    find_by_name(platform).and_then(|row| row.becomes).unwrap_or(platform)
}

/// If an entry's platform is an alias, in any case, returns the alias and the name that it becomes. No
/// request reaches such an entry.
pub fn find_alias(platform: &str) -> Option<(&'static str, &'static str)> {
    for row in ROWS {
        if let Some(becomes) = row.becomes
            && row.name.eq_ignore_ascii_case(platform)
        {
            return Some((row.name, becomes));
        }
    }
    None
}

/// The platform's name in Eigent's settings, or the name as it is if the settings have no such platform.
pub fn label_or_name(platform: &str) -> Shown {
    match label(platform) {
        Some(label) => Shown::from(label),
        None => Shown::name(platform),
    }
}

/// What Eigent's settings call a platform. One that they offer only through an alias gets that alias's label.
pub fn label(platform: &str) -> Option<&'static str> {
    let row = find_by_name(platform)?;
    if row.label.is_some() {
        return row.label;
    }
    let alias_row = ROWS.iter().find(|other| other.becomes == Some(platform))?;
    alias_row.label
}

/// The platform for a provider in LiteLLM or models.dev.
pub fn from_listed_provider(provider: &str) -> Option<&'static str> {
    ROWS.iter().find(|row| row.listed_as.contains(&provider)).map(|row| row.name)
}

/// Deuz's provider id for a platform, whose name must be in lower case.
pub fn to_deuz_provider(platform: &str) -> &str {
    find_by_name(platform).and_then(|row| row.deuz_provider).unwrap_or(platform)
}

/// The platform for one of Deuz's provider ids. An alias is chosen only if no other platform has that id.
pub fn from_deuz_provider(provider: &str) -> &str {
    let has_id = |row: &Platform| row.deuz_provider == Some(provider);
    if let Some(row) = ROWS.iter().find(|row| has_id(row) && row.becomes.is_none()) {
        return row.name;
    }
    match ROWS.iter().find(|row| has_id(row)) {
        Some(alias_row) => alias_row.name,
        None => provider,
    }
}

/// The platform whose client is in CAMEL's file `{module}_model.py`.
pub fn from_camel_module(module: &str) -> Option<&'static str> {
    let name = module.replace('_', "-");
    match name.as_str() {
        "openai-compatible" => Some(COMPATIBLE),
        "qwen" => Some("tongyi-qianwen"),
        "samba" => Some("samba-nova"),
        _ => nearest_platform(&name),
    }
}

/// The platform that a person means by its name or its label, in any case.
pub fn from_name_or_label(words: &str) -> Option<&'static str> {
    let words = words.trim().to_lowercase();
    if words == "azure openai" {
        return Some("azure");
    }
    for platform in all() {
        if platform.name == words || platform.label.is_some_and(|label| label.to_lowercase() == words) {
            return Some(platform.name);
        }
    }
    None
}

/// The platform that an unknown name was probably meant to be. The result is never an alias, so an entry can
/// use it. Of two that are equally near, the earlier in the table wins.
pub fn nearest_platform(name: &str) -> Option<&'static str> {
    const MAX_EDITS: usize = 2;
    /// A name is allowed one edit for this many bytes, because two edits would turn a short name into almost
    /// any other.
    const BYTES_PER_EDIT: usize = 3;

    let typed = letters_and_digits(name);
    let allowed_edits = (typed.len() / BYTES_PER_EDIT).min(MAX_EDITS);

    let mut nearest = None;
    let mut fewest_edits = usize::MAX;
    for platform in all() {
        for spelling in platform.spellings() {
            let edits = strsim::osa_distance(&typed, &letters_and_digits(spelling));
            if edits <= allowed_edits && edits < fewest_edits {
                nearest = Some(platform.name);
                fewest_edits = edits;
            }
        }
    }
    nearest.map(resolve_alias)
}

impl Platform {
    /// Every name by which someone might mean this platform.
    fn spellings(&self) -> Vec<&'static str> {
        let mut spellings = vec![self.name];
        if let Some(label) = self.label {
            spellings.push(label);
        }
        spellings.extend(self.mistaken_as);
        spellings.extend(self.listed_as);
        spellings
    }
}

/// A name in lower case and without its punctuation, for comparing spellings.
fn letters_and_digits(name: &str) -> String {
    /// No platform's name is near this long, and the time to compare two names grows with both their lengths.
    const MAX_CHARS: usize = 40;
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .take(MAX_CHARS)
        .map(|c| c.to_ascii_lowercase())
        .collect()
}
