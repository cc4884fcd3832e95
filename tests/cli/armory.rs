//! What `tronie armory` refuses before it serves, and the flags that draw its views. Its page is tested in a browser.

use std::net::TcpListener;

use crate::desk::Desk;

#[test]
fn a_taken_port_and_every_missing_character_are_named_at_once() {
    let (desk, holder) = (Desk::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    desk.write("empty/notes.txt", "");
    let port = holder.local_addr().unwrap().port();
    let answer = desk.answer(&format!("armory gone.toml empty --port {port}"), 2);
    let codes: Vec<_> = answer["problems"].as_array().unwrap().iter().map(|problem| &problem["code"]).collect();
    assert_eq!(codes, ["file-unreadable", "character-unknown", "port-taken"]);
    assert_eq!(answer["problems"][2]["object"], format!("port {port}"));
}

#[test]
fn zoom_and_pan_show_a_part_of_the_frame_on_every_kind() {
    let desk = Desk::new();
    desk.write("right.toml", "kind = 'eye'\nside = 'right'");
    desk.write("pair.toml", "kind = 'scene'\n[[cast]]\ncharacter = 'youth'");
    for name in ["youth", "puppet", "right.toml", "pair.toml"] {
        desk.json(&format!("draw {name} --pass class --size 200 -o whole.png"));
        desk.json(&format!("draw {name} --pass class --size 100 --zoom 2 --pan 0.1,0.2 -o part.png"));
        let (whole, part) = (desk.picture("whole.png"), desk.picture("part.png"));
        let places = (0..100).flat_map(|y| (0..100).map(move |x| (x, y)));
        let unlike = places.filter(|&(x, y)| part.pixel(x, y) != whole.pixel(x + 70, y + 10)).count();
        assert!(unlike < 100, "{name}: {unlike}");
    }
    assert_eq!(desk.answer("draw youth --zoom 0 -o none.png", 2)["problems"][0]["object"], "zoom");
}

#[test]
fn a_surface_of_gear_takes_an_override() {
    let desk = Desk::new();
    desk.write("a.toml", "base = 'youth'\ngear.right = 'sword'\nsurfaces.'sword_r/steel'.class = 'gold'");
    let answer = desk.json("inspect a.toml");
    let blade = answer["surfaces"].as_array().unwrap().iter().find(|row| row["name"] == "sword_r/steel");
    assert_eq!(blade.unwrap()["class"], "gold");
}
