//! A state in one word, for levels as small as Klotski. A move is then one exclusive or.

use super::board::Direction;
use super::geometry::{Brick, Geometry, MASTER_SHAPE};
use super::packing::{Packing, Slide};

const MASTER_BITS: usize = 6;
const MOST_FLOOR_CELLS: usize = (64 - MASTER_BITS) / 2;
const MOST_SHAPES: usize = 4;
const MOST_BRICKS: usize = 16;

/// From the lowest bits up: the master's anchor, then two bits for each floor cell, with the shape
/// of any other brick that is anchored there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Code(u64);

pub struct Coded {
    /// By the anchor's floor cell, then by shape.
    spots: Box<[[Spot; MOST_SHAPES]; 32]>,
}

/// A shape at one place. Sets of cells have a bit for each floor cell.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Spot {
    brick: Brick,
    covered: u32,
    /// For each direction, the cells that must be empty. If a wall is in the way, all of them.
    entered: [u32; 4],
    /// For each direction, the bits of the state that the move flips.
    flipped: [u64; 4],
}

fn code_of(geometry: &Geometry, brick: Brick) -> u64 {
    match (geometry.floor_index[brick.cell()], brick.shape()) {
        (anchor, MASTER_SHAPE) => anchor as u64,
        (anchor, shape) => (shape as u64) << (MASTER_BITS + 2 * anchor),
    }
}

impl Spot {
    fn of(geometry: &Geometry, brick: Brick) -> Self {
        let mut spot = Self { brick, covered: 0, entered: [u32::MAX; 4], flipped: [0; 4] };
        if geometry.fits(brick) {
            let bit = |cell: usize| 1u32 << geometry.floor_index[cell];
            spot.covered = geometry.cells_of(brick).map(bit).sum();
            for way in Direction::ALL.into_iter().filter(|&way| geometry.has_room(brick, way)) {
                let moved = Brick::new(geometry.step(brick.cell(), way), brick.shape());
                spot.entered[way as usize] = geometry.entered(brick, way).map(bit).sum();
                spot.flipped[way as usize] = code_of(geometry, brick) ^ code_of(geometry, moved);
            }
        }
        spot
    }
}

impl Coded {
    /// `None` if the level does not fit.
    pub fn new(geometry: &Geometry) -> Option<Self> {
        let (floor, shapes) = (&geometry.floor, geometry.shapes.len());
        if floor.len() > MOST_FLOOR_CELLS
            || shapes > MOST_SHAPES
            || geometry.start.len() > MOST_BRICKS
        {
            return None;
        }
        let mut spots = Box::new([[Spot::of(geometry, geometry.start[0]); MOST_SHAPES]; 32]);
        for (spots, &cell) in spots.iter_mut().zip(floor) {
            (0..shapes)
                .for_each(|shape| spots[shape] = Spot::of(geometry, Brick::new(cell, shape)));
        }
        Some(Self { spots })
    }

    #[inline(always)]
    fn master_spot(&self, Code(code): Code) -> &Spot {
        &self.spots[code as usize % 32][MASTER_SHAPE]
    }

    #[inline(always)]
    fn other_spots(&self, Code(code): Code) -> impl Iterator<Item = &Spot> {
        let shapes = code >> MASTER_BITS;
        let mut anchors = (shapes | shapes >> 1) & 0x5555_5555_5555_5555;
        std::iter::from_fn(move || {
            let shift = (anchors != 0).then(|| anchors.trailing_zeros())?;
            anchors &= anchors - 1;
            Some(&self.spots[shift as usize / 2 % 32][(shapes >> shift) as usize % MOST_SHAPES])
        })
    }
}

impl Packing for Coded {
    type State = Code;

    fn pack(&self, geometry: &Geometry, bricks: &[Brick]) -> Code {
        Code(bricks.iter().map(|&brick| code_of(geometry, brick)).sum())
    }

    #[inline(always)]
    fn bricks(&self, &state: &Code) -> impl Iterator<Item = Brick> {
        std::iter::once(self.master_spot(state)).chain(self.other_spots(state)).map(|it| it.brick)
    }

    #[inline(always)]
    fn master(&self, &state: &Code) -> usize {
        self.master_spot(state).brick.cell()
    }

    #[inline(always)]
    fn slides(&self, _: &Geometry, &state: &Code, mut visit: impl FnMut(Slide, Code)) {
        let mut spots = [self.master_spot(state); MOST_BRICKS];
        let (mut count, mut taken) = (1, spots[0].covered);
        for spot in self.other_spots(state) {
            spots[count % MOST_BRICKS] = spot;
            (count, taken) = (count + 1, taken | spot.covered);
        }
        // Few moves are legal and no branch predictor knows which, so all are tested first.
        let mut legal = spots[..count].iter().fold(0u64, |legal, spot| {
            let ways =
                (0..4).fold(0, |ways, way| ways | u8::from(spot.entered[way] & taken == 0) << way);
            (legal ^ u64::from(ways)).rotate_right(4)
        });
        legal = legal.rotate_left(4 * count as u32);
        while legal != 0 {
            let (spot, way) =
                (spots[legal.trailing_zeros() as usize / 4], legal.trailing_zeros() as usize % 4);
            legal &= legal - 1;
            let slide = Slide { brick: spot.brick, direction: Direction::ALL[way] };
            visit(slide, Code(state.0 ^ spot.flipped[way]));
        }
    }
}
