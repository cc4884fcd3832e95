use std::collections::HashSet;

use tronie_eye::{Era, Eye, IrisPlace, Lighting, Pose, Region, Take, View};
use tronie_look::Pass;
use tronie_raster::Picture;

use crate::eye;

fn drawn(eye: &Eye, take: &Take) -> Picture {
    eye.draw(&Default::default(), take).0
}

#[test]
fn the_bytes_are_the_same_at_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        // The last few people and poses are kept, and would not be made again.
        (4..7).for_each(|seed| drop(drawn(&eye(&format!("seed = {seed}")), &Take::new(1, 1))));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| drawn(&eye("seed = 3"), &Take::new(150, 101)))
    });
    assert!(one == three);
}

#[test]
fn nothing_that_is_kept_of_one_person_or_view_shows_in_the_next() {
    let (take, stock) = (Take::new(96, 60), eye(""));
    let first = drawn(&stock, &take);
    let edits = ["iris.outer = '#4080c0'", "iris.crypts = 1", "sclera.vessels = 1", "sclera.color = '#c0c0c0'"];
    for edit in
        edits.into_iter().chain(["lashes.curl = 1", "lashes.color = '#a08040'", "brow.density = 0", "skin.oil = 1"])
    {
        assert!(drawn(&eye(edit), &take) != first, "{edit}");
        assert!(drawn(&stock, &take) == first, "after {edit}");
    }
    assert!(drawn(&stock, &Take { light_deg: Some([-30.0, 0.0]), ..take.clone() }) != first);
    assert!(drawn(&stock, &Take { gaze_deg: Some([9.0, 0.0]), ..take }) != first);
}

#[test]
fn a_seed_sits_in_its_own_room_unless_the_view_is_to_light_it() {
    let (eye, own) = (eye("seed = 3"), Take::new(96, 60));
    let lit_by = |lighting| drawn(&eye, &Take { own_light: false, view: View { lighting, ..own.view }, ..own.clone() });
    assert!(drawn(&eye, &own) == lit_by(Lighting::of(eye.identity())));
    assert!(drawn(&eye, &own) != lit_by(Lighting::default()));
}

#[test]
fn the_room_shows_in_the_cornea_and_leaves_the_brow_as_it_is() {
    let (eye, mut view) = (eye(""), View::new(240, 150));
    let [first, second] = [1, 2].map(|room| {
        view.lighting.room = room;
        eye.frame(&Pose::default(), &view)
    });
    let pairs = || first.picture.pixels.iter().zip(&second.picture.pixels).map(|(a, b)| a[1].abs_diff(b[1]));
    let in_iris = pairs().zip(&first.regions).filter(|(_, region)| **region == Region::Iris);
    assert!(in_iris.filter(|(change, _)| *change > 20).count() > 20);
    assert!(pairs().take(240 * 30).all(|change| change <= 1));
}

#[test]
fn a_right_eye_is_a_left_one_in_a_mirror() {
    let take = Take { pass: Pass::Class, ..Take::new(200, 125) };
    let [left, right] = ["side = 'left'", "side = 'right'"].map(|text| drawn(&eye(text), &take));
    let mirrored = Picture::from_fn(200, 125, |x, y| right.pixel(199 - x, y));
    assert!(left.pixels.iter().zip(&mirrored.pixels).filter(|(a, b)| a != b).count() < 10);
    assert!((0..125).all(|y| (50..200).all(|x| left.pixel(x, y) != Region::Caruncle.color())));
    assert_eq!(left.pixels.iter().collect::<HashSet<_>>().len(), Region::ALL.len() - 1);
}

#[test]
fn no_lid_type_narrows_the_opening() {
    let area = |lid: &str| {
        eye(&format!("lid = '{lid}'"))
            .frame(&Pose::default(), &Take::new(240, 150).view)
            .bare_regions
            .iter()
            .filter(|region| region.is_open())
            .count()
    };
    let areas = ["double", "mono", "hooded", "deep-set", "epicanthic"].map(area);
    assert!(areas.iter().all(|area| area.abs_diff(areas[0]) * 100 < areas[0]), "{areas:?}");
}

#[test]
fn the_cornea_shows_the_pupil_at_its_size_and_moves_it_with_the_view() {
    let (eye, mut view) = (eye(""), View::new(320, 200));
    view.camera.distance_mm = None;
    let pose = Pose { pupil_mm: Some(5.0), ..Pose::default() };
    let area = eye.frame(&pose, &view).bare_regions.iter().filter(|region| **region == Region::Pupil).count();
    assert!((2.0 * (area as f32 / std::f32::consts::PI).sqrt() / view.camera.pixels_per_mm - 5.0).abs() < 0.1);
    // With no refraction the pupil, which lies behind the limbus, would trail it. With it, the pupil leads.
    let marks = eye.frame(&Pose { gaze_deg: [30.0, 0.0], ..pose }, &view).landmarks;
    assert!(marks.pupil.unwrap().x - marks.iris.x > -0.25 * view.camera.pixels_per_mm);
}

#[test]
fn each_era_keeps_to_its_own_medium() {
    let eye = eye("");
    let pictures = Era::ALL.map(|era| drawn(&eye, &Take { era: Some(era), ..Take::new(288, 180) }));
    let tones = |era: Era| pictures[era as usize].pixels.iter().collect::<HashSet<_>>().len();
    assert_eq!([tones(Era::Star), tones(Era::Next)], [2, 4]);
    assert!(tones(Era::Geocities) <= 216 * 3);
    assert!(pictures[Era::Terminal as usize].pixels.iter().all(|[red, green, blue, _]| green >= red && green >= blue));
    assert!(
        pictures[Era::Laptop as usize]
            .pixels
            .iter()
            .all(|[red, green, blue, _]| *red >= 0x15 && *green >= 0x17 && *blue >= 0x1c)
    );
    assert_eq!(pictures.iter().map(|picture| &picture.pixels).collect::<HashSet<_>>().len(), 10);
}

#[test]
fn any_size_and_side_can_be_drawn() {
    let eye = eye("");
    for (width, height, yaw_deg, era) in
        [(1, 1, 0.0, Era::System), (3, 70, 180.0, Era::Measured), (37, 2, -90.0, Era::Star)]
    {
        let mut take = Take { era: Some(era), preview: true, ..Take::new(width, height) };
        take.view.camera.yaw_deg = yaw_deg;
        assert_eq!(drawn(&eye, &take).pixels.len() as u32, width * height);
    }
}

#[test]
fn an_iris_is_found_in_a_picture_and_not_in_a_blank_one() {
    let eye = eye("seed = 12");
    let (picture, marks) = eye.draw(&Default::default(), &Take::new(400, 250));
    let (found, across) = (IrisPlace::find(&picture).unwrap(), marks.limbus[0].distance(marks.limbus[16]));
    assert!(
        (found.x - marks.iris.x).abs() < 4.0
            && (found.y - marks.iris.y).abs() < 6.0
            && (found.diameter / across - 1.0).abs() < 0.05,
        "{found:?}"
    );
    for size in [1, 64] {
        assert_eq!(
            IrisPlace::find(&Picture::filled(size, size, [128; 4])).unwrap_err().problems[0].code.name(),
            "iris-not-found"
        );
    }
}
