//! Visits every node of one type, at any depth, in the order of the fields.

use std::any::{Any, TypeId};

pub use derive_visitor::{Drive, DriveMut};
use derive_visitor::{Event, Visitor, VisitorMut};

/// Calls `visit` on each `T` in `root`, outer before inner.
pub fn each<T: 'static>(root: &impl Drive, mut visit: impl FnMut(&T)) {
    let visit = &mut |node: &dyn Any| node.downcast_ref().into_iter().for_each(&mut visit);
    root.drive(&mut Reader { wanted: TypeId::of::<T>(), visit });
}

/// Calls `visit` on each `T` in `root`, and then goes into what it has left there.
pub fn each_mut<T: 'static>(root: &mut impl DriveMut, mut visit: impl FnMut(&mut T)) {
    let visit = &mut |node: &mut dyn Any| node.downcast_mut().into_iter().for_each(&mut visit);
    root.drive_mut(&mut Editor::<false> { wanted: TypeId::of::<T>(), visit });
}

/// Calls `visit` on each `T` in `root`, inner before outer, and so not on what it has left there.
pub fn each_mut_inner_first<T: 'static>(root: &mut impl DriveMut, mut visit: impl FnMut(&mut T)) {
    let visit = &mut |node: &mut dyn Any| node.downcast_mut().into_iter().for_each(&mut visit);
    root.drive_mut(&mut Editor::<true> { wanted: TypeId::of::<T>(), visit });
}

/// Whether any `T` in `root` passes `test`.
pub fn any<T: 'static>(root: &impl Drive, mut test: impl FnMut(&T) -> bool) -> bool {
    let mut found = false;
    each(root, |node| found = found || test(node));
    found
}

/// It is not generic, so that the code which walks the IR exists once, and not once for each closure.
struct Reader<'f> {
    wanted: TypeId,
    visit: &'f mut dyn FnMut(&dyn Any),
}

struct Editor<'f, const ON_EXIT: bool> {
    wanted: TypeId,
    visit: &'f mut dyn FnMut(&mut dyn Any),
}

impl Visitor for Reader<'_> {
    #[inline(always)]
    fn visit(&mut self, node: &dyn Any, event: Event) {
        if matches!(event, Event::Enter) && node.type_id() == self.wanted {
            (self.visit)(node);
        }
    }
}

impl<const ON_EXIT: bool> VisitorMut for Editor<'_, ON_EXIT> {
    #[inline(always)]
    fn visit(&mut self, node: &mut dyn Any, event: Event) {
        if matches!(event, Event::Exit) == ON_EXIT && (*node).type_id() == self.wanted {
            (self.visit)(node);
        }
    }
}
