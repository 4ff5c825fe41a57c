//! Finds the arithmetic claims in an item, and judges whether its text asserts them.

mod claim;

pub use claim::{Claim, ItemClaims, Verdict};

use crate::model::{ItemId, Library};

pub fn of_item(_library: &Library, _item: ItemId) -> ItemClaims {
    ItemClaims::default()
}
