use super::{Batch, Cases, Chunk, ChunkSource, Extent, Origin};

impl<'a, C: Clone + Sync> Cases<'a, C> {
    /// Cases that are already in memory. Reports name them `<memory>`.
    ///
    /// ```
    /// use handmill::{bridge, bulk::Cases};
    ///
    /// let hands = ["SA S2 HK HJ HT H9 H2 D3 CK CQ C7 C4 C3".parse()?; 3];
    /// let (report, _) = bridge::stats(Cases::from_slice(&hands), &bridge::System::contest())?;
    /// assert_eq!(report.table("bid").unwrap().count("1 Hearts"), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_slice(cases: &'a [C]) -> Self {
        Self::new(cases, Origin::Inputs(vec!["<memory>".to_owned()]))
    }
}

impl<'a, C: Clone + Sync> ChunkSource<'a, C> for &'a [C] {
    fn extent(&self) -> Extent {
        Extent::Cases(self.len() as u64)
    }

    fn next_chunk(&mut self, size: usize, _: &dyn Fn() -> bool) -> Option<Box<dyn Chunk<C> + 'a>> {
        // Rows take several times the memory of their cases.
        let len = size.div_ceil(4 * size_of::<C>().max(1)).min(self.len());
        Some(Box::new(self.split_off(..len).filter(|chunk| !chunk.is_empty())?))
    }
}

impl<C: Clone> Chunk<C> for &[C] {
    fn read(&mut self, batch: &mut Batch<'_, C>) {
        batch.fill(|cases, room| {
            cases.extend_from_slice(self.split_off(..room.min(self.len())).unwrap_or_default());
        });
    }
}
