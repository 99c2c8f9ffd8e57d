//! Everything about a catalog that needs no disk: editing its text (`document`), finding its problems
//! (`check`) and comparing two versions of it (`impact`). On top of those, `plan` says whether a change is
//! safe, and `proposal` holds the changes that Modelcap suggests.

pub mod check;
pub mod document;
pub mod impact;
pub mod plan;
pub mod proposal;
