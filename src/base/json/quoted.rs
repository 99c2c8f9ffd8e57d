//! Finds where a quoted token ends, in text that was meant to be JSON.
//!
//! JSON has only the *straight* quote `"`, but a word processor may have made any quote *curly*. A token that
//! opens with a straight quote can therefore end in three ways:
//!
//! | Text                | The token         | It ends at                                           |
//! | ------------------- | ----------------- | ---------------------------------------------------- |
//! | `"say “hi”, Ann",`  | `"say “hi”, Ann"` | the straight quote, since a comma follows that       |
//! | `"low”, "high"`     | `"low”`           | the curly quote, since the straight one opens `high` |
//! | `"low`              | `"low`            | the end of the line                                  |
//!
//! All offsets count bytes from the start of the whole text.

/// Finds the ends of the quoted tokens of one text. It must be asked about them in order.
#[derive(Default)]
pub(super) struct QuoteScanner {
    /// Where the latest look ahead for a straight quote stopped. A token that starts before this doesn't look
    /// again, which keeps the work linear on a long line with many strings that end in a curly quote.
    looked_ahead_until: usize,
}

/// Where a search for a quote stopped.
enum Stop {
    /// At a quote. `end` is the offset just after it.
    Quote { quote: char, end: usize },
    /// At a line break or the end of the text, which is at this offset.
    LineEnd(usize),
}

impl QuoteScanner {
    /// The end of the token that begins at `start` with the quote `opening`.
    pub fn token_end(&mut self, text: &str, start: usize, opening: char) -> usize {
        let content_start = start + opening.len_utf8();
        let (closing, end) =
            match find_quote(text, content_start, |c, end| can_close(opening, c, &text[end..])) {
                Stop::Quote { quote, end } => (quote, end),
                Stop::LineEnd(line_end) => return line_end,
            };

        let may_be_quote_inside_content = opening == '"' && closing != '"';
        let was_searched_already = start < self.looked_ahead_until;
        if may_be_quote_inside_content && !was_searched_already {
            return self.look_ahead_for_straight_end(text, end).unwrap_or(end);
        }
        end
    }

    /// The end of the line's next straight quote, if that stands where a value can end.
    fn look_ahead_for_straight_end(&mut self, text: &str, curly_end: usize) -> Option<usize> {
        match find_quote(text, curly_end, |c, _| c == '"') {
            Stop::Quote { quote, end } => {
                self.looked_ahead_until = end - quote.len_utf8();
                can_follow_value(&text[end..]).then_some(end)
            }
            Stop::LineEnd(line_end) => {
                self.looked_ahead_until = line_end;
                None
            }
        }
    }
}

/// Searches the rest of the line for a quote that isn't escaped. `is_wanted` gets each character and its end.
fn find_quote(text: &str, from: usize, is_wanted: impl Fn(char, usize) -> bool) -> Stop {
    let mut chars = text[from..].char_indices().peekable();
    while let Some((distance, c)) = chars.next() {
        let offset = from + distance;
        let end = offset + c.len_utf8();
        if matches!(c, '\r' | '\n') {
            return Stop::LineEnd(offset);
        }
        if c == '\\' {
            // An escaped character can't end the token, but a line break always does.
            chars.next_if(|(_, escaped)| !matches!(escaped, '\r' | '\n'));
        } else if is_wanted(c, end) {
            return Stop::Quote { quote: c, end };
        }
    }
    Stop::LineEnd(text.len())
}

/// Whether `c`, which has the text `after` behind it, can close a token that began with `opening`.
fn can_close(opening: char, c: char, after: &str) -> bool {
    match opening {
        '"' => c == '"' || (matches!(c, '”' | '“') && can_follow_value(after)),
        '“' | '”' | '„' => matches!(c, '“' | '”' | '"'),
        '\'' | '‘' | '’' => matches!(c, '\'' | '‘' | '’'),
        _ => false,
    }
}

/// Whether `rest` starts as the text after a value does: with a mark, a line break or the end of the text.
fn can_follow_value(rest: &str) -> bool {
    let next = rest.trim_start_matches([' ', '\t']).chars().next();
    next.is_none_or(|c| is_mark(c) || matches!(c, '\r' | '\n'))
}

/// Whether `c` is one of JSON's punctuation marks.
pub(super) fn is_mark(c: char) -> bool {
    matches!(c, '{' | '}' | '[' | ']' | ':' | ',')
}
