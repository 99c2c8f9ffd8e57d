//! The phrases that error messages are made of, each with the [`Tag`] that says which part it plays. An
//! error whose wording isn't known is turned into a list of such tags, for the rules in `wordings.toml` to
//! match.
//!
//! To teach the rules a new way of saying something, add it to [`PHRASES`]. The names of request fields and
//! efforts are phrases too, and come from `fields.rs`. Phrases are searched for in a *compact* text, which is
//! lowercase and has no spaces or quotes: `Invalid value: 'Max'` becomes `invalidvalue:max`.

use std::cmp::Reverse;
use std::sync::LazyLock;

use foldhash::HashMap;

use super::compact::CompactText;
use super::fields::{EFFORT_WORDS, FIELDS};
use super::tags::{Tag, Token};

/// The longest phrase that starts at `start` and ends at the edge of a word.
pub fn phrase_at(text: &CompactText, start: usize) -> Option<Token> {
    for phrase in PHRASES_BY_FIRST_BYTE.get(&text.byte(start))? {
        let end = start + phrase.compact.len();
        if text.tail(start).starts_with(phrase.compact.as_str()) && text.is_word_edge(end) {
            return Some(Token { tag: phrase.tag, span: start..end });
        }
    }
    None
}

/// One phrase, ready to be compared with a compact text.
struct Phrase {
    /// The phrase without its spaces and apostrophes.
    compact: String,
    tag: Tag,
}

/// All phrases by their first byte, with the longest first in each list.
static PHRASES_BY_FIRST_BYTE: LazyLock<HashMap<u8, Vec<Phrase>>> = LazyLock::new(|| {
    let mut phrases = all_phrases();
    phrases.sort_by_key(|phrase| Reverse(phrase.compact.len()));

    let mut by_first_byte: HashMap<u8, Vec<Phrase>> = HashMap::default();
    for phrase in phrases {
        by_first_byte.entry(phrase.compact.as_bytes()[0]).or_default().push(phrase);
    }
    by_first_byte
});

/// Every field, phrase and effort. Of two that are spelled the same, the earlier one here wins.
fn all_phrases() -> Vec<Phrase> {
    let mut phrases = Vec::new();
    for field in FIELDS {
        for spelling in field.spellings() {
            phrases.push(Phrase { compact: spelling, tag: Tag::Field(field) });
        }
    }
    for &(tag, alternatives) in PHRASES {
        for phrase in alternatives.split('|') {
            phrases.push(Phrase { compact: phrase.replace([' ', '\''], ""), tag });
        }
    }
    for effort in EFFORT_WORDS {
        phrases.push(Phrase { compact: effort.to_owned(), tag: Tag::Effort(effort) });
    }
    phrases
}

