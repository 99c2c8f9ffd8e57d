//! Moved digests, their causes and what they do to Resume, as the form, the report and the dialogs show them.

use egui::text::LayoutJob;
use egui::{TextFormat, Ui};

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::impact::{ChangeGroup, ChangeKind, DigestCause, Risk};
use crate::catalog::proposal::EntryNote;
use crate::window::state::ProposalPreview;
use crate::window::theme::{SMALL_MONO, TEXT_HEIGHT, char_width, colors, space};
use crate::window::widgets::{
    Button, Callout, badge, caption, copy_button, elided, line, muted, note, prose, strong,
};

pub fn risk_tone(risk: Risk) -> Tone {
    match risk {
        Risk::None => Tone::Good,
        Risk::Possible => Tone::Warn,
        Risk::Blocks => Tone::Bad,
    }
}

/// What a proposal would do, and every warning that it brings.
pub fn preview(ui: &mut Ui, preview: &ProposalPreview) {
    const MAX_WARNINGS: usize = 6;
    Callout::new(risk_tone(preview.forecast.risk), preview.forecast.text()).show(ui);
    for warning in preview.warnings.iter().take(MAX_WARNINGS) {
        note(ui, Tone::Warn, warning);
    }
    more(ui, preview.warnings.len(), MAX_WARNINGS);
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

/// Identical changes, each group once.
pub fn groups(ui: &mut Ui, groups: &[&ChangeGroup]) {
    const MAX_GROUPS: usize = 20;
    for group in groups.iter().take(MAX_GROUPS) {
        let first = group.first();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = space::HAIR;
            line(ui, TEXT_HEIGHT, |ui| {
                badge(
                    ui,
                    if first.kind() == ChangeKind::Added { Tone::Warn } else { Tone::Bad },
                    first.kind().as_str(),
                );
                match group.changes.len() {
                    1 => elided(ui, strong(first.scope().shown())),
                    entries => ui.label(caption(format!("{entries} entries"))),
                }
            });
            if group.changes.len() > 1 {
                prose(ui, strong(Shown::new(group.names(12))));
            }
            stacked(ui, &group.causes);
            if group.causes.is_empty() || first.is_cosmetic() || first.is_unconfirmed() {
                prose(ui, muted(first.note()));
            }
        });
    }
    more(ui, groups.len(), MAX_GROUPS);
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
