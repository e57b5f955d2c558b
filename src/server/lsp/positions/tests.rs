use super::*;
use crate::lint::apply;

const ENCODINGS: [Encoding; 3] = [Encoding::Utf8, Encoding::Utf16, Encoding::Utf32];

fn applied(mut text: Text, edits: Vec<TextEdit>) -> String {
    for TextEdit { range, new_text } in edits.into_iter().rev() {
        text.apply(&TextDocumentContentChangeEvent { range: Some(range), range_length: None, text: new_text });
    }
    text.contents()
}

#[test]
fn every_offset_survives_the_round_trip() {
    let source = "a🐕é\r\n\r\u{2028}\u{c}x\n\n狗";
    for text in ENCODINGS.map(|encoding| Text::new(source, encoding)) {
        for offset in (0..=source.len()).filter(|&at| source.is_char_boundary(at) && at != 8) {
            assert_eq!(text.offset(text.position(offset)), offset);
        }
        assert_eq!(text.position(source.len()).line, 4, "only CR, LF and CRLF end a line");
    }
}

#[test]
fn a_position_inside_a_character_is_its_start() {
    assert_eq!(Text::new("a🐕", Encoding::Utf8).offset(Position::new(0, 3)), 1);
    assert_eq!(Text::new("a🐕", Encoding::Utf16).offset(Position::new(0, 2)), 1);
}

#[test]
fn an_edit_may_part_cr_from_lf() {
    let (source, edits) = ("a\r\nb\r\n", [Edit::replace(Span::new(1, 2), ""), Edit::replace(Span::new(5, 6), "c")]);
    let text = Text::new(source, Encoding::Utf16);
    assert_eq!(applied(text.clone(), text.edits(source, &edits)), apply(source, &edits));
}

#[test]
fn an_addition_at_the_end_begins_on_the_last_line() {
    for source in ["ab\n", "ab\r\n"] {
        let (text, edits) = (Text::new(source, Encoding::Utf16), [Edit::insert(source.len(), "c\n")]);
        assert_eq!(text.edits(source, &edits)[0].range.start, Position::new(0, 2));
        assert_eq!(applied(text.clone(), text.edits(source, &edits)), apply(source, &edits));
    }
}

#[test]
fn many_edits_are_joined_except_across_a_stand_in_character() {
    let source = format!("{0}?{0}", "a ".repeat(MANY_EDITS));
    let edits: Vec<Edit> = source.match_indices(' ').map(|(at, _)| Edit::replace(Span::new(at, at + 1), "")).collect();
    let text = Text::new(&source, Encoding::Utf8);
    let joined = text.edits(&source, &edits);
    assert_eq!(joined.len(), 2);
    assert_eq!(applied(text, joined), source.replace(' ', ""));
}
