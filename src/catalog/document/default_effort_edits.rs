//! Corrects an entry's default effort after an effort has been added.
//!
//! Usually the default stays. It changes in two cases:
//!
//! - The entry had no effort at all, so its default meant nothing.
//! - The user is taking back a removal. Removing the default `high` has made `medium` its *substitute*, and
//!   adding `high` again makes that the default again.

use serde_json::json;

use super::entry_text::EntryText;
use crate::upstream::eigent::{Effort, Field};

impl EntryText {
    /// `old_efforts` are the supported efforts without `added`. `earlier` is a version of the entry from
    /// before the user's removals.
    pub(super) fn update_default_after_adding(
        &mut self,
        added: Effort,
        old_efforts: &[Effort],
        earlier: Option<&Self>,
    ) {
        let had_no_effort = old_efforts.is_empty();

        if let Some(earlier) = earlier
            && let Some(earlier_default) = earlier.default_effort()
            && !old_efforts.contains(&earlier_default)
        {
            // Any other default than the substitute is the user's own choice, and stays.
            let substitute = earlier_default.nearest(old_efforts);
            if had_no_effort || self.default_effort() == substitute {
                self.move_default_back(earlier, earlier_default);
            }
        } else if had_no_effort {
            self.set_default_near(added);
        }
    }

    /// Restores the earlier default if it is supported again, and otherwise gets as near to it as possible.
    fn move_default_back(&mut self, earlier: &Self, earlier_default: Effort) {
        if self.efforts().contains(&earlier_default) {
            // Copying leaves the key out again if the earlier version left it out.
            self.copy_field(Field::DefaultEffort, earlier);
        } else {
            self.set_default_near(earlier_default);
        }
    }

    /// Makes the supported effort that is nearest to `wanted` the default.
    fn set_default_near(&mut self, wanted: Effort) {
        let nearest = wanted.nearest(&self.efforts());
        if nearest != self.default_effort() {
            self.set(Field::DefaultEffort, &json!(nearest));
        }
    }
}
