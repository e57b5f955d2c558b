//! A set of one mistake's variants.

const WORDS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variants([u64; WORDS]);

impl Variants {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    pub fn insert(&mut self, variant: usize) {
        self.0[variant / 64] |= 1 << (variant % 64);
    }

    pub fn contains(self, variant: usize) -> bool {
        self.0[variant / 64] >> (variant % 64) & 1 == 1
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}
