use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Lets each caller do only so many things at once; the rest wait in order.
pub struct Turns {
    at_once: usize,
    queues: Mutex<HashMap<String, Weak<Semaphore>>>,
}

impl Turns {
    pub fn new(at_once: usize) -> Self {
        Self { at_once, queues: Mutex::default() }
    }

    pub async fn take(&self, caller: &str) -> OwnedSemaphorePermit {
        self.queue(caller).acquire_owned().await.expect("the semaphore is never closed")
    }

    fn queue(&self, caller: &str) -> Arc<Semaphore> {
        let mut queues = self.queues.lock();
        if let Some(queue) = queues.get(caller).and_then(Weak::upgrade) {
            return queue;
        }
        if queues.len() == queues.capacity() {
            queues.retain(|_, queue| queue.strong_count() > 0);
        }
        let queue = Arc::new(Semaphore::new(self.at_once));
        queues.insert(caller.to_owned(), Arc::downgrade(&queue));
        queue
    }
}
