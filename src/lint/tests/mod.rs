//! What must hold for any text. `ROUNDS=1000000` runs them for longer.

mod rules;
pub mod texts;

use fastrand::Rng;

use super::*;
use crate::maze::Maze;
use crate::syntax::{Case, Flaw, Span, is_line_end, is_space};
use crate::text::quoted;

/// Runs a property on seeded inputs. It returns what is wrong, and the shortest complaints are shown.
fn for_seeds(mut property: impl FnMut(&mut Rng) -> Result<(), String>) {
    let rounds = std::env::var("ROUNDS").map_or(4_000, |rounds| rounds.parse().unwrap());
    let mut failures: Vec<String> = (0..rounds).filter_map(|seed| property(&mut Rng::with_seed(seed)).err()).collect();
    failures.sort_by_key(String::len);
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures[..failures.len().min(20)].join("\n"));
}

macro_rules! ensure {
    ($condition:expr, $($complaint:tt)+) => {
        if !$condition {
            return Err(format!($($complaint)+));
        }
    };
}

fn any_text(rng: &mut Rng) -> String {
    if rng.bool() { texts::plausible(rng) } else { texts::senseless(rng) }
}

fn parse(text: &str) -> Document {
    Document::parse(text.into())
}

fn findings(document: &Document) -> Vec<Finding> {
    check(document, &Limits::default())
}

fn of_rule(document: &Document, rule: Rule) -> Vec<Finding> {
    findings(document).into_iter().filter(|finding| finding.rule() == rule).collect()
}

/// The text of each place where a rule is broken.
pub fn marked(rule: Rule, text: &str) -> Vec<&str> {
    of_rule(&parse(text), rule).iter().map(|finding| &text[finding.span]).collect()
}

/// The text after each fix of a rule.
pub fn fixed(rule: Rule, text: &str) -> Vec<String> {
    let document = parse(text);
    let fixes = of_rule(&document, rule).into_iter().flat_map(|finding| finding.fixes(&document));
    fixes.map(|fix| apply(text, &fix.edits)).collect()
}

fn is_layout(rule: Rule) -> bool {
    (Rule::ByteOrderMark..=Rule::PaddedNumber).contains(&rule)
}

fn mazes(document: &Document) -> Vec<Option<Maze>> {
    document.cases().iter().map(|case| case.maze().cloned()).collect()
}

/// An editor has no position inside a character or a CRLF.
fn is_place(text: &str, offset: usize) -> bool {
    text.is_char_boundary(offset) && !(text[..offset].ends_with('\r') && text[offset..].starts_with('\n'))
}

fn are_in_order(text: &str, spans: impl IntoIterator<Item = Span>) -> bool {
    let offsets: Vec<usize> = spans.into_iter().flat_map(|span| [span.start(), span.end()]).collect();
    offsets.is_sorted() && offsets.iter().all(|&offset| is_place(text, offset))
}

fn format_all(document: &Document) -> Option<Vec<Edit>> {
    format_edits(document, &Limits::default(), |_| true)
}

fn formatted(document: &Document) -> Option<String> {
    format_all(document).map(|edits| apply(&document.text, &edits))
}

/// After the fix that removes stray text, if it is offered.
fn without_stray_text(document: Document) -> Document {
    let is_about_notes = |it: &Finding| matches!(it.rule(), Rule::StrayText | Rule::AfterTerminator);
    match findings(&document).into_iter().find(is_about_notes) {
        Some(finding) => parse(&apply(&document.text, &finding.fixes(&document)[0].edits)),
        None => document,
    }
}

#[test]
fn files_with_notes_become_clean_once_the_stray_text_is_removed() {
    let read = |name: &str| crate::workspace::read(format!("tests/data/as-typed/{name}.maze").as_ref()).unwrap().text;
    for name in
        ["answers-in-comments", "bare-answers", "code-fence", "gbk-title", "note-after-header", "title-and-answers"]
    {
        let document = parse(&read(&format!("clear-{name}")));
        assert_eq!(formatted(&without_stray_text(document)), Some(read("clean")), "{name}");
    }
}

#[test]
fn every_span_and_edit_is_inside_the_text_and_in_order() {
    for_seeds(|rng| {
        let text = &any_text(rng);
        let document = parse(text);
        ensure!(are_in_order(text, document.entries.iter().map(|case| case.span)), "cases of {text:?}");
        ensure!(are_in_order(text, document.notes.iter().copied()), "notes of {text:?}");
        for finding in findings(&document) {
            let Description { message, related } = finding.describe(&document, &Limits::default());
            let spans = [finding.span, related.unwrap_or_default().0];
            ensure!(spans.iter().all(|&span| are_in_order(text, [span])), "{message} in {text:?}");
            ensure!(!message.contains(char::is_control), "{message:?}");
            for Fix { title, edits } in finding.fixes(&document) {
                ensure!(are_in_order(text, edits.iter().map(|edit| edit.span)), "{title} in {text:?}");
            }
        }
        let edits = format_all(&document).unwrap_or_default();
        ensure!(are_in_order(text, edits.iter().map(|edit| edit.span)), "formatting {text:?}");
        Ok(())
    });
}

