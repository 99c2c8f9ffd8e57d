//! The JSON tab of the Review sheet: a line-by-line diff from the baseline to the open file. The baseline is
//! the version that the file is compared with.

use egui::{Align, Layout, ScrollArea, Ui, UiBuilder, vec2};

use crate::base::report::Tone;
use crate::catalog::plan::Plan;
use crate::window::state::line_diff::{DiffLine, Mark, diff};
use crate::window::state::{Review, Session};
use crate::window::theme::{CODE_LINE_HEIGHT, colors, text_size};
use crate::window::widgets::{EmptyState, Icon, elided, mono};

/// Line numbers are right-aligned in this many characters.
const LINE_NUMBER_CHARS: usize = 7;

pub fn show(ui: &mut Ui, session: &Session, plan: &Plan, review: &Review) {
    // A plan may compare the file with several versions. The first is the one that Revert goes back to.
    let baseline = plan.baseline().first();
    // The diff is cached. It is made again only when the stamp changes, which it does with the session.
    let lines = review
        .changed_lines
        .get(session.stamp, || diff(baseline.document.text(), session.document.text()));
    if lines.is_empty() {
        let sentence = format!("The text is the same as in {}.", baseline.label);
        EmptyState::new(Icon::FileText, "No changes", &sentence).show(ui);
        return;
    }

    let scroll_area = ScrollArea::vertical().id_salt("changes").auto_shrink(false);
    scroll_area.show_rows(ui, CODE_LINE_HEIGHT, lines.len(), |ui, visible_range| {
        for line in &lines[visible_range] {
            diff_line(ui, line);
        }
    });
}

/// Draws a line with its number and sign, or a thin rule where unchanged lines are left out.
fn diff_line(ui: &mut Ui, line: &DiffLine) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), CODE_LINE_HEIGHT));
    let (sign, tone) = match line.mark {
        Mark::Removed => ('−', Some(Tone::Bad)),
        Mark::Added => ('+', Some(Tone::Good)),
        Mark::Same => (' ', None),
        Mark::Gap => {
            ui.painter().hline(rect.x_range(), rect.center().y, (1.0, colors(ui).hairline));
            return;
        }
    };

    let mut text_color = colors(ui).muted;
    if let Some(tone) = tone {
        ui.painter().rect_filled(rect, 0, tone.tint(ui));
        text_color = tone.color(ui);
    }

    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    let number = format!("{:>LINE_NUMBER_CHARS$}", line.number);
    ui.label(mono(number).weak().size(text_size::CAPTION));
    elided(ui, mono(format!("{sign} {}", line.text)).color(text_color));
}
