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
    Button, Checkbox, EmptyState, Icon, List, TextField, bright, caption, control_row, is_submitted, line,
    mono, name_and_note, prose, section, segmented, select_all, sides, strong,
};

#[derive(Default)]
pub struct Picked {
    /// Another base was chosen.
    pub has_changed: bool,
    /// Enter was pressed in the search.
    pub is_entered: bool,
}

pub fn search_field() -> TextField<'static> {
    TextField::new("register", "Search bases").search().hint("Search for a model to copy")
}

/// Fills `height`.
pub fn search(ui: &mut Ui, scene: &Scene, picker: &mut BasePicker, height: f32, shell: &Shell) -> Picked {
    let (bottom, before) = (ui.cursor().top() + height, picker.base().cloned());
    let kinds = [
        (BaseKind::Entry, "An entry"),
        (BaseKind::Deuz, "A Deuz row"),
        (BaseKind::List, "A model list"),
        (BaseKind::Levels, "Another"),
    ];
    let mut kind = None;
    ui.label(strong("Which model does it run?"));
    line(ui, CONTROL_HEIGHT, |ui| kind = segmented(ui, "Based on", &picker.kind, &kinds));
    if shell.is_fresh {
        select_all(ui, search_field().id(), &picker.search);
    }
    let response = search_field().show(ui, &mut picker.search);
    picker.kind = kind.unwrap_or(picker.kind);
    picker.follow_search(scene);
    let (_, rect) =
        ui.allocate_space(egui::vec2(ui.available_width(), (bottom - ui.cursor().top()).max(CONTROL_HEIGHT)));
    ui.painter().rect_stroke(rect, CONTROL_RADIUS, (1.0, colors(ui).hairline), egui::StrokeKind::Inside);
    matches(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink(1.0))), scene, picker, shell);
    let has_changed = before.as_ref() != picker.base();
    if has_changed || kind.is_some() {
        redraw(ui);
    }
    Picked { has_changed, is_entered: is_submitted(ui, &response) }
}

fn matches(ui: &mut Ui, scene: &Scene, picker: &mut BasePicker, shell: &Shell) {
    if picker.kind == BaseKind::List && scene.references.model_list().is_none() {
        let sentence = "Open a public list, such as LiteLLM's, and pick one model.";
        return EmptyState::new(Icon::FileJson, "No list is open", sentence).show_with(ui, |ui| {
            shell.button(ui, Button::new("Open a model list…"), Action::Ask(PromptKind::ModelList))
        });
    }
    if picker.kind == BaseKind::Levels {
        let sentence = "Tick the levels that it takes, or let Verify ask it.";
        return EmptyState::new(Icon::ListChecks, "A model that is not listed", sentence).show(ui);
    }
    let bases = picker.matches(scene);
    if bases.is_empty() {
        let sentence = format!("Nothing here has “{}”.", Shown::name(&picker.search));
        return EmptyState::new(Icon::SearchX, "No matches", &sentence).show(ui);
    }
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
    let summary = base.summary();
    let (model, provider) = (Shown::name(summary.model), Shown::name(summary.provider));
    let left = |ui: &mut Ui| name_and_note(ui, &model, caption(&provider), bright);
    sides(ui, left, |ui| ui.label(caption(levels(&summary))));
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
