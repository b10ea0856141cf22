//! Something worked out from state when it is first needed. It is no part of the state: never stored, never compared.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Clones share one value, so whoever changes what it follows from must put a new memo in its place.
pub struct Memo<T>(Arc<OnceLock<T>>);

impl<T> Memo<T> {
    pub fn get(&self, work_out: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(work_out)
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Clone for Memo<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Memo<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Memo<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Memo")
    }
}

/// The answers to the last `KEPT` questions.
pub struct Recent<Question, Answer, const KEPT: usize>(Mutex<Vec<(Question, Arc<Answer>)>>);

impl<Question: PartialEq, Answer, const KEPT: usize> Recent<Question, Answer, KEPT> {
    pub fn get(&self, question: Question, work_out: impl FnOnce(&Question) -> Answer) -> Arc<Answer> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = known.iter().position(|(asked, _)| *asked == question);
        let answer = place.map_or_else(|| Arc::new(work_out(&question)), |place| known.remove(place).1);
        known.insert(0, (question, answer.clone()));
        known.truncate(KEPT);
        answer
    }
}

impl<Question, Answer, const KEPT: usize> Default for Recent<Question, Answer, KEPT> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}
