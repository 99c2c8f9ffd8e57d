//! A segmented control: a few options side by side in one bar, of which one is chosen.

use std::sync::Arc;

use egui::{Color32, Galley, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use super::focus::focus_ring;
use crate::window::theme::{BODY, CONTROL_HEIGHT, CONTROL_RADIUS, colors, space};

/// The gap between the edge of the bar and the segments in it.
const BAR_MARGIN: f32 = space::HAIR;

/// Shows `options`, each a value and its label, and returns the value that was clicked. If `current` isn't
/// among them, none shows as chosen. A screen reader calls each segment "`name`: label".
pub fn segmented<T: PartialEq + Clone>(
    ui: &mut Ui,
    name: &str,
    current: &T,
    options: &[(T, &str)],
) -> Option<T> {
    let mut galleys = Vec::new();
    for (_, label) in options {
        galleys.push(ui.painter().layout_no_wrap(label.to_string(), BODY, Color32::PLACEHOLDER));
    }

    // Each segment is wider than its label by the same padding, which shrinks in a narrow place.
    let segment_count = options.len() as f32;
    let text_width: f32 = galleys.iter().map(|galley| galley.size().x).sum();
    let spare_width = ui.available_width() - text_width - 2.0 * BAR_MARGIN;
    let padding = (spare_width / segment_count).clamp(space::GROUP, 2.0 * space::INSET).floor();

    let bar_width = text_width + padding * segment_count + 2.0 * BAR_MARGIN;
    let (bar, _) = ui.allocate_exact_size(vec2(bar_width, CONTROL_HEIGHT), Sense::hover());
    ui.painter().rect_filled(bar, CONTROL_RADIUS + 1, colors(ui).field);

    let mut left = bar.left() + BAR_MARGIN;
    let mut clicked = None;
    for ((value, label), galley) in options.iter().zip(galleys) {
        let size = vec2(galley.size().x + padding, CONTROL_HEIGHT - 2.0 * BAR_MARGIN);
        let rect = Rect::from_min_size(pos2(left, bar.top() + BAR_MARGIN), size);
        left = rect.right();

        let segment = Segment { control_name: name, label, rect, galley, is_chosen: value == current };
        if segment.show(ui).clicked() && clicked.is_none() {
            clicked = Some(value.clone());
        }
    }
    clicked
}

/// One option, with its place in the bar.
struct Segment<'a> {
    control_name: &'a str,
    label: &'a str,
    rect: Rect,
    /// The label, laid out.
    galley: Arc<Galley>,
    is_chosen: bool,
}

impl Segment<'_> {
    fn show(self, ui: &Ui) -> Response {
        let Self { control_name, label, rect, galley, is_chosen } = self;
        let response = ui.interact(rect, ui.scope_id().with((control_name, label)), Sense::click());
        response.widget_info(|| {
            let accessible_name = format!("{control_name}: {label}");
            WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), is_chosen, accessible_name)
        });

        let colors = colors(ui);
        if is_chosen {
            let fill = if ui.visuals().dark_mode { colors.edge } else { colors.canvas };
            ui.painter()
                .rect(rect, CONTROL_RADIUS, fill, Stroke::new(1.0, colors.edge), StrokeKind::Inside);
        }
        let text_color = if is_chosen || response.hovered() { colors.strong } else { colors.muted };
        ui.painter().galley(rect.center() - galley.size() / 2.0, galley, text_color);
        focus_ring(ui, &response, rect);
        response
    }
}
