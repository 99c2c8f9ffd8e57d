//! Reads what a customer's message complains of: the symptom, and the effort that has the trouble.
//!
//! Each pattern is matched against one clause at a time. Only English is read.

use std::sync::LazyLock;

use regex::Regex;

use super::message::{Message, sole_value};
use crate::base::text::regex;
use crate::tools::explain::symptom::Symptom;
use crate::upstream::eigent::Effort;

/// The order in which the symptoms are tried. The first that a clause shows wins.
const SYMPTOMS_BY_PRIORITY: [Symptom; 5] =
    [Symptom::Forgets, Symptom::CannotResume, Symptom::Rejected, Symptom::NoEffect, Symptom::Fails];

/// Says that the model loses its task.
static FORGETTING: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        // "it forgets the task", "it never saw my request"
        r"(?i)\b(forgets|forgot|forgetting) (the|my|what|everything|its|it|all)\b|",
        r"amn[eé]sia|goldfish|never saw (my|the)|no memory|",
        // "it loses track"
        r"los(es|ing|t) (track|the (task|context|thread|plot)|its (memory|context))|",
        // What the model asks once it has forgotten: "How can I help?"
        r"how can i (help|assist)|what (would you like me|(i|you) want(ed)? (it|me)) to do",
    ))
});

/// Speaks of resuming a task: "resume", "pick it back up".
static RESUMING: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)\b(resum(e|es|ed|ing)|pick (it |them )?(back )?up|picks? back up)\b"));

/// Says that something doesn't work: "won't", "unable", "stuck".
static NOT_WORKING: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?i)n't\b|\b(cannot|cant|wont|not|no|unable|never|fail(s|ed)?|error|refuses?|broken|stuck)\b")
});

/// Speaks of efforts: "thinking", "Max". High, Medium and Low are everyday words, so they need their capital.
static ABOUT_EFFORT: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?i)\b(effort|thinking|reasoning|levels?|x-?high|extra[ -]high|max)\b|\b(?-i:High|Medium|Low)\b")
});

/// Says that something is rejected.
static REJECTING: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        // "is rejected", "is not supported", "doesn't allow"
        r"(?i)reject|refus|bounce|unsupported|not (being )?(supported|allowed|accepted|available)|",
        r"(n't|not) (support|allow|accept|take)|",
        // "won't let me", "can't pick", "a popup"
        r"won'?t (even )?(let|start|run|take|accept)|",
        r"(can'?t|cannot|unable to) (use|pick|select|choose|set)|pop-?up|",
        // "gives me a red error"
        r"(get|gives?|throws?|shows?) (me )?(an? |the )?(red )?error|errors out",
    ))
});

/// Says that something changes nothing.
static NO_DIFFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        // "makes no real difference", "does nothing"
        r"(?i)(no|zero|any|much|little) (\w+ )?(difference|effect)|",
        r"(does|do|doing|changes?) nothing|nothing changes|(n't|not) (seem to )?(do|change) anything|",
        // "is being ignored", "a placebo"
        r"(is|are|gets?|being) ignored|ignores (the|my|it)|placebo|decorative|",
        r"\b(setting|effort|choice) ignored|",
        // "equally fast", "the same answers", "can't tell them apart"
        r"equally (fast|quick|slow|short|long|good)|(seems?|looks?|feels?) (identical|the same)|",
        r"(same|identical) (speed|answers?|results?|output|latency)|",
        r"(the same|identical) (on|at|for|whether|regardless)|",
        r"tell (them|the levels) apart|behave (exactly )?(alike|the same)|flatlines|plateaus",
    ))
});

/// Says that tasks fail.
static TASKS_FAILING: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        // "every task dies", "nothing runs"
        r"(?i)\btasks? (\w+ ){0,3}(fail|die|crash|error|break|falls? over|(go|turn)(es|s)? red)|",
        r"nothing (runs|works|starts)|everything (fails|is broken)|",
        // "it fails on every prompt", "dies instantly"
        r"(fails?|failing|errors?|dies) (on |for |with )?(every|all|each|immediately|right away|instantly)|",
        // "can't run any", "it stopped working"
        r"(can'?t|cannot) (run|start) (any|a)|(not one|not a single|no) task|stopped working|keeps? failing",
    ))
});

/// Speaks of something else, in words that a symptom has too: "my card was rejected", "I uploaded my resume".
static OTHER_MATTER: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"(?i)\b(card|invoice|billing|payment|refund|plan|subscription|password|log ?in|sign[ -]?in|",
        r"download|upload|(my|a|her|his|their) resume|best effort)\b",
    ))
});

