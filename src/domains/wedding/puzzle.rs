//! Seatings as pictures and answers.

use std::fmt;

use super::party::Tables;
use super::rules::{Seating, Wedding};
use super::{checker, format};
use crate::catalog::{Answer, Illegal, LocalPuzzle};
use crate::input::Source;
use crate::local::Best;
use crate::meter::{Meter, Stop};

impl LocalPuzzle for Wedding {
    fn write(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        format::write(&self.party, out)
    }

    fn size(&self) -> Option<(usize, &'static str)> {
        Some((self.party.guests, "guests"))
    }

    fn draw(&self, seating: &Seating) -> String {
        let width = self.party.guests.to_string().len();
        let row = |(table, number): (&Vec<usize>, usize)| {
            let seats: Vec<String> = table.iter().map(|guest| format!("{guest:width$}")).collect();
            let value = self.party.table_value(table);
            format!("table {number:width$} ( {} ) {value:+}\n", seats.join(" "))
        };
        self.tables(seating).iter().zip(1..).map(row).collect()
    }

    fn write_answer(&self, best: &Best<Seating>) -> String {
        let block = |value: i64, tables: &Tables| {
            tables.iter().fold(format!("{value}\n"), |text, it| text + &format::spaced(it) + "\n")
        };
        block(self.party.value(&self.start), &self.start)
            + &block(best.value, &self.tables(&best.state))
    }

    fn replay(&self, answer: &Source) -> Result<Answer, Illegal> {
        checker::replay(&self.party, &self.start, answer)
    }

    fn optimum(&self, meter: &mut Meter) -> Result<i64, Stop> {
        checker::optimum(&self.party, meter)
    }
}
