//! Draws one row of the list of entries: an entry, a group's heading, or "Catalog settings".
//!
//! An entry's row has an icon for its worst problem, its names, a tag such as "new", and a strip of five
//! small boxes that show what becomes of each effort. Each kind of row returns its name for a screen reader.
//!
//! The tag says how the entry differs from the *baseline*, the version that the file is compared with.

use egui::{RichText, Ui};

use super::digest_warning::DIGEST_EXPLAINED;
use crate::base::redact::Shown;
use crate::base::report::{Severity, Tone};
use crate::catalog::impact::{ChangeKind, EntryChange};
use crate::upstream::wire::TaskResult;
use crate::window::state::open::entry_list::base_name;
use crate::window::state::{ListRow, Session};
use crate::window::theme::{self, colors, room_for, space, text_size};
use crate::window::views::strip;
use crate::window::widgets::{
    Icon, badge, body, caption, icon, left_and_right, muted, name_and_note, tooltip_over,
};

/// Draws `rows[row_index]`.
pub fn show(ui: &mut Ui, session: &Session, rows: &[ListRow], row_index: usize) -> String {
    match rows[row_index] {
        ListRow::File => settings_row(ui),
        ListRow::Group(size) => group_row(ui, session, size, rows.get(row_index + 1)),
        ListRow::Entry(entry_index) => EntryRow::in_document(session, entry_index).show(ui),
        ListRow::Removed(change_index) => EntryRow::removed(session, change_index).show(ui),
    }
}

fn settings_row(ui: &mut Ui) -> String {
    const LABEL: &str = "Catalog settings";
    icon(ui, Icon::Settings2, colors(ui).muted);
    ui.label(muted(LABEL));
    LABEL.to_owned()
}

/// Draws the heading over `size` entries that run the same model. It takes that model from the first of them.
fn group_row(ui: &mut Ui, session: &Session, size: usize, first_member: Option<&ListRow>) -> String {
    let mut model = Shown::from("Model not known");
    if let Some(&ListRow::Entry(entry_index)) = first_member
        && let Some(name) = base_name(session, entry_index)
    {
        model = Shown::name(name);
    }
    name_and_note(ui, &model, caption(size.to_string()), group_heading_style);
    format!("{model}, a group of {size}")
}

fn group_heading_style(text: Shown) -> RichText {
    muted(text).font(theme::semibold(text_size::SMALL))
}

/// What an entry's row shows.
struct EntryRow {
    platform: Shown,
    model: Shown,
    /// The severity of the entry's worst problem.
    severity: Option<Severity>,
    /// `None` if the entry is the same as in the baseline.
    tag: Option<ChangeTag>,
    /// How a task ends at each effort, for the strip.
    task_results: Option<[TaskResult; 5]>,
}

impl EntryRow {
    fn in_document(session: &Session, entry_index: usize) -> Self {
        let entry = &session.document.written_entries()[entry_index];
        let (platform, model) = entry.parsed.names();
        Self {
            platform: Shown::name(platform),
            model: model_label(model),
            severity: session.worst_severity(entry_index),
            tag: session.change_of(entry).map(|change| ChangeTag::new(session, change)),
            task_results: session.checked.report.task_results_of(entry_index),
        }
    }

    /// The row for an entry that only the baseline has.
    fn removed(session: &Session, change_index: usize) -> Self {
        let change = &session.comparison().changes()[change_index];
        let entry = change.entry();
        Self {
            platform: Shown::name(&entry.platform),
            model: model_label(&entry.model),
            severity: None,
            tag: Some(ChangeTag::new(session, change)),
            task_results: None,
        }
    }

    fn show(&self, ui: &mut Ui) -> String {
        let row_width = ui.available_width();
        left_and_right(ui, |ui| self.icon_and_names(ui), |ui| self.strip_and_tag(ui, row_width));
        self.screen_reader_name()
    }

    fn icon_and_names(&self, ui: &mut Ui) {
        if let Some(severity) = self.severity {
            severity_icon(ui, severity);
        }

        let is_removed = self.tag.as_ref().is_some_and(|tag| tag.kind == ChangeKind::Removed);
        let name_color = colors(ui).strong;
        name_and_note(ui, &self.model, caption(&self.platform), |name| {
            if is_removed { body(name).weak().strikethrough() } else { body(name).color(name_color) }
        });
    }

    /// Draws the end of the row, from right to left.
    fn strip_and_tag(&self, ui: &mut Ui, row_width: f32) {
        ui.spacing_mut().item_spacing.x = space::TIGHT;

        // In a narrow row the tag takes the strip's place, unless it is the short "new".
        let has_room_for_strip = match &self.tag {
            Some(tag) => row_width >= room_for::TAG_AND_EFFORTS || tag.kind == ChangeKind::Added,
            None => true,
        };
        if has_room_for_strip && let Some(task_results) = self.task_results {
            // The strip can mark the efforts that a previewed change would break, but the list previews none.
            let would_stop_working = |_effort| false;
            strip::show(ui, task_results, would_stop_working);
        }

        if let Some(tag) = &self.tag {
            badge(ui, tag.tone, tag.label).on_hover_text(Shown::new(&tag.tooltip));
        }
    }

    /// For example, "azure / prod-luna-eu, new, has warnings. low works; medium works; …".
    fn screen_reader_name(&self) -> String {
        let mut name = format!("{} / {}", self.platform, self.model);
        if let Some(tag) = &self.tag {
            name += ", ";
            name += tag.label;
        }
        match self.severity {
            Some(Severity::Error) => name += ", has errors",
            Some(_) => name += ", has warnings",
            None => {}
        }
        if let Some(task_results) = self.task_results {
            name += ". ";
            name += &strip::in_words(task_results);
        }
        name
    }
}

fn model_label(model: &str) -> Shown {
    Shown::name(if model.is_empty() { "(no name)" } else { model })
}

fn severity_icon(ui: &mut Ui, severity: Severity) {
    let icon_start = ui.cursor();
    icon(ui, severity.tone().icon(), severity.tone().color(ui));
    let icon_rect = icon_start.with_max_x(ui.cursor().left());

    let tooltip =
        if severity == Severity::Error { "Eigent rejects this entry" } else { "This entry has a warning" };
    tooltip_over(ui, icon_rect, "health", tooltip);
}

/// The badge that says how an entry differs from the baseline.
struct ChangeTag {
    kind: ChangeKind,
    tone: Tone,
    label: &'static str,
    tooltip: String,
}

impl ChangeTag {
    fn new(session: &Session, change: &EntryChange) -> Self {
        let kind = change.kind();
        let neutral = |label, tooltip| Self { kind, tone: Tone::Neutral, label, tooltip };
        match kind {
            ChangeKind::Added => neutral("new", format!("It isn't in {}.", session.baseline().label)),
            ChangeKind::Removed => neutral("removed", "Select it to put it back.".to_owned()),
            ChangeKind::Changed if change.blocks_resume() => {
                let (tone, warning) = session.plan.digest_warning([change.scope()]);
                let tooltip = format!("{warning}\n\n{DIGEST_EXPLAINED}");
                Self { kind, tone, label: "digest changed", tooltip }
            }
            ChangeKind::Changed => neutral("changed", change.note().to_owned()),
        }
    }
}
