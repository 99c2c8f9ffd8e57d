//! The output of `modelcap inspect --format json`, which `docs/inspect.md` describes. Scripts read it, so its
//! keys and values must not change. `layout` builds the objects, and `spelling` writes each typed value.

mod layout;
mod spelling;
