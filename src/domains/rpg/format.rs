//! Merchants and levels: lines of `Key: value`.

use std::collections::{HashMap, HashSet};
use std::fmt;

use super::quest::{Piece, Quest};
use crate::input::{InputError, Line, Source, excerpt, nearest, parse_digits, unknown_name};

const KEYS: [&str; 6] = ["Size", "Equipment", "Abilities", "Conflicts", "Enemy", "Requirements"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Merchant,
    Level,
    /// A merchant and then a level.
    Both,
}

/// What the keys of a file say that it is.
pub fn content(source: &Source) -> Option<Content> {
    let mut keys = source.content_lines().map(key_of);
    match (keys.next()??, keys.clone().next().flatten()) {
        ("Enemy" | "Requirements", _) => Some(Content::Level),
        // Other formats may open with a size too.
        ("Size", None) => None,
        _ if keys.any(|key| key == Some("Enemy")) => Some(Content::Both),
        _ => Some(Content::Merchant),
    }
}

fn key_of(line: Line<'_>) -> Option<&'static str> {
    let typed = line.text.split_once(':')?.0.trim();
    KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(typed))
}

fn entry(line: Line<'_>) -> Result<(&'static str, &str), InputError> {
    let split = line.text.split_once(':');
    let (typed, value) =
        split.ok_or_else(|| line.error("expected `Key: value`, and found no colon"))?;
    let key = key_of(line).ok_or_else(|| line.error(unknown_name("key", typed, KEYS)))?;
    Ok((key, value.trim()))
}

/// The distinct names of a list.
fn list<'a>(line: Line<'_>, value: &'a str) -> Result<Vec<&'a str>, InputError> {
    let mut seen = HashSet::new();
    let names =
        value.split(',').map(str::trim).filter(|name| !value.is_empty() && seen.insert(*name));
    let names: Vec<&str> = names.collect();
    if names.contains(&"") { Err(line.error("the list has an empty name")) } else { Ok(names) }
}

pub fn read(merchant: &Source, level: &Source) -> Result<Quest, InputError> {
    merchant.require_unicode()?;
    level.require_unicode()?;
    let mut reader = Reader::new();
    reader.merchant(merchant, merchant.content_lines())?;
    reader.level(level.content_lines())
}

pub fn read_both(source: &Source) -> Result<Quest, InputError> {
    source.require_unicode()?;
    let is_merchants = |line: &Line<'_>| key_of(*line) != Some("Enemy");
    let mut reader = Reader::new();
    reader.merchant(source, source.content_lines().take_while(is_merchants))?;
    reader.level(source.content_lines().skip_while(is_merchants))
}

struct Reader<'a> {
    quest: Quest,
    abilities: HashMap<&'a str, usize>,
}

impl<'a> Reader<'a> {
    fn new() -> Self {
        let quest = Quest { pieces: vec![], abilities: vec![], groups: vec![], needs: vec![] };
        Self { quest, abilities: HashMap::new() }
    }

