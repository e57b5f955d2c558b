//! Messages to the client. They can be sent from any thread without waiting, and keep their order.
//!
//! While the client does not read, only the newest message on each topic is kept.

use std::collections::VecDeque;
use std::pin::Pin;

use rustc_hash::FxHashMap;
use tokio::runtime::Handle;
use tokio::sync::mpsc;
use tower_lsp::lsp_types::notification::{LogMessage, Notification, Progress, PublishDiagnostics, ShowMessage};
use tower_lsp::lsp_types::request::Request;
use tower_lsp::lsp_types::{
    Diagnostic, LogMessageParams, MessageType, ProgressParams, ProgressParamsValue, ProgressToken,
    PublishDiagnosticsParams, ShowMessageParams, Url, WorkDoneProgress,
};
use tower_lsp::{Client, jsonrpc};

use super::extensions::Status;

type Delivery = Pin<Box<dyn Future<Output = ()> + Send>>;

/// A message makes the earlier ones on its topic worthless.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Topic {
    Diagnostics(Url),
    Status(Url),
    ProgressReport(ProgressToken),
    /// With the method of the request.
    Refresh(&'static str),
}

#[derive(Clone)]
pub struct Outbox {
    client: Client,
    messages: mpsc::UnboundedSender<(Option<Topic>, Delivery)>,
    runtime: Handle,
}

impl Outbox {
    pub fn new(client: Client) -> Self {
        let (messages, receiver) = mpsc::unbounded_channel();
        tokio::spawn(deliver(receiver));
        Self { client, messages, runtime: Handle::current() }
    }

    pub fn publish(&self, uri: Url, version: Option<i32>, diagnostics: Vec<Diagnostic>) {
        let topic = Topic::Diagnostics(uri.clone());
        self.notify::<PublishDiagnostics>(Some(topic), PublishDiagnosticsParams { uri, diagnostics, version });
    }

    pub fn status(&self, status: Status) {
        self.notify::<Status>(Some(Topic::Status(status.uri.clone())), status);
    }

    pub fn progress(&self, token: ProgressToken, step: WorkDoneProgress) {
        let topic = matches!(step, WorkDoneProgress::Report(_)).then(|| Topic::ProgressReport(token.clone()));
        self.notify::<Progress>(topic, ProgressParams { token, value: ProgressParamsValue::WorkDone(step) });
    }

    pub fn show(&self, typ: MessageType, message: impl Into<String>) {
        self.notify::<ShowMessage>(None, ShowMessageParams { typ, message: message.into() });
    }

    pub fn tell<N: Notification<Params: Send> + 'static>(&self, params: N::Params) {
        self.notify::<N>(None, params);
    }

    pub fn log(&self, message: String) {
        self.notify::<LogMessage>(None, LogMessageParams { typ: MessageType::WARNING, message });
    }

    /// Asks the client to fetch something again.
    pub fn refresh<R: Request<Params = (), Result = ()> + 'static>(&self) {
        let outbox = self.clone();
        self.send(Some(Topic::Refresh(R::METHOD)), async move { drop(outbox.request::<R>(())) });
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

    fn notify<N: Notification<Params: Send> + 'static>(&self, topic: Option<Topic>, params: N::Params) {
        let client = self.client.clone();
        self.send(topic, async move { client.send_notification::<N>(params).await });
    }

    fn send(&self, topic: Option<Topic>, delivery: impl Future<Output = ()> + Send + 'static) {
        _ = self.messages.send((topic, Box::pin(delivery)));
    }
}

/// Goes on taking messages while one is stuck, so that each can replace what it outdates.
async fn deliver(mut messages: mpsc::UnboundedReceiver<(Option<Topic>, Delivery)>) {
    let mut backlog = Backlog::default();
    while let Some((topic, delivery)) = messages.recv().await {
        backlog.push(topic, delivery);
        while let Some(mut delivery) = backlog.pop() {
            loop {
                tokio::select! {
                    biased;
                    Some((topic, next)) = messages.recv() => backlog.push(topic, next),
                    () = &mut delivery => break,
                }
            }
        }
    }
}

#[derive(Default)]
struct Backlog {
    order: VecDeque<Queued>,
    newest: FxHashMap<Topic, Delivery>,
}

enum Queued {
    Message(Delivery),
    NewestOn(Topic),
}

impl Backlog {
    fn push(&mut self, topic: Option<Topic>, delivery: Delivery) {
        let Some(topic) = topic else { return self.order.push_back(Queued::Message(delivery)) };
        if self.newest.insert(topic.clone(), delivery).is_none() {
            self.order.push_back(Queued::NewestOn(topic));
        }
    }

    fn pop(&mut self) -> Option<Delivery> {
        match self.order.pop_front()? {
            Queued::Message(delivery) => Some(delivery),
            Queued::NewestOn(topic) => self.newest.remove(&topic),
        }
    }
}
