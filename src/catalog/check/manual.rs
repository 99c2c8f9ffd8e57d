//! Looks up the help for a problem's code. Each file of rules has its own `HELP` table, and this file gathers
//! them. The window shows that help, and a test keeps `docs/problems.md` in step with it.

use super::code::{Code, Help};
use super::{
    catalog, client, duplicates, efforts, entry, keys, names, provider, swallowed, syntax, transports,
};

const HELP_TABLES: &[&[Help]] = &[
    syntax::HELP,
    entry::HELP,
    keys::HELP,
    names::HELP,
    efforts::HELP,
    transports::HELP,
    catalog::HELP,
    duplicates::HELP,
    swallowed::HELP,
    client::HELP,
    provider::HELP,
];

impl Code {
    /// The help for this code. A test shows that every code has some.
    pub fn help(self) -> Option<&'static Help> {
        HELP_TABLES.iter().copied().flatten().find(|help| help.code == self)
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::base::report::Severity;
    use crate::catalog::check::ProblemReport;
    use crate::catalog::document::Document;
    use crate::upstream::eigent::Rules;

    /// The codes whose example isn't text that would show the problem, such as bytes in hexadecimal.
    const WITHOUT_TEXT_EXAMPLE: &[Code] = &[
        Code::ByteOrderMark,
        Code::Utf16,
        Code::NotUtf8,
        Code::EmptyFile,
        Code::TooManyValues,
        Code::InvalidEntry,
        Code::NotRead,
        Code::ResponsesUnavailable,
    ];

    fn markdown_row(code: Code) -> String {
        let Help { explanation, example, fix, .. } = code.help().unwrap();
        format!("| `{}` | {explanation} | `` {example} `` | {fix} |\n", code.as_str())
    }

    fn has_problem(text: &str, code: Code) -> bool {
        let report = ProblemReport::of(&Document::new(text), Rules::newest());
        report.problems.iter().any(|problem| problem.finding.code == code)
    }

    #[test]
    fn the_manual_has_the_help_of_every_code() {
        let manual = include_str!("../../../docs/problems.md").replace("\r\n", "\n");
        for severity in [Severity::Error, Severity::Warning] {
            let codes = Code::VARIANTS.iter().copied().filter(|code| code.severity() == severity);
            let rows: String = codes.map(markdown_row).collect();
            assert!(manual.contains(&format!("--- |\n{rows}\n")), "docs/problems.md should have:\n{rows}");
        }
    }

    #[test]
    fn each_example_shows_its_problem() {
        let good_entry = Rules::newest().built_in().entries()[0].to_value().to_string();
        let unclosed_entry = good_entry.strip_suffix('}').unwrap();

        for &code in Code::VARIANTS {
            if WITHOUT_TEXT_EXAMPLE.contains(&code) {
                continue;
            }
            // An example is a whole file, a catalog's entries, or the keys that differ from a good entry's.
            let example = code.help().unwrap().example;
            let as_file = example.to_owned();
            let as_entries = format!("{{\"models\": [{example}]}}");
            let as_keys = format!("{unclosed_entry},{example}}}");

            let texts = [as_file, as_entries, as_keys];
            assert!(texts.iter().any(|text| has_problem(text, code)), "{code:?}");
        }
    }
}
