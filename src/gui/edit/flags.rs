//! A moved digest and its causes, as the form, the report and the dialogs show them.

use egui::text::LayoutJob;
use egui::{FontId, TextFormat, Ui};

use crate::app::Change;
use crate::gui::Actions;
use crate::gui::theme::colors;
use crate::gui::widgets::{Button, Icon, blocker, caption, prose, safe};
use crate::impact::Cause;

/// `key  before → after`.
pub fn before_after(ui: &Ui, key: &str, before: &str, after: &str) -> LayoutJob {
    let key = if key.is_empty() { String::new() } else { format!("{key}  ") };
    joined(ui, [key, safe(before), " → ".to_owned(), safe(after)])
}

/// In fours: a key, a value before, an arrow and a value after.
fn joined(ui: &Ui, parts: impl IntoIterator<Item = String>) -> LayoutJob {
    let (colors, mut job) = (colors(ui), LayoutJob::default());
    for (text, color) in
        parts.into_iter().zip([colors.muted, colors.body, colors.muted, colors.strong].into_iter().cycle())
    {
        job.append(&text, 0.0, TextFormat::simple(FontId::monospace(11.5), color));
    }
    job
}

pub fn in_a_row(ui: &Ui, causes: &[Cause]) -> LayoutJob {
    joined(
        ui,
        causes.iter().flat_map(|one| {
            [format!("{}  ", one.key), safe(&one.before), " → ".to_owned(), safe(&one.after) + "   "]
        }),
    )
}

pub fn cause(ui: &Ui, cause: &Cause) -> LayoutJob {
    before_after(ui, cause.key, &cause.before, &cause.after)
}

/// What blocks Resume, beside the field that does it.
pub fn show(ui: &mut Ui, text: &str, causes: &[Cause], name: &str, revert: Change, out: &Actions) {
    blocker(ui, text, |ui| {
        for one in causes {
            if one.key.len() + one.before.len() + one.after.len() + 5 < (ui.available_width() / 7.0) as usize
            {
                prose(ui, cause(ui, one));
            } else {
                // Too long for a line, so the two values go one under the other.
                ui.label(caption(one.key).font(FontId::monospace(11.5)));
                prose(
                    ui,
                    joined(
                        ui,
                        [
                            String::new(),
                            format!("  {}", safe(&one.before)),
                            "\n→ ".to_owned(),
                            safe(&one.after),
                        ],
                    ),
                );
            }
        }
        out.button(ui, Button::new("Revert").icon(Icon::RotateCcw).small().name(name), || revert);
    });
}
