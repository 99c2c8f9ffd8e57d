//! The fixes that the Explain page suggests to a support engineer for a customer's problem.
//!
//! Each is a card with its steps, and with a tick box that puts it in the reply to the customer. A *request*
//! is a fix that changes nothing, and only asks the customer for more information.

use egui::Ui;

use crate::base::report::Tone;
use crate::base::text::count;
use crate::tools::explain::{Explanation, Fix, FixCost};
use crate::window::state::Explainer;
use crate::window::theme::space;
use crate::window::views::actions::redraw;
use crate::window::widgets::{Checkbox, badge, body, card, code, disclosure, prose, section_heading};

/// A longer snippet would push the other fixes out of sight, so it starts folded.
const MAX_UNFOLDED_LINES: usize = 6;

/// A fix with its place among all of the explanation's fixes, counted from 1.
struct NumberedFix<'a> {
    number: usize,
    fix: &'a Fix,
}

/// Draws the fixes that Explain puts in the reply by default, and then the others, folded away.
pub fn show(ui: &mut Ui, explanation: &Explanation, explainer: &mut Explainer) {
    let mut recommended = Vec::new();
    let mut requests = Vec::new();
    let mut others = Vec::new();
    for (index, fix) in explanation.fixes.iter().enumerate() {
        let numbered = NumberedFix { number: index + 1, fix };
        // `fix.is_in_reply` is Explain's own choice, so a card stays where it is when the engineer ticks it.
        if !fix.is_in_reply {
            others.push(numbered);
        } else if fix.request().is_some() {
            requests.push(numbered);
        } else {
            recommended.push(numbered);
        }
    }

    if !recommended.is_empty() {
        section_heading(ui, "What to do");
        fix_cards(ui, explanation, explainer, &recommended);
    }
    if !requests.is_empty() {
        section_heading(ui, "What to ask for");
        fix_cards(ui, explanation, explainer, &requests);
    }
    if !others.is_empty() {
        let label = count(others.len(), "other fix", "other fixes");
        if disclosure(ui, &label, &mut explainer.shows_other_fixes) {
            fix_cards(ui, explanation, explainer, &others);
        }
    }
}

fn fix_cards(ui: &mut Ui, explanation: &Explanation, explainer: &mut Explainer, fixes: &[NumberedFix]) {
    for numbered in fixes {
        card(ui, |ui| {
            ui.horizontal_top(|ui| {
                reply_checkbox(ui, explanation, explainer, numbered);
                ui.vertical(|ui| fix_description(ui, numbered));
            });
        });
    }
}

fn reply_checkbox(ui: &mut Ui, explanation: &Explanation, explainer: &mut Explainer, numbered: &NumberedFix) {
    let name = format!("Put fix {} in the reply", numbered.number);
    let mut is_ticked = explainer.is_in_reply(explanation, numbered.fix);
    // The name is only for screen readers, so the visible label is empty.
    let is_toggled = Checkbox::new(&name).label("").show(ui, &mut is_ticked);
    if is_toggled {
        explainer.toggle(explanation, numbered.fix);
        redraw(ui);
    }
}

/// Draws a fix's steps, and under them its badges.
fn fix_description(ui: &mut Ui, numbered: &NumberedFix) {
    ui.add_space(space::TIGHT);
    for (step_index, step) in numbered.fix.written_steps().iter().enumerate() {
        prose(ui, body(&step.text).strong());
        if let Some(text) = &step.snippet {
            snippet(ui, text, numbered.number, step_index);
        }
    }
    fix_badges(ui, numbered.fix);
}

/// Draws the text that a step asks the customer to copy. egui's memory keeps whether a long one is unfolded.
fn snippet(ui: &mut Ui, text: &str, fix_number: usize, step_index: usize) {
    let id_salt = (fix_number, step_index);
    let memory_id = ui.scope_id().with(("snippet", id_salt));
    let mut is_unfolded = ui.data(|data| data.get_temp(memory_id)).unwrap_or(false);

    ui.push_id(id_salt, |ui| {
        let is_short = text.lines().count() <= MAX_UNFOLDED_LINES;
        if is_short || disclosure(ui, "Show JSON", &mut is_unfolded) {
            code::block(ui, text);
        }
    });
    ui.data_mut(|data| data.insert_temp(memory_id, is_unfolded));
}

/// Draws badges for how certain a fix is, and for what else it does.
fn fix_badges(ui: &mut Ui, fix: &Fix) {
    let side_effect = SideEffect::of(fix);
    let has_badges = fix.is_simulated || fix.is_guess() || side_effect.is_some();
    if !has_badges {
        return;
    }

    ui.horizontal_wrapped(|ui| {
        if fix.is_simulated {
            let tooltip =
                "On a copy of their setup, the task that failed works with this fix. No provider was asked.";
            badge(ui, Tone::Good, "Simulated").on_hover_text(tooltip);
        }
        if fix.is_guess() {
            let tooltip = "It rests on something that the case doesn't show.";
            badge(ui, Tone::Neutral, "A guess").on_hover_text(tooltip);
        }
        if let Some(side_effect) = side_effect {
            badge(ui, side_effect.tone, side_effect.label);
        }
    });
}

/// The badge that says what a fix does to the customer's interrupted tasks, or what it gives up.
struct SideEffect {
    tone: Tone,
    label: String,
}

impl SideEffect {
    fn of(fix: &Fix) -> Option<Self> {
        // With the customer's journal, which is Eigent's database of tasks, the tasks that the fix would keep
        // from resuming can be counted. That says more than a general warning.
        if let Some(tasks) = fix.tasks {
            let tone = if tasks.blocks > 0 { Tone::Bad } else { Tone::Good };
            return Some(Self { tone, label: tasks.label() });
        }
        let label = fix.cost.label()?;
        let tone = if fix.cost == FixCost::BlocksResume { Tone::Bad } else { Tone::Warn };
        Some(Self { tone, label: label.to_owned() })
    }
}
