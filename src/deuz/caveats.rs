//! What to know about a model that neither its profile nor its fields show.

use super::{Model, Options, Protocol};

const GLM: &str = "A model id never selects an endpoint: createGLM talks to BigModel unless you give it the \
    baseURL of Z.ai's international API. Whether an account may use glm-5.3 depends on its Coding Plan \
    history.";
const QWEN: &str = "One profile covers every host of these open weights. Tool calls work only if the server \
    runs the qwen3_coder tool parser, which Deuz cannot see, so it leaves tools unknown.";
const STATELESS: &str = "Deuz asks a Responses provider to keep nothing, unless you set store. A reasoning \
    model hands back its reasoning encrypted, and Deuz sends that again with the next turn.";
const BUDGETED: &str = "Documented only: under a token or USD budget the placeholder cap is sent, not \
    omitted, so that the cost has a bound. A long answer can be cut off there.";

impl Model {
    pub fn caveats(&self, options: &Options) -> Vec<&'static str> {
        let sends_placeholder =
            options.budgeted && options.max_output_tokens.or(self.default_cap()).is_none();
        let all = [
            (self.provider == "glm" || self.id.starts_with("glm-"), GLM),
            (self.id == "Qwen/Qwen3-Coder-Next", QWEN),
            (self.protocol == Protocol::Responses, STATELESS),
            (sends_placeholder, BUDGETED),
        ];
        all.into_iter().filter_map(|(applies, caveat)| applies.then_some(caveat)).collect()
    }
}
