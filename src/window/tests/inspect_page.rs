//! What the tests of the Inspect page share: asking about a model, and reading the answer.
//!
//! An answer has a picture, called a [`EffortDiagram`], with a lane for each effort. A lane either ends in
//! the value that is sent, or stops at an earlier stage.

use egui::Key;

use super::machine::{Machine, open};
use super::user::User;
use crate::catalog::document::tests::TEAM;
use crate::tools::inspect::Answer;
use crate::upstream::eigent::Effort;
use crate::upstream::wire::{DiagramStage, EffortDiagram};

/// Opens [`TEAM`], turns to the Inspect page and asks about a model.
pub fn ask(platform: &str, model: &str) -> (Machine, User) {
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::Num2);
    user.fill("Platform", platform);
    user.fill("Model", model);
    // Escape takes the focus out of the field.
    user.press(Key::Escape);
    (machine, user)
}

/// The answer that the page holds.
#[track_caller]
pub fn current_answer(user: &mut User) -> Answer {
    let (scene, inputs) = user.harness.state_mut().app.scene_and_inputs();
    inputs.pages.inspector.answer(&scene).unwrap().answer.clone()
}

/// The picture of the answer, after checking that it is on the screen.
#[track_caller]
pub fn shown_diagram(user: &mut User) -> EffortDiagram {
    let diagram = current_answer(user).eigent.diagram;
    user.sees(&diagram.text());
    diagram
}

/// The value that is sent for a task that asks for `effort`.
pub fn sent_for(diagram: &EffortDiagram, effort: Effort) -> Option<&str> {
    diagram.lanes[effort as usize].sent.as_deref()
}

/// The stage at which `effort` is lost. Eigent rejects it at `Admission`, or leaves it out of the `Request`.
pub fn stopped_at(diagram: &EffortDiagram, effort: Effort) -> Option<DiagramStage> {
    diagram.lanes[effort as usize].stop.map(|stop| stop.stage)
}
