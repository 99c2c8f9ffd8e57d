//! A moved digest and its causes, as the form, the report and the dialogs show them.

use egui::text::LayoutJob;
use egui::{FontId, TextFormat, Ui};

use crate::app::Change;
use crate::gui::Actions;
use crate::gui::theme::{Tone, colors};
use crate::gui::widgets::{Button, Icon, callout, prose, safe};
use crate::impact::Cause;

/// `key  before → after`.
pub fn before_after(ui: &Ui, key: &str, before: &str, after: &str) -> LayoutJob {
    let colors = colors(ui);
    let key = if key.is_empty() { String::new() } else { format!("{key}  ") };
    let parts = [
        (key, colors.muted),
        (safe(before), colors.body),
        (" → ".to_owned(), colors.muted),
        (safe(after), colors.strong),
    ];
    let mut job = LayoutJob::default();
    for (text, color) in parts {
        job.append(&text, 0.0, TextFormat::simple(FontId::monospace(11.5), color));
    }
    job
}

pub fn cause(ui: &Ui, cause: &Cause) -> LayoutJob {
    before_after(ui, cause.key, &cause.before, &cause.after)
}

/// What blocks Resume, beside the field that does it.
pub fn show(ui: &mut Ui, text: &str, causes: &[Cause], name: &str, revert: Change, out: &Actions) {
    callout(ui, Tone::Bad, text, |ui| {
        for one in causes {
            prose(ui, cause(ui, one));
        }
        out.button(ui, Button::new("Revert").icon(Icon::RotateCcw).small().name(name), || revert);
    });
}
