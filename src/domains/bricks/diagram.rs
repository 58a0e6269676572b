//! A set of rows, folded into a decision diagram in which rows share their beginnings and endings.
//!
//! Each row is a path from the root to the sink with an edge for each cell, so the fewest cells in
//! which some row differs from a board is a shortest path. That takes one pass over the edges,
//! which are far fewer than the cells of all rows.

use std::collections::HashMap;

use crate::meter::{Meter, Stop};

const SINK: u32 = 0;
const COUNT_BYTES: usize = 4;
const EDGE_BYTES: usize = 11;

/// The number of rows and then the edges, every node's after those of its children. Being plain
/// bytes, it goes to the cache as it is.
pub struct Diagram(pub Vec<u8>);

struct Edge {
    node: u32,
    child: u32,
    cell: u16,
    label: u8,
}

impl Edge {
    fn to_bytes(&self) -> [u8; EDGE_BYTES] {
        let mut bytes = [self.label; EDGE_BYTES];
        bytes[..4].copy_from_slice(&self.node.to_le_bytes());
        bytes[4..8].copy_from_slice(&self.child.to_le_bytes());
        bytes[8..10].copy_from_slice(&self.cell.to_le_bytes());
        bytes
    }

    #[inline(always)]
    fn from_bytes(&[n0, n1, n2, n3, c0, c1, c2, c3, low, high, label]: &[u8; EDGE_BYTES]) -> Self {
        let [node, child] = [[n0, n1, n2, n3], [c0, c1, c2, c3]].map(u32::from_le_bytes);
        Self { node, child, cell: u16::from_le_bytes([low, high]), label }
    }
}

/// The rows that start as `row` does, up to the cell at hand, and the node for their endings.
struct Branch<'a> {
    row: &'a [u8],
    /// How many first cells `row` has in common with the branch before.
    shared: u32,
    node: u32,
}

impl Diagram {
    /// Folds `rows` of `length` bytes each, from the last cell to the first.
    pub fn of(rows: &[u8], length: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let mut branches = sorted_branches(rows, length, meter)?;
        let mut bytes = (branches.len() as u32).to_le_bytes().to_vec();
        let (mut last_node, mut children) = (SINK, Vec::new());
        for cell in (0..length).rev() {
            let mut nodes: HashMap<Vec<(u8, u32)>, u32> = HashMap::new();
            let is_sibling = |branch: &Branch<'_>| branch.shared as usize >= cell;
            for family in branches.chunk_by_mut(|_, next| is_sibling(next)) {
                meter.tick()?;
                children.clear();
                children.extend(family.iter().map(|branch| (branch.row[cell], branch.node)));
                if let Some(&node) = nodes.get(&children) {
                    family[0].node = node;
                    continue;
                }
                last_node += 1;
                family[0].node = last_node;
                nodes.insert(children.clone(), last_node);
                meter.reserve(&mut bytes, children.len() * EDGE_BYTES)?;
                for &(label, child) in &children {
                    bytes.extend(
                        Edge { node: last_node, child, cell: cell as u16, label }.to_bytes(),
                    );
                }
            }
            // The first of each family stands for it from here on.
            branches.dedup_by(|next, _| is_sibling(next));
        }
        meter.release(branches);
        Ok(Self(bytes))
    }

    pub fn rows(&self) -> u32 {
        self.0.first_chunk().map_or(0, |&count| u32::from_le_bytes(count))
    }

    /// The fewest cells in which a row differs from `board`, or `None` if there is no row.
    pub fn fewest_differences(&self, board: &[u8]) -> Option<u32> {
        let edges = self.0.get(COUNT_BYTES..)?.as_chunks::<EDGE_BYTES>().0;
        let root = Edge::from_bytes(edges.last()?).node as usize;
        let mut fewest = vec![u32::MAX; root + 1];
        fewest[SINK as usize] = 0;
        for Edge { node, child, cell, label } in edges.iter().map(Edge::from_bytes) {
            let by_edge = fewest[child as usize] + u32::from(board[usize::from(cell)] != label);
            fewest[node as usize] = fewest[node as usize].min(by_edge);
        }
        Some(fewest[root])
    }
}

fn sorted_branches<'a>(
    rows: &'a [u8],
    length: usize,
    meter: &mut Meter,
) -> Result<Vec<Branch<'a>>, Stop> {
    let mut branches = Vec::new();
    meter.reserve(&mut branches, rows.len() / length)?;
    branches.extend(rows.chunks(length).map(|row| Branch { row, shared: 0, node: SINK }));
    branches.sort_unstable_by_key(|branch| branch.row);
    let mut before: &[u8] = &[];
    for branch in &mut branches {
        branch.shared = before.iter().zip(branch.row).take_while(|(a, b)| a == b).count() as u32;
        before = branch.row;
    }
    Ok(branches)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Limits, Random};

    #[test]
    fn the_shortest_path_is_the_least_over_all_rows() {
        let mut random = Random::new(1);
        let mut labels = |count| (0..count).map(|_| random.below(3) as u8).collect::<Vec<_>>();
        for (count, length) in (0..60).flat_map(|count| [1, 4, 9].map(|length| (count, length))) {
            let rows = labels(count * length);
            let diagram = Diagram::of(&rows, length, &mut Meter::start(&Limits::NONE)).unwrap();
            assert_eq!(diagram.rows() as usize, count);
            for board in labels(20 * length).chunks(length) {
                let differences =
                    |row: &[u8]| row.iter().zip(board).filter(|(a, b)| a != b).count();
                let least = rows.chunks(length).map(differences).min();
                assert_eq!(diagram.fewest_differences(board).map(|it| it as usize), least);
            }
        }
    }
}
