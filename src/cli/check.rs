//! `modelcap check`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde_json::{Value, json};

use super::flags::ReadAs;
use super::output::{CommandResult, Output, Status, complain};
use super::{excerpt, input};
use crate::base::error::ErrorMessage;
use crate::base::json::Position;
use crate::base::redact::Shown;
use crate::base::text::{Encoding, count};
use crate::catalog::check::{Code, Report, fix_all};
use crate::catalog::document::Document;
use crate::system::files::ReadError;
use crate::system::save::Decision;
use crate::system::setup::{LocalEigent, Setup};

use crate::upstream::eigent::{Basis, FileKind, Rules};

#[derive(clap::Args)]
pub struct Args {
    /// Catalogs or overrides
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Read each file as this, whatever it looks like. `override` is the bare entry
    #[arg(long)]
    kind: Option<ReadAs>,
    /// Apply the fixes that are safe and change no digest
    #[arg(long)]
    fix: bool,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    #[arg(long, default_value = "text")]
    format: CheckFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum CheckFormat {
    Text,
    Json,
    /// Annotations for GitHub Actions
    Github,
}

pub fn run(args: &Args, local: &LocalEigent, out: &mut Output) -> CommandResult {
    if args.fix && args.files.iter().any(|path| input::is_stdin(path)) {
        return Err("--fix needs a file to write to, not standard input".into());
    }
    let mut status = Status::Clean;
    let mut listed = Vec::new();
    let mut first_rules = None;
    for path in &args.files {
        let name = path.display().to_string();
        let setup = Setup::read(Some(path), local);
        let rules = setup.rules().clone();
        if first_rules
            .as_ref()
            .is_none_or(|first: &Rules| first.caveat() != rules.caveat())
        {
            rules.caveat().into_iter().for_each(complain);
        }
        first_rules.get_or_insert_with(|| rules.clone());
        let file = match setup.complete().and_then(|setup| examine(path, args, &setup)) {
            Ok(file) => file,
            Err(reason) => {
                complain(&reason);
                listed.push(
                    json!({"path": name, "kind": null, "valid": false, "diagnostics": [], "error": reason}),
                );
                status = Status::CouldNotRun;
                continue;
            }
        };
        let has_warnings = file.report.warnings() > 0;
        status = status.max(Status::finding_if(file.errors() > 0 || (args.deny_warnings && has_warnings)));
        match args.format {
            CheckFormat::Text => file.write_text(&Shown::path(path), &rules, out),
            CheckFormat::Github => file.write_annotations(&Shown::path(path), out),
            CheckFormat::Json => {
                let mut json = file.to_json(&name);
                json["eigent"] = json!(rules.release().version);
                listed.push(json);
            }
        }
    }
    if args.format == CheckFormat::Json {
        out.json(&json!({"files": listed, "eigent": first_rules.map(|rules| rules.release().version)}));
    }
    Ok(status)
}

struct Examined {
    document: Document,
    report: Report,
    /// Bytes that aren't text: there is no document, but Eigent's verdict is known.
    undecodable: Option<Undecodable>,
    fixed: usize,
}

struct Undecodable {
    line: usize,
    message: String,
}

fn examine(path: &Path, args: &Args, setup: &Setup) -> Result<Examined, ErrorMessage> {
    let rules = setup.rules();
    let kind = args.kind.map(FileKind::from);
    let document = match input::open(path, kind) {
        Ok(document) => document,
        Err(error @ (ReadError::Binary | ReadError::NotUtf8 { .. })) => {
            let line = if let ReadError::NotUtf8 { line } = error { line } else { 1 };
            let undecodable = Some(Undecodable { line, message: format!("This isn't UTF-8 text: {error}.") });
            let document = Document::read(String::new(), Encoding::Utf8, kind);
            return Ok(Examined { document, report: Report::default(), undecodable, fixed: 0 });
        }
        Err(error) => return Err(ErrorMessage::cannot("read", path, error)),
    };

    let examined = |document, fixed| Examined {
        report: setup.checker().run(&document, rules),
        document,
        undecodable: None,
        fixed,
    };
    let found = examined(document, 0);
    // A file with nothing to fix is not locked, so it may be one that cannot be written.
    let may_have_fix =
        found.report.unlisted() > 0 || found.report.problems.iter().any(|problem| problem.has_certain_fix());
    if !args.fix || !may_have_fix {
        return Ok(found);
    }
    if !found.document.is_recognised() {
        complain(format!(
            "{} doesn't look like a catalog or an override, so --fix leaves it alone",
            path.display()
        ));
        return Ok(found);
    }
    input::update(path, |now| {
        let document = now.and_then(|text| text.into_document(kind));
        let mut document = document.map_err(|error| ErrorMessage::cannot("read", path, error))?;
        let is_recoded = document.is_recognised() && std::mem::take(&mut document.encoding) != Encoding::Utf8;
        Ok(match fix_all(&mut document, rules) + usize::from(is_recoded) {
            0 => Decision::leave(examined(document, 0)),
            fixed => Decision::write(document.text().to_owned(), examined(document, fixed)),
        })
    })
}

pub struct Diagnostic<'a> {
    code: Code,
    position: Position,
    message: &'a str,
}

