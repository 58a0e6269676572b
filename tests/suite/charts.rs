use std::collections::BTreeMap;
use std::fs;

use quick_xml::events::Event;

use crate::invented::{Run, invented};
use crate::support::Lab;

/// What a well-formed SVG file draws. Reading one checks that all of it is on the canvas.
#[derive(Default)]
struct Drawing {
    dots: Vec<(f64, f64)>,
    /// The ends of the strokes of crosses, which alone are thick and have two points.
    crosses: Vec<(f64, f64)>,
    /// With the place of each.
    texts: Vec<(String, (f64, f64))>,
}

impl Drawing {
    fn read(svg: &str) -> Self {
        let (mut drawing, mut reader) = (Self::default(), quick_xml::Reader::from_str(svg));
        let mut size = (0.0, 0.0);
        loop {
            let element = match reader.read_event().unwrap() {
                Event::Start(element) | Event::Empty(element) => element,
                Event::Eof => return drawing,
                _ => continue,
            };
            let source = format!(" {}", &*element);
            let value = |name: &str| source.split_once(&format!(" {name}=\""))?.1.split('"').next();
            let number = |name| value(name).map(|it| it.parse::<f64>().unwrap());
            let pair = |text: &str| {
                text.split_once(',').map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()))
            };
            size = number("width").zip(number("height")).unwrap_or(size);
            let (dot, place) = (number("cx").zip(number("cy")), number("x").zip(number("y")));
            let points: Vec<(f64, f64)> =
                value("points").unwrap_or("").split(' ').filter_map(pair).collect();
            for (x, y) in points.iter().chain(&dot).chain(&place) {
                assert!((0.0..=size.0).contains(x) && (0.0..=size.1).contains(y), "{source}");
            }
            drawing.dots.extend(dot);
            if points.len() == 2 && value("stroke-width") == Some("2") {
                drawing.crosses.extend(points);
            }
            if let Some(place) = place {
                let text =
                    svg[reader.buffer_position() as usize..].split('<').next().unwrap().trim();
                assert!(!["NaN", "inf"].iter().any(|bad| text.contains(bad)), "{text}");
                drawing.texts.push((text.to_owned(), place));
            }
        }
    }

    fn places(&self, text: &str) -> Vec<(f64, f64)> {
        self.texts.iter().filter(|it| it.0.contains(text)).map(|it| it.1).collect()
    }

    fn says(&self, text: &str) -> bool {
        !self.places(text).is_empty()
    }
}

fn charts(lab: &Lab) -> BTreeMap<String, Drawing> {
    let read = |entry: std::io::Result<fs::DirEntry>| {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().replace("endgame-", "");
        (name, Drawing::read(&fs::read_to_string(path).unwrap()))
    };
    fs::read_dir(lab.path("results/charts")).unwrap().map(read).collect()
}

fn names(charts: &BTreeMap<String, Drawing>) -> String {
    charts.keys().cloned().collect::<Vec<_>>().join(" ")
}

const ALL: &str = "cactus cost expanded growth growth-time memory profile scatter time";

#[test]
fn one_run_gets_the_charts_that_need_no_second() {
    let charts = charts(&invented(&[Run::solved(0, "bfs", 9)]));
    assert_eq!(names(&charts), "cactus cost expanded memory time");
    // One for the run, and one in the legend.
    assert!(charts.values().all(|chart| chart.dots.len() == 2));
}

#[test]
fn zeros_are_drawn_at_the_start_of_the_axis() {
    let pair = |i, nodes| [Run::solved(i, "bfs", 0), Run::solved(i, "ucs", nodes)];
    let zeros = invented(&[pair(0, 0), pair(1, 0)].concat());
    assert_eq!(names(&charts(&zeros)), ALL);
    assert!(zeros.text("REPORT.md").contains("| ucs |  | 2/2 |  | 2 | 0 | 5 |"));
    let charts = charts(&invented(&[pair(0, 0), pair(1, 100_000)].concat()));
    let chart = &charts["expanded"];
    let tick = |label| chart.texts.iter().find(|it| it.0 == label).unwrap().1.0;
    let xs: Vec<f64> = chart.dots[1..].iter().map(|dot| dot.0).collect();
    assert!(xs.len() == 3 && xs[0] == xs[1] && (tick("1") - 20.0..=tick("1")).contains(&xs[0]));
    assert_eq!(xs[2], tick("100,000"));
}

