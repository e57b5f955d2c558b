//! A set of one mistake's variants, by their numbers.

use fixedbitset::FixedBitSet;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Variants {
    All,
    /// At least one, and not all.
    Only(FixedBitSet),
    None,
}

impl Variants {
    /// From a bit for each variant that the mistake has.
    pub(super) fn from_bits(bits: FixedBitSet) -> Self {
        if bits.is_clear() {
            Self::None
        } else if bits.is_full() {
            Self::All
        } else {
            Self::Only(bits)
        }
    }

    pub fn contains(&self, variant: usize) -> bool {
        match self {
            Self::All => true,
            Self::Only(bits) => bits.contains(variant),
            Self::None => false,
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::None
    }

    pub fn complement(self) -> Self {
        match self {
            Self::All => Self::None,
            Self::Only(mut bits) => {
                bits.toggle_range(..);
                Self::Only(bits)
            }
            Self::None => Self::All,
        }
    }

    pub fn intersection(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::None, _) | (_, Self::None) => Self::None,
            (Self::All, rest) | (rest, Self::All) => rest.clone(),
            (Self::Only(these), Self::Only(those)) => Self::from_bits(these & those),
        }
    }
}
