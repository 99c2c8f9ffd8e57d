//! The sheet's frame: the verdict, the tabs, what it is compared with, and Save.

use egui::{Ui, UiBuilder, vec2};

use super::super::save;
use super::super::shell::Shell;
use super::{changes, history, json, tasks};
use crate::base::report::Tone;
use crate::base::text::count;
use crate::catalog::plan::{Gate, Judgement, LaptopRow, Plan, Safety};
use crate::window::state::{DialogOutcome, PendingSave, Review, ReviewTab, Scene};
use crate::window::theme::{PROBLEMS_HEAD_HEIGHT, colors, dialog_height, dialog_width, space};
use crate::window::views::actions::redraw;
use crate::window::views::commands::{Command, TEAM_MENU};
use crate::window::views::menus;
use crate::window::widgets::{Button, Callout, Tab, caption, line, menu, note, prose, tabs, wrapping_sides};

pub fn show(ui: &mut Ui, scene: &Scene, review: &mut Review, shell: &Shell) {
    if let Some(pending) = &review.save
        && let Some(obstacle) = &pending.obstacle
    {
        return save::in_place(ui, &pending.name, obstacle, shell);
    }
    // Taken out for this pass, so that the tabs can have the rest of the state.
    let pending = review.save.take();
    let session = scene.session;
    let (plan, judgement) = pending
        .as_deref()
        .map_or((&*session.plan, &session.judgement), |it| (&it.plan, &it.judgement));
    shell.heading(ui, dialog_width::TWO_SIDES, &heading(scene, plan, pending.as_deref()));
    // One height for every tab, so that the buttons stay where they are.
    let (_, body) = ui.allocate_space(vec2(
        ui.available_width(),
        shell.room(ui, space::PAGE).max(dialog_height::LEAST_COLUMNS),
    ));
    let mut inside = ui.new_child(UiBuilder::new().max_rect(body));
    inside.shrink_clip_rect(body.expand(space::HAIR));
    verdict(&mut inside, review, judgement, pending.as_deref(), body.height() * 0.4);
    tab_strip(&mut inside, scene, plan, review);
    inside.spacing_mut().item_spacing.y = 0.0;
    match (review.tab, &plan.runs) {
        (ReviewTab::Json, _) => json::show(&mut inside, session, plan, review),
        (ReviewTab::History, _) => history::show(&mut inside, scene, review, shell.out),
        (ReviewTab::Tasks, Some(runs)) => tasks::show(&mut inside, runs),
        (ReviewTab::Laptops, _) => {
            tasks::laptops(
                &mut inside,
                &review.laptops.get(session.stamp, || LaptopRow::worst_first(plan.laptops())),
            );
        }
        _ => changes::show(&mut inside, scene, plan, shell.out),
    }
    basis(ui, scene, plan, pending.is_none(), shell);
    match pending.as_deref() {
        Some(pending) => {
            shell.explicit_yes(ui, save_anyway(judgement, pending.overwrites), DialogOutcome::Save)
        }
        None => buttons(ui, scene, shell),
    }
    review.save = pending;
}

fn heading(scene: &Scene, plan: &Plan, pending: Option<&PendingSave>) -> String {
    match (pending, plan.change_count()) {
        (Some(save), _) if save.overwrites => format!("Replace {}?", save.name),
        (Some(save), _) => format!("Save {}?", save.name),
        (None, 0) => format!("Review {}", scene.session.name),
        (None, changes) => {
            format!("Review {} to {}", count(changes, "change", "changes"), scene.session.name)
        }
    }
}

