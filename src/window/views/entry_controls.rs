//! The form rows for an entry's efforts and transports, and the labels and tooltips of all its fields. An
//! entry describes one model in the catalog. A transport is the API that carries a request, Chat Completions
//! or Responses, and the window calls it an API. An entry *supports* the efforts that it lists, and
//! *declares* the transports that it lists.
//!
//! The same controls edit one entry or several at once. They change nothing themselves, and return the `Edit`
//! that the user made.

use egui::Ui;
use serde::Serialize;
use serde_json::{Value, json};

use crate::base::text::join;
use crate::catalog::document::{Edit, EntryText};
use crate::catalog::proposal::{CommonSettings, SameOrMixed};
use crate::upstream::eigent::{Effort, Field, Transport};
use crate::window::theme::{CONTROL_HEIGHT, TEXT_HEIGHT, column, space};
use crate::window::widgets::{
    Checkbox, caption, cell_of_width, elided, form_row, mono, muted, prose, radio, row_of_height, segmented,
    select, small_mono,
};

/// The fields about efforts. Eigent checks them against each other, so they are shown and reverted together.
pub const EFFORT_FIELDS: &[Field] = &[Field::Efforts, Field::Mapping, Field::DefaultEffort];

/// The fields that each row of the form edits. The first gives the row its label.
const FORM_ROWS: [&[Field]; 4] =
    [EFFORT_FIELDS, &[Field::Transports], &[Field::DefaultTransport], &[Field::ToolsTransport]];

/// The widths of the first two columns in the table of efforts, which are titled Allowed and Sent as.
const ALLOWED_WIDTH: f32 = column::CHOICE - space::GROUP;
const SENT_AS_WIDTH: f32 = column::CHOICE + space::GROUP;

/// What the form calls a field.
pub fn field_label(field: Field) -> &'static str {
    match field {
        Field::SchemaVersion => "Schema version",
        Field::Revision => "Revision",
        Field::Platform => "Platform",
        Field::Model => "Model",
        Field::Efforts => "Efforts",
        Field::DefaultEffort => "Default effort",
        Field::Mapping => "Mapping",
        Field::Transports => "APIs",
        Field::DefaultTransport => "Default API",
        Field::ToolsTransport => "With tools",
    }
}

/// What a field is for, and its key in the JSON.
pub fn field_tooltip(field: Field) -> String {
    let meaning = match field {
        Field::SchemaVersion => "The version of the entry's format. It's always 1.",
        Field::Revision => {
            "A label for this version of the entry. It needs no change when you edit the entry."
        }
        Field::Platform => "Whose API serves the model, as Eigent names it: openai, azure, ollama and so on.",
        Field::Model => {
            "The model's or the deployment's name. It must match Model Type in Eigent's settings."
        }
        Field::Efforts | Field::DefaultEffort | Field::Mapping => {
            "How hard the model can be asked to think. These are the choices in Eigent's effort menu."
        }
        Field::Transports => {
            "The APIs that Eigent may use for this model: Chat Completions, Responses or both."
        }
        Field::DefaultTransport => "The API for a request without tools.",
        Field::ToolsTransport => {
            "The API for a request with tools, which almost every task has. Default means the same as above."
        }
    };
    format!("{meaning}\nIn the JSON: {}", field.key())
}

