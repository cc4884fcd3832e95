//! What English and Japanese names say about a surface.

use tronie_look::Class;
use tronie_motion::name_words;

/// What a name can say. Some words leave a choice of classes for other evidence to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hint {
    Is(Class),
    /// Face or body.
    Skin,
    /// One or more of the parts of an eye.
    Eye,
}

use Class::*;
use Hint::Is;

/// The first row with a word in the name wins, so `HairRibbon` is an accessory and `FaceBrow` a brow.
const WORDS: &[(Hint, &str)] = &[
    (Is(Hull), "outline hull inkshell contour 輪郭 アウトライン エッジ 縁取"),
    (Is(Cloth), "cloth"),
    (
        Is(Accessory),
        "eyepatch eyewear eyeglasses glasses sunglasses goggles hairpin hairband hairclip headband headphone 眼鏡 メガネ めがね 眼帯 髪飾 髪留",
    ),
    (Is(Highlight), "hl highlight hilight hilite glint catchlight eyehi eyelight ハイライト 目光"),
    (Is(Brow), "brow eyebrow mayu mayuge 眉 まゆ マユ"),
    (Is(Line), "lash eyelash eyeline eyeliner eyeextra matsuge matuge まつげ まつ毛 まつ 睫 マツゲ アイライン 二重"),
    (Is(White), "eyewhite whiteeye sclera shirome sirome 白目 しろめ"),
    (Is(Iris), "iris irises pupil hitomi 瞳 虹彩 黒目"),
    (Is(Shadow), "shadow eyeshadow blush kage 影 照れ 頬染 チーク"),
    (Is(Mouth), "mouth teeth tooth tongue gum fang kuchi 口 歯 舌 牙"),
    (Is(Gold), "gold golden brass bronze gilt 黄金 金色 真鍮 ゴールド"),
    (
        Is(Steel),
        "steel iron metal silver chrome armor armour chainmail sword blade helmet gauntlet pauldron 鎧 甲冑 金属 金具 鉄 鋼 剣 兜 刀",
    ),
    (Is(Leather), "leather belt boot shoe glove strap sandal 革 靴 ベルト ブーツ 手袋 レザー"),
    (
        Is(Accessory),
        "accessory accessories acc ribbon earring necklace ring jewel jewelry gem crown tiara bag backpack weapon prop horn wing logo badge button mask アクセ リボン 飾 ピアス 指輪 武器 鞄 ボタン",
    ),
    (
        Is(Cloth),
        "clothes clothing fabric tops top bottoms shirt skirt dress onepiece pants trousers shorts jacket coat cape cloak robe hood hoodie sock stockings tights sleeve uniform outfit costume suit bodysuit scarf tie hat cap underwear apron fuku 服 衣 スカート シャツ ズボン パンツ 袖 襟 帽子 靴下 ソックス タイツ ネクタイ 下着 マント 布",
    ),
    (Is(Hair), "hair bangs fringe ponytail twintail braid ahoge scalp beard kami 髪 アホ毛 ヘア もみあげ 髭"),
    (Hint::Eye, "eye eyeball cornea 目 眼"),
    (Is(Face), "face head kao 顔 頭 フェイス"),
    (Is(Body), "body karada hand arm leg torso nail 体 手 腕 脚 爪 ボディ"),
    (Hint::Skin, "skin hada 肌"),
];

/// What a name says, and the word that says it.
pub(super) fn read(name: &str) -> Option<(Hint, &'static str)> {
    let words = name_words(name);
    let pairs: Vec<String> = words.windows(2).map(<[String]>::concat).collect();
    let has = |known: &str| match known.is_ascii() {
        true => words
            .iter()
            .chain(&pairs)
            .any(|word| word.strip_prefix(known).is_some_and(|rest| matches!(rest, "" | "s" | "es"))),
        false => name.contains(known),
    };
    WORDS.iter().find_map(|&(hint, known)| Some((hint, known.split(' ').find(|known| has(known))?)))
}
