//! Why text is not JSON, in terms of what its author did, with the repair where one is evident.

use std::ops::Range;

use super::lex::is_quote;
use super::{Node, Splice, Token, TokenKind, is_crowded, line_end, line_start, tokens};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Empty,
    Crowded,
    TrailingComma,
    MissingComma,
    Comment,
    Fence,
    CurlyQuotes,
    SingleQuotes,
    UnquotedKey,
    PythonLiteral,
    OddSpace,
    /// The start of one of git's conflicts.
    Conflict,
    /// A marker of a conflict that has no start.
    LeftOverMarker,
    /// The parser's own reason, which never quotes the text.
    Other(String),
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    pub span: Range<usize>,
    pub repair: Option<Splice>,
}

impl Fault {
    pub fn message(&self) -> &str {
        match &self.kind {
            FaultKind::Empty => "There is no JSON here: the text is empty.",
            FaultKind::Crowded => {
                "This holds over 100,000 values of a few bytes each, which no catalog does. They aren't checked one by one."
            }
            FaultKind::TrailingComma => "A trailing comma. JSON allows none after the last item.",
            FaultKind::MissingComma => "A comma is missing after this.",
            FaultKind::Comment => "A comment. JSON allows none.",
            FaultKind::Fence => "A Markdown code fence, as a chat or a README puts around JSON.",
            FaultKind::CurlyQuotes => {
                "Curly quotes, as a word processor makes them. JSON needs straight ones."
            }
            FaultKind::SingleQuotes => "Single quotes. JSON needs double quotes.",
            FaultKind::UnquotedKey => "A key without quotes. JSON needs double quotes around it.",
            FaultKind::PythonLiteral => "Python's spelling. JSON writes true, false and null.",
            FaultKind::OddSpace => {
                "An invisible character, such as a no-break space, that JSON doesn't allow."
            }
            FaultKind::Conflict => {
                "A merge conflict: git has marked two versions here, and neither has been chosen."
            }
            FaultKind::LeftOverMarker => {
                "A marker is left over from a merge conflict. Check what stands around it, and delete its line."
            }
            FaultKind::Other(reason) => reason,
        }
    }
}

/// Every fault up to the first that has no repair. Past that one, tokens cannot be trusted.
pub fn faults(text: &str) -> Vec<Fault> {
    if text.trim().is_empty() {
        return vec![Fault { kind: FaultKind::Empty, span: 0..0, repair: None }];
    }
    if is_crowded(text) {
        return vec![Fault { kind: FaultKind::Crowded, span: 0..0, repair: None }];
    }
    let mut found = conflicts(text);
    if !found.is_empty() {
        return found;
    }
    found = slips(text);
    found.sort_by_key(|fault| fault.span.start);
    let repairs = || found.iter().filter_map(|fault| fault.repair.clone());
    let repaired = Splice::combined(text, repairs()).applied_to(text);
    let Err(error) = Node::parse(&repaired) else {
        return found;
    };

    let line = repaired.split_inclusive('\n').take(error.line().saturating_sub(1));
    let mut offset = (line.map(str::len).sum::<usize>() + error.column()).saturating_sub(1);
    for repair in repairs() {
        if repair.range.start <= offset {
            offset = (offset + repair.range.len())
                .saturating_sub(repair.text.len())
                .max(repair.range.start);
        }
    }
    let start = text.floor_char_boundary(if error.is_eof() { text.trim_end().len() - 1 } else { offset });
    found.retain(|fault| fault.span.end <= start);
    let span = start..text.ceil_char_boundary(start + 1);
    found.push(Fault { kind: FaultKind::Other(reason(&error, &text[start..])), span, repair: None });
    found
}

/// Broken text as its author meant it, if every fault has a repair.
pub fn repaired(text: &str) -> Option<String> {
    let repairs: Option<Vec<_>> = faults(text).into_iter().map(|fault| fault.repair).collect();
    Some(Splice::combined(text, repairs?).applied_to(text))
}

/// Two versions stand side by side in such a text, so its other faults say nothing.
fn conflicts(text: &str) -> Vec<Fault> {
    let mut is_inside = false;
    let fault = |token: Token| {
        let TokenKind::ConflictMarker(sign) = token.kind else { return None };
        let kind = if sign == '<' {
            Some(FaultKind::Conflict)
        } else {
            (!is_inside).then_some(FaultKind::LeftOverMarker)
        };
        is_inside = sign != '>';
        Some(Fault { kind: kind?, span: token.span, repair: None })
    };
    tokens(text).filter_map(fault).collect()
}

