//! The colour of each role, in SVG and on a terminal.

use anstyle::{AnsiColor, Style};

use crate::catalog::{Legend, Role};

pub const FLOOR: &str = "#f4f4f0";
pub const WALL: &str = "#4a4f57";

const PIECES: [(&str, AnsiColor); 12] = [
    ("#8ec5ec", AnsiColor::Blue),
    ("#f5b971", AnsiColor::Yellow),
    ("#9bd3a0", AnsiColor::Green),
    ("#f19c9c", AnsiColor::Red),
    ("#c7aee6", AnsiColor::Magenta),
    ("#86d8d2", AnsiColor::Cyan),
    ("#d9b8a0", AnsiColor::BrightRed),
    ("#f3b5dc", AnsiColor::BrightMagenta),
    ("#dfe07f", AnsiColor::BrightYellow),
    ("#aeb8e8", AnsiColor::BrightBlue),
    ("#c4e8a4", AnsiColor::BrightGreen),
    ("#c5ced3", AnsiColor::BrightCyan),
];

fn colours(role: Role) -> (&'static str, AnsiColor) {
    match role {
        Role::Floor => (FLOOR, AnsiColor::BrightBlack),
        Role::Wall => (WALL, AnsiColor::BrightBlack),
        Role::Agent => ("#4aa3e8", AnsiColor::BrightCyan),
        Role::Goal => ("#7fd187", AnsiColor::Green),
        Role::Item => ("#f7c948", AnsiColor::Yellow),
        Role::Danger => ("#ef7f76", AnsiColor::Red),
        Role::Piece(number) => PIECES[number as usize % PIECES.len()],
    }
}

pub fn fill(role: Role) -> &'static str {
    colours(role).0
}

/// `text` with the cells of its boards in colour, and otherwise unchanged.
pub fn in_terminal_colours(text: &str, legend: &Legend) -> String {
    let paint = |line: &str| {
        let (mut painted, mut done) = (String::new(), 0);
        for (cell, role) in legend.row(line).unwrap_or_default() {
            let style = Style::new().fg_color(Some(colours(role).1.into()));
            let style = if matches!(role, Role::Floor | Role::Wall) { style } else { style.bold() };
            painted +=
                &format!("{}{style}{}{style:#}", &line[done..cell.start], &line[cell.clone()]);
            done = cell.end;
        }
        painted + &line[done..]
    };
    text.split('\n').map(paint).collect::<Vec<_>>().join("\n")
}
