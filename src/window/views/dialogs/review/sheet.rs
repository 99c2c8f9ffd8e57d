//! The frame of the Review sheet: the verdict on the edits, the tabs, what the edits are compared with, and
//! the buttons. The sheet shows a `Plan`, which says what the edits do to new and to interrupted tasks, and a
//! `Judgement`, which is the plan's verdict in words.
//!
//! It also serves as Save's question: with a pending save, it shows that save's plan and asks for a yes.

use egui::{ScrollArea, Ui, UiBuilder, vec2};

use super::{changes, history, json, laptops, tasks};
use crate::base::report::Tone;
use crate::base::text::count;
use crate::catalog::plan::{Gate, Judgement, LaptopRow, Plan, Safety};
use crate::window::state::{DialogOutcome, PendingSave, Review, ReviewTab, Scene};
use crate::window::theme::{PROBLEMS_HEAD_HEIGHT, colors, dialog_height, dialog_width, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::commands::{Command, TEAM_MENU};
use crate::window::views::dialogs::save;
use crate::window::views::dialogs::shell::Shell;
use crate::window::views::menus;
use crate::window::widgets::{
    Button, Callout, Tab, caption, menu, note, prose, row_of_height, tabs, wrapping_left_and_right,
};

/// The largest share of the body's height that the verdict takes. A longer verdict scrolls.
const MAX_VERDICT_SHARE: f32 = 0.4;

/// What the sheet is about: a pending save if there is one, or else the open file as it is now.
struct Subject<'a> {
    plan: &'a Plan,
    judgement: &'a Judgement,
    pending_save: Option<&'a PendingSave>,
}

impl<'a> Subject<'a> {
    fn new(scene: &Scene<'a>, pending_save: Option<&'a PendingSave>) -> Self {
        match pending_save {
            Some(save) => Self { plan: &save.plan, judgement: &save.judgement, pending_save },
            None => Self { plan: &scene.session.plan, judgement: &scene.session.judgement, pending_save },
        }
    }
}

pub fn show(ui: &mut Ui, scene: &Scene, review: &mut Review, shell: &Shell) {
    if let Some(pending_save) = &review.save
        && let Some(obstacle) = &pending_save.obstacle
    {
        save::confirm_write_in_place(ui, &pending_save.name, obstacle, shell);
        return;
    }

    // The save is taken out for this pass, so that the tabs can change `review` while they read its plan.
    let pending_save = review.save.take();
    let subject = Subject::new(scene, pending_save.as_deref());

    shell.heading(ui, dialog_width::TWO_SIDES, &heading(scene, &subject));
    body(ui, scene, &subject, review, shell);
    basis_line(ui, scene, &subject, shell.actions);
    footer(ui, scene, &subject, shell);

    review.save = pending_save;
}

fn heading(scene: &Scene, subject: &Subject) -> String {
    if let Some(save) = subject.pending_save {
        let verb = if save.overwrites { "Replace" } else { "Save" };
        return format!("{verb} {}?", save.name);
    }

    let file_name = &scene.session.name;
    match subject.plan.change_count() {
        0 => format!("Review {file_name}"),
        changes => format!("Review {} to {file_name}", count(changes, "change", "changes")),
    }
}

/// Draws the verdict and the tabs. The height is the same for every tab, so that the buttons stay in place.
fn body(ui: &mut Ui, scene: &Scene, subject: &Subject, review: &mut Review, shell: &Shell) {
    let height = shell.body_height(ui, space::PAGE).max(dialog_height::LEAST_COLUMNS);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect));
    ui.shrink_clip_rect(rect.expand(space::HAIR));

    ScrollArea::vertical()
        .id_salt("verdict")
        .max_height(rect.height() * MAX_VERDICT_SHARE)
        .min_scrolled_height(0.0)
        .show(ui, |ui| verdict(ui, subject, review));

    tab_strip(ui, scene, subject.plan, review);
    ui.spacing_mut().item_spacing.y = 0.0;
    tab_content(ui, scene, subject.plan, review, shell.actions);
}

/// Says whether the edits are safe, and why.
fn verdict(ui: &mut Ui, subject: &Subject, review: &Review) {
    if let Some(save) = subject.pending_save
        && save.overwrites
    {
        note(ui, Tone::Bad, format!("{} already holds something else, which will be lost.", save.name));
    }

    let judgement = subject.judgement;
    Callout::new(judgement.tone, judgement.headline()).show_with(ui, |ui| {
        // The first sentence is the headline.
        for sentence in judgement.sentences.iter().skip(1) {
            prose(ui, sentence);
        }
    });

    for text in &review.notes {
        note(ui, Tone::Neutral, text);
    }
}

fn tab_strip(ui: &mut Ui, scene: &Scene, plan: &Plan, review: &mut Review) {
    let available = available_tabs(scene, plan, review.tab);
    let is_current_available = available.iter().any(|tab| tab.value == review.tab);
    if !is_current_available {
        review.tab = ReviewTab::Changes;
    }

    row_of_height(ui, PROBLEMS_HEAD_HEIGHT, |ui| {
        let rect = ui.max_rect();
        ui.painter().hline(rect.x_range(), rect.bottom(), (1.0, colors(ui).hairline));
        if let Some(clicked_tab) = tabs(ui, Some(review.tab), available) {
            review.tab = clicked_tab;
            redraw(ui);
        }
    });
}

