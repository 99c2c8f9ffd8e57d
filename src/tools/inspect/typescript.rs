//! Deuz's call as TypeScript.

use serde_json::{Value, json};

use super::answer::Answer;
use super::command::set_members;
use crate::base::redact::Shown;
use crate::upstream::deuz::{self, Factory, Options};

const PACKAGE: &str = "@deuz-sdk/core";
const ANY_OBJECT: &str = "{ type: 'object', properties: {} }";

impl Answer {
    /// The key comes from a variable, and what only the user knows is in capitals.
    pub fn deuz_typescript(&self) -> Shown {
        let (options, route) = (&self.deuz.options, &self.deuz.route);
        let Factory { name, module, settings } = deuz::factory(&Shown::name(&route.provider), route.protocol);
        let function = if options.mode.is_some() { "generateObject" } else { "generateText" };
        let model = json!(Shown::name(&self.question.model));
        let mut members = vec![format!("model: provider({model})"), "prompt: 'Hello'".to_owned()];
        // These two are no options of Deuz's own.
        let own = set_members(json!(Options { tools: false, budgeted: false, ..options.clone() }));
        members.extend(
            own.as_object()
                .into_iter()
                .flatten()
                .map(|(key, value)| format!("{key}: {value}")),
        );
        if options.tools {
            members.push(format!(
                "tools: {{ {}: {{ description: 'An example', parameters: {ANY_OBJECT} }} }}",
                deuz::TOOL
            ));
        }
        if options.mode.is_some() {
            members.push(format!("schema: {ANY_OBJECT}"));
        }
        let claims = set_members(json!(self.question.claims));
        if claims != Value::Object(Default::default()) {
            members.push(format!("capabilities: {claims}"));
        }
        // The key's line is the program's own, which masking would take for a key.
        let key = Shown::from("const apiKey = process.env.API_KEY;");
        let imports = [
            format!("import {{ {function} }} from '{PACKAGE}';"),
            format!("import {{ {name} }} from '{PACKAGE}/{module}';"),
        ];
        let mut lines = Vec::from(imports.map(Shown::id));
        lines.push(Shown::default());
        lines.extend(settings.contains("apiKey").then_some(key));
        lines.push(Shown::id(format!("const provider = {name}({{ {settings} }});")));
        lines.push(Shown::id(format!("const result = await {function}({{")));
        lines.extend(members.into_iter().map(|member| Shown::id(format!("  {member},"))));
        Shown::join(lines, "\n") + "\n});\n"
    }
}
