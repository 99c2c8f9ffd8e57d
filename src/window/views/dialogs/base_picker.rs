//! Choosing what new entries start from, and settling what the source does not say.

use egui::Ui;

use super::shell::Shell;
use crate::base::redact::Shown;
use crate::catalog::proposal::{Base, BaseKind, Summary, starting_entry};
use crate::upstream::eigent::{Effort, Transport};
use crate::window::state::{Action, BasePicker, PromptKind, Scene};
use crate::window::theme::{CONTROL_HEIGHT, CONTROL_RADIUS, colors, space};
use crate::window::views::actions::redraw;
use crate::window::widgets::{
    Button, Checkbox, List, TextField, bright, caption, control_row, elided, is_submitted, line, mono,
    name_and_note, prose, section, segmented, select_all, sides, strong,
};

#[derive(Default)]
pub struct Picked {
    /// Another base was chosen.
    pub has_changed: bool,
    /// Enter was pressed in the search.
    pub is_entered: bool,
}

pub fn search_field() -> TextField<'static> {
    TextField::new("register", "Search bases").search().hint("Search entries and known models")
}

/// Fills `height`.
pub fn search(ui: &mut Ui, scene: &Scene, picker: &mut BasePicker, height: f32, shell: &Shell) -> Picked {
    let (bottom, before) = (ui.cursor().top() + height, picker.base().cloned());
    let open_list = |ui: &mut Ui| {
        shell.button(ui, Button::link("Open a model list…"), Action::Ask(PromptKind::ModelList))
    };
    line(ui, CONTROL_HEIGHT, |ui| sides(ui, |ui| elided(ui, strong("Which model does it run?")), open_list));
    if shell.is_fresh {
        select_all(ui, search_field().id(), &picker.search);
    }
    let response = search_field().show(ui, &mut picker.search);

    picker.follow_search(scene);
    let (_, rect) =
        ui.allocate_space(egui::vec2(ui.available_width(), (bottom - ui.cursor().top()).max(CONTROL_HEIGHT)));
    ui.painter().rect_stroke(rect, CONTROL_RADIUS, (1.0, colors(ui).hairline), egui::StrokeKind::Inside);
    matches(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink(1.0))), scene, picker);
    let has_changed = before.as_ref() != picker.base();
    if has_changed {
        redraw(ui);
    }
    Picked { has_changed, is_entered: is_submitted(ui, &response) }
}

fn matches(ui: &mut Ui, scene: &Scene, picker: &mut BasePicker) {
    let bases = picker.matches(scene);
    let selected = bases.iter().position(|base| picker.base() == Some(base));
    let list = List::new("Bases", bases.len()).selected(selected).driven_by(search_field().id());
    if let Some(index) = list.show(ui, |ui, index| row(ui, &bases[index])).picked {
        picker.choose(Some(bases[index].clone()));
    }
}

/// "low to max".
pub fn levels(summary: &Summary) -> String {
    match summary.levels.as_ref().map(|levels| (levels.iter().min(), levels.iter().max())) {
        Some((Some(low), Some(high))) if low != high => format!("{low} to {high}"),
        Some((Some(only), _)) => only.to_string(),
        Some(_) => "no levels".to_owned(),
        None => "unknown".to_owned(),
    }
}

fn row(ui: &mut Ui, base: &Base) -> String {
    if base.kind() == BaseKind::Levels {
        elided(ui, bright("Another model, by its levels"));
        return "Another model".to_owned();
    }
    let summary = base.summary();
    let (model, provider) = (Shown::name(summary.model), Shown::name(summary.provider));
    let left = |ui: &mut Ui| name_and_note(ui, &model, caption(&provider), bright);
    sides(ui, left, |ui| ui.label(caption(format!("{} · {}", levels(&summary), base.kind().label()))));
    format!("Base {provider} / {model}")
}

/// The base's levels and the way of its tools, to correct. An entry is copied as it is, and has none.
///
/// Nothing above these changes with them, so they stay under the pointer.
pub fn values(ui: &mut Ui, picker: &mut BasePicker, platform: &str, name: &str) {
    let Some((seed, levels)) = picker.seed().and_then(|seed| Some((seed.clone(), seed.levels()?.to_vec())))
    else {
        return;
    };
    section(ui, "The levels that it takes");
    line(ui, CONTROL_HEIGHT, |ui| {
        ui.spacing_mut().item_spacing.x = space::PANEL;
        for effort in Effort::ALL {
            let mut is_taken = levels.contains(&effort);
            if Checkbox::new(&format!("Takes {effort}")).label(mono(effort.as_str())).show(ui, &mut is_taken)
            {
                picker.change_seed(|seed| seed.set_level(effort, is_taken));
                redraw(ui);
            }
        }
    });
    control_row(ui, "With tools", |ui| {
        let now = starting_entry(&seed.amended(), platform, name).entry.transport(true, None);
        if let Some(chosen) = segmented(ui, "With tools", &now, &Transport::ALL.map(|it| (it, it.label()))) {
            picker.change_seed(|seed| seed.set_tools(chosen));
            redraw(ui);
        }
    });
    prose(ui, caption(seed.sources.join(" ")));
}
