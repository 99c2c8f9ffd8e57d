//! The lines that lead an answer: what was asked, what Eigent does, and the same two for *Deuz*, a TypeScript
//! library that calls the same models. `releases.rs` has the lines about Eigent's releases.
//!
//! For example, a question has the *subject* "openai/o3, effort max, with tools". The *headline* says what
//! Eigent does with it. If the headline ends "The provider rejects the request", the *warning* says why.
//! Each line is a [`Shown`], which is text whose credentials have been masked.

use super::{deuz, headline, remarks, wire};
use crate::base::redact::Shown;
use crate::base::report::Note;
use crate::tools::inspect::answer::Answer;
use crate::upstream::wire::ProviderFailure;

impl Answer {
    /// What Eigent does with the request, and whether the task then fails at the provider.
    pub fn headline(&self) -> Shown {
        let at_provider = match self.eigent.simulation.provider_failures() {
            [] => "",
            [ProviderFailure::TaskLost(_)] => ". The task is then lost",
            _ => ". The provider rejects the request",
        };
        let in_eigent = Shown::new(headline::sentence(self));
        in_eigent + at_provider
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

    /// What is out of the ordinary beyond the headline, with the most serious first.
    pub fn unusual_notes(&self) -> Vec<Note> {
        // First comes what Eigent's client library does, then what may surprise about how Eigent reads the
        // question.
        let mut notes = wire::unusual_notes(self);
        notes.extend(remarks::notes(&self.eigent.remarks));
        notes.extend(self.unusual_release_notes());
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
