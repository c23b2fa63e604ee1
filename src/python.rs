//! The simulator as a Python module. Only the package `cardhall` calls it, with the messages of `SimService`.

use std::{
    cell::Cell,
    path::PathBuf,
    rc::Rc,
    sync::Arc,
    time::{Duration, Instant},
};

use prost::Message;
use pyo3::{
    buffer::PyBuffer,
    create_exception,
    exceptions::{PyException, PyValueError},
    prelude::*,
    types::{PyByteArray, PyBytes},
};

use crate::{
    App,
    bots::Trust,
    engine::pace::{self, Stop},
    sim::{self, Allowance, BatchSession, ForkSession, GameSoFar, Room},
    wire::{self, Error, Reason, pb},
};

/// Far more than fit in memory to good purpose. They turn a slip of the finger into a message.
const MOST_GAMES: usize = 1 << 20;
const MOST_POSITIONS: usize = 1 << 23;
const LOOK_FOR_CTRL_C: Duration = Duration::from_millis(100);

/// Each byte as its bits, lowest first.
static UNPACKED: [[u8; 8]; 256] = {
    let (mut table, mut at) = ([[0; 8]; 256], 0);
    while at < 256 * 8 {
        table[at / 8][at % 8] = (at / 8) as u8 >> (at % 8) & 1;
        at += 1;
    }
    table
};

/// Makes a crate of the type `cdylib` the Python module of this name, with the games of an [`App`](crate::App).
///
/// ```ignore
/// cardhall::python_module!(my_game_engine, cardhall::App::new().game(my_game::definition()));
/// ```
#[macro_export]
macro_rules! python_module {
    ($name:ident, $app:expr) => {
        #[$crate::python::pyo3::pymodule(crate = "::cardhall::python::pyo3")]
        fn $name(
            module: &$crate::python::pyo3::Bound<'_, $crate::python::pyo3::types::PyModule>,
        ) -> $crate::python::pyo3::PyResult<()> {
            $crate::python::fill(module, || $app)
        }
    };
}

pub use pyo3;

create_exception!(cardhall_engine, Refusal, PyException, "Its arguments are a status code, a reason and a message.");

impl From<Error> for PyErr {
    fn from(Error { reason, message, .. }: Error) -> Self {
        Refusal::new_err((reason.code(), reason.name(), message))
    }
}

/// For [`python_module`].
pub fn fill(module: &Bound<'_, PyModule>, app: fn() -> App) -> PyResult<()> {
    module.add("Refusal", module.py().get_type::<Refusal>())?;
    module.add_function(wrap_pyfunction!(true_places, module)?)?;
    module.add("open", Opener(app))
}

/// The places of the bytes that are not 0, each as a native `i64`. It is NumPy's `flatnonzero`, for a sparse mask.
#[pyfunction]
fn true_places<'py>(py: Python<'py>, mask: PyBuffer<u8>) -> PyResult<Bound<'py, PyBytes>> {
    // A copy, since another thread may write to the array.
    let cells = mask.to_vec(py)?;
    let ((blocks, rest), mut places) = (cells.as_chunks::<64>(), Vec::with_capacity(cells.len() / 16));
    let mut note = |first: usize, block: [u8; 64]| {
        // The product gathers the lowest bits of a word's bytes in its highest byte.
        let gather = |word: &[u8; 8]| u64::from_le_bytes(*word).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let mut bits = block.as_chunks().0.iter().rev().fold(0, |bits, word| bits << 8 | gather(word));
        while bits != 0 {
            places.push((first as i64 + i64::from(bits.trailing_zeros())).to_ne_bytes());
            bits &= bits - 1;
        }
    };
    for (at, block) in blocks.iter().enumerate() {
        note(at * 64, block.map(|cell| cell.min(1)));
    }
    note(blocks.len() * 64, std::array::from_fn(|at| rest.get(at).map_or(0, |&cell| cell.min(1))));
    Ok(PyBytes::new(py, places.as_flattened()))
}

/// Works without the GIL, and gives up at Ctrl-C.
fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> wire::Result<T> + Send) -> PyResult<T> {
    py.detach(|| {
        let (signal, mut looked) = (Rc::new(Cell::new(None)), Instant::now());
        let noted = signal.clone();
        let pause = move || {
            if looked.elapsed() < LOOK_FOR_CTRL_C {
                return Ok(());
            }
            let checked = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
            looked = Instant::now();
            checked.map_err(|error| noted.set(Some(error))).map_err(|()| Stop::Cancelled)
        };
        let done = pace::paced(pause, work);
        signal.take().map_or(done.map_err(PyErr::from), Err)
    })
}

fn decode<M: Message + Default>(bytes: &[u8]) -> PyResult<M> {
    M::decode(bytes).map_err(|error| PyValueError::new_err(error.to_string()))
}

#[pyclass(frozen)]
struct Opener(fn() -> App);

#[pymethods]
impl Opener {
    /// `cards` are files to add to the shipped cards.
    fn __call__(&self, cards: Vec<PathBuf>) -> PyResult<Engine> {
        let registry = self.0().into_registry(&cards).map_err(|error| PyValueError::new_err(format!("{error:#}")))?;
        Ok(Engine(registry))
    }
}

