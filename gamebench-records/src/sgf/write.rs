//! From a tree to SGF.

use crate::Tree;

const NODES_PER_LINE: usize = 12;

/// The same tree always gives the same text.
pub(crate) fn write(tree: &Tree) -> String {
    let mut text = String::new();
    // The variations still to write, and `None` for each bracket still to close.
    let mut pending = vec![Some(tree.root())];
    while let Some(first) = pending.pop() {
        let Some(mut node) = first else {
            text.push(')');
            continue;
        };
        text.extend([if node == tree.root() { "(;" } else { "\n(;" }, tree.properties(node).as_str()]);
        let mut on_this_line = if node == tree.root() { NODES_PER_LINE } else { 1 };
        while let &[only] = tree.children(node) {
            node = only;
            if !tree.is_joined(node) {
                text += if on_this_line == NODES_PER_LINE { "\n;" } else { ";" };
                on_this_line = on_this_line % NODES_PER_LINE + 1;
            }
            text += tree.properties(node).as_str();
        }
        pending.push(None);
        pending.extend(tree.children(node).iter().rev().copied().map(Some));
    }
    text + "\n"
}
