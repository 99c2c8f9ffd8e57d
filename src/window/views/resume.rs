//! Moved digests, their causes and what they do to Resume, as the form, the report and the dialogs show them.

use egui::text::LayoutJob;
use egui::{TextFormat, Ui};

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::impact::DigestCause;
use crate::catalog::plan::{Judgement, Plan, PlanEntry, Safety};
use crate::catalog::proposal::EntryNote;
use crate::window::state::ProposalPreview;
use crate::window::theme::{SMALL_MONO, TEXT_HEIGHT, char_width, colors};
use crate::window::widgets::{
    Button, Callout, badge, copy_button, line, muted, name_label, note, prose, strong, tight,
};

/// What a proposal would do, and every warning that it brings.
pub fn preview(ui: &mut Ui, preview: &ProposalPreview) {
    const MAX_WARNINGS: usize = 6;
    plan(ui, &preview.plan, &preview.judgement);
    for warning in preview.warnings.iter().take(MAX_WARNINGS) {
        note(ui, Tone::Warn, warning);
    }
    more(ui, preview.warnings.len(), MAX_WARNINGS);
}

/// A plan in a dialog: its sentence, and under that the other reasons and the first entries.
pub fn plan(ui: &mut Ui, plan: &Plan, judgement: &Judgement) {
    const MAX_ENTRIES: usize = 8;
    Callout::new(judgement.tone, judgement.headline()).show_with(ui, |ui| {
        judgement.sentences[1..]
            .iter()
            .for_each(|sentence| _ = prose(ui, muted(sentence)));
    });
    // The sentences say all that there is to say of a lone entry.
    let is_listed = |entry: &&PlanEntry| entry.safety != Safety::Safe && plan.entries.len() > 1;
    let worst: Vec<_> = plan.entries.iter().filter(is_listed).collect();
    worst.iter().take(MAX_ENTRIES).for_each(|one| entry(ui, plan, one));
    more(ui, worst.len(), MAX_ENTRIES);
}

pub fn entry(ui: &mut Ui, plan: &Plan, entry: &PlanEntry) {
    tight(ui, |ui| {
        line(ui, TEXT_HEIGHT, |ui| {
            badge(ui, Tone::Neutral, entry.change.kind().as_str());
            name_label(ui, entry.scope().shown(), strong)
        });
        prose(
            ui,
            muted(format!(
                "New tasks: {}. Interrupted tasks: {}.",
                plan.new_tasks_text(entry).1,
                plan.interrupted_tasks_text(entry).1
            )),
        );
    });
}

/// Says how many of `total` were left out.
pub fn more(ui: &mut Ui, total: usize, shown: usize) {
    if total > shown {
        ui.label(muted(format!("And {} more.", total - shown)));
    }
}

fn append(ui: &Ui, job: &mut LayoutJob, cause: &DigestCause, [after_key, arrow]: [&str; 2]) {
    let colors = colors(ui);
    let parts = [
        (
            if cause.key.is_empty() { String::new() } else { format!("{}{after_key}", cause.key) },
            colors.muted,
        ),
        (Shown::name(&cause.before).to_string(), colors.body),
        (arrow.to_owned(), colors.muted),
        (format!("{}   ", Shown::name(&cause.after)), colors.strong),
    ];
    for (text, color) in parts {
        job.append(&text, 0.0, TextFormat::simple(SMALL_MONO, color));
    }
}

/// `key  before → after`, one after another.
pub fn in_a_row(ui: &Ui, causes: &[DigestCause]) -> LayoutJob {
    let mut job = LayoutJob::default();
    causes.iter().for_each(|cause| append(ui, &mut job, cause, ["  ", " → "]));
    job
}

/// One to a line, or on three lines if that is too long.
pub fn stacked(ui: &mut Ui, causes: &[DigestCause]) {
    for cause in causes {
        let fits = cause.key.len() + cause.before.len() + cause.after.len() + 5
            < (ui.available_width() / char_width::SMALL_CODE) as usize;
        let mut job = LayoutJob::default();
        append(ui, &mut job, cause, if fits { ["  ", " → "] } else { ["\n  ", "\n→ "] });
        prose(ui, job);
    }
}

/// What was left out of new entries, and what else their maker should know.
pub fn notes(ui: &mut Ui, notes: &[EntryNote]) {
    for one in notes {
        note(ui, if one.is_warning() { Tone::Warn } else { Tone::Neutral }, one.to_string());
        if let EntryNote::ClaudeParameters { text, .. } = one {
            copy_button(ui, Button::new("Copy for Model Parameters").small(), || text.clone());
        }
    }
}
