//! A cure as a step that can be followed without Modelcap.

use serde_json::Value;

use super::advice::{self, PARAMETERS};
use super::requests;
use crate::base::redact::Shown;
use crate::base::text::{count, join};
use crate::tools::explain::cure::{
    Advice, Cure, CureAction, EntryLocation, EntryPurpose, Flaw, Harm, Levels, Parameters,
};
use crate::upstream::eigent::{Entry, Scope, Transport};
use crate::upstream::platforms;

impl Cure {
    pub fn text(&self) -> Shown {
        let text = match &self.action {
            CureAction::Choose(efforts) => format!("Set the thinking effort in Eigent to {}.", efforts.first().map_or("Default", |effort| effort.as_str())),
action if let Some(file) = &self.file => format!("We have corrected your model catalog, and attach it. {}{} Replace your {} with the attached file.", correction(action), self.cost(), file.name),
            CureAction::Entry { purpose, entry, location } => format!("{}{} {}", aim(purpose, entry, false), self.cost(), put(&entry.scope, location)),
            CureAction::Remove { scope, location, needs_default } => { let then = if *needs_default { " Then set the thinking effort to Default, as Eigent 1.0.5 refuses any other without an entry." } else { "" };
format!("In {}, remove the entry for {scope}{}.{then}{}", file(location), line(location), self.cost()) },
            CureAction::Undo { revision, scope, entry, location } => self.undo(revision.as_deref(), scope.as_ref(), entry.is_some(), location),
            CureAction::Mend { file, flaws, unlisted } => mend(file.as_ref(), flaws, *unlisted),
            CureAction::Parameters(change) => parameters(change),
            CureAction::Rename { from, to } => format!("In {PARAMETERS}, rename {from} to {to}."),
            CureAction::ApiVersion(version) => format!("In the model's Azure settings in Eigent, set API Version to {version} or later."),
            CureAction::Platform(Some(meant)) => {
                let label = platforms::label(meant).map(|label| format!(" ({label} in Eigent's settings)"));
                format!("Change the platform's name to exactly {meant}{}.", label.unwrap_or_default())
            }
            CureAction::Platform(None) => "Set the model up under one of the providers that Eigent's settings offer, such as OpenAI Compatible.".into(),
            CureAction::Update(gain) => advice::update(*gain) + &self.cost(),
            CureAction::Advice(step) => advice::advice(step) + &self.cost(),
            CureAction::Otherwise(step) => advice::advice(step),
            CureAction::Ask(request) => requests::request(*request, self.system),
        };
        Shown::new(requests::localised(text, self.system))
    }

    /// The exact JSON that the text announces.
    pub fn snippet(&self) -> Option<Shown> {
        match &self.action {
            CureAction::Parameters(change) if !change.set.is_empty() => {
                Some(spaced(&Value::Object(change.set.clone())))
            }
            _ if self.file.is_some() => None,
            _ => self.entry().map(|entry| {
                let member =
                    |(key, value): (&String, &Value)| Shown::new(format!("  \"{key}\": ")) + &spaced(value);
                Shown::from("{\n")
                    + &Shown::join(entry.to_value().as_object().into_iter().flatten().map(member), ",\n")
                    + "\n}"
            }),
        }
    }

    /// Whether the customer must be told where a catalog is, and how to start one.
    pub(super) fn needs_a_catalog(&self) -> bool {
        matches!(
            &self.action,
            CureAction::Entry { location: EntryLocation::Unseen { .. }, .. }
                | CureAction::Remove { location: EntryLocation::Unseen { .. }, .. }
        )
    }

    /// What it does to interrupted tasks, with a space before it.
    fn cost(&self) -> String {
        let model = match &self.action {
            CureAction::Entry { entry, .. } => Some(&*entry.model),
            CureAction::Remove { scope, .. } => Some(&*scope.model),
            _ => None,
        };
        let on = model.map(|model| format!(" on {}", Shown::name(model))).unwrap_or_default();
        let tasks = |runs| count(runs, "interrupted task", "interrupted tasks");
        let is_undo = matches!(self.action, CureAction::Undo { .. });
        let freed = self
            .runs
            .filter(|runs| runs.frees > 0)
            .map(|runs| format!(" It lets you resume {}.", tasks(runs.frees)));
        freed.unwrap_or_default() + &match (self.harm, self.runs.map(|runs| runs.strands).filter(|strands| *strands > 0)) {
(Harm::None | Harm::GivesUp, _) => String::new(),
(_, Some(strands)) if self.is_all_failing => format!(" You will have to start {}{on} again.", tasks(strands)),
(_, Some(strands)) => format!(" Before you do this, finish your {}{on}, which cannot be resumed afterwards.", tasks(strands)),
_ if is_undo => " Before you do this, finish any tasks that started since the change. They cannot be resumed afterwards.".to_owned(),
_ if self.is_all_failing => format!(" Any interrupted tasks{on} will have to be started again."),
_ => format!(" Before you do this, finish any interrupted tasks{on}. They cannot be resumed afterwards."), }
    }

