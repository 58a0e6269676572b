//! Avalam's XML-RPC protocol, on loopback servers that the tests start.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use crate::support::{Lab, Ran};

/// A child that printed `... http://ADDRESS` as its first line. It is killed when dropped.
struct Server {
    child: Child,
    address: String,
}

impl Server {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self { address: line.trim().split_once("http://").unwrap().1.into(), child }
    }

    fn ours(lab: &Lab) -> Self {
        Self::start(&mut lab.command(&["agent", "--port", "0", "--node-limit", "200"]))
    }

    fn exchange(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }

    fn post(&self, body: &str) -> String {
        self.exchange(&format!(
            "POST /RPC2 HTTP/1.1\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

const CALL: &str = "<methodCall><methodName>play</methodName><params><param><value><struct><member><name>m</name><value><array><data>\
<value><array><data><value><i4>2</i4></value><value><int>-3</int></value><value><int>1</int></value></data></array></value>\
</data></array></value></member></struct></value></param><param><value><int>1</int></value></param>\
<param><value><int>1</int></value></param><param><value><nil/></value></param></params></methodCall>";

#[test]
fn the_server_outlives_bad_requests() {
    let lab = Lab::new();
    let server = Server::ours(&lab);
    assert!(server.address.starts_with("127.0.0.1:"));
    let mut stalled = TcpStream::connect(&server.address).unwrap();
    stalled.write_all(b"POST /RPC2 HTTP/1.1\r\nContent-Length: 500\r\n\r\n<methodCall>").unwrap();
    for (reply, cause) in [
        (server.exchange("\0\r\n\r\n"), "malformed"),
        (server.exchange("POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n"), "at most"),
        (server.post(&CALL[..200]), "XML"),
        (server.post(&"<a>".repeat(100_000)), "too deeply"),
        (server.post(&CALL.replace("play", "&lt;quit&gt;")), "`&lt;quit&gt;` is not supported"),
        (server.post(&CALL.replace("-3", "-7")), "higher than 5"),
        (server.post(&CALL.replace("-3", "0")), "the game is over"),
    ] {
        assert!(reply.contains("<fault>") && reply.contains(cause), "{reply}");
    }
    // The player is the one that the call names, whatever the heights suggest.
    let numbers: String = server.post(CALL).split("<int>").skip(1).map(|rest| &rest[..1]).collect();
    assert!(["0001", "0201"].contains(&numbers.as_str()), "{numbers}");
    assert_eq!(stalled.read(&mut [0]).unwrap(), 0);
}

#[test]
fn our_agent_plays_our_referee() {
    let lab = Lab::new();
    let server = Server::ours(&lab);
    let standing = lab
        .run(&format!("match http://{} random --games 2 --clock 60s --format json", server.address))
        .exits(0)
        .json();
    assert_eq!(standing["wins"], 2);
}

#[test]
#[ignore = "needs python3"]
fn pythons_client_gets_moves_and_faults() {
    let lab = Lab::new();
    let server = Server::ours(&lab);
    let script = "
import sys, xmlrpc.client
agent = xmlrpc.client.ServerProxy('http://' + sys.argv[1], allow_none=True)
board = {'max_height': 5, 'columns': 3, 'rows': 1, 'm': [[2, -3, 1]]}
print(agent.play(board, -1, 2, None), agent.play(board, -1, 2, 900.0), len(agent.play(board, 1, 1, 0.0)))
try:
    agent.play(board, 0, 1, None)
except xmlrpc.client.Fault as fault:
    print(fault.faultString)";
    let ran = Ran::of(Command::new("python3").args(["-c", script, &server.address])).exits(0);
    assert_eq!(ran.stdout, "[0, 1, 0, 0] [0, 1, 0, 0] 4\nthe player must be 1 or -1\n");
}

#[test]
#[ignore = "needs python3"]
fn pythons_server_plays_and_forfeits_by_the_rules() {
    let first_legal = "next([r, c, r + y, c + x] for r in range(9) for c in range(9) for y in (-1, 0, 1) for x in (-1, 0, 1) \
        if (y or x) and 0 <= r + y < 9 and 0 <= c + x < 9 and m[r][c] and m[r + y][c + x] and abs(m[r][c]) + abs(m[r + y][c + x]) <= 5)";
    for (answer, clock, forfeit) in [
        (first_legal, "60s", ""),
        ("[0, 0, 0, 1]", "60s", "its move 0,0,0,1 is illegal: a cell is empty"),
        ("[0.0, 2, 0, 3]", "60s", "must be an integer"),
        ("1 / 0", "60s", "a fault: <class 'ZeroDivisionError'>"),
        ("time.sleep(30)", "0.2s", "ran out of time"),
    ] {
        let script = format!(
            "
import time, xmlrpc.server
def play(board, player, step, time_left):
    m = board['m']
    assert player == (1 if step % 2 else -1) and time_left > 0 and board['rows'] == 9
    return {answer}
server = xmlrpc.server.SimpleXMLRPCServer(('127.0.0.1', 0))
server.register_function(play)
print('http://%s:%d' % server.server_address, flush=True)
server.serve_forever()"
        );
        let (lab, server) =
            (Lab::new(), Server::start(Command::new("python3").args(["-c", &script])));
        lab.run(&format!("match greedy http://{} --games 2 --clock {clock}", server.address))
            .exits(0);
        for game in lab.rows("matches/games.csv") {
            assert!(
                game["forfeit"].contains(forfeit) && game["score"].is_empty() != forfeit.is_empty(),
                "{game:?}"
            );
            assert!(forfeit.is_empty() || game[&game["winner"]] == "greedy");
        }
    }
}
