use prost::Message;

/// A shorter request is not worth encoding again.
const LONGEST_DECODED: usize = 16 << 10;

/// A request that waits for a thread. A long one waits encoded, since decoding can make it many times larger.
pub enum Waiting<T> {
    Decoded(T),
    Encoded(Vec<u8>),
}

impl<T: Message + Default> Waiting<T> {
    pub fn new(request: T) -> Self {
        if request.encoded_len() > LONGEST_DECODED {
            Self::Encoded(request.encode_to_vec())
        } else {
            Self::Decoded(request)
        }
    }

    pub fn take(self) -> T {
        match self {
            Self::Decoded(request) => request,
            Self::Encoded(bytes) => T::decode(&bytes[..]).expect("what was encoded decodes"),
        }
    }
}
