//! `modelcap explain`: reads what a customer sent, such as a ticket or a log, finds why their task fails, and
//! writes the reply.
//!
//! All that they sent makes one *case*. It gets an explanation for each distinct failure, the newest first.

mod args;
mod case;
mod text;

use std::path::Path;

pub use args::Args;
use serde_json::Value;

use super::flags::Format;
use super::input;
use super::output::{CommandResult, Output, Status, print_stderr};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::report::Markup;
use crate::system::files::ReadError;
use crate::system::save::Decision;
use crate::tools::explain::Explanation;
use crate::upstream::eigent::Rules;

pub fn run(args: &Args, rules: &Rules, out: &mut Output) -> CommandResult {
    let case = case::read(args, rules)?;
    let explanations = case.explain(rules);

    match args.format {
        Format::Json => out.json_value(&to_json(&explanations)),
        Format::Markdown => {
            if let Some(newest) = explanations.first() {
                out.text(&newest.reply(Markup::Markdown));
            }
        }
        Format::Text => {
            let sections = explanations.iter().map(|explanation| text::facts_and_reply(explanation, &case));
            out.text(&Shown::join(sections, "\n----\n\n"));
        }
    }

    if let Some(path) = &args.save_catalog {
        save_catalog(path, &explanations)?;
    }
    Ok(Status::Clean)
}

/// The first explanation's JSON, with a list of the rest under `others`.
fn to_json(explanations: &[Explanation]) -> Value {
    let mut json = explanations.first().map(Explanation::to_json).unwrap_or_default();
    json["others"] = explanations.iter().skip(1).map(Explanation::to_json).collect();
    json
}

/// Writes the catalog that the first explanation's reply announces. It never replaces a different file.
fn save_catalog(path: &Path, explanations: &[Explanation]) -> Result<(), ErrorMessage> {
    let attachment = explanations
        .first()
        .and_then(|newest| newest.attachment(|fix| fix.is_in_reply))
        .ok_or("no catalog was written, since the reply has none to attach")?;

    let name = path.display();
    // The `true` or `false` in the decision is what `update` returns.
    let was_created = input::update(path, |on_disk| match on_disk {
        Err(ReadError::Missing) => Ok(Decision::write(&attachment.text, true)),
        Ok(existing) if existing.text == attachment.text => Ok(Decision::leave(false)),
        _ => Err(format!("{name} exists and differs, so no catalog was written. Give another name").into()),
    })?;

    let holds = if was_created { "now holds" } else { "already holds" };
    print_stderr(format!("{name} {holds} the catalog to attach. The reply calls it {}", attachment.name));
    Ok(())
}
