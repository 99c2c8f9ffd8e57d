//! The form for one entry. It works on the entry's JSON text, so it can show and mend an invalid entry too.
//!
//! Under each field are its problems, and a warning if an edit there has changed the entry's *digest*, the
//! hash that must stay the same for interrupted tasks to resume.

use egui::Ui;
use serde_json::Value;

use super::digest_warning::DigestWarning;
use super::{problems, runs_model};
use crate::base::redact::Shown;
use crate::base::report::{Severity, Tone};
use crate::catalog::check::Problem;
use crate::catalog::document::{Edit, EntryText, WrittenEntry};
use crate::catalog::impact::{ChangeKind, EntryChange};
use crate::upstream::eigent::{Field, PLACEHOLDER_REVISION};
use crate::window::state::open::proposing::keeping_old_name;
use crate::window::state::{Action, Operation, Scene, Session};
use crate::window::theme::{CONTROL_HEIGHT, space};
use crate::window::views::actions::Actions;
use crate::window::views::entry_controls::{self, EFFORT_FIELDS, EntryControls};
use crate::window::views::names;
use crate::window::widgets::{
    Button, Icon, TextField, elided, form_row, mono, muted, name_and_note, note, row_of_height, select_all,
    title,
};

/// The fields that the user can edit, from the top of the form to its bottom.
const FORM_ORDER: [Field; 9] = [
    Field::Platform,
    Field::Model,
    Field::Efforts,
    Field::Mapping,
    Field::DefaultEffort,
    Field::Transports,
    Field::DefaultTransport,
    Field::ToolsTransport,
    Field::Revision,
];

/// What the form needs to draw one entry in one frame.
pub struct EntryForm<'a> {
    session: &'a Session,
    /// The entry as it is written in the document, valid or not.
    entry: &'a WrittenEntry,
    text: EntryText,
    problems: Vec<Problem>,
    /// The field that is to be scrolled into view in this frame. A text field takes the keyboard too.
    field_to_focus: Option<Field>,
    /// Whether the installed Eigent's own catalog was found, from which a placeholder revision can be
    /// replaced.
    has_eigents_catalog: bool,
    /// The queue for what the user asks for. The form itself changes nothing.
    actions: &'a Actions,
}

impl<'a> EntryForm<'a> {
    pub fn new(
        scene: &Scene<'a>,
        entry: &'a WrittenEntry,
        field_to_focus: Option<Field>,
        actions: &'a Actions,
    ) -> Self {
        let session = scene.session;
        Self {
            session,
            entry,
            text: session.document.entry_text(entry),
            problems: session.problems_of(entry),
            field_to_focus,
            has_eigents_catalog: scene.machine.has_eigents_catalog(),
            actions,
        }
    }

    pub fn show(&self, ui: &mut Ui) {
        self.title_row(ui);
        self.show_problems(ui, |problem| problem.finding.field.is_none());
        // The catalog's top-level revision is part of every entry's digest.
        let is_catalog_revision_changed = self.session.comparison().changed_top_level_revision().is_some();
        if is_catalog_revision_changed && self.digest_change().is_some() {
            DigestWarning::for_catalog_revision(self.session).show(ui, self.actions);
        }

        if self.text.is_object() {
            self.field_rows(ui);
        } else {
            // There are no fields to put the other problems under.
            self.show_problems(ui, |problem| problem.finding.field.is_some());
        }
    }

    fn title_row(&self, ui: &mut Ui) {
        let (platform, model) = self.entry.parsed.names();
        let name = Shown::name(if model.is_empty() { "Entry without a name" } else { model });
        row_of_height(ui, space::SECTION, |ui| name_and_note(ui, &name, muted(Shown::name(platform)), title));
    }

    fn field_rows(&self, ui: &mut Ui) {
        field_row(ui, Field::Platform, |ui| self.text_field(ui, Field::Platform));
        field_row(ui, Field::Model, |ui| {
            self.text_field(ui, Field::Model);
            self.rename_warning(ui);
        });
        // This row says which model the entry's deployment runs.
        runs_model::show(ui, self.session, self.entry, self.actions);

        // These are the rows for the efforts and the transports.
        let controls = EntryControls::One(&self.text);
        if let Some(edit) = controls.show_with(ui, |ui, fields| self.under_fields(ui, fields)) {
            self.actions.push(Operation::Field(self.entry.id, edit));
        }

        // The revision comes last because it is seldom edited, and a low window needs the room for the
        // efforts.
        field_row(ui, Field::Revision, |ui| {
            self.text_field(ui, Field::Revision);
            self.placeholder_note(ui);
        });

        // The schema version is always 1, so it is shown only if it's wrong.
        if self.worst_severity(Field::SchemaVersion).is_some() {
            field_row(ui, Field::SchemaVersion, |ui| self.schema_version(ui));
        }
    }

    /// Draws the input for the platform, the model or the revision, and what goes under it.
    fn text_field(&self, ui: &mut Ui, field: Field) {
        let mut value = self.text_of(field);
        let tone = self.worst_severity(field).map(Severity::tone);
        let input = TextField::new("form", entry_controls::field_label(field)).tone(tone);
        if self.field_to_focus == Some(field) {
            select_all(ui, input.id(), &value);
        }

        let response = if field == Field::Platform {
            names::entry_platform_field(ui, input, self.session.rules.built_in(), &mut value)
        } else {
            input.show(ui, &mut value)
        };
        if response.changed() {
            let edit = Edit::Set(field, Value::String(value));
            self.actions.push(Operation::Field(self.entry.id, edit));
        }

        self.under_fields(ui, &[field]);
    }

