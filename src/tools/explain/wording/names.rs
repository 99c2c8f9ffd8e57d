//! Models, efforts, platforms and paths, written as the customer sees them in Eigent and on their system.

use crate::base::redact::Shown;
use crate::tools::explain::explanation::Explanation;
use crate::tools::explain::ticket::OperatingSystem;
use crate::upstream::eigent::Effort;

/// The effort's name, followed by its name in Eigent's effort menu if that differs.
pub fn effort_name(effort: Effort) -> &'static str {
    if effort == Effort::Xhigh { "xhigh (Extra High)" } else { effort.as_str() }
}

/// Masks a text for the customer, and writes its `~/.eigent/` paths as their system does.
pub fn shown_for_system(text: &str, system: Option<OperatingSystem>) -> Shown {
    if system == Some(OperatingSystem::Windows) {
        Shown::new(text.replace("~/.eigent/", r"%USERPROFILE%\.eigent\"))
    } else {
        Shown::new(text)
    }
}

/// The model's name, or "this model" if nothing that the customer sent shows it.
pub(super) fn model_phrase(explanation: &Explanation) -> Shown {
    explanation.model().unwrap_or_else(|| Shown::from("this model"))
}