/// Says that a trouble is over: "your file fixed the popup", "it used to fail".
static SOLVED: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"(?i)\b(fixed|solved|resolved|sorted|is gone|went away|used to|no (more )?errors?|",
        r"last (week|month|year)'s)\b",
    ))
});

/// Denies that: "it's still not fixed".
static NOT_SOLVED: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?i)(\bnot|\bnothing|\bnever|n['’]t)( \w+){0,2} (fixed|solved|resolved|sorted)\b")
});

/// Tells of something that the customer has tried: "restarting makes no difference".
static ATTEMPTED_FIX: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)\b(already|restart\w*|reinstall\w*|reboot\w*|which made)\b"));

/// Says that other tasks work, and ends there: "most tasks finish just fine".
static OTHER_TASKS_WORK: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"(?i)\b(other|most) tasks (all |still )?(finish|work|run|complete|are)",
        r"( just)?( fine| ok| okay| well| normally)?\W*$",
    ))
});

/// The name of an effort. It is something else if it has a `chip` in front, as in "M3 Max", or a `suffix`, as
/// in "max_tokens" and "high priority".
static EFFORT_NAME: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"(?i)(^|[^\w-])(?<chip>M\d )?",
        r"(?<effort>x-?high|extra[ -]high|max|high|medium|low)\b",
        r"(?<suffix>[-_]| tokens| priority| output)?",
    ))
});

impl Message {
    /// What the message says is wrong.
    pub fn symptom(&self) -> Option<Symptom> {
        let is_about_effort = self.clauses.iter().any(|clause| ABOUT_EFFORT.is_match(clause));
        for symptom in SYMPTOMS_BY_PRIORITY {
            // "It makes no difference" can be said of anything.
            if symptom == Symptom::NoEffect && !is_about_effort {
                continue;
            }
            if self.clauses.iter().any(|clause| shows_symptom(clause, symptom)) {
                return Some(symptom);
            }
        }
        None
    }

    /// Whether it says that only some tasks fail, and doesn't put that down to another model or effort.
    pub fn says_other_tasks_work(&self) -> bool {
        self.clauses.iter().any(|clause| OTHER_TASKS_WORK.is_match(clause))
    }

    /// Whether it says that an earlier trouble is over.
    pub(super) fn says_solved(&self) -> bool {
        self.clauses.iter().any(|clause| tells_of_solved_trouble(clause))
    }

    /// The effort that the message complains of. It is `None` if there are several. Clauses that tell of what
    /// works, or of somebody else's machine, don't count.
    pub fn effort(&self) -> Option<Effort> {
        let clauses = self.trouble_clauses().filter(|clause| ABOUT_EFFORT.is_match(clause));
        sole_value(clauses.flat_map(efforts_in))
    }
}

fn shows_symptom(clause: &str, symptom: Symptom) -> bool {
    if OTHER_MATTER.is_match(clause) {
        return false;
    }
    let is_false_alarm = if symptom == Symptom::NoEffect {
        // "Restarting makes no difference" is about an attempted fix, and is no symptom.
        ATTEMPTED_FIX.is_match(clause) && !ABOUT_EFFORT.is_match(clause)
    } else {
        tells_of_solved_trouble(clause)
    };
    if is_false_alarm {
        return false;
    }

    match symptom {
        Symptom::Forgets => FORGETTING.is_match(clause),
        Symptom::CannotResume => RESUMING.is_match(clause) && NOT_WORKING.is_match(clause),
        Symptom::Rejected => ABOUT_EFFORT.is_match(clause) && REJECTING.is_match(clause),
        Symptom::NoEffect => NO_DIFFERENCE.is_match(clause),
        Symptom::Fails => TASKS_FAILING.is_match(clause),
    }
}

fn efforts_in(clause: &str) -> Vec<Effort> {
    let mut efforts = Vec::new();
    for groups in EFFORT_NAME.captures_iter(clause) {
        if groups.name("chip").is_none() && groups.name("suffix").is_none() {
            // The spellings that don't parse are "x-high", "extra high" and "extra-high".
            efforts.push(Effort::parse(&groups["effort"].to_lowercase()).unwrap_or(Effort::Xhigh));
        }
    }
    efforts
}

fn tells_of_solved_trouble(clause: &str) -> bool {
    SOLVED.is_match(clause) && !NOT_SOLVED.is_match(clause)
}
