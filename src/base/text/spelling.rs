//! Guessing which of a few known words was meant.

/// Nothing longer is a slip for such a word.
const LONGEST: usize = 64;

#[derive(Clone, Copy)]
pub struct Guess<T> {
    pub meant: T,
    /// Only case, padding, separators or a known alias differ.
    pub is_certain: bool,
}

pub fn closest<T: Copy>(
    written: &str,
    among: &[T],
    spelling: impl Fn(T) -> &'static str,
) -> Option<Guess<T>> {
    if written.len() > LONGEST {
        return None;
    }
    let written: Vec<char> = bare(written).collect();
    let distance = |word: T| {
        let allowed = (spelling(word).len() / 3).min(3);
        // Most words are ruled out by their length, or by the letters that they lack.
        let is_near = bare(spelling(word)).count().abs_diff(written.len()) <= allowed
            && written.iter().filter(|&&c| !spelling(word).contains(c)).count() <= allowed;
        let distance = is_near.then(|| {
            strsim::osa_distance(&String::from_iter(&written), &bare(spelling(word)).collect::<String>())
        })?;
        (distance <= allowed).then_some((distance, word))
    };
    if let Some(&meant) = among.iter().find(|&&word| bare(spelling(word)).eq(written.iter().copied())) {
        return Some(Guess { meant, is_certain: true });
    }
    let (_, meant) = among
        .iter()
        .copied()
        .filter_map(distance)
        .min_by_key(|(distance, _)| *distance)?;
    Some(Guess { meant, is_certain: false })
}

/// Without case, space and separators.
fn bare(text: &str) -> impl Iterator<Item = char> {
    text.chars()
        .filter(|&c| !c.is_whitespace() && !matches!(c, '_' | '-' | '.' | '/'))
        .flat_map(char::to_lowercase)
}
