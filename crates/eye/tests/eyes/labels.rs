use glam::{Vec2, Vec3};
use tronie_eye::{Eye, Frame, Region, Sampler, Spectrum};

/// Whether a kind of region both is and is not within a pixel of a point.
fn on_edge(frame: &Frame, point: Vec3, of: impl Fn(Region) -> bool) -> bool {
    let around = (0..32).map(|step| Vec2::from_angle(step as f32 * 0.196)).map(|way| point.truncate() + way);
    let inside: Vec<_> = around.filter_map(|at| frame.bare_region_at(at.x, at.y)).map(of).collect();
    inside.len() < 32 || inside.contains(&true) && inside.contains(&false)
}

#[test]
fn landmarks_lie_on_the_edges_of_the_masks() {
    let sampler = Sampler { per_person: 1, size: [400, 300], ..Sampler::default() };
    for number in 1..=6 {
        let eye = Eye::new(sampler.person(number), Spectrum::Visible);
        let (pose, view) = sampler.sample(number, eye.identity());
        let frame = eye.frame(&pose, &view);
        let marks = &frame.landmarks;
        assert!(marks.globe.truncate().distance(Vec2::new(200.0, 150.0)) < 0.01);
        assert!(marks.margin.iter().all(|point| on_edge(&frame, *point, Region::is_open)), "{number}");
        let bare = |point: &&Vec3| frame.bare_region_at(point.x, point.y).is_some_and(Region::is_open);
        for point in marks.limbus.iter().filter(bare) {
            assert!(
                on_edge(&frame, *point, |region| matches!(region, Region::Iris | Region::Pupil)),
                "{number}: {point}"
            );
        }
        let along_gaze = (marks.iris - marks.globe) * Vec3::new(1.0, -1.0, 0.0);
        assert!(along_gaze.truncate().angle_to(marks.gaze.truncate()).abs() < 0.01, "{number}");
    }
}

#[test]
fn infrared_is_grey_and_shows_a_dark_iris_pale_with_glints() {
    let sampler = Sampler {
        person: Some(Default::default()),
        size: [320, 240],
        gaze_deg: [0.0; 2],
        head_deg: [0.0; 2],
        ..Sampler::default()
    };
    let [visible, infrared] = [Spectrum::Visible, Spectrum::Infrared].map(|spectrum| {
        let (sampler, eye) = (Sampler { spectrum, ..sampler.clone() }, Eye::new(Default::default(), spectrum));
        let (pose, view) = sampler.sample(1, eye.identity());
        eye.frame(&pose, &view)
    });
    let greens = |frame: &Frame, of: Region| -> Vec<f32> {
        frame
            .picture
            .pixels
            .iter()
            .zip(&frame.regions)
            .filter(|(_, region)| **region == of)
            .map(|(pixel, _)| f32::from(pixel[1]))
            .collect()
    };
    let mean = |levels: Vec<f32>| levels.iter().sum::<f32>() / levels.len() as f32;
    let contrast = |frame: &Frame| mean(greens(frame, Region::Iris)) / mean(greens(frame, Region::White));
    assert!(
        infrared
            .picture
            .pixels
            .iter()
            .all(|[red, green, blue, _]| red.abs_diff(*green) <= 1 && blue.abs_diff(*green) <= 1)
    );
    assert!(contrast(&infrared) > 1.7 * contrast(&visible));
    assert!([Region::Iris, Region::Pupil].iter().flat_map(|of| greens(&infrared, *of)).any(|level| level > 230.0));
}
