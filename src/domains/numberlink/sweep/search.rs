//! One sweep: a depth-first search that gives each cell its links to the right and downwards.
//!
//! A U-turn is three links round a square of four cells. Without U-turns, the cell diagonally
//! inside a bend is an endpoint, the same bend, or empty. So where it is not empty, a bend can only
//! lie on a diagonal that leads to an endpoint, and little is left to choose.

use super::super::board::Paths;
use super::failures::Failures;
use super::layout::{ENDPOINT, Layout, PLAIN, SEES_SOUTH_EAST, SEES_SOUTH_WEST, STARTS_DIAGONAL};
use crate::meter::{Meter, Stop};

/// The links of a spot, as bits.
const NORTH: u8 = 1;
const WEST: u8 = 2;
const EAST: u8 = 4;
const SOUTH: u8 = 8;

/// The solutions that a sweep looks among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// No gap and no U-turn, as in well-designed puzzles. It may be empty for a solvable puzzle.
    Tight,
    /// Gaps, but no U-turn, and no gap inside a bend that opens downwards. Any solution can be
    /// made one of these, by cutting off U-turns and pushing such bends into their gaps.
    Loose,
    /// No gap: all the solutions under `fill`.
    Full,
}

pub enum Progress {
    Found,
    Exhausted,
    Paused,
}

/// A link that was made, with the other ends that its two spots had before.
#[derive(Clone, Copy, Default)]
struct Join {
    from: u32,
    to: u32,
    ends: [u32; 2],
}

/// A spot with a second choice of links.
#[derive(Clone, Copy, Default)]
struct Branch {
    position: u32,
    joins: u32,
    links: u8,
}

pub struct Sweep {
    pub family: Family,
    layout: Layout,
    links: Vec<u8>,
    /// For a loose end of a fragment, its other end. A fragment that reaches an endpoint ends in
    /// its label instead, and the labels are numbered after the spots.
    other_end: Vec<u32>,
    joins: Vec<Join>,
    branches: Vec<Branch>,
    failures: Failures,
    /// In the layout's order, the first spot that has not been decided.
    position: usize,
}

impl Sweep {
    pub fn new(family: Family, layout: Layout, meter: &mut Meter) -> Result<Self, Stop> {
        let spots = layout.kinds.len();
        let mut other_end = meter.filled(0, spots + layout.ends.len())?;
        other_end.iter_mut().zip(0..).for_each(|(end, spot)| *end = spot);
        for (ends, label) in layout.ends.iter().zip(spots as u32..) {
            ends.iter().for_each(|&spot| other_end[spot] = label);
        }
        let (links, failures) =
            (meter.filled(0, spots)?, Failures::new(layout.longest_diagonal + 1, meter)?);
        let (joins, branches) = (Vec::new(), Vec::new());
        Ok(Self { family, layout, links, other_end, joins, branches, failures, position: 0 })
    }

    /// Goes on for at most `steps` decisions.
    pub fn advance(&mut self, steps: u64, meter: &mut Meter) -> Result<Progress, Stop> {
        for _ in 0..steps {
            let Some(&spot) = self.layout.order.get(self.position) else {
                return Ok(Progress::Found);
            };
            let spot = spot as usize;
            meter.expand()?;
            let mut links = match self.has_failed_before(spot, meter)? {
                true => None,
                false => self.choose(spot, meter)?,
            };
            while !links.map_or(Ok(false), |links| self.make(links, meter))? {
                let Some(branch) = self.branches.pop() else { return Ok(Progress::Exhausted) };
                self.undo_to(branch.joins as usize);
                (self.position, links) = (branch.position as usize, Some(branch.links));
            }
            self.position += 1;
        }
        Ok(Progress::Paused)
    }

    /// The first choice of new links for `spot`. A second one is kept as a branch.
    #[inline(always)]
    fn choose(&mut self, spot: usize, meter: &mut Meter) -> Result<Option<u8>, Stop> {
        let (kinds, stride) = (&self.layout.kinds, self.layout.stride);
        let (kind, here) = (kinds[spot], self.links[spot]);
        let (right, above_right) = (self.links[spot + 1], self.links[spot - stride + 1]);
        let mut may_go_east = kinds[spot + 1] & PLAIN != 0 || kinds[spot + 1] != 0 && right == 0;
        let mut may_go_south = kinds[spot + stride] != 0;
        if self.family != Family::Full {
            let sides = (here & NORTH) | (above_right & (WEST | SOUTH));
            may_go_east &= sides & sides.wrapping_sub(1) == 0;
            may_go_south &= match (kind & PLAIN != 0, here) {
                (true, 0) => kind & SEES_SOUTH_EAST != 0,
                (true, WEST) => kind & SEES_SOUTH_WEST != 0 && self.links[spot - 1] & SOUTH == 0,
                _ => true,
            };
        }
        let may_stay_empty = self.family == Family::Loose
            && self.links[spot - stride - 1] != EAST | SOUTH
            && above_right != WEST | SOUTH;
        let taken = (here & NORTH) + (here & WEST) / WEST + (kind & ENDPOINT) / ENDPOINT;
        let choices = match taken {
            0 => [(may_stay_empty, 0), (may_go_east && may_go_south, EAST | SOUTH)],
            1 => {
                // Unless it is linked from here, the spot on the right would need a bend it cannot have.
                let is_needed = self.family == Family::Tight
                    && right == 0
                    && kinds[spot + 1] & (PLAIN | SEES_SOUTH_EAST) == PLAIN;
                [(may_go_east, EAST), (may_go_south && !is_needed, SOUTH)]
            }
            _ => return Ok(Some(0)),
        };
        Ok(match choices {
            [(true, first), (true, links)] => {
                let (position, joins) = (self.position as u32, self.joins.len() as u32);
                meter.push(&mut self.branches, Branch { position, joins, links })?;
                Some(first)
            }
            [(true, only), _] | [_, (true, only)] => Some(only),
            _ => None,
        })
    }

