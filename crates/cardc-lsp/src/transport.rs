//! Messages over standard input and output.
//!
//! lsp-server's own transport hands over one message at a time, so the server could not see that more keys are waiting. It
//! also sets aside as much memory as any header asks for.

use std::io::{self, BufRead, Read};
use std::thread;

use cardc_core::Input;
use lsp_server::{Connection, Message};

const MAX_HEADER_BYTES: u64 = 1 << 10;
const MAX_MESSAGE_BYTES: usize = Input::MAX_BYTES;

/// Holds a conversation, and sends all that it has said. The error tells of input that could not be read.
pub fn over_stdio<T>(converse: impl FnOnce(&Connection) -> T) -> io::Result<T> {
    let (server, Connection { sender, receiver }) = Connection::memory();
    let (fault_sender, fault) = std::sync::mpsc::channel();
    // It is not waited for, since the editor may leave the input open.
    thread::Builder::new().spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(message)) = read(&mut input).map_err(|error| fault_sender.send(error)) {
            sender.send(message).ok();
        }
    })?;
    let writer =
        thread::Builder::new().spawn(move || receiver.iter().try_for_each(|it| it.write(&mut io::stdout().lock())))?;
    let result = converse(&server);
    drop(server);
    // An editor that no longer reads has left.
    writer.join().ok();
    fault.try_recv().map_or(Ok(result), Err)
}

fn read(input: &mut impl BufRead) -> io::Result<Option<Message>> {
    let (mut header, mut lines) = (String::new(), input.by_ref().take(MAX_HEADER_BYTES));
    while !header.ends_with("\r\n\r\n") && lines.read_line(&mut header)? > 0 {}
    let lengths = header.lines().filter_map(|line| line.split_once(": ")?.1.parse::<usize>().ok());
    if lines.limit() == 0 || lengths.max() > Some(MAX_MESSAGE_BYTES) {
        return Err(io::Error::other(format!("a message holds at most {} MB", MAX_MESSAGE_BYTES >> 20)));
    }
    Message::read(&mut header.as_bytes().chain(input))
}
