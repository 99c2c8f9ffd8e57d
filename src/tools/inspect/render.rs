//! An answer's sections as plain text, Markdown and JSON.

use serde_json::{Value, json};

use super::answer::Answer;
use super::command::Files;
use super::section::{Section, Topic};
use crate::base::redact::Shown;
use crate::base::report::{Block, Fact, Markup, Tone, written};
use crate::upstream::deuz::Handling;
use crate::upstream::wire::{ProviderResult, Stage};

impl Answer {
    pub fn written(&self, markup: Markup) -> Shown {
        written(&self.blocks(self.sections(), markup), markup)
    }

    /// One screen: the headline, where each effort ends, and what is unusual.
    pub fn brief(&self) -> Shown {
        let way = &self.eigent.way;
        let stages = Stage::ALL
            .iter()
            .zip(&way.captions)
            .map(|(stage, caption)| Fact::labelled(stage.label(), caption.clone()));
        let lanes = way.lanes.iter().map(|lane| {
            Shown::new(format!(
                "{} {:6} {}",
                if Some(lane.asked) == self.lane() { ">" } else { " " },
                lane.asked.as_str(),
                lane.predicate
            ))
        });
        let of = |topic| self.section(topic).into_iter().flat_map(|section| section.blocks);
        let head = [self.headline()].into_iter().chain(self.warning()).chain([
            self.subject(),
            self.runs(),
            self.release(),
        ]);
        let guesses = self
            .near_misses
            .iter()
            .map(|miss| Shown::name(&miss.platform) + "/" + &Shown::name(&miss.model));
        let mut blocks = vec![
            Block::Summary(head.collect()),
            Block::Lines(lanes.collect()),
            Block::Facts(stages.collect()),
            Block::Notes(self.unusual()),
        ];
        blocks.extend(
            (!self.near_misses.is_empty())
                .then(|| Block::line(Shown::from("Did you mean ") + &Shown::join(guesses, " or ") + "?")),
        );
        blocks.extend(of(Topic::Wire).filter(|block| matches!(block, Block::Verbatim(..))));
        blocks.extend(
            self.eigent
                .trip
                .error()
                .map(|error| Block::line(Shown::from("The error: ") + &Shown::new(error))),
        );
        // What Deuz leaves out, Eigent still sends.
        let drops = matches!(self.deuz.profile.sampling.handling, Handling::Stripped)
            && self.deuz.is_known()
            && self.warning().is_none()
            && self.eigent.trip.own_doubt().is_none();
        let sends = ["temperature", "top_p"].iter().any(|key| {
            self.eigent.agent_config.contains_key(*key)
                && self
                    .eigent
                    .trip
                    .request()
                    .is_some_and(|it| it.dropped.iter().all(|dropped| dropped != key))
        });
        blocks.push(Block::line(self.deuz_summary() + if drops && sends { ". It would leave out the sampling settings that Eigent sends, so the provider may reject those." } else { "." }));
        blocks.push(Block::line("--full shows every step, the request, the digest and Deuz's profile."));
        written(&blocks, Markup::Text)
    }

    /// For sharing: the verdict, what bears on it, and the command that gives the rest.
    pub fn to_short(&self, files: &Files, markup: Markup) -> Shown {
        let kept = |mut section: Section| {
            section.blocks.retain_mut(|block| match block {
                Block::Notes(notes) if section.topic == Topic::Wire && self.eigent.cure.is_none() => {
                    notes.retain(|note| note.tone != Tone::Plain);
                    !notes.is_empty()
                }
                Block::Facts(facts) if section.topic != Topic::Wire => {
                    facts.retain(|fact| ["code", "outcome", "claims"].contains(&fact.name.id));
                    !facts.is_empty()
                }
                Block::Json(..) => false,
                _ => true,
            });
            (!section.blocks.is_empty()).then_some(section)
        };
        let topics = [Topic::Differences, Topic::Wire, Topic::Rejection, Topic::Call, Topic::Model];
        let sections: Vec<_> = topics
            .into_iter()
            .filter_map(|topic| self.section(topic))
            .filter_map(kept)
            .collect();
        let mut blocks = self.blocks(sections, markup);
        blocks.push(closing(self.question.command(&[], files, &self.rules)));
        written(&blocks, markup)
    }

