//! Visits every node of one type, at any depth, in the order of the fields.

pub use derive_visitor::{Drive, DriveMut};
use derive_visitor::{Event, visitor_enter_fn, visitor_enter_fn_mut, visitor_fn_mut};

/// Calls `visit` on each `T` in `root`, outer before inner.
pub fn each<T: 'static>(root: &impl Drive, visit: impl FnMut(&T)) {
    root.drive(&mut visitor_enter_fn(visit));
}

/// Calls `visit` on each `T` in `root`, and then goes into what it has left there.
pub fn each_mut<T: 'static>(root: &mut impl DriveMut, visit: impl FnMut(&mut T)) {
    root.drive_mut(&mut visitor_enter_fn_mut(visit));
}

/// Calls `visit` on each `T` in `root`, inner before outer, and so not on what it has left there.
pub fn each_mut_inner_first<T: 'static>(root: &mut impl DriveMut, mut visit: impl FnMut(&mut T)) {
    root.drive_mut(&mut visitor_fn_mut(|node: &mut T, event| {
        if matches!(event, Event::Exit) {
            visit(node)
        }
    }));
}

/// Whether any `T` in `root` passes `test`.
pub fn any<T: 'static>(root: &impl Drive, mut test: impl FnMut(&T) -> bool) -> bool {
    let mut found = false;
    each(root, |node| found = found || test(node));
    found
}
