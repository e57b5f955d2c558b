//! Unknown cells, and a start or a door that is missing or repeated.

use super::{Description, Report, Site, Violation, repair};
use crate::lint::edit::{Edit, Fix};
use crate::lint::write::set_cells;
use crate::maze::{Limits, Tile};
use crate::syntax::{Case, Flaw, Span, Symbol};
use crate::text::quoted;

pub struct UnknownCell {
    written: char,
    count: u32,
    likely: Tile,
}

impl Violation for UnknownCell {
    fn check_flaw(_: &Case, flaw: Flaw, report: &mut Report) {
        if let Flaw::UnknownCell { first, count, likely } = flaw {
            report.add(first.span, Self { written: first.written, count, likely });
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        let times = if self.count == 1 { String::new() } else { format!(" ({} times)", self.count) };
        Description::new(format!(
            "Expected `S`, `D`, `X` or `.`, found {}{times}. Did you mean {}?",
            quoted(&site.text()[site.span]),
            tile_name(self.likely)
        ))
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        let every = if self.count == 1 { "" } else { "every " };
        let replace_with = |tile| {
            let title = format!("Replace {every}{} with {}", quoted(&site.text()[site.span]), tile_name(tile));
            let change = |_, symbol: Symbol| (symbol.written == self.written).then_some(tile);
            Fix::new(title, set_cells(site.text(), site.case(), change))
        };
        let others = [Tile::Wall, Tile::Open].into_iter().filter(|&tile| tile != self.likely);
        [self.likely].into_iter().chain(others).map(replace_with).collect()
    }
}

pub struct MissingStart;

impl Violation for MissingStart {
    fn check_flaw(case: &Case, flaw: Flaw, report: &mut Report) {
        if flaw == Flaw::Missing(Tile::Start) {
            report.add(case.title(), Self);
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        Description::new(if repair::missing_ends(site.text(), site.case()).contains(&Tile::Door) {
            "This grid has no start and no door. Put an `S` and a `D` on it."
        } else {
            "This grid has no start. Put an `S` where the dog begins."
        })
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        place_start_and_door(site)
    }
}

pub struct MissingDoor;

impl Violation for MissingDoor {
    fn check_flaw(case: &Case, flaw: Flaw, report: &mut Report) {
        if flaw == Flaw::Missing(Tile::Door) {
            report.add(case.title(), Self);
        }
    }

    fn describe(&self, _: Site, _: &Limits) -> Description {
        Description::new("This grid has no door. Put a `D` where the dog must arrive.")
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        place_start_and_door(site)
    }
}

pub struct ExtraStart;

impl Violation for ExtraStart {
    fn check_flaw(_: &Case, flaw: Flaw, report: &mut Report) {
        if let Flaw::Repeated { tile: Tile::Start, second } = flaw {
            report.add(second, Self);
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        describe_repeated(site, Tile::Start)
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        keep_one(site, Tile::Start)
    }
}

pub struct ExtraDoor;

impl Violation for ExtraDoor {
    fn check_flaw(_: &Case, flaw: Flaw, report: &mut Report) {
        if let Flaw::Repeated { tile: Tile::Door, second } = flaw {
            report.add(second, Self);
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        describe_repeated(site, Tile::Door)
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        keep_one(site, Tile::Door)
    }
}

fn tile_name(tile: Tile) -> &'static str {
    match tile {
        Tile::Open => "a free cell, `.`",
        Tile::Wall => "a wall, `X`",
        Tile::Start => "the start, `S`",
        Tile::Door => "the door, `D`",
    }
}

/// Puts S on the first open cell and D on the last, or on walls where too few are open.
fn place_start_and_door(site: Site) -> Vec<Fix> {
    let text = site.text();
    let case = site.case();
    let missing = repair::missing_ends(text, case);
    let indices_of = |tile| case.symbols(text).enumerate().filter(move |(_, symbol)| symbol.tile() == Some(tile));
    let mut free: Vec<usize> = indices_of(Tile::Open).map(|(index, _)| index).collect();
    if free.len() < missing.len() {
        free.extend(indices_of(Tile::Wall).map(|(index, _)| index));
    }
    if free.len() < missing.len() {
        return Vec::new();
    }
    let width = case.row(0).width;
    let place = |end| if end == Tile::Start { free[0] } else { free[free.len() - 1] };
    let edits = set_cells(text, case, |cell, _| {
        let index = (cell.row * width + cell.column) as usize;
        missing.iter().copied().find(|&end| place(end) == index)
    });
    let names: Vec<String> = missing.iter().map(|end| end.symbol().to_string()).collect();
    vec![Fix::new(format!("Place {}", names.join(" and ")), edits)]
}

fn places_of(site: Site, tile: Tile) -> Vec<Span> {
    let symbols = site.case().symbols(site.text());
    symbols.filter(|symbol| symbol.tile() == Some(tile)).map(|symbol| symbol.span).collect()
}

fn describe_repeated(site: Site, end: Tile) -> Description {
    let places = places_of(site, end);
    Description::new(format!("Expected one `{}`, found {}. Keep only one.", end.symbol(), places.len()))
        .related(places[0], format!("the first `{}`", end.symbol()))
}

fn keep_one(site: Site, end: Tile) -> Vec<Fix> {
    let places = places_of(site, end);
    let mut fixes = Vec::new();
    // Two S and no D, or the reverse, is most likely one typo.
    if places.len() == 2
        && let Some(&other) = repair::missing_ends(site.text(), site.case()).first()
    {
        fixes.push(Fix::new(format!("Make this {}", tile_name(other)), [Edit::replace(site.span, other.symbol())]));
    }
    for (kept, which) in [(site.span, "this"), (places[0], "the first")] {
        let others = places.iter().filter(|&&place| place != kept);
        let edits = others.map(|&place| Edit::replace(place, Tile::Open.symbol()));
        fixes.push(Fix::new(format!("Keep only {which} {}", end.symbol()), edits));
    }
    fixes
}
