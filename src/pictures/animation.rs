//! A plan as an SVG that plays in a loop. It needs no script, so it works as an image too, and a
//! viewer that cannot animate shows the start.

use std::collections::BTreeMap;
use std::ops::Range;

use super::palette::{self, FLOOR};
use super::{escaped, svg};
use crate::catalog::{Frame, Legend, Role};

const MARGIN: usize = 12;
const LINE_HEIGHT: usize = 18;
const CHARACTER_WIDTH: usize = 8;
const MOST_BOARD_SIDE: usize = 720;
const LEAST_LABELLED_CELL: usize = 14;
const STEP_SECONDS: f64 = 0.5;
const MOST_SECONDS: f64 = 60.0;
/// The last frame stays for this share of the loop, and at least for three steps.
const FINAL_SHARE: usize = 20;

/// A frame's picture, taken apart.
struct Scene<'a> {
    rows: Vec<Vec<(&'a str, Role)>>,
    captions: Vec<&'a str>,
}

impl<'a> Scene<'a> {
    fn of(frame: &'a Frame, legend: &Legend) -> Self {
        let mut scene = Self { rows: Vec::new(), captions: Vec::new() };
        for line in frame.picture.trim_end_matches('\n').lines() {
            match legend.row(line).filter(|row| !row.is_empty() || !scene.rows.is_empty()) {
                Some(row) => {
                    scene.rows.push(row.into_iter().map(|(at, role)| (&line[at], role)).collect())
                }
                None => scene.captions.push(line),
            }
        }
        scene
    }

    fn columns(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }
}

/// The sizes that fit every frame.
#[derive(Default)]
struct Layout {
    rows: usize,
    columns: usize,
    captions: usize,
    caption_characters: usize,
}

impl Layout {
    const BOARD_TOP: usize = MARGIN + LINE_HEIGHT + 6;

    fn cell(&self) -> usize {
        (MOST_BOARD_SIDE / self.rows.max(self.columns).max(1)).clamp(1, 36)
    }

    fn captions_top(&self) -> usize {
        Self::BOARD_TOP + self.rows * self.cell()
    }

    /// The SVG elements of one frame.
    fn elements(&self, frame: &Frame, scene: &Scene<'_>) -> Vec<String> {
        let text = |y: usize, line: &str| {
            format!("<text x=\"{MARGIN}\" y=\"{y}\">{}</text>", escaped(line))
        };
        let mut elements = vec![text(MARGIN + LINE_HEIGHT - 4, &frame.heading())];
        let caption_y = (1..).map(|line| self.captions_top() + line * LINE_HEIGHT);
        elements.extend(caption_y.zip(&scene.captions).map(|(y, line)| text(y, line)));
        for (row, cells) in scene.rows.iter().enumerate() {
            let mut column = 0;
            for run in cells.chunk_by(|left, right| left.1 == Role::Wall && right.1 == Role::Wall) {
                if run[0].1 != Role::Floor {
                    elements.push(self.block((row, column), run.len(), run[0]));
                }
                column += run.len();
            }
        }
        elements
    }

    fn block(
        &self,
        (row, column): (usize, usize),
        count: usize,
        (symbol, role): (&str, Role),
    ) -> String {
        let (cell, fill) = (self.cell(), palette::fill(role));
        let (x, y, width) = (MARGIN + column * cell, Self::BOARD_TOP + row * cell, count * cell);
        let block = format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{cell}\" fill=\"{fill}\"/>"
        );
        if role == Role::Wall || cell < LEAST_LABELLED_CELL {
            return block;
        }
        let (x, y) = (x + cell / 2, y + cell * 2 / 3);
        format!("{block}<text class=\"cell\" x=\"{x}\" y=\"{y}\">{}</text>", escaped(symbol))
    }
}

/// `frames` must not be empty.
pub fn animation(title: &str, frames: &[Frame], legend: &Legend) -> String {
    let mut layout = Layout::default();
    for frame in frames {
        let (scene, heading) = (Scene::of(frame, legend), frame.heading());
        let lines = scene.captions.iter().copied().chain([heading.as_str()]);
        let longest = lines.map(|line| line.chars().count()).max().unwrap_or(0);
        layout = Layout {
            rows: layout.rows.max(scene.rows.len()),
            columns: layout.columns.max(scene.columns()),
            captions: layout.captions.max(scene.captions.len()),
            caption_characters: layout.caption_characters.max(longest),
        };
    }
    let (board_width, board_height) = (layout.columns * layout.cell(), layout.rows * layout.cell());
    let mut content = format!(
        "<style>text{{white-space:pre;font-family:monospace}}.cell{{font-size:{}px;text-anchor:middle}}\
         rect{{shape-rendering:crispEdges}}</style>\n\
         <rect x=\"{MARGIN}\" y=\"{}\" width=\"{board_width}\" height=\"{board_height}\" fill=\"{FLOOR}\"/>\n",
        layout.cell() * 5 / 9,
        Layout::BOARD_TOP,
    );
    let elements = frames.iter().map(|frame| layout.elements(frame, &Scene::of(frame, legend)));
    for ((first, end), elements) in lifetimes(elements) {
        content += &shown_during(first..end, frames.len(), &elements);
    }
    let width = board_width.max(layout.caption_characters * CHARACTER_WIDTH) + 2 * MARGIN;
    let height = layout.captions_top() + layout.captions * LINE_HEIGHT + MARGIN;
    svg(width, height, title, &content)
}

/// The elements, grouped by the frames from which and until which they stay. So the file grows
/// with what changes, and not with the size of the board.
fn lifetimes(frames: impl Iterator<Item = Vec<String>>) -> BTreeMap<(usize, usize), String> {
    let mut groups: BTreeMap<(usize, usize), String> = BTreeMap::new();
    let mut shown: BTreeMap<String, usize> = BTreeMap::new();
    for (number, elements) in frames.chain([Vec::new()]).enumerate() {
        let with_first = |element| shown.remove_entry(&element).unwrap_or((element, number));
        let next = elements.into_iter().map(with_first).collect();
        for (element, first) in std::mem::replace(&mut shown, next) {
            *groups.entry((first, number)).or_default() += &element;
        }
    }
    groups
}

fn shown_during(frames: Range<usize>, count: usize, elements: &str) -> String {
    if frames == (0..count) {
        return format!("<g>{elements}</g>\n");
    }
    let beats = count - 1 + (count / FINAL_SHARE).max(3);
    let seconds = (beats as f64 * STEP_SECONDS).min(MOST_SECONDS);
    let share = |frame: usize| frame as f64 / beats as f64;
    let (first, values, times) = match (frames.start, frames.end) {
        (0, end) => ("visible", "visible;hidden", format!("{:.6}", share(end))),
        (start, end) if end == count => {
            ("hidden", "hidden;visible", format!("{:.6}", share(start)))
        }
        (start, end) => {
            ("hidden", "hidden;visible;hidden", format!("{:.6};{:.6}", share(start), share(end)))
        }
    };
    format!(
        "<g visibility=\"{first}\"><animate attributeName=\"visibility\" values=\"{values}\" \
         keyTimes=\"0;{times}\" dur=\"{seconds}s\" calcMode=\"discrete\" repeatCount=\"indefinite\"/>\
         {elements}</g>\n"
    )
}
