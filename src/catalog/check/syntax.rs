//! The rules for what keeps Eigent from reading a file as JSON at all: its encoding and its syntax.
//! `base::json` finds the faults in the syntax and their repairs, and this file gives them codes and labels.
//!
//! A *fault* is one place where the syntax is wrong, and a [`Finding`] is the problem that the user sees. A
//! *certain* fix, which the help calls safe, may be applied without asking.

use super::code::{Code, Help};
use super::finding::{Finding, Remedy};
use crate::base::json::{Fault, FaultKind, Splice};
use crate::base::text::Encoding;
use crate::catalog::document::Document;
use crate::upstream::eigent::Rules;

/// The help for the codes that this file reports.
pub const HELP: &[Help] = &[
    Help {
        code: Code::ByteOrderMark,
        explanation: "The file starts with an invisible mark, which Notepad and PowerShell can add.",
        example: "EF BB BF 7B",
        fix: "Safe fix: save as UTF-8 without the mark.",
    },
    Help {
        code: Code::Utf16,
        explanation: "The file is UTF-16, as Windows PowerShell writes when output is redirected.",
        example: "FF FE 7B 00",
        fix: "Safe fix: save as UTF-8.",
    },
    Help {
        code: Code::NotUtf8,
        explanation: "The file is in a legacy code page, or is no text. It is never opened, so no character is replaced.",
        example: "63 61 66 E9",
        fix: "Convert it to UTF-8 in an editor.",
    },
    Help {
        code: Code::Syntax,
        explanation: "The text isn't JSON, for a reason that has no code of its own.",
        example: r#""revision": team-1"#,
        fix: "Fix the place that the message names.",
    },
    Help {
        code: Code::EmptyFile,
        explanation: "The file has no text.",
        example: "(nothing)",
        fix: "Start from the built-in catalog.",
    },
    Help {
        code: Code::TooManyValues,
        explanation: "The file has over 100,000 values, of fewer than 12 bytes on average. No catalog is like that.",
        example: "[0,0,0,…]",
        fix: "Check that it is the right file.",
    },
    Help {
        code: Code::TrailingComma,
        explanation: "JSON allows no comma after the last item.",
        example: r#"["low", "high",]"#,
        fix: "Safe fix: remove the comma.",
    },
    Help {
        code: Code::MissingComma,
        explanation: "Two items have no comma between them.",
        example: r#"["low" "high"]"#,
        fix: "Safe fix: add the comma.",
    },
    Help {
        code: Code::Comment,
        explanation: "JSON has no comments.",
        example: "{} // ours",
        fix: "Safe fix: remove the comment.",
    },
    Help {
        code: Code::MarkdownFence,
        explanation: "The fence of a code block was copied with the JSON.",
        example: "```json {}",
        fix: "Safe fix: remove the fence.",
    },
    Help {
        code: Code::CurlyQuotes,
        explanation: "A word processor or a chat has curled the quotes.",
        example: "[“low”]",
        fix: "Safe fix: straighten them.",
    },
    Help {
        code: Code::SingleQuotes,
        explanation: "JSON takes only double quotes.",
        example: "['low']",
        fix: "Safe fix: use double quotes.",
    },
    Help {
        code: Code::UnquotedKey,
        explanation: "A key needs double quotes.",
        example: "{models: []}",
        fix: "Safe fix: add them.",
    },
    Help {
        code: Code::PythonLiteral,
        explanation: "Python's True, False or None stands for JSON's true, false or null.",
        example: r#""tools_transport": None"#,
        fix: "Safe fix: use JSON's spelling.",
    },
    Help {
        code: Code::OddSpace,
        explanation: "A no-break space or another invisible character stands between values.",
        example: "[1,\u{a0}2]",
        fix: "Safe fix: use a plain space.",
    },
    Help {
        code: Code::MergeConflict,
        explanation: "The file still has the markers that git puts around two versions of the same lines.",
        example: "<<<<<<< HEAD",
        fix: "Choose sides by entry, which the window offers for such a file. With modelcap merge as the merge driver, only real conflicts arise.",
    },
];

/// Whoever makes one of these faults makes it everywhere, so all those of a kind are reported as one problem.
const HABITUAL_FAULTS: &[FaultKind] = &[
    FaultKind::CurlyQuotes,
    FaultKind::SingleQuotes,
    FaultKind::UnquotedKey,
    FaultKind::OddSpace,
    FaultKind::Fence,
];

