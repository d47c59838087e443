use std::any::Any;

/// What a batch's cases are parts of, where a game splits larger cases up: the boards behind some
/// bridge hands, say. Only that game knows their type.
#[derive(Default)]
#[expect(missing_debug_implementations, reason = "other crates can't name it")]
pub struct Parents {
    list: Option<Box<dyn List>>,
    len: usize,
}

trait List: Any {
    fn clear(&mut self);
}

impl<W: Any> List for Vec<W> {
    fn clear(&mut self) {
        self.clear();
    }
}

impl Parents {
    /// Empty if the cases stand alone.
    pub(crate) fn get<W: Any>(&self) -> &[W] {
        let list =
            self.list.as_deref().and_then(|list| (list as &dyn Any).downcast_ref::<Vec<W>>());
        list.map_or(&[], Vec::as_slice)
    }

    #[inline(always)]
    pub(super) fn push<W: Any>(&mut self, whole: W) {
        let list: &mut dyn Any = &mut **self.list.get_or_insert_with(|| Box::new(Vec::<W>::new()));
        list.downcast_mut::<Vec<W>>().expect("a reader has one type of whole").push(whole);
        self.len += 1;
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn clear(&mut self) {
        self.list.iter_mut().for_each(|list| list.clear());
        self.len = 0;
    }
}
