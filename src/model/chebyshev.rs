//! Interpolation at sixteen Chebyshev nodes on [−1, 1].

use crate::model::numeric::both;
use std::array;
use std::f64::consts::PI;
use std::sync::LazyLock;
use wide::f64x2;

pub const NODES: usize = 16;
/// Nodes are handled two at a time, one in each SIMD lane.
pub const PAIRS: usize = NODES / 2;

/// One number for each node.
pub type AtNodes = [f64x2; PAIRS];

pub struct Chebyshev {
    pub nodes: AtNodes,
    /// 1/Πₖ(sⱼ − sₖ) over k ≠ j, which makes Lⱼ(sⱼ) = 1.
    normalizers: AtNodes,
}

pub static CHEBYSHEV: LazyLock<Chebyshev> = LazyLock::new(|| {
    let normalizer =
        |s: f64| 1.0 / (0..NODES).map(|k| s - node(k)).filter(|&gap| gap != 0.0).product::<f64>();
    Chebyshev { nodes: sample(|s| s), normalizers: sample(normalizer) }
});

fn node(j: usize) -> f64 {
    (PI * (j as f64 + 0.5) / NODES as f64).cos()
}

pub fn sample(f: impl Fn(f64) -> f64) -> AtNodes {
    array::from_fn(|pair| f64x2::new([f(node(2 * pair)), f(node(2 * pair + 1))]))
}

impl Chebyshev {
    /// The Lagrange polynomials Lⱼ(s). Each is the product of the gaps before j and the gaps after it, which
    /// takes no division and no special case for an s that sits on a node.
    #[inline(always)]
    pub fn lagrange(&self, s: f64, shares: &mut AtNodes) {
        let (s, mut product) = (both(s), f64x2::ONE);
        for (pair, share) in shares.iter_mut().enumerate() {
            *share = product * self.normalizers[pair];
            product *= s - self.nodes[pair];
        }
        let [even, odd] = product.to_array();
        product = f64x2::new([odd, even]);
        for pair in (0..PAIRS).rev() {
            shares[pair] *= product;
            product *= s - self.nodes[pair];
        }
    }

    /// The polynomial through `values`, at s.
    pub fn interpolate(&self, values: &AtNodes, s: f64) -> f64 {
        let mut shares = AtNodes::default();
        self.lagrange(s, &mut shares);
        shares.iter().zip(values).map(|(&share, &value)| share * value).sum::<f64x2>().reduce_add()
    }
}
