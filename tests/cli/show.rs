//! The drawings of `show`, in characters, as SVG and as a page.

use expect_test::expect;
use serde_json::{Value, json};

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
            ● the 4 usable cells, including S and D; ○ dead cells, which no path from S to D can use.
          Parity passes: T (6) and the distance without walls (2) are both even.
          Shortest path: 2 steps. T values that give YES: 2.
          Visits to cells in a depth-first search (a prune skips moves that cannot work):
            no prunes                     5
            parity only                   5
            distance only                 5
            free cells only               5
            all three                     5

        Case 2: NO
          T falls in a gap: there are paths of 2 and of 6 steps, and none between.
            S → D   S · D
            · X ·   ↓ X ↑
            · · ·   → → ↑
            Left: the nearest shorter path (2 steps), not an escape; right: the nearest longer path (6 steps), not an escape.
          Parity passes: T (4) and the distance without walls (2) are both even. But that alone does not make it YES.
          Shortest path: 2 steps. T values that give YES: 2, (gap), 6.
          Visits to cells in a depth-first search (a prune skips moves that cannot work):
            no prunes                     7
            parity only                   7
            distance only                 5
            free cells only               7
            all three                     5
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

#[test]
fn show_gives_the_figure_of_each_prune() {
    let shown = Project::new().pipe("show", "5 6 28\nS.....\n......\n......\n......\n.....D\n").stdout;
    expect![[r#"
        Visits to cells in a depth-first search (a prune skips moves that cannot work):
            no prunes               973,911
            parity only                   0
            distance only           895,977
            free cells only         973,911
            all three                     0
    "#]]
    .assert_eq(&shown[shown.find("Visits to cells").unwrap()..]);
}

#[test]
fn a_gap_is_drawn_with_the_paths_on_both_sides() {
    let svg = Project::new().pipe("show --format svg", "3 3 4\nS.D\n.X.\n...\n").stdout;
    assert!(svg.contains("d=\"M20 20h80\"") && svg.contains("d=\"M20 20v80h80v-80\""), "{svg}");
}

/// What the page's script is given.
fn page_data(page: &str) -> Value {
    let (_, rest) = page.split_once("type=\"application/json\">").unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn a_page_holds_a_stated_number_of_cases_and_any_one_can_be_picked() {
    let project = Project::new().with("a.maze", "2 2 2\nS.\n.D\n".repeat(40));
    let run = project.run("show --format html a.maze");
    assert_eq!((run.code, page_data(&run.stdout)["cases"].as_array().unwrap().len()), (0, 30));
    assert_eq!(run.stderr, "The page holds the first 30 of 40 cases. Use `--case N` for another.\n");
    let run = project.run("show --format html --case 37 a.maze");
    let data = page_data(&run.stdout);
    assert_eq!((&data["cases"][0]["number"], &data["cases"][1], run.stderr.as_str()), (&37.into(), &Value::Null, ""));
}

#[test]
fn a_page_of_large_grids_stays_under_one_mebibyte() {
    // The chessboard of a wrong parity is the largest picture. T = 1 keeps the search short.
    let case = format!("200 200 1\nS{}{}D\n", ".".repeat(199), format!("\n{}", ".".repeat(200)).repeat(199));
    let run = Project::new().pipe("show --format html", case.replace(".D", "D").repeat(8));
    let held = page_data(&run.stdout)["cases"].as_array().unwrap().len();
    assert!(run.stdout.len() < 1 << 20 && (4..8).contains(&held), "{held} cases in {} bytes", run.stdout.len());
    assert!(run.stderr.contains(&format!("first {held} of 8")));
}

#[test]
fn each_note_goes_to_its_own_case_as_text() {
    let text = "// First </script>\n2 2 2\nS.\n.D // last row\n// Second\n2 2 2 // header\nS.\n.D\n0 0 0\n// After\n";
    let data = page_data(&Project::new().pipe("show --format html", text).stdout);
    assert_eq!(data["cases"][0]["notes"], json!(["// First </script>", "// last row"]));
    assert_eq!(data["cases"][1]["notes"], json!(["// Second", "// header"]));
}
