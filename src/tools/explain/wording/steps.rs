//! A cure as a step that can be followed without Modelcap.

use serde_json::Value;

use super::advice::{self, PARAMETERS};
use super::requests;
use crate::base::redact::Shown;
use crate::base::text::{count, join};
use crate::tools::explain::cure::{Action, Cure, Flaw, Harm, Levels, Parameters, Purpose, Spot};
use crate::upstream::eigent::{Effort, Entry, Scope, Transport, platforms};

fn either<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    join(items).replace(" and ", " or ")
}

impl Cure {
    pub fn text(&self) -> Shown {
        let text = match &self.action {
            Action::Choose(efforts) if efforts.is_empty() => "Set the thinking effort in Eigent to Default.".into(),
            Action::Choose(efforts) => format!("Set the thinking effort in Eigent to {}.", either(efforts)),
            Action::Entry { purpose, entry, spot } => format!("{}{} {}", aim(purpose, entry), self.cost(), put(&entry.scope, spot)),
            Action::Remove { scope, spot, needs_default } => { let then = if *needs_default { " Then set the thinking effort to Default, as Eigent 1.0.5 refuses any other without an entry." } else { "" };
format!("In {}, remove the entry for {scope}{}.{then}{}", file(spot), line(spot), self.cost()) },
            Action::Undo { revision, scope, entry, spot } => self.undo(revision.as_deref(), scope.as_ref(), entry.is_some(), spot),
            Action::Mend { file, flaws, unlisted } => mend(file.as_ref(), flaws, *unlisted),
            Action::Parameters(change) => parameters(change),
            Action::Rename { from, to } => format!("In {PARAMETERS}, rename {from} to {to}."),
            Action::ApiVersion(version) => format!("In the model's Azure settings in Eigent, set API Version to {version} or later."),
            Action::Platform(Some(meant)) => {
                let label = platforms::label(meant).map(|label| format!(" ({label} in Eigent's settings)"));
                format!("Change the platform's name to exactly {meant}{}.", label.unwrap_or_default())
            }
            Action::Platform(None) => "Set the model up under one of the providers that Eigent's settings offer, such as OpenAI Compatible.".into(),
            Action::Update(gain) => advice::update(*gain) + &self.cost(),
            Action::Advice(step) => advice::advice(step) + &self.cost(),
            Action::Otherwise(step) => advice::advice(step),
            Action::Ask(request) => requests::request(*request, self.system),
        };
        Shown::new(requests::localised(text, self.system))
    }

    /// The exact JSON that the text announces.
    pub fn snippet(&self) -> Option<Shown> {
        match &self.action {
            Action::Parameters(change) if !change.set.is_empty() => {
                Some(spaced(&Value::Object(change.set.clone())))
            }
            _ => self.entry().map(|entry| {
                let member = |(key, value): (&String, &Value)| {
                    Shown::new(format!("  \"{key}\": "))
                        + &match value {
                            Value::String(_) if key == "revision" => {
                                Shown::from("\"") + &Shown::revision(&entry.revision) + "\""
                            }
                            value => spaced(value),
                        }
                };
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
            Action::Entry { spot: Spot::Unseen { .. }, .. }
                | Action::Remove { spot: Spot::Unseen { .. }, .. }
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

    fn undo(&self, revision: Option<&str>, scope: Option<&Scope>, has_entry: bool, spot: &Spot) -> String {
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
                file(spot),
                Shown::revision(revision)
            )
        });
        let entry = scope.map(|scope| match has_entry {
            true => format!(" {}", put(scope, spot)),
            false => format!(" In {}, remove its entry{}.", file(spot), line(spot)),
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

fn file(spot: &Spot) -> &str {
    if let Spot::File { name, .. } = spot { name } else { "your model catalog" }
}

fn line(spot: &Spot) -> String {
    if let Spot::File { line: Some(line), .. } = spot {
        format!(", which starts at line {line}")
    } else {
        String::new()
    }
}

fn put(scope: &Scope, spot: &Spot) -> String {
    match spot {
        Spot::Override => "Replace model_capability in the provider's extra_params with this:".into(),
        Spot::File { line: None, .. } | Spot::Unseen { is_new: true } => format!(
            "In {}, add this to the \"models\" list, with a comma between it and its neighbour:",
            file(spot)
        ),
        Spot::File { .. } => {
            format!("In {}, replace the entry for {scope}{}, with this:", file(spot), line(spot))
        }
        Spot::Unseen { .. } => format!("In {}, replace the entry for {scope} with this:", file(spot)),
    }
}

fn aim(purpose: &Purpose, entry: &Entry) -> String {
    let model = Shown::name(&entry.model);
    match purpose {
        Purpose::Remap(moves) => format!(
            "Have Eigent send {}.",
            join(moves.iter().map(|(asked, sent)| format!("{asked} as {sent}")))
        ),
        Purpose::Narrow => format!(
            "Narrow the entry to {}, so that Eigent refuses any other effort at once and says so.",
            join(&entry.efforts)
        ),
        Purpose::SendAsAsked(efforts) => {
            format!("If the provider takes {} for {model}, have Eigent send that as asked.", join(efforts))
        }
        Purpose::Register(levels) => {
            let sent = Effort::ALL
                .into_iter()
                .filter(|effort| entry.mapping.iter().any(|(_, sent)| sent == *effort));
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
        Purpose::ToolsOnResponses => {
            format!("Have Eigent use the Responses API for {model} when it has tools.")
        }
        Purpose::MaxOnResponses => format!(
            "To keep max, try the Responses API for {model}: OpenAI is reported to take max only there."
        ),
        Purpose::AllOnResponses => format!("Have Eigent always use the Responses API for {model}."),
        Purpose::OnlyChat => format!(
            "Keep {model} on chat_completions, the only transport on which this platform's client works."
        ),
        Purpose::DeclareTransport => {
            "If the endpoint serves both Chat Completions and Responses, declare both.".into()
        }
        Purpose::Rescope => "Give the override the names of the provider's settings.".into(),
        Purpose::Current => format!("Use the current entry for {model}, which has this effort."),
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
