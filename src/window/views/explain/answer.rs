//! The cause of an error, and its cures.

use egui::Ui;

use crate::base::report::Tone;
use crate::base::text::count;
use crate::tools::explain::{Cause, Cure, Explanation, Harm};
use crate::window::state::{Action, Explainer};
use crate::window::theme::{BADGE_HEIGHT, ROW_HEIGHT, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::way::WayPicture;
use crate::window::widgets::{
    Button, Checkbox, Icon, List, badge, body, caption, card, code, disclosure, elided, fact, heading, line,
    muted, note, prose, section, sides,
};

/// The choice among several distinct errors.
pub fn errors(ui: &mut Ui, explained: &[Explanation], explainer: &mut Explainer) {
    if explained.len() < 2 {
        return;
    }
    ui.label(muted(format!("{} distinct errors, the newest first", explained.len())));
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

pub fn verdict(ui: &mut Ui, explanation: &Explanation) {
    line(ui, BADGE_HEIGHT, |ui| {
        let tone = match explanation.cause {
            Cause::Unrecognized => Tone::Neutral,
            Cause::NoEffect => Tone::Warn,
            _ => Tone::Bad,
        };
        badge(ui, tone, explanation.cause.label());
        if explanation.probable {
            badge(ui, Tone::Neutral, "probably");
        }
        let times = (explanation.times > 1).then(|| format!("{} times", explanation.times));
        elided(ui, caption(Vec::from_iter(explanation.when().into_iter().chain(times)).join(" · ")));
    });
    prose(ui, heading(explanation.why()));
    if let Some(way) = &explanation.way() {
        WayPicture { name: "Their setup", way, chosen: explanation.setup.effort, is_small: true }.show(ui);
    }
    explanation.refused_by.iter().for_each(|refuser| fact(ui, "Refused by", |ui| prose(ui, refuser.label())));
    explanation.notes().iter().for_each(|text| note(ui, Tone::Neutral, text));
}

pub fn inspecting(ui: &mut Ui, explanation: &Explanation, out: &Actions) {
    if explanation.setup.choice.is_some() {
        out.button(ui, Button::new("Open in Inspect").icon(Icon::ScanSearch), || {
            Action::InspectTheirs(Some(Box::new(explanation.setup.clone())))
        });
    }
}

/// Those in the reply to begin with, and the others folded away.
pub fn cures(ui: &mut Ui, explanation: &Explanation, explainer: &mut Explainer) {
    let (leading, others): (Vec<_>, Vec<_>) =
        (1..).zip(&explanation.cures).partition(|(_, cure)| cure.is_ticked);
    section(ui, "What to do");
    leading.iter().for_each(|&(number, cure)| cure_card(ui, explanation, explainer, cure, number));
    let label = count(others.len(), "other thing to try or ask", "other things to try or ask");
    if !others.is_empty() && disclosure(ui, &label, &mut explainer.shows_other_cures) {
        others.iter().for_each(|&(number, cure)| cure_card(ui, explanation, explainer, cure, number));
    }
}

fn cure_card(ui: &mut Ui, explanation: &Explanation, explainer: &mut Explainer, cure: &Cure, number: usize) {
    card(ui, |ui| {
        ui.horizontal_top(|ui| {
            if Checkbox::new(&format!("Put cure {number} in the reply"))
                .label("")
                .show(ui, &mut explainer.is_ticked(explanation, cure))
            {
                explainer.toggle(explanation, cure);
                redraw(ui);
            }
            ui.vertical(|ui| {
                ui.add_space(space::TIGHT);
                prose(ui, body(cure.text()).strong());
                cure.snippet().iter().for_each(|text| snippet(ui, text, number));
                qualities(ui, cure);
            });
        })
    });
}

/// A whole entry would push the other cures out of sight, so it starts folded.
fn snippet(ui: &mut Ui, text: &str, number: usize) {
    let id = ui.scope_id().with(("snippet", number));
    let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    if text.lines().count() <= 6 || disclosure(ui, &format!("The JSON of cure {number}"), &mut is_open) {
        code::block(ui, text);
    }
    ui.data_mut(|data| data.insert_temp(id, is_open));
}

fn qualities(ui: &mut Ui, cure: &Cure) {
    if !cure.tried && cure.harm == Harm::None {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        if cure.tried {
            badge(ui, Tone::Good, "tried on a copy")
                .on_hover_text("On a copy of their setup, under their release, it gives the intended request. No provider was asked.");
        }
        match cure.harm { _ if let Some(runs) = cure.runs => _ = badge(ui, if runs.strands > 0 { Tone::Bad } else { Tone::Good }, runs.label()), Harm::None => {}
            Harm::BlocksResume => _ = badge(ui, Tone::Bad, cure.harm.label()),
            Harm::GivesUp | Harm::MayBlockResume => _ = badge(ui, Tone::Warn, cure.harm.label()),
        }
    });
}