#[pyclass(frozen)]
struct Engine(&'static wire::Registry);

impl Engine {
    fn room(&self, threads: usize) -> Room {
        Room::new(Arc::new(Allowance {
            registry: self.0,
            trust: Trust::Operator,
            per_request: MOST_GAMES,
            per_stream: MOST_POSITIONS,
            unused: (2 * MOST_POSITIONS).into(),
            threads: threads.max(1),
            keeps_moves: true,
        }))
    }
}

#[pymethods]
impl Engine {
    fn kinds(&self) -> Vec<u8> {
        pb::ListGameKindsResponse { kinds: self.0.kinds().iter().map(wire::Kind::info).collect() }.encode_to_vec()
    }

    fn space(&self, kind: i32) -> PyResult<Vec<u8>> {
        Ok(sim::space(self.0.kind(kind)?)?.encode_to_vec())
    }

    fn observe(&self, py: Python<'_>, view: &[u8]) -> PyResult<Vec<u8>> {
        let view: pb::View = decode(view)?;
        Ok(detached(py, || sim::observe(self.0.kind(view.kind)?, &view))?.encode_to_vec())
    }

    fn read_deck(&self, py: Python<'_>, kind: i32, mut file: &[u8]) -> PyResult<Vec<u8>> {
        let (deck, notes) = self.0.kind(kind)?.deck_rules()?.read_file(&mut file)?;
        for note in notes {
            py.import("warnings")?.call_method1("warn", (format!("deck file: {note}"),))?;
        }
        Ok(deck.to_list().encode_to_vec())
    }

    fn starter_deck(&self, kind: i32, name: &str) -> PyResult<Vec<u8>> {
        let rules = self.0.kind(kind)?.deck_rules()?;
        let deck = rules.starter(name).ok_or_else(|| {
            let ids: Vec<_> = rules.starters().iter().map(|starter| starter.id.as_str()).collect();
            let (name, ids) = (crate::text::quoted(name), ids.join(", "));
            Reason::NoSuchDeck
                .because(format!("{name} is no file and no starter deck ({ids}); a stored deck needs a server"))
        })?;
        Ok(deck.to_list().encode_to_vec())
    }

    fn batch(&self, threads: Option<usize>) -> Batch {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Batch(BatchSession::new(self.room(threads.unwrap_or_else(cores))))
    }

    fn fork(&self) -> Fork {
        Fork(ForkSession::new(self.room(1)))
    }
}

#[pyclass]
struct Batch(BatchSession);

#[pymethods]
impl Batch {
    /// Gives the fields of a `BatchState`, in order, but with a byte for each bit of the masks.
    fn ask<'py>(&mut self, py: Python<'py>, request: &[u8]) -> PyResult<[Bound<'py, PyByteArray>; 6]> {
        let request = decode(request)?;
        let pb::BatchState { seats, observations, masks, rewards, places, final_observations } =
            detached(py, || self.0.answer(request))?;
        let action_count = self.0.action_count();
        let masks = PyByteArray::new_with(py, seats.len() * action_count, |bytes| {
            for (bits, bytes) in masks.chunks(action_count.div_ceil(8)).zip(bytes.chunks_mut(action_count)) {
                let (whole, rest) = bytes.as_chunks_mut();
                whole.iter_mut().zip(bits).for_each(|(bytes, &bits)| *bytes = UNPACKED[usize::from(bits)]);
                rest.iter_mut().zip(UNPACKED[usize::from(bits[bits.len() - 1])]).for_each(|(byte, bit)| *byte = bit);
            }
            Ok(())
        })?;
        let [seats, observations, rewards, places, finals] =
            [seats, observations, rewards, places, final_observations].map(|field| PyByteArray::new(py, &field));
        Ok([seats, observations, masks, rewards, places, finals])
    }

    fn games(&self) -> Vec<GameSoFar> {
        self.0.games()
    }

    fn restore(&mut self, py: Python<'_>, open: &[u8], games: Vec<GameSoFar>) -> PyResult<()> {
        let open = decode(open)?;
        detached(py, || self.0.open(open, Some(&games))).map(drop)
    }
}

#[pyclass]
struct Fork(ForkSession);

#[pymethods]
impl Fork {
    fn ask<'py>(&mut self, py: Python<'py>, request: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
        let request = decode(request)?;
        let positions = detached(py, || self.0.answer(request))?;
        Ok(PyBytes::new(py, &pb::ForkResponse { positions, refusal: None }.encode_to_vec()))
    }

    /// One `step` by action id, without the messages. Gives the lowest seat that must then act.
    fn step(&mut self, position: u64, action_id: u32) -> PyResult<Option<usize>> {
        Ok(self.0.step_one(position, action_id)?)
    }

    /// A seat's features, and a byte for each action id, which is 1 if it is legal.
    fn observe<'py>(&self, py: Python<'py>, position: u64, seat: usize) -> PyResult<[Bound<'py, PyByteArray>; 2]> {
        let (space, pb::SimObservation { features, action_ids }) = self.0.observe_one(position, seat)?;
        let mut mask = vec![0; space.action_count];
        action_ids.into_iter().for_each(|id| mask[id as usize] = 1);
        Ok([features, mask].map(|bytes| PyByteArray::new(py, &bytes)))
    }
}
