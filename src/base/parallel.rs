//! Work that several cores can share.

/// The result for each item, in order. With the `cli` feature the items are shared among the current pool's
/// threads one by one, so give it pieces of work that are worth a thread's while.
pub fn map<T: Send, R: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
    #[cfg(feature = "cli")]
    {
        use rayon::prelude::*;
        Vec::from_iter(items).into_par_iter().with_max_len(1).map(work).collect()
    }
    #[cfg(not(feature = "cli"))]
    items.into_iter().map(work).collect()
}
