//! The file is UTF-16. Either the disk says so, or the text holds the NULs that UTF-16 leaves when read as UTF-8.

use super::{Description, File, Report, Site, Violation};
use crate::lint::edit::Fix;
use crate::lint::format;
use crate::lint::layout::LayoutIssue;
use crate::maze::Limits;
use crate::syntax::{Bom, Span};

const FIX: &str = "Remove the NUL bytes";

pub struct Utf16 {
    has_nuls: bool,
}

impl Violation for Utf16 {
    fn check_file(file: &File, report: &mut Report) {
        if file.inputs.bom == Some(Bom::Utf16) || file.document.has_nuls {
            report.add(Span::at(0), Self { has_nuls: file.document.has_nuls });
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        Description::new(if site.document.is_binary() {
            "This file contains zero (NUL) bytes, which solutions cannot read. If it is UTF-16, save it as UTF-8. \
             If not, remove them."
        } else {
            "This file is UTF-16, which solutions cannot read. Save it as UTF-8, or run `maze-lsp fmt`."
        })
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        let edits = format::edits(site.document, &Limits::default(), |issue| issue == LayoutIssue::Utf16);
        vec![Fix::new(FIX, edits.unwrap_or_default())]
    }

    fn whole_file_fix(&self) -> Option<&'static str> {
        self.has_nuls.then_some(FIX)
    }
}
