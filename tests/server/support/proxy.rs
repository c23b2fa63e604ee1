use std::{sync::Arc, time::Duration};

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
    cut: Arc<Notify>,
    stalled: watch::Sender<bool>,
    _accepting: JoinSet<()>,
}

impl Proxy {
    pub async fn to(server: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let (cut, stalled, server) = (Arc::new(Notify::new()), watch::Sender::new(false), server.to_owned());
        let (cuts, stalls) = (cut.clone(), stalled.subscribe());
        let mut accepting = JoinSet::new();
        accepting.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(carry(client, server.clone(), cuts.clone(), stalls.clone()));
            }
        });
        Self { address, cut, stalled, _accepting: accepting }
    }

    pub fn channel(&self) -> Channel {
        Endpoint::from_shared(format!("http://{}", self.address)).unwrap().connect_lazy()
    }

    pub fn cut(&self) {
        self.cut.notify_waiters();
    }

    pub async fn stall_for(&self, time: Duration) {
        self.stalled.send_replace(true);
        tokio::time::sleep(time).await;
        self.stalled.send_replace(false);
    }
}

async fn carry(client: TcpStream, server: String, cut: Arc<Notify>, stalled: watch::Receiver<bool>) {
    let Ok(server) = TcpStream::connect(server).await else { return };
    let [(from_client, to_client), (from_server, to_server)] = [client, server].map(|stream| {
        stream.set_nodelay(true).ok();
        stream.into_split()
    });
    tokio::select! {
        _ = copy(from_client, to_server, stalled.clone()) => {}
        _ = copy(from_server, to_client, stalled) => {}
        () = cut.notified() => {}
    }
}

async fn copy(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, mut stalled: watch::Receiver<bool>) -> Option<()> {
    let mut buffer = vec![0; 32 << 10];
    loop {
        let count = from.read(&mut buffer).await.ok().filter(|&count| count > 0)?;
        stalled.wait_for(|stalled| !stalled).await.ok()?;
        to.write_all(&buffer[..count]).await.ok()?;
    }
}
