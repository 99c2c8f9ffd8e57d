//! One row for each platform: what Eigent, CAMEL, Deuz and the public lists call it, and which client serves it.

/// CAMEL's clients, in groups that behave alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    /// OpenAI's own, which removes sampling settings for the o-series.
    OpenAi,
    Azure,
    /// OpenAI's SDK on both interfaces.
    Compatible,
    /// Takes an `api_mode`, but always calls Chat Completions.
    AlwaysChat,
    /// As [`Self::AlwaysChat`], and it moves `thinking` into `extra_body`.
    DeepSeek,
    /// Calls Chat Completions, and cannot be made with any `api_mode`.
    ChatOnly,
    Anthropic,
    Mistral,
    Converse,
    /// CAMEL has a client, but what it does is not established.
    Untried,
    /// CAMEL has no client of this name.
    Unknown,
}

pub const COMPATIBLE: &str = "openai-compatible-model";

/// Said wherever an Azure name is typed.
pub const AZURE_NAME: &str =
    "On Azure, the name must match Model Type in Eigent's settings, not Deployment Name.";

#[derive(Clone, Copy, Debug)]
pub struct Platform {
    /// What a request carries.
    pub name: &'static str,
    /// What Eigent's settings show, if they offer it.
    pub label: Option<&'static str>,
    /// The name that Eigent puts in its place before it looks for an entry or a client.
    pub becomes: Option<&'static str>,
    client: Client,
    /// Deuz's provider id, where that is another.
    deuz: Option<&'static str>,
    /// The providers of LiteLLM and models.dev that it stands for.
    listed_as: &'static [&'static str],
    /// What other tools call it. These are only suggested.
    mistaken_as: &'static [&'static str],
    /// Its server keeps no responses, so a task on Responses is lost after its first tool call.
    forgets_responses: bool,
}

const fn row(name: &'static str, client: Client) -> Platform {
    Platform {
        name,
        label: None,
        becomes: None,
        client,
        deuz: None,
        listed_as: &[],
        mistaken_as: &[],
        forgets_responses: false,
    }
}

const fn alias_of(name: &'static str, becomes: &'static str) -> Platform {
    Platform { becomes: Some(becomes), ..row(name, Client::Unknown) }
}

impl Platform {
    const fn offered(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    const fn deuz(self, provider: &'static str) -> Self {
        Self { deuz: Some(provider), ..self }
    }

    const fn listed(self, listed_as: &'static [&'static str]) -> Self {
        Self { listed_as, ..self }
    }

    const fn forgetful(self) -> Self {
        Self { forgets_responses: true, ..self }
    }

    const fn mistaken(self, mistaken_as: &'static [&'static str]) -> Self {
        Self { mistaken_as, ..self }
    }
}

/// Those that Eigent's settings offer come first, in the order in which they are suggested.
#[rustfmt::skip]
const ROWS: &[Platform] = &[
    row("openai", Client::OpenAi).offered("OpenAI").listed(&["openai"]),
    row("azure", Client::Azure).offered("Azure").listed(&["azure", "azure-cognitive-services"])
        .mistaken(&["azure-openai", "azure-ai"]),
    row("anthropic", Client::Anthropic).offered("Anthropic").listed(&["anthropic"]).mistaken(&["claude"]),
    row("gemini", Client::AlwaysChat).offered("Gemini").deuz("google").listed(&["gemini", "google"])
        .mistaken(&["google-ai", "vertex", "vertex-ai"]),
    row(COMPATIBLE, Client::Compatible).offered("OpenAI Compatible").mistaken(&["litellm-proxy"]),
    row("openrouter", Client::Compatible).offered("OpenRouter").listed(&["openrouter"]).forgetful(),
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
    Platform { client: Client::Compatible, ..alias_of("orcarouter", COMPATIBLE).offered("OrcaRouter") },
    row("samba-nova", Client::ChatOnly).offered("SambaNova").deuz("sambanova").listed(&["sambanova"]),
    row("tongyi-qianwen", Client::Compatible).offered("Qwen").deuz("qwen").listed(&["dashscope", "alibaba"]),
    alias_of("z.ai", "zhipuai").offered("Z.ai").deuz("glm"),
    row("ollama", Client::Compatible).offered("Ollama").listed(&["ollama", "ollama_chat"]).forgetful(),
    row("vllm", Client::Compatible).offered("vLLM").listed(&["vllm", "hosted_vllm"]).forgetful(),
    row("sglang", Client::ChatOnly).offered("SGLang").listed(&["sglang"]),
    row("lmstudio", Client::Compatible).offered("LM Studio").listed(&["lmstudio", "lm_studio"]),
    alias_of("ant-ling", COMPATIBLE),
    alias_of("apple-intelligence", COMPATIBLE),
    alias_of("llama.cpp", COMPATIBLE),
    alias_of("meta", COMPATIBLE),
    Platform { client: Client::Compatible, ..alias_of("nebius", COMPATIBLE) },
    row("zhipuai", Client::Compatible).deuz("glm").listed(&["zhipuai", "zai"]).mistaken(&["glm"]),
    row("qianfan", Client::Compatible).listed(&["qianfan"]).mistaken(&["baidu"]),
    row("together", Client::Compatible).mistaken(&["together-ai"]),
];

