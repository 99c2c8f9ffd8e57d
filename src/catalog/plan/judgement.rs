//! A [`Plan`]'s verdict on a change in words, such as "Nothing that works today would stop.", as the commands
//! print it and the window shows it.
//!
//! This file puts the sentences in order and chooses the tone, which is their colour. The module `reasons`
//! words most of them. A *gap* is something that the plan needed and couldn't read, and a *journal* is
//! Eigent's database of tasks.

use super::entry::Safety;
use super::gate::Gate;
use super::verdict::Plan;
use super::{asides, cautions, reasons};
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::upstream::eigent::NO_CATALOGS;

/// How many unreadable journals get a sentence each. One more sentence counts the rest.
const MAX_UNREADABLE_SENTENCES: usize = 20;

/// The verdict, and a sentence for each reason.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub safety: Safety,
    /// This is green only if the change is safe and nothing else is wrong.
    pub tone: Tone,
    /// There is at least one sentence, and the gravest comes first.
    pub sentences: Vec<Shown>,
}

impl Judgement {
    /// All the sentences as one paragraph.
    pub fn text(&self) -> Shown {
        Shown::join(&self.sentences, " ")
    }

    pub fn headline(&self) -> &Shown {
        &self.sentences[0]
    }
}

impl Plan {
    pub fn judgement(&self) -> Judgement {
        let safety = self.safety();
        let ignores_catalogs = !self.comparison().release.reads_catalogs;
        let troubles = self.unrelated_troubles();
        let has_other_problem = ignores_catalogs || !troubles.is_empty();
        let tone = if safety == Safety::Safe && has_other_problem { Tone::Warn } else { safety.tone() };

        let mut sentences = Vec::new();
        if ignores_catalogs {
            sentences.push(Shown::from(NO_CATALOGS));
        }
        sentences.extend(reasons::harms(self).into_iter().map(Shown::new));
        sentences.extend(self.gaps().cloned());
        sentences.extend(cautions::cautions(self).into_iter().map(Shown::new));
        if sentences.is_empty() {
            sentences.push(self.all_clear_sentence().into());
        }
        sentences.extend(troubles);
        sentences.extend(asides::remarks(self).into_iter().map(Shown::new));

        Judgement { safety, tone, sentences }
    }

    fn all_clear_sentence(&self) -> &'static str {
        if self.entries.is_empty() { "No digest changes." } else { "Nothing that works today would stop." }
    }

    /// Sentences about what is wrong whatever becomes of this change.
    fn unrelated_troubles(&self) -> Vec<Shown> {
        let unreadable = self.journals().unreadable();
        let mut sentences: Vec<_> = unreadable.iter().take(MAX_UNREADABLE_SENTENCES).cloned().collect();
        if unreadable.len() > MAX_UNREADABLE_SENTENCES {
            let left_out = unreadable.len() - MAX_UNREADABLE_SENTENCES;
            sentences.push(Shown::new(format!("{left_out} more can't be read.")));
        }
        sentences.extend(asides::laptop_troubles(self).into_iter().map(Shown::new));
        sentences.extend(asides::task_troubles(self).into_iter().map(Shown::new));
        sentences
    }

    /// Says whether the change passes the *gate*, which stops whatever needs approval and lacks it. `None`
    /// for a safe change, and for a file that Eigent rejects.
    pub fn gate_sentence(&self) -> Option<&'static str> {
        if self.safety() == Safety::Safe || self.is_rejected {
            return None;
        }
        let sentence = if self.gate() == Gate::Stop {
            "This needs your approval."
        } else if self.is_accepted() {
            // The team's file of accepted changes, or `--accept`, gives all the approval that is needed.
            "This has been accepted."
        } else if self.scopes_needing_approval().is_empty() && !self.has_gaps() {
            "This needs no approval."
        } else {
            // `--allow-breaking`, or the user's answer in the window, approves it without recording that.
            "It's allowed this time."
        };
        Some(sentence)
    }
}
