//! What a plan and its findings say to a person.

use super::findings::SecondTurn;
use super::overview::model_rows_block;
use super::reply::ReplyMeaning;
use super::{Level, NoFit, Probe, ProbeAnswer, ProbeColumn, ProbeVerdict, Stop, VerifyReport};
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup, Table, Tone};
use crate::base::text::{count, join};
use crate::upstream::eigent::{Effort, Entry, NO_CATALOGS, Transport};
use crate::upstream::wire::STORE_FIX;

const LEGEND: &str = "* marks what Eigent sends with this catalog. \
                      Accepted means that the request wasn't rejected, not that the effort had an effect.";

impl Stop {
    pub fn message(self) -> Shown {
        match self {
            Self::Cancelled => "The run was cancelled.".into(),
            Self::Unauthorized => "The run stopped when the endpoint denied access.".into(),
            Self::Fruitless => "The run stopped early, because its first requests all failed.".into(),
            Self::LongWait { seconds } => Shown::new(format!(
                "The run stopped, because the endpoint asks for a further wait of {seconds} s. Try again later."
            )),
            Self::NoNetworkCode => {
                "This build of Modelcap has no network code: it was made without the feature \
                                    `verify`. A dry run still lists the requests as curl commands."
                    .into()
            }
        }
    }
}

impl NoFit {
    fn message(self) -> &'static str {
        match self {
            Self::Unfinished => "No entry is proposed, since the run didn't finish.",
            Self::Contradiction => "No entry is proposed until its deployments agree.",
            Self::Unanswered => {
                "No entry is proposed, since it depends on requests that got no answer. Run Verify again."
            }
            Self::MayIgnoreEffort => {
                "No entry is proposed, since nothing shows that the endpoint reads the effort."
            }
            Self::NoEffortWorks => {
                "No entry is proposed: on the transports that it would use, no effort is known to \
                 work both with and without tools."
            }
        }
    }
}

/// "xhigh and max on Responses; low on Chat Completions with tools".
fn places(columns: &[ProbeColumn], probes: &[Probe]) -> String {
    let place = |&column: &ProbeColumn| {
        let levels: Vec<_> = probes
            .iter()
            .filter(|probe| probe.column == column)
            .map(|probe| probe.level.as_str())
            .collect();
        (!levels.is_empty()).then(|| format!("{} on {}", join(levels), column.label()))
    };
    columns.iter().filter_map(place).collect::<Vec<_>>().join("; ")
}

/// "low and high on Responses. It sends medium as low."
fn described(entry: &Entry) -> String {
    let (plain, tools) = (entry.transport(false, None), entry.transport(true, None));
    let route = if plain == tools {
        plain.label().to_owned()
    } else {
        format!("{}, with tools on {}", plain.label(), tools.label())
    };
    let (as_asked, clamped): (Vec<_>, Vec<_>) = entry.mapping.iter().partition(|(asked, sent)| asked == sent);
    let mut text = format!("{} on {route}.", join(as_asked.iter().map(|(asked, _)| asked)));
    if !clamped.is_empty() {
        text +=
            &format!(" It sends {}.", join(clamped.iter().map(|(asked, sent)| format!("{asked} as {sent}"))));
    }
    text
}

impl VerifyReport {
    pub fn headline(&self) -> Shown {
        let (conflicts, columns) = (self.conflicts(), self.plan.columns());
        Shown::new(match (self.fails(), &self.client_failure) {
            _ if !self.findings.has_learnt() => "Verify learned nothing.".to_owned(),
            (_, Some(reason)) => format!("With this catalog, Eigent fails before it sends. {reason}"),
            _ if let Some(probe) = self.findings.contradiction() => format!(
                "The answers contradict each other, as behind a load balancer whose deployments differ: {} is taken only some of the time.",
                places(&columns, &[probe])
            ),
            _ if self.refuses_tools() && !conflicts.is_empty() => {
                "The endpoint rejects tools for this model, and Eigent sends them with every task.".to_owned()
            }
            _ if !conflicts.is_empty() && !self.sends_an_effort() => {
                let columns = join(conflicts.iter().map(|probe| probe.column.label()));
                format!(
                    "Tasks fail today: the endpoint rejects what Eigent sends without an effort, on {columns}."
                )
            }
            _ if !conflicts.is_empty() => {
                format!("The endpoint rejects what Eigent would send: {}.", places(&columns, &conflicts))
            }

            _ if self.chains() == Some(false) => {
                "Every task would be lost after its first tool call: this server keeps no responses."
                    .to_owned()
            }
            (Some(true), _) => {
                "The endpoint doesn't serve this model where Eigent would send its tasks.".to_owned()
            }
            (None, _) if !self.findings.is_complete() => {
                "The run didn't finish, so it gives no verdict.".to_owned()
            }
            (None, _) if self.unsettled().is_empty() => {
                "It isn't settled whether a task gets past its first tool call.".to_owned()
            }
            (None, _) => format!(
                "Nothing that Eigent would send was rejected, but this isn't settled: {}.",
                places(&columns, &self.unsettled())
            ),
            _ if self.findings.ignores_effort() => {
                "The endpoint accepted a nonsense effort, so it may ignore the field.".to_owned()
            }
            _ if !self.sends_an_effort() => {
                "With this catalog, Eigent sends this model no effort. The endpoint accepts that.".to_owned()
            }
            _ => "The endpoint accepts all that Eigent would send.".to_owned(),
        })
    }