pub fn forgets_responses(platform: &str) -> bool {
    ROWS.iter().any(|row| row.name == platform && row.forgets_responses)
}

/// CAMEL's other platforms, of which nothing is known but the client.
const OTHERS: [(Client, &str); 2] = [
    (
        Client::Compatible,
        "aihubmix aiml amd atlascloud avian cerebras cometapi crynux groq lingyiwanwu modelscope netmind \
         novita nvidia ppio siliconflow volcano",
    ),
    (Client::Untried, "cohere function-gemma internlm litellm reka watsonx xai"),
];

pub fn all() -> impl Iterator<Item = Platform> {
    let others = OTHERS
        .into_iter()
        .flat_map(|(client, names)| names.split(' ').map(move |name| row(name, client)));
    ROWS.iter().copied().chain(others)
}

fn named(name: &str) -> Option<Platform> {
    all().find(|platform| platform.name == name)
}

impl Client {
    /// CAMEL neither trims nor lowercases the name.
    pub fn of(platform: &str) -> Self {
        named(platform).map_or(Self::Unknown, |platform| platform.client)
    }
}

/// A request's platform after aliasing. The match is exact, before any trimming. Entries are never aliased.
pub fn alias(platform: &str) -> &str {
    named(platform).and_then(|platform| platform.becomes).unwrap_or(platform)
}

/// The alias that an entry names in any case, with the name that it becomes. No request reaches such an entry.
pub fn as_alias(platform: &str) -> Option<(&'static str, &'static str)> {
    let mut aliases = ROWS.iter().filter_map(|row| Some((row.name, row.becomes?)));
    aliases.find(|(name, _)| name.eq_ignore_ascii_case(platform))
}

/// What Eigent's settings call a platform, given by its name before or after aliasing.
pub fn label(platform: &str) -> Option<&'static str> {
    named(platform)?
        .label
        .or_else(|| ROWS.iter().find(|row| row.becomes == Some(platform))?.label)
}

/// The platform for a provider of the public lists.
pub fn of_listed(provider: &str) -> Option<&'static str> {
    ROWS.iter().find(|row| row.listed_as.contains(&provider)).map(|row| row.name)
}

/// Deuz's provider id for a platform, which is in lower case.
pub fn in_deuz(platform: &str) -> &str {
    named(platform).and_then(|platform| platform.deuz).unwrap_or(platform)
}

pub fn of_deuz(provider: &str) -> &str {
    let rows = ROWS.iter().filter(|row| row.deuz == Some(provider));
    rows.min_by_key(|row| row.becomes.is_some()).map_or(provider, |row| row.name)
}

/// The platform that an unknown name was probably meant to be, as an entry must have it.
pub fn nearest_platform(name: &str) -> Option<&'static str> {
    /// No platform's name is near this long, and the distance is quadratic.
    const LONGEST: usize = 40;
    let letters = |name: &str| -> String {
        name.chars()
            .filter(|c| c.is_alphanumeric())
            .take(LONGEST)
            .map(|c| c.to_ascii_lowercase())
            .collect()
    };
    let typed = letters(name);
    // Two edits would turn any short name into any other.
    let allowed = (typed.len() / 3).min(2);
    let distance = |row: Platform| {
        let spellings = [row.name]
            .into_iter()
            .chain(row.label)
            .chain([row.mistaken_as, row.listed_as].concat());
        let edits = spellings
            .map(|spelling| strsim::osa_distance(&typed, &letters(spelling)))
            .min()?;
        (edits <= allowed).then_some((edits, alias(row.name)))
    };
    all()
        .filter_map(distance)
        .min_by_key(|(edits, _)| *edits)
        .map(|(_, platform)| platform)
}

/// The platform whose client is in CAMEL's file `{name}_model.py`.
pub fn of_camel_module(name: &str) -> Option<&'static str> {
    let name = name.replace('_', "-");
    let odd = [("openai-compatible", COMPATIBLE), ("qwen", "tongyi-qianwen"), ("samba", "samba-nova")];
    odd.into_iter()
        .find(|(module, _)| *module == name)
        .map(|(_, platform)| platform)
        .or_else(|| nearest_platform(&name))
}

/// The platform that a person means by its name or its label, in any case.
pub fn spoken(words: &str) -> Option<&'static str> {
    let words = words.trim().to_lowercase();
    let is_meant =
        |row: &Platform| row.name == words || row.label.is_some_and(|label| label.to_lowercase() == words);
    (words == "azure openai")
        .then_some("azure")
        .or_else(|| all().find(is_meant).map(|row| row.name))
}
