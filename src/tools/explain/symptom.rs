//! What a customer says is wrong, whatever the cause turns out to be.

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// A kind of complaint. A variant's name in kebab case, such as `no-effect`, is a value of `--symptom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Symptom {
    Rejected,
    NoEffect,
    CannotResume,
    Fails,
    Forgets,
}

impl Symptom {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn label(self) -> &'static str {
        match self {
            Self::Rejected => "An effort is rejected",
            Self::NoEffect => "The effort makes no difference",
            Self::CannotResume => "A task won't resume",
            Self::Fails => "Tasks fail",
            Self::Forgets => "The model forgets the task",
        }
    }

    /// Whether the task runs to its end, so that Eigent shows no error.
    pub(super) fn lets_task_finish(self) -> bool {
        matches!(self, Self::NoEffect | Self::Forgets)
    }
}
