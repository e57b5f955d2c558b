"""The general solver that a user could pick instead: CP-SAT's circuit constraint, on two threads."""

from ortools.sat.python import cp_model

from grids import Case


def solve(case: Case, seconds: float) -> str:
    """YES, NO or UNKNOWN. Parity, reachability and the count of cells are settled before the model is built."""
    index = {cell: number for number, cell in enumerate(case.distances())}
    start, door = case.find("S"), case.find("D")
    if door not in index or case.steps % 2 != case.parity() or case.steps >= len(index):
        return "NO"

    # A fixed arc from D to S closes the path into a circuit. A cell that is left out gets an arc to itself.
    model = cp_model.CpModel()
    arcs = [(index[door], index[start], True)]
    skipped = []
    for cell, number in index.items():
        if cell not in (start, door):
            skipped.append(model.new_bool_var(""))
            arcs.append((number, number, skipped[-1]))
        if cell != door:
            arcs += [(number, index[to], model.new_bool_var("")) for to in case.neighbours(cell) if to != start]
    model.add_circuit(arcs)
    model.add(len(index) - 1 - sum(skipped) == case.steps)

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = 2
    solver.parameters.linearization_level = 2
    names = {cp_model.OPTIMAL: "YES", cp_model.FEASIBLE: "YES", cp_model.INFEASIBLE: "NO"}
    return names.get(solver.solve(model), "UNKNOWN")
