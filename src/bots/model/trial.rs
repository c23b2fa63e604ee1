//! Runs a model once, an operator at a time, and counts each one's cost before it is spent. No shape may depend on
//! the features, so every later decision costs the same.

use std::collections::{HashMap, HashSet};

use rten::{Dimension, Model, NodeId, Value};
use rten_onnx::onnx::GraphProto;
use rten_tensor::Layout;

use super::{
    ModelError, ModelLimits, floats,
    operators::{self, Family, size},
};
use crate::{engine::pace, text::quoted};

const MOST_DIMENSIONS: usize = 8;

/// Gives every value that the model makes from features that are all 0.
pub fn run(
    model: &Model,
    graph: &GraphProto,
    input: NodeId,
    input_shape: &[usize],
    limits: ModelLimits,
) -> Result<HashMap<NodeId, Value>, ModelError> {
    let ids = |names: &[String]| names.iter().filter_map(|name| model.find_node(name)).collect::<Vec<_>>();
    let mut shapes = constant_shapes(model, graph);
    shapes.insert(input, input_shape.to_vec());
    let mut values = HashMap::from([(input, floats(input_shape, vec![0.0; size(input_shape) as usize]))]);
    let mut from_features = HashSet::from([input]);
    let (mut made, mut work) = (0_u64, 0_u64);

    for (node, family) in graph.node.iter().filter_map(|node| Some((node, operators::family(node)?))) {
        pace::pause().map_err(|_| "the check was cancelled".to_owned())?;
        let (name, inputs, outputs) = (operators::name(node), ids(&node.input), ids(&node.output));
        let refusal =
            |why: &str| Err(format!("the {name} {} {why}", quoted(node.name.as_deref().unwrap_or(""))).into());
        let Some(input_shapes) = inputs.iter().map(|id| shapes.get(id).cloned()).collect::<Option<Vec<_>>>() else {
            return refusal("has an input that no earlier operator makes");
        };
        if input_shapes.iter().any(|shape| shape.len() > MOST_DIMENSIONS) {
            return refusal(&format!("has an input of more than {MOST_DIMENSIONS} dimensions"));
        }
        let &[output] = &outputs[..] else { return refusal("must have one output") };
        if shapes.contains_key(&output) {
            return refusal("has an output whose name is taken");
        }
        if family == Family::Rearranging && inputs.iter().skip(1).any(|id| from_features.contains(id)) {
            return refusal("gives a shape that depends on the features");
        }
        if family != Family::Shape && inputs.iter().any(|id| from_features.contains(id)) {
            from_features.insert(output);
        }

        let cost = operators::cost(node, family, &input_shapes);
        (made, work) = (made.saturating_add(cost.0), work.saturating_add(cost.1));
        for (count, most, what) in [(made, limits.values, "make {} values"), (work, limits.work, "take {} steps")] {
            if count > most {
                let limit = what.replace("{}", &most.to_string());
                return Err(ModelError::OverLimit(format!(
                    "a model may {limit} a decision, and its {name} goes past that"
                )));
            }
        }
        let given: HashSet<_> = inputs.into_iter().collect();
        let given = given.into_iter().filter_map(|id| Some((id, values.get(&id)?.into()))).collect();
        let value = super::run(model, given, &[output])?.remove(0);
        shapes.insert(output, value.shape().to_vec());
        values.insert(output, value);
    }
    Ok(values)
}

fn constant_shapes(model: &Model, graph: &GraphProto) -> HashMap<NodeId, Vec<usize>> {
    let constants = graph.node.iter().filter(|node| operators::family(node).is_none()).flat_map(|node| &node.output);
    let shape = |name: &String| {
        let id = model.find_node(name)?;
        let length = |length| if let Dimension::Fixed(length) = length { Some(length) } else { None };
        Some((id, model.node_info(id)?.shape()?.into_iter().map(length).collect::<Option<_>>()?))
    };
    graph.initializer.iter().flat_map(|tensor| &tensor.name).chain(constants).filter_map(shape).collect()
}