#[test]
fn clear_text_is_read_as_meant_and_becomes_exact() {
    for_seeds(|rng| {
        let meant = texts::mazes(rng);
        let text = texts::clear(rng, &meant);
        let document = parse(&text);
        ensure!(mazes(&document).into_iter().eq(meant.iter().cloned().map(Some)), "misread {text:?}");
        let result = formatted(&without_stray_text(document));
        ensure!(result == Some(texts::exact(&meant)), "{text:?} became {result:?}");
        Ok(())
    });
}

#[test]
fn formatting_is_idempotent_and_keeps_verdicts_and_unknown_text() {
    // All but the characters that data and its wrappings are made of.
    let unknown = |text: &str| text.replace("<br>", "").replace(|c: char| !"#EéNO答案trickyab`".contains(c), "");
    for_seeds(|rng| {
        let text = any_text(rng);
        let before = parse(&text);
        let Some(result) = formatted(&before) else { return Ok(()) };
        let after = parse(&result);
        ensure!(
            into_formatted(parse(&text), &Limits::default()).is_some_and(|it| it.document.text == result),
            "two results for {text:?}"
        );
        ensure!(mazes(&before) == mazes(&after), "a verdict changed: {text:?} to {result:?}");
        ensure!(format_all(&after) == Some(vec![]), "not idempotent: {text:?} to {result:?}");
        let kept = |text| if before.is_wrapped { unknown(text).replace('#', "") } else { unknown(text) };
        ensure!(kept(&text) == kept(&result), "text was lost: {text:?} to {result:?}");
        Ok(())
    });
}

#[test]
fn dropping_notes_leaves_exactly_the_cases() {
    for_seeds(|rng| {
        let meant = texts::mazes(rng);
        let text = texts::clear(rng, &meant);
        let result = without_notes(parse(&text), &Limits::default()).map(|it| it.document.text);
        ensure!(result == Some(texts::exact(&meant)), "{text:?} became {result:?}");
        let text = any_text(rng);
        if let Some(after) = without_notes(parse(&text), &Limits::default()) {
            ensure!(mazes(&after.document) == mazes(&parse(&text)), "a case changed in {text:?}");
        }
        Ok(())
    });
}

#[test]
fn a_file_with_one_typo_can_be_formatted() {
    for_seeds(|rng| {
        let text = texts::exact(&texts::mazes(rng));
        let text = texts::typo(rng, &text);
        ensure!(formatted(&parse(&text)).is_some(), "{text:?}");
        Ok(())
    });
}

#[test]
fn every_fix_removes_its_diagnostic() {
    for_seeds(|rng| {
        let text = texts::plausible(rng);
        let before = parse(&text);
        for finding in findings(&before) {
            let rule = finding.rule();
            for Fix { title, edits } in finding.fixes(&before) {
                let result = apply(&text, &edits);
                let after = parse(&result);
                // A repair may bring to light another mistake of the same kind, but not at the same place.
                let earlier = edits.iter().filter(|edit| edit.span.start() < finding.span.start());
                let place = earlier.fold(finding.span.start(), |at, edit| {
                    at + edit.text.len() - (edit.span.end().min(finding.span.start()) - edit.span.start())
                });
                let left = of_rule(&after, rule);
                let is_gone =
                    left.len() < of_rule(&before, rule).len() || left.iter().all(|it| it.span.start() != place);
                ensure!(is_gone, "{rule:?}, {title}: {text:?} to {result:?}");
                let is_once_a_file = is_layout(rule);
                ensure!(!is_once_a_file || left.is_empty(), "{rule:?}, {title}: {text:?} to {result:?}");
                if is_layout(rule) || rule == Rule::StrayText {
                    let valid = |document| mazes(document).into_iter().flatten().collect::<Vec<_>>();
                    ensure!(valid(&before) == valid(&after), "a verdict changed, {title}: {text:?} to {result:?}");
                }
            }
        }
        Ok(())
    });
}

#[test]
fn appended_cases_come_last_and_change_no_other() {
    for_seeds(|rng| {
        let meant = texts::mazes(rng);
        let new = texts::maze(rng);
        let text = texts::clear(rng, &meant);
        let result =
            apply(&text, &write::add_cases(&parse(&text), &Limits::default(), std::slice::from_ref(&new)).unwrap());
        ensure!(mazes(&parse(&result)).into_iter().eq(meant.into_iter().chain([new]).map(Some)), "{result:?}");
        Ok(())
    });
}

