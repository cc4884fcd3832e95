//! Names split into the words that their authors meant.

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Upper,
    Lower,
    Digit,
    /// Scripts with no case and no spaces, such as Japanese, in which a run stays one word.
    Uncased,
    Gap,
}

/// The lower-case words of a name, split at punctuation, digits and changes of case or script.
///
/// `mixamorig:LeftForeArm2` gives `mixamorig`, `left`, `fore`, `arm` and `2`. Full-width letters count as plain ones.
pub fn name_words(name: &str) -> Vec<String> {
    let narrow = |c: char| if ('！'..='～').contains(&c) { char::from((c as u32 - 0xfee0) as u8) } else { c };
    let kind = |c: char| match c {
        _ if c.is_uppercase() => Kind::Upper,
        _ if c.is_lowercase() => Kind::Lower,
        _ if c.is_ascii_digit() => Kind::Digit,
        _ if c.is_alphabetic() => Kind::Uncased,
        _ => Kind::Gap,
    };
    let mut letters = name.chars().map(narrow).map(|c| (c, kind(c))).peekable();
    let (mut words, mut last) = (Vec::<String>::new(), Kind::Gap);
    while let Some((letter, now)) = letters.next() {
        let starts = match (last, now) {
            (_, Kind::Gap) | (Kind::Upper, Kind::Lower) => false,
            (Kind::Upper, Kind::Upper) => letters.peek().is_some_and(|next| next.1 == Kind::Lower),
            _ => last != now,
        };
        if starts {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| now != Kind::Gap) {
            word.extend(letter.to_lowercase());
        }
        last = now;
    }
    words
}
