//! The page's panels, and the head of every answer.

use egui::{CentralPanel, Panel, Ui};

use super::{compare, deuz, deuz_call, eigent, matrix, question, trial};
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::upstream::wire::Outcome;
use crate::window::state::{Action, Answered, Inspector, InspectorTab, Navigation, Scene, Share, UseHere};
use crate::window::theme::{
    self, CONTROL_HEIGHT, Pane, TABS_HEIGHT, colors, ends, max_width, room_for, space, text_size,
};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::commands::Command;
use crate::window::views::{menus, way};
use crate::window::widgets::{
    Button, Callout, EmptyState, Icon, Scroller, Tab, at_end, badge, body, canvas, caption, copy_button,
    line, menu, muted, name_label, note, prose, sides, stable_ids, strong, surface, tabs,
};

pub fn show(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, out: &Actions) {
    let width = Pane::QUESTION.width(ui.available_width());
    tab_strip(ui, scene, inspector, width, out);
    if inspector.tab == InspectorTab::AllModels {
        CentralPanel::no_frame()
            .frame(canvas(0))
            .show(ui, |ui| matrix::show(ui, scene, inspector, out));
        return;
    }
    let panel = Panel::left("question")
        .resizable(false)
        .exact_size(width)
        .frame(surface(colors(ui).panel, 0));
    panel.show(ui, |ui| match inspector.tab {
        InspectorTab::Deuz => Scroller::new("call").show(ui, |ui| deuz_call::show(ui, scene, inspector)),
        _ => Scroller::new("question").show(ui, |ui| question::show(ui, scene, inspector)),
    });
    if inspector.form.take_chat_body() {
        out.push(Action::Tell("Filled in from the /chat body. Its keys and URL were discarded."));
    }
    inspector.follow_model();
    let asked = inspector.form.clone();
    if inspector.tab == InspectorTab::Override {
        trial::actions(ui, scene, inspector, out);
    }
    CentralPanel::no_frame()
        .frame(canvas(0))
        .show(ui, |ui| match inspector.answered(scene) {
            Some(_) if !inspector.is_blank() && inspector.tab == InspectorTab::Compare => {
                canvas(space::PAGE).show(ui, |ui| {
                    troubles(ui, scene, inspector, out);
                    stable_ids(ui, "answer", |ui| compare::show(ui, scene, inspector));
                });
            }
            Some(answered) if !inspector.is_blank() && inspector.tab == InspectorTab::Override => {
                Scroller::page(inspector.tab, max_width::ANSWER).show(ui, |ui| {
                    stable_ids(ui, "override", |ui| trial::show(ui, scene, inspector, &answered, out));
                    troubles(ui, scene, inspector, out);
                });
            }
            Some(answered) if !inspector.is_blank() => {
                Scroller::page(inspector.tab, max_width::ANSWER)
                    .show(ui, |ui| answer(ui, scene, inspector, &answered, out));
            }
            _ => {
                let heading = match inspector.tab {
                    InspectorTab::Override => "Which model is the override for?",
                    InspectorTab::Deuz => "What will Deuz send?",
                    _ => "What will Eigent send?",
                };
                let sentence =
                    "Type its platform and its name at the left. It doesn't need to be in the catalog.";
                EmptyState::new(Icon::ScanSearch, heading, sentence).show(ui);
            }
        });
    // A control among the answer has changed the question.
    if asked != inspector.form {
        redraw(ui);
    }
}