#[test]
fn fixes_and_added_cases_use_the_line_ends_of_the_file() {
    let has_lone_lf = |text: &str| text.replace("\r\n", "").contains('\n');
    for_seeds(|rng| {
        let text = texts::exact(&texts::mazes(rng));
        let text = texts::typo(rng, &text).replace('\r', "").replace('\n', "\r\n");
        let document = parse(&text);
        let fixes = findings(&document).into_iter().flat_map(|finding| finding.fixes(&document)).map(|fix| fix.edits);
        let added = write::add_cases(&document, &Limits::default(), &[texts::maze(rng)]);
        let formatting = format_edits(&document, &Limits::default(), |rule| rule != Rule::LineEnding);
        for edits in fixes.chain(added).chain(formatting) {
            let result = apply(&text, &edits);
            ensure!(!(result.contains('\r') && has_lone_lf(&result)), "{text:?} became {result:?}");
        }
        Ok(())
    });
}

#[test]
fn typing_a_case_never_changes_its_neighbours_and_shows_one_error_at_most() {
    for_seeds(|rng| {
        let [above, typed, below] = [(); 3].map(|()| texts::maze(rng));
        let typed = typed.to_string();
        for len in 0..=typed.len() {
            let text = format!("{above}{}\n{below}0 0 0\n", &typed[..len]);
            let document = parse(&text);
            let found = mazes(&document);
            ensure!(found[0].as_ref() == Some(&above) && found[found.len() - 1].as_ref() == Some(&below), "{text:?}");
            let flaws: Vec<_> = document.cases().iter().flat_map(Case::flaws).collect();
            let is_calm = matches!(flaws[..], [] | [Flaw::MissingNumber | Flaw::MissingRows | Flaw::RowWidth(_)]);
            ensure!(is_calm, "{flaws:?} in {text:?}");
        }
        Ok(())
    });
}

#[test]
fn after_any_edits_the_document_is_what_a_fresh_read_gives() {
    let mut partial_reads = 0;
    for_seeds(|rng| {
        let pieces =
            (0..rng.u8(1..6)).map(|_| if rng.u8(..3) == 0 { any_text(rng) } else { texts::maze(rng).to_string() });
        let mut document = Document::parse(pieces.collect());
        for _ in 0..5 {
            let text = texts::edit(rng, &document.text);
            let edited = document.clone().edited(text.clone());
            ensure!(edited.document == parse(&text), "{:?} to {text:?}", document.text);
            let old = mazes(&document);
            let new = mazes(&edited.document);
            let keeps_start = new.starts_with(&old[..edited.same_before]);
            let keeps_end = new[edited.same_before..].ends_with(&old[old.len() - edited.same_after..]);
            ensure!(keeps_start && keeps_end, "the unchanged cases, {:?} to {text:?}", document.text);
            partial_reads += usize::from(edited.same_before + edited.same_after > 0);
            document = edited.document;
        }
        Ok(())
    });
    assert!(partial_reads > 1_000, "only {partial_reads} edits were read in part");
}

#[test]
fn an_unfinished_end_is_one_finding() {
    for end in ["0", "0 0", "0 0 1", "0 0 0 0", "2 2 3", "2 2 3\nS", "2 2 3\nS.\n."] {
        assert_eq!(findings(&parse(&format!("2 2 1\nSD\n..\n{end}"))).len(), 1, "{end:?}");
    }
}

#[test]
fn a_terminator_with_a_typo_gets_no_second_one() {
    for text in ["2 2 1\nSD\n..\n0 0\n", "2 2 1\nSD\n..\n0 0 1\n"] {
        assert_eq!(formatted(&parse(text)).unwrap(), text);
    }
}

#[test]
fn an_empty_file_has_no_findings() {
    for_seeds(|rng| {
        let text = texts::senseless(rng).replace(|c| !is_space(c) && !is_line_end(c), "");
        ensure!(findings(&parse(&text)).is_empty(), "{text:?}");
        Ok(())
    });
}

#[test]
fn quoted_text_stays_text() {
    assert_eq!(quoted("a\u{1b}[2J\n"), r"`a\u{1b}[2J\n`");
    assert_eq!(quoted("a `b`"), "`` a `b` ``");
    assert_eq!(quoted(&"é".repeat(99)), format!("`{}…`", "é".repeat(30)));
}

#[test]
fn the_manual_has_a_section_for_each_rule() {
    let headings = include_str!("../../../docs/diagnostics.md").lines().filter_map(|line| line.strip_prefix("## "));
    let mut documented: Vec<_> = headings.collect();
    let mut codes: Vec<_> = Rule::ALL.iter().map(|rule| rule.code()).collect();
    documented.sort_unstable();
    codes.sort_unstable();
    assert_eq!(documented, codes);
}
