//! The controls for efforts and transports: of one entry or many, of an override, and of what is being registered.

use egui::Ui;
use serde_json::{Value, json};

use crate::base::text::join;
use crate::catalog::document::{Edit, EntryText};
use crate::catalog::proposal::{Common, Shared};
use crate::upstream::eigent::{Effort, Field, Transport};
use crate::window::theme::{CONTROL_HEIGHT, TEXT_HEIGHT, column, space};
use crate::window::widgets::{
    Checkbox, caption, cell, elided, form_row, line, mono, muted, prose, radio, segmented, select, small_mono,
};

/// Fields that Eigent checks against each other, so that they are shown and reverted together.
pub const EFFORTS: &[Field] = &[Field::Efforts, Field::Mapping, Field::DefaultEffort];

pub fn label(field: Field) -> &'static str {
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
pub fn tooltip(field: Field) -> String {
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

#[derive(Clone, Copy)]
#[must_use]
pub enum EntryControls<'a> {
    /// Valid or not.
    One(&'a EntryText),
    Many(&'a Common),
}

impl EntryControls<'_> {
    pub fn show(self, ui: &mut Ui) -> Option<Edit> {
        self.show_with(ui, |_, _| ())
    }

    /// As rows of a form. `under` adds to the row of each group of fields.
    pub fn show_with(self, ui: &mut Ui, mut under: impl FnMut(&mut Ui, &'static [Field])) -> Option<Edit> {
        let mut edit = None;
        for fields in [EFFORTS, &[Field::Transports], &[Field::DefaultTransport], &[Field::ToolsTransport]] {
            form_row(ui, label(fields[0]), &tooltip(fields[0]), |ui| {
                let made = match fields[0] {
                    Field::Efforts => self.efforts(ui),
                    Field::Transports => self.transports(ui),
                    field => self.transport_choice(ui, field),
                };
                edit = made.or(edit.take());
                under(ui, fields);
            });
        }
        edit
    }

    fn supports(self, effort: Effort) -> Shared<bool> {
        match self {
            Self::One(text) => Shared::Same(text.efforts().contains(&effort)),
            Self::Many(common) => common.supports(effort),
        }
    }

    fn declares(self, transport: Transport) -> Shared<bool> {
        match self {
            Self::One(text) => Shared::Same(text.transports().contains(&transport)),
            Self::Many(common) => common.declares(transport),
        }
    }

    /// Of a field that holds one word.
    fn value(self, field: Field) -> Shared<Value> {
        fn json<T: serde::Serialize>(shared: Shared<T>) -> Shared<Value> {
            if let Shared::Same(value) = shared { Shared::Same(json!(value)) } else { Shared::Mixed }
        }
        match (self, field) {
            (Self::One(text), _) => Shared::Same(text.value(field)),
            (Self::Many(common), Field::DefaultEffort) => json(common.default_effort),
            (Self::Many(common), Field::DefaultTransport) => json(common.default_transport),
            (Self::Many(common), _) => json(common.tools_transport),
        }
    }

    /// Which efforts are supported, what each is sent as, and the default.
    fn efforts(self, ui: &mut Ui) -> Option<Edit> {
        let (default, mut edit) = (self.value(Field::DefaultEffort), None);
        ui.spacing_mut().item_spacing.y = space::HAIR;
        line(ui, TEXT_HEIGHT + space::TIGHT, |ui| {
            cell(ui, column::CHOICE - space::GROUP, |ui| {
                ui.label(caption("Allowed"))
                    .on_hover_text("Eigent rejects a task that asks for an effort that isn't ticked.")
            });
            cell(ui, column::CHOICE + space::GROUP, |ui| {
                ui.label(caption("Sent as")).on_hover_text(
                    "What the provider gets. Choose another effort to clamp one that the model lacks.",
                )
            });
            ui.label(caption("Default"))
                .on_hover_text("The effort of a task that asks for none.");
        });
        for effort in Effort::ALL {
            let support = self.supports(effort);
            let is_supported = support == Shared::Same(true);
            line(ui, CONTROL_HEIGHT, |ui| {
                cell(ui, column::CHOICE - space::GROUP, |ui| {
                    let word = if is_supported {
                        mono(effort.as_str()).strong()
                    } else {
                        mono(effort.as_str()).weak()
                    };
                    if let Some(is_on) =
                        toggle(ui, Checkbox::new(&format!("Support {effort}")).label(word), support)
                    {
                        edit = Some(Edit::Effort(effort, is_on));
                    }
                });
                cell(ui, column::CHOICE + space::GROUP, |ui| {
                    if is_supported {
                        edit = self.mapping(ui, effort, column::CHOICE).or(edit.take());
                    } else {
                        ui.add_space(space::PANEL);
                        ui.label(muted(if support == Shared::Mixed { "mixed" } else { "rejected" }));
                    }
                });
                ui.add_space(space::PANEL);
                let is_default = default == Shared::Same(json!(effort));
                let is_clicked = (is_supported || is_default)
                    && radio(ui, is_default, "", &format!("Default to {effort}"));
                if is_clicked && !is_default {
                    edit = Some(Edit::Set(Field::DefaultEffort, json!(effort)));
                }
            });
        }
        ui.spacing_mut().item_spacing.y = space::TIGHT;
        if default == Shared::Mixed {
            ui.label(caption("Their default efforts are mixed."));
        }
        if let Self::One(text) = self
            && !text.efforts().is_sorted()
        {
            prose(
                ui,
                caption(format!("Listed as {}. The order is part of the digest.", join(text.efforts()))),
            );
        }
        edit
    }

    fn mapping(self, ui: &mut Ui, effort: Effort, width: f32) -> Option<Edit> {
        let (mut sent, unset) = match self {
            Self::One(text) => {
                (text.value(Field::Mapping)[effort.as_str()].as_str().and_then(Effort::parse), "Choose…")
            }
            Self::Many(common) => {
                (if let Some(Shared::Same(sent)) = common.sent(effort) { Some(sent) } else { None }, "mixed")
            }
        };
        let unset = sent.is_none().then(|| (None, unset.to_owned()));
        let options = unset
            .into_iter()
            .chain(Effort::ALL.map(|option| (Some(option), option.to_string())));
        let is_chosen = select(ui, &format!("Send {effort} as"), width, &mut sent, options);
        sent.filter(|_| is_chosen).map(|sent| Edit::Map(effort, sent))
    }

    fn transports(self, ui: &mut Ui) -> Option<Edit> {
        let mut edit = None;
        for transport in Transport::ALL {
            line(ui, CONTROL_HEIGHT, |ui| {
                let (declared, name) = (self.declares(transport), format!("Declare {}", transport.label()));
                cell(ui, column::WIDE_LABEL, |ui| {
                    if let Some(is_on) = toggle(ui, Checkbox::new(&name).label(transport.label()), declared) {
                        edit = Some(Edit::Transport(transport, is_on));
                    }
                });
                match declared {
                    Shared::Same(false) => {}
                    Shared::Same(true) => {
                        elided(ui, small_mono(transport.parameter()).weak())
                            .on_hover_text("The field that carries the effort in this API");
                    }
                    Shared::Mixed => _ = elided(ui, muted("mixed")),
                }
            });
        }
        edit
    }

    /// For [`Field::DefaultTransport`] and [`Field::ToolsTransport`].
    fn transport_choice(self, ui: &mut Ui, field: Field) -> Option<Edit> {
        let options = [
            (Value::Null, "Default"),
            (json!(Transport::Chat), "Chat"),
            (json!(Transport::Responses), "Responses"),
        ];
        let options = options.map(|(value, label)| (Shared::Same(value), label));
        let (current, mut chosen) = (self.value(field), None);
        line(ui, CONTROL_HEIGHT, |ui| {
            chosen = segmented(
                ui,
                label(field),
                &current,
                &options[usize::from(field == Field::DefaultTransport)..],
            );
            if current == Shared::Mixed {
                ui.label(muted("mixed"));
            }
        });
        let Shared::Same(value) = chosen.filter(|chosen| *chosen != current)? else { return None };
        Some(Edit::Set(field, value))
    }
}

/// Returns the new state. A click on a mixed box switches all on.
fn toggle(ui: &mut Ui, checkbox: Checkbox, state: Shared<bool>) -> Option<bool> {
    let mut is_on = state == Shared::Same(true);
    checkbox.mixed(state == Shared::Mixed).show(ui, &mut is_on).then_some(is_on)
}
