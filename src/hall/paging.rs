use std::str::FromStr;

use prost::Message;

use crate::wire::{Error, Reason, Result};

/// What a request asks of a long list.
pub struct Page<'a> {
    pub size: usize,
    pub token: &'a str,
}

impl<'a> Page<'a> {
    pub const USUAL: usize = 50;
    pub const LARGEST: usize = 200;
    /// A page ends before the item that would take it past this, which keeps it well inside the 4 MiB that gRPC
    /// clients accept. It always has one item.
    pub const BYTES: usize = 1 << 20;

    pub fn new(size: u32, default: usize, token: &'a str) -> Self {
        Self { size: if size == 0 { default } else { Self::LARGEST.min(size as usize) }, token }
    }

    /// Where the page starts, if it is not the first.
    pub fn start<T: FromStr>(&self) -> Result<Option<T>> {
        (!self.token.is_empty()).then(|| self.token.parse().map_err(|_| Self::bad_token())).transpose()
    }

    pub fn bad_token() -> Error {
        Reason::BadRequest.because("page_token is not one that this call gave; leave it empty for the first page")
    }

    /// One more than the page holds, which tells whether another follows.
    pub fn to_fetch(&self) -> i64 {
        self.size as i64 + 1
    }

    /// Whether there are more items than the page holds.
    pub fn is_overfull(&self, items: usize, bytes: usize) -> bool {
        items > self.size || (bytes > Self::BYTES && items > 1)
    }

    /// Takes items until the page is full, and gives the next page's token: that of the last item taken.
    pub fn fill<K, T: Message>(
        &self,
        items: impl IntoIterator<Item = (K, T)>,
        token: impl FnOnce(K) -> String,
    ) -> (Vec<T>, String) {
        let (mut page, mut bytes, mut last) = (Vec::new(), 0, None);
        for (key, item) in items {
            bytes += item.encoded_len();
            if self.is_overfull(page.len() + 1, bytes) {
                return (page, last.map(token).unwrap_or_default());
            }
            page.push(item);
            last = Some(key);
        }
        (page, String::new())
    }
}
