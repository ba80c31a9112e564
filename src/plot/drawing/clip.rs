//! Clipping in floating point, before plotters turns positions into integers.

use super::geometry::{Pixel, Rect};

/// One side of a rectangle: the axis that it bounds, the bound, and +1 if the inside lies above the bound.
type Side = (usize, f64, f64);

fn sides(area: Rect) -> [Side; 4] {
    [(0, area.left, 1.0), (0, area.right, -1.0), (1, area.top, 1.0), (1, area.bottom, -1.0)]
}

fn is_inside(point: Pixel, (axis, bound, sign): Side) -> bool {
    (point[axis] - bound) * sign >= 0.0
}

fn crossing(from: Pixel, to: Pixel, (axis, bound, _): Side) -> Pixel {
    let share = (bound - from[axis]) / (to[axis] - from[axis]);
    let mut point = [0, 1].map(|i| from[i] + share * (to[i] - from[i]));
    point[axis] = bound;
    point
}

/// Brings infinite positions near enough to interpolate towards, which moves no visible part of a line.
fn finite(point: Pixel) -> Pixel {
    point.map(|value| value.clamp(-1e12, 1e12))
}

/// The visible pieces of a line. A NaN is a gap.
pub fn line(points: &[Pixel], area: Rect) -> Vec<Vec<Pixel>> {
    let mut pieces: Vec<Vec<Pixel>> = Vec::new();
    for pair in points.windows(2) {
        let Some([from, to]) = segment(finite(pair[0]), finite(pair[1]), area) else { continue };
        match pieces.last_mut() {
            Some(piece) if piece.last() == Some(&from) => piece.push(to),
            _ => pieces.push(vec![from, to]),
        }
    }
    pieces
}

fn segment(mut from: Pixel, mut to: Pixel, area: Rect) -> Option<[Pixel; 2]> {
    if from.iter().chain(&to).any(|value| value.is_nan()) {
        return None;
    }
    for side in sides(area) {
        match (is_inside(from, side), is_inside(to, side)) {
            (true, true) => {}
            (true, false) => to = crossing(from, to, side),
            (false, true) => from = crossing(to, from, side),
            (false, false) => return None,
        }
    }
    Some([from, to])
}

/// The visible part of a polygon (Sutherland–Hodgman). Corners that are NaN are left out.
pub fn polygon(corners: &[Pixel], area: Rect) -> Vec<Pixel> {
    let mut corners: Vec<Pixel> =
        corners.iter().filter(|[x, y]| !x.is_nan() && !y.is_nan()).map(|&c| finite(c)).collect();
    for side in sides(area) {
        let Some(&(mut previous)) = corners.last() else { break };
        let mut kept = Vec::with_capacity(corners.len() + 2);
        for corner in corners {
            if is_inside(corner, side) != is_inside(previous, side) {
                kept.push(crossing(previous, corner, side));
            }
            if is_inside(corner, side) {
                kept.push(corner);
            }
            previous = corner;
        }
        corners = kept;
    }
    corners
}

#[cfg(test)]
mod tests {
    use super::*;

    const AREA: Rect = Rect { left: 0.0, top: 0.0, right: 10.0, bottom: 10.0 };

    #[test]
    fn a_line_keeps_its_slope_and_breaks_at_gaps() {
        let points = [[0.0, 0.0], [10.0, 20.0], [f64::NAN, 1.0], [1.0, 1.0], [2.0, 1.0], [3.0, 2.0]];
        assert_eq!(line(&points, AREA), [vec![[0.0, 0.0], [5.0, 10.0]], points[3..].to_vec()]);
    }

    #[test]
    fn an_infinite_band_fills_the_area() {
        let band = [
            [0.0, f64::NEG_INFINITY],
            [10.0, f64::NEG_INFINITY],
            [10.0, f64::INFINITY],
            [0.0, f64::INFINITY],
        ];
        let visible = polygon(&band, AREA);
        assert!(visible.len() == 4 && AREA.corners().iter().all(|corner| visible.contains(corner)));
    }
}
