//! What to know about a model that neither its profile nor its fields show.

use super::{Model, Options, Protocol, registry};

const GLM: &str = "A model id never selects an endpoint: createGLM talks to BigModel unless you give it the \
    baseURL of Z.ai's international API. Whether an account may use glm-5.3 depends on its Coding Plan \
    history.";
const QWEN: &str = "One profile covers every host of these open weights. Tool calls work only if the server \
    runs the qwen3_coder tool parser, which Deuz can't see, so it leaves tools unknown.";
const STATELESS: &str = "Deuz asks a Responses provider to keep nothing, unless you set store. A reasoning \
    model hands back its reasoning encrypted, and Deuz sends that again with the next turn.";
const BUDGETED: &str = "Documented only: under a token or USD budget the placeholder cap is sent, not \
    omitted, so that the cost has a bound. A long answer can be cut off there.";
const TOP_K: &str = "For Claude 5 and later, top_k is left out of every call, as temperature and top_p are.";
const HAIKU: &str =
    "Haiku 5.5 takes a forced tool choice, but doesn't think in that turn, whatever the effort.";
const HAIKU_SAMPLING: &str =
    "Haiku 5.5 takes only the default temperature or top_p, and never both together.";
const RESEARCHED: &str =
    "These efforts are the ones that OpenAI published on 2026-10-10. Deuz hasn't tried them against the API.";
const UNKNOWN_CAP: &str = "Anthropic needs an output cap, so this Claude gets a placeholder of 4,096 tokens, which \
    can cut a long answer off. Raise it with maxOutputTokens on the call, or claim maxOutput for the model.";

impl Model {
    pub fn caveats(&self, options: &Options) -> Vec<&'static str> {
        let sends_placeholder =
            options.budgeted && options.max_output_tokens.or(self.default_cap()).is_none();
        let is_claude = self.protocol == Protocol::Anthropic;
        let all = [
            (is_claude && registry::is_claude_5(&self.id), TOP_K),
            (is_claude && self.id == "claude-haiku-5-5", HAIKU),
            (is_claude && self.id == "claude-haiku-5-5", HAIKU_SAMPLING),
            (self.id.starts_with("gpt-5") && self.caps.effort_levels.is_some(), RESEARCHED),
            (
                is_claude && self.caps.max_output_is_placeholder && options.max_output_tokens.is_none(),
                UNKNOWN_CAP,
            ),
            (self.provider == "glm" || self.id.starts_with("glm-"), GLM),
            (self.id == "Qwen/Qwen3-Coder-Next", QWEN),
            (self.protocol == Protocol::Responses, STATELESS),
            (sends_placeholder, BUDGETED),
        ];
        all.into_iter()
            .filter_map(|(applies, caveat)| applies.then_some(caveat))
            .collect()
    }
}
