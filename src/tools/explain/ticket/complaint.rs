//! The symptom and the effort that a message complains of. Only English is read.

use std::sync::LazyLock;

use regex::Regex;

use super::message::{Message, only};
use crate::base::text::regex;
use crate::tools::explain::symptom::Symptom;
use crate::upstream::eigent::Effort;

/// Each symptom with the patterns that one clause must all match. The first that fits wins.
const SIGNS: &[(Symptom, &[&str])] = &[
    (Symptom::Forgets, &[FORGETTING]),
    (Symptom::CannotResume, &[RESUMING, FAILING]),
    (Symptom::Rejected, &[EFFORT_WORD, REJECTING]),
    (Symptom::NoEffect, &[NO_DIFFERENCE]),
    (Symptom::Fails, &[TASKS_FAILING]),
];

const FORGETTING: &str = concat!(
    r"\b(forgets|forgot|forgetting) (the|my|what|everything|its|it|all)\b|amn[eé]sia|goldfish|never saw (my|the)|no memory|",
    r"los(es|ing|t) (track|the (task|context|thread|plot)|its (memory|context))|",
    r"how can i (help|assist)|what (would you like me|(i|you) want(ed)? (it|me)) to do",
);
const RESUMING: &str = r"\b(resum(e|es|ed|ing)|pick (it |them )?(back )?up|picks? back up)\b";
const FAILING: &str =
    r"n't\b|\b(cannot|cant|wont|not|no|unable|never|fail(s|ed)?|error|refuses?|broken|stuck)\b";
const EFFORT_WORD: &str =
    r"\b(effort|thinking|reasoning|levels?|x-?high|extra[ -]high|max)\b|\b(?-i:High|Medium|Low)\b";
const REJECTING: &str = concat!(
    r"reject|refus|bounce|unsupported|not (being )?(supported|allowed|accepted|available)|(n't|not) (support|allow|accept|take)|",
    r"won'?t (even )?(let|start|run|take|accept)|(can'?t|cannot|unable to) (use|pick|select|choose|set)|pop-?up|",
    r"(get|gives?|throws?|shows?) (me )?(an? |the )?(red )?error|errors out",
);
const NO_DIFFERENCE: &str = concat!(
    r"(no|zero|any|much|little) (\w+ )?(difference|effect)|(does|do|doing|changes?) nothing|nothing changes|",
    r"(n't|not) (seem to )?(do|change) anything|(is|are|gets?|being) ignored|ignores (the|my|it)|placebo|decorative|",
    r"\b(setting|effort|choice) ignored|equally (fast|quick|slow|short|long|good)|(seems?|looks?|feels?) (identical|the same)|",
    r"(same|identical) (speed|answers?|results?|output|latency)|(the same|identical) (on|at|for|whether|regardless)|",
    r"tell (them|the levels) apart|behave (exactly )?(alike|the same)|flatlines|plateaus",
);
const TASKS_FAILING: &str = concat!(
    r"\btasks? (\w+ ){0,3}(fail|die|crash|error|break|falls? over|(go|turn)(es|s)? red)|nothing (runs|works|starts)|everything (fails|is broken)|",
    r"(fails?|failing|errors?|dies) (on |for |with )?(every|all|each|immediately|right away|instantly)|",
    r"(can'?t|cannot) (run|start) (any|a)|(not one|not a single|no) task|stopped working|keeps? failing",
);

static COMPILED: LazyLock<Vec<(Symptom, Vec<Regex>)>> = LazyLock::new(|| {
    let all = |patterns: &[&str]| patterns.iter().map(|pattern| regex(&format!("(?i){pattern}"))).collect();
    SIGNS.iter().map(|(symptom, patterns)| (*symptom, all(patterns))).collect()
});
static ABOUT_EFFORT: LazyLock<Regex> = LazyLock::new(|| regex(&format!("(?i){EFFORT_WORD}")));
static OTHER_MATTER: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?i)\b(card|invoice|billing|payment|refund|plan|subscription|password|log ?in|sign[ -]?in|download|upload|(my|a|her|his|their) resume|best effort)\b",
    )
});
static PAST: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?i)\b(fixed|solved|resolved|sorted|is gone|went away|used to|no (more )?errors?|last (week|month|year)'s)\b",
    )
});

/// What they have tried made no difference either, but that is no symptom.
static ATTEMPT: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)\b(already|restart\w*|reinstall\w*|reboot\w*|which made)\b"));

impl Message {
    pub fn symptom(&self) -> Option<Symptom> {
        let is_about_effort = self.clauses.iter().any(|clause| ABOUT_EFFORT.is_match(clause));
        let counts = |symptom: Symptom, clause: &str| match symptom {
            _ if OTHER_MATTER.is_match(clause) => false,
            Symptom::NoEffect => {
                is_about_effort && (!ATTEMPT.is_match(clause) || ABOUT_EFFORT.is_match(clause))
            }
            _ => !PAST.is_match(clause),
        };
        let fits = |(symptom, patterns): &&(Symptom, Vec<Regex>)| {
            let has_all = |clause: &str| patterns.iter().all(|pattern| pattern.is_match(clause));
            self.clauses.iter().any(|clause| counts(*symptom, clause) && has_all(clause))
        };
        COMPILED.iter().find(fits).map(|(symptom, _)| *symptom)
    }

    /// Whether it says that only some tasks fail, and doesn't put that down to another model or effort.
    pub fn says_other_tasks_work(&self) -> bool {
        static OTHERS_WORK: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"(?i)\b(other|most) tasks (all |still )?(finish|work|run|complete|are)( just)?( fine| ok| okay| well| normally)?\W*$",
            )
        });
        self.clauses.iter().any(|clause| OTHERS_WORK.is_match(clause))
    }

    /// Whether it says that an earlier trouble is over.
    pub(super) fn says_solved(&self) -> bool {
        self.clauses.iter().any(|clause| PAST.is_match(clause))
    }

    /// The one effort that its trouble is with.
    pub fn effort(&self) -> Option<Effort> {
        static NAMED: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"(?i)(^|[^\w-])(?<chip>M\d )?(?<effort>x-?high|extra[ -]high|max|high|medium|low)\b(?<rest>[-_]| tokens| priority| output)?",
            )
        });
        let of_clause = |clause| {
            let plain = NAMED
                .captures_iter(clause)
                .filter(|it| it.name("chip").or(it.name("rest")).is_none());
            plain.map(|found| Effort::parse(&found["effort"].to_lowercase()).unwrap_or(Effort::Xhigh))
        };
        only(
            self.own_trouble()
                .filter(|clause| ABOUT_EFFORT.is_match(clause))
                .flat_map(of_clause),
        )
    }
}
