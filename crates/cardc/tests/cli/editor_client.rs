//! An editor's side of `cardc lsp`.

use std::collections::VecDeque;
use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

pub struct Client {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// Diagnostics that came while an answer was awaited.
    published: VecDeque<Value>,
    last_id: i32,
    version: i32,
    pub capabilities: Value,
}

pub fn uri(path: &Path) -> String {
    let spelt = |byte: u8| match byte {
        b'\\' => "/".to_owned(),
        _ if byte.is_ascii_alphanumeric() || b"/.-_".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    format!("file:///{}", path.to_str().unwrap().trim_start_matches('/').bytes().map(spelt).collect::<String>())
}

impl Client {
    pub fn start(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::inherit()).spawn().unwrap();
        let (input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let published = VecDeque::new();
        let mut client = Self { child, input, output, published, last_id: 0, version: 0, capabilities: Value::Null };
        client.capabilities = client.ask("initialize", json!({ "capabilities": {} }))["result"]["capabilities"].take();
        client.tell("initialized", json!({}));
        client
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
    }

    /// The whole response.
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        Message::from(Request::new(self.last_id.into(), method.into(), params)).write(&mut self.input).unwrap();
        loop {
            if let Some(response) = self.read() {
                assert_eq!(response["id"], self.last_id);
                return response;
            }
        }
    }

    /// Gives the document's diagnostics.
    pub fn open(&mut self, uri: &str, text: &str) -> Value {
        self.version += 1;
        let document = json!({ "uri": uri, "languageId": "cardc", "version": self.version, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": document }));
        self.diagnostics(uri, Some(self.version))
    }

    /// The same after an edit. With no range it is of the whole text.
    pub fn change(&mut self, uri: &str, range: &Value, text: &str) -> Value {
        self.version += 1;
        let document = json!({ "uri": uri, "version": self.version });
        let params = json!({ "textDocument": document, "contentChanges": [{ "range": range, "text": text }] });
        self.tell("textDocument/didChange", params);
        self.diagnostics(uri, Some(self.version))
    }

    /// The next that are published for a document, or for that version of it.
    pub fn diagnostics(&mut self, uri: &str, version: Option<i32>) -> Value {
        loop {
            match self.published.pop_front() {
                Some(mut news) if news["uri"] == uri && version.is_none_or(|version| news["version"] == version) => {
                    return news["diagnostics"].take();
                }
                Some(_) => {}
                None => assert_eq!(self.read(), None),
            }
        }
    }

    /// Gives the exit status.
    pub fn exit(mut self) -> Option<i32> {
        self.tell("exit", Value::Null);
        self.child.wait().unwrap().code()
    }

    /// A response, or else `None`.
    fn read(&mut self) -> Option<Value> {
        match Message::read(&mut self.output).unwrap().expect("the server has ended") {
            Message::Response(response) => return Some(json!(response)),
            Message::Notification(news) => self.published.push_back(news.params),
            Message::Request(request) => panic!("{request:?}"),
        }
        None
    }
}
