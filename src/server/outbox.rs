//! Messages to the client. They can be sent from any thread without waiting, and notifications keep their order.

use std::pin::Pin;

use tokio::runtime::Handle;
use tokio::sync::mpsc;
use tower_lsp::lsp_types::notification::{LogMessage, Notification, ShowMessage};
use tower_lsp::lsp_types::request::Request;
use tower_lsp::lsp_types::{LogMessageParams, MessageType, ShowMessageParams};
use tower_lsp::{Client, jsonrpc};

type Delivery = Pin<Box<dyn Future<Output = ()> + Send>>;

#[derive(Clone)]
pub struct Outbox {
    client: Client,
    queue: mpsc::UnboundedSender<Delivery>,
    runtime: Handle,
}

impl Outbox {
    pub fn new(client: Client) -> Self {
        let (queue, mut deliveries) = mpsc::unbounded_channel::<Delivery>();
        tokio::spawn(async move {
            while let Some(delivery) = deliveries.recv().await {
                delivery.await;
            }
        });
        Self { client, queue, runtime: Handle::current() }
    }

    pub fn notify<N: Notification<Params: Send> + 'static>(&self, params: N::Params) {
        let client = self.client.clone();
        _ = self.queue.send(Box::pin(async move { client.send_notification::<N>(params).await }));
    }

    /// The request runs to its end even if its answer is dropped. tower-lsp would panic otherwise.
    pub fn request<R>(&self, params: R::Params) -> impl Future<Output = jsonrpc::Result<R::Result>> + use<R>
    where
        R: Request<Params: Send, Result: Send> + 'static,
    {
        let client = self.client.clone();
        let answer = self.runtime.spawn(async move { client.send_request::<R>(params).await });
        async { answer.await.unwrap_or_else(|_| Err(jsonrpc::Error::request_cancelled())) }
    }

    pub fn show(&self, typ: MessageType, message: impl Into<String>) {
        self.notify::<ShowMessage>(ShowMessageParams { typ, message: message.into() });
    }

    pub fn log(&self, message: String) {
        self.notify::<LogMessage>(LogMessageParams { typ: MessageType::WARNING, message });
    }
}
