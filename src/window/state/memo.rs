//! A cache for values that views need on every frame, but that are slow to work out.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

/// A version number for something large, which a cache key holds in place of the thing itself.
///
/// To mark a change, assign a fresh stamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp(u64);

impl Stamp {
    /// A number that was never used before.
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Default for Stamp {
    fn default() -> Self {
        Self::fresh()
    }
}

/// Caches one value with its key. It works behind a shared reference, so a view that only reads can use it.
pub struct Memo<K, V>(RefCell<Option<(K, Rc<V>)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    /// Returns the cached value if it was made for `key`, and otherwise makes and caches a new one.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> Rc<V> {
        if let Some((cached_key, value)) = &*self.0.borrow()
            && *cached_key == key
        {
            return value.clone();
        }
        let value = Rc::new(make());
        self.0.replace(Some((key, value.clone())));
        value
    }

    /// The cached value, whichever key it was made for.
    pub fn last(&self) -> Option<Rc<V>> {
        self.0.borrow().as_ref().map(|(_, value)| value.clone())
    }
}
