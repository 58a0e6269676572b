//! What never changes on a level: the floor, the shapes, and where the master may end.

use std::collections::{HashMap, HashSet};

use super::board::{Board, Direction, GOAL, MASTER, WALL};

/// The master's shape is its own, even if another brick looks the same.
pub const MASTER_SHAPE: usize = 0;

/// The largest board has room for fewer than 2^14 different shapes, and 2^18 cells with its frame.
const SHAPE_BITS: u32 = 14;

/// A shape, and the cell of its *anchor*: its first cell in reading order. Ordered by cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Brick(u32);

impl Brick {
    #[inline(always)]
    pub fn new(cell: usize, shape: usize) -> Self {
        Self((cell << SHAPE_BITS | shape) as u32)
    }

    #[inline(always)]
    pub fn cell(self) -> usize {
        (self.0 >> SHAPE_BITS) as usize
    }

    #[inline(always)]
    pub fn shape(self) -> usize {
        (self.0 & ((1 << SHAPE_BITS) - 1)) as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Wall,
    Floor,
    Goal,
}

pub struct Shape {
    /// Its cells, counted from its anchor.
    pub offsets: Vec<usize>,
    /// For each direction, the offsets of the cells that have none of its own before them.
    pub fronts: [Vec<usize>; 4],
}

/// Cells are numbered in reading order on the board with a frame of walls, one column of which
/// serves as both left and right edge. So no step needs a bounds check.
pub struct Geometry {
    pub stride: usize,
    pub ground: Vec<Ground>,
    /// The cells that are no walls, in order.
    pub floor: Vec<usize>,
    /// For each cell of the floor, its position in `floor`.
    pub floor_index: Vec<usize>,
    pub shapes: Vec<Shape>,
    /// The master, and then the others in reading order.
    pub start: Vec<Brick>,
    /// The master's anchors at which it covers every goal cell.
    pub targets: Vec<usize>,
}

impl Geometry {
    pub fn of(board: &Board) -> Self {
        let stride = board.width + 1;
        let mut ground = vec![Ground::Wall; stride * (board.height() + 2)];
        let (mut floor, mut floor_index) = (Vec::new(), vec![0; ground.len()]);
        let mut bodies: HashMap<i32, Vec<usize>> = HashMap::new();
        for (index, &number) in board.cells.iter().enumerate().filter(|(_, it)| **it != WALL) {
            let cell = stride + index + index / board.width;
            ground[cell] = if number == GOAL { Ground::Goal } else { Ground::Floor };
            floor_index[cell] = floor.len();
            floor.push(cell);
            if number >= MASTER {
                bodies.entry(number).or_default().push(cell);
            }
        }
        let (shapes, start, targets) = Default::default();
        let mut geometry = Self { stride, ground, floor, floor_index, shapes, start, targets };
        geometry.add_bricks(bodies);
        geometry.targets = geometry.find_targets();
        geometry
    }

    /// The position of `cell` in [`Board::cells`].
    pub fn board_index(&self, cell: usize) -> usize {
        cell - self.stride - (cell / self.stride - 1)
    }

    #[inline(always)]
    pub fn step(&self, cell: usize, direction: Direction) -> usize {
        match direction {
            Direction::Up => cell - self.stride,
            Direction::Down => cell + self.stride,
            Direction::Left => cell - 1,
            Direction::Right => cell + 1,
        }
    }

    #[inline(always)]
    pub fn cells_of(&self, brick: Brick) -> impl Iterator<Item = usize> {
        self.shapes[brick.shape()].offsets.iter().map(move |offset| brick.cell() + offset)
    }

    /// The cells that `brick` newly covers when it slides.
    #[inline(always)]
    pub fn entered(&self, brick: Brick, direction: Direction) -> impl Iterator<Item = usize> {
        let anchor = self.step(brick.cell(), direction);
        let front = &self.shapes[brick.shape()].fronts[direction as usize];
        front.iter().map(move |offset| anchor + offset)
    }

    /// Whether a brick of `shape` may lie on `cell`.
    #[inline(always)]
    pub fn admits(&self, shape: usize, cell: usize) -> bool {
        match self.ground.get(cell) {
            Some(Ground::Floor) => true,
            Some(Ground::Goal) => shape == MASTER_SHAPE,
            _ => false,
        }
    }

    /// Whether `brick` could lie there on an otherwise empty board.
    pub fn fits(&self, brick: Brick) -> bool {
        self.cells_of(brick).all(|cell| self.admits(brick.shape(), cell))
    }

    /// Whether `brick`, which fits, could slide on an otherwise empty board.
    pub fn has_room(&self, brick: Brick, direction: Direction) -> bool {
        self.entered(brick, direction).all(|cell| self.admits(brick.shape(), cell))
    }

    pub fn goal_cells(&self) -> impl Iterator<Item = usize> {
        self.floor.iter().copied().filter(|&cell| self.ground[cell] == Ground::Goal)
    }

    fn add_bricks(&mut self, bodies: HashMap<i32, Vec<usize>>) {
        let from_anchor = |body: &[usize]| body.iter().map(|cell| cell - body[0]).collect();
        let mut bricks: Vec<(bool, Vec<usize>, usize)> =
            bodies.iter().map(|(&it, body)| (it != MASTER, from_anchor(body), body[0])).collect();
        // Shapes are numbered whatever the bricks' places, so all starts share their goal states.
        bricks.sort_unstable();
        for twins in bricks.chunk_by(|one, other| (one.0, &one.1) == (other.0, &other.1)) {
            self.start.extend(twins.iter().map(|twin| Brick::new(twin.2, self.shapes.len())));
            self.shapes.push(self.shape(twins[0].1.clone()));
        }
        self.start[1..].sort_unstable();
    }

    fn shape(&self, offsets: Vec<usize>) -> Shape {
        let body: HashSet<usize> = offsets.iter().map(|offset| self.stride + offset).collect();
        let front = |way| {
            let leads = |offset: &usize| !body.contains(&self.step(self.stride + offset, way));
            offsets.iter().copied().filter(leads).collect()
        };
        Shape { fronts: Direction::ALL.map(front), offsets }
    }

    fn find_targets(&self) -> Vec<usize> {
        let goals: Vec<usize> = self.goal_cells().collect();
        // A level without goal cells is solved as it stands.
        let Some(first_goal) = goals.first() else { return vec![self.start[0].cell()] };
        let offsets = &self.shapes[MASTER_SHAPE].offsets;
        let covers_all = |anchor: usize| {
            self.fits(Brick::new(anchor, MASTER_SHAPE))
                && goals.iter().all(|goal| offsets.binary_search(&(goal - anchor)).is_ok())
        };
        let anchors = offsets.iter().rev().filter_map(|&offset| first_goal.checked_sub(offset));
        anchors.filter(|&anchor| covers_all(anchor)).collect()
    }
}
