//! The page's panels, and the head of every answer.

use egui::{CentralPanel, Panel, Ui};

use super::{blocks, compare, deuz, eigent, matrix, question, trial};
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::tools::inspect::Topic;
use crate::upstream::wire::Outcome;
use crate::window::state::{
    Action, Answered, Inspector, InspectorTab, Navigation, ReportTab, Scene, Share, UseHere,
};
use crate::window::theme::{
    self, BADGE_HEIGHT, Pane, TABS_HEIGHT, colors, ends, max_width, space, text_size,
};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::commands::Command;
use crate::window::views::menus;
use crate::window::widgets::{
    Button, Callout, EmptyState, Icon, Scroller, Tab, at_end, badge, body, canvas, caption, copy_button,
    elided, line, menu, muted, note, prose, sides, stable_ids, strong, surface, tabs,
};

pub fn show(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, out: &Actions) {
    let width = Pane::QUESTION.width(ui.available_width());
    tab_strip(ui, scene, inspector, width, out);
    if inspector.tab == InspectorTab::AllModels {
        CentralPanel::no_frame().frame(canvas(0)).show(ui, |ui| matrix::show(ui, scene, inspector, out));
        return;
    }
    let panel =
        Panel::left("question").resizable(false).exact_size(width).frame(surface(colors(ui).panel, 0));
    panel.show(ui, |ui| Scroller::new("question").show(ui, |ui| question::show(ui, scene, inspector)));
    if inspector.form.take_chat_body() {
        out.push(Action::Tell("Filled in from the /chat body. Its keys and URL were discarded."));
    }
    inspector.follow_model();
    let asked = inspector.form.clone();
    CentralPanel::no_frame().frame(canvas(0)).show(ui, |ui| match inspector.answered(scene) {
        Some(answered) if !inspector.is_blank() => {
            Scroller::page(inspector.tab, max_width::ANSWER)
                .show(ui, |ui| answer(ui, scene, inspector, &answered, out));
        }
        _ => {
            let sentence = "Type a platform and a model, registered or not, or paste a whole /chat body.";
            EmptyState::new(Icon::ScanSearch, "What will reach the wire?", sentence).show(ui);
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
    Panel::top("answer tabs").exact_size(TABS_HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
        line(ui, ui.available_height(), |ui| {
            let is_matrix = inspector.tab == InspectorTab::AllModels;
            ui.label(strong(if is_matrix { "Every model by effort" } else { "Question" }));
            ui.add_space((ui.max_rect().left() + indent - space::SNUG - ui.cursor().left()).max(0.0));
            if let Some(tab) =
                tabs(ui, Some(inspector.tab), InspectorTab::ALL.map(|tab| Tab::new(tab, tab.label())))
            {
                inspector.tab = tab;
                redraw(ui);
            }
            if !is_matrix && !inspector.is_blank() {
                at_end(ui, |ui| sharing(ui, scene, inspector, out));
            }
        });
    });
}

fn sharing(ui: &mut Ui, scene: &Scene, inspector: &Inspector, out: &Actions) {
    ui.spacing_mut().item_spacing.x = 0.0;
    menu(ui, Button::icon_only(Icon::ChevronDown, "More ways to copy"), |ui| {
        menus::groups(
            ui,
            scene,
            &[&[Command::CopyAnswer(Share::Markdown), Command::CopyAnswer(Share::Json)]],
            out,
        );
    });
    let short = || inspector.shared(Share::Short, scene).unwrap_or_default().to_string();
    copy_button(ui, Button::new("Copy").name("Copy the answer").quiet(), short);
}

fn answer(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, answered: &Answered, out: &Actions) {
    let reading = inspector.reading(scene);
    if reading.question.is_none() {
        let why = reading.errors.values().next().map_or("The open override's JSON is broken.", |why| why);
        Callout::new(Tone::Warn, format!("Stale: this is the last answer that could be given. {why}"))
            .show(ui);
    }
    if inspector.tab != InspectorTab::Compare {
        headline(ui, scene, inspector.tab, answered, reading.question.is_none());
        if reading.uses_open_override {
            note(ui, Tone::Accent, "The open override applies to this model.");
        }
        qualifications(ui, inspector, answered);
    }
    if scene.accepted_catalog().is_none() {
        Callout::new(Tone::Bad, format!("{} has errors, so Eigent refuses it.", scene.catalog_name()))
            .show_with(ui, |ui| {
                if scene.theirs().is_some() {
                    return;
                }
                out.button(ui, Button::new("Show its problems").small(), || {
                    Navigation::Report(Some(ReportTab::Problems))
                });
            });
    }
    stable_ids(ui, "answer", |ui| match inspector.tab {
        InspectorTab::Deuz => deuz::show(ui, scene, inspector, answered),
        InspectorTab::Override => trial::show(ui, scene, inspector, answered, out),
        InspectorTab::Compare => compare::show(ui, scene, inspector),
        InspectorTab::Eigent | InspectorTab::AllModels => eigent::show(ui, inspector, answered, out),
    });
}

fn headline(ui: &mut Ui, scene: &Scene, tab: InspectorTab, answered: &Answered, is_stale: bool) {
    let answer = &answered.answer;
    let outcome = answer.eigent.trip.outcome();
    let (tone, verdict, sentence) = match (tab, answer.deuz.is_built()) {
        (InspectorTab::Deuz, true) => (Tone::Good, "Deuz accepts".to_owned(), answer.deuz_summary()),
        (InspectorTab::Deuz, false) => (Tone::Bad, "Deuz rejects".to_owned(), answer.deuz_summary()),
        _ if answer.warning().is_some() => (Tone::Bad, "fails at the provider".to_owned(), answer.headline()),
        _ if outcome == Outcome::Default => (Tone::Good, "sent".to_owned(), answer.headline()),
        _ => (outcome.tone(), outcome.label().to_owned(), answer.headline()),
    };
    let left = |ui: &mut Ui| {
        badge(ui, tone, &verdict);
        elided(ui, muted(answer.subject()))
    };
    line(ui, BADGE_HEIGHT, |ui| {
        sides(ui, left, |ui| {
            (tab != InspectorTab::Deuz)
                .then(|| elided(ui, caption(answer.release() + ", with " + &scene.catalog_name())))
        })
    });
    let color = if is_stale { colors(ui).muted } else { colors(ui).strong };
    prose(ui, body(&sentence).font(theme::semibold(text_size::TITLE)).color(color));
    if tab != InspectorTab::Deuz {
        answer.warning().iter().for_each(|warning| Callout::new(Tone::Bad, warning).show(ui));
        if scene.theirs().is_none()
            && scene.session.document.is_catalog()
            && matches!(scene.session.use_here, UseHere::BuiltIn | UseHere::Another | UseHere::Broken)
        {
            note(ui, Tone::Warn, format!("{}, so its answer may differ.", scene.session.use_here.label()));
        }
        let tone = if answer.rules.release().reads_catalogs { Tone::Neutral } else { Tone::Warn };
        answer.release_notes().iter().for_each(|text| note(ui, tone, text));
    }
}

fn qualifications(ui: &mut Ui, inspector: &mut Inspector, answered: &Answered) {
    blocks::untitled(ui, answered, Topic::Differences, |_| true);
    if let Some(disagreement) = &answered.disagreement {
        note(ui, Tone::Warn, disagreement);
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
    ui.add_space(space::GROUP);
}
