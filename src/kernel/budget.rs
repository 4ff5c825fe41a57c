//! Limits. They count work, not time, so that a verdict is the same on every machine.

use std::cell::Cell;

use super::Result;

/// The most work that one claim may take. A unit is roughly ten multiplications of machine words.
pub const MAX_WORK: u64 = 200_000_000;
pub const MAX_NUMBER_BITS: u64 = 1 << 20;
pub const MAX_PRECISION: u32 = 1 << 16;

/// Why an evaluation ended without a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Certainly has no value, such as `1/0`.
    Undefined(&'static str),
    /// May have a value, but not one that the kernel computes.
    Unsupported(&'static str),
    /// A sign is not known at this precision, or is not the same over the whole range.
    Imprecise,
    TooLarge,
    OutOfWork,
}

#[derive(Debug)]
pub struct Budget(Cell<u64>);

impl Budget {
    pub fn new(work: u64) -> Self {
        Self(Cell::new(work))
    }

    pub fn left(&self) -> u64 {
        self.0.get()
    }

    pub fn spend(&self, work: u64) -> Result<()> {
        let left = self.0.replace(self.0.get().saturating_sub(work));
        if left > work { Ok(()) } else { Err(Stop::OutOfWork) }
    }

    /// Pays for `count` products of numbers of these sizes in bits.
    pub fn multiply(&self, count: u64, left: u64, right: u64) -> Result<()> {
        if left.max(right) > MAX_NUMBER_BITS {
            return Err(Stop::TooLarge);
        }
        let (left, right) = (left / 64 + 1, right / 64 + 1);
        self.spend(count.saturating_mul(8 + (left + right) / 4 + left * right / 24))
    }
}
