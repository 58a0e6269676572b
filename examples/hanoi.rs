//! A new domain in one file: the Towers of Hanoi. It gets every command, strategy and chart.
//!
//! ```sh
//! cargo run --example hanoi -- generate hanoi --size 6 --output towers.hanoi
//! cargo run --example hanoi -- run towers.hanoi --audit --out hanoi-results
//! ```
//!
//! A file has one line, with the peg of each disc from the smallest: `ABCA`. All must get to C.

use std::fmt;
use std::process::ExitCode;

use searchlab::Problem;
use searchlab::catalog::{
    Domain, DomainInfo, Entry, GeneratorInfo, Instance, Levels, Options, PathPuzzle, Recipe,
};
use searchlab::input::{InputError, Source};
use searchlab::meter::CountingAllocator;
use searchlab::search::Consistent;
use searchlab::serde_json::{Value, json};

const PEGS: [char; 3] = ['A', 'B', 'C'];
const GOAL: char = 'C';

/// The peg of each disc, from the smallest.
type Discs = Vec<char>;

struct Hanoi {
    start: Discs,
}

impl Problem for Hanoi {
    type State = Discs;
    type Action = (char, char);
    type Cost = u32;

    fn initial_state(&self) -> Discs {
        self.start.clone()
    }

    fn is_goal(&self, discs: &Discs) -> bool {
        discs.iter().all(|&peg| peg == GOAL)
    }

    fn successors(&self, discs: &Discs, mut visit: impl FnMut((char, char), Discs, u32)) {
        let top = |peg| discs.iter().position(|&it| it == peg);
        for (from, to) in PEGS.into_iter().flat_map(|from| PEGS.map(|to| (from, to))) {
            if let Some(disc) = top(from).filter(|&disc| top(to).is_none_or(|below| disc < below)) {
                let mut next = discs.clone();
                next[disc] = to;
                visit((from, to), next, 1);
            }
        }
    }
}

impl PathPuzzle for Hanoi {
    fn heuristics() -> Vec<Entry<Self>> {
        let misplaced = |discs: &Discs| discs.iter().filter(|&&peg| peg != GOAL).count() as u32;
        vec![Entry::new("misplaced", "the discs that are not on C", move |_| Consistent(misplaced))]
    }

    fn write(&self, start: &Discs, out: &mut dyn fmt::Write) -> fmt::Result {
        writeln!(out, "{}", String::from_iter(start))
    }

    fn draw(&self, discs: &Discs) -> String {
        let tower = |peg| {
            let sizes = (1..=discs.len()).rev().filter(|size| discs[size - 1] == peg);
            format!("{peg}:{}\n", sizes.map(|size| format!(" {size}")).collect::<String>())
        };
        PEGS.map(tower).concat()
    }

    fn action_name(&self, _: &Discs, (from, to): &(char, char)) -> String {
        format!("{from}{to}")
    }

    fn view_instance(&self) -> Value {
        self.view_state(&self.start)
    }

    fn view_state(&self, discs: &Discs) -> Value {
        json!({ "pegs": discs })
    }
}

struct HanoiDomain;

impl Domain for HanoiDomain {
    fn info(&self) -> DomainInfo {
        let mut info = DomainInfo::path::<Hanoi>("hanoi", "the Towers of Hanoi");
        info.extensions = &["hanoi"];
        info.cost_unit = "moves";
        info.generator = Some(GeneratorInfo::new("the number of discs", 1..=20, 4));
        info
    }

    fn resembles(&self, source: &Source) -> bool {
        source.content_lines().next().is_some_and(|line| line.text.starts_with(PEGS))
    }

    fn read(&self, source: &Source, _: &Options) -> Result<Levels, InputError> {
        let level = |line: searchlab::input::Line<'_>| {
            let start: Discs = line.text.trim().to_uppercase().chars().collect();
            match start.iter().find(|peg| !PEGS.contains(peg)) {
                Some(peg) => Err(line.error(format!("`{peg}` is not A, B or C"))),
                None => Ok(Instance::path(Hanoi { start })),
            }
        };
        Ok(source.content_lines().map(level).collect())
    }

    fn generate(&self, recipe: &mut Recipe) -> Result<String, String> {
        Ok((0..recipe.size).map(|_| PEGS[recipe.random.below(3)]).chain(['\n']).collect())
    }
}

/// With this, memory figures and limits include what the states keep on the heap.
#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> ExitCode {
    searchlab::cli::main(&searchlab::domains::registry().with(HanoiDomain))
}
