//! An answer about one model, with its wording worked out once so that views needn't do that on every frame.
//!
//! An [`Answer`] says what Eigent sends to the model, and what Deuz would. Deuz is a TypeScript library that
//! calls the same models. The [`Scene`] is what views read: the open file, Eigent's release and so on.

use crate::base::redact::Shown;
use crate::base::report::Note;
use crate::tools::inspect::{Answer, Question, Section, Topic};
use crate::upstream::eigent::Entry;
use crate::window::state::scene::Scene;

pub struct WordedAnswer {
    pub answer: Answer,
    /// Why the provider would reject or lose the task.
    pub warning: Option<Shown>,
    /// The notes that stand under the headline.
    pub unusual: Vec<Note>,
    /// The labels of the facts that Deuz doesn't know. They are listed once, and left out of the sections.
    pub unknown: Vec<&'static str>,
    sections: Vec<Section>,
}

impl WordedAnswer {
    pub fn new(answer: Answer) -> Self {
        let mut sections = answer.sections();
        let mut unknown = Vec::new();
        for section in &mut sections {
            // The profile's topics say what Deuz knows about the model, whatever the call.
            if Topic::PROFILE.contains(&section.topic) {
                unknown.extend(section.take_unknown());
            }
        }
        sections.retain(|section| !section.blocks.is_empty());
        Self { warning: answer.warning(), unusual: answer.unusual_notes(), unknown, sections, answer }
    }

    /// What the open file does to its model, if the file is an *override*: a single entry that takes the
    /// catalog's place for one model. `None` if it is a whole catalog, or isn't valid.
    pub fn of_open_override(scene: &Scene) -> Option<Self> {
        if scene.session.document.is_catalog() {
            return None;
        }
        let entry = scene.selected_entry()?;
        let question = Question { capability_override: entry.to_value(), ..question_about(entry) };
        Some(Self::new(answer_in(scene, &question)))
    }

    pub fn section(&self, topic: Topic) -> Option<&Section> {
        self.sections.iter().find(|section| section.topic == topic)
    }
}

/// Answers a question from the scene's catalog, release and table of models.
pub(super) fn answer_in(scene: &Scene, question: &Question) -> Answer {
    Answer::new(scene.accepted_catalog(), question, scene.rules(), scene.models())
}

/// The question about an entry's model, with no effort and the default settings.
pub fn question_about(entry: &Entry) -> Question {
    Question::new(entry.scope.requested_platform(), &entry.model)
}