/// Each tag with its phrases, which are plain lowercase text with `|` between them. Spaces and apostrophes
/// don't count.
const PHRASES: &[(Tag, &str)] = &[
    // The thing can't be used at all.
    (
        Tag::Unsupported,
        "not supported|unsupported|not support|doesn't support|don't support|cannot support|\
        isn't supported|aren't supported|no support|not currently supported|not yet supported|\
        not currently support|not yet support|no longer supported|no longer supports|no longer accepts|\
        no longer accepted|unknown|unrecognized|unrecognised|not recognized|not recognised|unexpected|\
        extraneous|extra inputs|extra fields|extra parameters|extra_forbidden|additional properties|\
        additional property|not permitted|not allowed|not allow|disallowed|prohibited|deprecated|\
        not available|not enabled|not accepted|not accept|doesn't accept|cannot be used|can't be used|\
        cannot use|may not be|must not be|should not be|cannot be set|cannot be specified|cannot be|\
        can't be|not implemented|not applicable|incompatible|not compatible|not work with|\
        not accessible|no such|cannot find field|not a supported|not a recognized|not take|not expose|\
        must be unset|must be omitted|not configurable|unavailable|rejected|refused|not a permitted|\
        not an allowed|no endpoints found that support|not be set|not yet implemented|is forbidden|\
        should not exist|model has no|not have|doesn't have|lacks support|not a valid parameter|\
        not a valid field|not a valid argument|isn't allowed|isn't available|can not be|doesn't allow|\
        no longer available",
    ),
    // It can be used under one condition, which follows.
    (
        Tag::Only,
        "only supported|only support|only supports|supports only|supported only|only available|\
        available only|only allowed|only allows|allowed only|only accepts|accepts only|only applies|\
        only valid|only works|only be used|can only be used|must be called|must be used|must use|\
        enabled only|is only enabled|requires|require|only",
    ),
    // It can be used, but not with this value.
    (
        Tag::Invalid,
        "invalid|illegal|not valid|not a valid|bad value|incorrect|not one of|is not in|not among|\
        must be|should be|has to be|must equal|expected|restricted to|can only be|may only be|fixed at|\
        is fixed|corrupted|corrupt|malformed|not match|cannot be modified|unmapped|failed on the|\
        not be verified|not be decrypted|isn't valid|must either be|failed to parse|needs to be|\
        must lie|must fall",
    ),
    (
        Tag::TooLarge,
        "too large|too big|too high|too many|too complex|exceed|exceeds|exceeded|exceeding|at most|\
        less than|smaller than|not greater than|not be greater than|cannot be greater than|\
        no greater than|no more than|more than|above maximum|above the maximum|maximum allowed|\
        maximum value|is greater than|larger than|<=|cannot exceed|must not exceed|over the limit|\
        limited to|is above|above the limit|up to|capped at|higher than|lower than|cannot be more than|\
        cannot be larger than|cannot be higher than",
    ),
    (
        Tag::TooSmall,
        "too small|too old|too low|at least|greater than|below minimum|below the minimum|minimum value|\
        >=|positive",
    ),
    (Tag::Range, "range|between|out of range|out of bounds"),
    (
        Tag::Missing,
        "missing|is required|are required|field required|without its required|without|passed back|\
        sent back|be preserved|must start with|must begin with|but no|must contain|must include|\
        must remain|must be provided|not provided",
    ),
    (
        Tag::Conflict,
        "both|conflict|conflicts|conflicting|mutually exclusive|together|only one of|at most one of|\
        same time|simultaneously|combination|combined|combine|contradicts|inconsistent|one of either",
    ),
    (
        Tag::AlwaysOn,
        "cannot be disabled|can't be disabled|not be disabled|cannot be turned off|can't be turned off|\
        cannot disable|cannot turn off|is mandatory|always on|always-on|always enabled|always thinks|\
        always reasons|always engages|only works in thinking mode|thinking-only",
    ),
    (
        Tag::Tools,
        "tools|tool|tool use|tool calls|tool call|tool calling|function calling|function call|\
        function tools|functions|toolspec",
    ),
    (Tag::Strict, "strict"),
    // What a provider compiles from the schemas of strict tools.
    (Tag::Grammar, "grammar|compilation"),
    (Tag::Streaming, "stream|streaming|streamed|nonstreaming"),
    (
        Tag::Chat,
        "chat/completions|chat completions|chat completion|chat_completions|chat.completions|\
        chat-completions|chat api",
    ),
    (Tag::Responses, "/responses|responses api|responses endpoint|response api|responses-only"),
    (Tag::ApiVersion, "api version|api versions|api-version|api_version|api-versions"),
    (
        Tag::EarlierReasoning,
        "reasoning_content|reasoning content|reasoning_details|reasoning details|reasoning item|\
        reasoning items|thinking block|thinking blocks|redacted_thinking|thought_signature|\
        thought signature|thought signatures|thinking content|content[].thinking|reasoning_text|\
        reasoning blocks|encrypted_content|encrypted content|of type reasoning",
    ),
    // The seal that a provider puts on the model's earlier reasoning.
    (Tag::Signature, "signature"),
    (Tag::Schema, "schema for|response_format"),
    // The conversation so far. A field that is named inside it is no setting of the request.
    (Tag::History, "messages|assistant|contents|input["),
    (
        Tag::Context,
        "context length|context limit|context window|context size|context_length|input length|\
        input tokens|prompt|prompt_tokens|inputs|input exceeds|input token|total tokens",
    ),
    (Tag::Budget, "budget"),
    (Tag::On, "enabled|true"),
    (Tag::Off, "disabled|disable|disabling|false|off|turning off|non-thinking"),
    (Tag::Adaptive, "adaptive"),
    (Tag::Auto, "auto"),
    // A tool choice that forces a call.
    (Tag::Forced, "required|any|specified|named|forced|forces|object|specific"),
    (Tag::Value, "value|level|variant|option|enum|choice"),
    // These introduce the value that was sent.
    (Tag::Got, "got|received|input|input_value|given|provided|found|you passed|you provided|was"),
    (
        Tag::Model,
        "model|models|deployment|non-reasoning|reasoning model|reasoning models|thinking model|\
        thinking models",
    ),
    // What follows these is a circumstance, and not what is rejected.
    (Tag::With, "with|when|while|if|unless|alongside"),
    (
        Tag::WhileThinking,
        "in thinking mode|with thinking|when thinking|while thinking|when extended thinking|\
        with extended thinking|in reasoning mode|when reasoning is",
    ),
    (
        Tag::WrongType,
        "valid string|a string|valid number|a number|valid integer|an integer|a boolean|valid boolean|\
        an object|valid dictionary|invalid type|unmarshal|expected string|expected number|\
        expected object|of type|a float",
    ),
    // What follows these is accepted or advised, and isn't what is rejected.
    (
        Tag::Offer,
        "one of|supported values|valid values|allowed values|accepted values|supported parameters|\
        supported params|supported fields|allowed fields|valid fields|allowed parameters|\
        valid parameters|accepted parameters|accepted fields|known fields|available parameters|\
        allowed keys|valid keys|supported:|allowed:|accepted:|use|please|try|did you mean|instead of|\
        supported levels|valid levels|valid options|supported types",
    ),
    // A clause with one of these is no rejected setting. It is a question, source code, a mere warning, the
    // customer's own thought, or about a quota.
    (
        Tag::Aside,
        "?|assert|ignoring|ignored|dropping|dropped|skipping|skipped|stripping|falling back|clamping|\
        clamped|userwarning|deprecationwarning|i think|i'm thinking|i was thinking|i wonder|it worked|\
        it works|no effect|credits|afford|per minute|rate limit|quota|finish_reason",
    ),
    (Tag::Comma, ",|;"),
    (
        Tag::Filler,
        "the|a|an|is|are|be|been|being|does|do|did|has|have|this|that|it|its|of|for|to|in|on|at|by|via|\
        as|and|or|set|setting|settings|parameter|parameters|param|params|field|fields|argument|\
        arguments|keyword|key|keys|property|properties|name|request|supplied|body|type|mode|currently|\
        v1|endpoint|operation|api|custom|extra_body|config|configuration|s|thus|therefore|so",
    ),
    // These may look like a complaint, but say nothing about a setting.
    (
        Tag::Plain,
        "invalid request|invalid_request_error|invalid argument error|unknown error|unexpected error|\
        unexpected status|unexpected token|unexpected response|unexpected end|invalid json|stream error|\
        stream failed|too many requests|max retries|at line|not only|request rejected|\
        request was rejected|request refused|connection refused|service unavailable|\
        temporarily unavailable|error",
    ),
    // These may look like a setting or a complaint, but name something else.
    (
        Tag::Name,
        "api key|access token|invalid api key|incorrect api key|invalid token|invalid key|unknown model|\
        invalid model|unsupported model|reasoning summary|reasoning summaries|reasoning tokens|\
        thinking tokens|best effort|tool_calls|web search",
    ),
    // The punctuation and keys of an error object, and the trailer of LiteLLM's errors.
    (
        Tag::Stop,
        "{|}|!|message:|msg:|detail:|error:|error=|,type:|,param:|,code:|,status:|,loc:|,path:|,ctx:|\
        ,url:|received model group",
    ),
];
