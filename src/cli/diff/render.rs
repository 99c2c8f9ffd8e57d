//! A review as text, Markdown and JSON.

use serde_json::{Value, json};

use super::summary::PlanOutput;
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup, Table};
use crate::base::text::some_of;
use crate::catalog::impact::{DigestCause, InvalidEntry, Presence};
use crate::catalog::plan::{AcceptLine, Consent, LaptopRow, Plan, PlanEntry, TaskImpact};
use crate::cli::check::Diagnostic;
use crate::upstream::eigent::Scope;

/// A forge shows only so much Markdown. The other formats name every entry.
const MAX_NAMES: usize = 200;

impl PlanOutput {
    pub fn entries_json(&self) -> Value {
        let entry = |(plan, entry, is_held): (&Plan, &PlanEntry, bool)| {
            let (comparison, change, scope) =
                (plan.comparison_of(entry), &entry.change, entry.scope().masked());
            json!({
                "platform": scope.platform,
                "model": scope.model,
                "change": change.kind().as_str(),
                "resume": plan.resume_of(entry),
                "causes": comparison.causes(change).iter().map(|cause| cause.key).collect::<Vec<_>>(),
                "cosmetic": change.is_cosmetic(),
                "accepted": plan.consent_to(entry.scope()) == Some(Consent::Accepted),
                "digest": comparison.new_digest(change),
                "stranded": entry.blocked_tasks,
                "stops": entry.tasks.stops,
                "held_back": is_held,
                "notes": [plan.new_tasks_text(entry).1, plan.interrupted_tasks_text(entry).1],
            })
        };
        let mut entries: Vec<_> = self.entries().collect();
        entries.sort_by_key(|(_, entry, is_held)| (!is_held, entry.order));
        entries.into_iter().map(entry).collect()
    }

    pub fn to_json(&self) -> Value {
        let invalid = |entry: &InvalidEntry| {
            let (scope, sides) = (entry.scope.masked(), entry.sides.clone().map(presence));
            json!({"platform": scope.platform, "model": scope.model, "before": sides.before, "after": sides.after})
        };
        let plan = &self.plan;
        let errors = Diagnostic::all(&self.report).filter(|_| plan.is_rejected);
        let mut answer = json!({"valid": !plan.is_rejected, "verdict": plan.safety(), "gate": plan.gate(), "summary": self.summary()});
        answer["entries"] = self.entries_json();
        answer["runs"] = plan.runs.iter().flat_map(|runs| &runs.runs).map(run).collect();
        answer["diagnostics"] = errors.map(Diagnostic::into_json).collect();
        answer["laptops"] = plan.laptops().iter().map(laptop).collect();
        answer["invalid"] = plan.invalid.iter().map(invalid).collect();
        answer["eigent"] = json!(plan.comparison().release.version);
        answer["accept_lines"] = json!(Vec::from_iter(self.accept_lines.iter().map(AcceptLine::shown)));
        answer
    }

    /// `file` is named where there are several.
    pub fn blocks(&self, file: Option<&Shown>, markup: Markup) -> Vec<Block> {
        let title = file.map_or("Plan".into(), |name| Shown::from("Plan for ") + name);
        let mut blocks = vec![Block::Title(3, title), Block::Summary(self.summary())];
        let listed = self
            .entries()
            .filter(|(_, entry, _)| !self.lists_only_own_changes || entry.change.is_own());
        let rows = listed.map(|(plan, entry, is_held)| (entry.scope(), self.row(plan, entry, is_held)));
        match markup {
            Markup::Text => blocks.extend(rows.map(paragraph)),
            Markup::Markdown => blocks.push(Block::Table(table(rows))),
        }
        // The tasks that hold a change back are worth seeing too.
        let whole = self.whole.as_ref().unwrap_or(&self.plan);
        blocks.push(Block::Table(LaptopRow::table(whole.laptops())));
        blocks.extend(whole.runs.as_ref().map(|runs| Block::Table(runs.table())));
        let text = Shown::join(self.accept_lines.iter().map(AcceptLine::shown), "\n");
        blocks.push(Block::Code { lead: self.accept_lead.clone(), language: "text", text });
        blocks
    }

