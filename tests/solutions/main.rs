//! Solutions to the puzzle, nearly all wrong. They share no code with the product, and build with plain `rustc`.
//!
//! `solutions NAME [VARIANT...]` reads the judge's input, and answers it again in each variant (0 by default),
//! with an empty line after each of several.
//! `solutions unlisted` names those that the audit does not know.

mod input;
mod listed;
mod unlisted;
mod unruly;
mod variant;

use variant::Variant;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (name, numbers) = arguments.split_first().expect("the name of a solution");
    if name == "unlisted" {
        return unlisted::ALL.iter().for_each(|(name, _)| println!("{name}"));
    } else if unruly::run(name) {
        return;
    }
    let cases = input::read();
    let numbers: Vec<usize> = numbers.iter().map(|number| number.parse().expect("a variant's number")).collect();
    let is_many = numbers.len() > 1;
    for variant in if numbers.is_empty() { vec![0] } else { numbers }.into_iter().map(Variant::new) {
        match unlisted::ALL.iter().find(|(known, _)| known == name) {
            Some((_, rules)) => unlisted::run(rules, variant, &cases),
            None => listed::run(name, variant, &cases),
        }
        if is_many {
            println!();
        }
    }
}
