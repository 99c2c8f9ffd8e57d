//! Detects how the author of a JSON text lays it out, and writes new values in the same way.
//!
//! A *member* is a key with its value. The member on the left has a line of its own, an indent of four
//! spaces and no space after its colon. In its style, the value `{"b": [1, 2]}` is written as on the right:
//!
//! ```text
//! {                {
//!     "a":0            "a":{
//! }                        "b":[1,2]
//!                      }
//!                  }
//! ```

use serde_json::Value;

use super::node::{Member, Node, Object};

const DEFAULT_INDENT: &str = "  ";

/// The longest text between a key and its value that is copied as it is. It is enough for `" : "`.
const MAX_COLON_BYTES: usize = 3;

/// How members are laid out at one level of nesting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Style {
    /// The line break and indentation before a member, such as `"\n    "`. It is empty in an object that is
    /// written on one line.
    newline: String,
    /// What each further level adds to the indentation.
    indent: String,
    /// The colon between a key and its value, with the space around it.
    colon: String,
}

impl Default for Style {
    fn default() -> Self {
        Self { newline: "\n".into(), indent: DEFAULT_INDENT.into(), colon: ": ".into() }
    }
}

impl Style {
    /// The style of an object's members, judged by the first. An empty object counts as being on one line.
    pub fn of_members(object: &Object) -> Self {
        let (Some(first), Some(last)) = (object.members.first(), object.members.last()) else {
            return Self { newline: String::new(), ..Self::default() };
        };
        // The spans of nodes count from the start of the whole text, and `node` includes its braces.
        let node = object.node;
        let before_first_member = last_newline(node.slice(node.start + 1..first.key.start));
        let before_closing_brace = last_newline(node.slice(last.value.end()..node.end() - 1));
        Self {
            newline: before_first_member.into(),
            indent: indent_step(before_first_member, before_closing_brace).into(),
            colon: colon_style(node, first).into(),
        }
    }

    /// Writes the value of a member that has this style. An object is written as a block, with a line for
    /// each child if the style has line breaks. So is a list that holds an object. Other lists take one line.
    pub fn render(&self, value: &Value) -> String {
        let inner = self.inner();
        match value {
            Value::Object(map) => {
                let members: Vec<_> =
                    map.iter().map(|(name, value)| inner.render_member(name, value)).collect();
                format!("{{{}}}", self.render_block(&members))
            }
            Value::Array(items) => {
                let texts: Vec<_> = items.iter().map(|item| inner.render(item)).collect();
                if items.iter().any(Value::is_object) {
                    format!("[{}]", self.render_block(&texts))
                } else {
                    format!("[{}]", texts.join(self.comma()))
                }
            }
            scalar => scalar.to_string(),
        }
    }

    /// Writes a key, the colon and a value, such as `"a": 1`.
    pub(super) fn render_member(&self, name: &str, value: &Value) -> String {
        let quoted_name = Value::from(name);
        format!("{quoted_name}{}{}", self.colon, self.render(value))
    }

    /// Writes what goes between two brackets. Each child gets a line one level further in, and the closing
    /// bracket will line up with this style's keys. A style without line breaks puts them all on one line.
    pub(super) fn render_block(&self, children: &[String]) -> String {
        if children.is_empty() || self.newline.is_empty() {
            return children.join(self.comma());
        }
        let before_child = self.inner().newline;
        let lines = children.join(&format!(",{before_child}"));
        let before_closing_bracket = &self.newline;
        format!("{before_child}{lines}{before_closing_bracket}")
    }

    /// The style one level further in.
    pub fn inner(&self) -> Self {
        let mut inner = self.clone();
        if !inner.newline.is_empty() {
            inner.newline += &self.indent;
        }
        inner
    }

    /// The separator between values on one line. It ends in a space if the colon does.
    pub(super) fn comma(&self) -> &'static str {
        if self.colon.ends_with(' ') { ", " } else { "," }
    }
}

/// One level of indentation, which is what a member has more than its object's closing brace. For example,
/// `"\n    "` and `"\n  "` give two spaces.
fn indent_step<'a>(before_member: &'a str, before_closing_brace: &str) -> &'a str {
    if before_closing_brace.is_empty() {
        // The brace is on the last member's line, so there is no indentation to compare with.
        return DEFAULT_INDENT;
    }
    before_member.strip_prefix(before_closing_brace).unwrap_or(DEFAULT_INDENT)
}

/// The colon of a member with the space around it, unless that space is unusually wide or has a line break.
fn colon_style<'a>(object: Node<'a>, member: &Member) -> &'a str {
    let written = object.slice(member.key.end()..member.value.start);
    let is_ordinary = written.len() <= MAX_COLON_BYTES && !written.contains('\n');
    if is_ordinary { written } else { ": " }
}

/// The last line break in a stretch of space, with the indentation after it. It is empty if there is no line
/// break.
pub(super) fn last_newline(space: &str) -> &str {
    let Some(line_feed) = space.rfind('\n') else { return "" };
    let start = if space[..line_feed].ends_with('\r') { line_feed - 1 } else { line_feed };
    &space[start..]
}
