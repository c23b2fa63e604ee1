//! A trained network in ONNX form: features in, and a score for each action id out. `docs/models.md` has the rules.

mod file;
mod operators;
mod trial;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use rten::{DataType, Dimension, Model, ModelOptions, NodeId, RunOptions, ThreadPool, Value, ValueOrView, ValueType};
use rten_tensor::Layout;

pub use self::file::parse;
use crate::text::{clean, panic_message, quoted};

const GAME_KEY: &str = "game";
const VERSION_KEY: &str = "features_version";

/// What a model may take.
#[derive(Clone, Copy)]
pub struct ModelLimits {
    pub file_bytes: usize,
    /// The numbers that one decision makes on its way.
    pub values: u64,
    /// The multiplications and other steps of one decision.
    pub work: u64,
}

impl ModelLimits {
    /// For a stranger's.
    pub const USUAL: Self = Self { file_bytes: 8 << 20, values: 1_000_000, work: 20_000_000 };
    /// For a file of the user's own.
    pub const OWN: Self = Self { file_bytes: 512 << 20, values: 250_000_000, work: u64::MAX };
}

/// What a model must fit.
pub struct Socket {
    pub game: &'static str,
    pub features_version: u32,
    pub feature_count: usize,
    pub action_count: usize,
}

impl Socket {
    /// The metadata by which a model says that it was made for this.
    pub fn statements(&self) -> [(String, String); 2] {
        [(GAME_KEY.into(), self.game.into()), (VERSION_KEY.into(), self.features_version.to_string())]
    }

    /// A model that states neither its game nor its version is judged by its shape alone.
    pub fn check_statements<'a>(&self, stated: impl Fn(&str) -> Option<&'a str>) -> Result<(), String> {
        let Self { game, features_version, .. } = self;
        match (stated(GAME_KEY), stated(VERSION_KEY)) {
            (Some(own), _) if !own.trim().eq_ignore_ascii_case(game) => {
                Err(format!("it was made for the game {}, not for {game}", quoted(own)))
            }
            (_, Some(own)) if own.trim().parse() != Ok(*features_version) => {
                Err(format!("its features_version is {}, and that of {game} is {features_version}", quoted(own)))
            }
            _ => Ok(()),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("{0}")]
    Unfit(String),
    #[error("{0}")]
    OverLimit(String),
}

impl From<String> for ModelError {
    fn from(why: String) -> Self {
        Self::Unfit(why)
    }
}

pub struct Network {
    model: Model,
    input: NodeId,
    input_shape: Vec<usize>,
    output: NodeId,
}

impl Network {
    pub fn load(bytes: Vec<u8>, socket: &Socket, limits: ModelLimits) -> Result<Self, ModelError> {
        if bytes.len() > limits.file_bytes {
            return Err(ModelError::OverLimit(format!("a model may have {} bytes at most", limits.file_bytes)));
        }
        let proto = parse(&bytes)?;
        let entry = |key: &str| proto.metadata_props.iter().find(|entry| entry.key.as_deref() == Some(key));
        socket.check_statements(|key| entry(key)?.value.as_deref())?;
        let graph = proto.graph.unwrap_or_default();
        operators::check(&graph)?;
        // Optimising would run operators before their cost is known.
        let mut options = ModelOptions::with_ops(operators::registry());
        let model = guarded(|| options.enable_optimization(false).load(bytes))?;
        let (input, input_shape) = input_of(&model, socket)?;
        let values = trial::run(&model, &graph, input, &input_shape, limits)?;

        let made = |id: &NodeId| Some((*id, values.get(id)?));
        let outputs: Vec<_> = model.output_ids().iter().filter_map(made).collect();
        let is_scores = |value: &Value| value.len() == socket.action_count && value.dtype() == FLOATS;
        let Some(&(output, _)) = outputs.iter().find(|(_, value)| is_scores(value)) else {
            let (game, count) = (socket.game, socket.action_count);
            let found = outputs.first().map_or("none".into(), |(_, value)| format!("the shape {:?}", value.shape()));
            return Err(
                format!("{game} needs an output of {count} floats, one for each action id; it has {found}").into()
            );
        };
        Ok(Self { model, input, input_shape, output })
    }

    /// By action id.
    pub fn scores(&self, features: &[u8]) -> Result<Vec<f32>, String> {
        let input = floats(&self.input_shape, features.iter().copied().map(f32::from).collect());
        let scores = run(&self.model, vec![(self.input, input.into())], &[self.output])?.pop();
        Ok(scores.and_then(Value::into_tensor::<f32>).ok_or("its scores are not floats")?.into_data())
    }
}

const FLOATS: ValueType = ValueType::Tensor(DataType::Float);

fn floats(shape: &[usize], values: Vec<f32>) -> Value {
    Value::from_shape(shape, values).expect("there is a value for each feature")
}

fn input_of(model: &Model, Socket { game, feature_count, .. }: &Socket) -> Result<(NodeId, Vec<usize>), String> {
    let &[input] = model.input_ids() else {
        return Err(format!("it has {} inputs, and must have one: the features", model.input_ids().len()));
    };
    let info = model.node_info(input).ok_or("its input cannot be read")?;
    if info.dtype() != Some(FLOATS) {
        return Err("its input must be of float32".into());
    }
    let fits = |size: &Dimension, wanted| !matches!(size, Dimension::Fixed(size) if *size != wanted);
    match info.shape().as_deref() {
        None => Ok((input, vec![1, *feature_count])),
        Some([rows, row]) if fits(rows, 1) && fits(row, *feature_count) => Ok((input, vec![1, *feature_count])),
        Some([row]) if fits(row, *feature_count) => Ok((input, vec![*feature_count])),
        Some(shape) => {
            let size = |size: &Dimension| if let Dimension::Fixed(size) = size { size.to_string() } else { "N".into() };
            let shape = shape.iter().take(8).map(size).collect::<Vec<_>>().join(", ");
            Err(format!("its input has the shape [{shape}], and the features of {game} need [N, {feature_count}]"))
        }
    }
}

fn run(model: &Model, inputs: Vec<(NodeId, ValueOrView)>, outputs: &[NodeId]) -> Result<Vec<Value>, String> {
    thread_local! {
        /// The runtime would spread a decision over every core, which belong to other games.
        static ONE_THREAD: Arc<ThreadPool> = Arc::new(ThreadPool::with_num_threads(1));
    }
    let options = RunOptions::default().with_thread_pool(Some(ONE_THREAD.with(Arc::clone)));
    guarded(|| model.run(inputs, outputs, Some(options)))
}

/// The runtime's errors quote the model's names, and it may panic at a model that is not valid.
fn guarded<T, E: ToString>(work: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    let why = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(done)) => return Ok(done),
        Ok(Err(error)) => error.to_string(),
        Err(panic) => panic_message(&*panic).to_owned(),
    };
    Err(format!("it cannot be run: {}", clean(&why.chars().take(300).collect::<String>())))
}
