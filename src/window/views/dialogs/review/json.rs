//! The lines that differ from the version that the review compares with.

use egui::{Align, Layout, ScrollArea, Ui, UiBuilder, vec2};

use crate::base::report::Tone;
use crate::catalog::plan::Plan;
use crate::window::state::line_diff::{Mark, diff};
use crate::window::state::{Review, Session};
use crate::window::theme::{CODE_LINE_HEIGHT, colors, text_size};
use crate::window::widgets::{EmptyState, Icon, elided, mono};

pub fn show(ui: &mut Ui, session: &Session, plan: &Plan, review: &Review) {
    let before = plan.baseline().first();
    let lines = review
        .changed_lines
        .get(session.stamp, || diff(before.document.text(), session.document.text()));
    if lines.is_empty() {
        let sentence = format!("The text is the same as in {}.", before.label);
        return EmptyState::new(Icon::FileText, "No changes", &sentence).show(ui);
    }
    ScrollArea::vertical().id_salt("changes").auto_shrink(false).show_rows(
        ui,
        CODE_LINE_HEIGHT,
        lines.len(),
        |ui, visible| {
            for line in &lines[visible] {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), CODE_LINE_HEIGHT));
                let (sign, tone) = match line.mark {
                    Mark::Removed => ('−', Some(Tone::Bad)),
                    Mark::Added => ('+', Some(Tone::Good)),
                    Mark::Same => (' ', None),
                    Mark::Gap => {
                        ui.painter().hline(rect.x_range(), rect.center().y, (1.0, colors(ui).hairline));
                        continue;
                    }
                };
                if let Some(tone) = tone {
                    ui.painter().rect_filled(rect, 0, tone.tint(ui));
                }
                let ui = &mut ui
                    .new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
                ui.label(mono(format!("{:>7}", line.number)).weak().size(text_size::CAPTION));
                elided(
                    ui,
                    mono(format!("{sign} {}", line.text))
                        .color(tone.map_or(colors(ui).muted, |tone| tone.color(ui))),
                );
            }
        },
    );
}
