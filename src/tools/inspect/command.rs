//! The command line that asks a question again.

use std::path::Path;

use serde_json::{Value, json};

use super::question::Question;
use crate::base::redact::{self, Shown};
use crate::tools::inspect::command::redact::{Hide, scrubbed};
use crate::upstream::deuz::Options;
use crate::upstream::eigent::agent::Agent;
use crate::upstream::eigent::{Basis, Rules};

/// Where the question's catalog and override are, if they are files.
#[derive(Clone, Copy, Debug, Default)]
pub struct Files<'a> {
    pub catalog: Option<&'a Path>,
    pub capability_override: Option<&'a Path>,
}

impl Question {
    /// For a POSIX shell. It has only the files' names, since their folders are the sender's own.
    pub fn command(&self, compared: &[Self], files: &Files, rules: &Rules) -> Shown {
        let switches =
            [("--no-tools", !self.tools), ("--codex", self.codex), ("--cloud", self.cloud), ("--full", true)];
        let switches = switches
            .into_iter()
            .filter(|(_, is_on)| *is_on)
            .map(|(flag, _)| Shown::from(flag));
        let with_value = |(flag, value): (&'static str, Option<Shown>)| {
            let value = value?;
            Some(Shown::from(flag) + if value.starts_with('-') { "=" } else { " " } + &quoted(&value))
        };
        let compared = compared.iter().map(|other| ("--compare", Some(other.names())));
        let valued = self.valued_flags(files, rules).into_iter().chain(compared);
        let flags: Vec<_> = valued.filter_map(with_value).chain(switches).collect();
        let names = [&self.platform, &self.model].map(|name| quoted(&Shown::name(name)));
        let words = if self.platform.starts_with('-') || self.model.starts_with('-') {
            [&flags[..], &["--".into()], &names].concat()
        } else {
            [&names[..], &flags].concat()
        };
        Shown::from("modelcap inspect ") + &Shown::join(words, " ")
    }

    fn valued_flags(&self, files: &Files, rules: &Rules) -> Vec<(&'static str, Option<Shown>)> {
        let file = |path: Option<&Path>| Some(Shown::path(path?.file_name()?.as_ref()));
        let api_mode = self.api_mode.as_str();
        let mut extra_params = self.provider().extra_params;
        extra_params.retain(|key, _| match key.as_str() {
            "api_mode" => api_mode.is_none(),
            "model_capability" => files.capability_override.is_none(),
            _ => true,
        });
        let options = Options { effort: None, tools: false, ..self.options.clone() };
        let custom = (self.agent == Agent::Custom).then(|| json!(self.custom));
        vec![
            ("--base", self.base.as_ref().map(Shown::name)),
            ("--effort", self.effort.as_ref().map(Shown::name)),
            ("--eigent", (rules.basis() != Basis::Assumed).then(|| rules.release().version.into())),
            ("--catalog", file(files.catalog)),
            ("--override", file(files.capability_override)),
            ("--api-mode", api_mode.map(Shown::name)),
            ("--config", unless_empty(self.config.clone())),
            ("--extra-params", unless_empty(extra_params.into())),
            ("--agent", (self.agent == Agent::Managed).then(|| "managed".into())),
            ("--custom-agent", custom.map(|custom| unless_empty(set_members(custom)).unwrap_or("{}".into()))),
            ("--deuz-provider", self.deuz_provider.as_ref().map(Shown::name)),
            ("--deuz-protocol", self.deuz_protocol.map(|protocol| protocol.as_str().into())),
            ("--deuz-options", unless_empty(set_members(json!(options)))),
            ("--deuz-claims", unless_empty(set_members(json!(self.claims)))),
        ]
    }
}

pub(super) fn set_members(mut object: Value) -> Value {
    if let Some(members) = object.as_object_mut() {
        members.retain(|_, value| !value.is_null());
    }
    object
}

fn unless_empty(value: Value) -> Option<Shown> {
    (!value.is_null() && value != json!({})).then(|| Shown::json(&scrubbed(&value, Hide::Identity)))
}

fn quoted(word: &Shown) -> Shown {
    if !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:".contains(c)) {
        return word.clone();
    }
    Shown::from("'") + &Shown::join(word.split('\'').map(Shown::id), r"'\''") + "'"
}
