//! Recipes: expressions written as text, such as `Fcl_EYE_Close:0.3; Fcl_MTH_Up:0.7`.
//!
//! Only the syntax is settled here. What a name means is up to the character that plays the recipe.

use std::collections::HashMap;
use std::fmt;

use tronie_report::{Problem, Refusal, Result};

use crate::code;

/// The largest weight, of either sign. Anything more is nearly always a percentage.
const MAX_WEIGHT: f32 = 4.0;

// Each mark with the full-width form that Japanese and Chinese keyboards type.
const BETWEEN_TERMS: [char; 2] = [';', '；'];
const BEFORE_WEIGHT: [char; 2] = [':', '：'];
const AFTER_NAME: [char; 2] = ['|', '｜'];
const COMMENT: [char; 2] = ['#', '＃'];

/// An expression as a weighted sum. The default is `none`, the face at rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipe {
    /// In the order written. A name may occur twice.
    pub terms: Vec<Term>,
}

/// One `name:weight` of a recipe.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// As written, without the spaces around it.
    pub name: String,
    /// From -4 to 4.
    pub weight: f32,
}

fn problem(object: impl fmt::Display, found: impl fmt::Display, required: &str, fix: &str) -> Refusal {
    Problem::new(code::RECIPE_SYNTAX, object, found, required, fix).into()
}

impl Recipe {
    /// Reads `name:weight` terms joined by `;`, or `none`. A bare name has weight 1.
    ///
    /// # Errors
    /// One problem for each term that cannot be read.
    pub fn parse(text: &str) -> Result<Self> {
        let terms: Vec<_> = text.split(BETWEEN_TERMS).map(str::trim).filter(|term| !term.is_empty()).collect();
        match terms[..] {
            [] => Err(problem("recipe", "nothing", "at least one term", "write `none` for the face at rest")),
            [only] if only.eq_ignore_ascii_case("none") => Ok(Self::default()),
            _ => Refusal::gather(terms.into_iter().map(Term::parse)).map(|terms| Self { terms }),
        }
    }

    /// Reads lines of `name|recipe`. A `#` at the start of a line or after a space begins a comment.
    ///
    /// # Errors
    /// Every problem, each naming its line. Names that differ only in letter case count as the same, since they
    /// become file names.
    pub fn parse_list(text: &str) -> Result<Vec<(String, Self)>> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let mut first_lines = HashMap::new();
        let lines = text.split(['\n', '\r']).map(without_comment).zip(1..).filter(|(line, _)| !line.is_empty());
        let entries = Refusal::gather(lines.map(|(line, number): (&str, usize)| {
            let at = format!("line {number}");
            let parts = line.split_once(AFTER_NAME).map(|(name, recipe)| (name.trim(), recipe));
            let Some((name, recipe)) = parts.filter(|(name, _)| !name.is_empty()) else {
                return Err(problem(at, format!("`{line}`"), "`name|recipe`", "put a name and `|` before the recipe"));
            };
            let first = *first_lines.entry(name.to_lowercase()).or_insert(number);
            if first != number {
                let found = format!("`{name}`, which line {first} already names");
                return Err(problem(at, found, "a different name on each line", "rename or remove one of the two"));
            }
            Ok((name.to_owned(), Self::parse(recipe).map_err(|refusal| refusal.within(at))?))
        }))?;
        if entries.is_empty() {
            return Err(problem("", "no recipes", "at least one `name|recipe` line", "add one, such as `calm|none`"));
        }
        Ok(entries)
    }
}

fn without_comment(line: &str) -> &str {
    let starts_word = |&at: &usize| line[..at].chars().next_back().is_none_or(char::is_whitespace);
    line[..line.match_indices(COMMENT).map(|(at, _)| at).find(starts_word).unwrap_or(line.len())].trim()
}

