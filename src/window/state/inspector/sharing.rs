//! What the Inspect page's Copy commands put on the clipboard.
//!
//! The page answers a question about one model, both for Eigent and for Deuz, a TypeScript library that calls
//! the same models. Its Compare tab shows several answers side by side.

use std::path::Path;

use super::page::Inspector;
use super::tab::InspectorTab;
use crate::base::redact::Shown;
use crate::base::report::Markup;
use crate::tools::inspect::QuestionFiles;
use crate::window::state::scene::Scene;

/// The forms in which an answer can be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    /// The verdict, and the command that prints the rest.
    Short,
    Markdown,
    Json,
    /// Deuz's call, as code.
    TypeScript,
}

impl Share {
    pub const ALL: [Self; 4] = [Self::Short, Self::Markdown, Self::Json, Self::TypeScript];
}

impl Inspector {
    /// The answer or the comparison that is showing, as text for someone else.
    pub fn text_to_share(&self, how: Share, scene: &Scene) -> Option<Shown> {
        let answered = self.answer(scene)?;
        if self.is_blank() {
            return None;
        }
        let answer = &answered.answer;
        let files = self.files_for_command(scene);

        // With only one model's column there is no comparison, so the single answer is copied.
        if self.tab == InspectorTab::Compare && self.side_by_side(scene).headings.len() > 1 {
            let table = self.side_by_side(scene);
            return Some(match how {
                Share::Short => {
                    let questions = self.compared_questions(scene);
                    // The first question is the form's own, which is `answer.question`.
                    let other_questions = questions.get(1..)?;
                    table.short_text(
                        answer.question.command_line(other_questions, &files, scene.rules()),
                        Markup::Text,
                    )
                }
                Share::Markdown => table.full_text(Markup::Markdown),
                Share::Json => Shown::pretty_json(&table.to_json()),
                Share::TypeScript => answer.deuz_typescript(),
            });
        }
        Some(match how {
            Share::Short if self.tab == InspectorTab::Deuz => answer.deuz_text(),
            Share::Short => answer.short_text(&files, Markup::Text),
            Share::Markdown => answer.full_text(Markup::Markdown),
            Share::Json => Shown::pretty_json(&answer.to_json()),
            Share::TypeScript => answer.deuz_typescript(),
        })
    }

    /// The files that a `modelcap inspect` command has to name in order to give the same answer.
    fn files_for_command<'a>(&self, scene: &Scene<'a>) -> QuestionFiles<'a> {
        let open_file = scene.session.path.as_deref();
        // If the page is about a customer's support case, the answer comes from their catalog.
        let catalog = match scene.customer_setup() {
            Some(customer) => customer.catalog_name.as_deref().map(Path::new),
            None if scene.session.document.is_catalog() => open_file,
            None => None,
        };
        // The open file may be an override: one entry that takes the place of the catalog for one model.
        let capability_override = if self.reading(scene).uses_open_override { open_file } else { None };
        QuestionFiles { catalog, capability_override }
    }
}
