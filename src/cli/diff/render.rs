//! A review as text, Markdown and JSON.

use serde_json::{Value, json};

use super::accept;
use super::review::DiffReview;
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup, Table};
use crate::base::text::count;
use crate::catalog::impact::{
    ChangeGroup, DigestCause, EntryChange, InvalidEntry, JOURNAL_CAVEAT, Presence, RunImpact,
};
use crate::cli::check::Diagnostic;

/// A forge shows only so much Markdown. The other formats name every entry.
const MAX_NAMES: usize = 200;

impl DiffReview {
    pub fn to_json(&self) -> Value {
        let comparison = &self.comparison;
        let entry = |change: &EntryChange| {
            let scope = change.scope().masked();
            json!({
                "platform": scope.platform,
                "model": scope.model,
                "change": change.kind().as_str(),
                "resume": comparison.verdict_as_it_stands(change),
                "causes": comparison.causes(change).iter().map(|cause| cause.key).collect::<Vec<_>>(),
                "cosmetic": change.is_cosmetic(),
                "accepted": self.is_accepted(change),
                "digest": comparison.new_digest(change),
                "stranded": self.stranded_by(change),
            })
        };
        let invalid = |entry: &InvalidEntry| {
            let (scope, sides) = (entry.scope.masked(), entry.sides.clone().map(presence));
            json!({"platform": scope.platform, "model": scope.model, "before": sides.before, "after": sides.after})
        };
        let errors = Diagnostic::all(self.report()).filter(|_| self.report().is_refused());
        let mut answer = json!({"valid": !self.report().is_refused(), "summary": self.summary()});
        answer["entries"] = comparison.changes().iter().map(entry).collect();
        answer["runs"] = self.runs.iter().flat_map(|runs| &runs.runs).map(run).collect();
        answer["diagnostics"] = errors.map(Diagnostic::into_json).collect();
        answer["invalid"] = comparison.invalid().iter().map(invalid).collect();
        answer["eigent"] = json!(comparison.release.version);
        answer
    }

    /// What Resume does after any of `changes`, which must be alike.
    fn resume(&self, changes: &[EntryChange]) -> Shown {
        let first = &changes[0];
        let weaker = if first.before().is_none() { " if it already ran" } else { "" };
        let mut text = Shown::from(self.comparison.verdict_as_it_stands(first).label()) + weaker;
        let stranded: usize = changes.iter().filter_map(|change| self.stranded_by(change)).sum();
        if stranded > 0 {
            text += &Shown::new(format!(", strands {}", count(stranded, "Run", "Runs")));
        }
        text + if self.is_accepted(first) { " (accepted)" } else { "" }
    }

    /// `file` is named where there are several.
    pub fn blocks(&self, file: Option<&Shown>, markup: Markup) -> Vec<Block> {
        let title = file.map_or("Resume impact".into(), |name| Shown::from("Resume impact of ") + name);
        let mut blocks = vec![Block::Title(3, title), Block::Summary(self.summary())];
        match markup {
            Markup::Text => {
                blocks.extend(self.comparison.changes().iter().map(|change| self.paragraph(change)))
            }
            Markup::Markdown => blocks.push(Block::Table(self.table())),
        }
        if let Some(runs) = self.runs.as_ref().filter(|runs| !runs.runs.is_empty()) {
            blocks.extend([Block::Table(runs.table()), Block::line(JOURNAL_CAVEAT)]);
        }
        let lead = self
            .accepted_file
            .as_ref()
            .map(|file| Shown::from("To accept exactly these changes, add to ") + file + ":");
        let lines = self.acceptable().into_iter().map(|change| accept::line(&self.comparison, change));
        blocks.push(Block::Code { lead, language: "text", text: Shown::join(lines, "\n") });
        blocks
    }

    fn paragraph(&self, change: &EntryChange) -> Block {
        const INDENT: &str = "         ";
        let (kind, resume) = (change.kind().as_str(), self.resume(std::slice::from_ref(change)));
        let head = Shown::from(kind)
            + &INDENT[kind.len()..]
            + &change.scope().shown()
            + "  [Resume: "
            + &resume
            + "]";
        let causes = self.comparison.causes(change);
        let reasons = causes.iter().map(DigestCause::shown).chain([change.note().into()]);
        Block::Lines([head].into_iter().chain(reasons.map(|reason| reason.indented(INDENT))).collect())
    }

    /// Each distinct change once.
    fn table(&self) -> Table {
        let row = |group: &ChangeGroup| {
            let names = match &group.changes[..] {
                [only] => only.scope().shown(),
                all => Shown::new(format!("{} entries: {}", all.len(), group.names(MAX_NAMES))),
            };
            let kind = group.first().kind().as_str().into();
            [names, kind, self.resume(&group.changes), Shown::join(group.reasons(), " · ")]
        };
        Table::new(["Entry", "Change", "Resume", "Why"]).rows(self.groups().iter().map(row))
    }

    /// An accepted change is not like one that is still open.
    fn groups(&self) -> Vec<ChangeGroup> {
        let those = |is_accepted| {
            let changes = self.comparison.changes().iter();
            self.comparison.groups_of(changes.filter(|change| self.is_accepted(change) == is_accepted))
        };
        let mut groups = [those(false), those(true)].concat();
        groups.sort_by_key(|group| group.first().kind());
        groups
    }
}

fn presence(presence: Presence) -> &'static str {
    match presence {
        Presence::Absent => "absent",
        Presence::Invalid => "invalid",
        Presence::Valid(_) => "valid",
    }
}

fn run(judged: &RunImpact) -> Value {
    json!({
        "run_id": judged.run.id,
        "before": judged.before,
        "after": judged.after,
        "project_id": judged.run.project,
        "note": judged.note(),
        "journal": judged.run.journal.to_string_lossy(),
    })
}
