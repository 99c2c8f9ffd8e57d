//! Setting one variable in a `.env`, and taking that back. The file holds keys, so no other byte changes.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::dotenv::{self, Dotenv, Variables};

/// Eigent's window writes the lines between these two anew whenever an integration is set up.
const BLOCK_START: &str = "# === MCP INTEGRATION ENV START ===";
const BLOCK_END: &str = "# === MCP INTEGRATION ENV END ===";

/// What takes an edit back. It holds nothing of another line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EnvUndo {
    /// The value as it was written, with its quotes.
    Value(String),
    RemoveLine {
        /// The line before it had no line break of its own.
        with_break: bool,
    },
}

pub struct EnvFile<'a> {
    text: &'a str,
    key: &'a str,
    environment: &'a Variables,
    parsed: Dotenv,
}

impl<'a> EnvFile<'a> {
    pub fn new(text: &'a str, key: &'a str, environment: &'a Variables) -> Self {
        Self { text, key, environment, parsed: Dotenv::parse(text, environment) }
    }

    pub fn value(&self) -> Option<&str> {
        Some(&self.parsed.get(self.key)?.value.text)
    }

    /// The line of the assignment that counts, with its break, and its value. `None` if that runs over several lines.
    fn spans(&self) -> Option<(Range<usize>, Range<usize>)> {
        let set = self.parsed.get(self.key).filter(|set| !set.written.contains('\n'))?;
        let bytes = self.text.as_bytes();
        let is_break =
            |at: &usize| bytes[*at] == b'\n' || bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
        let mut starts = [0]
            .into_iter()
            .chain((0..bytes.len()).filter(is_break).map(|at| at + 1))
            .skip(set.line - 1);
        let line = starts.next()?..starts.next().unwrap_or(bytes.len());
        let after_sign = self.text[line.clone()].trim_end_matches(['\r', '\n']).len() + line.start;
        let rest = self.text[line.start..after_sign]
            .split_once('=')?
            .1
            .trim_start_matches(dotenv::is_space);
        let start = after_sign - rest.len();
        Some((line, start..start + set.written.len() + 2 * usize::from(rest.starts_with(['"', '\'']))))
    }

    fn spliced(&self, span: Range<usize>, new: &str) -> Option<String> {
        Some([self.text.get(..span.start)?, new, self.text.get(span.end..)?].concat())
    }

    /// Read back as Eigent would, since a stray quote or a `${…}` elsewhere can make one line change another.
    fn keeps_the_rest(&self, text: &str) -> Option<Dotenv> {
        Some(Dotenv::parse(text, self.environment))
            .filter(|after| after.agrees_but_for(&self.parsed, self.key))
    }

    /// Where Eigent's block is. One that has no end takes in all that follows.
    fn block(&self) -> Option<Range<usize>> {
        let find = |marker: &str, from: usize| {
            let mut offset = from;
            for line in self.text[from..].split_inclusive('\n') {
                if line.trim_start_matches('\u{feff}').trim() == marker {
                    return Some(offset);
                }
                offset += line.len();
            }
            None
        };
        let start = find(BLOCK_START, 0)?;
        Some(start..find(BLOCK_END, start).unwrap_or(usize::MAX))
    }

    fn is_set_in_block(&self) -> bool {
        self.spans()
            .zip(self.block())
            .is_some_and(|((line, _), block)| block.contains(&line.start))
    }

