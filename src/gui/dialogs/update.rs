//! Bringing entries into the catalog: from Eigent's own file, or from an override.

use egui::Ui;

use super::{Shell, risk_tone};
use crate::app::{Action, Forecast, Session, Update};
use crate::eigent::Entry;
use crate::gui::edit::{before_after, cause};
use crate::gui::theme::Tone;
use crate::gui::widgets::{
    Button, badge, callout, checkbox, elided, line, muted, note, prose, safe, sides, strong,
};

pub fn show(ui: &mut Ui, update: &mut Update, shell: &Shell) {
    shell.heading(ui, 600.0, &format!("Update from {}", update.name));
    if update.offers.is_empty() && update.revisions.is_none() {
        note(ui, Tone::Good, "Your catalog already has every one of its entries, exactly as it has them.");
        return shell.footer(
            ui,
            |_| {},
            |ui| shell.default_button(ui, Button::new("Close"), Action::Dismiss),
        );
    }
    prose(
        ui,
        muted(
            "An entry that you take gets the digest that it has in Eigent, if the top-level revisions agree too.",
        ),
    );
    shell.body(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        if let Some([ours, theirs]) = &update.revisions {
            offer(
                ui,
                "The top-level revision",
                &mut update.takes_revision,
                (Tone::Bad, "moves every digest"),
            );
            line(ui, 16.0, |ui| indented(ui, before_after(ui, "revision", ours, theirs)));
        }
        for (index, one) in update.offers.iter_mut().enumerate() {
            let kind = if one.causes.is_empty() {
                (Tone::Good, "you lack it")
            } else if one.replaces_stand_in {
                (Tone::Good, "replaces the stand-in")
            } else {
                (Tone::Warn, "differs, and moves its digest")
            };
            // Rows out of sight keep their height, which is all that a long list needs of them.
            let height = 28.0 + 18.0 * one.causes.len() as f32;
            if !ui.is_rect_visible(
                egui::Rect::from_min_size(ui.cursor().min, egui::vec2(1.0, height)).expand(200.0),
            ) && index > 20
            {
                ui.add_space(height);
                continue;
            }
            offer(ui, &safe(&one.entry.scope.to_string()), &mut one.is_chosen, kind);
            for difference in &one.causes {
                line(ui, 16.0, |ui| indented(ui, cause(ui, difference)));
            }
        }
    });
    shell.footer(
        ui,
        |_| {},
        |ui| {
            let label = format!("Take {}", update.chosen());
            shell.default_button(
                ui,
                Button::new(&label).primary_if(true).enabled(update.chosen() > 0),
                Action::Confirm,
            );
            shell.cancel(ui);
        },
    );
}

fn indented(ui: &mut Ui, text: egui::text::LayoutJob) {
    ui.add_space(24.0);
    elided(ui, text);
}

fn offer(ui: &mut Ui, name: &str, is_chosen: &mut bool, (tone, word): (Tone, &str)) {
    let choose = |ui: &mut Ui| {
        checkbox(ui, is_chosen, strong(name), &format!("Take {name}"));
    };
    line(ui, 26.0, |ui| sides(ui, choose, |ui| drop(badge(ui, tone, word))));
}

pub fn propose(ui: &mut Ui, entry: &Entry, forecast: &Forecast, session: &Session, shell: &Shell) {
    let (name, present) = (safe(&entry.scope.to_string()), session.checked.preview.get(&entry.scope));
    let verb = if present.is_some() { "Replace" } else { "Add" };
    shell.heading(ui, 480.0, &format!("{verb} {name} in {}?", session.name));
    callout(ui, risk_tone(forecast.risk), &forecast.text, |_| {});
    prose(
        ui,
        muted(
            "An override has another digest than the same entry in a catalog. Runs that used it resume only while they still carry it.",
        ),
    );
    shell.footer(
        ui,
        |_| {},
        |ui| {
            shell.default_button(ui, Button::new(verb).primary_if(true), Action::Confirm);
            shell.cancel(ui);
        },
    );
}
