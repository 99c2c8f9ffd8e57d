//! Two to four answers side by side, with their differences marked.

use egui::{Frame, RichText, Ui, vec2};

use crate::base::redact::Shown;
use crate::base::report::Tone;

use crate::tools::inspect::SideBySide;
use crate::window::state::ModelNames;
use crate::window::state::{Inspector, Scene};
use crate::window::theme::{CONTROL_HEIGHT, colors, column, padding, space};
use crate::window::views::actions::redraw;
use crate::window::views::names;
use crate::window::widgets::{
    Button, Checkbox, Icon, Scroller, TextField, body, caption, is_submitted, line, muted, prose, strong,
};

pub fn show(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    choosing(ui, scene, inspector);
    let compared = inspector.side_by_side(scene);
    if compared.headings.len() < 2 {
        prose(
            ui,
            muted(
                "Add another model to ask it the same question. A model with an override is also shown without it.",
            ),
        );
        return;
    }
    line(ui, CONTROL_HEIGHT, |ui| {
        Checkbox::new("Only the differences").show(ui, &mut inspector.shows_only_differences);
        ui.label(caption(&compared.release))
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    // The names stay in view over the rows.
    row(ui, body(""), compared.headings.iter().map(strong), false);
    Scroller::page("compared", f32::INFINITY)
        .margin(0.0)
        .show(ui, |ui| lines(ui, inspector, &compared));
}

fn lines(ui: &mut Ui, inspector: &Inspector, compared: &SideBySide) {
    let mut topic = None;
    for one in compared
        .lines
        .iter()
        .filter(|one| one.differs || !inspector.shows_only_differences)
    {
        if topic.replace(one.topic) != Some(one.topic) {
            ui.add_space(space::PANEL);
            row(ui, strong(one.topic.heading()), std::iter::empty(), false);
        }
        let styled = |text: &Shown| match &**text {
            "" => muted("–"),
            text if one.differs => body(text).strong(),
            text => muted(text),
        };
        let label =
            if one.differs { format!("{} differs", one.name.label) } else { one.name.label.to_owned() };
        row(ui, muted(label), one.cells.iter().map(styled), one.differs);
    }
}

fn choosing(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    let has_room = inspector.compared(scene).len() < SideBySide::MAX;
    line(ui, CONTROL_HEIGHT, |ui| {
        let [platform, model] = &mut inspector.next_other;
        let width = ((ui.available_width() - column::LABEL) / 2.0).min(column::WIDE_FIELD);
        let field = |name, hint| TextField::new("compare", name).hint(hint).width(width);
        names::platform(ui, field("Other platform", "Platform"), scene.catalog(), platform);
        let response = names::model(ui, field("Other model", "Model"), scene.catalog(), platform, model);
        let is_ready = has_room && !model.trim().is_empty();
        let is_clicked = Button::new("Add")
            .icon(Icon::Plus)
            .name("Add to the comparison")
            .enabled(is_ready)
            .clicked(ui);
        if (is_clicked || is_submitted(ui, &response)) && is_ready {
            let platform =
                if platform.trim().is_empty() { &inspector.form.question.platform } else { &*platform };
            inspector
                .others
                .push(ModelNames { platform: platform.clone(), model: std::mem::take(model) });
            response.surrender_focus();
            redraw(ui);
        }
    });
    ui.horizontal_wrapped(|ui| {
        let before = inspector.others.len();
        inspector.others.retain(|names| {
            let label = Shown::name(&names.platform) + "/" + &Shown::name(&names.model);
            !Button::new(&label)
                .icon(Icon::X)
                .small()
                .name(format!("Stop comparing {label}"))
                .clicked(ui)
        });
        if inspector.others.len() != before {
            redraw(ui);
        }
        if !has_room {
            ui.label(caption("At most four models fit. Remove one to add another."));
        }
    });
}

fn row(ui: &mut Ui, label: RichText, cells: impl ExactSizeIterator<Item = RichText>, is_marked: bool) {
    let fill = if is_marked { Tone::Accent.tint(ui) } else { egui::Color32::TRANSPARENT };
    let shown = Frame::new()
        .fill(fill)
        .inner_margin(padding(space::SNUG, space::TIGHT))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            let (whole, count) = (ui.available_width(), cells.len() as f32);
            let first = if count == 0.0 { whole } else { (whole * 0.2).min(column::FIELD) };
            let width = (whole - first) / count.max(1.0) - space::GROUP;
            ui.horizontal_top(|ui| {
                for (text, width) in [(label, first)].into_iter().chain(cells.map(|text| (text, width))) {
                    ui.allocate_ui_with_layout(
                        vec2(width, 0.0),
                        egui::Layout::top_down(egui::Align::Min),
                        |ui| {
                            ui.set_width(width);
                            prose(ui, text)
                        },
                    );
                }
            });
        });
    let rect = shown.response.rect;
    ui.painter().hline(rect.x_range(), rect.bottom(), (1.0, colors(ui).hairline));
}
