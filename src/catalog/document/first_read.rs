//! Reading a text for the first time. Entries are parsed as they are met, and a large file from two places at once.

use std::ops::Range;

use super::outline::{FileKind, Outline};
use super::slot::{self, Slot};
use crate::base::json::Node;

/// Below this, starting a thread costs more than it saves.
const PARALLEL_BYTES: usize = 1 << 20;

/// After this many braces in a row that start no plain entry, the rest is unlikely to repay the search.
const MAX_MISSES: usize = 1000;

/// For a text that is not JSON, the error has the spans of the plain entries in it.
pub(super) fn read(text: &str, forced: Option<FileKind>) -> Result<(Outline, Vec<Slot>), Vec<Range<usize>>> {
    let middle = text.ceil_char_boundary(text.len() / 2);
    std::thread::scope(|scope| {
        let second_half = || plain_entries(text, middle..text.len()).collect::<Vec<_>>();
        let spawn = || std::thread::Builder::new().spawn_scoped(scope, second_half).ok();
        let mut helper = (text.len() >= PARALLEL_BYTES).then(spawn).flatten();
        let mut unread_end = if helper.is_some() { middle } else { text.len() };
        let (mut met, mut ahead) = (Vec::new(), Vec::new().into_iter().peekable());
        let found = Outline::read(text, forced, |rest| {
            if let Some(helper) = helper.take_if(|_| rest.start >= middle) {
                (ahead, unread_end) = (helper.join().unwrap_or_default().into_iter().peekable(), 0);
            }
            // The helper only guessed where entries start, so its work counts where the guess proves right.
            while ahead.next_if(|slot: &Slot| slot.span.start < rest.start).is_some() {}
            let slot = ahead.next_if(|slot| slot.span.start == rest.start).or_else(|| Slot::plain(rest))?;
            let length = slot.span.len();
            met.push(slot);
            Some(length)
        });
        if let Some((outline, nodes)) = found {
            return Ok((outline, slot::renew(met, &nodes)));
        }
        let unread = met.last().map_or(0, |slot| slot.span.end).min(unread_end)..unread_end;
        let mut spans: Vec<_> =
            met.into_iter().chain(plain_entries(text, unread)).chain(ahead).map(|slot| slot.span).collect();
        spans.extend(
            helper.into_iter().flat_map(|helper| helper.join().unwrap_or_default()).map(|slot| slot.span),
        );
        spans.dedup_by(|next, kept| next.start < kept.end);
        Err(spans)
    })
}

/// The plain entries that start in `part`, whatever stands between them.
fn plain_entries(text: &str, mut part: Range<usize>) -> impl Iterator<Item = Slot> {
    std::iter::from_fn(move || {
        let mut braces = text.get(part.clone())?.match_indices('{').take(MAX_MISSES);
        let slot = braces.find_map(|(at, _)| Slot::plain(Node::at(text, part.start + at..text.len())))?;
        part.start = slot.span.end;
        Some(slot)
    })
}

#[cfg(test)]
#[test]
fn a_large_file_reads_the_same_whatever_stands_at_its_middle() {
    let entry = |n: usize| {
        crate::upstream::eigent::Rules::newest().built_in().entries()[0]
            .renamed("azure", &format!("é{n:0200}"))
            .to_value()
    };
    let half: Vec<_> = (0..1000).map(|n| entry(n).to_string()).collect();
    let padding = " ".repeat(2000);
    let decoys = format!("[{padding}{}, {}]", entry(5000), entry(5001));
    for (odd, is_valid) in
        [(entry(5000).to_string(), true), (decoys, false), (format!("\"{padding}{{\""), false)]
    {
        let text = format!("{{\"models\": [{0}, {odd}, {0}]}}", half.join(","));
        let (_, slots) = read(&text, None).unwrap();
        assert!(text.len() > PARALLEL_BYTES && slots.len() == 2001);
        assert_eq!((&text[slots[1000].span.clone()], slots[1000].reading.is_plain), (odd.as_str(), is_valid));
        assert!(
            slots[..1000].iter().zip(&slots[1001..]).all(|(a, b)| a.reading.entry() == b.reading.entry())
        );
    }
}
