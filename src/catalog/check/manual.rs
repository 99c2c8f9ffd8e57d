//! What each rule says of itself, for the window and for `docs/problems.md`.

use super::code::{Code, Help};
use super::{catalog, client, efforts, entry, keys, names, provider, swallowed, syntax, transports};

const FAMILIES: [&[Help]; 10] = [
    syntax::HELP,
    entry::HELP,
    keys::HELP,
    names::HELP,
    efforts::HELP,
    transports::HELP,
    catalog::HELP,
    swallowed::HELP,
    client::HELP,
    provider::HELP,
];

impl Code {
    /// A test shows that every code has one.
    pub fn help(self) -> Option<&'static Help> {
        FAMILIES.into_iter().flatten().find(|help| help.code == self)
    }
}

#[cfg(test)]
mod tests {
    use super::super::Report;
    use super::*;
    use crate::base::report::Severity;
    use crate::catalog::document::Document;
    use crate::upstream::eigent::Rules;

    #[test]
    fn the_manual_has_the_help_of_every_code() {
        let manual = include_str!("../../../docs/problems.md").replace("\r\n", "\n");
        for severity in [Severity::Error, Severity::Warning] {
            let row = |code: &Code| {
                let Help { explanation, example, fix, .. } = code.help().unwrap();
                format!("| `{}` | {explanation} | `` {example} `` | {fix} |\n", code.as_str())
            };
            let rows: String = <Code as strum::VariantArray>::VARIANTS
                .iter()
                .filter(|code| code.severity() == severity)
                .map(row)
                .collect();
            assert!(manual.contains(&format!("--- |\n{rows}\n")), "docs/problems.md should have:\n{rows}");
        }
    }

    /// An example is a whole file, a catalog's entries, or the keys in which an entry differs from a good one.
    #[test]
    fn each_example_shows_its_problem() {
        let entry = Rules::newest().built_in().entries()[0].to_value().to_string();
        let cannot_be_typed = [
            Code::ByteOrderMark,
            Code::Utf16,
            Code::NotUtf8,
            Code::EmptyFile,
            Code::TooManyValues,
            Code::InvalidEntry,
            Code::NotRead,
            Code::ResponsesUnavailable,
        ];
        for code in <Code as strum::VariantArray>::VARIANTS
            .iter()
            .filter(|code| !cannot_be_typed.contains(code))
        {
            let example = code.help().unwrap().example;
            let texts = [
                example.to_owned(),
                format!("{{\"models\": [{example}]}}"),
                format!("{},{example}}}", entry.strip_suffix('}').unwrap()),
            ];
            let shows = |text: &String| {
                Report::of(&Document::new(text), Rules::newest())
                    .problems
                    .iter()
                    .any(|problem| problem.finding.code == *code)
            };
            assert!(texts.iter().any(shows), "{code:?}");
        }
    }
}
