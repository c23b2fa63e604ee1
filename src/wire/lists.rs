//! Bounds what decoding a request can build. An empty item of a list takes two bytes on the wire and hundreds in
//! memory, so the items are counted first, in a pass that builds nothing.

use prost::{
    Name,
    encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field},
};
use prost_reflect::{Kind, MessageDescriptor};
use tonic::Status;

use super::descriptor;

/// In all the lists of one request together.
const MOST_ITEMS: usize = 5000;
/// These are as long as a crowded game or `--sim-batch-size` makes them, and their items hold no list of messages.
/// Only items too short to be real count, so the size of the message bounds the others.
const LONG_LISTS: [&str; 9] =
    ["legal_actions", "labels", "reasons", "forecasts", "actions", "power_changes", "rises", "moves", "position_ids"];
const SHORTEST_REAL_ITEM: usize = 4;
/// A shorter message cannot build much.
const SHORTEST_COUNTED: usize = 1024;

/// Refuses a request with too many items. A client trusts its server, so any response passes.
pub fn check<M: Name>(bytes: &[u8]) -> Result<(), Status> {
    if bytes.len() < SHORTEST_COUNTED || !M::NAME.ends_with("Request") {
        return Ok(());
    }
    count_items(&descriptor::<M>(), bytes, &mut 0)
}

/// What is malformed is refused here, since the decoder might build much before it came to the same conclusion.
fn count_items(message: &MessageDescriptor, mut bytes: &[u8], items: &mut usize) -> Result<(), Status> {
    let malformed = |error: prost::DecodeError| Status::internal(error.to_string());
    while !bytes.is_empty() {
        let (number, wire_type) = decode_key(&mut bytes).map_err(malformed)?;
        let start = bytes;
        skip_field(wire_type, number, &mut bytes, DecodeContext::default()).map_err(malformed)?;
        let Some(field) = message.get_field(number) else { continue };
        let (mut value, is_delimited) = (&start[..start.len() - bytes.len()], wire_type == WireType::LengthDelimited);
        if is_delimited {
            decode_varint(&mut value).map_err(malformed)?;
        }
        let (kind, is_list) = (field.kind(), field.is_list() || field.is_map());
        let is_number = !matches!(kind, Kind::Message(_) | Kind::String | Kind::Bytes);
        if is_list && (is_number || value.len() >= SHORTEST_REAL_ITEM) && LONG_LISTS.contains(&field.name()) {
            continue;
        }
        if is_list {
            // Each varint ends with its only byte below 128.
            *items += if is_number { value.iter().filter(|&&byte| byte < 0x80).count() } else { 1 };
        }
        if *items > MOST_ITEMS {
            let field = field.name();
            return Err(Status::out_of_range(format!(
                "the lists of one request may hold {MOST_ITEMS} items in all, and `{field}` takes it past that"
            )));
        }
        if let Kind::Message(inner) = kind
            && is_delimited
        {
            count_items(&inner, value, items)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::pb;

    fn check_lists(message: &MessageDescriptor, is_uncounted: bool) {
        for field in message.fields() {
            let Kind::Message(inner) = field.kind() else { continue };
            let is_list = field.is_list() || field.is_map();
            assert!(!(is_uncounted && is_list), "{} would not be counted", field.full_name());
            check_lists(&inner, is_uncounted || is_list && LONG_LISTS.contains(&field.name()));
        }
    }

    #[test]
    fn every_list_of_messages_in_every_request_is_counted() {
        let any = descriptor::<pb::View>();
        for service in any.parent_pool().services() {
            for request in service.methods().map(|method| method.input()) {
                assert!(request.name().ends_with("Request"), "{}", request.name());
                check_lists(&request, false);
            }
        }
    }
}
