//! The parts that words play in an error, such as a field, a complaint or a value.
//!
//! A message whose wording isn't known is turned into a list of these, and the `[[rule]]` tables of
//! `wordings.toml` name them in snake case. `phrases.rs` has all the phrases that each one stands for.
//!
//! For example, "top_p is not supported" becomes `Field`, `Filler` and `Unsupported`. Where a variant's
//! comment is only quotes, they are sample phrases.
//!
//! The list also gets facts about the whole clause. For "temperature and top_p are mutually exclusive" it has
//! `Conflict` and the fact `TwoSampling`, and a rule that asks for both gives that error its cause.

use std::ops::Range;

use super::fields::RequestField;

/// A word or phrase of an error, with the part that it plays.
#[derive(Clone, Debug)]
pub struct Token {
    pub tag: Tag,
    /// Where it is in the error's compact text, which is in lowercase and has no spaces or quotes.
    pub span: Range<usize>,
}

/// The name of an effort. Serde would try to borrow a plain `&str` from its input, and this alias stops that.
type EffortName = &'static str;

/// The part that a word or phrase plays, or a fact about a whole clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tag {
    /// A field of the request, such as `reasoning_effort`.
    #[serde(skip)]
    Field(&'static RequestField),
    /// An effort, such as "high".
    #[serde(skip)]
    Effort(EffortName),

    // Complaints.
    /// "not supported", "unknown"
    Unsupported,
    /// "only supports", "requires"
    Only,
    /// A value is wrong. The error says so outright ("invalid"), or by saying what is right ("must be").
    Invalid,
    /// "exceeds", "at most"
    TooLarge,
    /// "too low", "at least"
    TooSmall,
    /// "between", `[1, 8192]`
    Range,
    /// "missing", "is required"
    Missing,
    /// "mutually exclusive", "together"
    Conflict,
    /// "cannot be disabled"
    AlwaysOn,

    // What a complaint may be about, besides a field.
    Tools,
    /// "strict", the flag that holds a tool's arguments to its schema.
    Strict,
    /// The grammar that a provider compiles from strict tools.
    Grammar,
    Streaming,
    /// The Chat Completions API.
    Chat,
    /// The Responses API.
    Responses,
    ApiVersion,
    /// The model's reasoning from an earlier turn: "reasoning_content", "thinking block".
    EarlierReasoning,
    /// "signature", with which a provider seals the model's earlier reasoning.
    Signature,
    /// The conversation so far: "messages", "assistant".
    History,
    /// The size of the input: "context window", "prompt".
    Context,
    /// The word "budget". It is also added to a clause that names a field for a thinking budget.
    Budget,
    /// "schema for", "response_format"
    Schema,

    // Values.
    /// "enabled", "true"
    On,
    /// "disabled", "false"
    Off,
    /// "adaptive", a type of thinking in which the model sets its own budget.
    Adaptive,
    Auto,
    /// A tool choice that forces a call: "required", "any".
    Forced,
    Number,

    // Words that hold a sentence together.
    /// "value", "option"
    Value,
    /// "got", "received"
    Got,
    /// "model", "deployment". It is also added to a clause whose sentence has a model's name.
    Model,
    /// "with", "when". What follows is a circumstance, and not what is rejected.
    With,
    /// "in thinking mode"
    WhileThinking,
    /// "a valid string", "an integer"
    WrongType,
    /// "one of", "please use". What follows is accepted or advised, and not what is rejected.
    Offer,
    /// A sign that the clause is a question, source code or a warning, or is about a quota.
    Aside,
    Comma,
    /// A word that says nothing, such as "the" or "parameter".
    Filler,
    /// An identifier, a quoted word or a term such as "api key" that is none of the above.
    Name,
    /// Any other word.
    Plain,
    /// What stands between two clauses.
    Stop,

    // Facts about a whole clause. No phrase stands for these; `summary.rs` adds them.
    /// The rejected value is an effort.
    GotEffort,
    /// The error lists accepted values, with an effort among them: "one of 'low', 'auto'".
    Listed,
    /// Stronger than `Listed`: all the values are efforts, and one such as "xhigh" can be nothing else.
    ListedEfforts,
    /// The clause names a field about reasoning, or says "in thinking mode".
    Reasoning,
    /// The clause has two or more such mentions of reasoning.
    TwoReasoning,
    /// The clause names a sampling field, such as `temperature`.
    Sampling,
    /// The clause names two or more sampling fields.
    TwoSampling,
    /// The clause names an output cap, such as `max_tokens`.
    Cap,
    /// The clause names the field `tool_choice`.
    ToolChoice,
    /// The rejected value is "enabled", and the rejected field is about thinking.
    GotOn,
    /// The rejected value is "disabled".
    GotOff,
    /// The rejected value is "adaptive".
    GotAdaptive,
    /// The rejected value is "auto".
    GotAuto,
    /// The clause asks for the value "enabled".
    WantsOn,
    /// The clause asks for the value "disabled".
    WantsOff,
    /// The clause asks for adaptive thinking.
    WantsAdaptive,
    /// The clause advises the Responses API.
    OffersResponses,
    /// The rejected value is 0.
    Zero,
    /// A validator doesn't know the field at all, even if it repeats the field's value.
    UnknownField,
    /// The clause has some form of "require", whether that was read as `Missing`, `Only` or `Forced`.
    Required,
}

impl Tag {
    /// Whether the word says that something is wrong.
    pub fn is_complaint(self) -> bool {
        matches!(
            self,
            Self::Unsupported
                | Self::Only
                | Self::Invalid
                | Self::TooLarge
                | Self::TooSmall
                | Self::Range
                | Self::Missing
                | Self::Conflict
                | Self::AlwaysOn
        )
    }
}

/// Whether one of the tokens has this tag.
pub fn has_tag(tokens: &[Token], tag: Tag) -> bool {
    tokens.iter().any(|token| token.tag == tag)
}
