//! The accepted file: changes that somebody has agreed to, each for one catalog and from one digest to another.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use regex::Regex;

use crate::base::redact::Shown;
use crate::base::text::{escape, regex};
use crate::upstream::eigent::Scope;

const HEADING: &str = "# Modelcap's accepted changes, version ";
const VERSION: &str = "2";

/// One change, as a line of the file names it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AcceptLine {
    /// From the accepted file's folder. It is empty in a line of version 1, as the old digest is.
    catalog: String,
    pub scope: Scope,
    old: String,
    new: String,
}

impl AcceptLine {
    pub(super) fn new(catalog: &str, scope: &Scope, old: &str, new: &str) -> Self {
        // What cannot be typed is written out, so that a name cannot start a line of its own.
        let scope = Scope::new(&escape::plain(&*scope.platform), &escape::plain(&*scope.model));
        // Nor must the catalog's path read as a comment, or seem to end early.
        let lead = if catalog.starts_with(['#', ' ']) { "./" } else { "" };
        let catalog = format!("{lead}{}", escape::plain(catalog).replace(": ", r":\x20"));
        // A report may hold any text as a digest, and a line must read back.
        let is_word = old.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let is_known = ["absent", "invalid"].contains(&old)
            || old.len() > "modelcap_".len() && old.starts_with("modelcap_") && is_word;
        let old = if is_known { old } else { "unknown" };
        Self { catalog, scope, old: old.to_owned(), new: new.to_owned() }
    }

    fn parse(line: &str) -> Option<Self> {
        // A name may hold spaces and `#`, so a line is told by its end.
        static LINE: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"^(?:(.+?):\s+([^/]+)/(.+?)\s+(absent|invalid|unknown|modelcap_\w+)\s+->|([^/]+)/(.+?))\s+(removed|stand-in|modelcap_\w+)\s*(?:#.*)?$",
            )
        });
        let found = LINE.captures(line.trim())?;
        let part = |at: usize| found.get(at).map(|part| part.as_str());
        let scope = Scope::new(part(2).or(part(5))?, part(3).or(part(6))?);
        let [catalog, old, new] = [1, 4, 7].map(|at| part(at).unwrap_or_default().to_owned());
        Some(Self { catalog, scope, old, new })
    }

    fn of_version_one(&self) -> Self {
        Self { catalog: String::new(), old: String::new(), ..self.clone() }
    }

    /// Never masked, since one mask stands for many names.
    fn text(&self) -> String {
        format!("{}: {}/{} {} -> {}", self.catalog, self.scope.platform, self.scope.model, self.old, self.new)
    }

    /// A comment, if its name has to be masked.
    pub fn shown(&self) -> Shown {
        let name = self.scope.shown();
        let line = Shown::id(&self.catalog)
            + ": "
            + &name
            + " "
            + &Shown::id(&self.old)
            + " -> "
            + &Shown::id(&self.new);
        if *line == self.text() {
            line
        } else {
            Shown::from("# ") + &name + " can't be shown. --record writes its line."
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Accepted {
    text: String,
    /// How often each line stands there, less how often it stood there at the baseline.
    lines: HashMap<AcceptLine, isize>,
}

impl Accepted {
    /// `earlier` is the file at the baseline. Its lines were for changes that are past.
    pub fn new(text: String, earlier: &str) -> Result<Self, String> {
        let mut lines = HashMap::default();
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            if line
                .strip_prefix(HEADING)
                .is_some_and(|rest| rest.split_whitespace().next() != Some(VERSION))
            {
                return Err(format!("line {number} names a version that this Modelcap doesn't know"));
            } else if !line.is_empty() && !line.starts_with('#') {
                let expected = || {
                    format!("line {number} should be CATALOG: PLATFORM/MODEL OLD -> NEW, as diff prints it")
                };
                *lines.entry(AcceptLine::parse(line).ok_or_else(expected)?).or_default() += 1;
            }
        }
        for line in earlier.lines().filter_map(AcceptLine::parse) {
            lines.entry(line).and_modify(|times| *times -= 1);
        }
        Ok(Self { text, lines })
    }

    pub fn has(&self, line: &AcceptLine) -> bool {
        self.lines.get(line).is_some_and(|&times| times > 0)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Whether any line, however old, accepted leaving the digest that this one starts from.
    pub(super) fn once_left(&self, line: &AcceptLine) -> bool {
        self.lines.keys().any(|known| {
            (&known.catalog, &known.scope, &known.old) == (&line.catalog, &line.scope, &line.old)
        })
    }

    /// The models in lines of version 1, which name no catalog and no old digest, and so accept nothing.
    pub fn of_version_one(&self) -> Vec<&Scope> {
        let mut scopes: Vec<_> = self
            .lines
            .keys()
            .filter(|line| line.old.is_empty())
            .map(|line| &line.scope)
            .collect();
        scopes.sort();
        scopes.dedup();
        scopes
    }

    /// The text with these lines too. Each takes the place of its line of version 1, if there is one.
    pub fn with(&self, missing: &[AcceptLine]) -> String {
        let by_old_form: HashMap<_, _> = missing.iter().map(|line| (line.of_version_one(), line)).collect();
        let line_break = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let (mut lines, mut placed) = (Vec::new(), HashSet::default());
        lines.extend((!self.text.contains(HEADING)).then(|| format!("{HEADING}{VERSION}")));
        for line in self.text.lines() {
            let new = AcceptLine::parse(line)
                .and_then(|old| by_old_form.get(&old))
                .filter(|new| placed.insert(**new));
            let comment = new
                .and_then(|new| line.rsplit_once(&new.new))
                .map_or("", |(_, comment)| comment);
            lines.push(new.map_or(line.to_owned(), |new| new.text() + comment));
        }
        lines.extend(missing.iter().filter(|line| !placed.contains(line)).map(AcceptLine::text));
        lines.join(line_break) + line_break
    }
}
