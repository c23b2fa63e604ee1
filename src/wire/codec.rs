//! Protobuf for tonic, by way of plain byte slices. A view is hundreds of one-byte fields, and tonic's own buffers
//! take a call for each.

use std::marker::PhantomData;

use bytes::{Buf, BufMut};
use prost::{Message, Name};
use tonic::{
    Status,
    codec::{BufferSettings, Codec, DecodeBuf, Decoder, EncodeBuf, Encoder},
};

/// A longer message is mostly packed arrays, which are not worth a second copy.
const LONGEST_COPIED: usize = 64 << 10;

/// tonic's 8 KB for each direction of each call is more than most messages need, and an idle stream keeps it.
fn small_buffers() -> BufferSettings {
    BufferSettings::new(512, 32 << 10)
}

/// Sends `Sent` and receives `Received`.
pub struct SliceCodec<Sent, Received>(PhantomData<(Sent, Received)>);

impl<Sent, Received> Default for SliceCodec<Sent, Received> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<Sent: Message + 'static, Received: Name + Default + 'static> Codec for SliceCodec<Sent, Received> {
    type Encode = Sent;
    type Decode = Received;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self::default()
    }

    fn decoder(&mut self) -> Self {
        Self::default()
    }
}

impl<Sent: Message, Received> Encoder for SliceCodec<Sent, Received> {
    type Item = Sent;
    type Error = Status;

    fn encode(&mut self, message: Sent, out: &mut EncodeBuf<'_>) -> Result<(), Status> {
        let length = message.encoded_len();
        out.reserve(length);
        if length > LONGEST_COPIED {
            message.encode_raw(out);
        } else {
            let mut bytes = vec![0; length];
            message.encode_raw(&mut &mut bytes[..]);
            out.put_slice(&bytes);
        }
        Ok(())
    }

    fn buffer_settings(&self) -> BufferSettings {
        small_buffers()
    }
}

impl<Sent, Received: Name + Default> Decoder for SliceCodec<Sent, Received> {
    type Item = Received;
    type Error = Status;

    fn decode(&mut self, from: &mut DecodeBuf<'_>) -> Result<Option<Received>, Status> {
        let bytes = from.copy_to_bytes(from.remaining());
        super::lists::check::<Received>(&bytes)?;
        Received::decode(&bytes[..]).map(Some).map_err(|error| Status::internal(error.to_string()))
    }

    fn buffer_settings(&self) -> BufferSettings {
        small_buffers()
    }
}
