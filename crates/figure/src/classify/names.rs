//! What English and Japanese names say about a surface.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use tronie_look::Class::{self, *};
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

use Hint::Is;

/// Earlier rows win, so `HairRibbon` is an accessory, `FaceBrow` a brow and `leather_armor` leather. An English word
/// matches a whole word or two joined, singular or plural; a Japanese one matches anywhere.
const WORDS: &[(Hint, &str)] = &[
    (Is(Hull), "outline hull ink edge contour 輪郭 アウトライン エッジ 縁取"),
    (Is(Accessory), "eyepatch eyewear eyeglasses glasses sunglasses goggles hairpin hairband hairclip hairtie"),
    (Is(Accessory), "headband headphone ribbon accessory accessories 眼鏡 メガネ めがね 眼帯 髪飾 髪留 リボン アクセ"),
    (Is(Highlight), "hl highlight hilight hilite glint catchlight eyehi eyelight ハイライト 目光"),
    (Is(Brow), "brow eyebrow mayu mayuge 眉 まゆ マユ"),
    (Is(Line), "lash eyelash eyeline eyeliner eyeextra matsuge matuge まつげ まつ毛 睫 マツゲ アイライン 二重"),
    (Is(White), "eyewhite eyeswhite whiteeye sclera shirome sirome 白目 しろめ"),
    (Is(Iris), "iris pupil hitomi 瞳 虹彩 黒目"),
    (Is(Shadow), "shadow eyeshadow blush kage 影 照れ 頬染 チーク"),
    (Is(Mouth), "mouth teeth tooth tongue gum fang kuchi 口 歯 舌 牙"),
    (Is(Hair), "hair bangs fringe ponytail twintail braid ahoge scalp beard moustache kami 髪 アホ毛 ヘア もみあげ 髭"),
    (Hint::Eye, "eye eyeball cornea 目 眼"),
    (Is(Cloth), "sock 靴下"),
    (Is(Gold), "gold golden brass bronze gilt 黄金 金色 真鍮 ゴールド"),
    (Is(Steel), "steel iron metal buckle 金属 金具 鉄 鋼"),
    (Is(Leather), "leather belt boot shoe footwear glove strap sandal 革 靴 ベルト ブーツ 手袋 レザー"),
    (Is(Steel), "silver chrome armor armour chainmail sword blade helmet gauntlet pauldron 鎧 甲冑 剣 兜 刀"),
    (Is(Accessory), "acc earring necklace ring jewel jewelry gem crown tiara bag backpack weapon prop horn wing"),
    (Is(Accessory), "logo badge button 飾 ピアス 指輪 武器 鞄 ボタン"),
    (Is(Cloth), "cloth clothing fabric tops bottoms shirt tshirt skirt dress onepiece pants trousers shorts jacket"),
    (Is(Cloth), "coat cape cloak robe hood hoodie stockings tights sleeve uniform outfit costume suit bodysuit scarf"),
    (Is(Cloth), "tie hat cap underwear apron fuku 服 衣 スカート シャツ ズボン パンツ 袖 襟 帽子 ソックス タイツ"),
    (Is(Cloth), "ネクタイ 下着 マント 布"),
    (Is(Face), "face head kao 顔 頭 フェイス"),
    (Is(Body), "body karada hand arm leg torso nail 体 手 腕 脚 爪 ボディ"),
    (Hint::Skin, "skin hada 肌"),
];

/// Words that name a part of the eye only when the name also says `eye`, as in `eye_L_white`.
const WITH_EYE: [(&str, Class); 6] =
    [("white", White), ("line", Line), ("outline", Line), ("liner", Line), ("hi", Highlight), ("light", Highlight)];

/// Each word with its row.
struct Lexicon {
    english: FxHashMap<&'static str, usize>,
    japanese: Vec<(&'static str, usize)>,
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let words = WORDS.iter().enumerate().flat_map(|(row, (_, words))| words.split(' ').map(move |word| (word, row)));
    let (english, japanese): (Vec<_>, Vec<_>) = words.partition(|(word, _)| word.is_ascii());
    Lexicon { english: english.into_iter().collect(), japanese }
});

/// Everything that a name may say, likeliest first, each with the word that says it.
pub(super) fn read(name: &str) -> Vec<(Hint, &'static str)> {
    let words = name_words(name);
    let pairs: Vec<String> = words.windows(2).map(<[String]>::concat).collect();
    let forms = words.iter().chain(&pairs).flat_map(|w| [Some(w.as_str()), w.strip_suffix('s'), w.strip_suffix("es")]);
    let english = forms.flatten().filter_map(|form| LEXICON.english.get_key_value(form)).map(|(&w, &row)| (w, row));
    let japanese = LEXICON.japanese.iter().copied().filter(|(word, _)| !name.is_ascii() && name.contains(word));
    let mut found: Vec<(&str, usize)> = english.chain(japanese).collect();
    found.sort_by_key(|&(_, row)| row);
    let mut hints: Vec<_> = found.into_iter().map(|(word, row)| (WORDS[row].0, word)).collect();

    let says = |hints: &[(Hint, &str)], wanted| hints.iter().any(|&(hint, _)| hint == wanted);
    if says(&hints, Is(Hair)) {
        hints.retain(|&(hint, _)| hint != Is(Highlight));
    }
    if says(&hints, Hint::Eye) {
        hints.retain(|&(hint, _)| hint != Is(Hull));
        let part = WITH_EYE.iter().find(|(word, _)| words.iter().any(|known| known == word));
        let before_eye = hints.iter().position(|&(hint, _)| hint == Hint::Eye).unwrap_or_default();
        hints.splice(before_eye..before_eye, part.map(|&(word, class)| (Is(class), word)));
    }
    hints
}

/// The class that a name gives outright, if it is one of `among`.
pub(super) fn class_among(name: &str, among: &[Class]) -> Option<Class> {
    among.iter().copied().find(|&class| read(name).first().is_some_and(|&(hint, _)| hint == Is(class)))
}
