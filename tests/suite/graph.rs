use crate::support::{Lab, assert_expected, assert_refused, outcome, own, read, solve};

#[test]
fn the_graphs_of_common_faults_have_their_recorded_answers() {
    assert_expected(
        "graph",
        &own("tests/data/graph"),
        &["ucs", "astar", "idastar"],
        &["bfs", "ids"],
    );
}

#[test]
fn a_star_reopens_under_an_inconsistent_column() {
    let report = solve(&read("graph", include_str!("../data/graph/reopen.csv")), "AS1");
    assert_eq!((report.answer.unwrap().as_str(), report.reopened), ("S,P,M,G;11;5\n", Some(1)));
}

#[test]
fn depth_first_search_follows_the_files_order() {
    let graph = read("graph", "start,S\ngoal,G\nfrom,to\nS,A\nS,G\nA,B\nA,G\nB,G");
    assert_eq!(solve(&graph, "dfs").answer.unwrap(), "S,A,B,G;3;3\n");
    assert_eq!(outcome(&solve(&graph, "dls:depth=0")), "gave_up");
}

#[test]
fn a_false_dead_end_is_no_proof_that_there_is_no_solution() {
    let edges = "directed,yes\nfrom,to\nS,A\nA,G\nX,G\nnode,h\nS,0\nA,inf\nG,0\nX,0";
    assert_eq!(
        outcome(&solve(&read("graph", &format!("start,S\ngoal,G\n{edges}")), "AS1")),
        "gave_up"
    );
    assert_eq!(
        outcome(&solve(&read("graph", &format!("start,S\ngoal,X\n{edges}")), "AS1")),
        "unsolvable"
    );
}

#[test]
fn spreadsheets_of_every_kind_read_the_same() {
    let lab = Lab::new();
    let forms = [
        "start,\"Köln, Dom\"\ngoal,東京\nfrom,to,cost\n\"Köln, Dom\",a;b,0.1\na;b,東京,1200.2",
        "My map\t\n\n# note, with \"a quote\nSTART\tKöln, Dom\nGoal\t東京\t\t\nsource\ttarget\tweight\nKöln, Dom\ta;b\t0.10\n\t\t\na;b\t東京\t1.2002E3",
        "sep=;\nstart;Köln, Dom\ngoal;東京\ndirected;FALSE\nCost;From;To\n0,1;Köln, Dom;\"a;b\"\n1200,2;\"a;b\";東京\n",
    ];
    for form in forms {
        let ran = lab.write("map.csv", form).run("solve map.csv").exits(0);
        assert_eq!(ran.stdout, "\"Köln, Dom\",\"a;b\",東京;1200.3;2\n");
        lab.write("answer.txt", ran.stdout).run("check map.csv answer.txt --optimal").exits(0);
    }
}

#[test]
fn options_turn_a_bare_edge_list_into_a_problem() {
    let lab = Lab::new();
    lab.write("edges.csv", "from,to,cost\nA,B,1.00000049\nB,C,2\nC,D,1\n");
    lab.run("solve edges.csv").exits(2).says("--set start=NAME");
    assert_eq!(
        lab.run("solve edges.csv --set start=A --set goal=D,C").exits(0).says("rounded").stdout,
        "A,B,C;3;2\n"
    );
}

#[test]
fn an_answer_may_take_either_of_two_parallel_edges() {
    let lab = Lab::new();
    lab.copy("tests/data/graph/parallel.csv", "graph.csv");
    lab.write("answer.txt", "S,A,G;6;2").run("check graph.csv answer.txt").exits(0).says("3 worse");
    lab.write("answer.txt", "S,A,G;4;2")
        .run("check graph.csv answer.txt")
        .exits(1)
        .says("claims 4");
    lab.write("answer.txt", "S,G;4;2")
        .run("check graph.csv answer.txt")
        .exits(1)
        .says("step 1: no edge");
}

#[test]
fn bad_graphs_name_the_line() {
    let with =
        |rest: &str| format!("start,Mill\ngoal,Port\n\n# roads\nfrom,to,cost\nMill,Port,1\n{rest}");
    assert_refused(
        "graph",
        &[
            (&with("Mill,#1,1\n#1,Port,1"), 8, "read as a comment"),
            (&with("Mill,Port,-1"), 7, "negative"),
            (&with("Mill,Port"), 7, "cost is missing"),
            (&with("\n\nMill,Port,nan"), 9, "not a number"),
            (&with("Mill,Port,2,5"), 7, "no column"),
            (&with("Mill,Port,\"1,234\""), 7, "ambiguous"),
            (&with("Mill,Port,3e12\nMill,Port,3e12"), 8, "overflow"),
            (&with("\"Mill,Port,1\nMill,Port,1"), 7, "never closed"),
            (&with("node,h\nMill,1\nPrt,0"), 9, "did you mean `Port`"),
            (&with("node,h\nMill,1"), 7, "`Port` has no estimate"),
            (&with("node,h\nMill,1\nMill,1"), 9, "already estimated on line 8"),
            (&with("node,h,g\nMill,1,1\nPort,0"), 9, "`g` is missing"),
            (&format!("direced,yes\n{}", with("")), 1, "did you mean `directed`"),
            ("start,mill\ngoal,Port\nfrom,to\nMill,Port", 1, "did you mean `Mill`"),
            ("start,A\ngoal,B\nfrom,to,distance\nA,B,5", 3, "unknown column"),
            ("start;A\ngoal;B\nfrom;to;cost\nA;B;1.250\nA;B;0,5", 4, "thousands"),
        ],
    );
}

#[test]
fn what_may_not_be_read_as_meant_gets_a_warning() {
    for (text, line, cause) in [
        ("start,A\ngoal,B\nfrom,to\nA,B\n\nname,h\nA,3\nB,3", 7, "read as a node"),
        ("start;A\ngoal;B\nfrom;to;cost\nA;B;900\nA;B;1.200", 5, "thousands mark"),
        ("start,A\ngoal,C\nfrom,to,cost\nA,\"B,1\nB,C,1\nA,\"D,1\nA,C,5", 4, "several lines"),
        ("start,A\ngoal,B\nfrom,to\nA,Caf\u{E9}\nCafe\u{301},B", 5, "different nodes"),
        ("start,A\ngoal,B\nfrom,to\nA,Mill\nMill\u{200B},B", 5, "different nodes"),
    ] {
        let graph = read("graph", text);
        let [warning] = graph.warnings() else { panic!("{text}: {:?}", graph.warnings()) };
        assert!(warning.line == Some(line) && warning.cause.contains(cause), "{warning}");
    }
    let late = "start,C\ngoal,A\nfrom,to\nA,B\nB,C\ndirected,yes";
    assert_refused("graph", &[(late, 6, "belongs above the edges")]);
}

#[test]
fn every_sum_over_parallel_edges_is_a_right_cost_and_no_other_is() {
    // Step i costs 1 or 1 + 2^(i + 1), so the sums are the even numbers from 16 to 131,086.
    let step = |i: usize| format!("{i},{0},1\n{i},{0},{1}\n", i + 1, 1 + (2 << i));
    let steps: String = (0..16).map(step).collect();
    let path = (0..=16).map(|node| node.to_string()).collect::<Vec<_>>().join(",");
    let lab = Lab::new();
    lab.write("a.csv", format!("start,0\ngoal,16\nfrom,to,cost\n{steps}"));
    for (cost, code) in [(16, 0), (43_706, 0), (131_086, 0), (14, 1), (43_707, 1), (131_088, 1)] {
        lab.write("answer", format!("{path};{cost}")).run("check a.csv answer").exits(code);
    }
}
