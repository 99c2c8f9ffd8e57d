//! Notes for the user about calling a model through the Deuz SDK, a TypeScript library. They say what neither
//! the model's *profile*, which is the SDK's data on it, nor the request's fields show.
//!
//! The *cap* is the limit on output tokens. A *placeholder* cap is the SDK's guess for a model whose real
//! limit it doesn't know.

use super::{Options, Protocol, SdkModel, registry};

const CLAUDE_TOP_K: &str =
    "For Claude 5 and later, top_k is left out of every call, as temperature and top_p are.";

const HAIKU_FORCED_TOOL: &str =
    "Haiku 5.5 takes a forced tool choice, but doesn't think in that turn, whatever the effort.";

const HAIKU_SAMPLING: &str =
    "Haiku 5.5 takes only the default temperature or top_p, and never both together.";

const GPT_5_EFFORTS_UNTRIED: &str =
    "These efforts are the ones that OpenAI published on 2026-10-10. Deuz hasn't tried them against the API.";

const CLAUDE_PLACEHOLDER_CAP: &str = "Anthropic needs an output cap, so this Claude gets a placeholder of \
    4,096 tokens, which can cut a long answer off. Raise it with maxOutputTokens on the call, or claim \
    maxOutput for the model.";

const GLM_ENDPOINT: &str = "A model id never selects an endpoint: createGLM talks to BigModel unless you \
    give it the baseURL of Z.ai's international API. Whether an account may use glm-5.3 depends on its \
    Coding Plan history.";

const QWEN_TOOL_PARSER: &str = "One profile covers every host of these open weights. Tool calls work only \
    if the server runs the qwen3_coder tool parser, which Deuz can't see, so it leaves tools unknown.";

const RESPONSES_NOT_STORED: &str = "Deuz asks a Responses provider to keep nothing, unless you set store. \
    A reasoning model hands back its reasoning encrypted, and Deuz sends that again with the next turn.";

const BUDGETED_PLACEHOLDER_CAP: &str = "Documented only: under a token or USD budget the placeholder cap is \
    sent, not omitted, so that the cost has a bound. A long answer can be cut off there.";

impl SdkModel {
    /// The notes that apply to a call with these options, in the order in which they are shown.
    pub fn caveats(&self, options: &Options) -> Vec<&'static str> {
        let is_anthropic = self.protocol == Protocol::Anthropic;
        let sets_no_cap = options.max_output_tokens.is_none();
        let mut caveats = Vec::new();

        if is_anthropic && registry::is_claude_5_or_later(&self.id) {
            caveats.push(CLAUDE_TOP_K);
        }
        if is_anthropic && self.id == "claude-haiku-5-5" {
            caveats.push(HAIKU_FORCED_TOOL);
            caveats.push(HAIKU_SAMPLING);
        }
        if self.id.starts_with("gpt-5") && self.capabilities.effort_levels.is_some() {
            caveats.push(GPT_5_EFFORTS_UNTRIED);
        }
        if is_anthropic && self.capabilities.max_output_is_placeholder && sets_no_cap {
            caveats.push(CLAUDE_PLACEHOLDER_CAP);
        }
        if self.provider == "glm" || self.id.starts_with("glm-") {
            caveats.push(GLM_ENDPOINT);
        }
        if self.id == "Qwen/Qwen3-Coder-Next" {
            caveats.push(QWEN_TOOL_PARSER);
        }
        if self.protocol == Protocol::Responses {
            caveats.push(RESPONSES_NOT_STORED);
        }
        // The call has a spending limit, and would send no cap without that limit.
        if options.budgeted && sets_no_cap && self.default_output_cap().is_none() {
            caveats.push(BUDGETED_PLACEHOLDER_CAP);
        }
        caveats
    }
}
