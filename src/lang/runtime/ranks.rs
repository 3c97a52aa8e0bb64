//! A weight-balanced tree over a table's slots, which puts them in an order other than that of their arrival.
//!
//! It knows positions but not keys, since comparing can need the heap and the program: see `vm::ordered`.

const NO_NODE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The earlier and the later.
    children: [u32; 2],
    parent: u32,
    /// Of the subtree; 0 for a slot that is not in the tree.
    size: u32,
}

const ABSENT: Node = Node { children: [NO_NODE; 2], parent: NO_NODE, size: 0 };

/// Every operation but `new` and `in_order` takes logarithmic time.
#[derive(Clone, Debug)]
pub struct Ranks {
    /// By slot. Later slots have no place yet.
    nodes: Vec<Node>,
    root: u32,
}

impl Ranks {
    /// Covers the first `covered` slots, of which those in `order` hold entries.
    pub fn new(covered: usize, order: &[u32]) -> Self {
        let mut ranks = Self { nodes: vec![ABSENT; covered], root: NO_NODE };
        ranks.root = ranks.build(order, NO_NODE);
        ranks
    }

    fn build(&mut self, order: &[u32], parent: u32) -> u32 {
        let middle = order.len() / 2;
        let Some(&top) = order.get(middle) else { return NO_NODE };
        let children = [self.build(&order[..middle], top), self.build(&order[middle + 1..], top)];
        self.nodes[top as usize] = Node { children, parent, size: order.len() as u32 };
        top
    }

    pub fn covered(&self) -> usize {
        self.nodes.len()
    }

    pub fn count(&self) -> usize {
        self.node(self.root).size as usize
    }

    pub fn root(&self) -> usize {
        self.root as usize
    }

    pub fn child(&self, slot: usize, later: bool) -> usize {
        self.node(slot as u32).children[usize::from(later)] as usize
    }

    /// How many slots of its own subtree come before this one.
    pub fn before(&self, slot: usize) -> usize {
        self.node(self.node(slot as u32).children[0]).size as usize
    }

    fn node(&self, node: u32) -> Node {
        self.nodes.get(node as usize).copied().unwrap_or(ABSENT)
    }

    pub fn slot_at(&self, mut rank: usize) -> Option<usize> {
        let mut slot = self.root();
        while slot < self.covered() {
            let before = self.before(slot);
            if rank == before {
                return Some(slot);
            }
            slot = self.child(slot, rank > before);
            rank = rank.checked_sub(before + 1).unwrap_or(rank);
        }
        None
    }

    pub fn rank_of(&self, slot: usize) -> usize {
        let path = std::iter::successors(Some(slot as u32), |&node| Some(self.node(node).parent));
        let later_children = path.take_while(|&node| node != NO_NODE).filter(|&node| self.side_of(node) == 1);
        self.before(slot) + later_children.map(|node| self.before(self.node(node).parent as usize) + 1).sum::<usize>()
    }

    pub fn in_order(&self) -> Vec<usize> {
        let (mut order, mut above, mut slot) = (Vec::with_capacity(self.count()), Vec::new(), self.root());
        loop {
            while slot < self.covered() {
                above.push(slot);
                slot = self.child(slot, false);
            }
            let Some(next) = above.pop() else { return order };
            order.push(next);
            slot = self.child(next, true);
        }
    }

    /// Covers one more slot, with so many before it; `None` is for one that holds no entry.
    pub fn cover_next(&mut self, rank: Option<usize>) {
        self.nodes.push(ABSENT);
        rank.into_iter().for_each(|rank| self.place(self.covered() - 1, rank));
    }

    /// Adds a slot that is covered but not in the tree.
    pub fn place(&mut self, slot: usize, mut rank: usize) {
        let new = slot as u32;
        let (mut parent, mut side, mut node) = (NO_NODE, 0, self.root);
        while node != NO_NODE {
            let before = self.before(node as usize);
            (parent, side) = (node, usize::from(rank > before));
            rank = rank.checked_sub(before + 1).unwrap_or(rank);
            node = self.node(parent).children[side];
        }
        self.attach(parent, side, new);
        self.rebalance_from(new);
    }

    pub fn remove(&mut self, slot: usize) {
        let (node, Node { children: [earlier, later], parent, size }) = (slot as u32, self.node(slot as u32));
        if size == 0 {
            return;
        }
        let (mut heir, mut lowest_change) = (if earlier == NO_NODE { later } else { earlier }, parent);
        if earlier != NO_NODE && later != NO_NODE {
            heir = later;
            while self.node(heir).children[0] != NO_NODE {
                heir = self.node(heir).children[0];
            }
            lowest_change = heir;
            if heir != later {
                lowest_change = self.node(heir).parent;
                self.attach(lowest_change, 0, self.node(heir).children[1]);
                self.attach(heir, 1, later);
            }
            self.attach(heir, 0, earlier);
        }
        self.attach(parent, self.side_of(node), heir);
        self.nodes[slot] = ABSENT;
        self.rebalance_from(lowest_change);
    }

    /// Forgets the slots from this one on, which must hold no entries.
    pub fn uncover(&mut self, slot: usize) {
        self.nodes.truncate(slot);
    }

    fn side_of(&self, node: u32) -> usize {
        usize::from(self.node(self.node(node).parent).children[1] == node)
    }

    fn attach(&mut self, parent: u32, side: usize, child: u32) {
        match self.nodes.get_mut(parent as usize) {
            Some(parent) => parent.children[side] = child,
            None => self.root = child,
        }
        if let Some(child) = self.nodes.get_mut(child as usize) {
            child.parent = parent;
        }
    }

    fn weights(&self, node: u32) -> [u32; 2] {
        self.node(node).children.map(|child| self.node(child).size + 1)
    }

    fn recount(&mut self, node: u32) {
        let [earlier, later] = self.weights(node);
        self.nodes[node as usize].size = earlier + later - 1;
    }

    /// Lifts a node above its parent.
    fn rotate(&mut self, node: u32) {
        let (parent, side) = (self.node(node).parent, self.side_of(node));
        self.attach(self.node(parent).parent, self.side_of(parent), node);
        self.attach(parent, side, self.node(node).children[1 - side]);
        self.attach(node, 1 - side, parent);
        self.recount(parent);
        self.recount(node);
    }

    /// No side may weigh over three times the other. With 2 as the bound for a double rotation, one pass restores that.
    fn rebalance_from(&mut self, mut node: u32) {
        while node != NO_NODE {
            self.recount(node);
            let (above, weights) = (self.node(node).parent, self.weights(node));
            let side = usize::from(weights[1] > weights[0]);
            if weights[side] > 3 * weights[1 - side] {
                let mut lifted = self.node(node).children[side];
                let below = self.weights(lifted);
                if below[1 - side] >= 2 * below[side] {
                    lifted = self.node(lifted).children[1 - side];
                    self.rotate(lifted);
                }
                self.rotate(lifted);
            }
            node = above;
        }
    }
}
