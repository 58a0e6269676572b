//! The graph as a search problem, and its columns of estimates as heuristics.

use std::collections::HashMap;

use crate::search::{Claim, Estimate, Heuristic, Millionths, Problem};

/// Nodes are numbered in order of first mention in the edges.
pub type NodeId = u32;

#[derive(Default)]
pub struct Graph {
    pub names: Vec<String>,
    pub start: NodeId,
    pub is_goal: Vec<bool>,
    pub is_directed: bool,
    /// As in the file.
    pub edges: Vec<(NodeId, NodeId, Millionths)>,
    /// Each has a value for every node, or `None` for a dead end.
    pub columns: Vec<(String, Vec<Option<Millionths>>)>,
    ids: HashMap<String, NodeId>,
    leaving: Vec<Vec<(NodeId, Millionths)>>,
}

impl Graph {
    pub fn id(&self, name: &str) -> Option<NodeId> {
        self.ids.get(name).copied()
    }

    pub fn name(&self, node: NodeId) -> &str {
        &self.names[node as usize]
    }

    pub fn goals(&self) -> impl Iterator<Item = &str> {
        self.names
            .iter()
            .zip(&self.is_goal)
            .filter(|(_, is_goal)| **is_goal)
            .map(|(name, _)| name.as_str())
    }

    pub fn leaving(&self, node: NodeId) -> &[(NodeId, Millionths)] {
        &self.leaving[node as usize]
    }

    /// `is_directed` must be set before.
    pub fn add_edge(&mut self, from: &str, to: &str, cost: Millionths) {
        let (from, to) = (self.intern(from), self.intern(to));
        self.edges.push((from, to, cost));
        self.leaving[from as usize].push((to, cost));
        if !self.is_directed && from != to {
            self.leaving[to as usize].push((from, cost));
        }
    }

    fn intern(&mut self, name: &str) -> NodeId {
        self.id(name).unwrap_or_else(|| {
            let node = self.names.len() as NodeId;
            self.ids.insert(name.to_owned(), node);
            self.names.push(name.to_owned());
            self.is_goal.push(false);
            self.leaving.push(Vec::new());
            node
        })
    }
}

impl Problem for Graph {
    type State = NodeId;
    /// The node that the edge leads to.
    type Action = NodeId;
    type Cost = Millionths;

    fn initial_state(&self) -> NodeId {
        self.start
    }

    #[inline]
    fn is_goal(&self, &node: &NodeId) -> bool {
        self.is_goal[node as usize]
    }

    #[inline]
    fn successors(&self, &node: &NodeId, mut visit: impl FnMut(NodeId, NodeId, Millionths)) {
        self.leaving(node).iter().for_each(|&(to, cost)| visit(to, to, cost));
    }

    fn has_uniform_costs(&self) -> bool {
        self.edges.windows(2).all(|pair| pair[0].2 == pair[1].2)
    }

    #[inline(always)]
    fn dense_index(&self, &node: &NodeId) -> Option<(usize, usize)> {
        Some((node as usize, self.names.len()))
    }
}

/// The column of estimates at this position. The file's author is taken to claim admissibility.
pub struct Column(pub usize);

impl Heuristic<Graph> for Column {
    const CLAIM: Claim = Claim::Admissible;

    #[inline]
    fn estimate(&self, graph: &Graph, &node: &NodeId) -> Estimate<Millionths> {
        graph.columns[self.0].1[node as usize].map_or(Estimate::DeadEnd, Estimate::Cost)
    }
}
