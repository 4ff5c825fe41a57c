//! Gives every link of every chain a verdict.
//!
//! `translate` and `link` put a fact into the kernel's terms, `premises` finds what is in force where it
//! stands, and `judge` asks the prover. A link that is not shown is accused only as `accuse` and `excuse` allow.

mod accuse;
mod claim;
mod excuse;
mod formula;
mod judge;
mod link;
mod near_miss;
mod numerals;
mod premises;
mod question;
mod reason;
mod setting;
mod shape;
mod structures;
mod translate;
mod waiver;

pub use claim::{Claim, Evidence, Ground, ItemClaims, Verdict, checked};
use judge::{Judge, is_identity, truth_of_closed};
pub use question::{Question, answer};
pub use reason::Gap;

use crate::kernel::{Budget, MAX_WORK};
use crate::model::{ItemId, Library};

/// The work allowed for all the claims of one item. Once it is spent, the rest are undecided.
const ITEM_WORK: u64 = 2 * MAX_WORK;

/// Every claim of an item, found or declared.
pub fn of_item(library: &Library, item: ItemId) -> ItemClaims {
    let item = &library.items[item];
    let work = Budget::new(ITEM_WORK);
    let declared: Vec<_> =
        item.meta.claims.iter().flat_map(|entry| question::declared(&item.source, entry, &work)).collect();
    let passage = crate::read::read(item);
    let setting = setting::Setting::new(&passage, Some(item));
    let mut claims = Judge::new(&passage, &setting, &work).claims();
    claims.sort_by_key(|claim| claim.relation);
    if let Some(system) = item.meta.number_system.as_ref().filter(|_| !setting.is_ordinary) {
        for claim in &mut claims {
            claim.excuse(Verdict::OtherStructure, "the item declares another number system", system.span);
        }
    }
    let stale_waivers = waiver::apply(item, &mut claims);
    claims.splice(..0, declared);
    claims.sort_by_key(|claim| claim.relation);
    ItemClaims { claims, stale_waivers }
}
