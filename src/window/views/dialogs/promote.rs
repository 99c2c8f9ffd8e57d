//! Bringing entries into the catalog from another version of it.

use egui::Ui;

use super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::impact::{Bases, DigestCause, Pattern};
use crate::catalog::proposal::{Offer, OfferKind, Promotion, PromotionKind};
use crate::window::state::{DialogOutcome, Promoting, Scene};
use crate::window::theme::{MARK, ROW_HEIGHT, dialog_width};
use crate::window::views::actions::redraw;
use crate::window::views::resume;
use crate::window::widgets::{
    Button, Callout, Cells, Checkbox, Column, List, Scroller, TableView, TextField, badge, bright, elided,
    muted, name_label, note, prose, tight,
};

pub fn show(ui: &mut Ui, scene: &Scene, promoting: &mut Promoting, shell: &Shell) {
    let promotion = promoting.promotion();
    let verb = if promotion.purpose == PromotionKind::Update { "Update" } else { "Take entries into" };
    shell.heading(
        ui,
        dialog_width::TWO_SIDES,
        &format!("{verb} {} from {}", scene.session.name, promoting.theirs.label),
    );
    promotion.summary().iter().for_each(|line| _ = prose(ui, Shown::new(line)));
    let rows = promotion.offers.len() + usize::from(promotion.revision.is_some());
    if rows == 0 {
        return shell.close(ui);
    }
    let field = TextField::new("promote", "Tick by pattern")
        .hint("Tick by pattern, such as azure/team-* or base:gpt-6-luna");
    if rows > 1 && field.show(ui, &mut promoting.pattern).changed() {
        let patterns: Vec<_> = promoting
            .pattern
            .split(',')
            .filter_map(|typed| Pattern::parse(typed).ok())
            .collect();
        let theirs = promoting.theirs.checked.preview.clone();
        let bases = Bases { models: scene.models(), catalogs: vec![&theirs, scene.catalog()] };
        promoting.tick(|promotion| promotion.choose(&patterns, &bases));
    }
    // The summary, the pattern, the differences and the plan take about nine rows.
    let height = (ROW_HEIGHT * (rows + 1) as f32).min(shell.room(ui, ROW_HEIGHT * 9.0));
    ui.allocate_ui(egui::vec2(ui.available_width(), height), |ui| offers(ui, promoting, rows));
    differences(ui, promoting.promotion(), promoting.row);
    let chosen = promoting.chosen();
    match &*promoting.preview(scene) {
        _ if chosen == 0 => note(ui, Tone::Neutral, "Tick what you want to take."),
        Ok(preview) => Callout::new(preview.judgement.tone, preview.judgement.text()).show(ui),
        Err(refusal) => Callout::new(Tone::Bad, refusal.to_string()).show(ui),
    }
    let is_ready = chosen > 0 && promoting.preview(scene).is_ok();
    let all_or_none = |ui: &mut Ui| {
        if let Ok(preview) = &*promoting.preview(scene)
            && preview.plan.waiting().next().is_some()
            && Button::link("Tick only the safe").clicked(ui)
        {
            promoting.tick(|promotion| promotion.untick_waiting(&preview.plan));
            redraw(ui);
        }
        for (label, is_chosen) in [("Tick all", true), ("Tick none", false)] {
            if Button::link(label).clicked(ui) {
                promoting.tick(|promotion| promotion.choose_all(is_chosen));
                redraw(ui);
            }
        }
    };
    shell.footer(ui, all_or_none, |ui| {
        shell.default_button(
            ui,
            Button::new(format!("Take {chosen}")).primary().enabled(is_ready),
            DialogOutcome::TakeEntries,
        );
        shell.cancel(ui);
    });
}

/// `None` for the top-level revision, which comes first if it differs.
fn offer_index(promotion: &Promotion, row: usize) -> Option<usize> {
    row.checked_sub(usize::from(promotion.revision.is_some()))
}

