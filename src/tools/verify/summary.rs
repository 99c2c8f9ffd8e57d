//! Words the two main statements of a report on one deployment. The headline says whether tasks work with the
//! catalog as it is, and the conclusion says what should become of the entry.
//!
//! A *probe* is one of Verify's test requests, and its *column* is how it was sent, such as "Responses with
//! tools". The entry that *fits* is the one that Verify works out from the answers.

use super::fit::NoFitReason;
use super::probe::Probe;
use super::report::VerifyReport;
use super::routing::Routing;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::join;
use crate::upstream::eigent::Entry;
use crate::upstream::wire::STORE_FIX;

impl VerifyReport {
    /// The most important thing that Verify has found.
    pub fn headline(&self) -> Shown {
        Shown::new(self.headline_text())
    }

    fn headline_text(&self) -> String {
        if !self.findings.has_reached_model() {
            return "Verify learned nothing.".to_owned();
        }
        if let Some(reason) = &self.client_failure {
            return format!("With this catalog, Eigent fails before it sends. {reason}");
        }
        if let Some(probe) = self.findings.contradiction() {
            return format!(
                "The answers contradict each other, as behind a load balancer whose deployments differ: \
                 {} is taken only some of the time.",
                self.list_probes(&[probe])
            );
        }

        // `None` means that the answers don't settle it.
        match self.tasks_fail() {
            Some(true) => self.failing_headline(),
            Some(false) => self.working_headline().to_owned(),
            None => self.unsettled_headline(),
        }
    }

    fn failing_headline(&self) -> String {
        let rejected = self.rejected_probes_in_use();
        if !rejected.is_empty() {
            return self.rejection_headline(&rejected);
        }
        let text = if self.survives_tool_call() == Some(false) {
            "Every task would be lost after its first tool call: this server keeps no responses."
        } else {
            "The endpoint doesn't serve this model where Eigent would send its tasks."
        };
        text.to_owned()
    }

    /// `rejected` has the probes that Eigent would send and that the endpoint rejects.
    fn rejection_headline(&self, rejected: &[Probe]) -> String {
        if self.rejects_tools() {
            return "The endpoint rejects tools for this model, and Eigent sends them with every task."
                .to_owned();
        }
        if self.eigent_sends_an_effort() {
            return format!("The endpoint rejects what Eigent would send: {}.", self.list_probes(rejected));
        }
        let columns = join(rejected.iter().map(|probe| probe.column.label()));
        format!("Tasks fail today: the endpoint rejects what Eigent sends without an effort, on {columns}.")
    }

    fn working_headline(&self) -> &'static str {
        if self.findings.ignores_effort() {
            "The endpoint accepted a nonsense effort, so it may ignore the field."
        } else if self.eigent_sends_an_effort() {
            "The endpoint accepts all that Eigent would send."
        } else {
            "With this catalog, Eigent sends this model no effort. The endpoint accepts that."
        }
    }

    fn unsettled_headline(&self) -> String {
        if !self.findings.is_complete() {
            return "The run didn't finish, so it gives no verdict.".to_owned();
        }
        let unsettled = self.unsettled_probes();
        if unsettled.is_empty() {
            return "It isn't settled whether a task gets past its first tool call.".to_owned();
        }
        let probes = self.list_probes(&unsettled);
        format!("Nothing that Eigent would send was rejected, but this isn't settled: {probes}.")
    }

    /// Lists probes by column, as in "low on Chat Completions with tools; xhigh and max on Responses".
    fn list_probes(&self, probes: &[Probe]) -> String {
        let mut parts = Vec::new();
        for column in self.plan.columns() {
            let efforts: Vec<_> = probes
                .iter()
                .filter(|probe| probe.column == column)
                .map(|probe| probe.effort.as_str())
                .collect();
            if !efforts.is_empty() {
                parts.push(format!("{} on {}", join(efforts), column.label()));
            }
        }
        parts.join("; ")
    }

    /// The headline's colour. It is green only if Eigent sends efforts, and an endpoint that reads them has
    /// accepted them all.
    pub fn tone(&self) -> Tone {
        if !self.findings.has_ended {
            return Tone::Neutral;
        }
        let Some(tasks_fail) = self.tasks_fail() else {
            return Tone::Warn;
        };

        if tasks_fail {
            Tone::Bad
        } else if !self.eigent_sends_an_effort() {
            Tone::Neutral
        } else if self.findings.ignores_effort() {
            Tone::Warn
        } else {
            Tone::Good
        }
    }

    /// Says what should become of the entry, or why none is proposed.
    pub fn conclusion(&self) -> Shown {
        let Some(entry) = &self.fitting_entry else {
            return self.conclusion_without_entry();
        };

        // A server that keeps no responses loses a task on Responses, unless `"store": false` is set.
        let needs_store_off = self.needs_store_off();
        let mut text = if self.changed_entry().is_some() {
            format!("The entry that fits has {}", describe_entry(entry))
        } else if needs_store_off {
            "The entry can stay as it is.".to_owned()
        } else {
            "The entry fits as it is, so nothing changes.".to_owned()
        };
        if needs_store_off {
            text += &format!(" Only Responses takes tools here, so it works only together with {STORE_FIX}.");
        }
        Shown::new(text)
    }

    fn conclusion_without_entry(&self) -> Shown {
        if self.needs_no_entry() {
            let mut text = Shown::from("It rejects every effort, so it needs no entry.");
            if self.catalog_entry.is_some() {
                text += " Remove the one that it has.";
            }
            return text;
        }
        match self.no_fit {
            Some(reason) => Shown::from(no_fit_message(reason)),
            None => Shown::default(),
        }
    }
}

fn no_fit_message(reason: NoFitReason) -> &'static str {
    match reason {
        NoFitReason::Unfinished => "No entry is proposed, since the run didn't finish.",
        NoFitReason::Contradiction => "No entry is proposed until its deployments agree.",
        NoFitReason::Unanswered => {
            "No entry is proposed, since it depends on requests that got no answer. Run Verify again."
        }
        NoFitReason::MayIgnoreEffort => {
            "No entry is proposed, since nothing shows that the endpoint reads the effort."
        }
        NoFitReason::NoEffortWorks => {
            "No entry is proposed: on the transports that it would use, \
             no effort is known to work both with and without tools."
        }
    }
}

/// Says what an entry sends, as in "low and high on Responses. It sends medium as low."
fn describe_entry(entry: &Entry) -> String {
    let mut sent_as_asked = Vec::new();
    let mut clamps = Vec::new();
    for (effort, sent) in entry.mapping.iter() {
        if effort == sent {
            sent_as_asked.push(effort);
        } else {
            clamps.push(format!("{effort} as {sent}"));
        }
    }

    let routing = Routing::of_entry(entry);
    let mut text = format!("{} on {}", join(sent_as_asked), routing.without_tools.label());
    if routing.with_tools != routing.without_tools {
        text += &format!(", with tools on {}", routing.with_tools.label());
    }
    text += ".";
    if !clamps.is_empty() {
        text += &format!(" It sends {}.", join(clamps));
    }
    text
}