/// The tabs start at `indent`, over the answer.
fn tab_strip(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, indent: f32, out: &Actions) {
    let frame = surface(colors(ui).panel, ends(space::PANEL, space::GROUP));
    Panel::top("answer tabs")
        .exact_size(TABS_HEIGHT)
        .resizable(false)
        .frame(frame)
        .show(ui, |ui| {
            line(ui, ui.available_height(), |ui| {
                let is_matrix = inspector.tab == InspectorTab::AllModels;
                ui.label(strong(if is_matrix { "Every model by effort" } else { "Ask about a model" }));
                ui.add_space((ui.max_rect().left() + indent - space::SNUG - ui.cursor().left()).max(0.0));
                if let Some(tab) = tabs(
                    ui,
                    Some(inspector.tab),
                    InspectorTab::ALL.map(|tab| Tab::new(tab, tab.label(), tab.tooltip())),
                ) {
                    inspector.show_tab(tab);
                    redraw(ui);
                }
                if !is_matrix && inspector.tab != InspectorTab::Override && !inspector.is_blank() {
                    at_end(ui, |ui| sharing(ui, scene, inspector, out));
                }
            });
        });
}

fn sharing(ui: &mut Ui, scene: &Scene, inspector: &Inspector, out: &Actions) {
    ui.spacing_mut().item_spacing.x = 0.0;
    let ways: &[_] = match inspector.tab {
        InspectorTab::Deuz => &[Command::CopyAnswer(Share::TypeScript), Command::CopyAnswer(Share::Json)],
        _ => &[Command::CopyAnswer(Share::Markdown), Command::CopyAnswer(Share::Json)],
    };
    menu(ui, Button::icon_only(Icon::ChevronDown, "More ways to copy"), |ui| {
        menus::groups(ui, scene, &[ways], out)
    });
    let short = || inspector.shared(Share::Short, scene).unwrap_or_default().to_string();
    copy_button(ui, Button::new("Copy").name("Copy the answer").quiet(), short);
    if inspector.tab == InspectorTab::Deuz && ui.available_width() >= room_for::TYPESCRIPT_BUTTON {
        let call = || inspector.shared(Share::TypeScript, scene).unwrap_or_default().to_string();
        copy_button(ui, Button::new("TypeScript").name("Copy the call as TypeScript").quiet(), call);
    }
}

/// Notes come after the picture and the controls, so that those stay where they are.
fn answer(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, answered: &Answered, out: &Actions) {
    let copies = verdict(ui, scene, inspector, answered, out);
    let shown = ui.scope(|ui| {
        headline(ui, inspector.tab, answered, inspector.reading(scene).question.is_none());
        if inspector.tab == InspectorTab::Eigent {
            eigent::way(ui, scene, "Answer", inspector, answered, out);
            basis(ui, scene, answered);
        }
    });
    if copies {
        way::copy_picture(ui, shown.response.rect.expand(space::TIGHT));
        out.push(Action::Tell("Copied the picture"));
    }
    troubles(ui, scene, inspector, out);
    if inspector.tab != InspectorTab::Deuz {
        qualifications(ui, scene, inspector, answered);
    }
    stable_ids(ui, "answer", |ui| match inspector.tab {
        InspectorTab::Deuz => deuz::show(ui, inspector, answered),
        InspectorTab::Eigent => eigent::show(ui, inspector, answered, out),
        _ => {}
    });
}

/// What keeps the answer from being a true one.
fn troubles(ui: &mut Ui, scene: &Scene, inspector: &Inspector, out: &Actions) {
    let reading = inspector.reading(scene);
    if reading.question.is_none() {
        let why = reading
            .errors
            .values()
            .next()
            .map_or("The open override's JSON is broken.", |why| why);
        Callout::new(
            Tone::Warn,
            format!("This answer is out of date, because something that you typed can't be read. {why}"),
        )
        .show(ui);
    }
    if scene.accepted_catalog().is_none() {
        Callout::new(Tone::Bad, format!("{} has errors, so Eigent rejects it.", scene.catalog_name()))
            .show_with(ui, |ui| {
                if scene.theirs().is_none() {
                    out.button(ui, Button::new("Show its problems").small(), || {
                        Navigation::ShowProblems(true)
                    });
                }
            });
    }
}

