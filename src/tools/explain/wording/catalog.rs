//! A change to the customer's catalog or `.env`, as a step that can be followed without Modelcap.

use crate::base::redact::Shown;
use crate::base::text::{count, join, some_of};
use crate::system::installation::{CATALOG_VARIABLE, PathSlip, Slip};
use crate::tools::explain::fix::{CatalogStep, Change, Delivery, EntrySource, Flaw, TaskCounts};
use crate::tools::explain::their_catalog::{EnvTrouble, StrongerPlace};
use crate::tools::explain::ticket::System;
use crate::upstream::camel::AZURE_RESPONSES_VERSION;
use crate::upstream::eigent::{Effort, Entry, PLACEHOLDER_MODEL, Scope, Transport};
use crate::upstream::platforms;

const MAX_LISTED: usize = 5;

impl CatalogStep {
    pub(super) fn text(&self, tasks: Option<TaskCounts>) -> String {
        let changes: String = self
            .changes
            .iter()
            .take(MAX_LISTED)
            .map(|it| format!(" {}", self.effect(it)))
            .collect();
        let (first, cost) = self.cost(tasks);
        let is_only_revision = self.changes.iter().all(|change| matches!(change, Change::Revision { .. }));
        let put_back = match (self.is_for_resume, is_only_revision) {
            (true, false) => {
                " Keep a copy of your catalog as it is now, and put that back once the task has finished."
            }
            (true, true) if self.flaws.is_empty() => {
                " It can stay that way, since a new entry needs no new top-level revision."
            }
            _ => "",
        };
        match &self.delivery {
            Delivery::Corrected(file) => {
                let flaws = if self.flaws.is_empty() {
                    String::new()
                } else {
                    format!(" It corrects this:{}", flaws(&self.flaws, false))
                };
                format!(
                    "{first}Replace your {} with the attached file.{flaws}{changes}{cost}{put_back}",
                    file.name
                )
            }
            Delivery::New(file) => format!(
                "{first}Save the attached model catalog as ~/.eigent/{}. It has Eigent's own entries, and one change.{changes}{cost}",
                file.name
            ),
            Delivery::ByHand(name) => {
                let name = name.as_deref().unwrap_or("your model catalog");
                let edits: String =
                    self.changes.iter().map(|change| format!(" {}", instruction(change))).collect();
                format!("{first}Edit {name}.{}{changes}{cost}{put_back}{edits}", flaws(&self.flaws, true))
            }
        }
    }

    /// The text to copy that follows the step.
    pub(super) fn snippet(&self) -> Option<Shown> {
        match &self.delivery {
            Delivery::Corrected(_) | Delivery::New(_) => None,
            Delivery::ByHand(_) => {
                let entries: Vec<_> = self
                    .changes
                    .iter()
                    .flat_map(Change::written)
                    .map(super::steps::entry_json)
                    .collect();
                (!entries.is_empty()).then(|| Shown::join(entries, ",\n"))
            }
        }
    }

    fn effect(&self, change: &Change) -> String {
        match change {
            Change::Revision { after, .. } => {
                format!("The top-level revision goes back to {}.", Shown::name(after))
            }
            Change::Added(entry, _) | Change::Edited { after: entry, .. } if self.is_for_resume => {
                format!("The entry for {} goes back to what the task started with.", entry.scope)
            }
            Change::Removed(scope) if self.is_for_resume => {
                format!("The entry for {scope} is taken out for now.")
            }
            Change::Removed(scope) if platforms::as_alias(&scope.platform).is_some() => {
                format!("The entry for {scope}, which never applied, is gone.")
            }
            Change::Removed(scope) => {
                format!("It no longer has an entry for {scope}, so Eigent sends that model no effort.")
            }
            Change::BuiltIns(entries) => format!(
                "Eigent's own entries are back, for {}.",
                model_names(entries.iter().map(|it| &it.scope))
            ),
            Change::Added(entry, source) => {
                let doubt = match source {
                    EntrySource::Like(base) => {
                        format!(" This assumes that it runs {base}; tell us if it doesn't.")
                    }
                    EntrySource::Guessed => " Please confirm those efforts with your provider.".to_owned(),
                    EntrySource::Known | EntrySource::NearMiss(_) => String::new(),
                };
                let clamps = clamps(entry, Effort::ALL);
                let clamps =
                    if clamps.is_empty() { String::new() } else { format!(" It sends {}.", join(clamps)) };
                let through = if entry.transport(true, None) == Transport::Responses {
                    ", through the Responses API"
                } else {
                    ""
                };
                let sent = join(entry.mapping.sent_levels());
                let model = Shown::name(&entry.model);
                format!(
                    "With its new entry, {model} gets {sent}{through}.{clamps}{}{doubt}",
                    api_version(entry)
                )
            }
            Change::Edited { before, after } if api_version(before).is_empty() => {
                edit_effect(before, after) + &api_version(after)
            }
            Change::Edited { before, after } => edit_effect(before, after),
        }
    }

