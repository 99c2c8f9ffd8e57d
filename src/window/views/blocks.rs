//! The parts that an answer's sections are made of.

use egui::Ui;

use crate::base::report::Block;
use crate::tools::inspect::Topic;
use crate::window::state::Answered;
use crate::window::widgets::{report_block, section};

/// Draws nothing if the answer has nothing to say on the topic.
pub fn topic(ui: &mut Ui, answered: &Answered, topic: Topic) {
    titled(ui, answered, topic, topic.name().label);
}

/// The same, under a title of the view's own.
pub fn titled(ui: &mut Ui, answered: &Answered, topic: Topic, title: &str) {
    if answered.section(topic).is_some() {
        section(ui, title);
        untitled(ui, answered, topic, |_| true);
    }
}

pub fn untitled(ui: &mut Ui, answered: &Answered, topic: Topic, is_wanted: impl Fn(&Block) -> bool) {
    let blocks = answered.section(topic).into_iter().flat_map(|section| &section.blocks);
    blocks
        .filter(|block| is_wanted(block))
        .for_each(|block| report_block(ui, block));
}
