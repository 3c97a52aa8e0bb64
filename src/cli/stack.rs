//! Threads with enough native stack for the deepest program that the limits let through.

/// Parsers and the compiler recurse over the program, and Windows gives a main thread only 1 MiB.
pub const SIZE: usize = 64 << 20;

/// Runs `work` on a thread with [`SIZE`] bytes of stack.
pub fn with_room<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(SIZE)
            .spawn_scoped(scope, work)
            .expect("the system can start one thread")
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// A pool whose workers have the same room. `None` means one worker for each core.
pub fn pool(jobs: Option<usize>) -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
    rayon::ThreadPoolBuilder::new().num_threads(jobs.unwrap_or(0)).stack_size(SIZE).build()
}