impl Diagnostic<'_> {
    pub fn all(report: &Report) -> impl Iterator<Item = Diagnostic<'_>> {
        report.problems.iter().map(|p| Diagnostic {
            code: p.finding.code,
            position: p.position,
            message: &p.finding.message,
        })
    }

    pub fn into_json(self) -> Value {
        json!({
            "code": self.code.as_str(),
            "severity": self.code.severity().as_str(),
            "line": self.position.line,
            "column": self.position.column,
            "message": self.message,
        })
    }
}

impl Examined {
    fn errors(&self) -> usize {
        self.report.errors + usize::from(self.undecodable.is_some())
    }

    fn kind(&self) -> &'static str {
        if self.document.is_catalog() { "catalog" } else { "override" }
    }

    fn diagnostics(&self) -> impl Iterator<Item = Diagnostic<'_>> {
        let undecodable = self.undecodable.iter().map(|Undecodable { line, message }| Diagnostic {
            code: Code::NotUtf8,
            position: Position { line: *line, column: 1 },
            message,
        });
        undecodable.chain(Diagnostic::all(&self.report))
    }

    fn to_json(&self, name: &str) -> Value {
        json!({
            "path": name,
            "kind": self.kind(),
            "valid": self.errors() == 0,
            "diagnostics": self.diagnostics().map(Diagnostic::into_json).collect::<Vec<_>>(),
            "fixed": self.fixed,
            "errors": self.errors(),
            "warnings": self.report.warnings(),
            "unlisted": self.report.unlisted(),
        })
    }

    fn unlisted(&self) -> Option<Shown> {
        let unlisted = Some(self.report.unlisted()).filter(|&unlisted| unlisted > 0)?;
        Some(Shown::new(format!("{} not listed.", count(unlisted, "more problem is", "more problems are"))))
    }

    fn write_text(&self, name: &Shown, rules: &Rules, out: &mut Output) {
        if let Some(Undecodable { line, message }) = &self.undecodable {
            out.line(&Shown::new(format!("error[{}]: {message}", Code::NotUtf8.as_str())));
            out.line(&(Shown::from(" --> ") + name + &Shown::new(format!(":{line}:1")) + "\n"));
        }
        excerpt::render(name, &self.document, &self.report, out);
        if let Some(unlisted) = self.unlisted() {
            out.line(&(unlisted + "\n"));
        }
        let tallies = [
            (self.errors(), "error", "errors"),
            (self.report.warnings(), "warning", "warnings"),
            (self.fixed, "fix applied", "fixes applied"),
        ];
        let tallies = tallies
            .iter()
            .filter(|(n, ..)| *n > 0)
            .map(|(n, one, many)| format!("; {}", count(*n, one, many)));
        out.line(
            &(name.clone()
                + &Shown::new(format!(": {}{}.", self.verdict(rules), tallies.collect::<String>()))),
        );
    }

    fn verdict(&self, rules: &Rules) -> String {
        let (kind, is_rejected, release) = (self.kind(), self.errors() > 0, rules.release());
        let eigent = if rules.basis() == Basis::Assumed {
            "Eigent".to_owned()
        } else {
            format!("Eigent {}", release.label)
        };
        let mut verdict = format!("{eigent} {} this {kind}", if is_rejected { "rejects" } else { "accepts" });
        if !release.reads_catalogs {
            let later = if is_rejected { "reject" } else { "accept" };
            return format!("{eigent} doesn't read this {kind}, and a later release would {later} it");
        }
        if self.document.is_catalog() && is_rejected {
            verdict += ", so every model would fail";
        } else if self.document.is_catalog() {
            verdict += &format!(" of {}", count(self.document.slots().len(), "entry", "entries"));
        }
        if !is_rejected && self.report.failing_entries > 0 {
            verdict += &format!(
                ", but {} every task",
                count(self.report.failing_entries, "entry fails", "entries fail")
            );
        }
        verdict
    }

    fn write_annotations(&self, name: &Shown, out: &mut Output) {
        let file = name.workflow(true);
        for Diagnostic { code, position: Position { line, column }, message } in self.diagnostics() {
            let place = Shown::new(format!(",line={line},col={column}")) + ",title=" + code.as_str() + "::";
            let command = Shown::from("::") + code.severity().as_str() + " file=" + &file;
            out.line(&(command + &place + &Shown::new(message).workflow(false)));
        }
        if let Some(unlisted) = self.unlisted() {
            out.line(&(Shown::from("::notice file=") + &file + "::" + &unlisted));
        }
    }
}