    /// Makes the `links` of the spot being decided, unless one closes a loop or joins two labels.
    #[inline(always)]
    fn make(&mut self, links: u8, meter: &mut Meter) -> Result<bool, Stop> {
        meter.counters.generated += 1;
        let (spot, stride) = (self.layout.order[self.position] as usize, self.layout.stride);
        Ok((links & EAST == 0 || self.join((spot, EAST), (spot + 1, WEST), meter)?)
            && (links & SOUTH == 0 || self.join((spot, SOUTH), (spot + stride, NORTH), meter)?))
    }

    #[inline(always)]
    fn join(
        &mut self,
        (from, out): (usize, u8),
        (to, back): (usize, u8),
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let ends @ [one, other] = [self.other_end[from], self.other_end[to]];
        let are_labels = one.min(other) as usize >= self.links.len();
        if one as usize == to || are_labels && one != other {
            return Ok(false);
        }
        meter.push(&mut self.joins, Join { from: from as u32, to: to as u32, ends })?;
        self.other_end[one as usize] = other;
        self.other_end[other as usize] = one;
        self.links[from] |= out;
        self.links[to] |= back;
        Ok(true)
    }

    #[inline(always)]
    fn undo_to(&mut self, kept: usize) {
        for Join { from, to, ends: [one, other] } in self.joins.drain(kept..).rev() {
            self.other_end[one as usize] = from;
            self.other_end[other as usize] = to;
            let (out, back) = if to == from + 1 { (EAST, WEST) } else { (SOUTH, NORTH) };
            self.links[from as usize] &= !out;
            self.links[to as usize] &= !back;
        }
    }

    /// At the start of a diagonal, what can follow depends only on the links into it and on where
    /// they lead. The search has never come back from a success, so a repeat is a failure.
    #[inline(always)]
    fn has_failed_before(&mut self, first: usize, meter: &mut Meter) -> Result<bool, Stop> {
        let Layout { kinds, order, stride, .. } = &self.layout;
        if kinds[first] & STARTS_DIAGONAL == 0 {
            return Ok(false);
        }
        let rest = order[self.position + 1..].iter().map(|&spot| spot as usize);
        let diagonal =
            [first].into_iter().chain(rest.take_while(|&it| kinds[it] & STARTS_DIAGONAL == 0));
        let key = &mut self.failures.key;
        key.fill(0);
        key[0] = first as u32;
        for (word, spot) in key[1..].iter_mut().zip(diagonal) {
            let links = self.links[spot];
            let is_loose_end = kinds[spot] & PLAIN != 0 && matches!(links, NORTH | WEST);
            let is_inside_bend =
                self.family == Family::Loose && self.links[spot - stride - 1] == EAST | SOUTH;
            let other_end = if is_loose_end { self.other_end[spot] } else { 0 };
            *word = other_end << 3 | u32::from(is_inside_bend) << 2 | u32::from(links);
        }
        self.failures.replace(meter)
    }

    /// The solution, once it has been found.
    pub fn paths(&self, meter: &mut Meter) -> Result<Paths, Stop> {
        let stride = self.layout.stride;
        let mut paths = Vec::new();
        for &[start, end] in &self.layout.ends {
            let (mut path, mut before, mut spot) = (Vec::new(), start, start);
            while spot != end {
                let around = [
                    (NORTH, spot - stride),
                    (WEST, spot - 1),
                    (EAST, spot + 1),
                    (SOUTH, spot + stride),
                ];
                let next = around
                    .into_iter()
                    .find(|&(link, next)| self.links[spot] & link != 0 && next != before);
                let (_, next) = next.ok_or_else(|| Stop::Failed("a path breaks off".into()))?;
                (before, spot) = (spot, next);
                meter.push(&mut path, self.layout.cells[spot] as usize)?;
            }
            path.pop();
            meter.push(&mut paths, path)?;
        }
        Ok(paths)
    }
}
