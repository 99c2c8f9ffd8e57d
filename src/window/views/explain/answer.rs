//! The cause, the customer's setup that shows it, and the fixes.

use egui::Ui;

use crate::base::report::Tone;
use crate::base::text::count;
use crate::tools::explain::{CatalogUse, Cause, Explanation, Fix, Harm, Piece, PieceKind};
use crate::window::state::{Action, Explainer, PromptKind, Scene};
use crate::window::theme::{BADGE_HEIGHT, ROW_HEIGHT, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::answer;
use crate::window::widgets::{
    Button, Checkbox, Icon, List, badge, body, caption, card, code, disclosure, elided, heading, line, muted,
    note, prose, section, sides,
};

/// A longer snippet would push the other fixes out of sight, so it starts folded.
const UNFOLDED_LINES: usize = 6;

/// The choice among several distinct errors.
pub fn errors(ui: &mut Ui, explained: &[Explanation], explainer: &mut Explainer) {
    if explained.len() < 2 {
        return;
    }
    ui.label(muted(format!(
        "This case has {} problems. The reply is about the selected one.",
        explained.len()
    )));
    let list = List::new("Errors", explained.len()).selected(Some(explainer.selected));
    let shown =
        ui.allocate_ui(egui::vec2(ui.available_width(), ROW_HEIGHT * explained.len().min(4) as f32), |ui| {
            list.show(ui, |ui, index| {
                let title = explained[index].title();
                sides(
                    ui,
                    |ui| elided(ui, &title),
                    |ui| explained[index].when().map(|when| ui.label(caption(when))),
                );
                title.to_string()
            })
        });
    if let Some(index) = shown.inner.picked {
        (explainer.selected, explainer.viewpoint) = (index, None);
        redraw(ui);
    }
    ui.add_space(space::GROUP);
}

pub fn verdict(
    ui: &mut Ui,
    scene: &Scene,
    explanation: &Explanation,
    explainer: &mut Explainer,
    out: &Actions,
) {
    line(ui, BADGE_HEIGHT, |ui| {
        let tone = match explanation.cause {
            _ if !explanation.is_cause_found() => Tone::Neutral,
            Cause::NoEffect => Tone::Warn,
            _ => Tone::Bad,
        };
        badge(ui, tone, explanation.label());
        let by = explanation
            .refused_by
            .filter(|_| explanation.is_cause_found())
            .map(|it| format!("Stopped by: {}", it.label()));
        let times = (explanation.times > 1).then(|| format!("{} times", explanation.times));
        elided(
            ui,
            caption(Vec::from_iter(by.into_iter().chain(explanation.when()).chain(times)).join(" · ")),
        );
    });
    prose(ui, heading(explanation.why()));
    if let Some(answered) = explainer.answered(explanation) {
        _ = answer::picture(ui, "Their setup", &answered, &mut explainer.form.question, &mut explainer.folds);
        if explainer.folds.is_any_open() {
            explainer.shows_stages = true;
        }
    }
    which_catalog(ui, scene, explanation, explainer, out);
    explanation.notes().iter().for_each(|text| note(ui, Tone::Neutral, text));
}

/// Says so where the answer doesn't rest on the customer's own catalog.
fn which_catalog(
    ui: &mut Ui,
    scene: &Scene,
    explanation: &Explanation,
    explainer: &mut Explainer,
    out: &Actions,
) {
    let text = match explanation.setup.catalog_use {
        _ if explainer.case().find(PieceKind::Catalog).is_some() || !explanation.rests_on_catalog() => return,
        CatalogUse::Assumed => "The case has no catalog, so this assumes Eigent's built-in one.",
        CatalogUse::Unseen => "They have a catalog of their own, which the case lacks.",
        CatalogUse::Theirs | CatalogUse::BuiltIn => return,
    };
    note(ui, Tone::Neutral, text);
    ui.horizontal_wrapped(|ui| {
        let session = scene.session;
        let is_open = session.path.is_some() && session.document.is_catalog();
        if is_open && Button::new(format!("Use the open {}", session.name)).small().clicked(ui) {
            explainer.add(vec![Piece::document(&session.name, session.document.clone())]);
            redraw(ui);
        }
        out.button(ui, Button::new("Add their catalog…").small(), || Action::Ask(PromptKind::Case));
    });
}

/// Inspect's account of the customer's task, stage by stage.
pub fn details(ui: &mut Ui, explanation: &Explanation, explainer: &mut Explainer, out: &Actions) {
    if explanation.setup.question.is_none() {
        return;
    }
    ui.add_space(space::PANEL);
    if let Some(answered) = explainer.answered(explanation) {
        if disclosure(ui, "Their task, stage by stage", &mut explainer.shows_stages) {
            answer::stages(ui, &answered, &mut explainer.form.question, &mut explainer.folds);
        } else {
            explainer.folds = Default::default();
        }
    }
    out.button(ui, Button::new("Open in Inspect").icon(Icon::ScanSearch), || {
        Action::InspectTheirs(Some(Box::new(explanation.setup.clone())))
    });
}

/// Those in the reply to begin with, and the others folded away.
pub fn fixes(ui: &mut Ui, explanation: &Explanation, explainer: &mut Explainer) {
    let (leading, others): (Vec<_>, Vec<_>) =
        (1..).zip(&explanation.fixes).partition(|(_, fix)| fix.is_in_reply);
    let (requests, leading): (Vec<_>, Vec<_>) =
        leading.into_iter().partition(|(_, fix)| fix.request().is_some());
    for (heading, fixes) in [("What to do", leading), ("What to ask for", requests)] {
        if !fixes.is_empty() {
            section(ui, heading);
            fixes
                .iter()
                .for_each(|&(number, fix)| fix_card(ui, explanation, explainer, fix, number));
        }
    }
    let label = count(others.len(), "other fix", "other fixes");
    if !others.is_empty() && disclosure(ui, &label, &mut explainer.shows_other_fixes) {
        others
            .iter()
            .for_each(|&(number, fix)| fix_card(ui, explanation, explainer, fix, number));
    }
}

fn fix_card(ui: &mut Ui, explanation: &Explanation, explainer: &mut Explainer, fix: &Fix, number: usize) {
    card(ui, |ui| {
        ui.horizontal_top(|ui| {
            let name = format!("Put fix {number} in the reply");
            if Checkbox::new(&name)
                .label("")
                .show(ui, &mut explainer.is_in_reply(explanation, fix))
            {
                explainer.toggle(explanation, fix);
                redraw(ui);
            }
            ui.vertical(|ui| {
                ui.add_space(space::TIGHT);
                for (index, step) in fix.written().iter().enumerate() {
                    prose(ui, body(&step.text).strong());
                    step.snippet.iter().for_each(|text| snippet(ui, text, (number, index)));
                }
                qualities(ui, fix);
            });
        })
    });
}

fn snippet(ui: &mut Ui, text: &str, place: (usize, usize)) {
    let id = ui.scope_id().with(("snippet", place));
    let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    ui.push_id(place, |ui| {
        if text.lines().count() <= UNFOLDED_LINES || disclosure(ui, "Show JSON", &mut is_open) {
            code::block(ui, text);
        }
    });
    ui.data_mut(|data| data.insert_temp(id, is_open));
}

fn qualities(ui: &mut Ui, fix: &Fix) {
    let harm = match (fix.tasks, fix.harm.label()) {
        (Some(tasks), _) => Some((if tasks.blocks > 0 { Tone::Bad } else { Tone::Good }, tasks.label())),
        (None, Some(label)) => {
            Some((if fix.harm == Harm::BlocksResume { Tone::Bad } else { Tone::Warn }, label.to_owned()))
        }
        (None, None) => None,
    };
    if !fix.is_simulated && !fix.is_guess() && harm.is_none() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        if fix.is_simulated {
            badge(ui, Tone::Good, "Simulated").on_hover_text(
                "On a copy of their setup, the task that failed works with this fix. No provider was asked.",
            );
        }
        if fix.is_guess() {
            badge(ui, Tone::Neutral, "A guess")
                .on_hover_text("It rests on something that the case doesn't show.");
        }
        harm.into_iter().for_each(|(tone, label)| _ = badge(ui, tone, label));
    });
}