fn verdict(ui: &mut Ui, review: &Review, judgement: &Judgement, pending: Option<&PendingSave>, most: f32) {
    egui::ScrollArea::vertical()
        .id_salt("verdict")
        .max_height(most)
        .min_scrolled_height(0.0)
        .show(ui, |ui| {
            if let Some(save) = pending.filter(|save| save.overwrites) {
                note(
                    ui,
                    Tone::Bad,
                    format!("{} already holds something else, which will be lost.", save.name),
                );
            }
            Callout::new(judgement.tone, judgement.headline()).show_with(ui, |ui| {
                judgement.sentences[1..].iter().for_each(|sentence| _ = prose(ui, sentence));
            });
            review.notes.iter().for_each(|text| note(ui, Tone::Neutral, text));
        });
}

fn tab_strip(ui: &mut Ui, scene: &Scene, plan: &Plan, review: &mut Review) {
    let mut all = vec![
        Tab::new(ReviewTab::Changes, "Changes", "What each edit does to new and to interrupted tasks"),
        Tab::new(ReviewTab::Json, "JSON", "The lines of the file that differ"),
    ];
    if let Some(runs) = &plan.runs {
        let tab = Tab::new(ReviewTab::Tasks, "Tasks", "The interrupted tasks that these edits affect");
        all.push(tab.count(runs.affected().len(), Tone::Neutral));
    }
    if plan.journals().all().iter().any(|journal| journal.laptop.is_some()) {
        all.push(Tab::new(ReviewTab::Laptops, "Laptops", "What each laptop's report says"));
    }
    if scene.session.found.is_shared || review.tab == ReviewTab::History {
        all.push(Tab::new(ReviewTab::History, "History", "What each commit of this file did"));
    }
    if all.iter().all(|tab| tab.value != review.tab) {
        review.tab = ReviewTab::Changes;
    }
    line(ui, PROBLEMS_HEAD_HEIGHT, |ui| {
        ui.painter()
            .hline(ui.max_rect().x_range(), ui.max_rect().bottom(), (1.0, colors(ui).hairline));
        if let Some(tab) = tabs(ui, Some(review.tab), all) {
            review.tab = tab;
            redraw(ui);
        }
    });
}

fn basis(ui: &mut Ui, scene: &Scene, plan: &Plan, can_change: bool, shell: &Shell) {
    // Journals mean nothing to someone who has none.
    let mut text =
        if scene.is_for_a_team() || plan.runs.is_some() { plan.basis() } else { plan.versions_text() };
    if let Some(accepted) = plan.gate_sentence().filter(|_| plan.is_accepted()) {
        text = text + " · " + accepted;
    }
    wrapping_sides(
        ui,
        |ui| prose(ui, caption(text)),
        |ui| {
            if can_change {
                menus::button(
                    ui,
                    scene,
                    Command::Compare,
                    Button::link("Compare with another version…"),
                    shell.out,
                );
            }
        },
    );
}

fn save_anyway(judgement: &Judgement, overwrites: bool) -> Button {
    let button = Button::new(if overwrites { "Replace" } else { "Save anyway" });
    if overwrites || judgement.safety == Safety::Harmful {
        button.filled(Tone::Bad)
    } else {
        button.primary()
    }
}

fn buttons(ui: &mut Ui, scene: &Scene, shell: &Shell) {
    let session = scene.session;
    let left = |ui: &mut Ui| {
        if scene.is_for_a_team() {
            menu(ui, Button::new("For the team").quiet().opens(), |ui| {
                menus::groups(ui, scene, TEAM_MENU, shell.out)
            });
        }
        if Command::RevertCosmetic.is_enabled(scene) {
            menus::button(
                ui,
                scene,
                Command::RevertCosmetic,
                Button::new(Command::RevertCosmetic.label()).quiet(),
                shell.out,
            );
        }
    };
    shell.footer(ui, left, |ui| {
        if session.can_save() {
            let save = match session.plan.gate() {
                _ if session.path.is_none() => Button::new("Save a copy…").primary(),
                Gate::Stop => save_anyway(&session.judgement, false),
                Gate::Go => Button::new("Save").primary(),
            };
            shell.button(ui, save, DialogOutcome::Save);
        }
        shell.default_button(ui, Button::new("Close"), DialogOutcome::Close);
    });
}
