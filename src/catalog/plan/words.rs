//! A plan's verdict, with the sentences that give its reasons.

use super::entry_words::efforts_text;
use super::gate::Gate;
use super::interrupted::TaskImpact;
use super::journals::{BlindSpot, Coverage, Journal};
use super::judge::{Plan, PlanEntry, ResumeRisk, Safety};
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::{age, count, join, now, some_of};
use crate::catalog::impact::Presence;
use crate::upstream::eigent::NO_CATALOGS;

/// How many unreadable files get a sentence each.
const MAX_UNREADABLE: usize = 20;

impl Safety {
    pub fn label(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Caution => "caution",
            Self::Harmful => "harmful",
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Safe => Tone::Good,
            Self::Caution => Tone::Warn,
            Self::Harmful => Tone::Bad,
        }
    }
}

/// The verdict, and a sentence for each reason.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub safety: Safety,
    /// Green only if it is safe, and there is nothing else to know.
    pub tone: Tone,
    /// Never empty. The gravest comes first.
    pub sentences: Vec<Shown>,
}

impl Judgement {
    /// For where there is room for one paragraph.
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
        let is_read = self.comparison().release.reads_catalogs;
        let mut sentences = Vec::new();
        if !is_read {
            sentences.push(Shown::from(NO_CATALOGS));
        }
        sentences.extend(self.harms().into_iter().map(Shown::new));
        sentences.extend(self.gaps().cloned());
        sentences.extend(self.cautions().into_iter().map(Shown::new));
        if sentences.is_empty() {
            let clear = if self.entries.is_empty() {
                "No digest changes."
            } else {
                "Nothing that works today would stop."
            };
            sentences.push(Shown::from(clear));
        }
        let unreadable = self.journals().unreadable().iter().take(MAX_UNREADABLE).cloned();
        let troubles: Vec<_> = unreadable.chain(self.other_troubles().into_iter().map(Shown::new)).collect();
        let tone = if safety == Safety::Safe && (!troubles.is_empty() || !is_read) {
            Tone::Warn
        } else {
            safety.tone()
        };
        sentences.extend(troubles);
        sentences.extend(self.remarks().into_iter().map(Shown::new));
        Judgement { safety, tone, sentences }
    }

    /// Whether it goes on, and why. `None` for a safe change, and for a file that Eigent rejects.
    pub fn gate_sentence(&self) -> Option<&'static str> {
        if self.safety() == Safety::Safe || self.is_rejected {
            return None;
        }
        Some(match self.gate() {
            Gate::Stop => "This needs your approval.",
            Gate::Go if self.is_accepted() => "This has been accepted.",
            Gate::Go if self.needing_yes().is_empty() && self.gaps().next().is_none() => {
                "This needs no approval."
            }
            Gate::Go => "It's allowed this time.",
        })
    }

    fn harms(&self) -> Vec<String> {
        if self.is_rejected {
            let subject = if self.comparison().release.reads_catalogs { "Eigent" } else { "A later Eigent" };
            let result = match self.baseline.first().checked.is_override {
                true => "every request that carries it would fail",
                false => "every model would fail and no task could resume",
            };
            return vec![format!("{subject} rejects this file, so {result}.")];
        }
        let mut sentences = Vec::new();
        if self.blocked_tasks() > 0 {
            sentences.push(format!(
                "{} won't resume.",
                count(self.blocked_tasks(), "interrupted task", "interrupted tasks")
            ));
        }
        if let behind @ 1.. = self.count_tasks(|run| run.is_stranded() && run.is_behind) {
            sentences.push(format!(
                "{} on a laptop that doesn't have the deployed catalog yet.",
                count(behind, "task is", "tasks are")
            ));
        }
        sentences.extend(self.for_each_kind(|entry| {
            let tasks = &entry.tasks;
            entry
                .breaks_new_tasks()
                .then(|| match (tasks.fails_every_task, tasks.loses_tasks) {
                    (true, true) => {
                        ("Every task on ".to_owned(), " would be lost after its first tool call.")
                    }
                    (true, false) => ("Every task on ".to_owned(), " would fail."),
                    (false, _) => (format!("{} would fail on ", efforts_text(&tasks.failing.efforts)), "."),
                })
        }));
        sentences
    }

    fn cautions(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        sentences.extend(self.for_each_kind(|entry| {
            let efforts = entry
                .tasks
                .rejected
                .iter()
                .flat_map(|(_, efforts)| efforts)
                .copied()
                .map(Some)
                .collect();
            let is_said = entry.is_gone || entry.breaks_new_tasks() && entry.tasks.fails_every_task;
            (!entry.tasks.rejected.is_empty() && !is_said)
                .then(|| (format!("{} would stop working on ", efforts_text(&efforts)), "."))
        }));
        sentences.extend(self.for_each_kind(|entry| {
            let untried = &entry.tasks.untried;
            (!untried.is_empty() && !entry.is_gone).then(|| {
                (
                    format!("{} would be sent to ", efforts_text(&untried.efforts)),
                    " in a way that isn't known to work.",
                )
            })
        }));
        let mut say = |holds: &dyn Fn(&PlanEntry) -> bool, sentence: &dyn Fn(String) -> String| {
            sentences.extend(self.those(holds).map(sentence));
        };
        say(&|entry| entry.resume_risk == ResumeRisk::IfThereAreAny, &|those| {
            let why = self.blind_spot_text().map(|why| format!(": {why}")).unwrap_or_default();
            format!("Interrupted tasks on {those} won't resume, if there are any{why}.")
        });
        say(&|entry| entry.loses_entry() && !entry.is_gone, &|those| format!("{those} would have no entry."));
        say(&|entry| entry.loses_entry() && entry.is_gone, &|those| {
            format!("{those}, which no inventory lists, would have no entry.")
        });
        let may_be_in_use = |entry: &PlanEntry| entry.resume_risk == ResumeRisk::IfAlreadyUsed;
        say(
            &may_be_in_use,
            &|those| match self.entries.iter().filter(|entry| may_be_in_use(entry)).count() {
                1 => format!("Already using {those}? Finish its interrupted tasks first."),
                new => {
                    format!("Already using any of {new} new models? Finish their interrupted tasks first.")
                }
            },
        );
        say(&|entry| entry.is_unknown, &|those| {
            format!("Eigent's own files weren't found here, so the built-in revision of {those} isn't known.")
        });
        say(&|entry| !entry.tasks.unsent.is_empty() && !entry.is_gone, &|those| {
            format!("{those} would stop receiving an effort.")
        });
        let removed: Vec<_> = self.removed_invalid().collect();
        if !removed.is_empty() {
            sentences.push(format!(
                "An invalid entry goes, and tasks that started on it before it broke won't resume: {}.",
                some_of(&removed, 5)
            ));
        }
        let others = self.invalid.iter().filter(|it| it.sides.after != Presence::Absent);
        let others: Vec<_> = others.map(|it| &it.scope).collect();
        if !others.is_empty() {
            sentences.push(format!(
                "Not compared, because they're invalid before or after: {}.",
                some_of(others, 5)
            ));
        }
        sentences
    }

    /// Why the journals that were read don't rule such tasks out.
    fn blind_spot_text(&self) -> Option<String> {
        Some(match self.blind_spot? {
            BlindSpot::NoJournal => return None,
            BlindSpot::Unreadable => "a journal or report can't be read".to_owned(),
            BlindSpot::Outdated => "a journal or report is over a day old".to_owned(),
            BlindSpot::NoEigent => "no report is from a machine that has Eigent".to_owned(),
            BlindSpot::OnlyThisMachine => "only this machine's journal was read".to_owned(),
            BlindSpot::Unjudged(runs) => {
                format!("{} in the journals can't be judged", count(runs, "task", "tasks"))
            }
        })
    }

    /// What is wrong whatever becomes of this change.
    fn other_troubles(&self) -> Vec<String> {
        let unreadable = self.journals().unreadable();
        let mut sentences = Vec::new();
        if unreadable.len() > MAX_UNREADABLE {
            sentences.push(format!("{} more can't be read.", unreadable.len() - MAX_UNREADABLE));
        }
        let laptops = || {
            self.journals()
                .usable()
                .filter_map(|journal| Some((journal, journal.laptop.as_ref()?)))
        };
        let failing: Vec<_> = laptops()
            .filter(|(_, laptop)| laptop.fails_every_model())
            .map(|(_, laptop)| &laptop.name)
            .collect();
        if !failing.is_empty() {
            sentences.push(format!(
                "Every model fails on {}: {}.",
                count(failing.len(), "laptop", "laptops"),
                some_of(&failing, 5)
            ));
        }
        let direct: Vec<_> = laptops()
            .filter(|(journal, _)| journal.reads_file_directly)
            .map(|(_, laptop)| &laptop.name)
            .collect();
        if self.journals().coverage() == Coverage::ByUse && !direct.is_empty() {
            sentences.push(format!(
                "{} a catalog directly, so no change waits for tasks there: {}.",
                count(direct.len(), "laptop reads", "laptops read"),
                some_of(&direct, 5)
            ));
        }
        if let blocked @ 1.. = self.count_tasks(TaskImpact::was_blocked) {
            sentences.push(format!("{} already can't resume.", count(blocked, "task", "tasks")));
        }
        if let behind @ 1.. = self.count_tasks(TaskImpact::is_stranded_by_earlier_step) {
            sentences.push(format!(
                "Because of an earlier change, {} won't resume once laptops get this file.",
                count(behind, "task", "tasks")
            ));
        }
        sentences
    }

    fn remarks(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        if let freed @ 1.. = self.count_tasks(TaskImpact::is_freed) {
            sentences.push(format!("{} can resume again.", count(freed, "task", "tasks")));
        }
        let ignored = self.journals().all().iter().filter(|journal| journal.is_ignored());
        let ignored: Vec<_> = ignored.map(|journal| Shown::path(&journal.path)).collect();
        if !ignored.is_empty() {
            sentences.push(format!("Ignored, because it's over 30 days old: {}.", some_of(ignored, 10)));
        }
        if self.comparison().moved_revision().is_some() && !self.baseline.is_failing {
            let remark = match self.baseline.is_of_machine {
                true => "The top-level revision changes, and with it every entry's digest.",
                false => {
                    "The top-level revision is part of every entry's digest. Leave it alone when adding an entry."
                }
            };
            sentences.push(remark.to_owned());
        }
        sentences
    }

    fn count_tasks(&self, holds: impl Fn(&TaskImpact) -> bool) -> usize {
        self.runs.as_ref().map_or(0, |runs| runs.count(holds))
    }

    /// "azure/east", or "3 models". `None` if there are none.
    fn those(&self, holds: impl Fn(&PlanEntry) -> bool) -> Option<String> {
        let mut those = self.entries.iter().filter(|entry| holds(entry));
        let first = those.next()?;
        Some(match those.count() {
            0 => first.scope().to_string(),
            more => format!("{} models", more + 1),
        })
    }

    /// One sentence for each group of entries that have the same to say. `around` gives the words before and after their names.
    fn for_each_kind(&self, around: impl Fn(&PlanEntry) -> Option<(String, &'static str)>) -> Vec<String> {
        let mut groups: Vec<((String, &str), &PlanEntry, usize)> = Vec::new();
        for entry in &self.entries {
            let Some(words) = around(entry) else { continue };
            match groups.iter_mut().find(|(known, ..)| *known == words) {
                Some((.., size)) => *size += 1,
                None => groups.push((words, entry, 1)),
            }
        }
        let sentence = |((before, after), first, size): ((String, &str), &PlanEntry, usize)| match size {
            1 => format!("{before}{}{after}", first.scope()),
            _ => format!("{before}{size} models{after}"),
        };
        groups.into_iter().map(sentence).collect()
    }

    /// What the plan rests on, and how old that is.
    pub fn basis(&self) -> Shown {
        self.versions_text() + " · " + &self.journals_text()
    }

    /// What it is compared with, and under which releases.
    pub fn versions_text(&self) -> Shown {
        let ago = |time: f64| age(now() - time);
        let versions = self.baseline.versions.iter().map(|version| match version.changed_at {
            Some(time) => format!("{} (changed {})", version.label, ago(time)),
            None => version.label.to_string(),
        });
        let releases = match &self.deployed.releases[..] {
            [only] => only.to_string(),
            several => format!("Eigent {}", join(several.iter().map(|rules| rules.release().label))),
        };
        Shown::from("Compared with ") + &Shown::id(join(versions)) + " · " + &Shown::new(releases)
    }

    fn journals_text(&self) -> Shown {
        let ago = |time: f64| age(now() - time);
        let journals: Vec<&Journal> = self.journals().counted().collect();
        let tasks = count(self.journals().runs().len(), "interrupted task", "interrupted tasks");
        let oldest = journals.iter().filter_map(|journal| journal.written_at).reduce(f64::min);
        let tasks = match (journals.len(), oldest) {
            (0, _) if self.journals().is_all_by_use() => "each machine waits for its own tasks".to_owned(),
            (0, _) => "no journal".to_owned(),
            (_, None) => format!("{tasks} on this machine"),
            (laptops, Some(oldest)) if journals.iter().all(|journal| journal.laptop.is_some()) => {
                format!(
                    "{tasks} from {}, the oldest report written {}",
                    count(laptops, "laptop", "laptops"),
                    ago(oldest)
                )
            }
            (1, Some(time)) => format!("{tasks} in a journal written {}", ago(time)),
            (journals, Some(oldest)) => {
                format!("{tasks} in {journals} journals, the oldest written {}", ago(oldest))
            }
        };
        Shown::new(tasks)
    }
}
