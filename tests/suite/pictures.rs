//! Seeing a search: animations, the cells that were expanded, and colour.

use quick_xml::Reader;
use quick_xml::events::Event;

use crate::support::{Lab, Ran, Row, own};

/// An element, with the attributes of its `<animate>` if its group has one.
struct Element {
    name: String,
    attributes: Row,
    text: String,
    timing: Option<Row>,
}

/// Fails unless `svg` is well-formed.
fn elements(svg: &str) -> Vec<Element> {
    let (mut reader, mut elements, mut timing) =
        (Reader::from_str(svg), Vec::<Element>::new(), None);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => {
                let pair = |it: quick_xml::events::attributes::Attribute<'_>| {
                    (it.key.as_ref().to_owned(), it.value.to_string())
                };
                let attributes: Row = tag.attributes().map(|it| pair(it.unwrap())).collect();
                let name = tag.name().as_ref().to_owned();
                match name.as_str() {
                    "g" => timing = None,
                    "animate" => timing = Some(attributes.clone()),
                    _ => {}
                }
                elements.push(Element {
                    name,
                    attributes,
                    text: String::new(),
                    timing: timing.clone(),
                });
            }
            Event::Text(text) => {
                if let Some(last) = elements.last_mut() {
                    last.text += text.trim_matches('\n');
                }
            }
            Event::Eof => return elements,
            _ => {}
        }
    }
}

impl Element {
    fn key_times(&self) -> Vec<f64> {
        let times = self.timing.iter().flat_map(|timing| timing["keyTimes"].split(';'));
        times.map(|time| time.parse().unwrap()).collect()
    }

    fn is_visible_at(&self, time: f64) -> bool {
        self.timing.as_ref().is_none_or(|timing| {
            let stage = self.key_times().iter().filter(|&&start| start <= time).count() - 1;
            timing["values"].split(';').nth(stage) == Some("visible")
        })
    }

    fn place(&self) -> (u32, u32) {
        (self.attributes["y"].parse().unwrap(), self.attributes["x"].parse().unwrap())
    }
}

/// For each moment of the animation, its heading and then the symbols of its cells in reading order.
fn played(svg: &str) -> Vec<(String, String)> {
    let mut texts = elements(svg);
    texts.retain(|it| it.name == "text");
    texts.sort_by_key(Element::place);
    let mut times: Vec<f64> = texts.iter().flat_map(Element::key_times).collect();
    times.sort_by(f64::total_cmp);
    times.dedup();
    let moment = |time| {
        let shown: Vec<&Element> = texts.iter().filter(|it| it.is_visible_at(time)).collect();
        let cells = shown.iter().filter(|it| it.attributes.contains_key("class"));
        (shown[0].text.clone(), cells.map(|it| it.text.as_str()).collect())
    };
    times.into_iter().map(moment).collect()
}

#[test]
fn an_animation_shows_the_boards_that_visualize_prints() {
    // The symbols of each domain's cells that get a label: neither floor nor wall.
    let files = [
        ("endgame/brief.txt", "ISTW"),
        ("maze3d/cube-03.txt", "@E"),
        ("tiles/eight-easy.txt", "12345678"),
        ("bricks/random-3b.txt", "*23456789"),
        ("numberlink/random-04.in", "ABCD"),
        ("sokoban/random-04.xsb", "@+$*."),
        ("westeros/random-06.txt", "JDW"),
        ("grid/walls-016.scen", "A*"),
    ];
    for (file, symbols) in files {
        let (lab, path) = (Lab::new(), own(&format!("instances/{file}")));
        let words = [
            "solve",
            &path,
            "--level",
            "1",
            "--visualize",
            "--animate",
            "plan.svg",
            "--format",
            "json",
        ];
        let ran = lab.run_words(&words).exits(0);
        let frames = ran
            .stderr
            .split("\n\n")
            .filter(|it| it.starts_with("start\n") || it.starts_with("step "));
        let expected: Vec<(String, String)> = frames
            .map(|frame| {
                let (heading, picture) = frame.split_once('\n').unwrap();
                let rows = picture.lines().filter(|line| !line.contains(['a', 's']));
                (
                    heading.into(),
                    rows.flat_map(str::chars).filter(|&it| symbols.contains(it)).collect(),
                )
            })
            .collect();
        assert_eq!(expected.len() as u64, ran.json()["steps"].as_u64().unwrap() + 1, "{file}");
        assert_eq!(played(&lab.text("plan.svg")), expected, "{file}");
    }
}

