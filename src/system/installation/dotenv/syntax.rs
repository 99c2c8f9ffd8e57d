//! Splits the text of a `.env` file into statements, by python-dotenv's grammar.
//!
//! A statement is a comment, or an optional `export`, a key, and an optional `=` with a value. A value in
//! quotes may run over several lines. After a mistake, the rest of that line is skipped and reading goes on.

/// One statement of a file.
pub enum Statement<'a> {
    Comment,
    /// A key with no `=` after it.
    KeyAlone(&'a str),
    Assignment {
        key: &'a str,
        literal: Literal<'a>,
    },
    Malformed,
}

/// A value as it stands in the file.
pub struct Literal<'a> {
    /// The text between the quotes, if there are any, with its escapes still in it.
    pub written: &'a str,
    quote: Option<char>,
}

impl Literal<'_> {
    /// The text with its backslash escapes replaced. A backslash that starts no escape stays.
    pub fn unescaped(&self) -> String {
        let Some(quote) = self.quote else {
            return self.written.to_owned();
        };

        let mut text = String::new();
        let mut characters = self.written.chars().peekable();
        while let Some(character) = characters.next() {
            if character == '\\'
                && let Some(&next) = characters.peek()
                && let Some(meaning) = escape_meaning(next, quote)
            {
                text.push(meaning);
                characters.next();
            } else {
                text.push(character);
            }
        }
        text
    }
}

/// What a backslash followed by `character` means inside the given quotes. `None` if that isn't an escape.
fn escape_meaning(character: char, quote: char) -> Option<char> {
    if character == '\\' || character == '\'' {
        return Some(character);
    }
    if quote != '"' {
        return None;
    }
    match character {
        '"' => Some('"'),
        'a' => Some('\x07'),
        'b' => Some('\x08'),
        'f' => Some('\x0c'),
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        'v' => Some('\x0b'),
        _ => None,
    }
}

/// Whether Python takes a character for white space. Unlike Rust, it counts the four separator controls too.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || ('\u{1c}'..='\u{1f}').contains(&character)
}

/// Whether a character is white space within a line.
fn is_blank(character: char) -> bool {
    is_space(character) && character != '\n'
}

/// Reads statements from a text whose line breaks are all `\n`.
///
/// The `read_` methods return `None` at a mistake, and leave the reader where the mistake is.
pub struct StatementReader<'a> {
    /// The text that is still to be read.
    rest: &'a str,
    /// The number of the line on which `rest` starts.
    line: usize,
}

impl<'a> StatementReader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    /// Returns the number of the line on which the next statement starts, and that statement.
    pub fn next_statement(&mut self) -> Option<(usize, Statement<'a>)> {
        self.take_while(is_space);
        if self.rest.is_empty() {
            return None;
        }

        let line = self.line;
        let statement = self.read_statement().unwrap_or(Statement::Malformed);
        self.take_rest_of_line();
        Some((line, statement))
    }

    fn read_statement(&mut self) -> Option<Statement<'a>> {
        if let Some(after_export) = self.rest.strip_prefix("export")
            && after_export.starts_with(is_blank)
        {
            self.take("export".len());
            self.take_while(is_blank);
        }
        if self.rest.starts_with('#') {
            return Some(Statement::Comment);
        }

        let key = self.read_key()?;
        self.take_while(is_blank);
        let statement = if self.rest.starts_with('=') {
            self.take("=".len());
            self.take_while(is_blank);
            Statement::Assignment { key, literal: self.read_literal()? }
        } else {
            Statement::KeyAlone(key)
        };

        // Only a comment may follow on the same line.
        self.take_while(is_blank);
        let is_at_end = self.rest.is_empty() || self.rest.starts_with(['#', '\n']);
        if is_at_end { Some(statement) } else { None }
    }

    /// Reads a key, which may be in single quotes and must not be empty.
    fn read_key(&mut self) -> Option<&'a str> {
        if let Some(after_quote) = self.rest.strip_prefix('\'') {
            let key_bytes = after_quote.find('\'')?;
            if key_bytes == 0 {
                return None;
            }
            return Some(self.take_quoted(key_bytes));
        }

        let key = self.take_while(|c| !is_space(c) && c != '=' && c != '#');
        if key.is_empty() { None } else { Some(key) }
    }

    fn read_literal(&mut self) -> Option<Literal<'a>> {
        if let Some(quote @ ('\'' | '"')) = self.rest.chars().next() {
            let inner_bytes = find_closing_quote(&self.rest[1..], quote)?;
            return Some(Literal { written: self.take_quoted(inner_bytes), quote: Some(quote) });
        }

        let written = without_comment(self.take_rest_of_line()).trim_end_matches(is_space);
        Some(Literal { written, quote: None })
    }

    /// Takes an opening quote, `inner_bytes` of text and a closing quote, and returns the text.
    fn take_quoted(&mut self, inner_bytes: usize) -> &'a str {
        self.take(1);
        let inner = self.take(inner_bytes);
        self.take(1);
        inner
    }

    fn take_rest_of_line(&mut self) -> &'a str {
        self.take_while(|c| c != '\n')
    }

    fn take_while(&mut self, predicate: impl Fn(char) -> bool) -> &'a str {
        let bytes = self.rest.find(|c| !predicate(c)).unwrap_or(self.rest.len());
        self.take(bytes)
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.line += taken.matches('\n').count();
        taken
    }
}

/// The byte offset of the closing quote, in the text that follows an opening quote.
///
/// Any backslash before a quote escapes it, even a doubled one. If every quote is escaped, the
/// last one closes.
fn find_closing_quote(text: &str, quote: char) -> Option<usize> {
    for (offset, _) in text.match_indices(quote) {
        if !text[..offset].ends_with('\\') {
            return Some(offset);
        }
    }
    text.rfind(quote)
}

/// Cuts an unquoted value at the first `#` that follows white space.
fn without_comment(text: &str) -> &str {
    for (offset, _) in text.match_indices('#') {
        let before = &text[..offset];
        if before.ends_with(is_space) {
            return before;
        }
    }
    text
}
