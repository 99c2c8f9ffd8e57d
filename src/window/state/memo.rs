//! Derived values, made again only when what they depend on has changed.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Names one state of one thing, and so stands for it in a key. Every new one differs from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp(u64);

impl Default for Stamp {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The last value and its key. It works behind a shared reference, so a view that only reads can ask it.
pub struct Memo<K, V>(RefCell<Option<(K, Rc<V>)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> Rc<V> {
        if let Some((_, value)) = self.0.borrow().as_ref().filter(|(known, _)| *known == key) {
            return value.clone();
        }
        let value = Rc::new(make());
        self.0.replace(Some((key, value.clone())));
        value
    }

    /// Whatever was made last, for whichever key.
    pub fn last(&self) -> Option<Rc<V>> {
        self.0.borrow().as_ref().map(|(_, value)| value.clone())
    }
}