    /// Deuz's answer alone, for sharing: the call, its warnings and every clamp.
    pub fn deuz_written(&self) -> Shown {
        let topics = [Topic::Call, Topic::Warnings, Topic::Clamps, Topic::Caveats];
        let sections = topics.into_iter().filter_map(|topic| self.section(topic));
        let sections = sections.map(|section| Block::Section(section.topic.heading(), section.blocks));
        let blocks: Vec<_> = [Block::Summary(vec![self.deuz_subject()])]
            .into_iter()
            .chain(sections)
            .collect();
        written(&blocks, Markup::Text)
    }

    /// The model and the options of Deuz's call.
    pub fn deuz_subject(&self) -> Shown {
        let (options, mut parts) = (&self.deuz.options, Vec::new());
        parts.push(
            options
                .effort
                .map_or("no effort".to_owned(), |effort| format!("effort {effort}")),
        );
        parts.push(if options.tools { "with tools" } else { "without tools" }.to_owned());
        parts.extend(options.tool_choice.map(|choice| format!("toolChoice {choice}")));
        parts.extend(options.temperature.map(|value| format!("temperature {value}")));
        parts.extend(options.top_p.map(|value| format!("topP {value}")));
        Shown::name(&self.deuz.route.provider)
            + "/"
            + &Shown::name(&self.question.model)
            + ", "
            + &Shown::new(parts.join(", "))
    }

    fn blocks(&self, sections: Vec<Section>, markup: Markup) -> Vec<Block> {
        let subject = (markup == Markup::Text).then(|| self.subject());
        let summary = [self.headline()]
            .into_iter()
            .chain(self.warning())
            .chain(subject)
            .chain([self.runs(), self.release()])
            .chain(self.release_notes());
        let sections = sections
            .into_iter()
            .map(|section| Block::Section(section.topic.heading(), section.blocks));
        [Block::Title(2, self.subject()), Block::Summary(summary.collect())]
            .into_iter()
            .chain(sections)
            .collect()
    }

    /// Null if the provider gets no request.
    fn provider_json(&self) -> Value {
        let trip = &self.eigent.trip;
        let result = match trip.provider {
            None => return Value::Null,
            Some(ProviderResult::Works) => "works",
            Some(ProviderResult::Fails(_)) => "fails",
            Some(ProviderResult::NotKnown(_)) => "not_known",
        };
        json!({"result": result, "base": self.serving.base.as_ref().map(|base| &base.name), "reason": trip.provider_reason()})
    }

    /// Each engine's sections are under its id.
    pub fn to_json(&self) -> Value {
        let release = self.rules.release();
        let mut root = json!({
            "subject": self.subject(),
            "headline": self.headline(),
            "warning": self.warning(),
        "rejected": self.eigent.trip.fails_before_sending(),
            "outcome": self.eigent.trip.outcome(),
            "provider": self.provider_json(),
            "release": {"id": release, "label": release.label, "basis": self.rules.basis(), "notes": self.release_notes()},
        });
        for Section { topic, blocks } in self.sections() {
            let path = topic.engine().map(|engine| engine.name()).into_iter().chain([topic.name()]);
            *path.fold(&mut root, |object, name| &mut object[name.id]) =
                blocks.into_iter().flat_map(members).collect();
        }
        root
    }
}

/// The end of every shared answer.
pub(super) fn closing(command: Shown) -> Block {
    Block::Code { lead: Some("For the whole answer:".into()), language: "sh", text: command }
}

fn members(block: Block) -> Vec<(&'static str, Value)> {
    match block {
        Block::Notes(notes) => vec![("notes", notes.iter().map(|note| json!(note.text)).collect())],
        Block::Facts(facts) => {
            let claimed: Vec<_> =
                facts.iter().filter(|fact| fact.is_claimed).map(|fact| fact.name.id).collect();
            let claimed = (!claimed.is_empty()).then(|| ("claimed", json!(claimed)));
            facts
                .iter()
                .map(|fact| (fact.name.id, json!(fact.value)))
                .chain(claimed)
                .collect()
        }
        Block::Table(table) => {
            let object = |row: &Vec<Shown>| {
                Value::from_iter(table.ids.iter().zip(row).map(|(id, cell)| (*id, json!(cell))))
            };
            vec![("rows", table.rows.iter().map(object).collect())]
        }
        Block::Json(name, value) => vec![(name.id, value)],
        Block::Verbatim(name, line) => vec![(name.id, json!(line))],
        _ => Vec::new(),
    }
}
