//! Writes the `modelcap inspect` command that asks a question again. A shared answer ends with this command,
//! so that the reader can get the rest.
//!
//! For example: `modelcap inspect azure prod-luna --effort max --full`.
//!
//! The `--deuz-` flags are for Deuz, a TypeScript library that calls the same models as Eigent. `Shown` is
//! text whose secrets are masked.

use std::path::Path;

use serde_json::{Value, json};

use super::nulls::non_null_members;
use super::question::Question;
use crate::base::redact::{Hide, Shown, mask_json};
use crate::base::report::Block;
use crate::upstream::deuz::Options;
use crate::upstream::eigent::agent::AgentKind;
use crate::upstream::eigent::{Basis, Rules};

/// The paths of the question's catalog and override, for those that come from files.
#[derive(Clone, Copy, Debug, Default)]
pub struct QuestionFiles<'a> {
    pub catalog: Option<&'a Path>,
    pub capability_override: Option<&'a Path>,
}

impl Question {
    /// The command for a POSIX shell that asks this question and compares it with the `compared` ones.
    pub fn command_line(&self, compared: &[Self], files: &QuestionFiles, rules: &Rules) -> Shown {
        let mut flags = Flags::default();
        self.add_eigent_flags(&mut flags, files, rules);
        self.add_agent_flags(&mut flags);
        self.add_deuz_flags(&mut flags);
        for other in compared {
            flags.add_value("--compare", &other.names());
        }
        self.add_switches(&mut flags);

        let flags = Shown::join(flags.written, " ");
        let names =
            shell_quoted(&Shown::name(&self.platform)) + " " + &shell_quoted(&Shown::name(&self.model));

        // A name that starts with a dash would be read as a flag, unless it comes after `--`.
        if self.platform.starts_with('-') || self.model.starts_with('-') {
            Shown::from("modelcap inspect ") + &flags + " -- " + &names
        } else {
            Shown::from("modelcap inspect ") + &names + " " + &flags
        }
    }

    fn add_eigent_flags(&self, flags: &mut Flags, files: &QuestionFiles, rules: &Rules) {
        flags.add_name("--base", self.base.as_deref());
        flags.add_name("--effort", self.effort.as_deref());
        // The release is named only if it is known, and not if Modelcap just assumed the newest.
        if rules.basis() != Basis::Assumed {
            flags.add_value("--eigent", &Shown::from(rules.release().version));
        }
        flags.add_file("--catalog", files.catalog);
        flags.add_file("--override", files.capability_override);
        flags.add_name("--api-mode", self.api_mode.as_str());
        flags.add_json("--config", &self.config);

        // Leave out of `extra_params` what the flags above have given already.
        let mut extra_params = self.task_settings().extra_params;
        if self.api_mode.is_string() {
            extra_params.shift_remove("api_mode");
        }
        if files.capability_override.is_some() {
            extra_params.shift_remove("model_capability");
        }
        flags.add_json("--extra-params", &Value::Object(extra_params));
    }

    fn add_agent_flags(&self, flags: &mut Flags) {
        match self.agent {
            AgentKind::Task => {}
            AgentKind::Managed => flags.add_value("--agent", &Shown::from("managed")),
            AgentKind::Custom => {
                let settings = Value::Object(non_null_members(json!(self.custom)));
                flags.add_value("--custom-agent", &masked_json(&settings));
            }
        }
    }

    fn add_deuz_flags(&self, flags: &mut Flags) {
        flags.add_name("--deuz-provider", self.deuz_provider.as_deref());
        if let Some(protocol) = self.deuz_protocol {
            flags.add_value("--deuz-protocol", &Shown::from(protocol.as_str()));
        }
        // The effort and tools have flags of their own.
        let options = Options { effort: None, tools: false, ..self.options.clone() };
        flags.add_json("--deuz-options", &Value::Object(non_null_members(json!(options))));
        // Claims are capabilities that the user states in place of those in Deuz's table.
        flags.add_json("--deuz-claims", &Value::Object(non_null_members(json!(self.claims))));
    }

    fn add_switches(&self, flags: &mut Flags) {
        if !self.tools {
            flags.add_switch("--no-tools");
        }
        if self.codex {
            flags.add_switch("--codex");
        }
        if self.cloud {
            flags.add_switch("--cloud");
        }
        flags.add_switch("--full");
    }
}

/// The block that ends every shared answer, with the command that gives the whole answer.
pub(super) fn whole_answer_block(command: Shown) -> Block {
    Block::Code { lead: Some("For the whole answer:".into()), language: "sh", text: command }
}

/// The flags of a command that is being put together.
#[derive(Default)]
struct Flags {
    /// Each flag with its value, such as `--effort max`.
    written: Vec<Shown>,
}

impl Flags {
    /// Adds a flag that takes no value.
    fn add_switch(&mut self, flag: &'static str) {
        self.written.push(Shown::from(flag));
    }

    fn add_value(&mut self, flag: &'static str, value: &Shown) {
        // After a space, a value that starts with a dash would be read as another flag.
        let separator = if value.starts_with('-') { "=" } else { " " };
        self.written.push(Shown::from(flag) + separator + &shell_quoted(value));
    }

    /// Adds a flag with a name that the user typed, if there is one.
    fn add_name(&mut self, flag: &'static str, name: Option<&str>) {
        if let Some(name) = name {
            self.add_value(flag, &Shown::name(name));
        }
    }

    /// Adds a flag with a file's name, if there is a file. The folder is left out, because it only exists on
    /// the sender's machine.
    fn add_file(&mut self, flag: &'static str, path: Option<&Path>) {
        if let Some(file_name) = path.and_then(Path::file_name) {
            self.add_value(flag, &Shown::path(Path::new(file_name)));
        }
    }

    /// Adds a flag with a JSON value, unless that is null or an empty object.
    fn add_json(&mut self, flag: &'static str, value: &Value) {
        if !value.is_null() && *value != json!({}) {
            self.add_value(flag, &masked_json(value));
        }
    }
}

/// One line of JSON. Credentials are masked, and so are the hosts and folders that tell whose settings these
/// are.
fn masked_json(value: &Value) -> Shown {
    Shown::json(&mask_json(value, Hide::Identity))
}

/// Puts a word in single quotes, unless a POSIX shell reads it correctly without them.
fn shell_quoted(word: &Shown) -> Shown {
    let is_safe = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:".contains(c));
    if is_safe {
        return word.clone();
    }
    // A quote inside the word closes the quotes, is escaped, and opens them again.
    let escaped = Shown::join(word.split('\'').map(Shown::id), r"'\''");
    Shown::from("'") + &escaped + "'"
}
