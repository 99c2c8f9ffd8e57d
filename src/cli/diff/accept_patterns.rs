//! `modelcap diff --accept PATTERN`, which lets a risky change pass for this one command. For example,
//! `--accept 'azure/*'` accepts the changes to all Azure entries.

use super::args::Args;
use crate::base::error::ErrorMessage;
use crate::catalog::impact::{BaseLookup, Pattern};
use crate::catalog::plan::Plan;
use crate::upstream::models::Models;

/// Accepts the changes that `--accept` matches, and takes the patterns that match out of `unused_patterns`.
pub fn accept_by_pattern(
    args: &Args,
    plan: &mut Plan,
    models: &Models,
    unused_patterns: &mut Vec<&Pattern>,
) -> Result<(), ErrorMessage> {
    // `base:gpt-6-luna` matches entries by the model that they run, which the entries before the edit may
    // record.
    let version_before_edit = plan.baseline().first().clone();
    let bases =
        BaseLookup::for_patterns(&args.accept, models, vec![&version_before_edit.checked.valid_entries])?;

    let accepted = plan.accept(|scope| args.accept.iter().any(|pattern| pattern.matches(scope, &bases)));
    unused_patterns.retain(|pattern| !accepted.iter().any(|scope| pattern.matches(scope, &bases)));
    Ok(())
}
