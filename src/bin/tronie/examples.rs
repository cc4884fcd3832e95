//! The examples at the end of each verb's `--help`. `oracles/manual.test.mjs` runs them.

use clap::Command;

/// The second word of each is its verb.
const EXAMPLES: &str = r#"
tronie sheet avatar.vrm -o avatar.png
tronie sheet hero.toml --expressions joy,sad --against woman    # before and after
tronie draw knight --yaw -30 -o knight.png
tronie draw hero.toml --frame face --expression "sad:0.6; smile:0.4" -o face.png
tronie play woman --clip walk -o walk.gif
tronie play hero.toml --frame bust --say line.wav -o hello.gif
tronie speech line.wav -o site/line.speech.json
tronie sprites hero.toml --clips idle,walk --directions 4 --pitch 30 -o sprites
tronie inspect avatar.vrm
tronie inspect    # the stock characters, pieces and gear
tronie check hero.toml --json
tronie export hero.toml -o hero.vrm
tronie export hero.toml --to web -o site
tronie compare woman youth
tronie rig layers.psd --painting painting.png -o maid
tronie show knight > paladin.toml
tronie show joy    # the recipe of a stock expression
tronie dataset -o eyes --count 100 --seed 1
tronie armory hero.toml avatar.vrm
tronie mcp --allow-folder textures
tronie new figure rival
tronie explain eyes-shut
tronie explain --key look.ink
tronie completions bash > tronie.bash
"#;

/// The verb, with its examples over whatever else ends its help.
pub fn add(verb: Command) -> Command {
    let own = EXAMPLES.lines().filter(|line| line.split(' ').nth(1) == Some(verb.get_name()));
    let lines: String = own.flat_map(|line| ["\n  ", line]).collect();
    let notes = verb.get_after_help().map(|notes| format!("\n\n{notes}")).unwrap_or_default();
    let heading = *verb.get_styles().get_header();
    verb.after_help(format!("{heading}Examples:{heading:#}{lines}{notes}"))
}
