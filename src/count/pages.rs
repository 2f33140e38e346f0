//! Zeroed memory straight from the system, on huge pages where it has them.
//!
//! A cache is read at random, and with small pages each read first waits for the page table.

use memmap2::MmapMut;

#[derive(Default)]
pub(super) struct Pages(Option<MmapMut>);

impl Pages {
    /// Nothing, if the system refuses.
    pub fn new(bytes: usize) -> Option<Self> {
        let map = MmapMut::map_anon(bytes).ok()?;
        #[cfg(target_os = "linux")]
        drop(map.advise(memmap2::Advice::HugePage));
        Some(Self(Some(map)))
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        self.0.as_deref().unwrap_or_default()
    }

    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        self.0.as_deref_mut().unwrap_or_default()
    }
}
