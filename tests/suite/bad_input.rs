//! Input past the stated limits, and output that nobody reads.

use std::io::pipe;

use crate::support::{Lab, Ran, own, read, solve};

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let lab = Lab::new();
    lab.copy("instances/graph/example.csv", "a.csv");
    lab.run("run a.csv --strategy bfs --out out").exits(0);
    lab.run("solve a.csv --output answer").exits(0);
    let export = format!("export '{}'", own("instances/cnf/random-020.cnf"));
    for line in [
        "--help",
        "list",
        "generate tiles --seed 1",
        "solve a.csv --format json",
        "check a.csv answer",
        "audit a.csv --heuristic zero",
        "run a.csv --strategy bfs --out out",
        "report out",
        "compare out out",
        "merge out --out all",
        "slurm a.csv",
        "match random greedy --games 2 --out games",
        &export,
    ] {
        let words = shell_words::split(line).unwrap();
        let mut command = lab.command(&words.iter().map(String::as_str).collect::<Vec<_>>());
        let closed = || pipe().unwrap().1;
        let ran = Ran::of(command.stdout(closed())).exits(0);
        assert!(!ran.stderr.contains("pipe") && !ran.stderr.contains("error"), "{line}: {ran:?}");
        Ran::of(command.stdout(closed()).stderr(closed())).exits(0);
    }
}

#[test]
fn the_node_column_of_a_graphs_estimates_may_stand_anywhere() {
    for edges in ["from,to,cost\nS,node,1\nnode,G,1", "from,to\nS,node\nG,node"] {
        let estimates = "near,Node,far\n1,S,2\n1,node,1\n0,G,0";
        let graph = read("graph", &format!("start,S\ngoal,G\n{edges}\n\n{estimates}\n"));
        let initial_h = |name| solve(&graph, name).initial_h.unwrap().to_string();
        assert_eq!([initial_h("astar near"), initial_h("astar far")], ["1", "2"]);
    }
}
