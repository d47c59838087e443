use std::any::Any;

/// The records that a batch's cases were split from, such as the boards of bridge hands.
/// Type-erased, because only the game knows their type.
#[derive(Default)]
#[expect(missing_debug_implementations, reason = "other crates can't name it")]
pub struct Parents {
    list: Option<Box<dyn List>>,
    len: usize,
}

trait List: Any {
    fn clear(&mut self);
}

impl<P: Any> List for Vec<P> {
    fn clear(&mut self) {
        self.clear();
    }
}

impl Parents {
    /// Empty if the cases have no parents.
    pub(crate) fn get<P: Any>(&self) -> &[P] {
        let list =
            self.list.as_deref().and_then(|list| (list as &dyn Any).downcast_ref::<Vec<P>>());
        list.map_or(&[], Vec::as_slice)
    }

    #[inline(always)]
    pub(super) fn push<P: Any>(&mut self, parent: P) {
        let list: &mut dyn Any = &mut **self.list.get_or_insert_with(|| Box::new(Vec::<P>::new()));
        list.downcast_mut::<Vec<P>>().expect("a reader has one type of parent").push(parent);
        self.len += 1;
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn clear(&mut self) {
        if let Some(list) = &mut self.list {
            list.clear();
        }
        self.len = 0;
    }
}
