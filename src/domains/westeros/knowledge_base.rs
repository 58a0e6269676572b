//! Reading Prolog knowledge bases. Every team chose its own names, and some their own axes.

use std::collections::BTreeMap;

use super::clauses::{self, Fact};
use super::world::{Cell, Glass, Ground, MOST_CELLS, MOST_PIECES, MOST_WALKERS, World};
use crate::input::{InputError, Source};
use crate::meter::units::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Thing {
    Jon,
    Walker,
    Stone,
    Obstacle,
}

impl Thing {
    fn name(self) -> &'static str {
        ["Jon", "a walker", "a dragonstone", "an obstacle"][self as usize]
    }
}

#[derive(Clone, Copy)]
enum Meaning {
    Size,
    /// Of the first or the second coordinate.
    Side(usize),
    LastIndex(usize),
    Capacity,
    StartingPieces,
    /// A cell, and perhaps one more number.
    At(Thing),
    /// A stone with two integers, and the capacity with one.
    StoneOrCapacity,
}

/// In lower case and without underscores.
fn plain(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

/// What a fact says, and how many integers it may have.
fn meaning(plain_name: &str) -> Option<(Meaning, &'static [usize])> {
    use Meaning::*;
    Some(match plain_name {
        "dimensions" | "gridshape" | "grid" | "maxsize" => (Size, &[2]),
        "width" | "rows" => (Side(0), &[1]),
        "height" | "cols" => (Side(1), &[1]),
        "maxx" => (LastIndex(0), &[1]),
        "maxy" => (LastIndex(1), &[1]),
        "maxglass" | "inventory" | "maxammo" | "maxdragonglass" | "agentcapacity" => {
            (Capacity, &[1])
        }
        "dragonglasscnt" => (StartingPieces, &[1]),
        "jonsnow" | "jonat" | "posjon" | "jon" | "john" | "agent" => (At(Thing::Jon), &[2, 3]),
        "whitewalker" | "posww" | "walker" => (At(Thing::Walker), &[2, 3]),
        "dragonstone" => (At(Thing::Stone), &[2, 3]),
        "posds" => (At(Thing::Stone), &[2]),
        "obstacle" | "posobst" => (At(Thing::Obstacle), &[2]),
        "dragonglass" => (StoneOrCapacity, &[1, 2]),
        _ => return None,
    })
}

/// Two known names open a term, and one of them places something.
pub fn resembles(text: &str) -> bool {
    let last_word = |before: &str| {
        plain(
            before.rsplit(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default(),
        )
    };
    let known: Vec<_> = text.split('(').filter_map(|before| meaning(&last_word(before))).collect();
    known.len() >= 2 && known.iter().any(|(meaning, _)| matches!(meaning, Meaning::At(_)))
}

/// Integers that are too large for any grid stay too large.
fn integer(argument: &str) -> Option<i64> {
    let digits = argument.strip_prefix(['-', '+']).unwrap_or(argument);
    let size = digits.parse::<u32>().map_or(1 << 32, i64::from);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then_some(if argument.starts_with('-') { -size } else { size })
}

/// A number, with the offset of the fact that gave it.
type Stated = Option<(i64, usize)>;

#[derive(Default)]
struct Knowledge {
    sides: [Stated; 2],
    capacity: Stated,
    glass: Stated,
    things: Vec<(Thing, [i64; 2], usize)>,
    is_column_first: bool,
    counts_from_bottom_right: bool,
    starts_full: bool,
    calls_the_start_s: bool,
}

fn state(known: &mut Stated, what: &str, value: i64, offset: usize) -> Result<(), String> {
    match known.get_or_insert((value, offset)).0 {
        earlier if earlier == value => Ok(()),
        earlier => Err(format!("conflicting {what}: {value} here, and {earlier} elsewhere")),
    }
}

impl Knowledge {
    fn learn(
        &mut self,
        Fact { name, arguments, offset, is_swallowed }: &Fact<'_>,
    ) -> Result<(), String> {
        let (plain_name, offset) = (plain(name), *offset);
        let Some((meaning, lengths)) = meaning(&plain_name) else { return Ok(()) };
        if *is_swallowed {
            return Err(format!(
                "this text runs into the fact `{name}` after it; end it with a full stop, or start a comment with %"
            ));
        }
        let numbers: Vec<i64> = arguments.iter().copied().filter_map(integer).collect();
        if !lengths.contains(&numbers.len()) {
            let lengths: Vec<_> = lengths.iter().map(usize::to_string).collect();
            let found = counted(numbers.len(), "integer");
            return Err(format!("`{name}` has {found}, and needs {}", lengths.join(" or ")));
        }
        self.is_column_first |= ["dimensions", "jonat", "maxx", "width"].contains(&&*plain_name);
        self.counts_from_bottom_right |= plain_name == "width";
        self.starts_full |= plain_name == "maxammo";
        self.calls_the_start_s |= arguments.last() == Some(&"s");
        let mut side = |axis: usize, length| state(&mut self.sides[axis], "sizes", length, offset);
        let (thing, extra) = match (meaning, numbers.len()) {
            (Meaning::Size, _) => return side(0, numbers[0]).and(side(1, numbers[1])),
            (Meaning::Side(axis), _) => return side(axis, numbers[0]),
            (Meaning::LastIndex(axis), _) => return side(axis, numbers[0] + 1),
            (Meaning::Capacity, _) | (Meaning::StoneOrCapacity, 1) => {
                return state(&mut self.capacity, "capacities", numbers[0], offset);
            }
            (Meaning::StartingPieces, _) => {
                return state(&mut self.glass, "starting pieces", numbers[0], offset);
            }
            (Meaning::StoneOrCapacity, _) => (Thing::Stone, None),
            (Meaning::At(thing), _) => (thing, numbers.get(2).copied()),
        };
        match (thing, extra) {
            (Thing::Walker, Some(0)) => return Ok(()),
            (Thing::Jon, Some(pieces)) => {
                state(&mut self.glass, "starting pieces", pieces, offset)?
            }
            (Thing::Stone, Some(pieces)) => {
                state(&mut self.capacity, "capacities", pieces, offset)?
            }
            _ => {}
        }
        self.things.push((thing, [numbers[0], numbers[1]], offset));
        Ok(())
    }

    /// A grid of the stated size, with nothing on it. A fault has no offset if a fact is missing.
    fn bare_world(&mut self) -> Result<World, (Option<usize>, String)> {
        let [Some((first, _)), Some((second, _))] = self.sides else {
            return Err((None, "the size of the grid is missing, such as `grid(4, 4).`".into()));
        };
        let require = |stated: Stated, least: i64, most: i64, what: &str| match stated {
            Some((value, offset)) if !(least..=most).contains(&value) => {
                Err((Some(offset), format!("{what} must be from {least} to {most}")))
            }
            _ => Ok(()),
        };
        let limit = format!("as the limit is {MOST_CELLS} cells, this side");
        require(self.sides[0], 1, MOST_CELLS as i64, &limit)?;
        require(self.sides[1], 1, MOST_CELLS as i64 / first, &limit)?;
        require(self.capacity, 1, MOST_PIECES.into(), "the capacity")?;
        if let Some((capacity, offset)) = self.capacity.filter(|_| self.starts_full) {
            state(&mut self.glass, "starting pieces, as `maxAmmo` fills Jon up", capacity, offset)
                .map_err(|cause| (Some(offset), cause))?;
        }
        let most = self.capacity.map_or(MOST_PIECES.into(), |(capacity, _)| capacity);
        require(self.glass, 0, most, "to be within the capacity, the starting pieces")?;
        let (rows, columns) = if self.is_column_first { (second, first) } else { (first, second) };
        let pieces = |(pieces, _)| Glass::of(pieces as u32);
        Ok(World {
            capacity: self.capacity.map_or(Glass::ENDLESS, pieces),
            glass: self.glass.map_or(Glass::NONE, pieces),
            start_name: if self.calls_the_start_s { "s" } else { "s0" },
            ..World::bare(rows as u32, columns as u32)
        })
    }

    fn cell(&self, world: &World, [first, second]: [i64; 2]) -> Option<Cell> {
        let (row, column) = if self.is_column_first { (second, first) } else { (first, second) };
        let along = |position: i64, length: u32| {
            let position =
                if self.counts_from_bottom_right { i64::from(length) - position } else { position };
            u32::try_from(position).ok().filter(|&position| position < length)
        };
        along(row, world.rows).zip(along(column, world.columns))
    }

    fn world(mut self) -> Result<World, (Option<usize>, String)> {
        let mut world = self.bare_world()?;
        let (mut placed, mut jon) = (BTreeMap::new(), None);
        for &(thing, position, offset) in &self.things {
            let fault = |cause: String| Err((Some(offset), cause));
            let cell = match self.cell(&world, position) {
                Some(cell) => cell,
                None if thing == Thing::Obstacle => continue,
                None => return fault(format!("{} is off the grid", thing.name())),
            };
            let index = world.index(cell);
            match (placed.insert(cell, thing), thing) {
                (Some(other), _) if other == thing => {}
                (Some(other), _) => {
                    return fault(format!(
                        "{} is on the same cell as {}",
                        thing.name(),
                        other.name()
                    ));
                }
                (None, Thing::Jon) if jon.is_some() => {
                    return fault("there is a second Jon".into());
                }
                (None, Thing::Jon) => jon = Some(cell),
                (None, Thing::Walker) if world.walkers.len() == MOST_WALKERS => {
                    return fault(format!(
                        "there are more than the limit of {MOST_WALKERS} walkers"
                    ));
                }
                (None, Thing::Walker) => world.walkers.push(cell),
                (None, Thing::Stone) => world.ground[index] = Ground::Stone,
                (None, Thing::Obstacle) => world.ground[index] = Ground::Obstacle,
            }
        }
        world.walkers.sort_unstable();
        world.jon = jon.ok_or((None, "there is no Jon, such as `jon(3, 3, s0).`".into()))?;
        if !world.ground.contains(&Ground::Stone) {
            return Err((None, "there is no dragonstone, such as `dragon_stone(0, 1).`".into()));
        }
        Ok(world)
    }
}

/// `text` is that of `source`, with its comments blanked.
pub fn read(source: &Source, text: &str) -> Result<World, InputError> {
    let mut knowledge = Knowledge::default();
    for fact in clauses::facts(source, text)? {
        knowledge.learn(&fact).map_err(|cause| source.error_at_offset(fact.offset, cause))?;
    }
    let end = text.trim_end().len();
    knowledge
        .world()
        .map_err(|(offset, cause)| source.error_at_offset(offset.unwrap_or(end), cause))
}