/// The tabs that have something to show. History is also among them if it is the `current` one.
fn available_tabs(scene: &Scene, plan: &Plan, current: ReviewTab) -> Vec<Tab<'static, ReviewTab>> {
    let mut available = vec![
        Tab::new(ReviewTab::Changes, "Changes", "What each edit does to new and to interrupted tasks"),
        Tab::new(ReviewTab::Json, "JSON", "The lines of the file that differ"),
    ];
    if let Some(impact) = &plan.interrupted_tasks {
        let tab = Tab::new(ReviewTab::Tasks, "Tasks", "The interrupted tasks that these edits affect");
        available.push(tab.count(impact.affected().len(), Tone::Neutral));
    }
    if plan.journals().all().iter().any(|journal| journal.laptop.is_some()) {
        available.push(Tab::new(ReviewTab::Laptops, "Laptops", "What each laptop's report says"));
    }
    // A file is shared if it is in a git repository or has a `modelcap.toml`.
    if scene.session.deployed.is_shared || current == ReviewTab::History {
        available.push(Tab::new(ReviewTab::History, "History", "What each commit of this file did"));
    }
    available
}

fn tab_content(ui: &mut Ui, scene: &Scene, plan: &Plan, review: &mut Review, actions: &Actions) {
    match review.tab {
        ReviewTab::Changes => changes::show(ui, scene, plan, actions),
        ReviewTab::Json => json::show(ui, scene.session, plan, review),
        ReviewTab::Tasks => match &plan.interrupted_tasks {
            Some(impact) => tasks::show(ui, impact),
            None => changes::show(ui, scene, plan, actions),
        },
        ReviewTab::Laptops => {
            // `review.laptops` is a cache, which is filled again when the session changes.
            let rows = review
                .laptops
                .get(scene.session.stamp, || LaptopRow::worst_first(plan.laptops()));
            laptops::show(ui, &rows);
        }
        ReviewTab::History => history::show(ui, scene, review, actions),
    }
}

/// Says what the verdict rests on: the version that the file is compared with, and the journals that were
/// read.
fn basis_line(ui: &mut Ui, scene: &Scene, subject: &Subject, actions: &Actions) {
    let plan = subject.plan;

    // Journals, which are Eigent's databases of tasks, mean nothing to someone who has none.
    let mentions_journals = scene.is_for_a_team() || plan.interrupted_tasks.is_some();
    let mut text = if mentions_journals { plan.basis_text() } else { plan.versions_text() };
    // If the edits need approval and the team has accepted them all, the line says that too.
    if let Some(sentence) = plan.gate_sentence()
        && plan.is_accepted()
    {
        text = text + " · " + sentence;
    }

    wrapping_left_and_right(
        ui,
        |ui| prose(ui, caption(text)),
        |ui| {
            if subject.pending_save.is_none() {
                let compare_link = Button::link("Compare with another version…");
                menus::command_button(ui, scene, Command::Compare, compare_link, actions);
            }
        },
    );
}

fn footer(ui: &mut Ui, scene: &Scene, subject: &Subject, shell: &Shell) {
    if let Some(save) = subject.pending_save {
        let yes_button = if save.overwrites {
            Button::new("Replace").filled(Tone::Bad)
        } else {
            save_anyway_button(subject.judgement)
        };
        shell.explicit_yes_footer(ui, yes_button, DialogOutcome::Save);
        return;
    }

    shell.footer(
        ui,
        |ui| command_buttons(ui, scene, shell.actions),
        |ui| {
            if scene.session.can_save() {
                shell.button(ui, save_button(scene), DialogOutcome::Save);
            }
            shell.default_button(ui, Button::new("Close"), DialogOutcome::Close);
        },
    );
}

/// Draws the commands at the footer's left.
fn command_buttons(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    if scene.is_for_a_team() {
        let team_button = Button::new("For the team").quiet().drop_down();
        menu(ui, team_button, |ui| menus::command_items(ui, scene, TEAM_MENU, actions));
    }
    if Command::RevertCosmetic.is_enabled(scene) {
        let revert_button = Button::new(Command::RevertCosmetic.label()).quiet();
        menus::command_button(ui, scene, Command::RevertCosmetic, revert_button, actions);
    }
}

fn save_button(scene: &Scene) -> Button {
    let session = scene.session;
    if session.path.is_none() {
        return Button::new("Save a copy…").primary();
    }
    // The gate is `Stop` if the edits lack an approval that they need, or if Eigent would reject the file.
    match session.plan.gate() {
        Gate::Go => Button::new("Save").primary(),
        Gate::Stop => save_anyway_button(&session.judgement),
    }
}

/// The button that saves edits which aren't known to be safe. It is red if they are known to do harm.
fn save_anyway_button(judgement: &Judgement) -> Button {
    let button = Button::new("Save anyway");
    if judgement.safety == Safety::Harmful { button.filled(Tone::Bad) } else { button.primary() }
}
