//! The profile's list of every value that a call changes.

use std::fmt::Display;

use serde::Serialize;

use super::{
    CallOutcome, CallWarning, EffortNone, Handling, Level, Model, Options, Protocol, Setting, ToolChoice,
    WarningKind,
};

const REQUIRED: &str = "'required'";
const NAMED: &str = "{ type: 'tool' }";

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Clamp {
    pub setting: Setting,
    pub from: String,
    pub to: String,
    pub warning: WarningKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<&'static str>,
}

impl Clamp {
    fn new(setting: Setting, from: impl Display, to: impl Display) -> Self {
        Self {
            setting,
            from: from.to_string(),
            to: to.to_string(),
            warning: WarningKind::Clamped,
            when: None,
        }
    }

    fn dropped(setting: Setting, from: impl Display) -> Self {
        Self { warning: WarningKind::Unsupported, ..Self::new(setting, from, "dropped") }
    }

    fn while_thinking(self) -> Self {
        Self { when: Some("effort is set (extended thinking is on)"), ..self }
    }

    /// Whether the call that `options` describe, and that ended in `outcome`, meets this row.
    pub fn is_triggered(&self, options: &Options, outcome: &CallOutcome) -> bool {
        let CallOutcome::Built { warnings, .. } = outcome else { return false };
        let asked = match self.setting {
            Setting::Effort => options.effort.is_some_and(|effort| effort.to_string() == self.from),
            Setting::ToolChoice => {
                (options.tool_choice == Some(ToolChoice::Required)) == (self.from == REQUIRED)
            }
            _ => true,
        };
        asked && warnings.contains(&CallWarning { kind: self.warning, setting: Some(self.setting) })
    }
}

impl Model {
    pub(super) fn clamps(&self) -> Vec<Clamp> {
        let mut clamps: Vec<_> = Level::ALL.into_iter().filter_map(|level| self.level_clamp(level)).collect();
        clamps.extend(self.none_clamp());
        for setting in [Setting::Temperature, Setting::TopP] {
            clamps.extend(match self.handling() {
                Handling::Stripped => Some(Clamp::dropped(setting, "*")),
                Handling::StrippedWhileThinking => Some(Clamp::new(setting, "*", "dropped").while_thinking()),
                Handling::Sent => None,
            });
        }
        for from in [REQUIRED, NAMED] {
            let clamp = Clamp::new(Setting::ToolChoice, from, "auto");
            match self.caps.forced_tool_choice {
                Some(false) => clamps.push(clamp),
                None if self.thinks_on_anthropic() => clamps.push(clamp.while_thinking()),
                _ => {}
            }
        }
        let mode = Clamp::new(Setting::Mode, "'tool'", "json");
        if self.needs_json_strategy() {
            clamps.push(mode);
        } else if self.thinks_on_anthropic() {
            clamps.push(mode.while_thinking());
        }
        if self.thinks_by_budget() {
            let floor = "thinking.budget_tokens + 1024";
            clamps
                .push(Clamp::new(Setting::MaxOutputTokens, format!("below {floor}"), floor).while_thinking());
        }
        if self.protocol == Protocol::Anthropic && !self.caps.caching {
            clamps.push(Clamp::dropped(Setting::PromptCaching, "*"));
        }
        clamps
    }

    fn level_clamp(&self, level: Level) -> Option<Clamp> {
        match self.fit(level) {
            None => Some(Clamp::dropped(Setting::Effort, level)),
            Some(fit) if fit != level => Some(Clamp::new(Setting::Effort, level, fit)),
            Some(_) => {
                let budget = self.shared_budget(level)?;
                Some(Clamp::new(Setting::Effort, level, format!("{} {budget}", self.field)))
            }
        }
    }

    fn none_clamp(&self) -> Option<Clamp> {
        match (self.none, self.levels.first()) {
            (EffortNone::Lowest, Some(lowest)) => Some(Clamp::new(Setting::Effort, "none", lowest)),
            (EffortNone::Lowest | EffortNone::Omit, _) => Some(Clamp::dropped(Setting::Effort, "none")),
            _ => self
                .lowers_effort_when_off()
                .then(|| Clamp::new(Setting::Effort, "none", Level::Low)),
        }
    }
}
