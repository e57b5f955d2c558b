//! What each case costs, counted when it is first needed and kept from one audit to the next.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet};

use super::cost::Cost;
use super::count;
use crate::audit::FileCase;
use crate::audit::memo::SPARE_CASES;
use crate::maze::Maze;

/// One for each document. It keeps no grids.
#[derive(Debug, Default)]
pub struct SpeedMemo(FxHashMap<u64, CaseCosts>);

impl SpeedMemo {
    pub(super) fn costs(&mut self, case: &FileCase, cap: u64) -> &mut CaseCosts {
        self.0.entry(digest(case, cap)).or_insert_with(|| CaseCosts::new(cap))
    }

    /// Forgets the cases that are not in the file, if there are too many of them.
    pub(super) fn trim_to(&mut self, file: &[FileCase], cap: u64) {
        if self.0.len() > file.len() + SPARE_CASES {
            let wanted: FxHashSet<u64> = file.iter().map(|case| digest(case, cap)).collect();
            self.0.retain(|digest, _| wanted.contains(digest));
        }
    }
}

fn digest(case: &FileCase, cap: u64) -> u64 {
    // SipHash, because a weaker hash could confuse two cases.
    let mut hasher = DefaultHasher::new();
    (&case.maze, case.yes, cap).hash(&mut hasher);
    hasher.finish()
}

/// The counts of one case. None is above `cap`.
#[derive(Debug)]
pub(super) struct CaseCosts {
    cap: u64,
    is_rough: bool,
    until_the_end: Option<u64>,
    until_first_path: Option<Box<Cost>>,
    /// One bit for each style of the strong search.
    styles_tried: u128,
    styles_that_give_up: u128,
    /// How many counts have been made. An audit that is out of time stops only after it has made one.
    pub counts_made: u32,
}

impl CaseCosts {
    pub fn new(cap: u64) -> Self {
        Self {
            cap,
            is_rough: false,
            until_the_end: None,
            until_first_path: None,
            styles_tried: 0,
            styles_that_give_up: 0,
            counts_made: 0,
        }
    }

    /// For ranking many cases. It makes no fine estimates.
    pub fn rough(cap: u64) -> Self {
        Self { is_rough: true, ..Self::new(cap) }
    }

    pub fn until_the_end(&mut self, maze: &Maze) -> u64 {
        *self.until_the_end.get_or_insert_with(|| {
            self.counts_made += 1;
            count::until_the_end(maze, self.cap, self.is_rough)
        })
    }

    pub fn until_first_path(&mut self, maze: &Maze) -> Cost {
        **self.until_first_path.get_or_insert_with(|| {
            self.counts_made += 1;
            Box::new(count::until_first_path(maze, self.cap))
        })
    }

    /// Those of the `styles` that give up. `try_styles` says that of the ones which are new.
    pub fn styles_that_give_up(&mut self, styles: u128, try_styles: impl FnOnce(u128) -> u128) -> u128 {
        let new_styles = styles & !self.styles_tried;
        if new_styles != 0 {
            self.counts_made += 1;
            self.styles_that_give_up |= try_styles(new_styles);
            self.styles_tried |= new_styles;
        }
        self.styles_that_give_up & styles
    }
}
