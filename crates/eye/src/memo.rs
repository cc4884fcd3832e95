//! The last few answers to a costly question, so that a frame or a person redoes only what differs from the last.

use std::sync::{Mutex, PoisonError};

/// An answer must depend on its key alone. Then no picture depends on what was drawn before it.
pub struct Memo<K, V> {
    room: usize,
    /// The one that was last asked for is last.
    entries: Mutex<Vec<(K, V)>>,
}

impl<K: PartialEq, V: Clone> Memo<K, V> {
    pub const fn new(room: usize) -> Self {
        Self { room, entries: Mutex::new(Vec::new()) }
    }

    /// Two threads may make the same answer at once. Neither waits, since one that waits in a pool can be handed the
    /// work that it waits for.
    pub fn get(&self, key: K, make: impl FnOnce(&K) -> V) -> V {
        let entries = || self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let known = entries().iter().find(|entry| entry.0 == key).map(|entry| entry.1.clone());
        let answer = known.unwrap_or_else(|| make(&key));
        let mut entries = entries();
        entries.retain(|entry| entry.0 != key);
        entries.push((key, answer.clone()));
        if entries.len() > self.room {
            entries.remove(0);
        }
        answer
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_makes_again_only_what_it_has_forgotten() {
        let (memo, mut made) = (Memo::new(2), Vec::new());
        for key in [1, 2, 1, 3, 1, 2] {
            let answer = memo.get(key, |key| {
                made.push(*key);
                key * 10
            });
            assert_eq!(answer, key * 10);
        }
        assert_eq!(made, [1, 2, 3, 2]);
    }
}