    /// Green only if Eigent sends efforts, and they were all accepted by an endpoint that reads them.
    pub fn tone(&self) -> Tone {
        match self.fails() {
            _ if !self.findings.has_ended => Tone::Neutral,
            Some(true) => Tone::Bad,
            Some(false) if !self.sends_an_effort() => Tone::Neutral,
            Some(false) if !self.findings.ignores_effort() => Tone::Good,
            _ => Tone::Warn,
        }
    }

    fn second_turn_note(&self) -> Option<Shown> {
        let lost = format!("With tools on Responses a task is lost, unless it has {STORE_FIX}.");
        Some(match self.findings.second_turn.as_ref()? {
            SecondTurn::Kept => "On Responses, the server remembered the first turn.".into(),
            SecondTurn::KeptLater => "On Responses, the server forgot the first turn once, and remembered it when asked again. If that is common, tasks will fail now and then.".into(),
            SecondTurn::Unconfirmed => "On Responses, no request was left to settle whether the first turn is kept. Run Verify again.".into(),
            SecondTurn::Refused(words) => {
                words.iter().fold(Shown::new(format!("On Responses, the second turn is rejected. {lost}")), |note, words| note + " It said: " + words)
            }
            SecondTurn::Forgotten([first, second]) => {
                Shown::new(format!("On Responses, the second turn is answered without the first: it had {second} input tokens after {first}. {lost}"))
            }
            SecondTurn::Uncounted if self.findings.chains(&self.plan).is_some() => return None,
            SecondTurn::Uncounted => "On Responses, the answers have no id or no count of input tokens, so nothing shows whether the first turn is kept.".into(),
            SecondTurn::Failed(answer) => Shown::from("The second turn on Responses got no answer. ") + &answer.advice(&self.plan),
        })
    }

    /// What becomes of the entry.
    pub fn conclusion(&self) -> Shown {
        let Some(entry) = &self.entry else {
            if self.needs_no_entry() {
                return Shown::from("It rejects every effort, so it needs no entry.")
                    + if self.claimed.is_some() { " Remove the one that it has." } else { "" };
            }
            return self.no_fit.map(NoFit::message).unwrap_or_default().into();
        };
        let mut text = match self.change() {
            Some(_) => format!("The entry that fits has {}", described(entry)),
            None if self.needs_store_off() => "The entry can stay as it is.".to_owned(),
            None => "The entry fits as it is, so nothing changes.".to_owned(),
        };
        if self.needs_store_off() {
            text += &format!(" Only Responses takes tools here, so it works only together with {STORE_FIX}.");
        }
        Shown::new(text)
    }

    pub(super) fn unsent_note(&self) -> Option<Shown> {
        let unsent = self.unsent();
        (!unsent.is_empty()).then(|| {
            Shown::new(format!("The deployment also takes {}, which the entry clamps.", join(unsent)))
        })
    }

    /// What qualifies the grid, and what to check for each kind of failure.
    pub fn notes(&self) -> Vec<Shown> {
        let findings = &self.findings;
        let mut notes = Vec::from_iter(findings.stopped.map(Stop::message));
        notes.extend(
            self.second_turn_note()
                .into_iter()
                .chain(self.nonsense_note())
                .chain(self.unsent_note()),
        );
        for transport in self.plan.target.transports().filter(|&transport| findings.lacks(transport)) {
            let is_default = transport == Transport::Chat && self.claimed.is_none();
            let effect = if is_default { " Without an entry Eigent uses it, so tasks fail." } else { "" };
            notes.push(Shown::new(format!(
                "The endpoint doesn't serve this model on {}.{effect}",
                transport.label()
            )));
        }
        let needs_a_note = |answer: &&ProbeAnswer| {
            match answer.reading {
                _ if answer.probe.level == Level::Nonsense => false,
                ReplyMeaning::OtherComplaint => true,
                // Where another effort passes, it isn't the field that is at fault, whatever the words.
                ReplyMeaning::EffortFieldRefused => findings.accepted(answer.probe.column).is_empty(),
                _ => findings.verdict_on(answer) == ProbeVerdict::Inconclusive,
            }
        };
        let mut rest: Vec<_> = findings.answers.iter().filter(needs_a_note).collect();
        while let Some(&first) = rest.first() {
            let before = rest.len();
            rest.retain(|answer| (answer.reading, answer.status) != (first.reading, first.status));
            let status = first.status.map(|status| format!(", HTTP {status}")).unwrap_or_default();
            let mut note =
                Shown::new(format!("{}{status}: ", count(before - rest.len(), "request", "requests")));
            note += &first.advice(&self.plan);
            notes.push(first.words.iter().fold(note, |note, words| note + " It said: " + words));
        }
        notes.extend((!self.rules.release().reads_catalogs).then(|| NO_CATALOGS.into()));
        notes
    }

