//! Shows what a change to the catalog does to tasks, for the dialogs and the Review sheet.
//!
//! An interrupted task resumes only if its model's digest is still the same. A `Plan` says what a change does
//! to new and to interrupted tasks, and a `DigestCause` is one changed value that gives a model another
//! digest.

use egui::text::LayoutJob;
use egui::{Color32, TextFormat, Ui};

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::impact::DigestCause;
use crate::catalog::plan::{Judgement, Plan, PlanEntry, Safety};
use crate::catalog::proposal::EntryNote;
use crate::window::state::ProposalPreview;
use crate::window::theme::{SMALL_MONO, TEXT_HEIGHT, char_width, colors};
use crate::window::widgets::{
    Button, Callout, badge, copy_button, muted, name_label, note, prose, row_of_height, strong, tight_rows,
};

const MAX_WARNINGS: usize = 6;
const MAX_ENTRIES: usize = 8;

/// Shows what a proposed change would do, and the warnings that it would bring.
pub fn show_proposal_preview(ui: &mut Ui, preview: &ProposalPreview) {
    show_plan_summary(ui, &preview.plan, &preview.judgement);
    for warning in preview.warnings.iter().take(MAX_WARNINGS) {
        note(ui, Tone::Warn, warning);
    }
    show_omitted_count(ui, preview.warnings.len(), MAX_WARNINGS);
}

/// Shows the verdict on a plan with its reasons, and under that the first entries whose change isn't safe.
pub fn show_plan_summary(ui: &mut Ui, plan: &Plan, judgement: &Judgement) {
    Callout::new(judgement.tone, judgement.headline()).show_with(ui, |ui| {
        // The first sentence is the headline.
        for sentence in judgement.sentences.iter().skip(1) {
            prose(ui, muted(sentence));
        }
    });

    // The sentences say all that there is to say of a lone entry.
    if plan.entries.len() <= 1 {
        return;
    }
    let unsafe_entries: Vec<_> = plan.entries.iter().filter(|entry| entry.safety != Safety::Safe).collect();
    for unsafe_entry in unsafe_entries.iter().take(MAX_ENTRIES) {
        show_plan_entry(ui, plan, unsafe_entry);
    }
    show_omitted_count(ui, unsafe_entries.len(), MAX_ENTRIES);
}

/// Shows one changed entry, and what the change does to new and to interrupted tasks.
pub fn show_plan_entry(ui: &mut Ui, plan: &Plan, entry: &PlanEntry) {
    let (_, new_tasks) = plan.new_tasks_text(entry);
    let (_, interrupted_tasks) = plan.interrupted_tasks_text(entry);
    tight_rows(ui, |ui| {
        row_of_height(ui, TEXT_HEIGHT, |ui| {
            badge(ui, Tone::Neutral, entry.change.kind().as_str());
            name_label(ui, entry.scope().shown(), strong);
        });
        prose(ui, muted(format!("New tasks: {new_tasks}. Interrupted tasks: {interrupted_tasks}.")));
    });
}

/// Shows "And 3 more." under a list that has been cut short. It draws nothing if the list is whole.
pub fn show_omitted_count(ui: &mut Ui, total: usize, max_shown: usize) {
    if total > max_shown {
        ui.label(muted(format!("And {} more.", total - max_shown)));
    }
}

/// What stands between the three parts of a cause: its key, its old value and its new value.
#[derive(Clone, Copy)]
struct Separators {
    after_key: &'static str,
    arrow: &'static str,
}

impl Separators {
    const ONE_LINE: Self = Self { after_key: "  ", arrow: " → " };
    const THREE_LINES: Self = Self { after_key: "\n  ", arrow: "\n→ " };
}

/// Returns the causes as one line of coloured text, each in the form `key  before → after`.
pub fn causes_on_one_line(ui: &Ui, causes: &[DigestCause]) -> LayoutJob {
    let mut job = LayoutJob::default();
    for cause in causes {
        append_cause(ui, &mut job, cause, Separators::ONE_LINE);
    }
    job
}

/// Shows each cause on a line of its own, or on three lines if it is too long for one.
pub fn show_causes(ui: &mut Ui, causes: &[DigestCause]) {
    /// The number of characters in [`Separators::ONE_LINE`].
    const SEPARATOR_CHARS: usize = 5;

    for cause in causes {
        let length = cause.key.len() + cause.before.len() + cause.after.len() + SEPARATOR_CHARS;
        let chars_per_line = (ui.available_width() / char_width::SMALL_CODE) as usize;
        let separators = if length < chars_per_line { Separators::ONE_LINE } else { Separators::THREE_LINES };

        let mut job = LayoutJob::default();
        append_cause(ui, &mut job, cause, separators);
        prose(ui, job);
    }
}

fn append_cause(ui: &Ui, job: &mut LayoutJob, cause: &DigestCause, separators: Separators) {
    let key =
        if cause.key.is_empty() { String::new() } else { format!("{}{}", cause.key, separators.after_key) };
    // The spaces set this cause apart from the next on the same line.
    let new_value = Shown::name(&cause.after) + "   ";

    let colors = colors(ui);
    append_code(job, &key, colors.muted);
    append_code(job, &Shown::name(&cause.before), colors.body);
    append_code(job, separators.arrow, colors.muted);
    append_code(job, &new_value, colors.strong);
}

fn append_code(job: &mut LayoutJob, text: &str, color: Color32) {
    job.append(text, 0.0, TextFormat::simple(SMALL_MONO, color));
}

/// Shows what was left out of new entries, and what else the user should know about them.
pub fn show_entry_notes(ui: &mut Ui, entry_notes: &[EntryNote]) {
    for entry_note in entry_notes {
        let tone = if entry_note.is_warning() { Tone::Warn } else { Tone::Neutral };
        note(ui, tone, entry_note.to_string());
        if let EntryNote::ClaudeParameters { text, .. } = entry_note {
            copy_button(ui, Button::new("Copy for Model Parameters").small(), || text.clone());
        }
    }
}
