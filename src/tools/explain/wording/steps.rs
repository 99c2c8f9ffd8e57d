//! A cure as a step that can be followed without Modelcap.

use serde_json::Value;

use super::advice::{self, PARAMETERS};
use super::requests;
use crate::base::redact::Shown;
use crate::base::text::{count, join};
use crate::tools::explain::cure::{
    Cure, CureAction, EntryLocation, EntryPurpose, Flaw, Harm, Levels, Parameters,
};
use crate::upstream::eigent::{Entry, Scope, Transport};
use crate::upstream::platforms;

fn either<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    join(items).replace(" and ", " or ")
}

impl Cure {
    pub fn text(&self) -> Shown {
        let text = match &self.action {
            CureAction::Choose(efforts) if efforts.is_empty() => "Set the thinking effort in Eigent to Default.".into(),
            CureAction::Choose(efforts) => format!("Set the thinking effort in Eigent to {}.", either(efforts)),
            CureAction::Entry { purpose, entry, location } => format!("{}{} {}", aim(purpose, entry), self.cost(), put(&entry.scope, location)),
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
        match (self.harm, self.stranded) {
            (Harm::None | Harm::GivesUp, _) | (_, Some(0)) => String::new(),
            (_, Some(stranded)) => format!(
                " {} then no longer resume, so finish first what you need.",
                count(stranded, "interrupted task can", "interrupted tasks can")
            ),
            (Harm::MayBlockResume, _) => {
                " Finish this model's interrupted tasks first: those that ran without the entry cannot resume afterwards.".into()
            }
            (Harm::BlocksResume, _) => {
                " Finish interrupted tasks first: those that this affects cannot resume afterwards.".into()
            }
        }
    }

    fn undo(
        &self,
        revision: Option<&str>,
        scope: Option<&Scope>,
        has_entry: bool,
        location: &EntryLocation,
    ) -> String {
        let cost = match self.stranded {
            Some(0) => String::new(),
            Some(stranded) => format!(
                " This in turn blocks {} that started since the change.",
                count(stranded, "task", "tasks")
            ),
            None => " This in turn blocks Resume for the tasks that started since the change.".into(),
        };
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
        EntryLocation::File { line: None, .. } | EntryLocation::Unseen { is_new: true } => format!(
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

fn aim(purpose: &EntryPurpose, entry: &Entry) -> String {
    let model = Shown::name(&entry.model);
    match purpose {
        EntryPurpose::Remap(moves) => format!(
            "Have Eigent send {}.",
            join(moves.iter().map(|(asked, sent)| format!("{asked} as {sent}")))
        ),
        EntryPurpose::Narrow => format!(
            "Narrow the entry to {}, so that Eigent refuses any other effort at once and says so.",
            join(&entry.efforts)
        ),
        EntryPurpose::SendAsAsked(efforts) => {
            format!("If the provider takes {} for {model}, have Eigent send that as asked.", join(efforts))
        }
        EntryPurpose::Register(levels) => {
            let sent = entry.mapping.sent_levels();
            let on = if entry.transport(true, None) == Transport::Responses {
                " over the Responses API"
            } else {
                ""
            };
            let register = format!("egister {model}, so that Eigent sends it {}{on}.", join(sent));
            match levels {
                Levels::Like(base) if base.model == entry.scope.model => {
                    format!("If it is the same model as on {}, r{register}", base.masked().platform)
                }
                Levels::Like(base) => {
                    format!("If it is the same model as {}, r{register}", base.masked().model)
                }
                Levels::Guessed => format!("R{register} Please confirm those efforts with the provider."),
                Levels::Listed | Levels::Deuz | Levels::AsToday => format!("R{register}"),
            }
        }
        EntryPurpose::ToolsOnResponses => {
            format!("Have Eigent use the Responses API for {model} when it has tools.")
        }
        EntryPurpose::MaxOnResponses => format!(
            "To keep max, try the Responses API for {model}: OpenAI is reported to take max only there."
        ),
        EntryPurpose::AllOnResponses => format!("Have Eigent always use the Responses API for {model}."),
        EntryPurpose::OnlyChat => format!(
            "Keep {model} on chat_completions, the only transport on which this platform's client works."
        ),
        EntryPurpose::DeclareTransport => {
            "If the endpoint serves both Chat Completions and Responses, declare both.".into()
        }
        EntryPurpose::Rescope => "Give the override the names of the provider's settings.".into(),
        EntryPurpose::Current => format!("Use the current entry for {model}, which has this effort."),
    }
}

fn mend(file: Option<&Shown>, flaws: &[Flaw], unlisted: usize) -> String {
    let flaw = |flaw: &Flaw| {
        let line = flaw.line.map(|line| format!("Line {line}: ")).unwrap_or_default();
        let fix = flaw.fix.as_ref().map(|fix| format!(" {}.", fix.trim_end_matches('.'))).unwrap_or_default();
        format!(" {line}{}{fix}", flaw.message)
    };
    let more = if unlisted > 0 {
        format!(" It has {}.", count(unlisted, "more error", "more errors"))
    } else {
        String::new()
    };
    let file = file.map_or("your model catalog", |name| name);
    format!("Correct {file}.{}{more} Then run the task again.", flaws.iter().map(flaw).collect::<String>())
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
