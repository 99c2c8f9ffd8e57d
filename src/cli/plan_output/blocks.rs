//! A plan as text or Markdown. Text has a paragraph for each changed entry. Markdown has a table, in which
//! entries with the same change share a row.
//!
//! A plan says what a change to a catalog does to new and to interrupted tasks. An entry's paragraph starts
//! with a line such as "removed azure/east (held back)", and has a line for each of those two kinds of task.
//!
//! A change is *held back* if it was asked for, but isn't written because it needs approval. An *accept line*
//! gives that approval, once it is in the team's accepted file.

use foldhash::HashMap;

use super::summary::{ListedEntry, PlanOutput};
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup, Table};
use crate::base::text::join_at_most;
use crate::catalog::impact::DigestCause;
use crate::catalog::plan::{AcceptLine, Consent, LaptopRow, PlanEntry};
use crate::upstream::eigent::Scope;

/// How many entries a row of the Markdown table names, since a site like GitHub shows only so much Markdown.
/// The other formats name every entry.
const MAX_NAMES_IN_ROW: usize = 200;

/// The level of the plan's heading in Markdown.
const HEADING_LEVEL: usize = 3;

/// The indent of a text paragraph. The kind of change, such as "removed", stands in it on the first line.
const INDENT: &str = "         ";

impl PlanOutput {
    pub fn blocks(&self, markup: Markup) -> Vec<Block> {
        self.blocks_with_title(Shown::from("Plan"), markup)
    }

    /// Like [`Self::blocks`], under another title. Only Markdown shows the title.
    pub fn blocks_with_title(&self, title: Shown, markup: Markup) -> Vec<Block> {
        let mut blocks = vec![Block::Title(HEADING_LEVEL, title), Block::Summary(self.summary())];

        let mut entries = self.listed_entries();
        if self.hides_revision_only_changes {
            entries.retain(|listed| listed.entry.change.entry_itself_differs());
        }
        match markup {
            Markup::Text => blocks.extend(entries.into_iter().map(paragraph)),
            Markup::Markdown => blocks.push(Block::Table(table(entries))),
        }

        // The tables of machines and of tasks cover all that was asked for, so that they show the tasks that
        // hold a change back. `self.plan` leaves out what is held back, and `requested_plan` is set only if
        // something is.
        let requested_plan = self.requested_plan.as_ref().unwrap_or(&self.plan);
        blocks.push(Block::Table(LaptopRow::table(requested_plan.laptops())));
        if let Some(tasks) = &requested_plan.interrupted_tasks {
            blocks.push(Block::Table(tasks.table()));
        }

        let accept_lines = Shown::join(self.accept_lines.iter().map(AcceptLine::shown), "\n");
        blocks.push(Block::Code { lead: self.accept_intro.clone(), language: "text", text: accept_lines });
        blocks
    }
}

/// All that is said about one entry's change, except the entry's name.
#[derive(Clone, PartialEq, Eq, Hash)]
struct ChangeDescription {
    /// The kind of change, such as "added" or "removed".
    kind: &'static str,
    /// " (held back)" if the change was asked for but is left out, as by `--only-safe`. " (accepted)" if it
    /// needs approval and the team has given that. Otherwise it is empty.
    approval_mark: &'static str,
    new_tasks: Shown,
    interrupted_tasks: Shown,
    /// What changes the entry's digest (the fingerprint that a task needs unchanged to resume), why tasks do
    /// or don't resume, and any advice.
    reasons: Vec<Shown>,
}

impl ChangeDescription {
    fn new(listed: ListedEntry) -> Self {
        let ListedEntry { plan, entry, is_held_back } = listed;

        let causes = plan.comparison_of(entry).causes(&entry.change);
        let mut reasons: Vec<_> = causes.iter().map(DigestCause::shown).collect();
        if let Some(reason) = entry.resume_reason() {
            reasons.push(Shown::from(reason));
        }
        if let Some(advice) = clamping_advice(entry) {
            reasons.push(advice);
        }

        let approval_mark = if is_held_back {
            " (held back)"
        } else if entry.needs_approval && plan.consent_to(entry.scope()) == Some(Consent::Accepted) {
            " (accepted)"
        } else {
            ""
        };

        let (_tone, new_tasks) = plan.new_tasks_text(entry);
        let (_tone, interrupted_tasks) = plan.interrupted_tasks_text(entry);
        Self {
            kind: entry.change.kind().as_str(),
            approval_mark,
            new_tasks: Shown::new(new_tasks),
            interrupted_tasks: Shown::new(interrupted_tasks),
            reasons,
        }
    }
}

/// Names the flags of `modelcap set` that would clamp the efforts which Eigent rejects after the change. To
/// clamp an effort is to send it as the nearest one that works.
fn clamping_advice(entry: &PlanEntry) -> Option<Shown> {
    let clamps = entry.new_tasks.suggested_clamps(entry.change.after()?);
    if clamps.is_empty() {
        return None;
    }

    let mut advice = String::from("To send those as the nearest effort, use set with");
    for (asked, sent) in clamps {
        advice += &format!(" --add-effort {asked} --map {asked}={sent}");
    }
    Some(Shown::new(advice))
}

fn paragraph(listed: ListedEntry) -> Block {
    let change = ChangeDescription::new(listed);
    let padded_kind = Shown::from(change.kind) + &INDENT[change.kind.len()..];
    let mut lines = vec![
        padded_kind + &listed.entry.scope().shown() + change.approval_mark,
        (Shown::from("New tasks: ") + &change.new_tasks).indented(INDENT),
        (Shown::from("Interrupted tasks: ") + &change.interrupted_tasks).indented(INDENT),
    ];
    for reason in &change.reasons {
        lines.push(reason.indented(INDENT));
    }
    Block::Lines(lines)
}

/// A row of the Markdown table: one change, and every entry that has it.
struct ChangeRow<'a> {
    change: ChangeDescription,
    scopes: Vec<&'a Scope>,
}

impl ChangeRow<'_> {
    fn into_cells(self) -> [Shown; 5] {
        let Self { change, scopes } = self;
        let names = if let [only] = scopes.as_slice() {
            only.shown()
        } else {
            Shown::new(format!("{} entries: {}", scopes.len(), join_at_most(&scopes, MAX_NAMES_IN_ROW)))
        };
        [
            names,
            Shown::from(change.kind) + change.approval_mark,
            change.new_tasks,
            change.interrupted_tasks,
            Shown::join(change.reasons, " · "),
        ]
    }
}

/// Lists each distinct change once, in the order in which it first appears.
fn table(entries: Vec<ListedEntry>) -> Table {
    let mut rows: Vec<ChangeRow> = Vec::new();
    let mut row_index_of: HashMap<ChangeDescription, usize> = HashMap::default();
    for listed in entries {
        let change = ChangeDescription::new(listed);
        let scope = listed.entry.scope();
        if let Some(&index) = row_index_of.get(&change) {
            rows[index].scopes.push(scope);
        } else {
            row_index_of.insert(change.clone(), rows.len());
            rows.push(ChangeRow { change, scopes: vec![scope] });
        }
    }

    let columns = ["Entry", "Change", "New tasks", "Interrupted tasks", "Why"];
    Table::new(columns).rows(rows.into_iter().map(ChangeRow::into_cells))
}
