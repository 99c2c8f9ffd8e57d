//! What a command prints, and how it ends. Text gets in only as [`Shown`].

use std::io::{ErrorKind, Write};
use std::sync::LazyLock;

use annotate_snippets::{Group, Renderer};
use serde_json::Value;

use crate::base::error::ErrorMessage;
use crate::base::redact::{Show, Shown};
use crate::base::report::{Block, Markup, written};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Clean = 0,
    Finding = 1,
    CouldNotRun = 2,
}

impl Status {
    pub fn finding_if(found: bool) -> Self {
        if found { Self::Finding } else { Self::Clean }
    }
}

/// A status, or why the command could not run.
pub type CommandResult = Result<Status, ErrorMessage>;

/// Standard output. It is gathered first, so that a closed pipe cannot change the verdict.
#[derive(Default)]
pub struct Output(String);

impl Output {
    pub fn text(&mut self, text: &Shown) {
        self.0 += text;
    }

    pub fn line(&mut self, line: &Shown) {
        self.0.extend([line, "\n"]);
    }

    pub fn blocks(&mut self, blocks: &[Block], markup: Markup) {
        self.text(&written(blocks, markup));
    }

    pub fn json(&mut self, value: &Value) {
        self.line(&Shown::json(value));
    }

    /// Colour cannot pass through [`Shown`], so an excerpt is masked piece by piece and drawn here.
    pub fn excerpt(&mut self, group: Group, width: usize) {
        static IS_PLAIN: LazyLock<bool> = LazyLock::new(|| {
            anstream::AutoStream::choice(&std::io::stdout()) == anstream::ColorChoice::Never
        });
        let renderer = if *IS_PLAIN { Renderer::plain() } else { Renderer::styled() };
        self.0.extend([&renderer.term_width(width).render(&[group]), "\n\n"]);
    }

    /// Returns whether anyone is still reading.
    pub fn flush(&mut self) -> Result<bool, ErrorMessage> {
        print(&std::mem::take(&mut self.0))
    }
}

/// Returns whether anyone is still reading.
pub fn print(text: &str) -> Result<bool, ErrorMessage> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("can't write the output: {error}").into())
        }
        written => Ok(written.is_ok()),
    }
}

pub fn complain(reason: impl Show) {
    let _ = writeln!(std::io::stderr(), "modelcap: {}", reason.shown().on_one_line());
}
