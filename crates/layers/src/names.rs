//! What the name of a layer says, in English or Japanese.

use unicode_normalization::UnicodeNormalization;

use crate::{Role, Side};

/// English phrases match whole words, with or without their spaces and a plural `s`. Japanese ones match anywhere.
const PHRASES: &[(Role, &str)] = &[
    (Role::Background, "background bg backdrop paper sketch reference 背景 用紙 下書き 下描き ラフ 原画"),
    (Role::Wings, "wing 翼 羽 つばさ"),
    (Role::Tail, "tail 尻尾 しっぽ シッポ 尾"),
    (
        Role::BackHair,
        "backhair hairback rearhair hairrear hairb ponytail twintail pigtail braid bun 後ろ髪 後髪 うしろ髪 髪後 髪後ろ 襟足 \
         ポニーテール ツインテール ツインテ 三つ編み おさげ",
    ),
    (
        Role::Legwear,
        "legwear leg thigh knee shin calf sock stocking tights 脚 足 太もも 太腿 ふともも 膝 すね 靴下 ソックス タイツ ニーソ",
    ),
    (Role::Footwear, "footwear foot feet shoe boot sandal 靴 くつ ブーツ シューズ 足先"),
    (Role::Neck, "neck 首 くび"),
    (
        Role::Bottomwear,
        "bottomwear skirt pants trousers shorts hip pelvis apron スカート ズボン パンツ 下半身 腰 袴 エプロン",
    ),
    (
        Role::Topwear,
        "topwear torso body upperbody chest breast shirt blouse jacket coat dress vest clothes clothing armor armour \
         体 からだ 胴 上半身 胸 服 上着 シャツ ワンピース ドレス",
    ),
    (Role::Handwear, "handwear arm forearm hand sleeve glove shoulder elbow finger 腕 うで 手 手首 袖 肩 指"),
    (
        Role::Neckwear,
        "neckwear scarf tie necktie bowtie necklace choker collar 首飾り 首輪 ネクタイ マフラー ネックレス チョーカー 襟",
    ),
    (Role::Objects, "object prop item weapon sword furniture 小物 持ち物 武器 道具"),
    (Role::Ears, "ear 耳 みみ"),
    (Role::Earwear, "earwear earring 耳飾り イヤリング ピアス"),
    (Role::Face, "face head skull 顔 かお 輪郭 頭"),
    (Role::Nose, "nose 鼻"),
    (Role::Mouth, "mouth lip 口 くち 唇"),
    (Role::Eyewhite, "eyewhite whiteeye sclera 白目 しろめ"),
    (Role::Irides, "irides iris irises pupil eyeball eyehighlight 瞳 黒目 目玉 虹彩 眼球 ひとみ"),
    (Role::Eye, "eye 目 眼"),
    (Role::Eyelash, "eyelash eyelashes lash lashes eyelid eyeline eyeliner まつげ まつ毛 睫 まぶた 瞼 アイライン"),
    (Role::Eyebrow, "eyebrow brow 眉 まゆ"),
    (Role::Eyewear, "eyewear glasses eyeglasses sunglasses goggles eyepatch 眼鏡 メガネ めがね 眼帯"),
    (
        Role::FrontHair,
        "fronthair hairfront hairf sidehair hairside hair bang fringe sidelock ahoge 前髪 まえがみ 横髪 髪 アホ毛 もみあげ",
    ),
    (
        Role::Headwear,
        "headwear hat cap helmet crown tiara horn headband hairband hairpin hairclip hairornament hairribbon \
         hairaccessory headdress 帽子 髪飾り 頭飾り カチューシャ ヘアピン 角 冠",
    ),
];
/// See-through's older models run the side into the tag.
const SHORT_TAGS: [(&str, &str); 6] = [
    ("eyer", "eye r"),
    ("eyel", "eye l"),
    ("browr", "brow r"),
    ("browl", "brow l"),
    ("earr", "ear r"),
    ("earl", "ear l"),
];
const CLOSED: &str = "close closed shut blink 閉 とじ つむり 瞑";
const BEHIND: &str = "back rear behind 後 うしろ";
const OPEN: &str = "open opened 開 あき あけ";
/// Layers of shade and light are named for what casts them as often as for what they lie on.
const SHADE: &str = "shadow shade shading 影";

