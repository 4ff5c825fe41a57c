//! The reading order of teaching cards.

use super::{Context, Findings};
use crate::model::{Item, ItemId};

/// The item with this id, or else the first that lists it under `lean`.
pub fn teaching_target(cx: &Context, name: &str) -> Option<ItemId> {
    let lean_names = cx.lean_names.get_or_init(|| {
        let items = cx.library.items.iter().enumerate().rev();
        items.flat_map(|(id, item)| item.meta.lean.iter().map(move |name| (name.value.as_str(), id))).collect()
    });
    cx.library.resolve(name).or_else(|| lean_names.get(name).copied())
}

pub fn check_item(cx: &Context, item: &Item, out: &mut Findings) {
    for entry in &item.meta.teaching_deps {
        match teaching_target(cx, &entry.value) {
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
