//! The cause of an error, and its cures.

use egui::Ui;

use crate::base::report::Tone;
use crate::tools::explain::{Cause, Cure, Explanation, Harm};
use crate::tools::inspect::Question;
use crate::window::state::{Action, Explained, Explainer, Navigation, ProposalPreview, ReportTab, Scene};
use crate::window::theme::{BADGE_HEIGHT, ROW_HEIGHT, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::widgets::{
    Button, Checkbox, Icon, List, badge, body, caption, card, code, disclosure, elided, fact, heading, line,
    muted, note, prose, section, tight,
};

/// The choice among several distinct errors.
pub fn errors(ui: &mut Ui, explained: &[Explained], explainer: &mut Explainer) {
    if explained.len() < 2 {
        return;
    }
    ui.label(muted(format!("{} distinct errors", explained.len())));
    let list = List::new("Errors", explained.len()).selected(Some(explainer.selected));
    let shown =
        ui.allocate_ui(egui::vec2(ui.available_width(), ROW_HEIGHT * explained.len().min(4) as f32), |ui| {
            list.show(ui, |ui, index| {
                let title = explained[index].explanation.title();
                elided(ui, &title);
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
        if explanation.times > 1 {
            ui.label(caption(format!("{} times", explanation.times)));
        }
    });
    prose(ui, heading(explanation.why()));
    let facts = [
        ("Refused by", explanation.refused_by.map(|refuser| refuser.label().into())),
        ("Model", explanation.model()),
        ("Effort", explanation.effort()),
    ];
    tight(ui, |ui| {
        for (label, value) in facts.into_iter().filter_map(|(label, value)| Some((label, value?))) {
            fact(ui, label, |ui| prose(ui, value));
        }
    });
    explanation.notes().iter().for_each(|text| note(ui, Tone::Neutral, text));
}

pub fn inspecting(
    ui: &mut Ui,
    scene: &Scene,
    explanation: &Explanation,
    explainer: &Explainer,
    out: &Actions,
) {
    let Some(asked) = &explanation.inspect else { return };
    out.button(ui, Button::new("Open in Inspect").icon(Icon::ScanSearch), || {
        let effort = asked.effort.map(|effort| effort.to_string());
        Action::Inspect(Box::new(Question {
            effort,
            tools: asked.tools,
            ..Question::new(&asked.platform, &asked.model)
        }))
    });
    if !explainer.is_as_inspected(scene, explanation) {
        let (name, release) = (&scene.session.name, scene.rules().release().label);
        prose(
            ui,
            caption(format!("Inspect answers for {name} on Eigent {release}, and not for their setup.")),
        );
    }
}

pub fn cures(ui: &mut Ui, scene: &Scene, explained: &Explained, explainer: &mut Explainer, out: &Actions) {
    let explanation = &explained.explanation;
    if !explanation.cures.is_empty() {
        section(ui, "What to do, with the least harm first");
    }
    for (index, (cure, preview)) in explanation.cures.iter().zip(&explained.previews).enumerate() {
        let text = cure.text();
        card(ui, |ui| {
            ui.horizontal_top(|ui| {
                let (edits, name) =
                    (explainer.edits(explanation), format!("Put cure {} in the reply", index + 1));
                if Checkbox::new(&name).label("").show(ui, &mut edits.is_ticked(&text)) {
                    edits.toggle(text.clone());
                }
                ui.vertical(|ui| {
                    ui.add_space(space::TIGHT);
                    prose(ui, body(&text).strong());
                    cure.snippet().iter().for_each(|text| snippet(ui, text, index + 1));
                    qualities(ui, cure);
                    applying(
                        ui,
                        scene,
                        explainer,
                        cure,
                        preview.as_ref().map(|preview| (preview, index + 1)),
                        out,
                    );
                });
            })
        });
    }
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
        match cure.harm {
            Harm::None => {}
            Harm::BlocksResume => _ = badge(ui, Tone::Bad, cure.harm.label()),
            Harm::GivesUp | Harm::MayBlockResume => _ = badge(ui, Tone::Warn, cure.harm.label()),
        }
    });
}

/// `offer` has the cure's number.
fn applying(
    ui: &mut Ui,
    scene: &Scene,
    explainer: &Explainer,
    cure: &Cure,
    offer: Option<(&ProposalPreview, usize)>,
    out: &Actions,
) {
    let (Some(proposal), name) = (cure.proposal(), &scene.session.name) else { return };
    match (explainer.applied(scene), offer) {
        (Some(applied), _) if applied == proposal => {
            note(ui, Tone::Good, format!("Applied to {name}."));
            out.button(ui, Button::new("See it in Edit").small(), || {
                Navigation::Report(Some(ReportTab::Plan))
            });
        }
        (None, Some((preview, number))) => {
            let label = format!("Apply to the open file, {name}");
            let button = Button::new(&label).small().name(format!("Apply cure {number}"));
            out.button(ui, button, || Action::ApplyCure(proposal.clone()));
            note(ui, preview.judgement.tone, format!("In {name}: {}", preview.judgement.text()));
        }
        _ => {}
    }
}
