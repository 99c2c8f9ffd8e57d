//! The three versions in a merge: the two sides, "mine" and "theirs", and the base that both started from.

/// One of the two versions that are merged. In git's words, `Mine` is "ours".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Mine,
    Theirs,
}

/// The same thing, such as one entry, in each of the three versions.
#[derive(Clone, Copy)]
pub(super) struct ThreeWay<T> {
    /// `None` if the base is not known. For example, git's usual conflict markers don't include it.
    pub base: Option<T>,
    pub mine: T,
    pub theirs: T,
}

impl<T> ThreeWay<T> {
    pub fn map<U>(self, convert: impl Fn(T) -> U) -> ThreeWay<U> {
        ThreeWay { base: self.base.map(&convert), mine: convert(self.mine), theirs: convert(self.theirs) }
    }

    pub fn side(self, side: Side) -> T {
        match side {
            Side::Mine => self.mine,
            Side::Theirs => self.theirs,
        }
    }
}
