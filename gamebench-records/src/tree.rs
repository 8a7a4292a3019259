//! The shape of a record: its nodes and their variations.

use std::iter::successors;

use smallvec::SmallVec;

use crate::sgf::Properties;

/// A place in a [`Tree`]. It stays the same through every edit, and is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// A number from which [`Tree::node`] finds the node again.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A game with its variations. The root is the start position, and each node's first child continues
/// its line. Nothing here recurses, so a tree may be of any depth.
///
/// # Panics
///
/// A method may panic if it is given a node of another tree.
#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    properties: Properties,
    children: SmallVec<[NodeId; 4]>,
    parent: Option<NodeId>,
    depth: u32,
    /// Its line in the file, or 0 if it has none.
    line: u32,
    /// The file had this move in its parent's node.
    is_joined: bool,
    is_removed: bool,
}

impl Tree {
    pub(crate) fn new(root: Properties, line: usize) -> Self {
        Self { nodes: vec![Node { properties: root, line: line as u32, ..Node::default() }] }
    }

    /// The node of the start position.
    pub fn root(&self) -> NodeId {
        NodeId(0)
    }

    /// The node with this [`index`](NodeId::index), unless it has been removed.
    pub fn node(&self, index: usize) -> Option<NodeId> {
        self.nodes.get(index).filter(|node| !node.is_removed).map(|_| NodeId(index as u32))
    }

    /// The node before `node`. The root has none.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].parent
    }

    /// What may follow `node`: its line's next node, and then the variations.
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node.index()].children
    }

    /// How many nodes come before `node`.
    pub fn depth(&self, node: NodeId) -> usize {
        self.nodes[node.index()].depth as usize
    }

    /// The nodes from the root to `node`, both included.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = self.ancestors(node).collect();
        path.reverse();
        path
    }

    /// The last node of the line that goes on from `node`.
    pub fn end_of(&self, node: NodeId) -> NodeId {
        self.line_from(node).last().unwrap_or(node)
    }

    /// Whether `node` is part of the game itself, and not of a variation.
    pub fn is_main_line(&self, node: NodeId) -> bool {
        let is_first = |node| self.parent(node).is_none_or(|parent| self.children(parent)[0] == node);
        self.contains(node) && self.ancestors(node).all(is_first)
    }

    pub(crate) fn contains(&self, node: NodeId) -> bool {
        self.node(node.index()).is_some()
    }

    /// `node`, and then each node before it.
    pub(crate) fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.parent(node))
    }

    /// `node`, and then each first child.
    pub(crate) fn line_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.children(node).first().copied())
    }

    pub(crate) fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.line_from(self.root())
    }

    pub(crate) fn main_end(&self) -> NodeId {
        self.end_of(self.root())
    }

    /// The first node of the main line that has the property `name`.
    pub(crate) fn holder_of(&self, name: &str) -> Option<NodeId> {
        self.main_line().find(|&node| self.properties(node).has(name))
    }

    /// The text of a property of the whole game, which any node of the main line may hold.
    pub(crate) fn info(&self, name: &str) -> Option<String> {
        self.properties(self.holder_of(name)?).simple_text(name)
    }

    pub(crate) fn set_info(&mut self, name: &str, text: &str) {
        self.properties_mut(self.holder_of(name).unwrap_or(self.root())).set_text(name, text);
    }

    pub(crate) fn properties(&self, node: NodeId) -> &Properties {
        &self.nodes[node.index()].properties
    }

    pub(crate) fn properties_mut(&mut self, node: NodeId) -> &mut Properties {
        let node = &mut self.nodes[node.index()];
        node.is_joined = false;
        &mut node.properties
    }

    pub(crate) fn line_in_file(&self, node: NodeId) -> usize {
        self.nodes[node.index()].line as usize
    }

    pub(crate) fn is_joined(&self, node: NodeId) -> bool {
        self.nodes[node.index()].is_joined
    }

    pub(crate) fn join_to_parent(&mut self, node: NodeId) {
        self.nodes[node.index()].is_joined = true;
    }

    /// Adds a last child to `parent`.
    pub(crate) fn add(&mut self, parent: NodeId, properties: Properties, line: usize) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        let (depth, line) = (self.nodes[parent.index()].depth + 1, line as u32);
        self.nodes[parent.index()].children.push(id);
        self.nodes.push(Node { properties, parent: Some(parent), depth, line, ..Node::default() });
        id
    }

    pub(crate) fn promote(&mut self, mut node: NodeId) {
        while let Some(parent) = self.parent(node) {
            let children = &mut self.nodes[parent.index()].children;
            let place = children.iter().position(|&child| child == node).unwrap_or(0);
            children[..=place].rotate_right(1);
            node = parent;
        }
    }

    /// Removes all that follows `node`, and `node` too unless it is the root.
    pub(crate) fn remove(&mut self, node: NodeId) {
        let mut doomed = match self.parent(node) {
            Some(parent) => {
                self.nodes[parent.index()].children.retain(|child| *child != node);
                vec![node]
            }
            None => std::mem::take(&mut self.nodes[node.index()].children).into_vec(),
        };
        while let Some(node) = doomed.pop() {
            let removed = Node { is_removed: true, ..Node::default() };
            doomed.extend(std::mem::replace(&mut self.nodes[node.index()], removed).children);
        }
    }
}
