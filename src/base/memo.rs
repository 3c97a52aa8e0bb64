//! A few results that are dear to work out, shared by all who hold a clone.

use std::sync::{Arc, Mutex, PoisonError};

const MOST_KEPT: usize = 32;

#[derive(Debug)]
pub struct Memo<Request, Answer>(Arc<Mutex<Vec<(Request, Answer)>>>);

impl<Request: PartialEq, Answer: Clone> Memo<Request, Answer> {
    /// Whoever asks meanwhile waits, so that nothing is worked out twice.
    pub fn answer(&self, request: Request, work_out: impl FnOnce(&Request) -> Answer) -> Answer {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, answer)) = kept.iter().find(|(other, _)| *other == request) {
            return answer.clone();
        }
        let answer = work_out(&request);
        kept.truncate(MOST_KEPT - 1);
        kept.push((request, answer.clone()));
        answer
    }
}

impl<Request, Answer> Default for Memo<Request, Answer> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<Request, Answer> Clone for Memo<Request, Answer> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}
