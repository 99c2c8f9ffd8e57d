//! `modelcap use`.

use std::path::PathBuf;

use serde_json::json;

use super::diff::PlanOutput;
use super::flags::Format;
use super::output::{CommandResult, Output, Status, complain};
use super::{excerpt, input};
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup};
use crate::catalog::plan::Gate;
use crate::system::installation::EigentHome;
use crate::system::setup::{LocalEigent, Setup};
use crate::tools::apply::{Application, Wish};
use crate::upstream::eigent::{FileKind, Rules};

#[derive(clap::Args)]
pub struct Args {
    /// The catalog. Eigent gets a copy, so later edits need this command again
    #[arg(required_unless_present = "undo", conflicts_with = "undo")]
    file: Option<PathBuf>,
    /// Go back to what this machine used before the last `use`
    #[arg(long)]
    undo: bool,
    /// Go on even with a change that needs approval
    #[arg(long)]
    allow_breaking: bool,
    /// Say what would happen, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Eigent's resources folder, or a source checkout [default: look in the usual places]
    #[arg(long, value_name = "DIR")]
    eigent_dir: Option<PathBuf>,
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args, chosen: Option<&Rules>, out: &mut Output) -> CommandResult {
    let local = LocalEigent::find(EigentHome::of_user(), args.eigent_dir.as_deref(), chosen.cloned());
    let setup =
        Setup::read(args.file.as_deref(), &local).for_this_machine().with_accepted(None).complete()?;
    setup.rules().caveat().into_iter().for_each(complain);
    let document =
        args.file.as_deref().map(|file| input::document(file, Some(FileKind::Catalog))).transpose()?;
    // The copy is plain UTF-8, whatever the file is.
    let wish = document.as_ref().map_or(Wish::Undo, |document| Wish::Catalog(document.text().to_owned()));
    let mut application = Application::new(&wish, &setup)?;
    if args.allow_breaking {
        application.plan.allow_all();
    }
    // An earlier catalog that Eigent rejects must not make the steps before it unreachable.
    let is_forced_undo = args.undo && args.allow_breaking;
    let is_stopped = application.is_barred() || application.plan.gate() == Gate::Stop && !is_forced_undo;
    if let Some(gap) = setup.unread_own_journal().filter(|_| !args.allow_breaking && !args.undo) {
        return Err(format!("nothing was changed. {gap} To go on without it, add --allow-breaking."));
    }
    let is_written = !is_stopped && !args.dry_run && !application.changes_nothing();
    if is_written {
        application.carry_out()?;
    }

    let in_use = application.path.as_deref().map_or("its built-in catalog".into(), Shown::path);
    let closing = match &application.obstacle { Some(obstacle) => vec![Shown::new(format!("Nothing was changed. {obstacle}"))],
        _ if application.is_barred() => {
            vec!["Nothing was changed, since Eigent refuses this catalog. Mend it first.".into()]
        }
        _ if is_stopped => vec!["Nothing was changed, since that could break work on this machine. To do it anyway, add --allow-breaking.".into()],
_ if application.changes_nothing() => vec!["This machine uses that catalog already.".into()],
        _ if args.dry_run => vec!["This was a dry run, so nothing was changed.".into()],
        _ => vec![
            Shown::from("Eigent on this machine is now set to ") + &in_use + ".",
            application.restart_note().into(),
            match args.undo {
                true => {
                    Shown::from("The catalog that it used is kept as ")
                        + &Shown::path(&local.home.undone_path())
                        + "."
                }
                false => "To take it back, run `modelcap use --undo`.".into(),
            },
        ],
    };
    let mut review = PlanOutput::new(application.plan.clone(), application.checked.report.clone());

    match (args.format.markup(), args.file.as_ref().zip(document)) {
        (None, _) => {
            review.notes.extend(closing);
            let mut answer = review.to_json();
            answer["warnings"] = review
                .report
                .problems
                .iter()
                .filter(|it| !it.is_error())
                .map(|it| json!({"code": it.finding.code.as_str(), "message": it.finding.message}))
                .collect();
            answer["gate"] = json!(if is_stopped { Gate::Stop } else { Gate::Go });
            answer["written"] = json!(is_written);
            answer["path"] = json!(application.path.as_ref().map(|path| path.to_string_lossy()));
            answer["restart"] = json!(!is_stopped && application.needs_restart());
            out.json(&answer);
        }
        (Some(Markup::Text), Some((file, document))) if review.plan.is_refused => {
            excerpt::render(&Shown::path(file), &document, &review.report, out);
            out.blocks(&[Block::Lines(closing)], Markup::Text);
        }
        (Some(markup), _) => {
            out.blocks(&[review.blocks(None, markup), vec![Block::Lines(closing)]].concat(), markup)
        }
    }
    Ok(Status::finding_if(is_stopped))
}