/// The controls, with what they edit.
#[derive(Clone, Copy)]
#[must_use]
pub enum EntryControls<'a> {
    /// One entry, which may be invalid.
    One(&'a EntryText),
    /// What several entries have in common. A value on which they differ shows as "mixed".
    Many(&'a CommonSettings),
}

impl EntryControls<'_> {
    /// Shows the rows, and returns the edit that the user made in this pass.
    pub fn show(self, ui: &mut Ui) -> Option<Edit> {
        self.show_with(ui, |_, _| ())
    }

    /// Like [`Self::show`], but calls `under_row` at the end of each row, with the fields that the row edits.
    pub fn show_with(
        self,
        ui: &mut Ui,
        mut under_row: impl FnMut(&mut Ui, &'static [Field]),
    ) -> Option<Edit> {
        let mut edit = None;
        for fields in FORM_ROWS {
            let main_field = fields[0];
            form_row(ui, field_label(main_field), &field_tooltip(main_field), |ui| {
                match main_field {
                    Field::Efforts => self.show_efforts(ui, &mut edit),
                    Field::Transports => self.show_transports(ui, &mut edit),
                    _ => self.show_transport_choice(ui, main_field, &mut edit),
                }
                under_row(ui, fields);
            });
        }
        edit
    }

    /// Shows a table with a row for each effort: whether it is allowed, what it is sent as, and whether it is
    /// the default. Like the other `show_` methods, it sets `edit` if the user changes something.
    fn show_efforts(self, ui: &mut Ui, edit: &mut Option<Edit>) {
        let default_effort = self.default_effort();

        ui.spacing_mut().item_spacing.y = space::HAIR;
        row_of_height(ui, TEXT_HEIGHT + space::TIGHT, show_effort_titles);
        for effort in Effort::ALL {
            let is_default = default_effort == SameOrMixed::Same(json!(effort));
            row_of_height(ui, CONTROL_HEIGHT, |ui| self.show_effort_row(ui, effort, is_default, edit));
        }
        ui.spacing_mut().item_spacing.y = space::TIGHT;

        if default_effort == SameOrMixed::Mixed {
            ui.label(caption("Their default efforts are mixed."));
        }
        if let Self::One(entry) = self
            && !entry.efforts().is_sorted()
        {
            let order = join(entry.efforts());
            prose(ui, caption(format!("Listed as {order}. The order is part of the digest.")));
        }
    }

    fn show_effort_row(self, ui: &mut Ui, effort: Effort, is_default: bool, edit: &mut Option<Edit>) {
        let support = self.supports(effort);
        let is_supported = support == SameOrMixed::Same(true);

        cell_of_width(ui, ALLOWED_WIDTH, |ui| {
            let effort_name = mono(effort.as_str());
            let effort_name = if is_supported { effort_name.strong() } else { effort_name.weak() };
            let accessible_name = format!("Support {effort}");
            if let Some(is_on) =
                show_checkbox(ui, Checkbox::new(&accessible_name).label(effort_name), support)
            {
                *edit = Some(Edit::switch_effort(effort, is_on));
            }
        });

        cell_of_width(ui, SENT_AS_WIDTH, |ui| {
            if is_supported {
                self.show_sent_as(ui, effort, edit);
            } else {
                ui.add_space(space::PANEL);
                ui.label(muted(if support == SameOrMixed::Mixed { "mixed" } else { "rejected" }));
            }
        });

        ui.add_space(space::PANEL);
        // An invalid entry can have a default that it doesn't support, which the user needs to see.
        if is_supported || is_default {
            let no_label = "";
            let is_clicked = radio(ui, is_default, no_label, &format!("Default to {effort}"));
            if is_clicked && !is_default {
                *edit = Some(Edit::Set(Field::DefaultEffort, json!(effort)));
            }
        }
    }

    /// Shows the drop-down for what the provider gets when a task asks for `effort`.
    fn show_sent_as(self, ui: &mut Ui, effort: Effort, edit: &mut Option<Edit>) {
        let mut sent = self.sent_as(effort);

        let mut options = Vec::new();
        if sent.is_none() {
            let prompt = match self {
                Self::One(_) => "Choose…",
                Self::Many(_) => "mixed",
            };
            options.push((None, prompt.to_owned()));
        }
        for option in Effort::ALL {
            options.push((Some(option), option.to_string()));
        }

        let was_chosen = select(ui, &format!("Send {effort} as"), column::CHOICE, &mut sent, options);
        if was_chosen && let Some(sent) = sent {
            *edit = Some(Edit::SendAs(effort, sent));
        }
    }

    /// Shows a tick box for each transport.
    fn show_transports(self, ui: &mut Ui, edit: &mut Option<Edit>) {
        for transport in Transport::ALL {
            row_of_height(ui, CONTROL_HEIGHT, |ui| self.show_transport_row(ui, transport, edit));
        }
    }

    fn show_transport_row(self, ui: &mut Ui, transport: Transport, edit: &mut Option<Edit>) {
        let declared = self.declares(transport);

        cell_of_width(ui, column::WIDE_LABEL, |ui| {
            let accessible_name = format!("Declare {}", transport.label());
            let checkbox = Checkbox::new(&accessible_name).label(transport.label());
            if let Some(is_on) = show_checkbox(ui, checkbox, declared) {
                *edit = Some(Edit::switch_transport(transport, is_on));
            }
        });

        match declared {
            SameOrMixed::Same(true) => {
                let parameter = small_mono(transport.parameter()).weak();
                elided(ui, parameter).on_hover_text("The field that carries the effort in this API");
            }
            SameOrMixed::Same(false) => {}
            SameOrMixed::Mixed => {
                elided(ui, muted("mixed"));
            }
        }
    }

    /// Shows the choice of one transport. `field` is `DefaultTransport` or `ToolsTransport`.
    fn show_transport_choice(self, ui: &mut Ui, field: Field, edit: &mut Option<Edit>) {
        let current = self.chosen_transport(field);

        let mut options = Vec::new();
        if field == Field::ToolsTransport {
            options.push((SameOrMixed::Same(Value::Null), "Default"));
        }
        options.push((SameOrMixed::Same(json!(Transport::Chat)), "Chat"));
        options.push((SameOrMixed::Same(json!(Transport::Responses)), "Responses"));

        row_of_height(ui, CONTROL_HEIGHT, |ui| {
            if let Some(clicked) = segmented(ui, field_label(field), &current, &options)
                && clicked != current
                && let SameOrMixed::Same(value) = clicked
            {
                *edit = Some(Edit::Set(field, value));
            }
            if current == SameOrMixed::Mixed {
                ui.label(muted("mixed"));
            }
        });
    }

    fn supports(self, effort: Effort) -> SameOrMixed<bool> {
        match self {
            Self::One(entry) => SameOrMixed::Same(entry.efforts().contains(&effort)),
            Self::Many(common) => common.supports(effort),
        }
    }

    fn declares(self, transport: Transport) -> SameOrMixed<bool> {
        match self {
            Self::One(entry) => SameOrMixed::Same(entry.transports().contains(&transport)),
            Self::Many(common) => common.declares(transport),
        }
    }

    /// What `effort` is sent as. It is `None` if the entry doesn't say, or if the entries differ.
    fn sent_as(self, effort: Effort) -> Option<Effort> {
        match self {
            Self::One(entry) => {
                let mapping = entry.value(Field::Mapping);
                Effort::parse(mapping[effort.as_str()].as_str()?)
            }
            Self::Many(common) => match common.sent(effort)? {
                SameOrMixed::Same(sent) => Some(sent),
                SameOrMixed::Mixed => None,
            },
        }
    }

    /// The default effort as JSON, since an invalid entry can have any value there.
    fn default_effort(self) -> SameOrMixed<Value> {
        match self {
            Self::One(entry) => SameOrMixed::Same(entry.value(Field::DefaultEffort)),
            Self::Many(common) => to_json(common.default_effort),
        }
    }

    /// The value of `DefaultTransport` or `ToolsTransport` as JSON.
    fn chosen_transport(self, field: Field) -> SameOrMixed<Value> {
        match self {
            Self::One(entry) => SameOrMixed::Same(entry.value(field)),
            Self::Many(common) if field == Field::DefaultTransport => to_json(common.default_transport),
            Self::Many(common) => to_json(common.tools_transport),
        }
    }
}

fn to_json<T: Serialize>(shared: SameOrMixed<T>) -> SameOrMixed<Value> {
    match shared {
        SameOrMixed::Same(value) => SameOrMixed::Same(json!(value)),
        SameOrMixed::Mixed => SameOrMixed::Mixed,
    }
}

fn show_effort_titles(ui: &mut Ui) {
    const ALLOWED_TOOLTIP: &str = "Eigent rejects a task that asks for an effort that isn't ticked.";
    const SENT_AS_TOOLTIP: &str =
        "What the provider gets. Choose another effort to clamp one that the model lacks.";
    const DEFAULT_TOOLTIP: &str = "The effort of a task that asks for none.";

    cell_of_width(ui, ALLOWED_WIDTH, |ui| ui.label(caption("Allowed")).on_hover_text(ALLOWED_TOOLTIP));
    cell_of_width(ui, SENT_AS_WIDTH, |ui| ui.label(caption("Sent as")).on_hover_text(SENT_AS_TOOLTIP));
    ui.label(caption("Default")).on_hover_text(DEFAULT_TOOLTIP);
}

/// Shows a tick box, and returns its new state if it was clicked. A click on a mixed box switches it on.
fn show_checkbox(ui: &mut Ui, checkbox: Checkbox, state: SameOrMixed<bool>) -> Option<bool> {
    let mut is_on = state == SameOrMixed::Same(true);
    let was_clicked = checkbox.mixed(state == SameOrMixed::Mixed).show(ui, &mut is_on);
    if was_clicked { Some(is_on) } else { None }
}
