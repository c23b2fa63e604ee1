//! ONNX files, built by hand.

use std::cell::RefCell;

use rten_onnx::onnx::*;

/// Algolike's.
pub const FEATURES: i64 = 149;
pub const ACTIONS: i64 = 108;

/// Its input is `x`, and its output is `y`.
pub struct Onnx(pub ModelProto);

fn value(name: &str, shape: Option<&[i64]>) -> ValueInfoProto {
    let dim = |&size: &i64| Dimension { dim_value: Some(size), dim_param: None };
    let shape = shape.map(|shape| TensorShapeProto { dim: shape.iter().map(dim).collect() });
    let tensor_type = Some(TypeProtoTensor { elem_type: Some(DataType::FLOAT), shape });
    ValueInfoProto { name: Some(name.into()), r#type: Some(TypeProto { tensor_type, sequence: None }) }
}

impl Onnx {
    pub fn new(features: i64) -> Self {
        let (input, output) = (vec![value("x", Some(&[1, features]))], vec![value("y", None)]);
        Self(ModelProto {
            ir_version: Some(9),
            opset_import: vec![OperatorSetIdProto { domain: None, version: Some(18) }],
            graph: Some(GraphProto { input, output, ..Default::default() }),
            ..Default::default()
        })
    }

    /// Whatever the features, it scores each action id so.
    pub fn scoring(features: i64, actions: i64, score: impl Fn(i64) -> f32) -> Self {
        let model = Self::new(features).floats("w", &[features, actions], |_| 0.0).floats("b", &[actions], score);
        model.node("Gemm", &["x", "w", "b"], "y")
    }

    pub fn highest_id() -> Self {
        Self::scoring(FEATURES, ACTIONS, |id| id as f32)
    }

    pub fn lowest_id() -> Self {
        Self::scoring(FEATURES, ACTIONS, |id| -id as f32)
    }

    /// Algolike's features say which guesses can be right, and it makes one of those.
    pub fn sensible() -> Self {
        let weight = |at: i64| f32::from(at % ACTIONS < 36 && at / ACTIONS == 72 + at % ACTIONS);
        Self::new(FEATURES).floats("w", &[FEATURES, ACTIONS], weight).node("MatMul", &["x", "w"], "y")
    }

    pub fn graph(&mut self) -> &mut GraphProto {
        self.0.graph.as_mut().unwrap()
    }

    fn tensor(mut self, name: &str, dims: &[i64], data_type: DataType, bytes: Vec<u8>) -> Self {
        let (name, raw_data) = (Some(name.into()), Some(RefCell::new(bytes)));
        let tensor =
            TensorProto { name, dims: dims.into(), data_type: Some(data_type), raw_data, ..Default::default() };
        self.graph().initializer.push(tensor);
        self
    }

    pub fn floats(self, name: &str, dims: &[i64], at: impl Fn(i64) -> f32) -> Self {
        let bytes = (0..dims.iter().product()).flat_map(|place| at(place).to_le_bytes()).collect();
        self.tensor(name, dims, DataType::FLOAT, bytes)
    }

    pub fn integers(self, name: &str, values: &[i64]) -> Self {
        let bytes = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        self.tensor(name, &[values.len() as i64], DataType::INT64, bytes)
    }

    pub fn node(mut self, operator: &str, inputs: &[&str], output: &str) -> Self {
        let input = inputs.iter().map(ToString::to_string).collect();
        let node =
            NodeProto { op_type: Some(operator.into()), input, output: vec![output.into()], ..Default::default() };
        self.graph().node.push(node);
        self
    }

    pub fn stating(mut self, key: &str, value: &str) -> Self {
        self.0.metadata_props.push(StringStringEntryProto { key: Some(key.into()), value: Some(value.into()) });
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.write_buf().unwrap()
    }
}
