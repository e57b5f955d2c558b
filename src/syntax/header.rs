//! The `N M T` that begins a case.

use std::ops::RangeInclusive;

use super::Span;
use super::chars::narrow;
use crate::maze::Limits;

/// Solutions read each number into a 32-bit `int`.
pub const MAX_NUMBER: u32 = i32::MAX as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Rows,
    Columns,
    Steps,
}

impl Field {
    pub const ALL: [Self; 3] = [Self::Rows, Self::Columns, Self::Steps];

    pub fn letter(self) -> char {
        ['N', 'M', 'T'][self as usize]
    }

    /// Its name under `[limits]` in maze.toml.
    pub fn key(self) -> &'static str {
        ["rows", "columns", "steps"][self as usize]
    }

    pub fn limit(self, limits: &Limits) -> &RangeInclusive<u32> {
        [&limits.rows, &limits.columns, &limits.steps][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        ["the number of rows", "the number of columns", "the second at which the door opens"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadNumber {
    Negative,
    Fractional,
    Overflowing,
    /// Begins like a number and is none, such as `5s`.
    Malformed,
}

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub span: Span,
    pub value: Result<u32, BadNumber>,
}

impl Number {
    /// `None` unless a digit follows the optional sign.
    pub(super) fn read(text: &str, span: Span) -> Option<Self> {
        if let &[digit @ b'0'..=b'9'] = &text.as_bytes()[span.range()] {
            return Some(Self { span, value: Ok(u32::from(digit - b'0')) }); // most numbers, so it is worth a short cut
        }
        let mut chars = text[span].chars().map(narrow).peekable();
        let is_negative = chars.next_if(|c| matches!(c, '+' | '-' | '−')).is_some_and(|sign| sign != '+');
        chars.peek().filter(|c| c.is_ascii_digit())?;
        let mut whole = 0_u32;
        while let Some(digit) = chars.next_if(char::is_ascii_digit) {
            whole = whole.saturating_mul(10).saturating_add(digit as u32 - '0' as u32);
        }
        let value = match chars.next() {
            Some('.') if chars.peek().is_some() && chars.all(|c| c.is_ascii_digit()) => Err(BadNumber::Fractional),
            Some(_) => Err(BadNumber::Malformed),
            None if is_negative => Err(BadNumber::Negative),
            None if whole > MAX_NUMBER => Err(BadNumber::Overflowing),
            None => Ok(whole),
        };
        Some(Self { span, value })
    }
}

/// At least one number.
#[derive(Clone, Debug)]
pub struct Header {
    numbers: [Number; 3],
    count: u8,
    /// The numbers after the third.
    pub extra: Option<Span>,
}

impl Header {
    pub(super) fn new(first: Number) -> Self {
        Self { numbers: [first; 3], count: 1, extra: None }
    }

    pub(super) fn push(&mut self, number: Number) {
        match self.numbers.get_mut(usize::from(self.count)) {
            Some(place) => (*place, self.count) = (number, self.count + 1),
            None => self.extra = Some(self.extra.unwrap_or(number.span).to(number.span)),
        }
    }

    /// N, M and T, as far as they are written.
    pub fn numbers(&self) -> &[Number] {
        &self.numbers[..usize::from(self.count)]
    }

    pub fn number(&self, field: Field) -> Option<&Number> {
        self.numbers().get(field as usize)
    }

    pub fn value(&self, field: Field) -> Option<u32> {
        self.number(field)?.value.ok()
    }

    pub fn span(&self) -> Span {
        self.numbers[0].span.to(self.extra.unwrap_or(self.numbers[usize::from(self.count) - 1].span))
    }

    pub fn is_terminator(&self) -> bool {
        self.extra.is_none() && Field::ALL.iter().all(|&field| self.value(field) == Some(0))
    }
}
