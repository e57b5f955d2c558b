//! The rules on layout. One walk, `lint::layout`, finds the places of them all, and the text that belongs there.
//!
//! Each rule is reported once per file, at its first place, and its fix corrects every place.

use rustc_hash::FxHashMap;

use super::{Description, File, Report, Rule, Site, Violation};
use crate::lint::edit::Fix;
use crate::lint::format;
use crate::lint::layout::{self, LayoutIssue};
use crate::maze::Limits;
use crate::syntax::{Bom, Document, Span};

/// Makes a rule for each kind of layout issue, from its message and the title of its fix.
macro_rules! layout_rules {
    ($($name:ident: $found:literal, $fix:literal;)+) => {
        $(
            pub struct $name {
                count: usize,
            }

            impl Violation for $name {
                fn check_file(file: &File, report: &mut Report) {
                    if let Some(Places { first, count }) = places(file, LayoutIssue::$name) {
                        report.add(first, Self { count });
                    }
                }

                fn describe(&self, _: Site, _: &Limits) -> Description {
                    describe($found, self.count, $fix)
                }

                fn fixes(&self, site: Site) -> Vec<Fix> {
                    vec![fix(site.document, LayoutIssue::$name, $fix)]
                }

                fn whole_file_fix(&self) -> Option<&'static str> {
                    Some($fix)
                }
            }
        )+

        impl Rule {
            /// Whether the formatter fixes what it reports.
            pub fn is_about_format(self) -> bool {
                matches!(self, $(Self::$name)|+ | Self::Utf16 | Self::MissingTerminator | Self::ExtraTerminator)
            }
        }

        /// The rule that reports a layout issue.
        pub fn rule_for(issue: LayoutIssue) -> Rule {
            match issue {
                $(LayoutIssue::$name => Rule::$name,)+
                LayoutIssue::Utf16 => Rule::Utf16,
                LayoutIssue::MissingTerminator => Rule::MissingTerminator,
                LayoutIssue::ExtraTerminator => Rule::ExtraTerminator,
            }
        }
    };
}

layout_rules! {
    ByteOrderMark: "The file begins with a hidden byte order mark, so solutions cannot read the first number", "Remove the mark";
    LineEnding: "Lines end in CRLF (as on Windows) or CR, but the judge uses LF", "Use LF line ends";
    FinalNewline: "The last line has no line end", "Add a line end";
    BlankLine: "A blank line can break solutions that read one character at a time", "Remove blank lines";
    Indentation: "A solution may read the spaces at the start of a line as cells", "Remove the indentation";
    TrailingSpace: "A solution may read a space at the end of a line as a cell", "Remove spaces at line ends";
    HeaderSpacing: "Expected one plain space between numbers", "Use single spaces in headers";
    SpacedCells: "Expected no space between cells", "Remove the spaces between cells";
    JoinedLines: "Expected a line end here", "Put each header and row on its own line";
    SplitHeader: "Expected N, M and T on one line", "Join each header's numbers";
    HtmlBreak: "`<br>` is left over from a web page", "Use real line ends";
    LinePrefix: "The data is inside a comment or a quotation", "Remove the marks around it";
    LowerCase: "Solutions know only upper-case `S`, `D` and `X`", "Use upper case";
    FullWidth: "Solutions cannot read full-width (wide) characters", "Use ASCII characters";
    Ellipsis: "`…` is one character, but solutions need three dots", "Use three dots";
    PaddedNumber: "Expected no `0` or `+` in front of a number", "Write plain numbers";
}

#[derive(Clone, Copy)]
struct Places {
    first: Span,
    count: usize,
}

/// Where a file has each kind of layout issue.
pub struct LayoutIssues(FxHashMap<LayoutIssue, Places>);

impl LayoutIssues {
    pub fn of(document: &Document) -> Self {
        let mut kinds = FxHashMap::default();
        layout::visit(document, |issue, span, _| {
            let is_space = matches!(issue, LayoutIssue::BlankLine | LayoutIssue::TrailingSpace);
            if !(is_space && is_being_typed(document, span)) {
                kinds.entry(issue).or_insert(Places { first: span, count: 0 }).count += 1;
            }
        });
        if let Some(unfinished) = document.unfinished_end() {
            kinds.retain(|_, places| places.first.start() < unfinished.span.start());
        }
        Self(kinds)
    }
}

/// Whether a space or a blank line directly follows an unfinished case, so that its author is about to type there.
fn is_being_typed(document: &Document, span: Span) -> bool {
    // The longest is a space and then CRLF. Comparing lengths first keeps a file of blank lines quick.
    const LONGEST_GAP: usize = " \r\n".len();
    let cases_above = document.cases().partition_point(|case| case.span.end() <= span.start());
    let Some(case) = document.cases()[..cases_above].last() else { return false };
    let gap = &document.text[case.span.until(span)];
    gap.len() <= LONGEST_GAP && gap.trim().is_empty() && case.is_unfinished()
}

fn places(file: &File, issue: LayoutIssue) -> Option<Places> {
    let in_text = file.layout_issues.0.get(&issue).copied();
    // An editor leaves the mark out of the text, so only the file on disk shows it.
    if in_text.is_none() && issue == LayoutIssue::ByteOrderMark && file.inputs.bom == Some(Bom::Utf8) {
        return Some(Places { first: Span::at(0), count: 1 });
    }
    in_text
}

fn describe(found: &str, count: usize, fix: &str) -> Description {
    let places = if count == 1 { String::new() } else { format!(" ({count} places)") };
    Description::new(format!("{found}{places}. {fix}, or format the file."))
}

fn fix(document: &Document, issue: LayoutIssue, title: &str) -> Fix {
    // Cases that are only partly inside a comment are read differently, so there all layout is fixed at once.
    let changes_lines = matches!(issue, LayoutIssue::LinePrefix | LayoutIssue::JoinedLines | LayoutIssue::HtmlBreak);
    let alone = if document.is_wrapped && changes_lines { None } else { format::edits_of_kind(document, issue) };
    let all_layout = || format::edits(document, &Limits::default(), |other| other != LayoutIssue::MissingTerminator);
    Fix::new(title, alone.or_else(all_layout).unwrap_or_default())
}
