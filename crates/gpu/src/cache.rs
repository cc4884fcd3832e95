//! What is made once and kept between frames.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use tronie_report::Result;

/// The frames for which something is kept unused.
const IDLE_FRAMES: u32 = 256;

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Entry<V> {
    value: Arc<OnceLock<Result<V>>>,
    idle_frames: u32,
}

/// Values by their keys, for all threads.
pub struct Cache<K, V>(Mutex<HashMap<K, Entry<V>>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    /// The value of a key. Threads that ask for it while it is made wait, so `make` must not hand work to rayon.
    pub fn get(&self, key: K, make: impl FnOnce() -> Result<V>) -> Result<V> {
        let value = {
            let mut entries = lock(&self.0);
            let entry = entries.entry(key).or_insert_with(|| Entry { value: Arc::default(), idle_frames: 0 });
            entry.idle_frames = 0;
            entry.value.clone()
        };
        value.get_or_init(make).clone()
    }

    /// Counts a frame, and drops what has long been unused.
    pub fn tick(&self) {
        lock(&self.0).retain(|_, entry| {
            entry.idle_frames += 1;
            entry.idle_frames < IDLE_FRAMES
        });
    }

    /// Drops the values of all other keys.
    pub fn retain(&self, is_kept: impl Fn(&K) -> bool) {
        lock(&self.0).retain(|key, _| is_kept(key));
    }
}

/// A key that is equal only to those of the same `Arc`. While it is held, no other value can have that address.
pub struct Same<T: ?Sized>(Weak<T>);

impl<T: ?Sized> Same<T> {
    /// The key of a shared value.
    pub fn of(value: &Arc<T>) -> Self {
        Self(Arc::downgrade(value))
    }

    /// Something still holds the value, and so may ask for it again.
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl<T: ?Sized> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl<T: ?Sized> Eq for Same<T> {}

impl<T: ?Sized> Hash for Same<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().addr().hash(state);
    }
}
