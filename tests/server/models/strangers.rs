//! Uploads that are made to take much time or memory, on a server under a cap.

use prost::encoding::bytes::encode;
use rand::{RngExt, SeedableRng};
use rten_onnx::onnx::{AttributeProto, AttributeType};
use tonic::Code;

use super::*;
use crate::support::onnx::{ACTIONS, FEATURES};

fn capped_server() -> Server {
    let server = Server::start(&[ALLOW]);
    if cfg!(target_os = "linux") {
        succeeds(std::process::Command::new("prlimit").args([
            "--pid",
            &server.process.id().to_string(),
            "--data=2000000000",
        ]));
    }
    server
}

fn field(number: u32, inner: Vec<u8>) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode(number, &inner, &mut bytes);
    bytes
}

fn zeros(dims: &[(&str, &[i64])]) -> Onnx {
    dims.iter().fold(Onnx::sensible(), |model, (name, dims)| model.floats(name, dims, |_| 0.0))
}

#[tokio::test]
async fn a_model_that_would_take_too_much_is_refused_before_it_does() {
    let server = capped_server();
    let bot = new_bot(&server, "net").await;
    let doubling = (0..60).fold(Onnx::sensible().node("Identity", &["x"], "0"), |model, at| {
        let mut model = model.node("Concat", &[&at.to_string(), &at.to_string()], &(at + 1).to_string());
        let axis = AttributeProto {
            name: Some("axis".into()),
            i: Some(0),
            r#type: Some(AttributeType::INT),
            ..Default::default()
        };
        model.graph().node.last_mut().unwrap().attribute.push(axis);
        model
    });
    let long = (0..1001).fold(Onnx::sensible(), |model, at| model.node("Relu", &["x"], &at.to_string()));
    let too_large = [
        (zeros(&[("a", &[100_000, 1]), ("b", &[1, 100_000])]).node("Add", &["a", "b"], "z").bytes(), "1000000 values"),
        (
            zeros(&[("a", &[1 << 30, 0]), ("b", &[0, 1 << 30])]).node("MatMul", &["a", "b"], "z").bytes(),
            "1000000 values",
        ),
        (
            zeros(&[("a", &[1 << 40, 0])]).integers("i", &[1]).node("ReduceSum", &["a", "i"], "z").bytes(),
            "1000000 values",
        ),
        (
            zeros(&[("a", &[1, 100_000])]).integers("i", &[0; 50_000]).node("Gather", &["a", "i"], "z").bytes(),
            "1000000 values",
        ),
        (zeros(&[("a", &[900, 900])]).node("Gemm", &["a", "a"], "z").bytes(), "20000000 steps"),
        (doubling.bytes(), "1000000 values"),
        (long.bytes(), "1000 operators"),
        (field(7, field(1, field(5, Vec::new()).repeat(4_000_000))), "50000 fields"),
        (zeros(&[("a", &[2_100_000])]).bytes(), "8388608 bytes"),
        (vec![0; 12 << 20], "8912896"),
    ];
    for (file, limit) in too_large {
        let request = pb::UploadModelRequest { file, ..upload_of(&Onnx::sensible()) };
        let refusal = refused(upload(&bot, request).await, Code::ResourceExhausted, "TOO_LARGE");
        assert!(refusal.contains(limit), "{refusal}");
    }

    let nested = (0..5000).fold(Vec::new(), |graph, _| field(1, field(5, field(6, graph))));
    let unfit = [
        (field(7, nested), "If, Loop and Scan"),
        (Onnx::sensible().node("Reshape", &["w", "x"], "z").bytes(), "depends on the features"),
        (Onnx::sensible().node("Relu", &["later"], "z").node("Relu", &["z"], "later").bytes(), "no earlier operator"),
        (Onnx::sensible().node("Relu", &["x"], "w").bytes(), "name is taken"),
        (Onnx::sensible().node("Expand\u{1b}[2J", &["x"], "z").bytes(), "Expand\\u{1b}[2J"),
        ([&[0x12][..], &[0xff; 8], &[0x7f]].concat(), "not an ONNX file"),
        (Vec::new(), "not an ONNX file"),
    ];
    for (file, cause) in unfit {
        let request = pb::UploadModelRequest { file, ..upload_of(&Onnx::sensible()) };
        let refusal = refused(upload(&bot, request).await, Code::InvalidArgument, "UNFIT_MODEL");
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(server.database.count("models"), 0);
    assert!(!cfg!(target_os = "linux") || server.memory_mb() < 300.0);
}

#[tokio::test]
async fn a_model_that_is_damaged_at_random_is_refused_or_plays() {
    let server = capped_server();
    let (bot, mut rng) = (new_bot(&server, "net").await, rand::rngs::StdRng::seed_from_u64(1));
    let model = Onnx::new(FEATURES).integers("from", &[0]).integers("to", &[ACTIONS]).integers("axis", &[1]);
    let sound = model.node("Slice", &["x", "from", "to", "axis"], "part").node("Mul", &["part", "part"], "y").bytes();
    let mut taken = 0;
    for _ in 0..500 {
        let mut file = sound.clone();
        file[rng.random_range(0..sound.len())] = rng.random();
        match upload(&bot, pb::UploadModelRequest { file, ..upload_of(&Onnx::new(1)) }).await {
            Ok(()) => {
                taken += usize::from(
                    server.create(game(GameKind::Algolike, &["@net", "me"])).await[1].wait().await.version > 0,
                )
            }
            Err(status) => assert!(["UNFIT_MODEL", "TOO_LARGE"].contains(&&*reason(&status)), "{status}"),
        }
    }
    assert!((1..400).contains(&taken), "{taken}");
    assert!(!server.log().contains("stand-in"));
}

#[tokio::test]
async fn more_models_than_fit_in_memory_all_play() {
    let server = capped_server();
    let (request, mut seats) = (upload_of(&Onnx::highest_id().floats("ballast", &[2_000_000], |_| 1.0)), Vec::new());
    for number in 0..20 {
        upload(&new_bot(&server, &format!("net {number}")).await, request.clone()).await.unwrap();
        seats.push(server.create(game(GameKind::Algolike, &[&format!("@net {number}"), "me"])).await.remove(1));
    }
    finish(&seats).await;
    for seat in &seats {
        assert_eq!(guesses_against(seat).await, [11]);
    }
    assert!(!cfg!(target_os = "linux") || server.memory_mb() < 600.0, "{}", server.memory_mb());
}
