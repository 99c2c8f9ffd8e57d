//! Reading files on a worker thread.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::jobs::{Job, Jobs, Worker};
use super::notice::Notice;
use super::open::draft::{self, Recovered};
use super::open::session::{Session, file_name};
use crate::base::redact::Shown;
use crate::catalog::check::Checked;
use crate::catalog::plan::Version;
use crate::catalog::proposal;
use crate::system::drafts::{self, Claim, Draft};
use crate::system::project::{OtherVersion, read_inventory};
use crate::system::{Folders, files, journal};
use crate::tools::explain::{self, Piece};
use crate::upstream::eigent::{Entry, FileKind, Rules};

use crate::upstream::inventory::{self, Inventory};

/// What the open file is to be held against another version for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Baseline,
    Take(proposal::PromotionKind),
}

pub enum LoadRequest {
    /// With an override to offer to that catalog.
    Open(PathBuf, Option<Box<Entry>>),
    /// `of` is the open file.
    Version {
        source: OtherVersion,
        of: Option<PathBuf>,
        purpose: Use,
    },
    Reference(PathBuf),
    /// A journal, or a folder of them.
    Journals(PathBuf),

    Inventory(PathBuf),
    Evidence(PathBuf),
    Drafts(Folders),
    Recover(Claim, Draft),
}

pub enum Loaded {
    Document(Box<Session>, Option<Box<Entry>>),
    Version { version: Box<Version>, source: OtherVersion, of: Option<PathBuf>, purpose: Use },
    Reference(PathBuf, Box<Checked>),
    Journals(PathBuf),

    Inventory(PathBuf, Inventory),
    Evidence(Vec<Piece>),
    Drafts(Vec<(Claim, Draft)>),
    Recovered(Claim, Box<Recovered>),
}

pub type Arrival = Result<Loaded, Notice>;

/// Reads that someone is waiting for. Dropping this cancels them.
#[derive(Default)]
pub struct Loads(Vec<Job<Arrival>>);

impl Loads {
    /// The results come in the order of the requests.
    pub fn start(&mut self, mut requests: Vec<LoadRequest>, rules: &Rules, jobs: &Jobs) {
        let (Some(last), rules) = (requests.pop(), rules.clone()) else { return };
        self.0.push(jobs.start(requests.first().unwrap_or(&last).label(), move |worker| {
            for request in requests {
                worker.send(request.read(&rules, worker));
            }
            last.read(&rules, worker)
        }));
    }

    pub fn extend(&mut self, others: Self) {
        self.0.extend(others.0);
    }

    pub fn next(&mut self) -> Option<Arrival> {
        let arrival = self.0.iter_mut().find_map(Job::poll);
        self.0.retain(Job::is_running);
        arrival
    }
}

impl LoadRequest {
    fn name(&self) -> Shown {
        match self {
            Self::Version { source, .. } => source.label(),
            Self::Recover(_, draft) => Shown::id(&draft.name),
            Self::Drafts(_) => Shown::default(),
            Self::Open(path, _)
            | Self::Reference(path)
            | Self::Journals(path)
            | Self::Inventory(path)
            | Self::Evidence(path) => file_name(path),
        }
    }

    fn label(&self) -> String {
        if matches!(self, Self::Drafts(_)) { String::new() } else { format!("Reading {}", self.name()) }
    }

    fn read(self, rules: &Rules, worker: &Worker<Arrival>) -> Arrival {
        let verb = match self {
            Self::Open(..) => "open",
            Self::Version { .. } => "compare with",
            _ => "use",
        };
        let title = format!("Can't {verb} {}", self.name());
        self.load(rules, worker).map_err(|why| Notice::new(title, why))
    }

    fn load(self, rules: &Rules, worker: &Worker<Arrival>) -> Result<Loaded, String> {
        Ok(match self {
            Self::Open(path, addition) => {
                let document = files::open(&path, None).map_err(why)?;
                Loaded::Document(
                    Box::new(Session::new(file_name(&path), Some(path), document, rules)),
                    addition,
                )
            }
            Self::Version { source, of, purpose } => {
                let version = match source.read(of.as_deref(), rules)? {
                    Some(version) => version,
                    None if purpose == Use::Baseline => Version::built_in(rules),
                    None => return Err("it doesn't have this file".to_owned()),
                };
                Loaded::Version { version: Box::new(version), source, of, purpose }
            }
            Self::Reference(path) => {
                let checked = accepted_catalog(&path, rules)?;
                Loaded::Reference(path, Box::new(checked))
            }
            Self::Journals(path) => journal::read_all(std::slice::from_ref(&path))
                .faults
                .pop()
                .map_or(Ok(Loaded::Journals(path)), Err)?,
            Self::Inventory(path) => {
                let file = files::read_within(&path, inventory::MAX_BYTES).map_err(why)?;
                let inventory = read_inventory(&path, &file.text).map_err(why)?;
                Loaded::Inventory(path, inventory)
            }
            Self::Evidence(path) => {
                Loaded::Evidence(explain::read_path(&path, worker.cancelled(), &mut |done| {
                    worker.progress(done)
                })?)
            }
            Self::Drafts(folders) => Loaded::Drafts(drafts::orphans(&folders)),
            Self::Recover(claim, stored) => Loaded::Recovered(claim, Box::new(draft::recover(stored, rules))),
        })
    }
}

fn why(error: impl Display) -> String {
    error.to_string()
}

fn accepted_catalog(path: &Path, rules: &Rules) -> Result<Checked, String> {
    let checked = Checked::of(&files::open(path, Some(FileKind::Catalog)).map_err(why)?, rules);
    // Only the entries are wanted, so the file's encoding does no harm.
    match checked
        .report
        .problems
        .iter()
        .find(|problem| problem.is_error() && !problem.finding.code.is_encoding())
    {
        Some(error) => {
            Err(format!("Eigent would reject it. Line {}: {}", error.position.line, error.finding.message))
        }
        None => Ok(checked),
    }
}