fn reason(error: &serde_json::Error, rest: &str) -> String {
    let full = error.to_string();
    let said = full.split(" at line ").next().unwrap_or_default();
    let plain = match said {
        _ if error.is_eof() => "The text ends too early: a bracket or a quote is never closed.",
        _ if rest.starts_with("NaN") || rest.starts_with("Infinity") => {
            "NaN and Infinity aren't JSON numbers."
        }
        _ if said.starts_with("control character") => {
            "A tab or a line break stands inside quotes. Is a closing quote missing?"
        }
        "trailing characters" => "More text follows the closing bracket. A file holds one JSON value.",
        "invalid escape" => "A backslash starts no known escape. Write two for a backslash itself.",
        "expected value" | "expected ident" => "A value is expected here. Text needs double quotes.",
        "key must be a string" => "A key in double quotes is expected here.",
        _ => return format!("This isn't JSON: {said}."),
    };
    plain.to_owned()
}

fn slips(text: &str) -> Vec<Fault> {
    let mut found = Vec::new();
    let mut add = |kind, span: &Range<usize>, repair| {
        found.push(Fault { kind, span: span.clone(), repair: Some(repair) });
    };
    let (mut previous, mut before_previous): (Option<Token>, _) = (None, None);
    let mut depth = 0_usize;
    for token in tokens(text) {
        let (span, written) = (&token.span, &text[token.span.clone()]);
        match token.kind {
            TokenKind::Comment => {
                add(FaultKind::Comment, span, Splice::new(comment_with_its_space(text, span), ""));
                continue;
            }
            TokenKind::Word if written.starts_with("```") => {
                add(FaultKind::Fence, span, Splice::new(comment_with_its_space(text, span), ""));
                continue;
            }
            TokenKind::OddSpace => {
                add(FaultKind::OddSpace, span, Splice::new(span.clone(), " "));
                continue;
            }
            TokenKind::Quoted => {
                if let Some((kind, straight)) = requoted(written) {
                    add(kind, span, Splice::new(span.clone(), straight));
                }
            }
            TokenKind::Word => {
                let literals = [("True", "true"), ("False", "false"), ("None", "null")];
                if let Some((_, json)) = literals.iter().find(|(python, _)| *python == written) {
                    add(FaultKind::PythonLiteral, span, Splice::new(span.clone(), *json));
                }
            }
            TokenKind::Mark(_) | TokenKind::ConflictMarker(_) => {}
        }
        if let Some(Token { kind, span: last }) = &previous {
            use TokenKind::{Mark, Quoted, Word};
            match (*kind, token.kind) {
                (Mark(','), Mark('}' | ']')) => {
                    add(FaultKind::TrailingComma, last, Splice::new(last.clone(), ""))
                }
                (Word, Mark(':')) if matches!(before_previous, Some(Mark('{' | ','))) => {
                    let quoted = format!("\"{}\"", &text[last.clone()]);
                    add(FaultKind::UnquotedKey, last, Splice::new(last.clone(), quoted));
                }
                (Quoted | Word | Mark('}' | ']'), Quoted | Mark('{'))
                    if depth > 0
                        && last.end < span.start
                        && (*kind != Quoted || text[last.clone()].ends_with(is_quote)) =>
                {
                    add(FaultKind::MissingComma, last, Splice::new(last.end..last.end, ","));
                }
                _ => {}
            }
        }
        match token.kind {
            TokenKind::Mark('{' | '[') => depth += 1,
            TokenKind::Mark('}' | ']') => depth = depth.saturating_sub(1),
            _ => {}
        }
        before_previous = previous.replace(token).map(|token| token.kind);
    }
    found
}

/// A comment that has a line to itself takes the line with it.
fn comment_with_its_space(text: &str, span: &Range<usize>) -> Range<usize> {
    let start = text[..span.start].trim_end_matches([' ', '\t']).len();
    let alone = line_start(text, start, 1) == start && line_end(text, span.end, 2) == span.end;
    let line_break = ["\r\n", "\n"]
        .into_iter()
        .find(|ending| alone && text[span.end..].starts_with(ending));
    start..span.end + line_break.map_or(0, str::len)
}

fn requoted(written: &str) -> Option<(FaultKind, String)> {
    let mut chars = written.chars();
    let kind = match (chars.next()?, chars.next_back().filter(|&c| is_quote(c))?) {
        ('"', '"' | '\'') => return None,
        ('\'', '\'') => FaultKind::SingleQuotes,
        _ => FaultKind::CurlyQuotes,
    };
    let mut straight = String::from('"');
    while let Some(c) = chars.next() {
        match c {
            '"' => straight += "\\\"",
            '\\' => match chars.next()? {
                '\'' => straight.push('\''),
                escaped => straight.extend(['\\', escaped]),
            },
            _ => straight.push(c),
        }
    }
    straight.push('"');
    Some((kind, straight))
}
