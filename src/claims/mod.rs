//! Finds the arithmetic claims in an item, and judges whether its text asserts them.
//!
//! All knowledge of English, and of notation that changes meaning, lives here as tables of general
//! cues. Context confirms freely but accuses with care: a false formula is `refuted` only when
//! nothing around it suggests that it is quoted, or that its symbols mean something else.

mod alphabet;
mod claim;
mod decide;
mod excuse;
mod prose;
mod sieve;
mod text;

pub use claim::{Claim, Evidence, ItemClaims, Verdict};
use decide::standalone;
pub use decide::standalone::{Question, answer};
use excuse::waiver;

use crate::kernel::{Budget, MAX_WORK};
use crate::model::{ItemId, Library};

/// The work allowed for all the claims of one item. Once it is spent, only the easy ones are decided.
const ITEM_WORK: u64 = 2 * MAX_WORK;

/// Every claim of an item, found or declared.
pub fn of_item(library: &Library, item: ItemId) -> ItemClaims {
    let item = &library.items[item];
    let work = Budget::new(ITEM_WORK);
    let declared: Vec<_> =
        item.meta.claims.iter().flat_map(|declared| standalone::declared(&item.source, declared, &work)).collect();
    let mut claims = prose::claims(item, &work);
    let stale_waivers = waiver::apply(item, &mut claims);
    claims.splice(..0, declared);
    claims.sort_by_key(|claim| claim.relation);
    ItemClaims { claims, stale_waivers }
}
