//! Block order, predecessors, dominators and liveness.

use cranelift_entity::SecondaryMap;
use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use crate::function::{Block, Function};

/// The reachable blocks and the edges between them.
pub struct Flow {
    /// Reverse postorder, with a branch's first target as early as it can be.
    pub order: Vec<Block>,
    /// One entry for each edge, including those to a handler.
    pub predecessors: SecondaryMap<Block, SmallVec<[Block; 2]>>,
    /// The index in `order`.
    pub position: SecondaryMap<Block, u32>,
}

impl Flow {
    pub fn of(function: &Function) -> Flow {
        let mut predecessors = SecondaryMap::<Block, SmallVec<_>>::with_capacity(function.blocks.len());
        let mut order = Vec::with_capacity(function.blocks.len());
        let successors = |block| function.blocks[block].successors().rev();
        let mut path = vec![(Function::ENTRY, successors(Function::ENTRY))];
        while let Some((block, rest)) = path.last_mut() {
            let block = *block;
            match rest.next() {
                Some(next) => {
                    predecessors[next].push(block);
                    if predecessors[next].len() == 1 && next != Function::ENTRY {
                        path.push((next, successors(next)));
                    }
                }
                None => order.extend(path.pop().map(|_| block)),
            }
        }
        order.reverse();
        let mut position = SecondaryMap::with_default(u32::MAX);
        (0..).zip(&order).for_each(|(index, &block)| position[block] = index);
        Flow { order, predecessors, position }
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        self.position[block] != u32::MAX
    }

    /// Holds for every block in a cycle, and perhaps for others: those lie, in the order, between the two ends of a
    /// backward edge.
    pub fn may_repeat(&self) -> SecondaryMap<Block, bool> {
        let (mut end, mut repeats) = (None, SecondaryMap::new());
        for &block in &self.order {
            end = end.max(self.predecessors[block].iter().map(|&from| self.position[from]).max());
            repeats[block] = end >= Some(self.position[block]);
        }
        repeats
    }

    pub(crate) fn clear_unreachable(&self, function: &mut Function) {
        for (_, data) in function.blocks.iter_mut().filter(|(block, _)| !self.is_reachable(*block)) {
            *data = Default::default();
        }
    }

    /// Which of `count` things are live on entry to each block. `scan` fills in what a block uses before defining it,
    /// and what it defines. What a handler needs is live all through the blocks that it covers.
    pub fn live_in(
        &self,
        function: &Function,
        count: usize,
        mut scan: impl FnMut(Block, &mut FixedBitSet, &mut FixedBitSet),
    ) -> SecondaryMap<Block, FixedBitSet> {
        let mut live = SecondaryMap::<Block, FixedBitSet>::with_capacity(function.blocks.len());
        let mut defined = vec![FixedBitSet::with_capacity(count); self.order.len()];
        for (&block, defined) in self.order.iter().zip(&mut defined) {
            live[block].grow(count);
            scan(block, &mut live[block], defined);
        }
        let mut needed = FixedBitSet::with_capacity(count);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (&block, defined) in self.order.iter().zip(&defined).rev() {
                let data = &function.blocks[block];
                needed.clear();
                data.terminator.targets().iter().for_each(|&target| needed.union_with(&live[target]));
                needed.difference_with(defined);
                data.handler.inspect(|&handler| needed.union_with(&live[handler]));
                if !needed.is_subset(&live[block]) {
                    live[block].union_with(&needed);
                    let is_revisited = |&from: &Block| self.position[from] >= self.position[block];
                    changed |= self.predecessors[block].iter().any(is_revisited);
                }
            }
        }
        live
    }
}

/// Which blocks have certainly run to their end before a block starts, by Cooper, Harvey and Kennedy's iteration. An
/// exception leaves its block early, so that edge counts as coming from the block's dominator.
pub struct Dominators<'f> {
    flow: &'f Flow,
    parents: SecondaryMap<Block, Option<Block>>,
}

impl<'f> Dominators<'f> {
    pub fn of(function: &Function, flow: &'f Flow) -> Self {
        let mut this = Dominators { flow, parents: SecondaryMap::with_capacity(function.blocks.len()) };
        this.parents[Function::ENTRY] = Some(Function::ENTRY);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in &flow.order[1..] {
                let sources = flow.predecessors[block].iter().filter_map(|&from| {
                    let parent = this.parents[from]?;
                    Some(if function.blocks[from].handler == Some(block) { parent } else { from })
                });
                let parent = sources.reduce(|left, right| this.common(left, right));
                changed |= std::mem::replace(&mut this.parents[block], parent) != parent;
            }
        }
        this
    }

    pub fn parent(&self, block: Block) -> Block {
        self.parents[block].unwrap_or(Function::ENTRY)
    }

    /// The nearest block that dominates both.
    pub fn common(&self, mut left: Block, mut right: Block) -> Block {
        while left != right {
            if self.flow.position[left] > self.flow.position[right] {
                left = self.parent(left);
            } else {
                right = self.parent(right);
            }
        }
        left
    }

    pub fn dominates(&self, earlier: Block, later: Block) -> bool {
        self.common(earlier, later) == earlier
    }
}
