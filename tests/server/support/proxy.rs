use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{
        TcpListener, TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    sync::{Notify, watch},
    task::JoinSet,
};
use tonic::transport::{Channel, Endpoint};

/// A network between clients and a server, which can cut its connections or hold their bytes back.
pub struct Proxy {
    pub address: String,
    server: watch::Sender<String>,
    cut: Arc<Notify>,
    stalled: watch::Sender<bool>,
    doomed: Doomed,
    _accepting: JoinSet<()>,
}

/// The bytes by which the next answer to be lost is known.
type Doomed = Arc<Mutex<Option<Vec<u8>>>>;

impl Proxy {
    pub async fn to(server: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let (cut, stalled) = (Arc::new(Notify::new()), watch::Sender::new(false));
        let (server, target) = watch::channel(server.to_owned());
        let doomed = Doomed::default();
        let (cuts, stalls, answers) = (cut.clone(), stalled.subscribe(), doomed.clone());
        let mut accepting = JoinSet::new();
        accepting.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(carry(client, target.borrow().clone(), cuts.clone(), stalls.clone(), answers.clone()));
            }
        });
        Self { address, server, cut, stalled, doomed, _accepting: accepting }
    }

    /// As when a name is pointed elsewhere: open connections stay where they are.
    pub fn lead_to(&self, server: &str) {
        self.server.send_replace(server.to_owned());
    }

    pub fn channel(&self) -> Channel {
        Endpoint::from_shared(format!("http://{}", self.address)).unwrap().connect_lazy()
    }

    pub fn cut(&self) {
        self.cut.notify_waiters();
    }

    /// Cuts the connection in place of the next answer that holds these bytes.
    pub fn lose_answer_with(&self, bytes: &[u8]) {
        assert_eq!(self.doomed.lock().replace(bytes.to_vec()), None, "the last answer was never lost");
    }

    pub fn has_lost_answer(&self) -> bool {
        self.doomed.lock().is_none()
    }

    pub async fn stall_for(&self, time: Duration) {
        self.stalled.send_replace(true);
        tokio::time::sleep(time).await;
        self.stalled.send_replace(false);
    }
}

async fn carry(client: TcpStream, server: String, cut: Arc<Notify>, stalled: watch::Receiver<bool>, doomed: Doomed) {
    let Ok(server) = TcpStream::connect(server).await else { return };
    let [(from_client, to_client), (from_server, to_server)] = [client, server].map(|stream| {
        stream.set_nodelay(true).ok();
        stream.into_split()
    });
    tokio::select! {
        _ = copy(from_client, to_server, stalled.clone(), Doomed::default()) => {}
        _ = copy(from_server, to_client, stalled, doomed) => {}
        () = cut.notified() => {}
    }
}

async fn copy(
    mut from: OwnedReadHalf,
    mut to: OwnedWriteHalf,
    mut stalled: watch::Receiver<bool>,
    doomed: Doomed,
) -> Option<()> {
    let mut buffer = vec![0; 32 << 10];
    loop {
        let count = from.read(&mut buffer).await.ok().filter(|&count| count > 0)?;
        stalled.wait_for(|stalled| !stalled).await.ok()?;
        if doomed.lock().take_if(|bytes| buffer[..count].windows(bytes.len()).any(|part| part == *bytes)).is_some() {
            return None;
        }
        to.write_all(&buffer[..count]).await.ok()?;
    }
}
