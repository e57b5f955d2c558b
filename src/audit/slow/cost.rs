//! The cells that a search enters, in each order of directions.

use crate::search::marked_grid::{DirectionOrder, ORDERS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost([u64; Cost::ORDERS]);

impl Cost {
    pub const ORDERS: usize = ORDERS.len();
    /// One bit for each order.
    pub const ALL_ORDERS: u128 = (1 << Self::ORDERS) - 1;
    pub const ZERO: Self = Self::in_every_order(0);

    pub const fn in_every_order(cells: u64) -> Self {
        Self([cells; Self::ORDERS])
    }

    pub(super) fn by_order(cells: impl FnMut(DirectionOrder) -> u64) -> Self {
        Self(ORDERS.map(cells))
    }

    /// In the luckiest order.
    pub fn least(&self) -> u64 {
        self.0.into_iter().min().unwrap_or(0)
    }

    /// In the unluckiest order.
    pub fn most(&self) -> u64 {
        self.0.into_iter().max().unwrap_or(0)
    }

    /// Over all the orders.
    pub fn sum(&self) -> u64 {
        self.0.into_iter().fold(0, u64::saturating_add)
    }

    /// The cost of both, up to `cap` in each order.
    pub fn plus(&self, other: &Self, cap: u64) -> Self {
        Self(std::array::from_fn(|order| cap.min(self.0[order].saturating_add(other.0[order]))))
    }

    /// One bit for each order in which the cost is at least `cells`.
    pub fn orders_that_reach(&self, cells: u64) -> u128 {
        self.0.into_iter().enumerate().map(|(order, cost)| u128::from(cost >= cells) << order).sum()
    }
}