    /// What it does to interrupted tasks: the sentences that go before the step, and those that follow it.
    fn cost(&self, tasks: Option<TaskCounts>) -> (String, String) {
        let interrupted = |tasks| count(tasks, "interrupted task", "interrupted tasks");
        let TaskCounts { unblocks, blocks } = tasks.unwrap_or(TaskCounts { unblocks: 0, blocks: 0 });
        let (mut first, mut then) = (String::new(), String::new());
        if unblocks > 0 {
            then += &format!(" That lets you resume {}.", interrupted(unblocks));
        }
        let models = model_names(self.at_risk.iter());
        let which = if blocks > 0 {
            format!("your {}", interrupted(blocks))
        } else {
            "any interrupted tasks".to_owned()
        };
        match self.at_risk[..] {
            [] => {}
            _ if self.is_for_resume => {
                let which = if blocks > 0 {
                    format!("the {}", count(blocks, "task", "tasks"))
                } else {
                    "any tasks".to_owned()
                };
                first += &format!(
                    "First finish {which} that started since the change, which won't resume afterwards. "
                );
            }
            _ if self.is_all_failing => then += &format!(" You'll have to start {which} on {models} again."),
            _ => first += &format!("First finish {which} on {models}, which won't resume afterwards. "),
        }
        // The sentence for Resume names no model.
        let is_named_already =
            !self.is_for_resume && self.at_risk.iter().any(|scope| *scope.model == *PLACEHOLDER_MODEL);
        if self.has_placeholder && !is_named_already {
            first += &format!(
                "If you use {PLACEHOLDER_MODEL}, finish its interrupted tasks before this step: they don't resume under a catalog from us. "
            );
        }
        (first, then)
    }
}

fn model_names<'a>(scopes: impl Iterator<Item = &'a Scope>) -> String {
    let mut names = Vec::new();
    for name in scopes.map(|scope| Shown::name(&scope.masked().model)) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    some_of(names, MAX_LISTED)
}

/// "max as xhigh", for those of `efforts` that the entry sends as another.
fn clamps(entry: &Entry, efforts: impl IntoIterator<Item = Effort>) -> Vec<String> {
    let clamp = |asked: Effort| {
        entry
            .mapping
            .get(asked)
            .filter(|sent| *sent != asked)
            .map(|sent| format!("{asked} as {sent}"))
    };
    efforts.into_iter().filter_map(clamp).collect()
}

/// What an entry on Azure's Responses API needs besides, with a space before it.
fn api_version(entry: &Entry) -> String {
    if *entry.scope.platform != *"azure" || entry.transport(true, None) != Transport::Responses {
        return String::new();
    }
    format!(" The model's API Version in Eigent's settings must be {AZURE_RESPONSES_VERSION} or later.")
}

fn edit_effect(before: &Entry, after: &Entry) -> String {
    let changed = || {
        Effort::ALL
            .into_iter()
            .filter(|it| before.mapping.get(*it) != after.mapping.get(*it))
    };
    let as_asked: Vec<_> = changed().filter(|effort| after.mapping.get(*effort) == Some(*effort)).collect();
    let mut effects = Vec::new();
    if !as_asked.is_empty() {
        effects.push(format!("sends {} as asked", join(as_asked)));
    }
    let clamps = clamps(after, changed());
    if !clamps.is_empty() {
        effects.push(format!("sends {}", join(clamps)));
    }
    let transports = |entry: &Entry| [true, false].map(|tools| entry.transport(tools, None));
    if transports(before) != transports(after) || effects.is_empty() {
        let api = if after.transport(true, None) == Transport::Responses {
            "the Responses API"
        } else {
            "Chat Completions"
        };
        effects.push(format!("uses {api}"));
    }
    format!("For {}, Eigent then {}.", Shown::name(&after.model), effects.join(", and "))
}

fn instruction(change: &Change) -> String {
    match change {
        Change::Revision { after, .. } => {
            format!("Set the top-level \"revision\" to \"{}\".", Shown::name(after))
        }
        Change::Removed(scope) => format!("Remove the entry for {scope}."),
        Change::Edited { after, .. } => format!("Replace the entry for {} with the one below.", after.scope),
        Change::Added(entry, _) => format!(
            "If it has an entry for {}, replace that with the one below, because a second entry would fail every model. Otherwise add this to the \"models\" list, with a comma before it.",
            entry.scope
        ),
        Change::BuiltIns(_) => {
            "Add those of the entries below that it lacks to the \"models\" list, with a comma before them."
                .to_owned()
        }
    }
}

/// Sentences, each with a space before it.
pub fn flaws(flaws: &[Flaw], with_fixes: bool) -> String {
    let sentence = |flaw: &Flaw| {
        let fix = flaw
            .fix
            .as_ref()
            .filter(|_| with_fixes)
            .map(|fix| format!(" {}.", fix.trim_end_matches('.')));
        format!(" Line {}: {}{}", flaw.line, flaw.message, fix.unwrap_or_default())
    };
    let more = match flaws.len().saturating_sub(MAX_LISTED) {
        0 => String::new(),
        more => format!(" It has {}.", count(more, "more error", "more errors")),
    };
    flaws.iter().take(MAX_LISTED).map(sentence).collect::<String>() + &more
}

