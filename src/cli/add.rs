//! `modelcap add`.

use std::path::PathBuf;

use serde_json::json;

use super::change::write::{Ending, Flags, Writing};
use super::input;
use super::output::{CommandResult, Output, Status};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::report::Block;
use crate::base::text::{join, some_of};
use crate::catalog::document::Document;
use crate::catalog::proposal::{Base, EntryNote, Proposal, starting_entry};
use crate::cli::change::write::WriteKind;
use crate::system::setup::Setup;
use crate::upstream::eigent::{Entry, Rules, Scope};
use crate::upstream::models::Models;
use crate::upstream::{platforms, wire};

#[derive(clap::Args)]
pub struct Args {
    /// The catalog to change. If it is missing, it starts from the built-in one
    pub file: PathBuf,
    /// Such as openai, azure or ollama
    platform: String,
    /// One entry is added for each
    #[arg(required = true, value_name = "MODEL")]
    models: Vec<String>,
    /// The entry to copy, from FILE or else from the built-in catalog
    #[arg(long, value_name = "PLATFORM/MODEL", value_parser = input::scope)]
    like: Option<Scope>,
    /// The known model that these deployments run [default: the one that each is named after]
    #[arg(long, value_name = "MODEL", conflicts_with = "like")]
    base: Option<String>,
    #[command(flatten)]
    flags: Flags,
}

impl Args {
    /// The model of each name, in order. Empty if they are copies of an entry.
    fn known_bases(&self, models: &Models) -> Result<Vec<Base>, ErrorMessage> {
        if self.like.is_some() {
            return Ok(Vec::new());
        }
        let base_of = |name: &String| {
            if let Some(base) = &self.base {
                return models
                    .named(base)
                    .cloned()
                    .map_err(|unknown| format!("nothing was added. --base {unknown}"));
            }
            let scope = Scope::new(platforms::alias(self.platform.trim()), name);
            let known = models.serving(&scope, None).model;
            known.map_or_else(|| models.named(name).cloned(), Ok).map_err(|unknown| {
                format!("nothing was added. {unknown}. Name the model that it runs with --base, or copy an entry with --like")
            })
        };
        self.models.iter().map(|name| Ok(Base::Model(base_of(name)?))).collect()
    }

    fn copied(&self, like: &Scope, document: &Document, rules: &Rules) -> Result<Base, ErrorMessage> {
        let own = document.find(like).and_then(|slot| slot.reading.entry());
        let entry = own.or_else(|| rules.built_in().get(like));
        let missing =
            || format!("neither {} nor the built-in catalog has an entry {like}", self.file.display());
        Ok(Base::Entry(entry.ok_or_else(missing)?.clone()))
    }

    /// For a model that can have no entry.
    fn decline(&self, why: &str, out: &mut Output) -> Status {
        let said = Shown::new(format!("Nothing was added. {why}"));
        match self.flags.format.markup() {
            Some(markup) => out.blocks(&[Block::line(said)], markup),
            None => out.json(&json!({"written": false, "summary": [said], "entries": [], "warnings": []})),
        }
        Status::Finding
    }
}

pub fn run(args: &Args, setup: &Setup, out: &mut Output) -> CommandResult {
    let (path, flags, rules, models) = (&args.file, &args.flags, setup.rules(), setup.models());
    let mut bases = args.known_bases(models)?;
    for (name, base) in args.models.iter().zip(&bases) {
        let Some(mut why) = base.why_no_entry() else { continue };
        if matches!(base, Base::Model(model) if model.takes_no_effort())
            && let Some(more) =
                wire::effort_by_prefix(&Scope::new(platforms::alias(args.platform.trim()), name))
        {
            why = format!("{why} {more}");
        }
        return Ok(args.decline(&why, out));
    }
    let writing = Writing { path, flags, kind: WriteKind::Added, setup };
    let mut added = Vec::new();
    let done = writing.carry_out(|document| {
        if let Some(like) = &args.like {
            bases = vec![args.copied(like, document, rules)?; args.models.len()];
        }
        added = args
            .models
            .iter()
            .zip(&bases)
            .map(|(name, base)| starting_entry(base, &args.platform, name, models))
            .collect();
        // A second run takes what the first held back.
        let is_there = |entry: &Entry| {
            document
                .find(&entry.scope)
                .and_then(|slot| slot.reading.entry())
                .is_some_and(|it| **it == *entry)
        };
        let entries = added.iter().map(|new| new.entry.clone());
        Ok(Proposal::add(entries.filter(|entry| !flags.may_be_second_run() || !is_there(entry))))
    })?;

    let is_written = |scope: &&Scope| done.review.plan.find(scope).is_some();
    let names = some_of(added.iter().map(|new| &new.entry.scope).filter(is_written), 5);
    let lead = match done.ending {
        Ending::Written => Some("Added"),
        Ending::DryRun => Some("Would add"),
        _ => None,
    };
    let source = match (&args.like, &bases[..]) {
        (Some(like), _) => Shown::from(", like ") + &like.shown(),
        (None, [first, rest @ ..]) if rest.iter().all(|other| other == first) => {
            Shown::new(format!(", for {}, which takes {}", first.name(), join(first.efforts())))
        }
        (None, _) => Shown::default(),
    };
    let said = |lead| Shown::new(format!("{lead} {names} to ")) + &Shown::path(path) + &source + ".";
    let mut lines = Vec::from_iter(lead.map(said));
    lines.extend(EntryNote::distinct(&added).into_iter().map(|note| Shown::new(note.to_string())));
    Ok(writing.report(done, lines, out))
}
