"""Any puzzle's rules, searched in plain Python: the twin of native/learner/backtracker.hpp.

It tries a literal, and then its opposite. The shown variables are decided first, and below the last of them one way
to complete the helpers is enough. The verifier's own checker does the propagation.
"""

from collections.abc import Callable, Iterator

from ..verifier import ProofChecker, Rules, pieces_of

_NO_LIMIT = 10**30


def _cut(rules: Rules, true: set[int]) -> list[int] | None:
    """The numbers of a cut step that these literals break, if there is one."""
    for number, graph in enumerate(rules.graphs, 1):
        possible = {literal for literal in (*graph.nodes, *(edge[2] for edge in graph.edges)) if -literal not in true}
        with_node_on = []
        for piece in pieces_of(graph, possible):
            if on := [node for node in piece if graph.nodes[node - 1] in true]:
                with_node_on.append((on[0], piece))
        if len(with_node_on) > 1:
            (inside, piece), (outside, _) = with_node_on[:2]
            return [number, inside, outside, *sorted(piece)]
    return None


def _options(rules: Rules, true: set[int]) -> list[int]:
    """The open literals of the tightest exact count, or else those of the first open variable."""
    first = next((variable for variable in range(1, rules.variables + 1) if not {variable, -variable} & true), None)
    if first is None:
        return []
    last = rules.shown if first <= rules.shown else rules.variables
    choices = (
        [literal for literal in count.literals if abs(literal) <= last and not {literal, -literal} & true]
        for count in rules.counts
        if count.exact
    )
    return min(filter(None, choices), key=len, default=[first, -first])


def _step(kind: str, numbers: list[int]) -> str:
    return " ".join([kind, *map(str, numbers)]) + "\n"


def solutions(rules: Rules, choose: Callable[[list[int]], int], steps: list[str] | None = None) -> Iterator[list[int]]:
    """Each solution's true shown variables, from 0. If there is none, what it adds to `steps` is a proof of that."""
    state = ProofChecker(rules, _NO_LIMIT)
    decisions: list[tuple[int, int]] = []  # each with the number of literals that were true before it
    has_failed = state.contradicted
    while True:
        cut = None if has_failed else _cut(rules, state.true)
        if not has_failed and not cut:
            if options := _options(rules, state.true):
                literal = choose(options)
                decisions.append((literal, len(state.trail)))
                has_failed = state.leads_to_conflict([literal])
                continue
            yield [variable - 1 for variable in state.true if 0 < variable <= rules.shown]
            while decisions and abs(decisions[-1][0]) > rules.shown:
                decisions.pop()
        if steps is not None:
            steps += [_step("k", cut)] if cut else []
            steps.append(_step("l", [-literal for literal, _ in decisions]))
        if not decisions:
            return
        literal, kept = decisions.pop()
        state.undo(kept)
        has_failed = state.leads_to_conflict([-literal])
