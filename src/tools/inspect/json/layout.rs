//! Builds the JSON objects for one answer and for a comparison of several. Keys are the ids of topics, facts
//! and columns, never their labels.
//!
//! An answer says what two *engines* do with one model: Eigent, and the TypeScript library Deuz. It is
//! divided into topics, each made of parts such as facts and tables. For example, the fact `sent` of Eigent's
//! topic `effort` is at `eigent.effort.sent`. `spell` gives the string that scripts get for a value.

use serde_json::{Map, Value, json};

use super::spelling::{spell, spell_compared};
use crate::base::redact::Shown;
use crate::tools::inspect::answer::Answer;
use crate::tools::inspect::part::{AnswerFact, AnswerTable, Part};
use crate::tools::inspect::section::Topic;
use crate::tools::inspect::side_by_side::{ComparedRow, SideBySide};
use crate::upstream::wire::ProviderResult;

impl Answer {
    /// The whole answer. A topic about one engine goes under that engine's key, as in `eigent.effort`, and a
    /// topic with nothing to say is left out.
    pub fn to_json(&self) -> Value {
        let release = self.rules.release();
        let mut root = json!({
            "subject": self.subject(),
            "headline": self.headline(),
            "warning": self.warning(),
            "rejected": self.eigent.simulation.fails_before_sending(),
            "outcome": self.eigent.simulation.outcome(),
            "provider": provider_json(self),
            "release": {
                "id": release,
                "label": release.label,
                "basis": self.rules.basis(),
                "notes": self.release_notes(),
            },
        });

        for topic in Topic::ALL {
            let parts = self.parts(topic);
            if parts.is_empty() {
                continue;
            }
            let parent = match topic.engine() {
                Some(engine) => &mut root[engine.name().id],
                None => &mut root,
            };
            parent[topic.name().id] = section_json(parts);
        }
        root
    }
}

/// What the provider does with the request, or null if it gets no request.
fn provider_json(answer: &Answer) -> Value {
    let simulation = &answer.eigent.simulation;
    let result = match simulation.provider_result {
        None => return Value::Null,
        Some(ProviderResult::Works) => "works",
        Some(ProviderResult::Fails(_)) => "fails",
        Some(ProviderResult::NotKnown(_)) => "not_known",
    };
    // The base is the model that really runs under the name that was asked about.
    let base = answer.serving.base.as_ref().map(|base| &base.name);
    json!({"result": result, "base": base, "reason": simulation.provider_reason()})
}

/// One object with all the parts of a topic.
fn section_json(parts: Vec<Part>) -> Value {
    let mut section = json!({});
    for part in parts {
        match part {
            Part::Notes(notes) => section["notes"] = notes.iter().map(|note| json!(note.text)).collect(),
            Part::Facts(facts) => add_facts(&mut section, &facts),
            Part::Table(table) => section["rows"] = rows_json(&table),
            Part::Json(name, value) => section[name.id] = value,
            Part::Verbatim(name, line) => section[name.id] = json!(line),
        }
    }
    section
}

/// Adds each fact under its id. `claimed`, if it is there, lists the ids of the facts that the user stated
/// for the model in place of Deuz's own.
fn add_facts(section: &mut Value, facts: &[AnswerFact]) {
    let mut claimed_ids = Vec::new();
    for fact in facts {
        section[fact.name.id] = json!(spell(&fact.value));
        if fact.is_claimed {
            claimed_ids.push(fact.name.id);
        }
    }
    if !claimed_ids.is_empty() {
        section["claimed"] = json!(claimed_ids);
    }
}

/// An array with one object for each row, whose keys are the columns' ids.
fn rows_json(table: &AnswerTable) -> Value {
    let mut rows = Vec::new();
    for row in &table.rows {
        let mut cells = Map::new();
        for (column, value) in table.columns.iter().zip(row) {
            cells.insert(column.id.to_owned(), json!(spell(value)));
        }
        rows.push(Value::Object(cells));
    }
    Value::Array(rows)
}

impl SideBySide {
    /// The whole comparison, including the rows that don't differ.
    pub fn to_json(&self) -> Value {
        let rows: Vec<Value> = self.rows.iter().map(compared_row_json).collect();
        json!({"release": self.release, "columns": self.headings, "rows": rows})
    }
}

fn compared_row_json(row: &ComparedRow) -> Value {
    let values: Vec<Shown> = row.facts.iter().map(|fact| spell_compared(fact.as_ref())).collect();
    // `row.differs` isn't used, because it compares the text that people see, which may be reworded.
    let differs = values.iter().any(|value| *value != values[0]);
    json!({
        "engine": row.topic.engine().map(|engine| engine.name().id),
        "section": row.topic.name().id,
        "fact": row.name.id,
        "values": values,
        "differs": differs,
    })
}
