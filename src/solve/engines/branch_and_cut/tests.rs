//! What a refutation rests on must hold for every path, even when the floating-point side hands it nonsense.

use fastrand::Rng;

use super::model::PathModel;
use super::program::{Constraint, Domain, End, LinearProgram, Proof};
use super::zero_half;
use crate::budget::WorkMeter;
use crate::solve::engines::junction_graph::JunctionGraph;
use crate::solve::engines::tests::TABLE;
use crate::solve::padded_grid::PaddedGrid;
use crate::solve::tests::oracle::unlimited;

/// The values of the variables for every path that goes on from `junction`.
fn extend(model: PathModel, junction: u32, values: &mut Vec<f64>, paths: &mut Vec<Vec<f64>>) {
    let skip = model.skip(junction) as usize;
    values[skip] = 0.0;
    if model.graph.junctions[junction as usize].cell == model.graph.grid.door {
        paths.push(values.clone());
    } else {
        for branch in &model.graph.junctions[junction as usize].exits {
            if values[model.skip(branch.to) as usize] == 1.0 {
                values[branch.corridor as usize] = 1.0;
                extend(model, branch.to, values, paths);
                values[branch.corridor as usize] = 0.0;
            }
        }
    }
    values[skip] = 1.0;
}

fn every_path(model: PathModel) -> Vec<Vec<f64>> {
    let graph = model.graph;
    let start = graph.junctions.iter().position(|junction| junction.cell == graph.grid.start).unwrap();
    let mut values = [vec![0.0; graph.corridors.len()], vec![1.0; graph.junctions.len()]].concat();
    let mut paths = Vec::new();
    extend(model, start as u32, &mut values, &mut paths);
    paths
}

fn some_of(count: usize, random: &mut Rng) -> Vec<u32> {
    let mut chosen: Vec<u32> = (0..count as u32).filter(|_| random.u8(..4) == 0).collect();
    random.shuffle(&mut chosen);
    chosen
}

#[test]
fn every_path_meets_cuts_made_at_random_and_costs_what_its_length_says() {
    let budget = unlimited();
    let mut random = Rng::with_seed(1);
    let mut zero_half_cuts = 0;
    for (grid, lengths) in TABLE.iter().step_by(4) {
        let padded = PaddedGrid::new(grid);
        let graph = JunctionGraph::new(&padded, &mut WorkMeter::new(&budget)).unwrap().unwrap();
        let model = PathModel { graph: &graph };
        let mut program = model.program();
        for _ in 0..10 {
            program.constraints.push(model.skip_cut(random.u32(..graph.junctions.len() as u32), random.usize(..2)));
            let set = some_of(graph.junctions.len(), &mut random);
            if let Some(cut) = model.subtour_cut(&set) {
                let any_rows = some_of(program.constraints.len(), &mut random);
                let halved = [set, any_rows].map(|rows| program.halved(cut.clone(), &rows));
                program.constraints.extend(halved);
                program.constraints.push(cut);
            }
            let values: Vec<f64> = program.costs.iter().map(|_| random.f64()).collect();
            if let Some(cut) = zero_half::cut(&program, &some_of(program.constraints.len(), &mut random), &values) {
                program.constraints.push(cut);
                zero_half_cuts += 1;
            }
        }
        let mut costs = Vec::new();
        for path in every_path(model) {
            for constraint in &program.constraints {
                let Domain { low, high } = constraint.domain;
                assert!((low..=high).contains(&(constraint.sum_at(&path) as i32)), "{constraint:?} on\n{grid}");
            }
            costs.push(program.costs.iter().zip(&path).map(|(&cost, &value)| i64::from(cost) * value as i64).sum());
        }
        costs.sort_unstable();
        costs.dedup();
        assert_eq!(costs, lengths.iter().rev().map(|&steps| model.cost_of(steps)).collect::<Vec<i64>>(), "{grid}");

        let nonsense = [0.0, 0.5, -0.5, 1.0, 1e-9, 1e300, f64::NEG_INFINITY, f64::NAN];
        for kinds in 1..=nonsense.len() {
            let multipliers: Vec<f64> = program.constraints.iter().map(|_| nonsense[random.usize(..kinds)]).collect();
            let pins = vec![None; program.costs.len() + program.constraints.len()];
            assert!(!Proof::new(&program, &pins, &program.costs, &multipliers).is_above(costs[0]), "{grid}");
            assert!(!Proof::new(&program, &pins, &[], &multipliers).is_above(0), "{grid}");
        }
    }
    assert!(zero_half_cuts > 200, "{zero_half_cuts}");
}

/// Three variables, of which only the second costs anything. One of the first two must be 1.
fn small_program() -> LinearProgram {
    let constraints = vec![Constraint::at_least(vec![(0, 1), (1, 1)], 1)];
    LinearProgram { costs: vec![0, 1, 0], domains: vec![Domain::BINARY; 3], constraints }
}

#[test]
fn a_proof_is_strict_and_keeps_only_the_pins_that_it_needs() {
    let program = small_program();
    let needed =
        |pins: [Option<End>; 4], costs, limit| Proof::new(&program, &pins, costs, &[1.0]).needed_pins(limit, 0..2);
    let first_is_low = [Some(End::Low), None, Some(End::High), None];
    assert_eq!(needed(first_is_low, &program.costs, 1), None);
    assert_eq!(needed(first_is_low, &program.costs, 0), Some(vec![(0, End::Low)]));
    assert_eq!(needed(first_is_low, &[], 0), None);
    let both_are_low = [Some(End::Low), Some(End::Low), Some(End::High), None];
    assert_eq!(needed(both_are_low, &[], 0), Some(vec![(0, End::Low), (1, End::Low)]));
}

#[test]
fn a_nogood_rules_out_just_the_solutions_that_keep_to_all_its_pins() {
    // The last quantity is the sum of the constraint.
    let nogood = small_program().not_all_at([(0, End::High), (2, End::Low), (3, End::Low)]);
    for [first, second] in [[0.0, 1.0], [1.0, 0.0], [1.0, 1.0]] {
        for third in [0.0, 1.0] {
            let values = [first, second, third];
            assert_eq!(nogood.violation(&values) > 0.0, values == [1.0, 0.0, 0.0], "{values:?}");
        }
    }
}
