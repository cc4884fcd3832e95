//! Which of two limbs is in front, where they overlap.

use tronie_layers::{Rect, Role, Side};
use tronie_look::Class;
use tronie_report::Result;

use super::Sheet;
use super::easel::{self, Easel};

/// Puts the nearer limb of each pair in front, and clears it where the other is nearer, as with folded arms.
pub(super) fn settle(sheets: &mut [Sheet], easel: &Easel) -> Result<()> {
    for role in [Role::Handwear, Role::Legwear, Role::Footwear] {
        let place = |side| sheets.iter().position(|sheet| (sheet.role, sheet.side) == (role, Some(side)));
        let (Some(mut back), Some(mut front)) = (place(Side::Right), place(Side::Left)) else { continue };
        let holds = |index: usize, (x, y): (i32, i32)| sheets[index].art.at(x, y)[3] > 0;
        let both = sheets[back].art.rect().meet(sheets[front].art.rect());
        let both: Vec<_> = both.pixels().filter(|&at| holds(back, at) && holds(front, at)).collect();
        if both.is_empty() {
            continue;
        }
        let flat = |side, class| easel::flat(easel.parts(|region| region == (role, Some(side)), false), class);
        let drawn = easel.draw_hard([flat(Side::Right, Class::White), flat(Side::Left, Class::Line)].concat())?;
        let nearest = |x, y| {
            let off =
                |class: Class| (0..3).map(|c| u32::from(class.color()[c].abs_diff(drawn.at(x, y)[c]))).sum::<u32>();
            (drawn.at(x, y)[3] > 128)
                .then(|| if off(Class::White) < off(Class::Line) { Side::Right } else { Side::Left })
        };
        let wins = |side| both.iter().filter(|&&(x, y)| nearest(x, y) == Some(side)).count();
        if wins(Side::Right) > wins(Side::Left) {
            (back, front) = (front, back);
        }
        let (near, far, whole) = (sheets[front].side, sheets[back].side, sheets[front].art.clone());
        for (x, y) in both.into_iter().filter(|&(x, y)| nearest(x, y) == far) {
            // Its own outline lies a little over what is behind.
            let around = || Rect::at(x, y, 1, 1).grown(easel.ink_reach()).pixels();
            if !(around().any(|(x, y)| nearest(x, y) == near) && around().any(|(x, y)| whole.at(x, y)[3] == 0)) {
                *sheets[front].art.at_mut(x, y) = [0; 4];
            }
        }
        if front < back {
            sheets.swap(front, back);
        }
    }
    Ok(())
}