#[test]
fn names_in_an_animation_stay_text() {
    let lab = Lab::new();
    let graph = std::fs::read_to_string(own("instances/graph/reopen.csv")).unwrap();
    lab.write("graph/<b>&.csv", graph.replace('M', "<script>M</script>"));
    lab.run("solve 'graph/<b>&.csv' --animate plan.svg").exits(0);
    let svg = lab.text("plan.svg");
    assert!(svg.contains("&lt;script&gt;M"));
    assert!(elements(&svg).iter().all(|it| it.name != "script" && it.name != "b"));
}

#[test]
fn an_animation_replaces_no_input_and_needs_one_solution() {
    let lab = Lab::new();
    lab.write("tiles/a.txt", "1 0 2 3 4 5 6 7 8\n0 2 1 3 4 5 6 7 8\n");
    lab.run("solve tiles/a.txt --animate a.svg").exits(2).says("--level");
    lab.run("solve tiles/a.txt --level 1 --animate tiles/a.txt").exits(2).says("is SVG");
    lab.run("run tiles --strategy bfs --out out").exits(0);
    lab.run("solve tiles/a.txt --output out/REPORT.md").exits(2).says("not be overwritten");
    lab.run("solve tiles/a.txt --level 1 --animate a.svg --output ./a.svg")
        .exits(2)
        .says("same place");
    lab.run("solve tiles/a.txt --level 2 --animate a.svg").exits(0).says("no solution to animate");
    assert!(!lab.path("a.svg").exists());
}

#[test]
fn colour_adds_nothing_but_colour_and_no_color_turns_it_off() {
    let (lab, path) = (Lab::new(), own("instances/endgame/brief.txt"));
    let drawn = |variables: &[&str]| {
        let mut command = lab.command(&["solve", &path, "--visualize"]);
        command
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .envs(variables.iter().map(|it| (it, "1")));
        Ran::of(&mut command).exits(0).stderr.rsplit_once("\n\n").unwrap().0.to_owned()
    };
    let (plain, coloured) = (drawn(&[]), drawn(&["CLICOLOR_FORCE"]));
    assert!(coloured.contains("\x1b[31mW") && !plain.contains('\x1b'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
    assert_eq!(drawn(&["CLICOLOR_FORCE", "NO_COLOR"]), plain);
}

#[test]
fn each_panel_colours_as_many_cells_as_solve_expands() {
    let (lab, path) = (Lab::new(), own("instances/grid/walls-064.scen"));
    let svg = lab
        .run_words(&["explore", &path, "--level", "1", "--strategy", "bfs,ucs,AS1,AS2"])
        .exits(0)
        .stdout;
    let mut areas = Vec::new();
    for element in elements(&svg) {
        if element.attributes.contains_key("font-weight") {
            areas.push(0);
        } else if element.attributes.get("class").is_some_and(|class| class == "expanded") {
            let bars = element.attributes["d"].split("h-").skip(1);
            *areas.last_mut().unwrap() +=
                bars.map(|it| it.split('z').next().unwrap().parse::<u64>().unwrap()).sum::<u64>();
        }
    }
    let expanded = ["bfs", "ucs", "AS1", "AS2"].map(|strategy| {
        let words = ["solve", &path, "--level", "1", "--strategy", strategy, "--format", "json"];
        lab.run_words(&words).json()["expanded"].as_u64().unwrap()
    });
    assert_eq!(areas, expanded);
    lab.run_words(&["explore", &own("instances/endgame/brief.txt")])
        .exits(2)
        .says("draws grid maps");
}

#[test]
fn the_picture_in_the_manual_is_current() {
    let lab = Lab::new();
    lab.copy("instances/grid/walls-064.scen", "instances/grid/walls-064.scen");
    let drawn = lab.run("explore instances/grid/walls-064.scen --level 1").exits(0).stdout;
    let committed = std::fs::read_to_string(own("docs/cells.svg")).unwrap();
    assert!(drawn == committed, "run that command with --output docs/cells.svg");
}
