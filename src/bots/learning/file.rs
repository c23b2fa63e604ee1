//! A network as an ONNX model, which takes features as they are and so plays wherever a model does.

use std::{cell::RefCell, collections::BTreeMap};

use rten_onnx::onnx::{
    AttributeProto, AttributeType, DataType, Dimension, GraphProto, ModelProto, NodeProto, OperatorSetIdProto,
    StringStringEntryProto, TensorProto, TensorShapeProto, TypeProto, TypeProtoTensor, ValueInfoProto,
};
use sha2::{Digest, Sha256};

use super::{Adam, Bin, Bins, Learner, Network};
use crate::bots::model;

const PRODUCER: &str = "cardhall";
/// Rises whenever a tensor changes its name or its meaning.
const FORMAT_VERSION: &str = "1";

pub type Metadata = BTreeMap<String, String>;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    NoModel(#[from] model::ModelError),
    #[error("it is a model that `train` did not write")]
    Foreign,
    #[error("another release wrote it, in a form that this one can play but not train")]
    OtherVersion,
    #[error("it is damaged, or another program has changed it")]
    Damaged,
}

/// The model gives the network's first `output_count` outputs. The optimiser's state triples the file's size.
pub fn write(learner: &Learner, output_count: usize, keeps_optimiser: bool, metadata: Metadata) -> Vec<u8> {
    let Learner { bins, network, adam } = learner;
    let mut graph = GraphProto {
        input: vec![rows("features", bins.feature_count())],
        output: vec![rows("scores", output_count)],
        node: vec![
            with_number(node("Gather", &["features", "bins.feature"], "values"), "axis", 1),
            node("GreaterOrEqual", &["values", "bins.low"], "high_enough"),
            node("LessOrEqual", &["values", "bins.high"], "low_enough"),
            node("And", &["high_enough", "low_enough"], "within"),
            with_number(node("Cast", &["within"], "0.input"), "to", DataType::FLOAT.0.into()),
        ],
        initializer: vec![
            integers("bins.feature", bins.all().iter().map(|bin| bin.feature as i64)),
            floats("bins.low", &[bins.all().len()], bins.all().iter().map(|bin| bin.low.into())),
            floats("bins.high", &[bins.all().len()], bins.all().iter().map(|bin| bin.high.into())),
            integers("scores.start", [0]),
            integers("scores.end", [output_count as i64]),
            integers("scores.axis", [1]),
        ],
        ..Default::default()
    };
    for (at, layer) in network.layers().enumerate() {
        let [input, matrix, biases, sums] = ["input", "matrix", "biases", "sums"].map(|part| format!("{at}.{part}"));
        let part = |range| <[f32]>::iter(&network.weights()[range]).copied();
        graph.initializer.push(floats(&matrix, &[layer.inputs, layer.outputs], part(layer.matrix())));
        graph.initializer.push(floats(&biases, &[layer.outputs], part(layer.biases())));
        graph.node.push(node("Gemm", &[&input, &matrix, &biases], &sums));
        graph.node.push(match at + 1 < network.layers().len() {
            true => node("Relu", &[&sums], &format!("{}.input", at + 1)),
            false => node("Slice", &[&sums, "scores.start", "scores.end", "scores.axis"], "scores"),
        });
    }
    if keeps_optimiser {
        graph.initializer.extend([
            integers("adam.steps", [adam.steps as i64]),
            floats("adam.means", &[adam.means.len()], adam.means.iter().copied()),
            floats("adam.squares", &[adam.squares.len()], adam.squares.iter().copied()),
        ]);
    }
    let body = encode(&ModelProto {
        ir_version: Some(9),
        opset_import: vec![OperatorSetIdProto { domain: None, version: Some(18) }],
        producer_name: Some(PRODUCER.into()),
        producer_version: Some(FORMAT_VERSION.into()),
        graph: Some(graph),
        metadata_props: metadata.into_iter().map(entry).collect(),
    });
    [&body[..], &seal(&body)].concat()
}

/// What [`write`] was given. If the file has no optimiser, it gets a new one.
pub fn read(bytes: &[u8]) -> Result<(Learner, Metadata), FileError> {
    let model = model::parse(bytes)?;
    let (body, end) = bytes.split_at(bytes.len().saturating_sub(seal(&[]).len()));
    match (model.producer_name.as_deref(), model.producer_version.as_deref()) {
        (Some(PRODUCER), Some(FORMAT_VERSION)) if seal(body) == end => {}
        (Some(PRODUCER), Some(FORMAT_VERSION)) => return Err(FileError::Damaged),
        (Some(PRODUCER), _) => return Err(FileError::OtherVersion),
        _ => return Err(FileError::Foreign),
    }
    let learner = Tensors(model.graph.unwrap_or_default().initializer).learner().ok_or(FileError::Damaged)?;
    Ok((learner, model.metadata_props.into_iter().filter_map(|entry| entry.key.zip(entry.value)).collect()))
}

/// A last entry of metadata, with the checksum of all that comes before it. Protobuf merges what is concatenated.
fn seal(body: &[u8]) -> Vec<u8> {
    let checksum = entry(("sha256".into(), hex::encode(Sha256::digest(body))));
    encode(&ModelProto { metadata_props: vec![checksum], ..Default::default() })
}

