//! Divides a clause of a provider's error message into what was sent and what is wanted, and reads the values
//! in each part. This is for the messages whose wording Modelcap doesn't know.
//!
//! ```text
//! effort 'max' is invalid, it must be one of 'low', 'high'
//!                 │           │       └ the offer: a list of values or advice, from here to the end
//!                 │           └ the demand: what is wanted, from here to the end
//!                 └ the first complaint: a word that says that something is wrong
//! ```
//!
//! Here the rejected value is `max`, and the accepted efforts are `low` and `high`.
//!
//! A clause is a list of *tokens*. Each is a word or phrase, with the part that it plays (a [`Tag`]). Spans
//! are in the *compact* text, which is the message in lowercase without spaces or quotes.

use std::ops::Range;

use super::compact::CompactText;
use super::fields::{RequestField, is_effort_word};
use super::surroundings::Surroundings;
use super::tags::{Tag, Token, has_tag};
use super::{envelope, values};

/// `Tag::Invalid` covers both "is invalid" and "must be", since either says that a value is wrong. Only the
/// second kind goes on to say what is wanted, and its phrases are known by these endings.
const DEMAND_ENDINGS: [&str; 4] = ["be", "expected", "equal", "restrictedto"];

/// The HTTP statuses of a wrong key, an unpaid bill and a rate limit. Such an error rejects no setting.
const ACCOUNT_STATUSES: [u16; 3] = [401, 402, 429];

/// A clause with a complaint in it.
pub struct ComplaintClause<'a> {
    /// The clause's tokens, without fillers such as "the".
    pub tokens: Vec<Token>,
    /// Where the clause is in the compact text.
    pub span: Range<usize>,
    /// The clause with the text on each side of it.
    pub surroundings: Surroundings<'a>,
    /// The index of the token at which the offer starts, or the number of tokens if there is no offer.
    offer_index: usize,
    /// The index of the token at which the demand starts. Without a demand, it equals `offer_index`.
    demand_index: usize,
}

impl<'a> ComplaintClause<'a> {
    /// Reads a clause. It gives `None` if the clause rejects nothing.
    pub fn read(text: &'a CompactText, mut tokens: Vec<Token>) -> Option<Self> {
        let span = tokens.first()?.span.start..tokens.last()?.span.end;
        tokens.retain(|token| token.tag != Tag::Filler);
        let first_complaint = tokens.iter().position(|token| token.tag.is_complaint())?;

        let surroundings = Surroundings::new(text, span.clone());
        if rejects_nothing(&tokens, &surroundings) {
            return None;
        }

        // An offer counts only after a complaint, so the "use" in "to use tools, effort must be 'low'" starts
        // none. A demand is itself a complaint, so it can't start any earlier either.
        let offer_index = (first_complaint..tokens.len())
            .find(|&index| tokens[index].tag == Tag::Offer)
            .unwrap_or(tokens.len());
        let demand_index = (first_complaint..offer_index)
            .find(|&index| starts_demand(text, &tokens[index]))
            .unwrap_or(offer_index);
        Some(Self { tokens, span, surroundings, offer_index, demand_index })
    }

    /// The tokens without the list or the advice.
    pub fn before_offer(&self) -> &[Token] {
        &self.tokens[..self.offer_index]
    }

    /// The tokens of the list or the advice.
    pub fn offered(&self) -> &[Token] {
        &self.tokens[self.offer_index..]
    }

    /// The tokens that say what was sent.
    pub fn before_demand(&self) -> &[Token] {
        &self.tokens[..self.demand_index]
    }

    /// The tokens that say what is wanted. They include the offer.
    pub fn demanded(&self) -> &[Token] {
        &self.tokens[self.demand_index..]
    }

    /// Whether words such as "must be" or "only" come before any offer.
    pub fn has_demand(&self) -> bool {
        self.demand_index < self.offer_index
    }

    /// The compact text of a token.
    pub fn text_of(&self, token: &Token) -> &'a str {
        self.surroundings.text.slice(token.span.clone())
    }

    /// The fields that the clause names before its offer.
    pub fn fields(&self) -> impl Iterator<Item = &'static RequestField> {
        self.before_offer().iter().filter_map(|token| match token.tag {
            Tag::Field(field) => Some(field),
            _ => None,
        })
    }

    /// The values that the error accepts, if there is an effort among them.
    pub fn accepted_efforts(&self) -> Option<Vec<String>> {
        // A list that is introduced as such: "Supported values are: 'low' and 'high'".
        let introduced = values::accepted_values(&self.surroundings);
        introduced
            .filter(|list| list.iter().any(|value| is_effort_word(value)))
            // Any run of efforts, however it is introduced: "low, medium or high".
            .or_else(|| values::efforts_in_a_row(&self.surroundings))
    }

    /// The value that was rejected: an effort that isn't among the accepted ones, or what the error received.
    pub fn rejected_value(&self) -> Option<String> {
        let accepted = self.accepted_efforts().unwrap_or_default();
        self.unlisted_effort_before_demand(&accepted)
            // The `max` of "must be 'low' or 'high', got 'max'".
            .or_else(|| values::received_value(&self.surroundings))
            .or_else(|| self.unlisted_effort_in_demand(&accepted))
    }

    /// The `max` of "effort 'max' is not available".
    fn unlisted_effort_before_demand(&self, accepted: &[String]) -> Option<String> {
        self.before_demand().iter().find_map(|token| unlisted_effort(token, accepted))
    }

    /// The `max` of "must be low or high (you sent max)".
    fn unlisted_effort_in_demand(&self, accepted: &[String]) -> Option<String> {
        // The odd one out can be told only if there is a list.
        if accepted.len() < 2 {
            return None;
        }
        // Capitalised words are left out, because a `None` after a list is Python's and not the effort.
        let text = self.surroundings.text;
        let mut lowercase_tokens = self.demanded().iter().filter(|token| !text.is_capital(token.span.start));
        lowercase_tokens.find_map(|token| unlisted_effort(token, accepted))
    }
}

/// Whether a clause rejects no setting, although it has a complaint in it.
fn rejects_nothing(tokens: &[Token], surroundings: &Surroundings) -> bool {
    // An aside is a sign of a question ("?"), source code ("assert"), a quota ("rate limit") or a warning
    // ("top_p is not supported, dropping it").
    if has_tag(tokens, Tag::Aside) {
        return true;
    }
    let is_about_account =
        envelope::status(surroundings).is_some_and(|status| ACCOUNT_STATUSES.contains(&status));
    let follows_warning = surroundings.before.ends_with("ignoring.");
    is_about_account || follows_warning
}

/// Whether a token goes on to say what is wanted, like "only supports" or "must be".
fn starts_demand(text: &CompactText, token: &Token) -> bool {
    match token.tag {
        Tag::Only => true,
        Tag::Invalid => DEMAND_ENDINGS
            .iter()
            .any(|ending| text.slice(token.span.clone()).ends_with(ending)),
        _ => false,
    }
}

/// The effort that a token names, unless it is an accepted one.
fn unlisted_effort(token: &Token, accepted: &[String]) -> Option<String> {
    match token.tag {
        Tag::Effort(effort) if !accepted.iter().any(|value| value == effort) => Some(effort.to_owned()),
        _ => None,
    }
}
