//! A webhook's receiver on loopback, which answers as the test tells it to.

use std::net::SocketAddr;
use std::time::Duration;

use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::sync::{mpsc, oneshot};

pub struct Receiver {
    pub address: SocketAddr,
    pub posts: mpsc::UnboundedReceiver<Post>,
}

/// Dropped with no other answer, it is answered 200.
pub struct Post {
    pub uri: Uri,
    pub headers: HeaderMap,
    pub body: String,
    reply: oneshot::Sender<Response>,
}

impl Receiver {
    pub async fn new() -> Self {
        Self::on(TcpListener::bind("127.0.0.1:0").await.unwrap())
    }

    pub fn on(listener: TcpListener) -> Self {
        let (address, (sender, posts)) = (listener.local_addr().unwrap(), mpsc::unbounded_channel());
        let receive = move |uri: Uri, headers: HeaderMap, body: String| async move {
            let (reply, answer) = oneshot::channel();
            let _ = sender.send(Post { uri, headers, body, reply });
            answer.await.unwrap_or(StatusCode::OK.into_response())
        };
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(receive)).into_future());
        Self { address, posts }
    }

    pub fn url(&self) -> String {
        format!("http://{}/hook", self.address)
    }

    pub async fn next(&mut self) -> Post {
        tokio::time::timeout(Duration::from_secs(60), self.posts.recv()).await.expect("nothing was sent").unwrap()
    }
}

impl Post {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    pub fn answer(self, answer: impl IntoResponse) {
        let _ = self.reply.send(answer.into_response());
    }
}