struct Tensors(Vec<TensorProto>);

impl Tensors {
    fn learner(&self) -> Option<Learner> {
        let ranges = self.floats("bins.low")?.into_iter().zip(self.floats("bins.high")?);
        let bin = |(feature, (low, high))| Bin { feature: feature as usize, low: low as u8, high: high as u8 };
        let bins = Bins::new(self.integers("bins.feature")?.into_iter().zip(ranges).map(bin).collect())?;

        let (mut widths, mut weights) = (vec![bins.all().len()], Vec::new());
        while let Some(biases) = self.floats(&format!("{}.biases", widths.len() - 1)) {
            weights.extend(self.floats(&format!("{}.matrix", widths.len() - 1))?);
            widths.push(biases.len());
            weights.extend(biases);
        }
        let count = weights.len();
        let adam = match self.integers("adam.steps").as_deref() {
            Some(&[steps]) => {
                let moments = |name| self.floats(name).filter(|moments| moments.len() == count);
                Adam { steps: steps as u64, means: moments("adam.means")?, squares: moments("adam.squares")? }
            }
            _ => Adam::new(count),
        };
        Some(Learner { bins, network: Network::from_weights(widths, weights)?, adam })
    }

    fn floats(&self, name: &str) -> Option<Vec<f32>> {
        self.numbers(name, f32::from_le_bytes)
    }

    fn integers(&self, name: &str) -> Option<Vec<i64>> {
        self.numbers(name, i64::from_le_bytes)
    }

    fn numbers<T, const BYTES: usize>(&self, name: &str, read: fn([u8; BYTES]) -> T) -> Option<Vec<T>> {
        let bytes = self.0.iter().find(|tensor| tensor.name.as_deref() == Some(name))?.raw_data.as_ref()?.borrow();
        Some(bytes.as_chunks().0.iter().copied().map(read).collect())
    }
}

fn encode(model: &ModelProto) -> Vec<u8> {
    model.write_buf().expect("writing to memory does not fail")
}

fn entry((key, value): (String, String)) -> StringStringEntryProto {
    StringStringEntryProto { key: Some(key), value: Some(value) }
}

/// Any number of rows of floats.
fn rows(name: &str, width: usize) -> ValueInfoProto {
    let dim = vec![
        Dimension { dim_value: None, dim_param: Some("N".into()) },
        Dimension { dim_value: Some(width as i64), dim_param: None },
    ];
    let tensor_type = Some(TypeProtoTensor { elem_type: Some(DataType::FLOAT), shape: Some(TensorShapeProto { dim }) });
    ValueInfoProto { name: Some(name.into()), r#type: Some(TypeProto { tensor_type, sequence: None }) }
}

fn node(operator: &str, inputs: &[&str], output: &str) -> NodeProto {
    let input = inputs.iter().map(ToString::to_string).collect();
    NodeProto { op_type: Some(operator.into()), input, output: vec![output.into()], ..Default::default() }
}

fn with_number(node: NodeProto, name: &str, number: i64) -> NodeProto {
    let (name, r#type) = (Some(name.into()), Some(AttributeType::INT));
    NodeProto { attribute: vec![AttributeProto { name, r#type, i: Some(number), ..Default::default() }], ..node }
}

fn floats(name: &str, shape: &[usize], values: impl Iterator<Item = f32>) -> TensorProto {
    tensor(name, shape, DataType::FLOAT, values.flat_map(f32::to_le_bytes).collect())
}

fn integers(name: &str, values: impl IntoIterator<Item = i64>) -> TensorProto {
    let bytes: Vec<u8> = values.into_iter().flat_map(i64::to_le_bytes).collect();
    tensor(name, &[bytes.len() / size_of::<i64>()], DataType::INT64, bytes)
}

fn tensor(name: &str, shape: &[usize], data_type: DataType, bytes: Vec<u8>) -> TensorProto {
    TensorProto {
        name: Some(name.into()),
        dims: shape.iter().map(|&size| size as i64).collect(),
        data_type: Some(data_type),
        raw_data: Some(RefCell::new(bytes)),
        ..Default::default()
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::{
        bots::{
            learning::Census,
            model::{ModelLimits, Socket},
        },
        engine::Rng,
    };

    #[test]
    fn the_model_scores_any_features_as_the_network_does() {
        let (rng, mut census) = (&mut Rng::seed_from_u64(1), Census::new(11));
        let features = |rng: &mut Rng| [(); 11].map(|()| rng.random::<u8>() >> rng.random_range(0..8));
        (0..30).for_each(|_| census.add(&features(rng)));
        let mut learner = Learner::new(census.bins(), &[9, 7, 5], rng);
        learner.network.weights_mut().fill_with(|| rng.random_range(-1.0..1.0));

        let socket = Socket { game: "any", features_version: 1, feature_count: 11, action_count: 4 };
        let model = model::Network::load(write(&learner, 4, true, Metadata::new()), &socket, ModelLimits::USUAL);
        let model = model.unwrap();
        for features in (0..100).map(|_| features(rng)) {
            let own = learner.network.forward(learner.bins.inputs(&features)).output;
            let scores = model.scores(&features).unwrap();
            assert!((0..4).all(|id| (scores[id] - own[id]).abs() < 1e-3), "{scores:?} {own:?}");
        }
    }
}
