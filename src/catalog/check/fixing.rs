//! Turning fixes into changes to the text.

use super::checker::each_problem;
use super::code::Code;
use super::finding::Remedy;
use super::report::Problem;
use super::{catalog, entry};
use crate::base::json::{Node, Splice};
use crate::catalog::document::Document;
use crate::upstream::eigent::Rules;

impl Problem {
    /// The fix as a change to the text, if it is one.
    pub fn splice(&self, document: &Document, rules: &Rules) -> Option<Splice> {
        match &self.finding.fix.as_ref()?.remedy {
            Remedy::Splice(splice) => Some(splice.clone().shifted(self.base)),
            Remedy::AddKey(field) => {
                let slot = document.slot_at(self.base)?;
                Some(
                    entry::with_key(&Node::whole(document.node(slot).text).object()?, *field)?
                        .shifted(self.base),
                )
            }
            Remedy::RemoveEntry => document.remove(document.index_of(self.entry?)?),
            Remedy::AddBuiltIn => {
                document.insert(document.slots().len(), catalog::missing_built_in(document, rules))
            }
            Remedy::SaveAsUtf8 | Remedy::TakeFromEigent | Remedy::ResolveConflicts => None,
        }
    }
}

/// Applies the fixes that are certain and move no digest, until none is left. Returns how many.
/// A file of another kind is left alone.
pub fn fix_all(document: &mut Document, rules: &Rules) -> usize {
    // One fix can uncover the next: syntax, then a key, then its value. The bound is only a backstop.
    const ROUNDS: usize = 16;
    if !document.is_recognised() {
        return 0;
    }
    let (mut fixed, mut may_have_joined) = (0, false);
    for _ in 0..ROUNDS {
        // A comma between two entries that ran together would make a valid file that lacks one of them.
        let is_due = |problem: &Problem| {
            problem.has_certain_fix() || (may_have_joined && problem.finding.code == Code::SwallowedEntry)
        };
        let (mut splices, mut adds_comma) = (Vec::new(), false);
        for problem in each_problem(document, rules).filter(is_due) {
            adds_comma |= problem.finding.code == Code::MissingComma;
            splices.extend(problem.splice(document, rules));
        }
        may_have_joined |= adds_comma;
        splices.sort_by_key(|splice| splice.range.start);
        splices.dedup_by(|next, kept| next.range.start < kept.range.end);
        if splices.is_empty() {
            break;
        }
        fixed += splices.len();
        document.apply(&Splice::combined(document.text(), splices));
    }
    fixed
}
