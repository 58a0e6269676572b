//! A priority queue of ids: buckets while priorities are small, a binary heap once one is not.

use super::heap::Heap;
pub use super::heap::Priority;
use super::table::Id;
use crate::meter::{Meter, Stop};

const FIRST_BUCKETS: u64 = 4096;
const SECOND_BUCKETS: u64 = 256;

/// Among equal priorities the newest entry leaves first, provided that ids are pushed in rising
/// order. So the order is the same in buckets and in the heap, and no count depends on which.
#[derive(Default)]
pub struct PriorityQueue {
    rows: Vec<Row>,
    /// No row before this one holds an entry.
    first_row: usize,
    heap: Option<Heap>,
    len: usize,
}

/// The entries of one `first`, with a stack for each `second`.
#[derive(Default)]
struct Row {
    stacks: Vec<Vec<Id>>,
    /// No stack before this one holds an entry.
    first_stack: usize,
}

impl PriorityQueue {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push(&mut self, priority: Priority, id: Id, meter: &mut Meter) -> Result<(), Stop> {
        self.len += 1;
        let is_small = priority.first < FIRST_BUCKETS && priority.second < SECOND_BUCKETS;
        if self.heap.is_some() || !is_small {
            return self.push_on_heap(priority, id, meter);
        }
        let (first, second) = (priority.first as usize, priority.second as usize);
        self.first_row = self.first_row.min(first);
        let row = grown_to(&mut self.rows, first, meter)?;
        row.first_stack = row.first_stack.min(second);
        let stack = grown_to(&mut row.stacks, second, meter)?;
        meter.push(stack, id)
    }

    #[inline(always)]
    pub fn pop(&mut self, meter: &mut Meter) -> Option<(Priority, Id)> {
        self.len = self.len.checked_sub(1)?;
        if let Some(heap) = &mut self.heap {
            return heap.pop();
        }
        loop {
            let row = &mut self.rows[self.first_row];
            while let Some(stack) = row.stacks.get_mut(row.first_stack) {
                if let Some(id) = stack.pop() {
                    let (first, second) = (self.first_row as u64, row.first_stack as u64);
                    return Some((Priority { first, second }, id));
                }
                // A small stack is kept, as it is likely to be filled again at once.
                if stack.capacity() > 1024 {
                    meter.release(std::mem::take(stack));
                }
                row.first_stack += 1;
            }
            self.first_row += 1;
        }
    }

    fn push_on_heap(&mut self, priority: Priority, id: Id, meter: &mut Meter) -> Result<(), Stop> {
        if self.heap.is_none() {
            self.move_to_heap(meter)?;
        }
        self.heap.get_or_insert_default().push(priority, id, meter)
    }

    #[cold]
    fn move_to_heap(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let heap = self.heap.insert(Heap::default());
        for (row, first) in std::mem::take(&mut self.rows).into_iter().zip(0..) {
            for (stack, second) in row.stacks.into_iter().zip(0..) {
                stack
                    .iter()
                    .try_for_each(|&id| heap.push(Priority { first, second }, id, meter))?;
                meter.release(stack);
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn grown_to<'a, T: Default>(
    items: &'a mut Vec<T>,
    index: usize,
    meter: &mut Meter,
) -> Result<&'a mut T, Stop> {
    if index >= items.len() {
        meter.reserve(items, index + 1 - items.len())?;
        items.resize_with(index + 1, T::default);
    }
    Ok(&mut items[index])
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use super::*;
    use crate::{Limits, Random};

    #[test]
    fn order_is_that_of_a_sorted_list_before_and_after_the_move_to_the_heap() {
        let mut random = Random::new(1);
        let mut meter = Meter::start(&Limits::default());
        let (mut queue, mut model) = (PriorityQueue::default(), Vec::new());
        for id in 0..4000 {
            let mut part = |bound| match id >= 2000 && random.chance(0.1) {
                true => [1 << 40, (1 << 48) - 1, 1 << 48, u64::MAX][random.below(4)],
                false => random.below(bound) as u64,
            };
            let priority = Priority { first: part(20), second: part(4) };
            queue.push(priority, id, &mut meter).unwrap();
            model.push((Reverse(priority), id));
            model.sort();
            while random.chance(0.45) {
                assert_eq!(queue.pop(&mut meter), model.pop().map(|(order, id)| (order.0, id)));
            }
        }
        assert!(queue.heap.is_some());
        assert_eq!(queue.len(), model.len());
        let rest = model.into_iter().rev().map(|(order, id)| (order.0, id));
        assert!(std::iter::from_fn(|| queue.pop(&mut meter)).eq(rest));
    }
}
