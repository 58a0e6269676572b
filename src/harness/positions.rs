//! Lists of numbers such as `1-10,42`, for levels and seeds, and shards such as `2/8`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::input::parse_digits;

/// A set of whole numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Positions(Vec<RangeInclusive<u64>>);

impl Positions {
    pub fn contains(&self, number: u64) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    pub fn last(&self) -> u64 {
        self.0.iter().map(|range| *range.end()).max().unwrap_or(0)
    }

    /// Every number, for a set that is small enough to plan runs with.
    pub fn listed(&self) -> Result<Vec<u64>, String> {
        const MOST: usize = 100_000;
        let numbers: Vec<u64> = self.0.iter().cloned().flatten().take(MOST + 1).collect();
        if numbers.len() > MOST { Err(format!("the limit is {MOST} seeds")) } else { Ok(numbers) }
    }

    /// Reads positions that count from 1.
    pub fn levels(text: &str) -> Result<Self, String> {
        let levels: Self = text.parse()?;
        if levels.contains(0) { Err("levels count from 1".into()) } else { Ok(levels) }
    }
}

impl FromStr for Positions {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            Some(parse_digits(first.trim())?..=parse_digits(last.trim())?)
                .filter(|range| !range.is_empty())
        };
        let ranges = text.split(',').map(range).collect::<Option<_>>();
        ranges
            .map(Self)
            .ok_or_else(|| format!("`{text}` is not a number or a list such as 1-10,42"))
    }
}

/// One of several equal parts of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    pub number: usize,
    pub count: usize,
}

impl Shard {
    /// Whether the item at `position`, from 0, falls to this shard.
    pub fn takes(self, position: usize) -> bool {
        position % self.count == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text
            .split_once('/')
            .and_then(|(number, count)| parse_digits(number).zip(parse_digits(count)));
        let shard = parts.filter(|&(number, count)| (1..=count).contains(&number));
        shard
            .map(|(number, count)| Self { number, count })
            .ok_or_else(|| format!("`{text}` is not a shard such as 2/8, counted from 1"))
    }
}