    /// `None` if no line can give it this value and leave the other variables as they are.
    pub fn with(&self, value: &str) -> Option<(String, EnvUndo)> {
        let line_break = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let line = dotenv::line(self.key, value) + line_break;
        let in_place = self.spans().and_then(|(_, span)| {
            let old = self.text.get(span.clone())?.to_owned();
            Some((self.spliced(span, &dotenv::literal(value))?, EnvUndo::Value(old)))
        });
        let with_break = !self.text.is_empty() && !self.text.ends_with(['\n', '\r']);
        let at_end = [self.text, if with_break { line_break } else { "" }, &line].concat();
        let before_block = self.block().and_then(|block| {
            Some((self.spliced(block.start..block.start, &line)?, EnvUndo::RemoveLine { with_break: false }))
        });
        let mut edits = Vec::from_iter(in_place);
        edits.push((at_end, EnvUndo::RemoveLine { with_break }));
        edits.extend(before_block);
        edits.retain(|(text, _)| {
            self.keeps_the_rest(text)
                .is_some_and(|after| after.get(self.key).is_some_and(|set| set.value.text == value))
        });
        edits
            .into_iter()
            .min_by_key(|(text, _)| EnvFile::new(text, self.key, self.environment).is_set_in_block())
    }

    /// The text with the same value set outside Eigent's block. `None` unless it is inside now, and can be.
    pub fn set_outside_block(&self) -> Option<String> {
        let (line, _) = self.spans()?;
        if !self.is_set_in_block() {
            return None;
        }
        let without = self.spliced(line, "")?;
        self.keeps_the_rest(&without)?;
        let (text, _) = EnvFile::new(&without, self.key, self.environment).with(self.value()?)?;
        let is_outside = !EnvFile::new(&text, self.key, self.environment).is_set_in_block();
        is_outside.then_some(text)
    }

    /// Whatever else has been written to the file since stays.
    pub fn undone(&self, undo: &EnvUndo) -> Option<String> {
        let (line, value) = self.spans()?;
        let text = match undo {
            EnvUndo::Value(old) => self.spliced(value, old)?,
            EnvUndo::RemoveLine { with_break: true } if line.end == self.text.len() => {
                let before = &self.text[..line.start];
                before
                    .strip_suffix("\r\n")
                    .or(before.strip_suffix('\n'))
                    .unwrap_or(before)
                    .to_owned()
            }
            EnvUndo::RemoveLine { .. } => self.spliced(line, "")?,
        };
        self.keeps_the_rest(&text).map(|_| text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_any_file_only_the_one_variable_changes_and_undo_brings_back_every_byte() {
        let parts = [
            "K=",
            "K=",
            "export K = ",
            "'K'=",
            "A=",
            "B=",
            "K",
            "old",
            "é",
            "'",
            "\"",
            "'a b'",
            "\"a\\\"\"",
            " # note",
            "#",
            " ",
            "${A}",
            "${K}",
            "\\",
            "\n",
            "\n",
            "\n",
            "\r\n",
            "\r",
            "\u{feff}",
            "\u{a0}",
            "# === MCP INTEGRATION ENV START ===\n",
            "# === MCP INTEGRATION ENV END ===\n",
            "=",
        ];
        let (environment, mut changed, mut all) = (Variables::default(), 0, 0);
        for seed in crate::cases(5000) {
            let mut random = fastrand::Rng::with_seed(seed);
            let text: String = (0..random.usize(..14)).map(|_| random.choice(parts).unwrap()).collect();
            let path = random
                .choice(["/home/ada/m.json", "/Users/Ada O'Neil/m.json", r"C:\Users\n\m.json"])
                .unwrap();
            all += 1;
            let before = EnvFile::new(&text, "K", &environment);
            let Some((edited, undo)) = before.with(path) else {
                assert!(text.contains(['\'', '"']) || text.contains("${K}"), "{text:?}");
                continue;
            };
            changed += 1;
            let after = EnvFile::new(&edited, "K", &environment);
            assert_eq!(after.value(), Some(path), "{text:?}");
            for name in ["A", "B", "\u{feff}A", "\u{feff}K"] {
                let value = |file: &EnvFile| file.parsed.get(name).map(|set| set.value.text.clone());
                assert_eq!(value(&before), value(&after), "{text:?}");
            }
            assert_eq!(after.undone(&undo).as_ref(), Some(&text), "{edited:?}");
        }
        assert!(changed * 10 > all * 9, "{changed} of {all}");
    }
}
