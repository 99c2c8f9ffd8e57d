//! Shows what an answer about a model says on one topic. An answer has at most one section for each `Topic`,
//! and a section is a list of report blocks, such as facts, notes and JSON.

use egui::Ui;

use crate::base::report::Block;
use crate::tools::inspect::Topic;
use crate::window::state::WordedAnswer;
use crate::window::widgets::{report_block, section_heading};

/// Shows a topic under its usual title. It draws nothing if the answer has nothing to say on the topic.
pub fn show_topic(ui: &mut Ui, worded_answer: &WordedAnswer, topic: Topic) {
    show_topic_titled(ui, worded_answer, topic, topic.name().label);
}

/// Shows a topic under the given title. It draws nothing if the answer has nothing to say on the topic.
pub fn show_topic_titled(ui: &mut Ui, worded_answer: &WordedAnswer, topic: Topic, title: &str) {
    if worded_answer.section(topic).is_some() {
        section_heading(ui, title);
        show_matching(ui, worded_answer, topic, |_| true);
    }
}

/// Shows those blocks of a topic that `is_included` accepts, without a title.
pub fn show_matching(
    ui: &mut Ui,
    worded_answer: &WordedAnswer,
    topic: Topic,
    is_included: impl Fn(&Block) -> bool,
) {
    let Some(topic_section) = worded_answer.section(topic) else {
        return;
    };
    for block in &topic_section.blocks {
        if is_included(block) {
            report_block(ui, block);
        }
    }
}
