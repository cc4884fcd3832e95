//! Checks, which measure the eye as it is drawn.

mod lids;
mod plate;
mod skin;

use rayon::prelude::*;
use tronie_report::{Check, Code, Problem, Refusal, Result};

use crate::{Eye, Pose};

fn judged(code: Code, holds: bool, found: String, required: impl std::fmt::Display, fix: &str) -> Check {
    Check::judged(holds, Problem::new(code, "", found, required, fix))
}

impl Eye {
    /// Measures the opening, the lids' motion, the skin and its shadows.
    ///
    /// # Errors
    /// If one of its own expressions cannot be made.
    pub fn check(&self) -> Result<Vec<Check>> {
        let posed = |name: &str| Ok((name.to_owned(), self.pose(&self.expression(name)?)));
        let poses = Refusal::gather(self.expression_names().into_iter().map(posed))?;
        let rest = plate::Plate::new(self, &Pose::default());
        let checks: [&(dyn Fn() -> Check + Sync); 8] = [
            &|| lids::opening(self, &rest),
            &|| lids::corner(self, &rest),
            &|| lids::iris_cover(self, &rest),
            &|| lids::coupling(self, &rest),
            &|| skin::stretch(self, &poses),
            &|| skin::shadows(self, &rest),
            &|| skin::lashes_clear(self, &poses),
            &|| lids::shuts(self, 1.0),
        ];
        Ok(checks.par_iter().map(|check| check()).collect())
    }
}

#[cfg(test)]
mod tests {
    use tronie_report::Status;

    use super::*;
    use crate::{Identity, Opening, Spectrum};

    #[test]
    fn a_drawing_that_is_not_the_files_fails() {
        let opening = Opening { nasal_mm: 12.6, up_mm: 4.4, lake: 0.5, ..Opening::default() };
        let [eye, other] = [Opening::default(), opening]
            .map(|opening| Eye::new(Identity { opening, ..Identity::default() }, Spectrum::Visible));
        let drawn = plate::Plate::new(&other, &Pose::default());
        let overacted = [("a scowl".to_owned(), Pose { frown: 6.0, ..Pose::default() })];
        let checks = [
            lids::opening(&eye, &drawn),
            lids::corner(&eye, &drawn),
            lids::coupling(&eye, &drawn),
            lids::shuts(&eye, 0.99),
            skin::stretch(&eye, &overacted),
        ];
        assert!(checks.iter().all(|check| check.status == Status::Fail), "{checks:#?}");

        // Pigment that is nearly black wherever it gathers.
        let mut sunken = other;
        (sunken.palette.skin, sunken.palette.melanin) = (glam::Vec3::splat(0.3), glam::Vec3::splat(6.0));
        assert_eq!(skin::shadows(&sunken, &plate::Plate::new(&sunken, &Pose::default())).status, Status::Fail);
    }
}
