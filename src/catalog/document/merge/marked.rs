//! A merge as git leaves one: with markers around each conflict, so that either side of it is well-formed.

use std::borrow::Cow;

use super::outcome::{HOLE, Merge, MergeItem, MergePart, Side};

/// The width that git's markers have unless an attribute says otherwise.
const MARKER_WIDTH: usize = 7;

impl Merge {
    /// Both texts whole between markers, for when one of them cannot be read.
    pub fn marked_whole(ours: &str, theirs: &str) -> String {
        let mut out = MarkerWriter { text: String::new(), line_break: "\n", is_after_marker: false };
        out.conflict(ours, theirs);
        out.text
    }

    pub fn marked_text(&self) -> String {
        let frame = |side| {
            self.frame
                .as_ref()
                .and_then(|frame| self.side(frame, |_| side))
                .unwrap_or_default()
        };
        let frames = [Side::Mine, Side::Theirs].map(frame);
        let [ours, theirs] = frames
            .each_ref()
            .map(|frame| frame.split_once(HOLE).filter(|_| self.is_by_entry).unwrap_or((frame, "")));
        let is_crlf = [ours.0, ours.1, &self.opening].iter().any(|text| text.contains("\r\n"));
        let mut out = MarkerWriter {
            text: String::new(),
            line_break: if is_crlf { "\r\n" } else { "\n" },
            is_after_marker: false,
        };
        out.differing_lines(ours.0, theirs.0);
        self.write_items(&mut out);
        out.differing_lines(ours.1, theirs.1);
        out.text
    }

    fn entry<'a>(&'a self, item: &'a MergeItem, side: Side) -> Option<Cow<'a, str>> {
        self.side(&item.part, |_| side)
    }

    fn write_items(&self, out: &mut MarkerWriter) {
        // Up to the last entry that both sides have, a comma can go with the entry before it.
        let is_on_both = |item: &MergeItem| {
            self.entry(item, Side::Mine).is_some() && self.entry(item, Side::Theirs).is_some()
        };
        let (items, last) = self
            .items
            .split_at(self.items.iter().rposition(is_on_both).map_or(0, |at| at + 1));
        let mut space = &*self.opening;
        for (at, item) in items.iter().enumerate() {
            out.push(space);
            let gap = items.get(at + 1).map_or("", |next| &next.gap);
            let comma;
            (comma, space) = gap.split_at(gap.find(',').map_or(0, |at| at + 1));
            match &item.part {
                MergePart::Settled(text) => [text, comma].into_iter().for_each(|text| out.push(text)),
                _ => {
                    let [ours, theirs] = [Side::Mine, Side::Theirs].map(|which| {
                        self.entry(item, which).map_or(String::new(), |text| [&text, comma].concat())
                    });
                    out.conflict(&ours, &theirs);
                }
            }
        }
        if !last.is_empty() {
            let [ours, theirs] = [Side::Mine, Side::Theirs].map(|which| {
                let mut text = String::new();
                for (gap, entry) in last.iter().filter_map(|item| Some((&item.gap, self.entry(item, which)?)))
                {
                    text.extend([
                        if items.is_empty() && text.is_empty() { &self.opening } else { gap },
                        &*entry,
                    ]);
                }
                text
            });
            out.conflict(&ours, &theirs);
        }
        out.push(if self.items.is_empty() { &self.blank } else { &self.closing });
    }
}

struct MarkerWriter {
    text: String,
    line_break: &'static str,
    /// The closing marker has ended the line already.
    is_after_marker: bool,
}

impl MarkerWriter {
    fn push(&mut self, text: &str) {
        let rest = text
            .strip_prefix('\n')
            .or(text.strip_prefix("\r\n"))
            .filter(|_| self.is_after_marker);
        self.text += rest.unwrap_or(text);
        self.is_after_marker &= text.is_empty();
    }

    fn conflict(&mut self, ours: &str, theirs: &str) {
        let line_start = self.text.rfind('\n').map_or(0, |at| at + 1);
        // Indentation, or a brace that only one side follows with a comma, moves inside the markers.
        let lead = if matches!(self.text[line_start..].trim(), "" | "}") {
            self.text.split_off(line_start)
        } else {
            self.text += self.line_break;
            String::new()
        };
        for (sign, label, side) in [("<", " ours", ours), ("=", "", theirs), (">", " theirs", "")] {
            self.text.extend([&sign.repeat(MARKER_WIDTH), label, self.line_break]);
            let lines = [&lead, side].concat();
            if sign != ">" && !lines.trim().is_empty() {
                self.text
                    .extend([&*lines, if lines.ends_with('\n') { "" } else { self.line_break }]);
            }
        }
        self.is_after_marker = true;
    }

    /// Markers around the lines between those that both texts start and end with.
    fn differing_lines(&mut self, ours: &str, theirs: &str) {
        if ours == theirs {
            return self.push(ours);
        }
        let shared = |(a, b): (&str, &str)| (a == b).then_some(a.len());
        let head: usize = ours
            .split_inclusive('\n')
            .zip(theirs.split_inclusive('\n'))
            .map_while(shared)
            .sum();
        let ends = ours[head..]
            .split_inclusive('\n')
            .rev()
            .zip(theirs[head..].split_inclusive('\n').rev());
        let tail: usize = ends.map_while(shared).sum();
        self.push(&ours[..head]);
        self.conflict(&ours[head..ours.len() - tail], &theirs[head..theirs.len() - tail]);
        self.is_after_marker = tail == 0;
        self.push(&ours[ours.len() - tail..]);
    }
}
