//! A puppet that is made from an earlier one.

use std::sync::Arc;

use tronie::{Character, Puppet};
use tronie_puppet::PuppetSpec;

use crate::desk::Desk;

fn built(desk: &Desk, keys: &str) -> Puppet {
    desk.write_puppet(keys);
    Character::open(desk.path("a.toml")).unwrap().puppet().unwrap().clone()
}

fn spec(keys: &str) -> PuppetSpec {
    toml::from_str(keys).unwrap()
}

#[test]
fn a_rebuilt_puppet_is_the_one_that_its_file_builds() {
    let desk = Desk::with_doll();
    let mut puppet = built(&desk, "");
    for keys in [
        "bones.chest.at = [123, 170]",
        "chains.arm_l.points = [[160, 150], [170, 200], [180, 250], [182, 262]]",
        "limbs.feather = 0.1\nface.mouth.size = 1.5",
        "mesh.edges = 90\ncloth = { links = 4, wind = 6 }",
        "turn.yaw = 12\nexpressions.smile = 'blink'\nbind.mouth = ['head', 'neck']",
        "",
    ] {
        puppet = puppet.rebuilt(&spec(keys)).unwrap();
        let fresh = built(&desk, keys);
        assert!(format!("{:?}", puppet.rig()) == format!("{:?}", fresh.rig()), "{keys}");
        assert!(puppet.rig().attachments().zip(fresh.rig().attachments()).all(|(a, b)| a.image == b.image), "{keys}");
        assert_eq!(puppet.warnings().len(), fresh.warnings().len(), "{keys}");
    }
    assert!(puppet.rebuilt(&spec("cloth.links = 9")).is_err());
}

#[test]
fn a_moved_bone_shares_every_picture_with_the_puppet_before() {
    let puppet = built(&Desk::with_doll(), "");
    let moved = puppet.previewed(&spec("bones.chest.at = [123, 170]")).unwrap();
    let chest = puppet.rig().bone("chest").unwrap();
    assert_ne!(moved.rig().setup()[chest], puppet.rig().setup()[chest]);
    assert!(puppet.rig().attachments().zip(moved.rig().attachments()).all(|(a, b)| Arc::ptr_eq(&a.image, &b.image)));
}