/// Returns whether the picture is to be copied.
fn verdict(
    ui: &mut Ui,
    scene: &Scene,
    inspector: &mut Inspector,
    answered: &Answered,
    out: &Actions,
) -> bool {
    let (answer, tab, mut copies) = (&answered.answer, inspector.tab, false);
    let trip = &answer.eigent.trip;
    let (tone, verdict) = match (tab, trip.outcome()) {
        (InspectorTab::Deuz, _) if !answer.deuz.is_built() => (Tone::Bad, "Deuz rejects the call"),
        (InspectorTab::Deuz, _) if !answer.deuz.is_known() => (Tone::Neutral, "Unknown to Deuz"),
        (InspectorTab::Deuz, _) if answer.deuz.has_warnings() => (Tone::Warn, "Deuz changes the call"),
        (InspectorTab::Deuz, _) => (Tone::Good, "Deuz accepts the call"),
        (_, Outcome::Default) if !trip.fails() => (trip.tone(), "sent"),
        _ => (trip.tone(), trip.label()),
    };
    let left = |ui: &mut Ui| {
        badge(ui, tone, verdict);
        name_label(
            ui,
            if tab == InspectorTab::Deuz { answer.deuz_subject() } else { answer.subject() },
            muted,
        )
    };
    let right = |ui: &mut Ui| {
        if tab == InspectorTab::Eigent {
            copies = Button::icon_only(Icon::Image, "Copy as a picture").clicked(ui);
            if let Some(effort) = answer
                .lane()
                .filter(|effort| answered.answer.eigent.way.lanes[*effort as usize].stop.is_some())
            {
                menu(ui, Button::new("Fix…").primary(), |ui| {
                    eigent::fixes(ui, scene, inspector, answered, effort, out)
                });
            }
        }
    };
    line(ui, CONTROL_HEIGHT, |ui| sides(ui, left, right));
    copies
}

fn headline(ui: &mut Ui, tab: InspectorTab, answered: &Answered, is_stale: bool) {
    let sentence =
        if tab == InspectorTab::Deuz { answered.answer.deuz_summary() } else { answered.answer.headline() };
    let color = if is_stale { colors(ui).muted } else { colors(ui).strong };
    let size = if ui.available_width() < max_width::PROSE { text_size::HEADING } else { text_size::TITLE };
    ui.scope(|ui| {
        ui.set_min_height(theme::way::HEADLINE);
        prose(ui, body(&sentence).font(theme::semibold(size)).color(color))
    });
}

fn qualifications(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, answered: &Answered) {
    answered
        .warning
        .iter()
        .for_each(|warning| Callout::new(Tone::Bad, warning).show(ui));
    if inspector.reading(scene).uses_open_override {
        note(ui, Tone::Accent, "The open override applies to this model.");
    } else if inspector.tried().is_some() {
        note(ui, Tone::Accent, "This is with the override that you're trying.");
    }
    let is_other = matches!(
        scene.session.use_here,
        UseHere::Partly | UseHere::BuiltIn | UseHere::Another | UseHere::Broken
    );
    if is_other && scene.theirs().is_none() && scene.session.document.is_catalog() {
        note(ui, Tone::Warn, format!("{}, so its answer may differ.", scene.session.use_here.label()));
    }
    if !answered.answer.near_misses.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.label(muted("Did you mean"));
            for miss in &answered.answer.near_misses {
                let label = Shown::name(&miss.platform) + "/" + &Shown::name(&miss.model);
                if Button::new(&label)
                    .small()
                    .show(ui)
                    .on_hover_text(format!("From the {}", miss.origin))
                    .clicked()
                {
                    let question = &mut inspector.form.question;
                    (question.platform, question.model) = (miss.platform.clone(), miss.model.clone());
                }
            }
        });
    }
}

/// It names the model too, since a copied picture has nothing else that does.
fn basis(ui: &mut Ui, scene: &Scene, answered: &Answered) {
    prose(
        ui,
        caption(format!(
            "{} on {}, with {}. {}.",
            answered.answer.eigent.way.subject,
            answered.answer.rules,
            scene.catalog_name(),
            answered.answer.runs()
        )),
    );
}
