//! Reads an ONNX file. The parser follows nesting to any depth, and makes hundreds of bytes of an empty item, so the
//! file is measured first, in a pass that builds nothing.

use prost::encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field};
use rten_onnx::onnx::ModelProto;

use super::ModelError;

const MOST_FIELDS: usize = 50_000;

/// The messages of `onnx.proto` that hold lists or other messages.
#[derive(Clone, Copy)]
enum Part {
    Model,
    Graph,
    Node,
    Attribute,
    Tensor,
    Value,
    Type,
    TensorType,
    Shape,
}

pub fn parse(bytes: &[u8]) -> Result<ModelProto, ModelError> {
    count_fields(Part::Model, bytes, &mut 0)?;
    ModelProto::parse_buf(bytes).ok().filter(|model| model.graph.is_some()).ok_or_else(not_onnx)
}

fn not_onnx() -> ModelError {
    ModelError::Unfit("it is not an ONNX file, or not all of one".into())
}

fn count_fields(part: Part, mut bytes: &[u8], fields: &mut usize) -> Result<(), ModelError> {
    while !bytes.is_empty() {
        let (number, wire_type) = decode_key(&mut bytes).map_err(|_| not_onnx())?;
        let start = bytes;
        if wire_type == WireType::StartGroup
            || skip_field(wire_type, number, &mut bytes, DecodeContext::default()).is_err()
        {
            return Err(not_onnx());
        }
        *fields += 1;
        if *fields > MOST_FIELDS {
            return Err(ModelError::OverLimit(format!("a model's graph may have {MOST_FIELDS} fields at most")));
        }
        if wire_type == WireType::LengthDelimited
            && let Some(inner) = inner(part, number)?
        {
            let mut value = &start[..start.len() - bytes.len()];
            decode_varint(&mut value).map_err(|_| not_onnx())?;
            count_fields(inner, value, fields)?;
        }
    }
    Ok(())
}

/// What a field holds. No part that is allowed can hold itself.
fn inner(part: Part, field: u32) -> Result<Option<Part>, String> {
    Ok(Some(match (part, field) {
        (Part::Model, 7) => Part::Graph,
        (Part::Graph, 1) => Part::Node,
        (Part::Graph, 5) | (Part::Attribute, 5) => Part::Tensor,
        (Part::Graph, 11..=13) => Part::Value,
        (Part::Node, 5) => Part::Attribute,
        (Part::Value, 2) => Part::Type,
        (Part::Type, 1) => Part::TensorType,
        (Part::TensorType, 2) => Part::Shape,
        (Part::Attribute, 6) => return Err("the operators If, Loop and Scan are not supported".into()),
        (Part::Type, 4) => return Err("sequences of tensors are not supported".into()),
        (Part::Tensor, 13) => {
            return Err(
                "it keeps weights in an external file; save it as one, as PyTorch does with external_data=False".into(),
            );
        }
        _ => return Ok(None),
    }))
}