fn tick_of(promotion: &mut Promotion, row: usize) -> &mut bool {
    match offer_index(promotion, row) {
        Some(index) => &mut promotion.offers[index].is_chosen,
        None => &mut promotion.takes_revision,
    }
}

fn causes_of(promotion: &Promotion, row: usize) -> Vec<DigestCause> {
    match offer_index(promotion, row) {
        Some(index) => promotion.offers.get(index).map(Offer::causes).unwrap_or_default(),
        None => Vec::from_iter(promotion.revision.iter().map(|it| DigestCause {
            key: "revision",
            before: it.before.clone(),
            after: it.after.clone(),
        })),
    }
}

/// A row cuts long values. The height is set, so that picking a row does not move the dialog.
fn differences(ui: &mut Ui, promotion: &Promotion, row: usize) {
    if promotion.offers.iter().all(|offer| offer.causes().is_empty()) {
        return;
    }
    ui.separator();
    ui.allocate_ui(egui::vec2(ui.available_width(), 2.0 * ROW_HEIGHT), |ui| {
        Scroller::new(("differences", row))
            .margin(0.0)
            .show(ui, |ui| match &causes_of(promotion, row)[..] {
                [] => _ = ui.label(muted("Select a changed entry to see its values in full.")),
                causes => tight(ui, |ui| resume::stacked(ui, causes)),
            });
    });
}

fn offers(ui: &mut Ui, promoting: &mut Promoting, rows: usize) {
    let promotion = promoting.promotion();
    let names = promotion
        .offers
        .iter()
        .map(|offer| offer.scope.platform.len() + offer.scope.model.len() + 1);
    let columns = [
        Column::untitled(MARK),
        Column::fitting("Entry", "The platform and the model", names.chain([22])),
        Column::fitting(
            "Action",
            "What taking it does to the open file",
            promotion
                .offers
                .iter()
                .map(|offer| offer.kind.label().len() + 1)
                .chain(promotion.revision.iter().map(|_| 20)),
        ),
        Column::fitting("Now → then", "Each value that differs, before and after", [60]),
    ];
    let mut clicked = None;
    let response = TableView::new(List::new("Offers", rows).selected(Some(promoting.row)), &columns).show(
        ui,
        |cells, row| {
            let offer = offer_index(promotion, row).map(|index| &promotion.offers[index]);
            let causes = causes_of(promotion, row);
            let (name, is_toggled) = match offer {
                Some(offer) => {
                    let tone = match offer.kind {
                        OfferKind::Remove => Tone::Bad,
                        OfferKind::Replace => Tone::Warn,
                        OfferKind::Mend | OfferKind::ReplacePlaceholder | OfferKind::Add => Tone::Good,
                    };
                    offer_row(
                        cells,
                        offer.scope.shown(),
                        offer.is_chosen,
                        (tone, offer.kind.label()),
                        &causes,
                    )
                }
                None => {
                    let kind = (Tone::Bad, "changes every digest");
                    offer_row(cells, "The top-level revision".into(), promotion.takes_revision, kind, &causes)
                }
            };
            clicked = clicked.or(is_toggled.then_some(row));
            name.to_string()
        },
    );
    if let Some(row) = response.picked.or(clicked) {
        promoting.row = row;
        redraw(ui);
    }
    if let Some(row) = clicked.or(response.toggled) {
        promoting.tick(|promotion| *tick_of(promotion, row) ^= true);
        redraw(ui);
    }
}

/// Returns the name, and whether its box was clicked.
fn offer_row(
    cells: &mut Cells,
    name: Shown,
    mut is_chosen: bool,
    (tone, word): (Tone, &str),
    causes: &[DigestCause],
) -> (Shown, bool) {
    let is_toggled =
        cells.add(|ui| Checkbox::new(&format!("Take {name}")).label("").show(ui, &mut is_chosen));
    cells.add(|ui| name_label(ui, &name, bright));
    cells.add(|ui| badge(ui, tone, word));
    cells.add(|ui| elided(ui, resume::in_a_row(ui, causes)));
    (name, is_toggled)
}
