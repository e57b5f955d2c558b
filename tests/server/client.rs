//! A small editor: it starts the server in a folder of its own, keeps its documents, and answers its requests.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;
use tower_lsp::lsp_types::Url;

use crate::mirror::{self, range};

/// Reached only by a test that fails.
const TIMEOUT: Duration = Duration::from_secs(60);

pub struct Client {
    pub server: Child,
    pub folder: TempDir,
    pub encoding: String,
    /// Everything that the server has sent.
    pub log: Vec<Value>,
    /// The answer to `workspace/configuration`.
    pub settings: Value,
    /// While false, a question to the user stays in the log without an answer.
    pub answers_questions: bool,
    /// While true, the server's output is not read.
    pub is_deaf: Arc<AtomicBool>,
    incoming: Receiver<Value>,
    documents: HashMap<String, (i64, String)>,
    last_id: i64,
}

fn read_message(output: &mut BufReader<ChildStdout>) -> Option<Value> {
    let header: Vec<String> = output.lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let mut body = vec![0; header.first()?.strip_prefix("Content-Length: ")?.parse().ok()?];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

pub fn framed(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

/// Polls until `check` gives something.
pub fn eventually<T>(mut check: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(start.elapsed() < TIMEOUT, "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

impl Client {
    /// Not initialized yet.
    pub fn spawn() -> Self {
        Self::spawn_with(|command| command.env("MAZE_LOG", "error"))
    }

    pub fn spawn_with(prepare: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_maze-lsp"));
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        prepare(&mut command);
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, incoming) = channel();
        let is_deaf = Arc::new(AtomicBool::new(false));
        let pauses = is_deaf.clone();
        thread::spawn(move || {
            while let Some(message) = read_message(&mut output) {
                _ = sender.send(message);
                while pauses.load(Ordering::Relaxed) {
                    thread::sleep(Duration::from_millis(10));
                }
            }
        });
        let folder = tempfile::Builder::new().prefix("maze test ").tempdir().unwrap();
        let (encoding, log, settings, documents) = Default::default();
        Self {
            server,
            folder,
            encoding,
            log,
            settings,
            answers_questions: true,
            is_deaf,
            incoming,
            documents,
            last_id: 0,
        }
    }

    /// With no root, and no capabilities but those that every editor has.
    pub fn start() -> Self {
        Self::spawn().initialize(json!({}))
    }

    pub fn with_text(text: &str) -> Self {
        let mut client = Self::start();
        client.open("a.maze", text);
        client
    }

    pub fn initialize(self, mut params: Value) -> Self {
        let capabilities = &mut params["capabilities"];
        capabilities["workspace"]["applyEdit"] = true.into();
        capabilities["textDocument"]["publishDiagnostics"]["relatedInformation"] = true.into();
        capabilities["textDocument"]["codeAction"]["codeActionLiteralSupport"] =
            json!({"codeActionKind": {"valueSet": []}});
        self.initialize_with_only(params)
    }

    pub fn initialize_with_only(mut self, params: Value) -> Self {
        let result = self.request("initialize", params);
        self.encoding = result["capabilities"]["positionEncoding"].as_str().unwrap().into();
        self.notify("initialized", json!({}));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A name with a colon is a URI already.
    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') { name.into() } else { Url::from_file_path(self.path(name)).unwrap().into() }
    }

    pub fn save(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn saved(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.send_bytes(&framed(message.to_string().as_bytes()));
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"method": method, "params": params}));
    }

    pub fn begin(&mut self, method: &str, params: Value) -> i64 {
        self.last_id += 1;
        self.send(json!({"id": self.last_id, "method": method, "params": params}));
        self.last_id
    }

    pub fn response(&mut self, id: i64) -> Value {
        self.wait(|log| log.iter().rfind(|message| message["id"] == id && message["method"].is_null()).cloned())
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.begin(method, params);
        let response = self.response(id);
        response.get("result").unwrap_or_else(|| panic!("{method} failed: {response}")).clone()
    }

    /// The message of the error that a request must end with.
    pub fn refusal(&mut self, method: &str, params: Value) -> String {
        let id = self.begin(method, params);
        self.response(id)["error"]["message"].as_str().expect("an error").into()
    }

    /// Reads on until `check` finds something in the log.
    pub fn wait<T>(&mut self, check: impl Fn(&[Value]) -> Option<T>) -> T {
        loop {
            if let Some(found) = check(&self.log) {
                return found;
            }
            let last = &self.log[self.log.len().saturating_sub(5)..];
            let message = self.incoming.recv_timeout(TIMEOUT).unwrap_or_else(|why| panic!("{why} after {last:#?}"));
            assert_ne!(message.get("id"), Some(&Value::Null), "Neovim cannot take {message}");
            if let (Some(method), Some(id)) = (message["method"].as_str(), message.get("id"))
                && (self.answers_questions || method != "window/showMessageRequest")
            {
                let result = self.answer(method, &message["params"]);
                self.send(json!({"id": id, "result": result}));
            }
            self.log.push(message);
        }
    }

    fn answer(&mut self, method: &str, params: &Value) -> Value {
        match method {
            "workspace/applyEdit" => {
                self.apply(&params["edit"]);
                json!({"applied": true})
            }
            "window/showMessageRequest" => params["actions"][0].clone(),
            "workspace/configuration" => json!([self.settings]),
            _ => Value::Null,
        }
    }

    /// The params of the newest message of that method that passes the check.
    pub fn heard(&mut self, method: &str, check: impl Fn(&Value) -> bool) -> Value {
        let is_wanted = |message: &&Value| message["method"] == method && check(&message["params"]);
        self.wait(|log| log.iter().rfind(is_wanted).map(|message| message["params"].clone()))
    }

    pub fn open(&mut self, name: &str, text: &str) {
        let uri = self.uri(name);
        self.documents.insert(uri.clone(), (0, text.into()));
        let document = json!({"uri": uri, "languageId": "maze", "version": 0, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn close(&mut self, name: &str) {
        self.documents.remove(&self.uri(name));
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": self.uri(name)}}));
    }

    pub fn text(&self, name: &str) -> &str {
        &self.documents[&self.uri(name)].1
    }

    /// Sends `changes`, which the caller says give `text`.
    pub fn change(&mut self, name: &str, changes: Value, text: String) {
        let uri = self.uri(name);
        let document = self.documents.get_mut(&uri).unwrap();
        *document = (document.0 + 1, text);
        let params = json!({"textDocument": {"uri": uri, "version": document.0}, "contentChanges": changes});
        self.notify("textDocument/didChange", params);
    }

    pub fn edit(&mut self, name: &str, from: (u64, u64), to: (u64, u64), new: &str) {
        self.apply_edits(name, &json!([{"range": range(from, to), "newText": new}]));
    }

    pub fn apply_edits(&mut self, name: &str, edits: &Value) {
        let text = mirror::apply(self.text(name), edits, &self.encoding);
        let changes =
            edits.as_array().unwrap().iter().rev().map(|it| json!({"range": it["range"], "text": it["newText"]}));
        self.change(name, changes.collect(), text);
    }

    fn apply(&mut self, edit: &Value) {
        edit["changes"].as_object().unwrap().iter().for_each(|(uri, edits)| self.apply_edits(uri, edits));
    }

    /// The newest diagnostics, once they are for the present text and pass the check.
    pub fn diagnostics_where(&mut self, name: &str, check: impl Fn(&[Value]) -> bool) -> Vec<Value> {
        let uri = self.uri(name);
        let version = json!(self.documents.get(&uri).map(|document| document.0));
        self.wait(|log| {
            let is_ours = |it: &&Value| it["method"] == "textDocument/publishDiagnostics" && it["params"]["uri"] == uri;
            let params = &log.iter().rfind(is_ours)?["params"];
            params["diagnostics"].as_array().filter(|all| params["version"] == version && check(all)).cloned()
        })
    }

    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        self.diagnostics_where(name, |_| true)
    }

    pub fn expect_codes(&mut self, name: &str, codes: &[&str]) -> Vec<Value> {
        self.diagnostics_where(name, |all| all.iter().map(|diagnostic| &diagnostic["code"]).eq(codes))
    }

    /// A request on a document. `params` are those besides `textDocument`.
    pub fn ask(&mut self, method: &str, name: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": self.uri(name)});
        self.request(method, params)
    }

    /// Once the case is solved.
    pub fn hover(&mut self, name: &str, line: u64, character: u64) -> String {
        eventually(|| {
            let hover =
                self.ask("textDocument/hover", name, json!({"position": {"line": line, "character": character}}));
            Some(hover["contents"]["value"].as_str().unwrap_or("").to_owned()).filter(|it| !it.contains("being solved"))
        })
    }

    pub fn hints(&mut self, name: &str, first: u64, last: u64) -> Vec<Value> {
        let hints = self.ask("textDocument/inlayHint", name, json!({"range": range((first, 0), (last, 0))}));
        hints.as_array().unwrap().clone()
    }

    /// The text with its hints in place, once every case is solved.
    pub fn screen(&mut self, name: &str) -> String {
        let is_done =
            |hints: &Vec<Value>| hints.iter().all(|hint| !hint["label"].as_str().unwrap().contains("solving"));
        let hints = eventually(|| Some(self.hints(name, 0, 1 << 30)).filter(is_done));
        let insertion =
            |it: &Value| json!({"range": {"start": it["position"], "end": it["position"]}, "newText": it["label"]});
        mirror::apply(self.text(name), &hints.iter().map(insertion).collect(), &self.encoding)
    }

    pub fn actions(&mut self, name: &str, line: u64, character: u64) -> Vec<Value> {
        let params = json!({"range": range((line, character), (line, character)), "context": {"diagnostics": []}});
        self.ask("textDocument/codeAction", name, params).as_array().unwrap().clone()
    }

    /// The first action whose title begins so, once it is offered.
    pub fn action(&mut self, name: &str, (line, character): (u64, u64), title: &str) -> Value {
        let is_wanted = |action: &Value| action["title"].as_str().unwrap().starts_with(title);
        eventually(|| self.actions(name, line, character).into_iter().find(is_wanted))
    }

    pub fn act(&mut self, name: &str, place: (u64, u64), title: &str) {
        let action = self.action(name, place, title);
        action.get("edit").into_iter().for_each(|edit| self.apply(edit));
        action
            .get("command")
            .into_iter()
            .for_each(|command| drop(self.request("workspace/executeCommand", command.clone())));
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        eventually(|| self.server.try_wait().unwrap()).code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
