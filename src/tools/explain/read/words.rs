//! A text as clauses of words, each word known by the part that it plays in an error.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashMap;

use super::compact::{CompactText, is_word};
use super::fields::{FIELDS, LEVELS, RequestField};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Word {
    #[serde(skip)]
    Field(&'static RequestField),
    #[serde(skip)]
    Effort(LevelName),
    // What a clause says as a whole. `Statement` adds these.
    /// It refuses a level, or lists those that are accepted. `ListedEfforts` has a word that only an effort can be.
    Level,
    Listed,
    ListedEfforts,
    /// It names a field of this kind, or two.
    Reasoning,
    TwoReasoning,
    Sampling,
    TwoSampling,
    Cap,
    ToolChoice,
    /// The value that it refuses, or one that it asks for.
    GotOn,
    GotOff,
    GotAdaptive,
    GotAuto,
    WantsOn,
    WantsOff,
    WantsAdaptive,
    OffersResponses,
    Zero,
    /// A validator does not know the field, whatever value it repeats.
    UnknownField,
    Required,
    // Complaints.
    Unsupported,
    Only,
    Invalid,
    TooLarge,
    TooSmall,
    Range,
    Missing,
    Conflict,
    AlwaysOn,
    // What a complaint may be about, besides a field.
    Tools,
    Strict,
    Grammar,
    Streaming,
    Chat,
    Responses,
    ApiVersion,
    EarlierReasoning,
    Signature,
    History,
    Context,
    Budget,
    Schema,
    // Values.
    On,
    Off,
    Adaptive,
    Auto,
    Forced,
    Number,
    // Grammar.
    Value,
    Got,
    Model,
    /// "with", "when": what follows is a circumstance.
    With,
    WhileThinking,
    WrongType,
    /// What follows is accepted or advised, and so is not what was refused.
    Offer,
    /// The clause is a question, source code or a warning, or is about a quota. It refuses no setting.
    Aside,
    Comma,
    Filler,
    /// An identifier or a quoted word that is none of the above.
    Name,
    Plain,
    /// Between two clauses.
    Stop,
}

use Word::*;

/// Named, so that serde does not take it for text to borrow.
type LevelName = &'static str;

/// Case, spaces and quotes do not count. Of two phrases with one start, the longer is taken.
const PHRASES: &[(Word, &str)] = &[
    (
        Unsupported,
        "not supported|unsupported|not support|doesn't support|don't support|cannot support|isn't supported|\
        aren't supported|no support|not currently supported|not yet supported|not currently support|not yet support|\
        no longer supported|no longer supports|no longer accepts|no longer accepted|unknown|unrecognized|unrecognised|\
        not recognized|not recognised|unexpected|extraneous|extra inputs|extra fields|extra parameters|extra_forbidden|\
        additional properties|additional property|not permitted|not allowed|not allow|disallowed|prohibited|deprecated|\
        not available|not enabled|not accepted|not accept|doesn't accept|cannot be used|can't be used|cannot use|\
        may not be|must not be|should not be|cannot be set|cannot be specified|cannot be|can't be|not implemented|\
        not applicable|incompatible|not compatible|not work with|not accessible|no such|cannot find field|not a supported|\
        not a recognized|not take|not expose|must be unset|must be omitted|not configurable|unavailable|rejected|refused|\
        not a permitted|not an allowed|no endpoints found that support|not be set|not yet implemented|is forbidden|\
        should not exist|model has no|not have|doesn't have|lacks support|not a valid parameter|not a valid field|\
        not a valid argument|isn't allowed|isn't available|can not be|doesn't allow|no longer available",
    ),
    (
        Only,
        "only supported|only support|only supports|supports only|supported only|only available|available only|\
        only allowed|only allows|allowed only|only accepts|accepts only|only applies|only valid|only works|only be used|\
        can only be used|must be called|must be used|must use|enabled only|is only enabled|requires|require|only",
    ),
    (
        Invalid,
        "invalid|illegal|not valid|not a valid|bad value|incorrect|not one of|is not in|not among|must be|should be|\
        has to be|must equal|expected|restricted to|can only be|may only be|fixed at|is fixed|corrupted|corrupt|malformed|\
        not match|cannot be modified|unmapped|failed on the|not be verified|not be decrypted|\
        isn't valid|must either be|failed to parse|needs to be|must lie|must fall",
    ),
    (
        TooLarge,
        "too large|too big|too high|too many|too complex|exceed|exceeds|exceeded|exceeding|at most|less than|\
        smaller than|not greater than|not be greater than|cannot be greater than|no greater than|no more than|\
        more than|above maximum|above the maximum|maximum allowed|maximum value|is greater than|larger than|<=|\
        cannot exceed|must not exceed|over the limit|limited to|is above|above the limit|up to|capped at|\
        higher than|lower than|cannot be more than|cannot be larger than|cannot be higher than",
    ),
    (
        TooSmall,
        "too small|too old|too low|at least|greater than|below minimum|below the minimum|minimum value|>=|positive",
    ),
    (Range, "range|between|out of range|out of bounds"),
    (
        Missing,
        "missing|is required|are required|field required|without its required|without|passed back|sent back|\
        be preserved|must start with|must begin with|but no|must contain|must include|must remain|must be provided|not provided",
    ),
    (
        Conflict,
        "both|conflict|conflicts|conflicting|mutually exclusive|together|only one of|at most one of|same time|\
        simultaneously|combination|combined|combine|contradicts|inconsistent|one of either",
    ),
    (
        AlwaysOn,
        "cannot be disabled|can't be disabled|not be disabled|cannot be turned off|can't be turned off|\
        cannot disable|cannot turn off|is mandatory|always on|always-on|always enabled|always thinks|always reasons|\
        always engages|only works in thinking mode|thinking-only",
    ),
    (
        Tools,
        "tools|tool|tool use|tool calls|tool call|tool calling|function calling|function call|function tools|\
        functions|toolspec",
    ),
    (Strict, "strict"),
    (Grammar, "grammar|compilation"),
    (Streaming, "stream|streaming|streamed|nonstreaming"),
    (
        Chat,
        "chat/completions|chat completions|chat completion|chat_completions|chat.completions|chat-completions|chat api",
    ),
    (Responses, "/responses|responses api|responses endpoint|response api|responses-only"),
    (ApiVersion, "api version|api versions|api-version|api_version|api-versions"),
    (
        EarlierReasoning,
        "reasoning_content|reasoning content|reasoning_details|reasoning details|reasoning item|\
        reasoning items|thinking block|thinking blocks|redacted_thinking|thought_signature|thought signature|\
        thought signatures|thinking content|content[].thinking|reasoning_text|reasoning blocks|encrypted_content|\
        encrypted content|of type reasoning",
    ),
    (Signature, "signature"),
    (Schema, "schema for|response_format"),
    (History, "messages|assistant|contents|input["),
    (
        Context,
        "context length|context limit|context window|context size|context_length|input length|input tokens|\
        prompt|prompt_tokens|inputs|input exceeds|input token|total tokens",
    ),
    (Budget, "budget"),
    (On, "enabled|true"),
    (Off, "disabled|disable|disabling|false|off|turning off|non-thinking"),
    (Adaptive, "adaptive"),
    (Auto, "auto"),
    (Forced, "required|any|specified|named|forced|forces|object|specific"),
    (Value, "value|level|variant|option|enum|choice"),
    (Got, "got|received|input|input_value|given|provided|found|you passed|you provided|was"),
    (
        Model,
        "model|models|deployment|non-reasoning|reasoning model|reasoning models|thinking model|thinking models",
    ),
    (With, "with|when|while|if|unless|alongside"),
    (
        WhileThinking,
        "in thinking mode|with thinking|when thinking|while thinking|when extended thinking|\
        with extended thinking|in reasoning mode|when reasoning is",
    ),
    (
        WrongType,
        "valid string|a string|valid number|a number|valid integer|an integer|a boolean|valid boolean|an object|\
        valid dictionary|invalid type|unmarshal|expected string|expected number|expected object|of type|a float",
    ),
    (
        Offer,
        "one of|supported values|valid values|allowed values|accepted values|supported parameters|supported params|\
        supported fields|allowed fields|valid fields|allowed parameters|valid parameters|accepted parameters|\
        accepted fields|known fields|available parameters|allowed keys|valid keys|supported:|allowed:|accepted:|\
        use|please|try|did you mean|instead of|supported levels|valid levels|valid options|supported types",
    ),
    (
        Aside,
        "?|assert|ignoring|ignored|dropping|dropped|skipping|skipped|stripping|falling back|clamping|clamped|\
        userwarning|deprecationwarning|i think|i'm thinking|i was thinking|i wonder|it worked|it works|no effect|\
        credits|afford|per minute|rate limit|quota|finish_reason",
    ),
    (Comma, ",|;"),
    (
        Filler,
        "the|a|an|is|are|be|been|being|does|do|did|has|have|this|that|it|its|of|for|to|in|on|at|by|via|as|and|or|\
        set|setting|settings|parameter|parameters|param|params|field|fields|argument|arguments|keyword|key|keys|\
        property|properties|name|request|supplied|body|type|mode|currently|v1|endpoint|operation|api|custom|\
        extra_body|config|configuration|s|thus|therefore|so",
    ),
    (
        Plain,
        "invalid request|invalid_request_error|invalid argument error|unknown error|unexpected error|\
        unexpected status|unexpected token|unexpected response|unexpected end|invalid json|stream error|stream failed|\
        too many requests|max retries|at line|not only|request rejected|request was rejected|request refused|connection refused|\
        service unavailable|temporarily unavailable|error",
    ),
    (
        Name,
        "api key|access token|invalid api key|incorrect api key|invalid token|invalid key|unknown model|invalid model|unsupported model|reasoning summary|reasoning summaries|\
        reasoning tokens|thinking tokens|best effort|tool_calls|web search",
    ),
    (
        Stop,
        "{|}|!|message:|msg:|detail:|error:|error=|,type:|,param:|,code:|,status:|,loc:|,path:|,ctx:|,url:|\
        received model group",
    ),
];

#[derive(Clone, Debug)]
pub struct WordToken {
    pub word: Word,
    pub span: Range<usize>,
}

/// Longer runs of words are data, and cutting them keeps the rules linear.
const MAX_CLAUSE: usize = 80;

/// The phrase that starts at `at` and ends at the edge of a word.
fn phrase(text: &CompactText, at: usize) -> Option<WordToken> {
    static BY_START: LazyLock<HashMap<u8, Vec<(String, Word)>>> = LazyLock::new(|| {
        let phrases = PHRASES
            .iter()
            .flat_map(|(word, all)| all.split('|').map(|one| (one.replace([' ', '\''], ""), *word)));
        let fields = FIELDS
            .iter()
            .flat_map(|field| field.spellings().map(move |spelling| (spelling, Field(field))));
        let mut all: Vec<_> = fields
            .chain(phrases)
            .chain(LEVELS.map(|level| (level.to_owned(), Effort(level))))
            .collect();
        all.sort_by_key(|(phrase, _)| std::cmp::Reverse(phrase.len()));
        let mut by_start = HashMap::<_, Vec<_>>::default();
        for (phrase, word) in all {
            by_start.entry(phrase.as_bytes()[0]).or_default().push((phrase, word));
        }
        by_start
    });
    let fits = |phrase: &str| text.text[at..].starts_with(phrase) && text.is_edge(at + phrase.len());
    let (phrase, word) = BY_START.get(&text.byte(at))?.iter().find(|(phrase, _)| fits(phrase))?;
    Some(WordToken { word: *word, span: at..at + phrase.len() })
}

fn token(text: &CompactText, at: usize) -> WordToken {
    let is_child = at > 0 && text.is_path_dot(at - 1);
    let mut token = phrase(text, at).unwrap_or_else(|| unknown(text, at, is_child));
    let end = token.span.end;
    let is_joined = |at| text.byte(at) == b'-' && !text.gap(at).is_open() && !text.gap(at + 1).is_open();
    let in_a_name = is_word(text.byte(at)) && ((at > 0 && is_joined(at - 1)) || is_joined(end));
    token.word = match token.word {
        // `reasoning.summary` is not `reasoning`, and `qwen3-max-thinking` names no level or field.
        Field(field) if text.is_path_dot(end) && field.key == "thinking" => WhileThinking,
        Field(_) | Name | Plain if text.is_path_dot(end) => Filler,
        Field(_) | Effort(_) | Strict | Name | Plain | Number if in_a_name => Filler,
        // In a URL it is followed by its number, and a complaint after that is about something else.
        ApiVersion if text.byte(end) == b'=' => Filler,
        Filler | Got if is_child && !text.is_path_dot(end) => Name,
        word => word,
    };
    token
}

fn unknown(text: &CompactText, at: usize, is_child: bool) -> WordToken {
    let byte = text.byte(at);
    if !is_word(byte) {
        let is_comparison = b"<>".contains(&byte)
            && text.gap(at).has_space
            && is_word(text.byte(at.wrapping_sub(1)))
            && (text.gap(at + 1).has_space || (byte == b'>' && text.byte(at + 1).is_ascii_digit()));
        let word = match byte {
            b'.' if !text.is_path_dot(at) => Stop,
            b'~' => Plain,
            _ if is_comparison && (byte == b'<' || text.byte(at + 1).is_ascii_digit()) => TooLarge,
            b'[' | b'(' if is_interval(text, at + 1) => Range,
            _ => Filler,
        };
        return WordToken { word, span: at..at + 1 };
    }
    let span = at..text.word_end(at);
    let written = &text.text[span.clone()];
    let word = if written.bytes().all(|b| b.is_ascii_digit()) {
        Number
    } else if is_child || written.contains('_') || (text.gap(at).has_quote && text.gap(span.end).has_quote) {
        Name
    } else {
        Plain
    };
    WordToken { word, span }
}

/// Whether two numbers and a closing bracket start at `at`, as in `[1, 8192]`.
fn is_interval(text: &CompactText, at: usize) -> bool {
    let length = text.text[at..]
        .bytes()
        .take(24)
        .take_while(|b| b.is_ascii_digit() || b".,".contains(b))
        .count();
    // A single number may have a comma too, but then three digits follow it at once.
    let is_pair = |(low, high): (&str, &str)| {
        !low.is_empty() && !high.contains(',') && (high.len() != 3 || text.gap(at + low.len() + 1).is_open())
    };
    b"])".contains(&text.byte(at + length)) && text.text[at..at + length].split_once(',').is_some_and(is_pair)
}

/// A wrapped sentence goes on in lower case or with a quoted word. Anything else starts a new line.
fn starts_a_line(text: &CompactText, at: usize) -> bool {
    let byte = text.byte(at);
    text.gap(at).has_break
        && !text.gap(at).has_quote
        && (text.is_capital(at) || byte == b'[' || text.text[at..].starts_with("20"))
}

pub fn clauses(text: &CompactText) -> impl Iterator<Item = Vec<WordToken>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let mut clause: Vec<WordToken> = Vec::new();
        while at < text.text.len() && clause.len() < MAX_CLAUSE {
            // Pydantic puts the field on a line of its own, above the complaint.
            let is_heading = || {
                clause
                    .iter()
                    .rev()
                    .all(|token| matches!(token.word, Field(_) | Filler | WhileThinking))
            };
            if !clause.is_empty() && starts_a_line(text, at) && !is_heading() {
                return Some(clause);
            }
            let token = token(text, at);
            at = token.span.end;
            let ends = token.word == Stop || text.byte(token.span.start) == b'?';
            if token.word != Stop {
                clause.push(token);
            }
            if ends && !clause.is_empty() {
                break;
            }
        }
        Some(clause).filter(|clause| !clause.is_empty())
    })
}
