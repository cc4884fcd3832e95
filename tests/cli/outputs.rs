use crate::desk::Desk;

const SMALL: &str = "--tile 32 --yaw 0 --expressions neutral";

#[test]
fn a_failure_after_some_tiles_leaves_earlier_outputs_whole() {
    let desk = Desk::new();
    desk.json(&format!("sheet woman {SMALL} --look clay --tiles t"));
    desk.write("a.gltf", "text");
    desk.write("b.gltf", "[");
    desk.refused(&format!("sheet woman a.gltf youth b.gltf {SMALL} --tiles t"), &["model-malformed"; 2]);
    desk.refused(&format!("sheet woman a.gltf {SMALL} --tiles new/t -o new/sheet.png"), &["model-malformed"]);
    desk.refused("draw a.gltf -o sheet.png", &["model-malformed"]);
}

#[test]
fn no_input_is_overwritten_under_any_of_its_names() {
    let desk = Desk::new();
    desk.write_model("flag.gltf", "parts");
    desk.write("cast.toml", "base = 'flag.gltf'");
    desk.write("hero.toml", "extends = 'cast.toml'");
    desk.write("faces.txt", "neutral|none");
    for output in ["flag.gltf", "cast.toml", "./hero.toml", "parts.png", "new/../parts.png"] {
        desk.refused(&format!("draw hero.toml --size 32 -o {output}"), &["overwrites-input"]);
        desk.refused(&format!("sheet hero.toml {SMALL} -o {output}"), &["overwrites-input"]);
        desk.refused(&format!("sheet woman {SMALL} --against hero.toml -o {output}"), &["overwrites-input"]);
    }
    desk.refused("sheet --expressions faces.txt -o faces.txt", &["overwrites-input"]);
    desk.refused("sheet --against parts.png -o parts.png", &["overwrites-input"]);

    desk.json(&format!("sheet woman {SMALL} --tiles t"));
    for flags in
        ["t --tiles ./t/", "t -o t/woman/neutral_0.png", "t/woman --tiles t", "t/woman/neutral_0.png --tiles t"]
    {
        desk.refused(&format!("sheet woman {SMALL} --against {flags}"), &["overwrites-input"]);
    }
}

#[cfg(unix)]
#[test]
fn an_output_goes_through_a_link_and_can_be_read_like_any_new_file() {
    let desk = Desk::new();
    desk.write_model("flag.gltf", "parts");
    desk.write("kept.png", "old");
    let mode = || desk.path("kept.png").metadata().unwrap().permissions();
    let usual = mode();
    std::os::unix::fs::symlink("parts.png", desk.path("to-input.png")).unwrap();
    std::os::unix::fs::symlink("kept.png", desk.path("to-kept.png")).unwrap();
    desk.refused("draw flag.gltf -o to-input.png", &["overwrites-input"]);
    desk.json("draw flag.gltf --size 32 -o to-kept.png");
    assert!(desk.path("to-kept.png").is_symlink());
    assert_eq!((desk.picture("kept.png").width, mode()), (32, usual));
}

#[test]
fn places_that_cannot_be_written_are_refused() {
    let desk = Desk::new();
    desk.write("folder.png/file", "");
    for flags in ["-o folder.png", "-o folder.png/file/a.png", "--tiles folder.png/file", "--tiles folder.png/file/t"] {
        desk.refused(&format!("sheet {flags}"), &["file-unwritable"]);
    }
}

#[test]
fn names_stay_inside_the_tiles_folder() {
    let desk = Desk::new();
    desk.write("...toml", "base = 'woman'");
    desk.write("faces.txt", "../../up|none\n/root|none");
    desk.json("sheet ...toml --tile 32 --yaw 0 --expressions faces.txt --tiles t");
    assert_eq!(desk.files(), ["...toml", "faces.txt", "sheet.png", "t/_/.._.._up_0.png", "t/_/_root_0.png"]);
}

#[test]
fn tiles_that_would_replace_each_other_are_refused() {
    let desk = Desk::new();
    desk.write("Woman.toml", "base = 'youth'");
    desk.write("faces.txt", "a/b|none\na_b|none");
    desk.refused("sheet woman Woman.toml --expressions faces.txt --yaw 0,-0 --tiles t", &["name-collision"; 3]);
    desk.refused("sheet --tiles t -o t/youth/joy_30.png", &["name-collision"]);
    desk.json("sheet woman Woman.toml --expressions faces.txt --yaw 0,-0 --tile 32");
}

#[test]
fn a_model_reads_outside_its_folder_only_where_allowed() {
    let desk = Desk::new();
    desk.write_model("models/flag.gltf", "../parts");
    for line in
        ["inspect models/flag.gltf", "draw models/flag.gltf --size 32 -o a.png", "sheet models/flag.gltf --tile 16"]
    {
        let problems = desk.refused(line, &["uri-outside"; 2]);
        assert!(problems[0]["fix"].as_str().unwrap().contains("--allow-folder"));
        desk.json(&format!("{line} --allow-folder ."));
    }
}