/// What a layer's name says about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tag {
    /// What it shows, if the name tells.
    pub role: Option<Role>,
    /// Which side it is on, if the name tells.
    pub side: Option<Side>,
    /// Whether the name says open or closed.
    open: Option<bool>,
    /// Whether it says that the layer is at the back.
    behind: bool,
}

impl Tag {
    /// Reads a name in any letter case and width, with any punctuation and numbering.
    pub fn of(name: &str) -> Self {
        let name = Name::new(SHORT_TAGS.iter().find(|(short, _)| *short == name).map_or(name, |(_, long)| long));
        let has = |phrases| name.best_match(phrases).is_some();
        let side = match (has("r right 右"), has("l left 左")) {
            (true, false) => Some(Side::Right),
            (false, true) => Some(Side::Left),
            _ => None,
        };
        let matches = PHRASES.iter().filter_map(|&(role, phrases)| Some((name.best_match(phrases)?, role)));
        let role = matches.max().map(|(_, role)| role).filter(|_| !has(SHADE) && !has("author"));
        let role = role.or(has("blink").then_some(Role::Eye));
        let open = if has(CLOSED) { Some(false) } else { has(OPEN).then_some(true) };
        Self { role, side, open, behind: has(BEHIND) }.settled()
    }

    /// The tag of a layer inside a group, which says what the layer's own name does not.
    #[must_use]
    pub fn inside(self, group: Self) -> Self {
        Self {
            role: self.role.or(group.role),
            side: self.side.or(group.side),
            open: self.open.or(group.open),
            behind: self.behind || group.behind,
        }
        .settled()
    }

    fn settled(self) -> Self {
        let role = match (self.role, self.open) {
            (Some(role), Some(false)) if role.is_of_eye() => Some(Role::EyeClose),
            (Some(Role::Mouth), Some(true)) => Some(Role::MouthOpen),
            (Some(Role::FrontHair), _) if self.behind => Some(Role::BackHair),
            (role, _) => role,
        };
        Self { role, ..self }
    }
}

/// A name as lower-case words, and its other letters run together.
struct Name {
    words: Vec<String>,
    japanese: String,
}

impl Name {
    fn new(name: &str) -> Self {
        let (mut spaced, mut japanese, mut after_lower) = (String::new(), String::new(), false);
        for letter in name.nfkc() {
            if !letter.is_ascii_alphabetic() || after_lower && letter.is_ascii_uppercase() {
                spaced.push(' ');
            }
            if letter.is_ascii_alphabetic() {
                spaced.push(letter.to_ascii_lowercase());
            } else if letter.is_alphabetic() {
                japanese.push(letter);
            }
            after_lower = letter.is_ascii_lowercase();
        }
        Self { words: spaced.split_whitespace().map(str::to_owned).collect(), japanese }
    }

    /// Where the last match ends and how long it is. In both languages the last noun is what a thing is.
    fn best_match(&self, phrases: &str) -> Option<(usize, usize)> {
        let end = |phrase: &str| {
            if !phrase.is_ascii() {
                return self.japanese.rfind(phrase).map(|start| start + phrase.len());
            }
            let is = |text: &str| text == phrase || phrase.len() > 2 && text.strip_suffix('s') == Some(phrase);
            let ends_at = |end: &usize| (1..=2.min(*end)).any(|words| is(&self.words[end - words..*end].concat()));
            (1..=self.words.len()).rev().find(ends_at)
        };
        phrases.split_whitespace().filter_map(|phrase| Some((end(phrase)?, phrase.len()))).max()
    }
}
