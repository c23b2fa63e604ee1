//! Requests with an id, whose retry gets the first try's answer from a receipt.

use std::{sync::Weak, time::Duration};

use prost::Message;

use crate::{
    hall::{digest, fingerprint, id_reused, request_digest},
    store::{Receipt, Store},
    wire::{Error, Result},
};

const HOUR: Duration = Duration::from_secs(60 * 60);

/// Without an id it has no receipt, and has never been answered.
pub struct Retry(Option<Receipt>);

impl Retry {
    /// `caller` keeps callers' ids apart. Where it is empty, the id is a secret and must be long.
    pub fn of(call: &str, caller: &str, request_id: &str, request: &impl Message) -> Result<Self> {
        Ok(Self(request_digest(caller, request_id)?.map(|id| Receipt {
            request: digest([call.as_bytes(), &id].concat()).to_vec(),
            fingerprint: fingerprint(request),
            answer: String::new(),
        })))
    }

    /// What to store with the write.
    pub fn receipt(&self, answer: &str) -> Option<Receipt> {
        self.0.clone().map(|receipt| Receipt { answer: answer.to_owned(), ..receipt })
    }

    /// The answer of an earlier try.
    pub async fn answered(&self, store: &Store) -> Result<Option<String>> {
        let Some(own) = &self.0 else { return Ok(None) };
        match store.receipt(&own.request).await? {
            Some(stored) if stored.fingerprint != own.fingerprint => Err(id_reused()),
            stored => Ok(stored.map(|stored| stored.answer)),
        }
    }

    /// The answer of an earlier try, or else the refusal of this one: a try that has landed is in its retry's way.
    pub async fn answer_despite(&self, store: &Store, refusal: Error) -> Result<String> {
        if refusal.is_transient() { Err(refusal) } else { self.answered(store).await?.ok_or(refusal) }
    }
}

/// It holds the database only while it works, so that it keeps no stopped server's file locked.
pub async fn keep_removing_receipts(store: Weak<Store>) {
    while let Some(store) = store.upgrade() {
        while let Ok(true) = store.remove_old_receipts().await {}
        drop(store);
        tokio::time::sleep(HOUR).await;
    }
}
