//! Strategies by name, with their parameters.

use std::fmt;

use super::Theory;
use crate::Decimal;
use crate::input::{excerpt, unknown_name};

/// A number that tunes a strategy.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    name: &'static str,
    default: Option<Decimal>,
    least: u32,
    is_whole: bool,
}

impl Parameter {
    /// A whole number from `least` to `u32::MAX`.
    pub fn whole(name: &'static str, default: u32, least: u32) -> Self {
        Self { name, default: Some(default.into()), least, is_whole: true }
    }

    /// A decimal number from 0 to `u32::MAX`.
    pub fn decimal(name: &'static str, default: Decimal) -> Self {
        Self { name, default: Some(default), least: 0, is_whole: false }
    }

    /// The same parameter with no default: unless it is set, the strategy chooses for itself.
    #[must_use]
    pub fn optional(self) -> Self {
        Self { default: None, ..self }
    }

    fn parse(&self, text: &str) -> Result<Decimal, String> {
        let range = Decimal::from(self.least)..=Decimal::from(u32::MAX);
        let value = text.trim().parse::<Decimal>().ok();
        let value = value
            .filter(|value| range.contains(value) && (!self.is_whole || value.to_u64().is_some()));
        value.ok_or_else(|| {
            let kind = if self.is_whole { "whole number" } else { "number" };
            format!("{} must be a {kind} from {} to {}", self.name, range.start(), range.end())
        })
    }
}

/// A strategy that a domain offers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StrategyInfo {
    /// Its name, in lower case.
    pub name: &'static str,
    /// What it does, in one line.
    pub summary: &'static str,
    /// Other names for it, in lower case.
    pub aliases: &'static [&'static str],
    /// A prefix that, followed by 1 or 2, also picks the domain's first or second heuristic.
    pub numbered_alias: Option<&'static str>,
    /// Its parameters.
    pub parameters: Vec<Parameter>,
    /// Whether it takes a heuristic.
    pub is_informed: bool,
    /// Whether its runs depend on a seed.
    pub is_seeded: bool,
    pub(crate) theory: Option<Theory>,
}

impl StrategyInfo {
    /// A strategy with no parameter, heuristic or seed.
    pub fn new(name: &'static str, summary: &'static str) -> Self {
        Self {
            name,
            summary,
            aliases: &[],
            numbered_alias: None,
            parameters: Vec::new(),
            is_informed: false,
            is_seeded: false,
            theory: None,
        }
    }

    pub(crate) fn with_defaults(&self) -> StrategySpec {
        StrategySpec {
            name: self.name,
            values: self.parameters.iter().map(|it| (it.name, it.default)).collect(),
            is_informed: self.is_informed,
            is_seeded: self.is_seeded,
            heuristic_position: None,
        }
    }

    /// `Some` if `name` means this strategy, with the position of the heuristic that it implies.
    fn answers_to(&self, name: &str) -> Option<Option<usize>> {
        match self.numbered_alias.and_then(|prefix| name.strip_prefix(prefix)) {
            Some("1") => Some(Some(0)),
            Some("2") => Some(Some(1)),
            _ => (self.name == name || self.aliases.contains(&name)).then_some(None),
        }
    }
}

/// A strategy with a value for each of its parameters. It prints as `wastar:weight=2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StrategySpec {
    name: &'static str,
    values: Vec<(&'static str, Option<Decimal>)>,
    pub(crate) is_informed: bool,
    pub(crate) is_seeded: bool,
    /// Set by names such as `AS1`.
    pub(crate) heuristic_position: Option<usize>,
}

impl StrategySpec {
    /// The strategy's own name, whichever alias was used.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The value of a declared parameter.
    pub fn value(&self, parameter: &str) -> Option<Decimal> {
        self.values.iter().find(|(name, _)| *name == parameter).and_then(|&(_, value)| value)
    }

    /// The value of a declared whole parameter.
    pub fn whole(&self, parameter: &str) -> Option<u32> {
        u32::try_from(self.value(parameter)?.to_u64()?).ok()
    }

    /// Reads `name:key=value:key=value`.
    pub(crate) fn parse(text: &str, offered: &[StrategyInfo]) -> Result<Self, String> {
        let lower = text.to_lowercase();
        let mut parts = lower.split(':').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let found = offered.iter().find_map(|info| Some((info, info.answers_to(name)?)));
        let (info, heuristic_position) = found
            .ok_or_else(|| unknown_name("strategy", name, offered.iter().map(|info| info.name)))?;
        let mut spec = Self { heuristic_position, ..info.with_defaults() };
        let fault = |cause: String| format!("strategy `{}`: {cause}", excerpt(text));
        for part in parts {
            let (key, value) = part.split_once('=').ok_or_else(|| {
                fault(format!("write parameters as KEY=VALUE, as in `{}`", info.with_defaults()))
            })?;
            let names = || info.parameters.iter().map(|parameter| parameter.name);
            let position = names().position(|name| name == key.trim());
            let position =
                position.ok_or_else(|| fault(unknown_name("parameter", key, names())))?;
            spec.values[position].1 = Some(info.parameters[position].parse(value).map_err(fault)?);
        }
        Ok(spec)
    }
}

impl fmt::Display for StrategySpec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values =
            self.values.iter().filter_map(|&(name, value)| Some(format!(":{name}={}", value?)));
        formatter.pad(&values.fold(self.name.to_owned(), |text, value| text + &value))
    }
}

/// Splits lists at commas. A number after a comma is a further value for the last parameter, so
/// `wastar:weight=1.5,2,astar` is three strategies.
pub(crate) fn expand_sweeps(lists: &[String]) -> Vec<String> {
    // No real strategy has a longer name, and each value would copy it.
    const LONGEST_SWEPT: usize = 200;
    let mut strategies: Vec<String> = Vec::new();
    for item in lists.iter().flat_map(|list| list.split(',')).map(str::trim) {
        let swept = strategies.last().filter(|last| last.len() <= LONGEST_SWEPT);
        let swept = swept.and_then(|last| last.rsplit_once('='));
        let swept = swept.filter(|_| item.parse::<Decimal>().is_ok());
        strategies
            .push(swept.map_or_else(|| item.to_owned(), |(head, _)| format!("{head}={item}")));
    }
    strategies
}
