//! The `N M T` that begins a case.

use std::ops::RangeInclusive;

use super::chars::narrow;
use super::span::Span;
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
        match self {
            Self::Rows => 'N',
            Self::Columns => 'M',
            Self::Steps => 'T',
        }
    }

    /// Its name under `[limits]` in maze.toml.
    pub fn key(self) -> &'static str {
        match self {
            Self::Rows => "rows",
            Self::Columns => "columns",
            Self::Steps => "steps",
        }
    }

    pub fn limit(self, limits: &Limits) -> &RangeInclusive<u32> {
        match self {
            Self::Rows => &limits.rows,
            Self::Columns => &limits.columns,
            Self::Steps => &limits.steps,
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Rows => "the number of rows",
            Self::Columns => "the number of columns",
            Self::Steps => "the second at which the door opens",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberError {
    Negative,
    Fractional,
    Overflowing,
    /// Begins like a number and is none, such as `5s`.
    Malformed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub span: Span,
    pub value: Result<u32, NumberError>,
}

impl Number {
    /// `None` unless a digit follows the optional sign.
    pub(super) fn read(text: &str, span: Span) -> Option<Self> {
        // Most numbers are one digit, so they are worth a short cut.
        if let &[digit @ b'0'..=b'9'] = &text.as_bytes()[span.range()] {
            return Some(Self { span, value: Ok(u32::from(digit - b'0')) });
        }
        let mut chars = text[span].chars().map(narrow).peekable();
        let is_negative = chars.next_if(|c| matches!(c, '+' | '-' | '−')).is_some_and(|sign| sign != '+');
        if !chars.peek().is_some_and(char::is_ascii_digit) {
            return None;
        }
        let mut whole = 0_u32;
        while let Some(digit) = chars.next_if(char::is_ascii_digit) {
            whole = whole.saturating_mul(10).saturating_add(digit as u32 - '0' as u32);
        }
        let value = match chars.next() {
            Some('.') if chars.peek().is_some() && chars.all(|c| c.is_ascii_digit()) => Err(NumberError::Fractional),
            Some(_) => Err(NumberError::Malformed),
            None if is_negative => Err(NumberError::Negative),
            None if whole > MAX_NUMBER => Err(NumberError::Overflowing),
            None => Ok(whole),
        };
        Some(Self { span, value })
    }
}

/// At least one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    pub(super) fn of(numbers: [Number; 3]) -> Self {
        Self { numbers, count: 3, extra: None }
    }

    pub(super) fn push(&mut self, number: Number) {
        if let Some(place) = self.numbers.get_mut(usize::from(self.count)) {
            *place = number;
            self.count += 1;
        } else {
            self.extra = Some(self.extra.unwrap_or(number.span).to(number.span));
        }
    }

    pub(super) fn with_spans(self, moved: impl Fn(Span) -> Span) -> Self {
        let numbers = self.numbers.map(|number| Number { span: moved(number.span), ..number });
        Self { numbers, extra: self.extra.map(moved), ..self }
    }

    /// N, M and T, as far as they are written.
    pub fn numbers(&self) -> &[Number] {
        &self.numbers[..usize::from(self.count)]
    }

    pub fn number(&self, field: Field) -> Option<Number> {
        self.numbers().get(field as usize).copied()
    }

    pub fn value(&self, field: Field) -> Option<u32> {
        self.number(field)?.value.ok()
    }

    pub fn span(&self) -> Span {
        let last = self.numbers[usize::from(self.count) - 1];
        self.numbers[0].span.to(self.extra.unwrap_or(last.span))
    }

    pub fn is_terminator(&self) -> bool {
        self.extra.is_none() && Field::ALL.iter().all(|&field| self.value(field) == Some(0))
    }
}
