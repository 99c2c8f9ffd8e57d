//! A plan's verdict, with the sentences that give its reasons.

use std::collections::BTreeSet;

use super::deployed::Deployed;
use super::judge::{Plan, PlanEntry, Safety};
use super::runs::{DEPENDS, RunImpact, RunsImpact};

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::{age, count, join, now, some_of};
use crate::catalog::impact::ChangeKind;
use crate::upstream::eigent::resume::Verdict;
use crate::upstream::eigent::{Effort, NO_CATALOGS, STAND_IN_MODEL};
use crate::upstream::wire::Arrival;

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
    /// Green only if it is safe and no Run is blocked.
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
    /// The verdict is that of the gravest sentence, so none can go without its reason.
    pub fn judgement(&self) -> Judgement {
        let (harms, cautions) = (self.harms(), self.cautions());
        let safety = match (harms.is_empty(), cautions.is_empty()) {
            (false, _) => Safety::Harmful,
            (true, false) => Safety::Caution,
            (true, true) => Safety::Safe,
        };
        let runs = |holds: fn(&RunImpact) -> bool| self.runs.as_ref().map_or(0, |runs| runs.count(holds));
        let (blocked, freed) = (runs(RunImpact::was_blocked), runs(RunImpact::is_freed));
        let already =
            (blocked > 0).then(|| format!("{} blocked already.", count(blocked, "Run is", "Runs are")));
        let is_read = self.comparison().release.reads_catalogs;
        let mut sentences = Vec::from_iter((!is_read).then(|| NO_CATALOGS.to_owned()));
        sentences.extend(harms.into_iter().chain(cautions));
        if sentences.is_empty() {
            let clear = if self.entries.is_empty() {
                "No digest changes."
            } else {
                "Nothing that works today would stop."
            };
            sentences.push([clear].into_iter().chain(already.as_deref()).collect::<Vec<_>>().join(" "));
        } else {
            sentences.extend(already);
        }
        sentences.extend(
            (freed > 0)
                .then(|| format!("{} resume again.", count(freed, "blocked Run can", "blocked Runs can"))),
        );
        if self.comparison().moved_revision().is_some() {
            sentences.push("The top-level revision is part of every entry's digest. Leave it alone when adding an entry.".to_owned());
        }
        let tone =
            if safety == Safety::Safe && (blocked > 0 || !is_read) { Tone::Warn } else { safety.tone() };
        Judgement { safety, tone, sentences: sentences.into_iter().map(Shown::new).collect() }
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

    fn harms(&self) -> Vec<String> {
        if self.is_refused {
            let subject = if self.comparison().release.reads_catalogs { "Eigent" } else { "A later Eigent" };
            let result = match self.deployed.baseline().checked.is_override {
                true => "every request that carries it would fail",
                false => "every model would fail and no Run could resume",
            };
            return vec![format!("{subject} refuses this file, so {result}.")];
        }
        let stranded = Some(self.stranded()).filter(|&runs| runs > 0);
        let stranded = stranded
            .map(|runs| format!("{} could not resume.", count(runs, "interrupted Run", "interrupted Runs")));
        let failing = self.for_each_kind(|entry| {
            let tasks = &entry.tasks;
            (!tasks.failing.is_empty()).then(|| match (tasks.fails_every_task, tasks.loses_tasks) {
                (true, true) => ("Every task on ".to_owned(), " would be lost after its first tool call."),
                (true, false) => ("Every task on ".to_owned(), " would fail."),
                (false, _) => (format!("{} would fail on ", efforts_text(&tasks.failing.efforts)), "."),
            })
        });
        stranded.into_iter().chain(failing).collect()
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

    fn cautions(&self) -> Vec<String> {
        let rejected = self.for_each_kind(|entry| {
            let efforts: BTreeSet<_> =
                entry.tasks.rejected.iter().flat_map(|(_, efforts)| efforts).copied().map(Some).collect();
            (!efforts.is_empty() && !entry.tasks.fails_every_task)
                .then(|| (format!("{} would stop working on ", efforts_text(&efforts)), "."))
        });
        let unsent = self.for_each_kind(|entry| {
            (!entry.tasks.unsent.is_empty()).then(|| (String::new(), " would stop receiving an effort."))
        });
        let untried = self.for_each_kind(|entry| {
            let untried = &entry.tasks.untried;
            (!untried.is_empty()).then(|| {
                (
                    format!("{} would be sent to ", efforts_text(&untried.efforts)),
                    " in a way that isn't known to work.",
                )
            })
        });
        let unseen = match &self.runs {
            None if self.deployed.baseline().checked.is_override => {
                Some("no journal can tell if there are any")
            }
            None => Some("no journal was read"),
            Some(_) => self.are_runs_outdated.then_some("a journal or report is over a day old"),
        };
        let at_risk = |is_new: bool| {
            self.those(|entry| entry.could_strand() && entry.change.before().is_none() == is_new).zip(unseen)
        };
        let unjudged = self.runs.as_ref().filter(|_| !self.entries.is_empty());
        let unjudged = unjudged.map(RunsImpact::unjudged).filter(|&runs| runs > 0);
        let invalid = Some(&self.invalid).filter(|invalid| !invalid.is_empty());
        let cautions = [

            at_risk(false).map(|(those, why)| format!("Interrupted Runs on {those} could not resume, and {why}.")),
            self.those(|entry| entry.change.kind() == ChangeKind::Removed && entry.change.blocks()).map(|those| format!("{those} would have no entry.")),
            at_risk(true).map(|(those, why)| format!("If {those} ran without an entry, those Runs could not resume, and {why}.")),
            self.deploys_stand_in.then(|| format!("Eigent's own files were not found here, so the {STAND_IN_MODEL} entries have a stand-in revision. Runs that were interrupted on {STAND_IN_MODEL} could not resume.")),
            self.those(|entry| entry.is_unknown).map(|those| format!("Eigent's own files were not found here, so the built-in revision of {those} is not known.")),
            invalid.map(|invalid| format!("Not compared, being invalid before or after: {}.", some_of(invalid.iter().map(|it| &it.scope), 5))),
            unjudged.map(|runs| format!("{} be judged.", count(runs, "Run cannot", "Runs cannot"))),
        ];
        self.deployed
            .gaps
            .iter()
            .cloned()
            .chain(rejected)
            .chain(untried)
            .chain(cautions.into_iter().flatten())
            .chain(unsent)
            .collect()
    }

    /// What the change does to the interrupted Runs on its model.
    pub fn runs_text(&self, entry: &PlanEntry) -> (Tone, String) {
        let runs = || self.runs.iter().flat_map(|runs| runs.on(entry.scope()));
        let (tone, mut text) = match (entry.stranded, entry.change.verdict()) {
            (Some(stranded @ 1..), _) => {
                let mut projects: Vec<_> =
                    runs().filter(|it| it.is_stranded()).map(|it| &it.run.project).collect();
                projects.sort();
                projects.dedup();
                (Tone::Bad, format!("{stranded} stranded: {}", some_of(projects, 3)))
            }
            _ if entry.is_unknown => (Tone::Warn, "Not known".to_owned()),
            (_, Verdict::Blocked) if !entry.could_strand() => {
                (Tone::Neutral, "None worth resuming, since every task fails today".to_owned())
            }
            (Some(_), Verdict::Blocked) => (Tone::Neutral, "None known".to_owned()),
            (None, Verdict::Blocked) if entry.change.before().is_none() => {
                (Tone::Warn, "Blocked, if it has run".to_owned())
            }
            (None, Verdict::Blocked) => (Tone::Warn, "Blocked, if there are any".to_owned()),
            (_, Verdict::ResumesByException) => (Tone::Neutral, "They resume, by exception".to_owned()),
            (_, Verdict::Resumes) => (Tone::Neutral, "They resume".to_owned()),
        };
        if runs().any(|it| it.notes.contains(&DEPENDS)) {
            text += ". That depends on their api_mode";
        }
        if runs().any(|it| it.run.is_running) {
            text += ". A task is running, and reads the change for its next agent";
        }
        (tone, text)
    }

    /// What the change does to new tasks on its model.
    pub fn tasks_text(&self, entry: &PlanEntry) -> (Tone, String) {
        let tasks = &entry.tasks;
        if !tasks.failing.is_empty() {
            let what = if tasks.fails_every_task {
                "Every task".to_owned()
            } else {
                efforts_text(&tasks.failing.efforts)
            };
            return (Tone::Bad, format!("{what} would fail. {}", tasks.failing.reason.trim_end_matches('.')));
        }
        let mut parts = Vec::new();
        for (release, efforts) in &tasks.rejected {
            parts.push(format!(
                "{} would be rejected by Eigent {}",
                efforts_text(&efforts.iter().copied().map(Some).collect()),
                release.label
            ));
        }
        if !tasks.unsent.is_empty() {
            parts.push(format!("{} would no longer be sent", join(&tasks.unsent)));
        }
        if !tasks.untried.is_empty() {
            parts.push(format!(
                "{}. Not known to work: {}",
                harmless_text(entry),
                tasks.untried.reason.trim_end_matches('.')
            ));
        }
        if parts.is_empty() { (Tone::Neutral, harmless_text(entry)) } else { (Tone::Warn, parts.join(". ")) }
    }
}

/// "xhigh and max". Default is named only where it stands alone.
fn efforts_text(efforts: &BTreeSet<Option<Effort>>) -> String {
    match efforts.iter().flatten().count() {
        0 => "The default effort".to_owned(),
        5 => "Every effort".to_owned(),
        _ => join(efforts.iter().flatten()),
    }
}

fn harmless_text(entry: &PlanEntry) -> String {
    let arrivals = Effort::ALL.into_iter().zip(entry.tasks.arrivals.into_iter().flatten());
    let (mut as_asked, mut parts) = (Vec::new(), Vec::new());
    for (effort, arrival) in arrivals.filter(|(_, arrival)| arrival.before != arrival.after) {
        match arrival.after {
            Arrival::Works(Some(sent)) | Arrival::NotKnown(Some(sent)) if sent == effort => {
                as_asked.push(effort)
            }
            Arrival::Works(Some(sent)) | Arrival::NotKnown(Some(sent)) => {
                parts.push(format!("{effort} as {sent}"))
            }
            _ => {}
        }
    }
    if !as_asked.is_empty() {
        parts.insert(0, format!("{} as asked", join(as_asked)));
    }
    let is_alike =
        entry.change.is_cosmetic() || entry.change.replaces_stand_in() && entry.tasks.arrivals.is_none();
    match parts.is_empty() {
        true if is_alike => "No change".to_owned(),
        true => "Each effort runs as it did".to_owned(),
        false => format!("Now sends {}", parts.join(", ")),
    }
}

impl Deployed {
    /// What a plan rests on, and how old that is.
    pub fn basis(&self) -> Shown {
        let ago = |time: f64| age(now() - time);
        let versions = self.versions.iter().map(|version| match version.changed_at {
            Some(time) => format!("{} (changed {})", version.label, ago(time)),
            None => version.label.to_string(),
        });
        let releases = match &self.releases[..] {
            [only] => only.to_string(),
            several => format!("Eigent {}", join(several.iter().map(|rules| rules.release().label))),
        };
        let runs = count(self.runs().count(), "Run", "Runs");
        let runs = match (self.journals.len(), self.oldest_journal()) {
            (0, _) => "no journal".to_owned(),
            (laptops, Some(oldest)) if self.journals.iter().all(|it| it.laptop.is_some()) => {
                format!(
                    "{runs} from {}, the oldest report written {}",
                    count(laptops, "laptop", "laptops"),
                    ago(oldest)
                )
            }
            (1, None) => format!("{runs} on this machine"),
            (1, Some(time)) => format!("{runs} in a journal written {}", ago(time)),
            (journals, oldest) => {
                format!("{runs} in {journals} journals, the oldest written {}", ago(oldest.unwrap_or(now())))
            }
        };
        Shown::from("Against ") + &Shown::id(join(versions)) + " · " + &Shown::new(releases + " · " + &runs)
    }
}
