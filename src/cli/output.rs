//! What a command prints, and its exit status. Text is taken as [`Shown`], the type of text whose secrets are
//! masked, so that no command can print a key by accident.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;
use std::sync::LazyLock;

use annotate_snippets::{Group, Renderer};
use anstream::{AutoStream, ColorChoice};
use serde::Serialize;
use serde_json::{Value, json};

use crate::base::error::ErrorMessage;
use crate::base::redact::{Show, Shown};
use crate::base::report::{Block, Markup, write_blocks};
use crate::upstream::eigent::Rules;

/// A command's exit status. A greater one is worse, so `max` combines several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Nothing is wrong.
    Clean = 0,
    /// The command ran and found something, such as an error in a catalog or a change that needs approval.
    Finding = 1,
    /// The command couldn't answer, for example because a file can't be read.
    CouldNotRun = 2,
}

impl Status {
    pub fn finding_if(has_finding: bool) -> Self {
        if has_finding { Self::Finding } else { Self::Clean }
    }

    pub fn exit_code(self) -> ExitCode {
        ExitCode::from(self as u8)
    }
}

/// A command's exit status, or why it couldn't run.
pub type CommandResult = Result<Status, ErrorMessage>;

/// Whether anybody still reads standard output. In `modelcap ... | head`, the reader goes away early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pipe {
    Open,
    Closed,
}

/// Standard output. It is gathered until [`Self::flush`], so that a closed pipe can't change the verdict.
#[derive(Default)]
pub struct Output {
    buffer: String,
}

impl Output {
    /// Adds text without a line break.
    pub fn text(&mut self, text: &Shown) {
        self.buffer.push_str(text);
    }

    pub fn line(&mut self, line: &Shown) {
        self.buffer.push_str(line);
        self.buffer.push('\n');
    }

    pub fn empty_line(&mut self) {
        self.buffer.push('\n');
    }

    pub fn blocks(&mut self, blocks: &[Block], markup: Markup) {
        self.text(&write_blocks(blocks, markup));
    }

    /// Adds one line of JSON, with its strings masked. A struct's keys come in the order of its fields.
    pub fn json(&mut self, answer: &impl Serialize) {
        self.json_value(&json!(answer));
    }

    /// Like [`Self::json`], but saves copying an answer that is a `Value` already.
    pub fn json_value(&mut self, answer: &Value) {
        self.line(&Shown::report_json(answer));
    }

    /// Draws a source excerpt, in colour if the terminal takes it.
    ///
    /// Colour codes can't pass through [`Shown`], so the caller has to mask each piece of the excerpt.
    pub fn excerpt(&mut self, excerpt: Group, width: usize) {
        static USES_COLOUR: LazyLock<bool> =
            LazyLock::new(|| AutoStream::choice(&std::io::stdout()) != ColorChoice::Never);

        let renderer = if *USES_COLOUR { Renderer::styled() } else { Renderer::plain() };
        self.buffer.push_str(&renderer.term_width(width).render(&[excerpt]));
        self.buffer.push_str("\n\n");
    }

    /// Writes out what has been gathered.
    pub fn flush(&mut self) -> Result<Pipe, ErrorMessage> {
        let text = std::mem::take(&mut self.buffer);
        print_unmasked(&text)
    }
}

/// Writes to standard output at once. The text must be masked already, or hold nothing of the user's.
pub fn print_unmasked(text: &str) -> Result<Pipe, ErrorMessage> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(Pipe::Open),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(Pipe::Closed),
        Err(error) => Err(format!("can't write the output: {error}").into()),
    }
}

/// Writes an error or a notice to standard error at once, as one masked line.
pub fn print_stderr(message: impl Show) {
    // If standard error can't be written, there is nowhere left to say so.
    let _ = writeln!(std::io::stderr(), "modelcap: {}", message.shown().on_one_line());
}

/// Prints the warning that comes with a release's rules, if they have one.
pub fn print_caveat(rules: &Rules) {
    if let Some(caveat) = rules.caveat() {
        print_stderr(caveat);
    }
}
