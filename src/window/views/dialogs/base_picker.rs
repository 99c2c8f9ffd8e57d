//! Choosing what new entries start from, and settling what the source does not say.

use egui::Ui;

use super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::join;
use crate::catalog::proposal::{Base, BaseKind, Seed, Summary};
use crate::upstream::eigent::Field;
use crate::window::state::{Action, BasePicker, PromptKind, Scene};
use crate::window::theme::{CONTROL_HEIGHT, CONTROL_RADIUS, colors};
use crate::window::views::actions::redraw;
use crate::window::views::entry_controls::EntryControls;
use crate::window::widgets::{
    Button, Callout, Checkbox, EmptyState, Icon, List, TextField, bright, caption, is_submitted, line, muted,
    name_and_note, note, section, segmented, select_all, sides, strong,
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
    let kinds =
        [(BaseKind::Entry, "An entry"), (BaseKind::Deuz, "A Deuz row"), (BaseKind::List, "A model list")];
    let mut kind = None;
    line(ui, CONTROL_HEIGHT, |ui| {
        ui.label(strong("Based on"));
        kind = segmented(ui, "Based on", &picker.kind, &kinds);
    });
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

/// The base's values with where each comes from. An entry needs none of that.
pub fn values(ui: &mut Ui, picker: &mut BasePicker) {
    let Some(seed) = picker.seed().filter(|seed| !seed.provenance.is_empty()).cloned() else { return };
    section(ui, "Values, and where they come from");
    let scrolls_to = picker.scrolls_to.take();
    let edit = EntryControls::One(&seed.text)
        .show_with(ui, |ui, fields| provenance(ui, picker, &seed, fields, scrolls_to));
    if let Some(edit) = edit {
        picker.edit(&edit);
        redraw(ui);
    }
}

fn provenance(
    ui: &mut Ui,
    picker: &mut BasePicker,
    seed: &Seed,
    fields: &[Field],
    scrolls_to: Option<Field>,
) {
    for (index, origin) in
        seed.provenance.iter().enumerate().filter(|(_, origin)| fields.contains(&origin.field))
    {
        let text = Shown::new(&origin.note);
        let Some(mut is_confirmed) = origin.confirmed else {
            note(ui, Tone::Neutral, &text);
            continue;
        };
        Callout::new(if is_confirmed { Tone::Neutral } else { Tone::Warn }, &text).show_with(ui, |ui| {
            if Checkbox::new(&format!("Confirm {}", origin.field.key())).show(ui, &mut is_confirmed) {
                picker.change_seed(|seed| seed.provenance[index].confirmed = Some(is_confirmed));
                redraw(ui);
            }
            if scrolls_to == Some(origin.field) {
                ui.scroll_to_cursor(Some(egui::Align::Center));
            }
        });
    }
    if fields.contains(&Field::Efforts) && !seed.dropped.is_empty() {
        let levels = join(seed.dropped.iter().map(|level| format!("“{}”", Shown::name(level))));
        note(ui, Tone::Neutral, format!("The source also lists {levels}, which Eigent cannot ask for."));
    }
}

/// For a dialog's footer: links to what is not confirmed yet.
pub fn unconfirmed(ui: &mut Ui, picker: &mut BasePicker) {
    let fields = picker.unconfirmed();
    if !fields.is_empty() {
        ui.label(muted("Still to confirm:"));
    }
    ui.spacing_mut().item_spacing.x = 0.0;
    for field in fields {
        if Button::link(field.key()).name(format!("Go to {}", field.key())).clicked(ui) {
            picker.scrolls_to = Some(field);
            ui.request_repaint();
        }
    }
}
