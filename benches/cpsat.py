"""The general solver that a user could pick instead: CP-SAT's circuit constraint, on two threads."""

from ortools.sat.python import cp_model

from grids import Case


def solve(case: Case, seconds: float) -> str:
    """YES, NO or UNKNOWN. Parity, reachability and the count of cells are settled before the model is built."""
    reached = case.distances()
    if case.find("D") not in reached or case.steps % 2 != case.parity() or case.steps >= len(reached):
        return "NO"
    model = cp_model.CpModel()
    model.add(add_path(model, case) == case.steps)
    names = {cp_model.OPTIMAL: "YES", cp_model.FEASIBLE: "YES", cp_model.INFEASIBLE: "NO"}
    return names.get(new_solver(seconds).solve(model), "UNKNOWN")


def longest(case: Case, seconds: float) -> int | None:
    """The steps of the longest path, if it is proved in time. 0 if the door is walled off."""
    if case.find("D") not in case.distances():
        return 0
    model = cp_model.CpModel()
    # Told that all lengths have one parity, it can stop as soon as its bound is within 2.
    half = model.new_int_var(0, len(case.distances()) // 2, "")
    model.add(add_path(model, case) == 2 * half + case.parity())
    model.maximize(half)
    solver = new_solver(seconds)
    if solver.solve(model) != cp_model.OPTIMAL:
        return None
    return 2 * int(solver.value(half)) + case.parity()


def add_path(model: cp_model.CpModel, case: Case) -> cp_model.LinearExpr:
    """Asks for a path from S to D, and gives its number of steps."""
    index = {cell: number for number, cell in enumerate(case.distances())}
    start = case.find("S")
    door = case.find("D")
    # A fixed arc from D to S closes the path into a circuit. A cell that is left out gets an arc to itself.
    arcs = [(index[door], index[start], True)]
    skipped = []
    for cell, number in index.items():
        if cell not in (start, door):
            skipped.append(model.new_bool_var(""))
            arcs.append((number, number, skipped[-1]))
        if cell != door:
            arcs += [(number, index[to], model.new_bool_var("")) for to in case.neighbours(cell) if to != start]
    model.add_circuit(arcs)
    return len(index) - 1 - cp_model.LinearExpr.sum(skipped)


def new_solver(seconds: float) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = 2
    solver.parameters.linearization_level = 2
    return solver