/// `path` may start with `~`.
pub fn env_line(path: &str, system: Option<System>) -> Shown {
    let home = match system {
        Some(System::Windows) => "${USERPROFILE}",
        _ => "${HOME}",
    };
    let path = path.strip_prefix('~').map_or(path.to_owned(), |rest| format!("{home}{rest}"));
    Shown::new(format!("{CATALOG_VARIABLE}={path}"))
}

impl EnvTrouble {
    /// The cause, for the reply's first paragraph.
    pub(super) fn reason(&self) -> String {
        let not_read = "Eigent isn't reading your catalog";
        match self {
            Self::BadPath { slip: PathSlip::Empty, .. } => {
                format!("In your .env, {CATALOG_VARIABLE} is set but empty.")
            }
            Self::BadPath { slip, .. } => {
                format!("The path in your .env doesn't lead to the file. {}", slip.reason())
            }
            Self::Reported(faults) => Shown::join(faults.iter().take(MAX_LISTED), " ").to_string(),
            Self::NotUtf8 => format!("{not_read}, because your .env isn't saved as UTF-8."),
            Self::Ignored(line) => format!(
                "{not_read}. It ignores line {} of your .env, because {}.",
                line.line,
                line.slip.reason()
            ),
            Self::ReportedIgnored(message) => format!("{not_read}. {message}"),
            Self::Misspelt(line) => {
                format!("{not_read}, because the variable's name on line {line} of your .env is misspelt.")
            }
            Self::NotSet => format!("{not_read}, because nothing in your .env sets {CATALOG_VARIABLE}."),
            Self::Outranked { file, .. } => format!(
                "Eigent reads {file}, and not the catalog that ~/.eigent/.env names. {CATALOG_VARIABLE} is set in a second place, which wins."
            ),
            Self::OtherFile(file) => {
                format!("Eigent reads {file}, which differs from the catalog that you sent us.")
            }
        }
    }

    pub(super) fn step(&self) -> String {
        let full_path = "followed by the full path of your catalog, without quotes";
        let text = match self {
            Self::BadPath { slip: PathSlip::Empty | PathSlip::Relative, .. } => {
                format!("In ~/.eigent/.env, write {CATALOG_VARIABLE}= {full_path}")
            }
            Self::BadPath { .. } => {
                return "In ~/.eigent/.env, replace the catalog's line with this one, without any quotes, and restart Eigent:".to_owned();
            }
            Self::Reported(_) => format!(
                "Correct that error. If it's the path, write {CATALOG_VARIABLE}= in ~/.eigent/.env {full_path}"
            ),
            Self::NotUtf8 => {
                "Open ~/.eigent/.env in an editor, save it as UTF-8 without a byte-order mark".to_owned()
            }
            Self::Ignored(line) if line.slip == Slip::ByteOrderMark => {
                "Put an empty line at the top of ~/.eigent/.env".to_owned()
            }
            Self::Ignored(line) if line.slip == Slip::InsideQuotes => {
                format!("In ~/.eigent/.env, close the quote above line {}", line.line)
            }
            Self::Ignored(_) | Self::ReportedIgnored(_) | Self::Misspelt(_) => {
                format!(
                    "In ~/.eigent/.env, rewrite that line as {CATALOG_VARIABLE}= {full_path}, with an empty line above it"
                )
            }
            Self::NotSet => {
                format!("Add a line to ~/.eigent/.env that reads {CATALOG_VARIABLE}= {full_path}")
            }
            Self::Outranked { place: StrongerPlace::UsersFile(line), .. } => format!(
                "Open your personal file ~/.eigent/.env.NAME, where NAME is the part of your email address before the @. Remove {} with {CATALOG_VARIABLE}",
                line.map_or("the line".to_owned(), |line| format!("line {line}, the one"))
            ),
            Self::Outranked { place: StrongerPlace::Environment, .. } => {
                format!(
                    "Remove {CATALOG_VARIABLE} from your system's environment variables or your shell's profile"
                )
            }
            Self::Outranked { place: StrongerPlace::BesideBackend, .. } => {
                format!(
                    "Remove the line with {CATALOG_VARIABLE} from the .env in Eigent's own backend folder"
                )
            }
            Self::OtherFile(file) => format!("Replace {file} with the catalog that you sent us"),
        };
        format!("{text}. Then restart Eigent.")
    }

    pub(super) fn snippet(&self) -> Option<Shown> {
        match self {
            Self::BadPath { slip: PathSlip::Empty | PathSlip::Relative, .. } => None,
            Self::BadPath { path, .. } => Some(env_line(path, None)),
            _ => None,
        }
    }
}
