use std::str::FromStr;

use super::{Error, Reason, Result};

/// What a request asks of a long list.
pub struct Page<'a> {
    pub size: usize,
    pub token: &'a str,
}

impl<'a> Page<'a> {
    pub const USUAL: usize = 50;
    pub const LARGEST: usize = 200;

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

    /// Cuts `items` to the page, and gives the next page's token: that of the last item kept.
    pub fn cut<T>(&self, items: &mut Vec<T>, token: impl FnOnce(&T) -> String) -> String {
        if items.len() <= self.size {
            return String::new();
        }
        items.truncate(self.size);
        items.last().map(token).unwrap_or_default()
    }
}
