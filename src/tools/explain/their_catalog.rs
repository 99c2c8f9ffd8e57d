//! Which catalog the customer's Eigent reads, and what keeps it from reading the one that they mean.

use super::evidence::Evidence;
use super::material::{Piece, PieceContent};
use super::ticket::Message;
use crate::base::redact::Shown;
use crate::system::doctor_report::{DoctorReport, ENVIRONMENT, LINE_IGNORED, OUTRANKED};
use crate::system::installation::{ForeignSetting, IgnoredLine, PathSlip};
use crate::upstream::eigent::{Rules, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CatalogUse {
    /// The one in the case.
    Theirs,
    /// The case shows that Eigent reads its own.
    BuiltIn,
    /// The case doesn't say, so the built-in one is assumed.
    Assumed,
    /// Eigent reads one that the case lacks.
    Unseen,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EnvTrouble {
    /// The variable names no file. `path` is what it was meant to be.
    BadPath {
        slip: PathSlip,
        path: String,
    },
    /// Doctor's reasons why every model fails.
    Reported(Vec<Shown>),
    NotUtf8,
    Ignored(IgnoredLine),
    /// The same, in doctor's words.
    ReportedIgnored(Shown),
    Misspelt(usize),
    NotSet,
    /// A stronger place sets the variable too, to the file of this name.
    Outranked {
        place: StrongerPlace,
        file: Shown,
    },
    /// Eigent reads the file of this name, which differs from the catalog in the case.
    OtherFile(Shown),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrongerPlace {
    /// `~/.eigent/.env.NAME`, with the line if it is known.
    UsersFile(Option<usize>),
    Environment,
    BesideBackend,
}

impl EnvTrouble {
    pub fn fails_every_model(&self) -> bool {
        matches!(self, Self::BadPath { .. } | Self::Reported(_))
    }
}

pub struct TheirCatalog {
    pub usage: CatalogUse,
    pub trouble: Option<EnvTrouble>,
}

impl TheirCatalog {
    pub fn of(evidence: &Evidence, rules: &Rules) -> Self {
        let is_attached = evidence.catalog.is_some();
        let spoken_of = evidence.written(Message::has_catalog).map(|(has, _)| has);
        let settings = env_settings(evidence);
        let is_unset = match evidence.report {
            Some(report) => report.uses_built_in(),
            None => {
                !settings.is_empty() && settings.iter().all(|(it, _)| *it == Some(ForeignSetting::NotSet))
            }
        };
        let trouble = match evidence.report {
            Some(report) => trouble_in_report(report, evidence),
            None => trouble_in_env(&settings),
        };
        let is_meant_to_have_one = is_attached || spoken_of == Some(true);
        let trouble = trouble.or((is_unset && is_meant_to_have_one).then_some(EnvTrouble::NotSet));

        let is_named = evidence.report.is_some() || !settings.is_empty();
        let usage = match &trouble {
            Some(EnvTrouble::OtherFile(_)) => CatalogUse::Unseen,
            Some(EnvTrouble::Outranked { .. }) if is_attached_in_use(evidence) != Some(true) => {
                CatalogUse::Unseen
            }
            Some(EnvTrouble::NotUtf8 | EnvTrouble::Ignored(_) | EnvTrouble::Misspelt(_)) => {
                CatalogUse::BuiltIn
            }
            _ if is_unset => CatalogUse::BuiltIn,
            _ if is_attached => CatalogUse::Theirs,
            _ if is_named || is_meant_to_have_one || ran_with_own_entry(evidence, rules) => {
                CatalogUse::Unseen
            }
            _ => CatalogUse::Assumed,
        };
        Self { usage, trouble }
    }
}

/// Each with whether it is a user's own file, which wins. `None` stands for a file that Eigent can't decode.
fn env_settings(evidence: &Evidence) -> Vec<(Option<ForeignSetting>, bool)> {
    let of_file = |piece: &Piece| {
        let PieceContent::Env(setting) = &*piece.content else { return None };
        let ending = piece.name.split_once("env.").map(|(_, ending)| ending);
        Some((setting.clone(), ending.is_some_and(|ending| !["txt", "bak", "env"].contains(&ending))))
    };
    let files: Vec<_> = evidence.pieces.iter().filter_map(of_file).collect();
    match evidence.written_today(Message::env_line) {
        Some((setting, _)) if files.is_empty() => vec![(Some(setting), false)],
        _ => files,
    }
}

fn trouble_in_env(settings: &[(Option<ForeignSetting>, bool)]) -> Option<EnvTrouble> {
    let set_in = |wanted: bool| {
        settings.iter().rev().find_map(|(setting, is_users)| match setting {
            Some(ForeignSetting::Set { path, slip }) if *is_users == wanted => Some((path, *slip)),
            _ => None,
        })
    };
    match (set_in(true), set_in(false)) {
        (Some((own, _)), Some((general, _))) if own != general => {
            Some(EnvTrouble::Outranked { place: StrongerPlace::UsersFile(None), file: file_name(own) })
        }
        (Some((path, slip)), _) | (_, Some((path, slip))) => {
            Some(EnvTrouble::BadPath { slip: slip?, path: path.clone() })
        }
        (None, None) => settings.iter().find_map(|(setting, _)| match setting {
            None => Some(EnvTrouble::NotUtf8),
            Some(ForeignSetting::Ignored(line)) => Some(EnvTrouble::Ignored(*line)),
            Some(ForeignSetting::Misspelt(line)) => Some(EnvTrouble::Misspelt(*line)),
            Some(_) => None,
        }),
    }
}

fn trouble_in_report(report: &DoctorReport, evidence: &Evidence) -> Option<EnvTrouble> {
    let in_use = &report.catalog;
    let file = || file_name(in_use.path.as_deref().unwrap_or_default());
    if report.finding(OUTRANKED).is_some() {
        let place = match in_use.set_in.as_deref() {
            Some(ENVIRONMENT) => Some(StrongerPlace::Environment),
            Some(path) if path.contains("backend") || path.contains("esources") => {
                Some(StrongerPlace::BesideBackend)
            }
            Some(_) => Some(StrongerPlace::UsersFile(in_use.line)),
            None => None,
        };
        if let Some(place) = place.filter(|_| report.faults().is_empty()) {
            return Some(EnvTrouble::Outranked { place, file: file() });
        }
    }
    if !report.faults().is_empty() {
        return Some(EnvTrouble::Reported(report.faults().into_iter().map(Shown::anonymous).collect()));
    }
    if let Some(ignored) = report.finding(LINE_IGNORED).filter(|_| report.uses_built_in()) {
        return Some(EnvTrouble::ReportedIgnored(Shown::anonymous(&ignored.message)));
    }
    let is_another = !report.uses_built_in() && is_attached_in_use(evidence) == Some(false);
    is_another.then(|| EnvTrouble::OtherFile(file()))
}

/// By doctor's fingerprint. `None` if the case can't tell.
fn is_attached_in_use(evidence: &Evidence) -> Option<bool> {
    let reported = evidence.report?.catalog.fingerprint.as_deref()?;
    Some(evidence.catalog.as_ref()?.checked.preview.fingerprint() == reported)
}

fn ran_with_own_entry(evidence: &Evidence, rules: &Rules) -> bool {
    let mut tasks = evidence.history.into_iter().flat_map(|history| &history.tasks);
    tasks.any(|task| task.source == Some(Source::Catalog) && !rules.ships(&task.scope))
}

/// The path may be from another system.
fn file_name(path: &str) -> Shown {
    Shown::name(path.rsplit(['/', '\\']).next().unwrap_or_default())
}
