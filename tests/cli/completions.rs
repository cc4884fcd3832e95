use crate::desk::Desk;

#[test]
fn each_shell_gets_a_whole_script_that_knows_the_flags() {
    let desk = Desk::new();
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        let script = desk.text(&format!("completions {shell}"));
        assert!(script.contains("spine-version"), "{shell}");
        assert_eq!(desk.json(&format!("completions {shell}"))["text"].as_str().unwrap().trim_end(), script.trim_end());
    }
    desk.refused("completions csh", &["usage"]);
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_verbs_flags_and_choices() {
    let desk = Desk::new();
    desk.write("tronie.bash", desk.text("completions bash"));
    let press_tab = r#"source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _tronie tronie "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo -n "${COMPREPLY[*]}""#;
    for (line, word) in
        [("tronie spr", "sprites"), ("tronie sheet --aga", "--against"), ("tronie draw --look t", "toon")]
    {
        let mut bash = std::process::Command::new("bash");
        let output = bash.args(["-c", press_tab]).arg(desk.path("tronie.bash")).args(line.split(' ')).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), word, "{line}");
    }
}
