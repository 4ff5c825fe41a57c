//! The reading order of teaching cards.

use super::{Context, Findings};
use crate::model::Item;

pub fn check_item(cx: &Context, item: &Item, out: &mut Findings) {
    for entry in &item.meta.teaching_deps {
        match cx.library.resolve_teaching(&entry.value) {
            Some(target) if std::ptr::eq(&cx.library.items[target], item) => {
                out.raise("teaching-cycle", entry.span, "the card is to be read after itself").help("remove the entry");
            }
            None if cx.names.is_nothing(&entry.value) => {
                let message = format!("`{}` is no item, and no item lists it under `lean`", entry.value);
                out.raise("teaching-dep-unresolved", entry.span, message)
                    .help(cx.suggest_item(&entry.value, "name an item, or a declaration in some item's `lean` list"));
            }
            _ => {}
        }
    }
}
