//! Prometheus metrics.

use std::{collections::HashMap, time::Duration};

use prometheus_client::{
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};
use prost::Message;
use tonic::Code;

use crate::{hall::Hall, wire::DESCRIPTORS};

type Labels = Vec<(&'static str, String)>;

struct Method {
    name: String,
    succeeded: Counter,
    latency: Histogram,
}

pub struct Metrics {
    registry: Registry,
    /// By path. Only our own methods, so that a caller cannot invent labels.
    methods: HashMap<String, Method>,
    calls: Family<Labels, Counter>,
    streams: Gauge,
    connections: Gauge,
}

fn outcome(method: &str, code: Code) -> Labels {
    vec![("method", method.to_owned()), ("code", format!("{code:?}"))]
}

impl Metrics {
    pub fn new(hall: &Hall, dropped_log_lines: Counter) -> anyhow::Result<Self> {
        let calls = Family::<Labels, Counter>::default();
        let latency = Family::<Labels, Histogram>::new_with_constructor(|| {
            Histogram::new(exponential_buckets(0.000_25, 4.0, 10))
        });
        let mut methods = HashMap::new();
        for file in prost_types::FileDescriptorSet::decode(DESCRIPTORS)?.file {
            for service in &file.service {
                for name in service.method.iter().map(|method| method.name()) {
                    let method = Method {
                        name: name.to_owned(),
                        succeeded: calls.get_or_create_owned(&outcome(name, Code::Ok)),
                        latency: latency.get_or_create_owned(&vec![("method", name.to_owned())]),
                    };
                    methods.insert(format!("/{}.{}/{name}", file.package(), service.name()), method);
                }
            }
        }
        let (streams, connections) = (Gauge::default(), Gauge::default());
        let mut registry = Registry::with_prefix("cardhall");
        registry.register(
            "calls",
            "Calls, by method and by the code with which they were first answered",
            calls.clone(),
        );
        registry.register("call_seconds", "Time until a call's first answer, with any `wait`", latency);
        registry.register("streams", "Streams and unanswered calls", streams.clone());
        registry.register("connections", "Open connections", connections.clone());
        registry.register("dropped_log_lines", "Lines that standard error would not take", dropped_log_lines);
        hall.register_metrics(&mut registry);
        Ok(Self { registry, methods, calls, streams, connections })
    }

    pub fn count_call(&self, path: &str, code: Code, took: Duration) {
        let Some(method) = self.methods.get(path) else { return };
        method.latency.observe(took.as_secs_f64());
        match code {
            Code::Ok => method.succeeded.inc(),
            _ => self.calls.get_or_create(&outcome(&method.name, code)).inc(),
        };
    }

    pub fn text(&self, streams: u32, connections: u32) -> String {
        self.streams.set(streams.into());
        self.connections.set(connections.into());
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).expect("a string takes any text");
        text
    }
}