    /// What the customer will see once they have done it. `None` where the step says so itself.
    pub(super) fn outlook(&self, is_resume: bool) -> Option<String> {
        let no_restart = if self.file.is_some() { "Eigent needs no restart. " } else { "" };
        Some(match &self.action {
            CureAction::Advice(
                Advice::NewMessage
                | Advice::NothingToChange
                | Advice::TakesOnly(_)
                | Advice::FitEntry
                | Advice::EntryOnResponses { .. },
            ) => return None,
            _ if is_resume => {
                format!("{no_restart}Press Resume again, and the task should continue where it stopped.")
            }
            CureAction::Choose(efforts) if efforts.is_empty() => {
                "Your task should then run, with no particular effort.".to_owned()
            }
            CureAction::Choose(efforts) => format!("Your task should then run at {}.", efforts[0]),
            _ if self.tried => format!(
                "{no_restart}Your next task should then run as intended. If it does not, tell us what Eigent shows."
            ),
            _ => "Then run the task again. If it still fails, tell us what Eigent shows.".to_owned(),
        })
    }

    fn undo(
        &self,
        revision: Option<&str>,
        scope: Option<&Scope>,
        has_entry: bool,
        location: &EntryLocation,
    ) -> String {
        let cost = self.cost();
        let task = scope.map_or("the task".into(), |scope| format!("a task on {scope}"));
        let revision = revision.map(|revision| {
            format!(
                " In {}, set the top-level \"revision\" back to \"{}\".",
                file(location),
                Shown::name(revision)
            )
        });
        let entry = scope.map(|scope| match has_entry {
            true => format!(" {}", put(scope, location)),
            false => format!(" In {}, remove its entry{}.", file(location), line(location)),
        });
        format!(
            "To resume {task}, undo the change.{cost}{}{}",
            revision.unwrap_or_default(),
            entry.unwrap_or_default()
        )
    }
}

/// On one line, with the spaces that people write.
fn spaced(value: &Value) -> Shown {
    match value {
        Value::Array(items) => Shown::from("[") + &Shown::join(items.iter().map(spaced), ", ") + "]",
        Value::Object(members) => {
            let member =
                |(key, value): (&String, &Value)| Shown::json(&key.as_str().into()) + ": " + &spaced(value);
            Shown::from("{") + &Shown::join(members.iter().map(member), ", ") + "}"
        }
        other => Shown::json(other),
    }
}

fn file(location: &EntryLocation) -> &str {
    if let EntryLocation::File { name, .. } = location { name } else { "your model catalog" }
}

fn line(location: &EntryLocation) -> String {
    if let EntryLocation::File { line: Some(line), .. } = location {
        format!(", which starts at line {line}")
    } else {
        String::new()
    }
}

fn put(scope: &Scope, location: &EntryLocation) -> String {
    match location {
        EntryLocation::Override => {
            "Replace model_capability in the provider's extra_params with this:".into()
        }
        EntryLocation::Unseen { is_new: true } => format!(
            "If your model catalog has an entry for {scope}, replace it with the one below, because a second entry would fail every model. Otherwise add this to the \"models\" list, with a comma before it:"
        ),
        EntryLocation::File { line: None, .. } => format!(
            "In {}, add this to the \"models\" list, with a comma between it and its neighbour:",
            file(location)
        ),
        EntryLocation::File { .. } => {
            format!("In {}, replace the entry for {scope}{}, with this:", file(location), line(location))
        }
        EntryLocation::Unseen { .. } => {
            format!("In {}, replace the entry for {scope} with this:", file(location))
        }
    }
}