impl Term {
    fn parse(text: &str) -> Result<Self> {
        let refuse = |found: &str, required, fix| Err(problem(format!("term `{text}`"), found, required, fix));
        // The last colon, since Maya puts colons in shape names.
        let (name, weight) = text.rsplit_once(BEFORE_WEIGHT).map_or((text, "1"), |(n, w)| (n.trim(), w.trim()));
        if name.is_empty() {
            return refuse("a weight with no name", "`name:weight`", "put a name before the colon");
        }
        let first_word = |part: &str| number(part.trim_start().split([' ', ',', '，', '、', '\t', '\n']).next()?);
        if name.split(BEFORE_WEIGHT).skip(1).any(|part| first_word(part).is_some()) {
            return refuse("two weights in one term", "`name:weight`", "put `;` between terms");
        }
        match number(weight) {
            Some(weight) if weight.abs() <= MAX_WEIGHT => Ok(Self { name: name.to_owned(), weight }),
            Some(_) => refuse(weight, "a weight from -4 to 4", "write full strength as 1 and half as 0.5"),
            None => refuse(&format!("`{weight}`"), "a number after the colon", "write it like 0.5, with `;` after it"),
        }
    }
}

/// A finite number, in ASCII or full-width digits.
fn number(text: &str) -> Option<f32> {
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        '−' | 'ー' => '-',
        '。' => '.',
        _ => c,
    };
    text.chars().map(narrow).collect::<String>().parse().ok().filter(|number: &f32| number.is_finite())
}

impl fmt::Display for Recipe {
    /// Text that [`Recipe::parse`] reads back.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms: Vec<_> = self.terms.iter().map(|term| format!("{}:{}", term.name, term.weight)).collect();
        f.pad(&if terms.is_empty() { "none".to_owned() } else { terms.join("; ") })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tidy(text: &str) -> String {
        Recipe::parse(text).unwrap().to_string()
    }

    fn objects<T: fmt::Debug>(result: Result<T>) -> Vec<String> {
        let problems = result.unwrap_err().problems;
        assert!(problems.iter().all(|problem| problem.code == code::RECIPE_SYNTAX));
        problems.into_iter().map(|problem| problem.object).collect()
    }

    #[test]
    fn a_recipe_as_typed_equals_the_clean_one() {
        for text in
            ["笑い:0.5; AU4:-1; happy:1", " 笑い : .5 ;;AU4:-1.0;\thappy ; ", "笑い：０．５；\u{3000}AU4：－１；happy"]
        {
            assert_eq!(tidy(text), "笑い:0.5; AU4:-1; happy:1");
        }
    }

    #[test]
    fn none_is_the_face_at_rest() {
        assert_eq!(Recipe::parse(" None; ").unwrap().terms, []);
        assert_eq!(tidy("none"), "none");
    }

    #[test]
    fn names_keep_their_spaces_colons_and_full_width_letters() {
        assert_eq!(tidy("ウィンク２; rig:Mouth Open:4"), "ウィンク２:1; rig:Mouth Open:4");
    }

    #[test]
    fn every_bad_term_is_listed() {
        let bad = ["a:NaN", "b:inf", "c:4.01", "d:-50", "e:", ":1", "f:0,5", "g:1, h:1", "i:1 j:1"];
        assert_eq!(objects(Recipe::parse(&format!("ok:1; {}", bad.join(";")))), bad.map(|t| format!("term `{t}`")));
        assert_eq!(objects(Recipe::parse(" ; ")), ["recipe"]);
    }

    #[test]
    fn a_list_as_saved_equals_the_clean_one() {
        let clean = Recipe::parse_list("calm|none\ngrin|key#2:0.5").unwrap();
        assert_eq!(clean[1], ("grin".into(), Recipe { terms: vec![Term { name: "key#2".into(), weight: 0.5 }] }));
        let saved = "\u{feff}# faces\r\n\r\n calm ｜ none  # at rest\r\n  \r\ngrin|key#2:0.5;\r\n";
        assert_eq!(Recipe::parse_list(saved).unwrap(), clean);
    }

    #[test]
    fn problems_in_a_list_name_their_lines() {
        let text = "# faces\r\ngrin|a\r\nb:1\r\nGrin|c\r\n|d\r\nsad|e:x\r\nblank|";
        let expected = ["line 3", "line 4", "line 5", "line 6: term `e:x`", "line 7: recipe"];
        assert_eq!(objects(Recipe::parse_list(text)), expected);
        assert_eq!(objects(Recipe::parse_list("# nothing\n")).len(), 1);
    }
}
