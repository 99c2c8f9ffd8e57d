//! Who has the deployed catalog: one row for each of doctor's reports.

use super::Plan;
use crate::base::redact::Shown;
use crate::base::report::Table;
use crate::base::text::{age, now};
use crate::upstream::eigent::Release;

#[derive(Clone, Debug)]
pub struct LaptopRow {
    pub name: Shown,
    pub release: Option<Release>,
    /// `None` if its report does not say which catalog it uses.
    pub has_deployed: Option<bool>,
    pub runs: usize,
    pub stranded: usize,
    /// Blocked under the deployed catalog already.
    pub blocked: usize,
    pub age_seconds: f64,
    pub is_outdated: bool,
    /// The report is so old that its tasks are not judged.
    pub is_ignored: bool,
}

impl LaptopRow {
    pub const COLUMNS: [&str; 5] =
        ["Laptop", "Eigent", "Has the deployed catalog", "Interrupted tasks", "Report"];

    pub fn cells(&self) -> [Shown; 5] {
        let parts = [(self.stranded, "won't resume"), (self.blocked, "can't resume already")];
        let parts = parts.iter().filter(|(runs, _)| *runs > 0).map(|(runs, what)| format!(", {runs} {what}"));
        [
            self.name.clone(),
            self.release.map_or("not known", |release| release.label).into(),
            self.has_deployed.map_or("not known", |has| if has { "yes" } else { "no" }).into(),
            if self.is_ignored {
                "ignored".into()
            } else {
                Shown::new(self.runs.to_string() + &parts.collect::<String>())
            },
            Shown::new(age(self.age_seconds)),
        ]
    }

    pub fn table(rows: &[Self]) -> Table {
        Table::new(Self::COLUMNS).rows(rows.iter().map(Self::cells))
    }
}

impl Plan {
    pub fn laptops(&self) -> Vec<LaptopRow> {
        let mut tallies = foldhash::HashMap::<_, [usize; 2]>::default();
        for judged in
            self.runs.iter().flat_map(|runs| &runs.runs).filter(|it| it.is_stranded() || it.was_blocked())
        {
            tallies.entry(&*judged.run.journal).or_default()[usize::from(judged.was_blocked())] += 1;
        }
        let deployed = &self.baseline.first().checked.preview;
        let rows = self.journals().all().iter().filter_map(|journal| {
            let laptop = journal.laptop.as_ref()?;
            let [stranded, blocked] = tallies.get(&*journal.path).copied().unwrap_or_default();
            Some(LaptopRow {
                name: Shown::id(&laptop.name),
                release: laptop.release,
                has_deployed: match laptop.release {
                    Some(release) if !release.reads_catalogs => Some(false),
                    _ => laptop.fingerprint.as_ref().map(|theirs| theirs == deployed.fingerprint()),
                },
                runs: journal.runs.len(),
                stranded,
                blocked,
                age_seconds: now() - journal.written_at?,
                is_outdated: journal.is_outdated(),
                is_ignored: journal.is_ignored(),
            })
        });
        rows.collect()
    }
}