    fn row(&self, plan: &Plan, entry: &PlanEntry, is_held: bool) -> EntryRow {
        let causes = plan.comparison_of(entry).causes(&entry.change);
        let mut why: Vec<_> = causes.iter().map(DigestCause::shown).collect();
        why.extend(entry.resume_reason().map(Shown::from));
        let nearest = entry.change.after().map(|after| entry.tasks.nearest(after)).unwrap_or_default();
        if !nearest.is_empty() {
            let flags = nearest
                .iter()
                .map(|(asked, sent)| format!(" --add-effort {asked} --map {asked}={sent}"));
            why.push(Shown::new(format!(
                "To send those as the nearest effort, use set with{}",
                flags.collect::<String>()
            )));
        }
        let mark = match plan.consent_to(entry.scope()) {
            _ if is_held => " (held back)",
            Some(Consent::Accepted) if entry.needs_yes => " (accepted)",
            _ => "",
        };
        let [tasks, runs] = [plan.new_tasks_text(entry), plan.interrupted_tasks_text(entry)]
            .map(|(_, text)| Shown::new(text));
        EntryRow { kind: entry.change.kind().as_str(), mark, tasks, runs, why }
    }
}

/// What is said of an entry, but for its name.
#[derive(Clone, PartialEq, Eq, Hash)]
struct EntryRow {
    kind: &'static str,
    mark: &'static str,
    tasks: Shown,
    runs: Shown,
    why: Vec<Shown>,
}

fn paragraph((scope, row): (&Scope, EntryRow)) -> Block {
    const INDENT: &str = "         ";
    let head = Shown::from(row.kind) + &INDENT[row.kind.len()..] + &scope.shown() + row.mark;
    let effects = [Shown::from("New tasks: ") + &row.tasks, Shown::from("Interrupted tasks: ") + &row.runs];
    let lines = effects.into_iter().chain(row.why).map(|line| line.indented(INDENT));
    Block::Lines([head].into_iter().chain(lines).collect())
}

/// Each distinct change once.
fn table<'a>(rows: impl Iterator<Item = (&'a Scope, EntryRow)>) -> Table {
    let (mut groups, mut places) = (Vec::<(EntryRow, Vec<&Scope>)>::new(), foldhash::HashMap::default());
    for (scope, row) in rows {
        let at = *places.entry(row).or_insert_with_key(|row: &EntryRow| {
            groups.push((row.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[at].1.push(scope);
    }
    let cells = |(row, scopes): (EntryRow, Vec<&Scope>)| {
        let names = match &scopes[..] {
            [only] => only.shown(),
            all => Shown::new(format!("{} entries: {}", all.len(), some_of(all, MAX_NAMES))),
        };
        [names, Shown::from(row.kind) + row.mark, row.tasks, row.runs, Shown::join(row.why, " · ")]
    };
    Table::new(["Entry", "Change", "New tasks", "Interrupted tasks", "Why"])
        .rows(groups.into_iter().map(cells))
}

fn presence(presence: Presence) -> &'static str {
    match presence {
        Presence::Absent => "absent",
        Presence::Invalid => "invalid",
        Presence::Valid(_) => "valid",
    }
}

fn run(judged: &TaskImpact) -> Value {
    json!({
        "run_id": judged.run.id,
        "before": judged.before,
        "after": judged.after,
        "project_id": judged.run.project,
        "note": judged.note(),
        "journal": judged.run.journal.to_string_lossy(),
    })
}

fn laptop(row: &LaptopRow) -> Value {
    let laptop = &row.laptop;
    json!({
        "name": Shown::id(&laptop.name),
        "has_eigent": laptop.has_eigent,
        "version": laptop.version,
        "release": laptop.release.map(|release| release.label),
        "waiting": laptop.waiting,
        "findings": Vec::from_iter(laptop.findings.iter().map(|finding| &finding.code)),
        "has_deployed": row.has_deployed,
        "runs": row.runs,
        "stranded": row.blocked_tasks,
        "blocked": row.blocked,
        "age_seconds": row.age_seconds as u64,
    })
}
