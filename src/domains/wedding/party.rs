//! The instance as its file gives it, and the rules in their plain form.

use std::cmp::Reverse;

/// The guests of each table, in ascending order.
pub type Tables = Vec<Vec<usize>>;

pub struct Party {
    pub guests: usize,
    pub tables: usize,
    /// Row by row.
    pub affinities: Vec<i32>,
}

impl Party {
    pub fn seats_per_table(&self) -> usize {
        self.guests / self.tables
    }

    /// How much `guest` likes `other`.
    pub fn affinity(&self, guest: usize, other: usize) -> i64 {
        self.affinities[guest * self.guests + other].into()
    }

    /// What two guests add by sharing a table.
    pub fn bond(&self, guest: usize, other: usize) -> i64 {
        if guest == other { 0 } else { self.affinity(guest, other) + self.affinity(other, guest) }
    }

    pub fn table_value(&self, table: &[usize]) -> i64 {
        let pairs = table.iter().flat_map(|&guest| table.iter().map(move |&other| (guest, other)));
        pairs
            .filter(|(guest, other)| guest != other)
            .map(|pair| self.affinity(pair.0, pair.1))
            .sum()
    }

    pub fn value(&self, tables: &Tables) -> i64 {
        tables.iter().map(|table| self.table_value(table)).sum()
    }

    /// The lowest unseated guest opens each table, and fills it with those that they like best.
    pub fn greedy_seating(&self) -> Tables {
        let mut unseated: Vec<usize> = (0..self.guests).collect();
        let mut tables = Vec::new();
        while let Some(&host) = unseated.iter().min() {
            let rank = |&guest: &usize| (guest != host, Reverse(self.affinity(host, guest)), guest);
            unseated.select_nth_unstable_by_key(self.seats_per_table() - 1, rank);
            let mut table: Vec<usize> = unseated.drain(..self.seats_per_table()).collect();
            table.sort_unstable();
            tables.push(table);
        }
        tables
    }
}
