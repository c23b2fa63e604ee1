//! The operators that a model may use: those whose cost follows from the shapes of their inputs.

use std::collections::HashSet;

use rten::OpRegistry;
use rten_onnx::onnx::{GraphProto, NodeProto};

use super::ModelError;
use crate::text::quoted;

const MOST_OPERATORS: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    /// Works value by value, on inputs that are broadcast to one shape.
    Elementwise,
    /// Gives no more than its first input. Its other inputs say how, such as by a new shape.
    Rearranging,
    Concat,
    Gather,
    Gemm,
    MatMul,
    Shape,
}

macro_rules! operators {
    ($($family:ident: $($name:ident)+;)+) => {
        const LISTED: &[(&str, Family)] = &[$($((stringify!($name), Family::$family),)+)+];

        pub fn registry() -> OpRegistry {
            rten::op_registry!($($($name),+),+)
        }
    };
}

operators! {
    Elementwise: Abs Add And BatchNormalization Cast Ceil Clip Div Elu Equal Erf Exp Floor Gelu Greater GreaterOrEqual
        HardSigmoid HardSwish Identity LayerNormalization LeakyRelu Less LessOrEqual Log LogSoftmax Max Min Mul Neg Not
        Or Pow PRelu Reciprocal Relu Round Sigmoid Sign Softmax Softplus Sqrt Sub Tanh Where;
    Rearranging: Flatten ReduceL2 ReduceMax ReduceMean ReduceMin ReduceSum Reshape Slice Squeeze Transpose Unsqueeze;
    Concat: Concat;
    Gather: Gather;
    Gemm: Gemm;
    MatMul: MatMul;
    Shape: Shape;
}

pub fn name(node: &NodeProto) -> &str {
    node.op_type.as_deref().unwrap_or_default()
}

/// `None` for a constant, and for what [`check`] refuses.
pub fn family(node: &NodeProto) -> Option<Family> {
    LISTED.iter().find(|(listed, _)| *listed == name(node)).map(|&(_, family)| family)
}

pub fn check(graph: &GraphProto) -> Result<(), ModelError> {
    if graph.node.len() > MOST_OPERATORS {
        return Err(ModelError::OverLimit(format!("a model may have {MOST_OPERATORS} operators at most")));
    }
    for node in &graph.node {
        let is_standard = matches!(node.domain.as_deref(), None | Some("" | "ai.onnx"));
        if !is_standard || (family(node).is_none() && name(node) != "Constant") {
            return Err(format!("the operator {} is not supported", quoted(name(node))).into());
        }
        let attributes: HashSet<_> = node.attribute.iter().map(|attribute| &attribute.name).collect();
        if attributes.len() < node.attribute.len() {
            return Err(format!("a {} has an attribute twice", name(node)).into());
        }
    }
    Ok(())
}

/// The values of a tensor. An empty one counts as if it were not, since operators can fill it out.
pub fn size(shape: &[usize]) -> u64 {
    shape.iter().fold(1, |size, &length| size.saturating_mul(length.max(1) as u64))
}

fn broadcast<'a>(shapes: impl Iterator<Item = &'a [usize]> + Clone) -> u64 {
    let length = |back| shapes.clone().filter_map(|shape| shape.iter().rev().nth(back)).max().copied();
    size(&(0..).map_while(length).collect::<Vec<_>>())
}

/// The most values that an operator gives, and its work. Where the shapes do not fit it, it fails before any work.
pub fn cost(node: &NodeProto, family: Family, inputs: &[Vec<usize>]) -> (u64, u64) {
    let number = |name| node.attribute.iter().find(|found| found.name.as_deref() == Some(name))?.i;
    let [first, second] = [0, 1].map(|at| inputs.get(at).map_or(&[][..], Vec::as_slice));
    let from_end = |shape: &[usize], back| shape.iter().rev().nth(back).copied().unwrap_or(1);
    let read = inputs.iter().map(|shape| size(shape)).fold(0, u64::saturating_add);
    let (values, steps_each) = match family {
        Family::Elementwise => (broadcast(inputs.iter().map(Vec::as_slice)), inputs.len()),
        Family::Rearranging => (size(first), 1),
        Family::Concat => (read, 1),
        Family::Shape => (first.len() as u64, 1),
        Family::Gather => {
            let axis = number("axis").unwrap_or(0).rem_euclid(first.len().max(1) as i64) as usize;
            let slice = size(first) / size(first.get(axis..=axis).unwrap_or_default());
            (slice.saturating_mul(size(second)), 1)
        }
        Family::Gemm => {
            let [turns_first, turns_second] =
                ["transA", "transB"].map(|name| usize::from(number(name).unwrap_or(0) != 0));
            (size(&[from_end(first, 1 - turns_first), from_end(second, turns_second)]), from_end(first, turns_first))
        }
        Family::MatMul => {
            let batches = broadcast([first, second].into_iter().map(|shape| &shape[..shape.len().saturating_sub(2)]));
            let columns = if second.len() > 1 { from_end(second, 0) } else { 1 };
            (batches.saturating_mul(size(&[from_end(first, 1), columns])), from_end(first, 0))
        }
    };
    (values, values.saturating_mul(steps_each.max(1) as u64).saturating_add(read))
}

#[test]
fn the_docs_list_every_operator() {
    let page = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/models.md"));
    for (name, _) in LISTED {
        assert!(page.contains(&format!("`{name}`")), "{name}");
    }
}
