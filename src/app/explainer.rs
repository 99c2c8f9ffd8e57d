//! The Explain page. The paste lives here and nowhere else; views get only its masked form.

use super::{App, Forecast};
use crate::check::{DOT, masked};
use crate::explain::{self, Context, Explanation, Finding, MAX_PASTE, TooLong};
use crate::json::Splice;
use crate::redact;

/// An explanation, with the impact of each cure that can be applied to the open document.
pub struct Reply {
    pub explanation: Explanation,
    pub forecasts: Vec<Option<Forecast>>,
    /// The cure that was applied from here.
    pub applied: Option<usize>,
}

#[derive(Default)]
pub struct Explainer {
    paste: String,
    /// The paste with a dot for each character that must not be seen.
    shown: String,
    findings: Vec<Finding>,
    /// A line for each distinct error.
    pub titles: Vec<String>,
    pub refusal: Option<String>,
    pub platform: String,
    pub model: String,
    /// The complaint is that an effort does nothing, so there is no error to paste.
    pub is_silent: bool,
    pub selected: usize,
    pub as_markdown: bool,
    pub reply: Option<Reply>,
    /// With the versions of the document and of the catalog behind it, and whether there is a journal.
    replied_for: Option<(Asked, [u64; 2], bool)>,
}

#[derive(PartialEq)]
struct Asked {
    names: [String; 2],
    is_silent: bool,
    selected: usize,
}

impl Explainer {
    pub fn shown(&self) -> &str {
        &self.shown
    }

    pub fn has_masked(&self) -> bool {
        self.shown != self.paste
    }

    /// Another ticket, to which the model that was picked for the last one does not apply.
    pub fn start_afresh(&mut self, text: &str) {
        if !self.paste.is_empty() && text.len() <= MAX_PASTE {
            (self.platform, self.model) = Default::default();
        }
        self.set_paste(text);
        self.selected = 0;
    }

    fn set_paste(&mut self, text: &str) {
        self.refusal = (text.len() > MAX_PASTE).then(|| TooLong.to_string());
        if self.refusal.is_some() {
            return;
        }
        self.paste = text.replace("\r\n", "\n");
        self.shown = masked(&self.paste, 0..self.paste.len(), &redact::text_spans(&self.paste));
        let known = self.findings.len();
        let is_blank = self.paste.trim().is_empty();
        self.findings = if is_blank { Vec::new() } else { explain::read(&self.paste).unwrap_or_default() };
        let title = |finding| {
            let explanation = explain::answer(finding, &Context::default());
            [explanation.cause.label()]
                .into_iter()
                .chain(explanation.effort.as_deref())
                .chain(explanation.model.as_deref())
                .collect::<Vec<_>>()
                .join(" · ")
        };
        self.titles = self.findings.iter().map(title).collect();
        // An error that is added to others is the one to look at.
        let last = self.findings.len().saturating_sub(1);
        self.selected = if known > 0 && last >= known { last } else { self.selected.min(last) };
        (self.is_silent, self.replied_for) = (false, None);
    }

    /// Makes the same edit to the paste as was made to its masked form.
    pub fn edit_shown(&mut self, edited: &str) {
        let Splice { range, text } = Splice::between(&self.shown, edited);
        let in_paste = |offset: usize| {
            let chars = self.shown[..offset].chars().count();
            self.paste.char_indices().nth(chars).map_or(self.paste.len(), |(at, _)| at)
        };
        // Dots that come back through undo or the clipboard stand for nothing any more.
        let text = if text.contains(DOT) { text.replace(DOT, "*") } else { text };
        self.set_paste(
            &Splice::new(in_paste(range.start)..in_paste(range.end), text).applied_to(&self.paste),
        );
    }
}

impl App {
    pub(super) fn apply_cure(&mut self, index: usize) {
        let Some(reply) = &mut self.explainer.reply else { return };
        if let Some(edit) = reply.explanation.cures.get(index).and_then(|cure| cure.edit.clone()) {
            reply.applied = Some(index);
            self.apply(&edit);
        }
    }

    /// Brings the reply up to date with the paste, the picked model and the open document.
    pub fn explain(&mut self) {
        let (explainer, session) = (&mut self.explainer, &self.session);
        let names = [explainer.platform.clone(), explainer.model.clone()];
        let asked = Asked { names, is_silent: explainer.is_silent, selected: explainer.selected };
        // The ticket is about the file as it was, so an applied cure does not rewrite the reply.
        let applied = explainer
            .reply
            .as_ref()
            .and_then(|reply| reply.explanation.cures.get(reply.applied?)?.edit.as_ref());
        let is_cured = applied.is_some_and(|edit| session.has(edit))
            && explainer.replied_for.as_ref().is_some_and(|(known, ..)| *known == asked);
        let asked = Some((asked, [session.version, self.reference.version], self.journal.is_some()));
        if is_cured || explainer.replied_for == asked {
            return;
        }
        let (catalog, is_catalog) = (self.reference.or_open(session), session.document.is_catalog());
        let context = Context {
            catalog: Some(&catalog.preview),
            refused: catalog.report.is_refused(),
            baseline: is_catalog.then_some(&session.baseline.checked.preview),
            open_override: session.document.entries().next().filter(|_| !is_catalog).map(|entry| &**entry),
            picked: Some((&explainer.platform, &explainer.model)),
        };
        let explanation = if explainer.is_silent {
            Some(explain::no_effect(&context))
        } else {
            explainer.findings.get(explainer.selected).map(|finding| explain::answer(finding, &context))
        };
        let forecast = |cure: &explain::Cure| {
            let edit = cure.edit.as_ref().filter(|edit| session.takes(edit))?;
            Some(session.forecast(edit, self.journal.as_ref()))
        };
        explainer.reply = explanation.map(|explanation| Reply {
            forecasts: explanation.cures.iter().map(forecast).collect(),
            explanation,
            applied: None,
        });
        explainer.replied_for = asked;
    }
}
