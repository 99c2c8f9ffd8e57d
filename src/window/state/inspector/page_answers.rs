//! Works out what the Inspect page shows for the question in its form: the answer, and the tables of the
//! Compare and All models tabs.
//!
//! Views ask on every frame, so each result is cached. Its key is its own input, such as the question,
//! together with `scene.stamps()`, which changes with the open file and all else that an answer rests on.

use std::rc::Rc;

use super::answered::{WordedAnswer, answer_in};
use super::form::FormReading;
use super::page::Inspector;
use crate::tools::inspect::matrix::MatrixModel;
use crate::tools::inspect::{Question, SideBySide};
use crate::window::state::scene::Scene;

impl Inspector {
    /// The question that the form holds, and the errors in its boxes.
    pub fn reading(&self, scene: &Scene) -> Rc<FormReading> {
        // The form may take its override from the open file, but not while the page is about the Eigent of a
        // customer who has asked for support.
        let open = if scene.customer_setup().is_some() { None } else { Some(&scene.session.document) };
        self.caches
            .reading
            .get((self.form.clone(), scene.stamps()), || self.form.read(open))
    }

    /// The answer to the form's question. While a box has an error, it is the last one that could be given.
    pub fn answer(&self, scene: &Scene) -> Option<Rc<WordedAnswer>> {
        let Some(question) = self.reading(scene).question.clone() else {
            return self.caches.answered.last();
        };
        let key = (question.clone(), scene.stamps());
        Some(self.caches.answered.get(key, || WordedAnswer::new(answer_in(scene, &question))))
    }

    /// The questions on the Compare tab: the form's, the same without its override, and one for each other
    /// model.
    pub fn compared_questions(&self, scene: &Scene) -> Vec<Question> {
        let Some(answered) = self.answer(scene) else { return Vec::new() };
        let question = &answered.answer.question;

        let mut questions = vec![question.clone()];
        let has_override = answered.answer.eigent.grid_without_override.is_some();
        if has_override {
            questions.push(question.without_override());
        }
        for names in &self.others {
            questions.push(question.about_model(&names.platform, &names.model));
        }
        questions.truncate(SideBySide::MAX);
        questions
    }

    /// The table of the Compare tab.
    pub fn side_by_side(&self, scene: &Scene) -> Rc<SideBySide> {
        let questions = self.compared_questions(scene);
        self.caches.side_by_side.get((questions.clone(), scene.stamps()), || {
            let answers: Vec<_> = questions.iter().map(|question| answer_in(scene, question)).collect();
            SideBySide::new(&answers)
        })
    }

    /// The rows of the All models tab. While the file has errors, they come from its valid entries.
    pub fn all_models(&self, scene: &Scene) -> Rc<Vec<MatrixModel>> {
        self.caches.all_models.get((self.matrix.clone(), scene.stamps()), || {
            self.matrix.rows(Some(scene.catalog()), scene.rules(), scene.models())
        })
    }
}