    fn nonsense_note(&self) -> Option<Shown> {
        let answer = self.findings.nonsense()?;
        let asked = answer.probe.column;
        let is_untried = |&other: &Transport| {
            !self.findings.discerns(other)
                && self.findings.on(other).any(|answer| {
                    answer.reading == ReplyMeaning::Accepted && answer.probe.level != Level::NoEffort
                })
        };
        let place = asked.label();
        Some(Shown::new(match self.plan.target.transports().find(is_untried) {
            _ if self.findings.ignores_effort() => format!(
                "A nonsense effort was accepted on {place}. The endpoint may ignore the field, or a gateway may drop it, \
                 so what was accepted there shows no effort."
            ),
            Some(other) if other == asked.transport => format!(
                "The nonsense effort got no clear answer on {place}, so the endpoint may ignore the field there."
            ),
            Some(other) => {
                format!("A nonsense effort was turned away on {place}. It wasn't tried on {}.", other.label())
            }
            None => return None,
        }))
    }

    /// The rows of the grid.
    pub fn levels(&self) -> Vec<Level> {
        let mut levels = Vec::from(Effort::ALL.map(Level::Effort));
        let asked = self.findings.answers.iter().map(|answer| &answer.probe);
        if asked.chain(&self.claims).any(|probe| probe.level == Level::NoEffort) {
            levels.push(Level::NoEffort);
        }
        levels.push(Level::Nonsense);
        levels
    }

    /// A row for each level and a column for each way of asking.
    pub fn table(&self) -> Table {
        let columns = self.plan.columns();
        let levels = self.levels().into_iter();
        let cell = |probe: Probe| {
            let result = match self
                .findings
                .answer(probe)
                .map(|answer| (self.findings.verdict_on(answer), answer.status))
            {
                Some((verdict, Some(status))) if verdict != ProbeVerdict::Accepted => {
                    format!("{} ({status})", verdict.as_str())
                }
                Some((verdict, _)) => verdict.as_str().to_owned(),
                None => "not asked".to_owned(),
            };
            if self.claims.contains(&probe) { result + " *" } else { result }
        };
        let row = |level: Level| {
            let cells = columns.iter().map(move |&column| cell(Probe { column, level }));
            std::iter::once(level.as_str().to_owned()).chain(cells)
        };
        Table::new(std::iter::once("Effort".to_owned()).chain(columns.iter().map(|column| column.label())))
            .rows(levels.map(row))
    }

    /// Markdown is for a pull request. It leaves the host out, which may be private.
    pub fn blocks(&self, markup: Markup, date: jiff::civil::Date) -> Vec<Block> {
        let entry = |entry: &Entry| Shown::pretty_json(&entry.to_value());
        let grid = [Block::Table(self.table()), Block::line(LEGEND)];
        if markup == Markup::Text {
            let mut blocks = Vec::from_iter(grid.into_iter().filter(|_| self.findings.has_learnt()));
            blocks.push(Block::Lines([vec![self.headline()], self.notes()].concat()));
            let changed = self.change().map(entry);
            let ending = [self.conclusion()].into_iter().chain(changed);
            blocks.extend(
                (self.findings.has_learnt() && self.findings.is_complete())
                    .then(|| Block::Lines(ending.collect())),
            );
            blocks.extend(model_rows_block(&[self]));
            return blocks;
        }
        let target = &self.plan.target;
        let version = target
            .api_version
            .as_ref()
            .map(|version| format!(", API version {version}"))
            .unwrap_or_default();
        let mut blocks = vec![
            Block::Title(3, Shown::new(format!("{}, asked on {date}", target.scope()))),
            Block::line(self.headline()),
        ];
        blocks.extend(
            grid.into_iter()
                .chain([Block::List(self.notes()), Block::line(self.conclusion())]),
        );
        blocks.extend(self.entry.as_ref().map(|fitting| Block::code("json", entry(fitting))));

        blocks.extend(model_rows_block(&[self]));
        blocks.push(Block::line(format!(
            "Modelcap {}, for {}{version}.",
            env!("CARGO_PKG_VERSION"),
            self.rules
        )));
        blocks
    }
}
