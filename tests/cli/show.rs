//! The drawings of `show`, in characters and as SVG.

use expect_test::expect;

use crate::project::{Project, source};

fn tour() -> Project {
    Project::new().with("a.maze", source("examples/tour.maze"))
}

#[test]
fn a_no_is_shown_with_its_drawing_its_legend_and_what_pruning_saves() {
    let project = Project::new().with("a.maze", "2 4 6\nS.X.\n.D..\n3 3 4\nS.D\n.X.\n...\n0 0 0\n");
    expect![[r#"
        Case 1: NO
          T is too long: 6 steps need 7 cells, but paths from S to D can use only 4.
            S ● X ○
            ● D ○ ○
            ● the 4 usable cells, with S and D; ○ dead cells, which no path from S to D can use.
          Parity passes: T − Manhattan distance = 6 − 2 = 4, even.
          Shortest path: 2 steps. Feasible T (gives YES): 2.
          Cells entered: 5 by a plain search, 5 with the parity, distance and count prunes.

        Case 2: NO
          T falls in a gap: there are paths of 2 and of 6 steps, and none between.
            S → D   S · D
            · X ·   ↓ X ↑
            · · ·   → → ↑
            Left: the nearest shorter path (2 steps), not an escape; right: the nearest longer path (6 steps), not an escape.
          Parity passes: T − Manhattan distance = 4 − 2 = 2, even. But parity alone is not enough.
          Shortest path: 2 steps. Feasible T (gives YES): 2, (gap), 6.
          Cells entered: 7 by a plain search, 5 with the parity, distance and count prunes.
    "#]]
    .assert_eq(&project.run("show a.maze").stdout);
}

#[test]
fn the_svg_is_one_document_that_needs_nothing_else() {
    let run = tour().run("show --format svg a.maze");
    let svg = run.stdout;
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    assert!(svg.starts_with("<svg xmlns=\"http://www.w3.org/2000/svg\"") && svg.ends_with("</svg>\n"));
    assert_eq!([svg.matches("<svg").count(), svg.matches(">Case ").count()], [1, 9]);
    assert_eq!(svg.matches("<g ").count(), svg.matches("</g>").count());
    assert!(["href", "url(", "<script", "<style", "&"].iter().all(|outside| !svg.contains(outside)));
}

#[test]
fn an_escape_is_solid_with_its_seconds_and_any_other_path_is_dashed() {
    let escape = tour().run("show --format svg --case 3 a.maze").stdout;
    assert!((1..6).all(|second| escape.contains(&format!(">{second}</text>"))) && !escape.contains("dasharray"));
    let too_short = tour().run("show --format svg --case 5 a.maze").stdout;
    assert!(too_short.contains("dasharray") && too_short.contains("not an escape") && !too_short.contains(">1</text>"));
}

#[test]
fn a_broken_case_or_an_empty_file_still_gives_an_svg() {
    let project = Project::new().with("a.maze", "2 2 2\nS<\n&D\n").with("empty.maze", "");
    let run = project.run("show --format svg a.maze");
    assert!(run.code == 1 && run.stdout.contains("Case 1: INVALID") && !run.stdout.contains('&'), "{}", run.stdout);
    assert!(project.run("show --format svg empty.maze").stdout.contains(">No cases<"));
}
