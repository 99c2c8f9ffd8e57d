//! The lines that lead an answer: what was asked, what Eigent and Deuz do, and which release that holds for.
//!
//! Deuz is a TypeScript library that calls the same models as Eigent.

use super::{deuz, headline, remarks, wire};
use crate::base::redact::Shown;
use crate::base::report::{Note, Tone};
use crate::base::text::join;
use crate::tools::inspect::answer::{Answer, OtherRelease};
use crate::upstream::eigent::NO_CATALOGS;
use crate::upstream::wire::{EffortOutcome, ProviderFailure, Simulation};

impl Answer {
    /// What Eigent does with the request, and whether the task then fails at the provider.
    pub fn headline(&self) -> Shown {
        let at_provider = match self.eigent.simulation.provider_failures() {
            [] => "",
            [ProviderFailure::TaskLost(_)] => ". The task is then lost",
            _ => ". The provider rejects the request",
        };
        Shown::new(headline::sentence(self)) + at_provider
    }

    /// Why the task fails at the provider, if it does. Always show this together with the headline.
    pub fn warning(&self) -> Option<Shown> {
        let simulation = &self.eigent.simulation;
        if simulation.provider_failures().is_empty() {
            return None;
        }
        simulation.provider_reason().map(Shown::new)
    }

    /// What was asked, such as "openai/o3, effort max, with tools".
    pub fn subject(&self) -> Shown {
        let question = &self.question;
        let effort = match &question.effort {
            Some(effort) => Shown::from("effort ") + &Shown::name(effort),
            None => Shown::from("no effort"),
        };
        let tools = if question.tools { "with tools" } else { "without tools" };
        question.names() + ", " + &effort + ", " + tools
    }

    /// Says which model the deployment runs (its base), and how Modelcap knows.
    pub fn base_line(&self) -> Shown {
        // `serving.base` names that model. `serving.model` has the facts, such as the efforts that it takes.
        let has_facts = self.serving.model.is_some();
        if let Some(base) = &self.serving.base {
            Shown::from("Runs ") + &Shown::name(&base.name) + " (" + base.origin.label() + ")"
        } else if has_facts {
            // Facts without a base can only come from the team's own row for this deployment.
            "Described in modelcap.toml".into()
        } else {
            "Modelcap doesn't know which model this runs, so it can't say what the provider does".into()
        }
    }

    /// Says which release of Eigent the answer is for and how that is known: "For Eigent 1.0.5 (as chosen)".
    pub fn release_line(&self) -> Shown {
        Shown::new(format!("For {}", self.rules))
    }

    /// What to know about the answer's release, and one line about the releases that give another answer.
    pub fn release_notes(&self) -> Vec<Shown> {
        let mut notes = Vec::new();
        if !self.rules.release().reads_catalogs {
            notes.push(Shown::from(NO_CATALOGS) + " Up to 1.0.2, no effort is sent at all.");
        }
        if let Some(caveat) = self.rules.caveat() {
            notes.push(Shown::new(caveat));
        }
        if !self.other_releases.is_empty() {
            let groups = self
                .other_releases
                .chunk_by(|left, right| left.simulation.ends_like(&right.simulation));
            let clauses: Vec<String> = groups.map(release_clause).collect();
            notes.push(Shown::new(format!("Releases differ: {}.", clauses.join("; "))));
        }
        notes
    }

    /// What is out of the ordinary beyond the headline, with the most serious first.
    pub fn unusual_notes(&self) -> Vec<Note> {
        let mut notes = wire::unusual_notes(self);
        notes.extend(remarks::notes(&self.eigent.remarks));

        let reads_catalogs = self.rules.release().reads_catalogs;
        let is_newer_than_known = self.rules.caveat().is_some();
        // `other_releases` are those that give another answer. It is normal for a release that reads no
        // catalog to be among them, because it ignores every entry.
        let catalog_release_differs = self.other_releases.iter().any(|other| other.release.reads_catalogs);
        let is_release_unusual = !reads_catalogs || is_newer_than_known || catalog_release_differs;
        if is_release_unusual {
            let tone = if reads_catalogs { Tone::Plain } else { Tone::Warn };
            notes.extend(self.release_notes().into_iter().map(|text| Note::new(tone, text)));
        }
        notes
    }

    /// What Deuz does with the call, in one sentence. It is marked if the call depends on the user's claims,
    /// which are capabilities that the user has stated for the model and that nobody has checked.
    pub fn deuz_summary(&self) -> Shown {
        let summary = Shown::new(deuz::summary(self));
        if self.deuz.claims_change_call { summary + " (claimed)" } else { summary }
    }

    /// What Deuz was asked, such as "openai/o3, effort max, with tools, temperature 0.2".
    pub fn deuz_subject(&self) -> Shown {
        let options = &self.deuz.options;
        let effort = match options.effort {
            Some(effort) => format!("effort {effort}"),
            None => "no effort".to_owned(),
        };
        let tools = if options.tools { "with tools" } else { "without tools" };

        let mut settings = vec![effort, tools.to_owned()];
        if let Some(choice) = options.tool_choice {
            settings.push(format!("toolChoice {choice}"));
        }
        if let Some(temperature) = options.temperature {
            settings.push(format!("temperature {temperature}"));
        }
        if let Some(top_p) = options.top_p {
            settings.push(format!("topP {top_p}"));
        }

        let names = Shown::name(&self.deuz.route.provider) + "/" + &Shown::name(&self.question.model);
        names + ", " + &Shown::new(settings.join(", "))
    }
}

/// Says what happens on one or more releases that give the same answer: "on 1.0.5, the task is rejected".
fn release_clause(releases: &[OtherRelease]) -> String {
    let labels = join(releases.iter().map(|other| other.release.label));
    format!("on {labels}, {}", what_happens(&releases[0].simulation))
}

fn what_happens(simulation: &Simulation) -> String {
    if let Some(request) = simulation.request()
        && let Some(sent) = &request.effort
    {
        return format!("{} is sent on {}", Shown::name(&sent.value), request.endpoint.label());
    }
    match simulation.outcome() {
        EffortOutcome::Rejected => "the task is rejected".to_owned(),
        EffortOutcome::NotBuilt | EffortOutcome::Fails => {
            format!("the task {}", simulation.outcome().label())
        }
        // What this platform's client library does with the request isn't known.
        EffortOutcome::NotEstablished => "the task reaches the client".to_owned(),
        _ => "the task runs with no effort".to_owned(),
    }
}
