//! PI-corrals: fenced-off areas that may as well be dealt with first (Damgaard's YASS solver).
//!
//! Take areas that the player cannot enter, with boxes that include their whole fence. Suppose
//! that one of these boxes has to move, and that whichever push of them comes first goes into the
//! areas and can be made right now. Making it now only frees a cell outside, so every solution can
//! be reordered to start with such a push, at no cost in pushes. It may well cost moves.

use super::cells::{Cell, CellSet, Stack};
use super::floor::Reach;
use super::layout::Layout;
use super::level::Direction;

/// The cells of the PI-corral with the fewest pushes, boxes included, if there is one.
pub fn tightest<S: CellSet>(layout: &Layout<S>, boxes: &S, reach: &Reach<S>) -> Option<S> {
    let floor = &layout.floor;
    let mut tried = S::empty(floor.capacity());
    let mut best: Option<(u32, S)> = None;
    for seed in boxes.cells().flat_map(|cell| floor.around(cell)) {
        if reach.is_fenced_off(seed) && !tried.has(seed) {
            let mut corral = Corral::new(layout, boxes);
            corral.absorb(seed);
            corral.flood();
            tried.as_mut().iter_mut().zip(corral.cells.as_ref()).for_each(|(all, new)| *all |= new);
            let bound = best.as_ref().map_or(u32::MAX, |(pushes, _)| *pushes);
            if let Some(pushes) = corral.close(reach).filter(|&it| it < bound && corral.needs_work)
            {
                best = Some((pushes, corral.cells));
            }
        }
    }
    best.map(|(_, cells)| cells)
}

struct Corral<'a, S: CellSet> {
    layout: &'a Layout<S>,
    boxes: &'a S,
    cells: S,
    unseen_floor: Stack<S>,
    unseen_boxes: Stack<S>,
    /// Whether it holds a box off goal or an empty goal.
    needs_work: bool,
}

impl<'a, S: CellSet> Corral<'a, S> {
    #[inline(always)]
    fn new(layout: &'a Layout<S>, boxes: &'a S) -> Self {
        let capacity = layout.floor.capacity();
        let (unseen_floor, unseen_boxes) = (Stack::new(capacity), Stack::new(capacity));
        Self {
            layout,
            boxes,
            cells: S::empty(capacity),
            unseen_floor,
            unseen_boxes,
            needs_work: false,
        }
    }

    #[inline(always)]
    fn absorb(&mut self, cell: Cell) {
        if cell != self.layout.floor.wall && !self.cells.has(cell) {
            self.cells.add(cell);
            let is_box = self.boxes.has(cell);
            self.needs_work |= is_box != self.layout.goals.has(cell);
            if is_box { self.unseen_boxes.push(cell) } else { self.unseen_floor.push(cell) }
        }
    }

    /// Takes in the rest of each area, and its fence.
    fn flood(&mut self) {
        while let Some(cell) = self.unseen_floor.pop() {
            self.layout.floor.around(cell).into_iter().for_each(|next| self.absorb(next));
        }
    }

    /// Takes in neighbouring areas and boxes until every first push goes inward and can be made
    /// now, and counts those pushes. `None` if a box can be pushed outside.
    fn close(&mut self, reach: &Reach<S>) -> Option<u32> {
        let (layout, mut pushes) = (self.layout, 0);
        while let Some(cell) = self.unseen_boxes.pop() {
            for direction in Direction::ALL.into_iter().filter(|&it| layout.is_live(cell, it)) {
                let behind = layout.floor.next(cell, direction.opposite());
                let ahead = layout.floor.next(cell, direction);
                match (reach.has(behind), reach.has(ahead)) {
                    (true, true) => return None,
                    (true, false) => {
                        pushes += u32::from(!self.boxes.has(ahead));
                        self.absorb(ahead);
                    }
                    (false, _) if self.boxes.has(ahead) && self.cells.has(ahead) => {}
                    (false, _) => self.absorb(behind),
                }
            }
            self.flood();
        }
        Some(pushes)
    }
}
