//! The names of the diagnostics. A code never changes once it is released.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Hint => "hint",
        }
    }
}

/// What a rule's findings mean for the file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Weight {
    /// Something gets no verdict, so the rule cannot be turned off.
    Fatal,
    Error,
    Warning,
}

macro_rules! rules {
    ($($weight:ident: $($name:ident $code:literal),+;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule { $($($name,)+)+ }

        impl Rule {
            pub const ALL: &[Self] = &[$($(Self::$name,)+)+];

            pub fn code(self) -> &'static str {
                match self { $($(Self::$name => $code,)+)+ }
            }

            fn weight(self) -> Weight {
                match self { $($(Self::$name)|+ => Weight::$weight,)+ }
            }
        }
    };
}

rules! {
    Fatal:
        MissingHeader "missing-header",
        MissingNumber "missing-number",
        ExtraNumber "extra-number",
        BadNumber "bad-number",
        ZeroSize "zero-size",
        GridTooLarge "grid-too-large",
        SwappedSize "swapped-size",
        WrongSize "wrong-size",
        MissingRows "missing-rows",
        ExtraRow "extra-row",
        RowWidth "row-width",
        UnknownCell "unknown-cell",
        MissingStart "missing-start",
        MissingDoor "missing-door",
        ExtraStart "extra-start",
        ExtraDoor "extra-door",
        UnreadableFile "unreadable-file",
        BadSetting "bad-setting",
        TooManyDiagnostics "too-many-diagnostics";
    Error:
        WrongExpectedAnswer "wrong-expected-answer",
        AnswerCount "answer-count",
        WrongSolution "wrong-solution";
    Warning:
        ByteOrderMark "byte-order-mark",
        Utf16 "utf-16",
        LineEnding "line-ending",
        FinalNewline "final-newline",
        BlankLine "blank-line",
        Indentation "indentation",
        TrailingSpace "trailing-space",
        HeaderSpacing "header-spacing",
        SpacedCells "spaced-cells",
        JoinedLines "joined-lines",
        SplitHeader "split-header",
        HtmlBreak "html-break",
        LinePrefix "line-prefix",
        LowerCase "lower-case",
        FullWidth "full-width",
        Ellipsis "ellipsis",
        PaddedNumber "padded-number",
        StrayText "stray-text",
        MissingTerminator "missing-terminator",
        AfterTerminator "after-terminator",
        OutsideLimits "outside-limits",
        ZeroSteps "zero-steps",
        DuplicateCase "duplicate-case",
        WrongWrittenAnswer "wrong-written-answer",
        UncheckedAnswer "unchecked-answer";
}

impl Rule {
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.code() == code)
    }

    pub fn default_severity(self) -> Severity {
        if self.weight() == Weight::Warning { Severity::Warning } else { Severity::Error }
    }

    /// Whether it means that one of the product's own limits is passed.
    pub fn is_refusal(self) -> bool {
        matches!(self, Self::GridTooLarge | Self::UnreadableFile)
    }

    pub fn can_be_off(self) -> bool {
        self.weight() != Weight::Fatal
    }
}
