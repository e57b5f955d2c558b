//! A map that forgets what has not been used for a while.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Two generations: when the young one is full it becomes the old one, and the old one is dropped.
pub struct Cache<K, V> {
    young: FxHashMap<K, (V, usize)>,
    old: FxHashMap<K, (V, usize)>,
    young_bytes: usize,
    max_bytes: usize,
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    /// What an entry takes besides the heap that its owner counts.
    const OVERHEAD: usize = 2 * size_of::<(K, V, usize)>() + 64;

    pub fn new(max_bytes: usize) -> Self {
        Self { young: FxHashMap::default(), old: FxHashMap::default(), young_bytes: 0, max_bytes }
    }

    pub fn get(&mut self, key: &K) -> Option<V> {
        if let Some((value, _)) = self.young.get(key) {
            return Some(value.clone());
        }
        let (key, (value, heap_bytes)) = self.old.remove_entry(key)?;
        self.insert(key, value.clone(), heap_bytes);
        Some(value)
    }

    pub fn insert(&mut self, key: K, value: V, heap_bytes: usize) {
        if self.young_bytes + heap_bytes > self.max_bytes / 2 {
            (self.old, self.young_bytes) = (std::mem::take(&mut self.young), 0);
        }
        self.young_bytes += heap_bytes + Self::OVERHEAD;
        self.young.insert(key, (value, heap_bytes));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_what_is_used_and_stays_bounded() {
        let mut cache = Cache::new(10_000);
        for key in 0..100 {
            cache.insert(key, key, 1000);
            assert_eq!(cache.get(&0), Some(0));
            assert!(cache.young.len() + cache.old.len() <= 10);
        }
        assert_eq!((cache.get(&1), cache.get(&99)), (None, Some(99)));
    }
}
