//! Writes a TypeScript program that the user can copy. It makes the call that they asked Inspect about,
//! through Deuz, a library for calling models. The key is read from an environment variable, and what only
//! the user knows, such as a URL, is a stand-in word in capitals.
//!
//! `Shown` is text in which credentials are masked. The user's names go through `Shown::name`, which also
//! masks whatever looks like a random key. Whole lines go through `Shown::id`, which masks only recognisable
//! credentials.

use serde_json::{Value, json};

use super::answer::Answer;
use super::nulls::non_null_members;
use crate::base::redact::Shown;
use crate::upstream::deuz::{self, Factory, Options};

const PACKAGE: &str = "@deuz-sdk/core";

/// The JSON schema for the example's tool and for a structured call's result.
const EMPTY_SCHEMA: &str = "{ type: 'object', properties: {} }";

impl Answer {
    /// The whole program, which imports Deuz, makes the provider and makes one call.
    pub fn deuz_typescript(&self) -> Shown {
        let route = &self.deuz.route;
        // The factory is Deuz's function that makes a provider, such as `createOpenAI`.
        let Factory { name: factory, module, settings } =
            deuz::factory(&Shown::name(&route.provider), route.protocol);
        // A structured call asks for an object and not for text.
        let is_structured = self.deuz.options.mode.is_some();
        let function = if is_structured { "generateObject" } else { "generateText" };

        let mut lines = vec![
            Shown::id(format!("import {{ {function} }} from '{PACKAGE}';")),
            Shown::id(format!("import {{ {factory} }} from '{PACKAGE}/{module}';")),
            Shown::default(),
        ];
        if settings.contains("apiKey") {
            // This line isn't masked, because masking would take the variable for a key.
            lines.push(Shown::from("const apiKey = process.env.API_KEY;"));
        }
        lines.push(Shown::id(format!("const provider = {factory}({{ {settings} }});")));

        lines.push(Shown::id(format!("const result = await {function}({{")));
        for member in self.call_members() {
            lines.push(Shown::id(format!("  {member},")));
        }
        lines.push(Shown::from("});"));
        Shown::join(lines, "\n") + "\n"
    }

    /// The members of the object that is passed to the call, such as `effort: "max"`.
    fn call_members(&self) -> Vec<String> {
        let options = &self.deuz.options;
        let model = json!(Shown::name(&self.question.model));
        let mut members = vec![format!("model: provider({model})"), "prompt: 'Hello'".to_owned()];

        // `tools` and `budgeted` are Modelcap's switches and not Deuz's options. Setting them to false keeps
        // them out of the JSON.
        let deuz_options = Options { tools: false, budgeted: false, ..options.clone() };
        for (key, value) in non_null_members(json!(deuz_options)) {
            members.push(format!("{key}: {value}"));
        }

        if options.tools {
            let tool = format!("{{ description: 'An example', parameters: {EMPTY_SCHEMA} }}");
            members.push(format!("tools: {{ {}: {tool} }}", deuz::EXAMPLE_TOOL));
        }
        if options.mode.is_some() {
            members.push(format!("schema: {EMPTY_SCHEMA}"));
        }
        // Claims are capabilities that the user states in place of those in Deuz's table.
        let claims = non_null_members(json!(self.question.claims));
        if !claims.is_empty() {
            members.push(format!("capabilities: {}", Value::Object(claims)));
        }
        members
    }
}
