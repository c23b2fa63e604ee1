use std::{
    io::{Read, Write},
    net::TcpStream,
};

use super::Server;

impl Server {
    /// The whole answer to one HTTP/1.0 request. Its `Host` is the server's unless `headers` has one.
    pub fn http(&self, request_line: &str, headers: &[&str], body: &[u8]) -> String {
        let mut head = format!("{request_line} HTTP/1.0\r\ncontent-length: {}\r\n", body.len());
        let host = format!("host: {}", self.address);
        let has_host = headers.iter().any(|header| header.starts_with("host:"));
        for header in headers.iter().copied().chain((!has_host).then_some(host.as_str())) {
            head += &format!("{header}\r\n");
        }
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(&[head.as_bytes(), b"\r\n", body].concat()).unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        String::from_utf8_lossy(&answer).into_owned()
    }

    pub fn get(&self, path: &str) -> String {
        self.http(&format!("GET {path}"), &[], b"")
    }

    /// The value of one line of the metrics.
    pub fn metric(&self, name: &str) -> f64 {
        let metrics = self.get("/metrics");
        let value =
            metrics.lines().find_map(|line| line.strip_prefix("cardhall_")?.strip_prefix(name)?.strip_prefix(' '));
        value.unwrap_or_else(|| panic!("no {name} in {metrics}")).parse().unwrap()
    }
}
