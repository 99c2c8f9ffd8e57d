//! A review as text, Markdown and JSON.

use serde_json::{Value, json};

use super::accept;
use super::review::Review;
use crate::base::redact::Shown;
use crate::base::report::table::Table;
use crate::base::text::count;
use crate::catalog::impact::{Cause, EntryChange, Group, InvalidEntry, JOURNAL_CAVEAT, Presence, RunImpact};
use crate::cli::check::Diagnostic;
use crate::cli::output::Output;

/// A forge shows only so much Markdown. The other formats name every entry.
const MAX_NAMES: usize = 200;

impl Review {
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
        answer["eigent"] = json!(comparison.release.version());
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

    fn lead_to_accept(&self) -> Option<Shown> {
        Some(Shown::from("To accept exactly these changes, add to ") + self.accepted_file.as_ref()? + ":")
    }

    fn lines_to_accept(&self, changes: &[&EntryChange]) -> Vec<Shown> {
        changes.iter().map(|change| accept::line(&self.comparison, change)).collect()
    }

    pub fn write_text(&self, out: &mut Output) {
        // Hashing the new digests takes three times as long as listing the changes, so this split is about even.
        let open = self.acceptable();
        let (first, rest) = open.split_at(open.len() / 3);
        let (first, hashed) = std::thread::scope(|scope| {
            let hashing = std::thread::Builder::new().spawn_scoped(scope, || self.lines_to_accept(rest));
            self.list(out);
            (self.lines_to_accept(first), hashing.ok().and_then(|hashing| hashing.join().ok()))
        });
        if let Some(lead) = self.lead_to_accept().filter(|_| !open.is_empty()) {
            let rest = hashed.unwrap_or_else(|| self.lines_to_accept(rest));
            paragraph([lead].into_iter().chain(first).chain(rest), out);
        }
    }

    fn list(&self, out: &mut Output) {
        const INDENT: &str = "         ";
        let indent = Shown::from(INDENT);
        self.summary().iter().for_each(|line| out.line(line));
        for change in self.comparison.changes() {
            let kind = change.kind().as_str();
            let resume = self.resume(std::slice::from_ref(change));
            let lead = Shown::from("\n") + kind + &INDENT[kind.len()..];
            out.line(&(lead + &change.scope().shown() + "  [Resume: " + &resume + "]"));
            for reason in
                self.comparison.causes(change).iter().map(Cause::shown).chain([change.note().into()])
            {
                out.text(&indent);
                out.line(&reason);
            }
        }
        if let Some(runs) = self.runs.as_ref().filter(|runs| !runs.runs.is_empty()) {
            paragraph(runs.table().text(), out);
            paragraph([JOURNAL_CAVEAT.into()], out);
        }
    }

    pub fn write_markdown(&self, file: Option<&Shown>, out: &mut Output) {
        let of_file = file.map(|name| Shown::from(" of ") + &name.markdown()).unwrap_or_default();
        out.line(&(Shown::from("### Resume impact") + &of_file));
        for (index, line) in self.summary().iter().enumerate() {
            let stress = if index == 0 { "**" } else { "" };
            paragraph([Shown::from(stress) + &line.markdown() + stress], out);
        }
        let row = |group: &Group| {
            let names = match &group.changes[..] {
                [only] => only.scope().shown(),
                all => Shown::new(format!("{} entries: {}", all.len(), group.names(MAX_NAMES))),
            };
            let kind = group.first().kind().as_str().into();
            [names, kind, self.resume(&group.changes), Shown::join(group.reasons(), " · ")]
        };
        paragraph(
            Table::new(["Entry", "Change", "Resume", "Why"]).rows(self.groups().iter().map(row)).markdown(),
            out,
        );
        if let Some(runs) = &self.runs {
            paragraph(runs.table().markdown(), out);
            paragraph([JOURNAL_CAVEAT.into()], out);
        }
        let lines = self.lines_to_accept(&self.acceptable());
        if let Some(lead) = self.lead_to_accept().filter(|_| !lines.is_empty()) {
            paragraph([lead.markdown()], out);
            paragraph([Shown::join(lines, "\n").fenced("text")], out);
        }
    }

    /// An accepted change is not like one that is still open.
    fn groups(&self) -> Vec<Group> {
        let those = |is_accepted| {
            let changes = self.comparison.changes().iter();
            self.comparison.groups_of(changes.filter(|change| self.is_accepted(change) == is_accepted))
        };
        let mut groups = [those(false), those(true)].concat();
        groups.sort_by_key(|group| group.first().kind());
        groups
    }
}

/// The lines after an empty one, if there are any.
fn paragraph(lines: impl IntoIterator<Item = Shown>, out: &mut Output) {
    for (index, line) in lines.into_iter().enumerate() {
        if index == 0 {
            out.line(&Shown::default());
        }
        out.line(&line);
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
