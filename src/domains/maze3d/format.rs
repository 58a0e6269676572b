//! Reading and writing the course's input file.

use std::fmt;

use super::rules::{Actions, Algorithm, Maze, Point, STEPS, each_action};
use crate::input::{InputError, Line, Source, excerpt, parse_digits};
use crate::meter::units::counted;

/// The maze, and warnings about what was put right.
pub fn read(source: &Source) -> Result<(Maze, Vec<InputError>), InputError> {
    let mut lines = source.content_lines();
    let mut header = |what: &str| {
        lines.next().ok_or_else(|| source.error_at_end(format!("the file ends before {what}")))
    };
    let first = header("the algorithm")?;
    let algorithm =
        Algorithm::named(first.text).ok_or_else(|| first.error("expected BFS, UCS or A*"))?;
    let line = header("the size")?;
    let size = Point(exactly(&line, "the size")?);
    if size.0.contains(&0) {
        return Err(line.error("a dimension is 0"));
    }
    let mut end = |what| {
        let line = header(what)?;
        inside(Point(exactly(&line, what)?), size, what, &line)
    };
    let mut maze = Maze::new(algorithm, [size, end("the entrance")?, end("the exit")?]);
    let count_line = header("the number of points")?;
    let [stated] = exactly(&count_line, "the number of points")?;

    // Room comes from the lines that are there, and no line of a point is shorter than `0 0 0`.
    let found = lines.clone().filter(|line| line.text.len() >= 5).count();
    maze.reserve(found);
    let (mut repeats, mut strays) = (Oddity::default(), Oddity::default());
    for line in lines {
        let (point, listed) = point_line(&line, size)?;
        let staying = each_action(listed).filter(|&action| point.after(action).is_within(size));
        let actions: Actions = staying.map(|action| 1 << action).sum();
        strays.note(actions != listed, line);
        repeats.note(!maze.add(point, actions), line);
    }
    let miscount = (found != stated as usize).then(|| {
        let risk = if found < stated as usize { "; the file may be cut off" } else { "" };
        count_line.error(format!(
            "the count says {stated}, but the file has {}{risk}",
            counted(found, "point line")
        ))
    });
    let repeats = repeats.warning("a point is listed twice, and gets the actions of both lines");
    let strays = strays.warning("a move leaves the box, and is dropped");
    Ok((maze, [miscount, repeats, strays].into_iter().flatten().collect()))
}

/// One warning for all the lines that share an oddity.
#[derive(Default)]
struct Oddity<'a> {
    first: Option<Line<'a>>,
    lines: usize,
}

impl<'a> Oddity<'a> {
    fn note(&mut self, applies: bool, line: Line<'a>) {
        if applies {
            self.first.get_or_insert(line);
            self.lines += 1;
        }
    }

    fn warning(&self, what: &str) -> Option<InputError> {
        let line = self.first?;
        Some(match self.lines - 1 {
            0 => line.error(what),
            more => line.error(format!("{what}; likewise on {}", counted(more, "more line"))),
        })
    }
}

fn numbers<'a>(line: &'a Line) -> impl Iterator<Item = Result<u32, InputError>> + 'a {
    let refuse = |token| {
        line.error(format!("`{}` is not a whole number from 0 to {}", excerpt(token), u32::MAX))
    };
    line.text
        .split_ascii_whitespace()
        .map(move |token| parse_digits(token).ok_or_else(|| refuse(token)))
}

fn exactly<const COUNT: usize>(line: &Line, what: &str) -> Result<[u32; COUNT], InputError> {
    let numbers: Vec<u32> = numbers(line).collect::<Result<_, _>>()?;
    let cause =
        format!("{what} needs {}, but the line has {}", counted(COUNT, "number"), numbers.len());
    numbers.try_into().map_err(|_| line.error(cause))
}

fn inside(point: Point, size: Point, what: &str, line: &Line) -> Result<Point, InputError> {
    let outside = || line.error(format!("{what} is outside the box of size {size}"));
    point.is_within(size).then_some(point).ok_or_else(outside)
}

fn point_line(line: &Line, size: Point) -> Result<(Point, Actions), InputError> {
    let mut numbers = numbers(line);
    let mut coordinate =
        || numbers.next().unwrap_or_else(|| Err(line.error("a point needs three coordinates")));
    let point =
        inside(Point([coordinate()?, coordinate()?, coordinate()?]), size, "the point", line)?;
    let mut actions = 0;
    for code in numbers {
        match code? {
            code @ 1..=18 => actions |= 1 << (code - 1),
            code => {
                return Err(
                    line.error(format!("action code {code} is outside 1 to {}", STEPS.len()))
                );
            }
        }
    }
    Ok((point, actions))
}

pub fn write(maze: &Maze, entrance: Point, out: &mut dyn fmt::Write) -> fmt::Result {
    let points = maze.sorted_points();
    writeln!(
        out,
        "{}\n{}\n{entrance}\n{}\n{}",
        maze.algorithm.name(),
        maze.size,
        maze.exit,
        points.len()
    )?;
    const CODES: [&str; 18] = [
        " 1", " 2", " 3", " 4", " 5", " 6", " 7", " 8", " 9", " 10", " 11", " 12", " 13", " 14",
        " 15", " 16", " 17", " 18",
    ];
    let mut codes = String::new();
    for (point, actions) in points {
        codes.clear();
        codes.extend(each_action(actions).map(|action| CODES[action]));
        writeln!(out, "{point}{codes}")?;
    }
    Ok(())
}