#[test]
fn a_missing_value_is_neither_a_zero_nor_a_failure() {
    let uncounted = |i| Run { expanded: None, ..Run::solved(i, "outside", 0) };
    let runs = [uncounted(0), uncounted(1), Run::solved(0, "ucs", 5), Run::solved(1, "ucs", 50)];
    let lab = invented(&runs);
    let charts = charts(&lab);
    assert_eq!(charts["expanded"].dots.len(), 3);
    assert!(!charts["growth"].says("outside") && !charts["growth"].says("unsolved"));
    assert!(!charts.contains_key("scatter") && !charts.contains_key("profile"));
    assert!(lab.text("REPORT.md").contains("| outside |  | 2/2 |  | 2 | – | 5 | – | – | – |"));
}

#[test]
fn with_no_solved_run_the_charts_show_bounds_and_edges() {
    let runs = [0, 1].map(|i| [Run::limited(i, "bfs", 100), Run::limited(i, "ucs", 100)]);
    let charts = charts(&invented(&runs.concat()));
    assert_eq!(names(&charts), "expanded growth growth-time memory scatter time");
    assert!(charts["expanded"].says("a lower bound") && charts["growth"].says("unsolved"));
    assert!(charts["scatter"].says("unsolved by one or both: 2"));
}

#[test]
fn thirty_configurations_each_get_a_row_and_curves_are_capped() {
    let run = |n: u64| Run::solved(n % 3, &format!("beam:width={}", n / 3 + 1), 10 + n * n);
    let charts = charts(&invented(&(0..90).map(run).collect::<Vec<_>>()));
    assert_eq!(names(&charts), ALL);
    let rows = charts["expanded"].places("beam:width=");
    assert!(rows.len() == 30 && rows.windows(2).all(|pair| (pair[0].1 - pair[1].1).abs() >= 14.0));
    for name in ["cactus", "growth", "profile"] {
        assert!(charts[name].says("12 of 30 configurations"), "{name}");
        assert_eq!(charts[name].places("beam:width=").len(), 12);
    }
}

#[test]
fn a_failure_stands_on_the_edge_of_a_scatter_plot_whatever_it_counted() {
    let runs = [
        [Run::solved(0, "bfs", 10), Run::solved(0, "ucs", 1000)],
        [Run::solved(1, "bfs", 10), Run::limited(1, "ucs", 3)],
    ];
    let charts = charts(&invented(&runs.concat()));
    let (chart, [from, to]) =
        (&charts["scatter"], [0, 1].map(|end| charts["scatter"].crosses[end]));
    let cross = (from.0.midpoint(to.0), from.1.midpoint(to.1));
    assert!(chart.places("unsolved").iter().any(|label| label.0 == cross.0));
    assert!(cross.0 > chart.dots[0].0 && cross.1 == chart.dots[0].1);
    assert!(chart.says("is better on 2 instances") && chart.says("is better on 0 instances"));
}

#[test]
fn a_weak_strategy_does_not_decide_which_heuristic_is_best() {
    let with = |heuristic: &str, nodes: [u64; 3]| {
        [0, 1, 2]
            .map(|i| Run {
                heuristic: heuristic.into(),
                ..Run::solved(i as u64, "astar", nodes[i])
            })
            .into_iter()
    };
    let mut runs: Vec<Run> =
        with("early", [10, 10, 9000]).chain(with("late", [11, 11, 100])).collect();
    for weak in (0..12).map(|number| format!("weak{number}")) {
        runs.extend([
            Run::solved(0, &weak, 50),
            Run::solved(1, &weak, 50),
            Run::limited(2, &weak, 50),
        ]);
    }
    let profile = &charts(&invented(&runs))["profile"];
    assert!(profile.says("late") && !profile.says("early"));
}

#[test]
fn a_board_that_starts_solved_leaves_costs_as_multiples_of_the_best() {
    let lab = Lab::new();
    lab.write("a.txt", "0 1 2 3 4 5 6 7 8\n1 2 0 3 4 5 6 7 8\n");
    lab.run("run a.txt --strategy bfs,ucs").exits(0);
    let chart = Drawing::read(&lab.text("results/charts/tiles-cost.svg"));
    assert!(chart.says("multiple of the best"));
    // After the legend's dot, one in each row: marks that coincide are drawn once.
    assert_eq!(chart.dots.len(), 3);
    assert!(chart.dots[1..].iter().all(|dot| dot.0 == chart.dots[1].0), "{:?}", chart.dots);
}
