//! Finds the errors that a program printed in a text, such as a paste or one record of a log.
//!
//! A message is looked up among the known wordings in `wordings.toml`. A message that isn't there is read
//! word by word, and judged by the rules in the same file. Start at `reader`, which runs the steps in order.

// The steps, and what they produce.
mod as_written;
mod boundaries;
mod captures;
mod complaint_reach;
mod completion;
mod effort_facts;
mod field_cause;
mod known;
mod notices;
mod occurrence;
mod punctuation;
mod reader;
mod safe_name;
mod sentence;
mod strict;
mod tagging;
mod topic;
mod topic_signs;
mod unknown;
mod value_cause;
mod value_list;
mod voice;

// The text in the form that patterns are matched against.
mod chinese;
mod compact;
mod compaction;
mod leading_name;

// What is known of errors.
mod fields;
mod holes;
mod phrases;
mod tags;
mod wording_match;
mod wordings;

// What the text around a message says.
mod envelope;
mod limits;
mod model_names;
mod named_model;
mod param;
mod surroundings;
mod values;

// Reading a message whose wording isn't known.
mod clause;
mod clauses;
mod everyday;
mod modes;
mod rejected_field;
mod rules;
mod summary;

#[cfg(test)]
mod tests;

#[cfg(test)]
pub use reader::find_by_rules_alone;
pub use reader::find_errors;
pub use safe_name::is_safe_to_show;
pub use topic::is_vague_topic;
