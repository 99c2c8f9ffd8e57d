//! The commonest bases that Deuz lacks. `docs/import.md` has the sources.

use super::eigent::Effort;
use super::model_name;

/// They have low, medium and high.
pub const OF_THREE_LEVELS: [&str; 7] =
    ["o1", "o1-pro", "o3", "o3-mini", "o3-pro", "gpt-oss-20b", "gpt-oss-120b"];
pub const THREE_LEVELS: [Effort; 3] = [Effort::Low, Effort::Medium, Effort::High];

/// Each stands for itself and for the names that go on from it with a hyphen.
const WITHOUT_EFFORT: [&str; 15] = [
    "gpt-3.5",
    "gpt-35",
    "gpt-4",
    "gpt-4o",
    "gpt-4.1",
    "gpt-4.5",
    "chatgpt-4o",
    "gpt-5-chat",
    "o1-mini",
    "o1-preview",
    "claude-3-haiku",
    "claude-3-sonnet",
    "claude-3-opus",
    "claude-3-5",
    "claude-3.5",
];

/// Whether a model is known to refuse any effort.
pub fn takes_no_effort(base: &str) -> bool {
    let name = model_name::plain_spelling(base);
    WITHOUT_EFFORT
        .iter()
        .any(|family| name.strip_prefix(family).is_some_and(|rest| rest.is_empty() || rest.starts_with('-')))
}