    /// A field's string. A value of another type is given as the JSON that was written.
    fn text_of(&self, field: Field) -> String {
        let Some(node) = self.text.node(field) else { return String::new() };
        match node.as_str() {
            Some(string) => string.into_owned(),
            None => node.text.to_owned(),
        }
    }

    /// The severity of a field's worst problem, or `None` if it has no problem.
    fn worst_severity(&self, field: Field) -> Option<Severity> {
        self.problems
            .iter()
            .filter(|problem| problem.finding.field == Some(field))
            .map(|problem| problem.finding.code.severity())
            .max()
    }

    fn schema_version(&self, ui: &mut Ui) {
        let written = match self.text.node(Field::SchemaVersion) {
            Some(node) => Shown::name(node.text),
            None => Shown::from("missing"),
        };
        row_of_height(ui, CONTROL_HEIGHT, |ui| elided(ui, mono(written)));
        self.under_fields(ui, &[Field::SchemaVersion]);
    }

    /// If the entry was renamed, warns about the tasks that ran under its old name.
    fn rename_warning(&self, ui: &mut Ui) {
        let Some(removal) = self.session.renamed_from(self.entry) else { return };
        let Some(keep_old_name) = keeping_old_name(self.session, self.entry.id) else { return };

        let revert = Operation::RevertFields(self.entry.id, &[Field::Platform, Field::Model]);
        let mut warning =
            DigestWarning::new(self.session, [removal.scope()]).with_revert("Revert the name", revert);
        // The other kind of document is an override, which holds one entry and can't have a second.
        if self.session.document.is_catalog() {
            let button = Button::new("Keep the old name too").icon(Icon::CopyPlus);
            warning = warning.with_button(button, keep_old_name);
        }
        warning.show(ui, self.actions);
    }

    /// Modelcap makes up a placeholder revision for a built-in entry whose real one isn't public. If this
    /// entry has it, this explains that and offers to replace it.
    fn placeholder_note(&self, ui: &mut Ui) {
        let revision = self.text.node(Field::Revision).and_then(|node| node.as_str());
        if revision.as_deref() != Some(PLACEHOLDER_REVISION) {
            return;
        }
        let text = "This is a placeholder, because Eigent's own revision for this model isn't public. \
            It matters only to interrupted tasks on this model.";
        note(ui, Tone::Neutral, text);

        let label =
            if self.has_eigents_catalog { "Use Eigent's own…" } else { "Locate Eigent to use its own…" };
        self.actions.button(ui, Button::link(label), || Action::ReplacePlaceholders);
    }

    /// Draws what goes under a row's controls: the problems of its `fields`, and any digest warning. It also
    /// scrolls the row into view if one of `fields` is to be focused.
    fn under_fields(&self, ui: &mut Ui, fields: &[Field]) {
        let is_in_row = |field: Field| fields.contains(&field);
        let problems_start = ui.cursor();
        self.show_problems(ui, |problem| problem.finding.field.is_some_and(is_in_row));

        if self.field_to_focus.is_some_and(is_in_row) {
            let control_top = problems_start.top() - CONTROL_HEIGHT - space::PANEL;
            let control_and_problems = problems_start.with_min_y(control_top).with_max_y(ui.cursor().top());
            ui.scroll_to_rect(control_and_problems, None);
        }

        self.field_digest_warning(ui, fields);
    }

    /// Warns that the digest has changed. One warning is enough, so it goes under the first row that is to
    /// blame.
    fn field_digest_warning(&self, ui: &mut Ui, row_fields: &[Field]) {
        let Some(change) = self.digest_change() else { return };
        let Some(first_cause) = FORM_ORDER.iter().find(|&&field| change.cause(field).is_some()) else {
            return;
        };
        if !row_fields.contains(first_cause) {
            return;
        }

        // A row is labelled after its first field.
        let main_field = row_fields[0];
        let revert = Operation::RevertFields(self.entry.id, reverted_together(main_field));
        DigestWarning::new(self.session, [change.scope()])
            .with_revert(&format!("Revert {}", main_field.key()), revert)
            .show(ui, self.actions);
    }

    /// How the entry differs from the version that the file is compared with (usually the deployed one), if
    /// that keeps its interrupted tasks from resuming.
    fn digest_change(&self) -> Option<&EntryChange> {
        self.session
            .change_of(self.entry)
            .filter(|change| change.kind() == ChangeKind::Changed && change.blocks_resume())
    }

    fn show_problems(&self, ui: &mut Ui, belongs_here: impl Fn(&Problem) -> bool) {
        let shown_here = self.problems.iter().filter(|problem| belongs_here(problem));
        problems::in_form(ui, shown_here, self.actions);
    }
}

/// Draws a row with the label and tooltip of `field`.
fn field_row(ui: &mut Ui, field: Field, content: impl FnOnce(&mut Ui)) {
    form_row(ui, entry_controls::field_label(field), &entry_controls::field_tooltip(field), content);
}

/// The fields that Revert puts back for `field`. Those that Eigent checks against each other go back
/// together.
fn reverted_together(field: Field) -> &'static [Field] {
    match field {
        Field::SchemaVersion => &[Field::SchemaVersion],
        Field::Platform => &[Field::Platform],
        Field::Model => &[Field::Model],
        Field::Revision => &[Field::Revision],
        Field::Efforts | Field::Mapping | Field::DefaultEffort => EFFORT_FIELDS,
        Field::Transports | Field::DefaultTransport | Field::ToolsTransport => {
            &[Field::Transports, Field::DefaultTransport, Field::ToolsTransport]
        }
    }
}
