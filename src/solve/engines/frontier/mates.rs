//! How the pieces of a path behind the frontier pair up the corridors that cross it.

use super::plan::MAX_WIDTH;

/// The width of one slot.
const BITS: u8 = 5;
const SLOT_MASK: u128 = (1 << BITS) - 1;
/// In place of a slot: the piece ends at the start or the door.
const END: u8 = 30;
const _: () = assert!(MAX_WIDTH * BITS as usize <= 128 && MAX_WIDTH <= END as usize);

/// For each slot in use, one more than the slot at the other end of its piece.
#[derive(Clone, Copy, Default)]
pub struct Mates(u128);

/// A junction part way through being joined: the far ends of the pieces that meet at it.
#[derive(Clone, Copy)]
pub struct PartialJoin {
    rest: Mates,
    ends: [u8; 2],
    count: usize,
}

impl Mates {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// As a key, without the padding that a `u128` would bring.
    pub fn words(self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
    }

    /// Brings the pieces in `slots` to a junction. `None` if they are too many or would close a loop.
    #[inline]
    pub fn meet(self, slots: impl Iterator<Item = u8>, is_end: bool) -> Option<PartialJoin> {
        let mut join = PartialJoin { rest: self, ends: [END; 2], count: usize::from(is_end) };
        for slot in slots {
            if join.count == 2 || join.ends[0] == slot {
                return None;
            }
            join.ends[join.count] = (self.0 >> (BITS * slot) & SLOT_MASK) as u8 - 1;
            join.count += 1;
            join.rest.0 &= !(SLOT_MASK << (BITS * slot));
        }
        Some(join)
    }

    #[inline]
    fn point(&mut self, slot: u8, other: u8) {
        if slot != END {
            self.0 = self.0 & !(SLOT_MASK << (BITS * slot)) | u128::from(other + 1) << (BITS * slot);
        }
    }
}

impl PartialJoin {
    /// Goes on by `slots`, which with the pieces that meet here make two or none. `None` if that would complete the
    /// path and leave other pieces loose.
    #[inline]
    pub fn leave(self, slots: &[u8]) -> Option<Mates> {
        let mut mates = self.rest;
        let (one, other) = match (self.count, slots) {
            (0, &[one, other]) => (one, other),
            (1, &[other]) => (self.ends[0], other),
            (2, _) => (self.ends[0], self.ends[1]),
            _ => return Some(mates),
        };
        mates.point(one, other);
        mates.point(other, one);
        let is_complete = one == END && other == END;
        if is_complete && !mates.is_empty() { None } else { Some(mates) }
    }
}
