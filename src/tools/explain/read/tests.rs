//! Every example and counter-example of `wordings.toml`.

use toml::{Table, Value};

use super::wordings::{COMPILED, SOURCE, Wordings};
use super::*;

/// What the text is read as, of the highest rank.
fn best(text: &str) -> Diagnosis {
    read(text)
        .into_iter()
        .map(|one| one.finding)
        .rev()
        .max_by_key(|finding| finding.rank)
        .unwrap_or_default()
}

#[test]
fn every_example_is_read_and_no_counter_example() {
    toml::from_str::<Wordings>(SOURCE).map(drop).unwrap();
    let (file, mut faults) = (SOURCE.parse::<Table>().unwrap(), Vec::new());
    let list = |row: &Value, key: &str| row.get(key).and_then(Value::as_array).cloned().unwrap_or_default();
    let mut expect = |text: &Value, cause: &Value, holds: &dyn Fn(&Diagnosis) -> bool| {
        let found = best(text.as_str().unwrap());
        if found.cause != cause.clone().try_into().unwrap() || !holds(&found) {
            faults.push(format!("{text} is {:?} {:?}, not {cause}", found.cause, found.detail));
        }
    };
    let nothing = Value::from("unrecognized");
    for row in ["wording", "notice"].iter().flat_map(|kind| file[*kind].as_array().unwrap()) {
        let (examples, counter_examples) = (list(row, "examples"), list(row, "not"));
        assert!(examples.len() + counter_examples.len() > 0, "{row}");
        let cause = row["means"].as_table().and_then(|means| means.values().next());
        let detail: Option<Detail> = row.get("detail").map(|detail| detail.clone().try_into().unwrap());
        let holds = |found: &Diagnosis| {
            !found.probable && detail.as_ref().is_none_or(|detail| *detail == found.detail)
        };
        examples
            .iter()
            .for_each(|it| expect(it.get(1).unwrap_or(it), cause.or(it.get(0)).unwrap(), &holds));
        counter_examples.iter().for_each(|text| expect(text, &nothing, &|_| true));
    }
    for row in file["topic"].as_array().unwrap() {
        let about = Detail::About(row["about"].clone().try_into().unwrap());
        list(row, "examples")
            .iter()
            .for_each(|text| expect(text, &nothing, &|found| found.detail == about));
    }
    for (cause, texts) in file["unseen"].as_table().unwrap() {
        let holds = |found: &Diagnosis| found.probable || found.cause == Cause::Unrecognized;
        texts
            .as_array()
            .unwrap()
            .iter()
            .for_each(|text| expect(text, &Value::from(&**cause), &holds));
    }
    assert!(faults.is_empty() && !COMPILED.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