/// What the attached file has that theirs had not.
fn correction(action: &CureAction) -> String {
    match action {
        CureAction::Entry { purpose, entry, .. } => aim(purpose, entry, true),
        CureAction::Remove { scope, needs_default, .. } => format!(
            "It no longer has an entry for {scope}.{}",
            if *needs_default {
                " Set the thinking effort to Default, as Eigent 1.0.5 refuses any other without an entry."
            } else {
                ""
            }
        ),
        CureAction::Mend { flaws, .. } => flaws
            .iter()
            .fold("It had this mistake.".to_owned(), |text, flaw| format!("{text} {}", flaw.text(false))),
        _ => "It undoes what blocks Resume, and keeps your other entries.".to_owned(),
    }
}

/// `is_done` where it tells of the attached file, and not of an edit that the customer is to make.
fn aim(purpose: &EntryPurpose, entry: &Entry, is_done: bool) -> String {
    let model = Shown::name(&entry.model);
    let (effect, doubt) = match purpose {
        EntryPurpose::Remap(moves) => (
            format!(
                "sends {} to {model}",
                join(moves.iter().map(|(asked, sent)| format!("{asked} as {sent}")))
            ),
            None,
        ),
        EntryPurpose::SendAsAsked(efforts) => (
            format!("sends {} to {model} as asked", join(efforts)),
            Some("That works only if your provider supports it.".to_owned()),
        ),
        EntryPurpose::Register(levels) => {
            let on = if entry.transport(true, None) == Transport::Responses {
                ", through the Responses API"
            } else {
                ""
            };
            let doubt = match levels {
                Levels::Like(base) if **base != *entry.scope.model => {
                    Some(format!("We take {model} to run {base}."))
                }
                Levels::Guessed => Some("Please confirm those efforts with your provider.".to_owned()),
                _ => None,
            };
            (format!("knows {model}, and sends it {}{on}", join(entry.mapping.sent_levels())), doubt)
        }
        EntryPurpose::ToolsOnResponses | EntryPurpose::AllOnResponses => {
            (format!("uses the Responses API for {model}"), None)
        }
        EntryPurpose::MaxOnResponses => (
            format!("uses the Responses API for {model}"),
            Some("OpenAI is reported to accept max only there.".to_owned()),
        ),
        EntryPurpose::OnlyChat | EntryPurpose::OffResponses => {
            (format!("uses Chat Completions for {model}"), None)
        }
        EntryPurpose::DeclareTransport => (
            format!("allows both APIs for {model}"),
            Some("That works only if your server has both.".to_owned()),
        ),
        EntryPurpose::Rescope => (format!("applies the override to {model}"), None),
        EntryPurpose::Current => {
            (format!("has the current entry for {model}, which allows this effort"), None)
        }
    };
    let lead = if is_done { "With it, Eigent" } else { "With the entry below, Eigent" };
    format!("{lead} {effect}.{}", doubt.map(|doubt| format!(" {doubt}")).unwrap_or_default())
}

impl Flaw {
    fn text(&self, with_fix: bool) -> String {
        let line = self.line.map(|line| format!("Line {line}: ")).unwrap_or_default();
        let fix =
            self.fix.as_ref().filter(|_| with_fix).map(|fix| format!(" {}.", fix.trim_end_matches('.')));
        format!("{line}{}{}", self.message, fix.unwrap_or_default())
    }
}

fn mend(file: Option<&Shown>, flaws: &[Flaw], unlisted: usize) -> String {
    let flaw = |flaw: &Flaw| format!(" {}", flaw.text(true));
    let more = if unlisted > 0 {
        format!(" It has {}.", count(unlisted, "more error", "more errors"))
    } else {
        String::new()
    };
    let file = file.map_or("your model catalog", |name| name);
    format!("Correct {file}.{}{more}", flaws.iter().map(flaw).collect::<String>())
}

fn parameters(Parameters { remove, set, levels }: &Parameters) -> String {
    if set.is_empty() {
        return format!("Remove {} from {PARAMETERS}, also inside extra_body.", join(remove));
    }
    let inner = |(key, value): (&String, &Value)| match value.as_object().filter(|_| key == "extra_body") {
        Some(members) => format!("{} inside extra_body", join(members.keys())),
        None => key.clone(),
    };
    let levels =
        if levels.len() > 1 { format!(" (this model takes {})", join(levels)) } else { String::new() };
    format!("In {PARAMETERS}, set {} like this{levels}:", join(set.iter().map(inner)))
}