/// Reports any encoding but UTF-8 without a byte-order mark.
pub fn check_encoding(encoding: Encoding) -> Option<Finding> {
    let finding = match encoding {
        Encoding::Utf8 => return None,
        Encoding::Utf8WithMark => {
            let message =
                "The file starts with a byte-order mark (BOM). Eigent reads only UTF-8 without one.";
            Finding::new(Code::ByteOrderMark, 0..0, message)
        }
        Encoding::Utf16 => {
            let message = "The file is saved as UTF-16. Eigent reads only UTF-8 without a byte-order mark.";
            Finding::new(Code::Utf16, 0..0, message)
        }
    };
    Some(finding.with_fix("Save as plain UTF-8", Remedy::SaveAsUtf8).certain())
}

/// Reports the faults of a document whose syntax is broken.
pub fn check(document: &Document, rules: &Rules) -> Vec<Finding> {
    // The abridged text leaves out most entries that are known to be valid, but has every fault.
    let faults = document.abridged().faults();
    // The repairs are certain only if together they turn the text into JSON.
    let is_repairable = faults.iter().all(|fault| fault.repair.is_some());

    let mut findings = Vec::new();
    for group in group_faults(&faults) {
        if let Some(finding) = describe(&group, document.text(), rules) {
            findings.push(finding.certain_if(is_repairable));
        }
    }
    findings
}

/// Makes one group for each habitual kind of fault, which may be empty, and then one for each other fault.
fn group_faults(faults: &[Fault]) -> Vec<Vec<&Fault>> {
    let mut groups = Vec::new();
    for kind in HABITUAL_FAULTS {
        groups.push(faults.iter().filter(|fault| fault.kind == *kind).collect());
    }
    for fault in faults {
        if !HABITUAL_FAULTS.contains(&fault.kind) {
            groups.push(vec![fault]);
        }
    }
    groups
}

/// One finding for a group of faults of the same kind, or `None` if the group is empty. It is marked at the
/// first fault, and its fix repairs them all.
fn describe(group: &[&Fault], text: &str, rules: &Rules) -> Option<Finding> {
    let first = group.first()?;
    let (code, fix_label) = code_and_fix_label(&first.kind);
    let mut finding = Finding::new(code, first.span.clone(), first.message());
    if group.len() > 1 {
        finding.message += &format!(" This is the first of {} places.", group.len());
    }

    let remedy = match first.kind {
        FaultKind::Empty => Remedy::Splice(Splice::new(0..text.len(), rules.built_in_text())),
        FaultKind::Conflict => Remedy::ResolveConflicts,
        _ if first.repair.is_none() => return Some(finding),
        _ => {
            let repairs = group.iter().filter_map(|fault| fault.repair.clone());
            Remedy::Splice(Splice::combined(text, repairs))
        }
    };
    Some(finding.with_fix(fix_label, remedy))
}

/// The code for a kind of fault, and the label of its fix. The label is empty for a kind that never has a
/// fix.
fn code_and_fix_label(kind: &FaultKind) -> (Code, &'static str) {
    match kind {
        FaultKind::Empty => (Code::EmptyFile, "Start from the built-in catalog"),
        FaultKind::TrailingComma => (Code::TrailingComma, "Remove the comma"),
        FaultKind::MissingComma => (Code::MissingComma, "Add the comma"),
        FaultKind::Comment => (Code::Comment, "Remove the comment"),
        FaultKind::Fence => (Code::MarkdownFence, "Remove the fence"),
        FaultKind::CurlyQuotes => (Code::CurlyQuotes, "Straighten the quotes"),
        FaultKind::SingleQuotes => (Code::SingleQuotes, "Use double quotes"),
        FaultKind::UnquotedKey => (Code::UnquotedKey, "Add the quotes"),
        FaultKind::PythonLiteral => (Code::PythonLiteral, "Use JSON's spelling"),
        FaultKind::OddSpace => (Code::OddSpace, "Use plain spaces"),
        FaultKind::Conflict => (Code::MergeConflict, "Choose sides by entry…"),
        FaultKind::LeftOverMarker => (Code::MergeConflict, ""),
        FaultKind::TooManyValues => (Code::TooManyValues, ""),
        FaultKind::Other(_) => (Code::Syntax, ""),
    }
}
