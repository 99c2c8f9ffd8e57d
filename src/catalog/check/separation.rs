//! Shares out the members (key-value pairs) of an object in which several entries have run together. Each
//! entry becomes one *part*. For example:
//!
//! | Member of the object | Part 0 | Part 1 | Why                                                      |
//! | -------------------- | ------ | ------ | -------------------------------------------------------- |
//! | `model_platform`     | yes    | yes    | It is written once, so they share it.                    |
//! | `model_type: a`      | yes    |        | It is written once for each part, so each gets its own.  |
//! | `tools_transport`    | yes    |        | It is optional, and stands among the first entry's keys. |
//! | `model_type: b`      |        | yes    |                                                          |
//!
//! Of a key that is written any other number of times, each part gets the one nearest to its *name*, which is
//! its `model_type`. An optional key that is written once, but not among the first entry's keys, is shared.

use std::ops::Range;

use foldhash::HashMap;

use crate::base::json::{Member, Object};
use crate::upstream::eigent::Field;

/// Decides which of an object's members go into which part.
pub(super) struct Separation<'a> {
    members: &'a [Member<'a>],
    /// The index of the member that names each part.
    name_indices: &'a [usize],
    /// The indices at which each key occurs, in ascending order.
    occurrences: HashMap<&'a str, Vec<usize>>,
    /// The members that were evidently written for the first entry: from the first key that is repeated up to
    /// its repeat. In the example above, they are `model_type: a` and `tools_transport`.
    first_entrys_own: Range<usize>,
}

impl<'a> Separation<'a> {
    /// Returns `None` if no key is repeated.
    pub(super) fn new(object: &'a Object, name_indices: &'a [usize]) -> Option<Self> {
        let mut occurrences: HashMap<&str, Vec<usize>> = HashMap::default();
        for (index, member) in object.members.iter().enumerate() {
            occurrences.entry(&member.name).or_default().push(index);
        }

        let repeated_keys = occurrences.values().filter(|indices| indices.len() > 1);
        let first_repeated = repeated_keys.min_by_key(|indices| indices[0])?;
        let first_entrys_own = first_repeated[0]..first_repeated[1];
        Some(Self { members: &object.members, name_indices, occurrences, first_entrys_own })
    }

    /// Whether the member at `index` goes into `part`. The parts are numbered from 0.
    pub fn belongs_to(&self, part: usize, index: usize) -> bool {
        let key: &str = &self.members[index].name;
        let occurrences = &self.occurrences[key];

        if occurrences.len() == 1 {
            let is_required = Field::from_key(key).is_some_and(Field::is_required);
            let is_shared = is_required || !self.first_entrys_own.contains(&index);
            return is_shared || part == 0;
        }
        let is_written_once_for_each_part = occurrences.len() == self.name_indices.len();
        if is_written_once_for_each_part {
            return occurrences[part] == index;
        }
        nearest(occurrences, self.name_indices[part]) == Some(index)
    }
}

/// The number in `ascending` that is nearest to `target`. Of two that are equally near, it is the lower one.
fn nearest(ascending: &[usize], target: usize) -> Option<usize> {
    // Only the last number below the target and the one after it can be the nearest.
    let count_below = ascending.partition_point(|&number| number < target);
    let start = count_below.saturating_sub(1);
    let end = ascending.len().min(count_below + 1);
    ascending[start..end]
        .iter()
        .copied()
        .min_by_key(|number| number.abs_diff(target))
}