    fn abilities(&mut self, line: Line<'_>, value: &'a str) -> Result<Vec<usize>, InputError> {
        let number = |name: &'a str| {
            *self.abilities.entry(name).or_insert_with(|| {
                self.quest.abilities.push(name.to_owned());
                self.quest.abilities.len() - 1
            })
        };
        Ok(list(line, value)?.into_iter().map(number).collect())
    }

    fn merchant(
        &mut self,
        source: &Source,
        lines: impl Iterator<Item = Line<'a>>,
    ) -> Result<(), InputError> {
        let (mut pieces, mut conflicts) = (HashMap::new(), Vec::new());
        let (mut size, mut keys_of_piece) = (None, Vec::new());
        for (position, line) in lines.enumerate() {
            let (key, value) = entry(line)?;
            let fault = match (key, self.quest.pieces.len().checked_sub(1)) {
                ("Size", _) if position == 0 => {
                    size = Some((line, parse_digits::<usize>(value)));
                    continue;
                }
                ("Size", _) => "`Size` belongs on the first line only".into(),
                ("Equipment", _) if value.is_empty() => "the piece has an empty name".into(),
                ("Equipment", _) if value.contains(',') => "a name may hold no comma".into(),
                ("Equipment", _) if pieces.contains_key(value) => {
                    "this piece is declared twice".into()
                }
                ("Equipment", _) => {
                    pieces.insert(value, self.quest.pieces.len());
                    self.quest.pieces.push(Piece { name: value.to_owned(), abilities: Vec::new() });
                    keys_of_piece.clear();
                    continue;
                }
                ("Enemy" | "Requirements", _) => {
                    format!("`{key}` belongs in a level, not a merchant")
                }
                (_, None) => format!("`{key}` must follow an `Equipment` line"),
                _ if keys_of_piece.contains(&key) => format!("this piece has `{key}` twice"),
                (_, Some(piece)) => {
                    keys_of_piece.push(key);
                    match key {
                        "Abilities" => {
                            self.quest.pieces[piece].abilities = self.abilities(line, value)?
                        }
                        _ => conflicts.push((line, piece, list(line, value)?)),
                    }
                    continue;
                }
            };
            return Err(line.error(fault));
        }
        let count = pieces.len();
        if count == 0 {
            return Err(source.error_at_end("the merchant has no piece"));
        }
        if let Some((line, _)) = size.filter(|&(_, size)| size != Some(count)) {
            return Err(
                line.error(format!("`Size` must be the number of pieces, which is {count}"))
            );
        }
        self.groups(&pieces, conflicts)
    }

    /// Comes last, as a conflict may name a piece that is declared further down.
    fn groups(
        &mut self,
        pieces: &HashMap<&str, usize>,
        conflicts: Vec<(Line<'_>, usize, Vec<&str>)>,
    ) -> Result<(), InputError> {
        let mut seen = HashSet::new();
        for (line, owner, names) in conflicts {
            let mut group = vec![owner];
            for name in names {
                match pieces.get(name) {
                    Some(&piece) if piece == owner => {
                        return Err(line.error("a piece cannot conflict with itself"));
                    }
                    Some(&piece) => group.push(piece),
                    None => {
                        let declared = self.quest.pieces.iter().map(|piece| piece.name.as_str());
                        let hint = nearest(name, declared)
                            .map(|it| format!("; did you mean `{}`?", excerpt(it)));
                        let (name, hint) = (excerpt(name), hint.unwrap_or_default());
                        return Err(
                            line.error(format!("the piece `{name}` is declared nowhere{hint}"))
                        );
                    }
                }
            }
            group.sort_unstable();
            if group.len() > 1 && seen.insert(group.clone()) {
                self.quest.groups.push(group);
            }
        }
        Ok(())
    }

    fn level(mut self, lines: impl Iterator<Item = Line<'a>>) -> Result<Quest, InputError> {
        let (mut previous, mut seen) = (None, HashSet::new());
        for line in lines {
            let (key, value) = entry(line)?;
            let fault = match (key, previous.replace(key)) {
                ("Enemy", _) if value.is_empty() => "the enemy has an empty name".into(),
                ("Enemy", _) => continue,
                ("Requirements", Some("Enemy")) => {
                    let needs = self.abilities(line, value)?;
                    self.quest.needs.extend(needs.into_iter().filter(|&need| seen.insert(need)));
                    continue;
                }
                ("Requirements", Some(_)) => "this enemy has `Requirements` twice".into(),
                ("Requirements", None) => "`Requirements` must follow an `Enemy` line".into(),
                _ => format!("`{key}` belongs in a merchant, not a level"),
            };
            return Err(line.error(fault));
        }
        Ok(self.quest)
    }
}

/// The merchant and the level as one text, for telling instances apart.
pub fn write(quest: &Quest, out: &mut dyn fmt::Write) -> fmt::Result {
    for piece in &quest.pieces {
        writeln!(out, "Equipment: {}", piece.name)?;
        writeln!(out, "Abilities: {}", quest.ability_names(&piece.abilities))?;
    }
    for group in &quest.groups {
        writeln!(out, "Group: {}", quest.piece_names(group, ", "))?;
    }
    writeln!(out, "Requirements: {}", quest.ability_names(&quest.needs))
}
