//! Placing rectangles on a page.
//!
//! Frames of one character are all of much the same height, so rows filled tallest first waste little.

/// The size of a page, and the corner of each rectangle on it.
pub(super) struct Layout {
    pub size: [usize; 2],
    pub corners: Vec<[usize; 2]>,
}

/// Block compression works on squares of this side.
const BLOCK_PX: usize = 4;

fn in_rows(sizes: &[[usize; 2]], tallest_first: &[usize], width: usize) -> Layout {
    // The end of each row so far, and its top.
    let (mut rows, mut size, mut corners) = (Vec::<[usize; 2]>::new(), [0, 0], vec![[0; 2]; sizes.len()]);
    for &index in tallest_first {
        let [w, h] = sizes[index];
        let row = rows.iter().position(|[end, _]| end + w <= width).unwrap_or_else(|| {
            rows.push([0, size[1]]);
            size[1] += h;
            rows.len() - 1
        });
        corners[index] = rows[row];
        rows[row][0] += w;
        size[0] = size[0].max(rows[row][0]);
    }
    Layout { size, corners }
}

/// A layout that is nearly square, if there is one with no side over `most`.
pub(super) fn pack(sizes: &[[usize; 2]], most: usize) -> Option<Layout> {
    let mut order: Vec<_> = (0..sizes.len()).collect();
    order.sort_by_key(|index| std::cmp::Reverse(sizes[*index][1]));
    let square = sizes.iter().map(|[w, h]| w * h).sum::<usize>().isqrt();
    let widths = [square * 21 / 20, square * 23 / 20, square * 13 / 10, most];
    let layouts = widths.into_iter().map(|width| in_rows(sizes, &order, width.min(most)));
    let mut layout = layouts.filter(|layout| layout.size.iter().all(|side| *side <= most)).min_by_key(|layout| {
        let [w, h] = layout.size;
        w * h + w.max(h).pow(2) / 8
    })?;
    layout.size = layout.size.map(|side| side.next_multiple_of(BLOCK_PX).min(most));
    Some(layout)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_overlaps_little_is_wasted_and_too_much_is_refused() {
        let sizes: Vec<_> = (0..300).map(|n| [20 + n * 7 % 45, 100 + n * 13 % 24]).collect();
        let Layout { size: [width, height], corners } = pack(&sizes, 2048).unwrap();
        let mut taken = vec![false; width * height];
        for ([x, y], [w, h]) in corners.into_iter().zip(&sizes) {
            assert!(x + w <= width && y + h <= height);
            (0..w * h).for_each(|at| assert!(!std::mem::replace(&mut taken[(y + at / w) * width + x + at % w], true)));
        }
        assert!(taken.iter().filter(|taken| **taken).count() * 10 > taken.len() * 9);
        assert!(pack(&sizes, 1024).is_none());
    }
}
