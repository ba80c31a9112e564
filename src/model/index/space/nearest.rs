//! The distance to a query's k-th nearest point.
//!
//! It is first bracketed, and only the points within that ring are then put in order.

use super::block::{Block, LEAF_SIZE, MOST_IN_LEAF};
use crate::model::index::table::Ruler;
use crate::model::numeric::{larger, nth_smallest, smaller};
use bytemuck::cast_slice;
use wide::f64x2;

/// Each round brackets with blocks this many times smaller.
const REFINEMENT: usize = 8;

/// A least and a greatest separation.
type Ring = [f64; 2];

impl Block {
    /// The distance to the point of this `rank`, from 1 to `len`. A `guess` at two distances that it lies between
    /// saves work if it is right.
    pub fn distance_to_neighbor(&self, ruler: &Ruler, rank: usize, guess: Option<[f64; 2]>) -> f64 {
        let guessed = guess.and_then(|ends| self.select(ruler, rank, ends.map(|end| ruler.separation(end))));
        let separation = guessed.or_else(|| match self.bracket(ruler, rank) {
            // It lies among ties, which may be most of the points.
            [low, high] if low == high => Some(low),
            ring => self.select(ruler, rank, ring),
        });
        ruler.distance(separation.expect("the bracket holds the point"))
    }

    /// If every point lay at its block's nearest corner the answer would be no greater, and at its farthest no less.
    fn bracket(&self, ruler: &Ruler, rank: usize) -> Ring {
        let (mut ring, mut grain) = ([0.0, f64::INFINITY], self.len);
        while grain > 2 * LEAF_SIZE && ring[0] < ring[1] {
            grain /= REFINEMENT;
            let mut blocks = Vec::new();
            let inside = self.meet(ruler, ring, grain, &mut |block, range| blocks.push((range, block.len)));
            let [low, high] = [0, 1].map(|end| {
                blocks.sort_unstable_by(|a, b| a.0[end].total_cmp(&b.0[end]));
                let mut count = inside;
                let reaching = blocks.iter().find(|(_, len)| {
                    count += len;
                    count >= rank
                });
                reaching.map_or(ring[end], |(range, _)| range[end])
            });
            ring = [larger(ring[0], low), smaller(ring[1], high)];
        }
        ring
    }

    /// The separation of the point of this `rank`, if it lies in the ring.
    fn select(&self, ruler: &Ruler, rank: usize, ring @ [low, high]: Ring) -> Option<f64> {
        let (mut found, mut len, mut nearer) = (Vec::new(), 0, 0);
        let mut room = [f64x2::ZERO; MOST_IN_LEAF / 2];
        let inside = self.meet(ruler, ring, 0, &mut |leaf, _| {
            let Some(points) = leaf.points() else { return };
            let (start, mut count, mut below) = (len, 0, 0);
            if found.len() < start + MOST_IN_LEAF {
                found.resize(2 * (start + MOST_IN_LEAF), 0.0);
            }
            let kept = &mut found[start..start + MOST_IN_LEAF];
            // Without branches, which would be as hard to predict as the points.
            for &separation in &cast_slice::<_, f64>(ruler.measure(points, &mut room))[..points.len] {
                let is_below = usize::from(separation < low);
                kept[count % MOST_IN_LEAF] = separation;
                count += usize::from(separation <= high) - is_below;
                below += is_below;
            }
            (len, nearer) = (len + count, nearer + below);
        });
        let place = rank.checked_sub(inside + nearer + 1).filter(|&place| place < len)?;
        Some(nth_smallest(&mut found[..len], place))
    }

    /// Visits the blocks that meet the ring, opened down to `grain` points or to leaves. Returns the number of points
    /// in those that lie inside it.
    fn meet(
        &self,
        ruler: &Ruler,
        [low, high]: Ring,
        grain: usize,
        visit: &mut dyn FnMut(&Self, Ring),
    ) -> usize {
        let mut inside = 0;
        self.walk(ruler, &mut |block, range @ [near, far]| {
            if far < low {
                inside += block.len;
            } else if near <= high {
                if block.len > grain && block.points().is_none() {
                    return true;
                }
                visit(block, range);
            }
            false
        });
        inside
    }
}
