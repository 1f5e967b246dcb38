"""What a puzzle's rules force, with any of its clues switched on, and which clues that rests on."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from starcert_encoders.model import AtMost, Graph, Rule

ALWAYS = -1  # in the place of a clue's index


class Source(NamedTuple):
    """Where a constraint comes from."""

    clue: int
    name: str  # of a rule; empty for one that is not worth a mention
    failure: str = ""  # what has gone wrong when it can't hold, if there are better words than those
    apart: tuple[int, ...] = ()  # when a graph breaks: the literal of a node that is cut off, and of one beyond


@dataclass(slots=True)
class Limit:
    """The weights of the true literals add up to at most some bound. For a clause, they are its opposites."""

    weights: dict[int, int]
    slack: int  # the bound, less the weights that are true now
    heaviest: int
    source: Source


class Why(NamedTuple):
    """What forced a literal, or made a conflict."""

    source: Source
    causes: Sequence[int]  # true literals


class Propagation:
    """Values for a model's variables, helpers included, each with its reason."""

    def __init__(self, pay: Callable[[int], None]) -> None:
        self.why: dict[int, Why | None] = {}  # by true literal, in order; None for one that was set
        self.trail: list[int] = []
        self._pay = pay
        self._limits_with: dict[int, list[Limit]] = defaultdict(list)
        self._limits_of: dict[int, list[Limit]] = defaultdict(list)  # by clue
        self._graphs: list[tuple[Graph, Source]] = []

    def add(self, rule: Rule, source: Source) -> None:
        """Takes in a rule, without propagating it. No literal may have been set yet."""
        limits = [AtMost([-literal for literal in set(clause)], len(set(clause)) - 1) for clause in rule.clauses]
        for literals, most in [*limits, *rule.limits]:
            weights = dict(Counter(literals))
            limit = Limit(weights, most, max(weights.values(), default=0), source)
            self._limits_of[source.clue].append(limit)
            for literal in weights:
                self._limits_with[literal].append(limit)
        self._graphs += [(graph, source) for graph in rule.graphs]

    def clues_with(self, literal: int) -> Iterable[int]:
        """The clues that may have more to say once this literal is true."""
        return (limit.source.clue for limit in self._limits_with[literal])

    @property
    def clues_with_graphs(self) -> list[int]:
        return [source.clue for _, source in self._graphs]

    def undo(self, kept: int) -> None:
        """Goes back to when so many literals were true."""
        for literal in self.trail[kept:]:
            del self.why[literal]
            for limit in self._limits_with[literal]:
                limit.slack += limit.weights[literal]
        del self.trail[kept:]

    def run(
        self, on: Container[int], literals: Iterable[int] = (), waking: Collection[int] = (), most_rounds: int = 0
    ) -> Why | None:
        """Sets the literals, looks at the `waking` clues, and goes on with the rules and the clues that are `on`.

        It works breadth first, so the nearest consequences come first. It returns a conflict, if it meets one within
        `most_rounds` rounds of consequences.
        """
        start = done = round_end = len(self.trail)
        rounds = 0
        for literal in literals:
            if -literal in self.why:
                return Why(Source(ALWAYS, ""), [-literal])
            self._set(literal, None)
        self._pay(sum(len(self._limits_of[clue]) for clue in waking))
        for limit in (limit for clue in waking for limit in self._limits_of[clue]):
            if limit.slack < limit.heaviest and (conflict := self._enforce(limit)):
                return conflict
        while True:
            while done < len(self.trail):
                if done == round_end:
                    rounds, round_end = rounds + 1, len(self.trail)
                if rounds > most_rounds > 0:
                    return None
                for limit in self._limits_with[self.trail[done]]:
                    if limit.slack >= limit.heaviest:
                        continue
                    is_on = limit.source.clue == ALWAYS or limit.source.clue in on
                    if is_on and (conflict := self._exhaust(limit)):
                        return conflict
                done += 1
            for graph, source in self._graphs:
                is_due = source.clue in waking or (done > start and (source.clue == ALWAYS or source.clue in on))
                if is_due and (conflict := self._keep_whole(graph, source)):
                    return conflict
            if done == len(self.trail):
                return None

    def _set(self, literal: int, why: Why | None) -> None:
        if literal not in self.why:
            self.why[literal] = why
            self.trail.append(literal)
            limits = self._limits_with[literal]
            self._pay(2 + len(limits))
            for limit in limits:
                limit.slack -= limit.weights[literal]

    def _enforce(self, limit: Limit) -> Why | None:
        """For a limit that has less slack than its heaviest literal needs."""
        true, weights, slack = self.why, limit.weights, limit.slack
        self._pay(3 + len(weights) // 4)
        too_heavy = [it for it, weight in weights.items() if weight > slack and it not in true and -it not in true]
        if slack >= 0 and not too_heavy:
            return None
        why = Why(limit.source, [literal for literal in weights if literal in true])
        if slack < 0:
            return why
        for literal in too_heavy:
            self._set(-literal, why)
        return None

    def _exhaust(self, limit: Limit) -> Why | None:
        """Also takes the limit's clue as far as it goes, so that nothing is built on a clue that has already failed."""
        done, source = len(self.trail), limit.source
        conflict = self._enforce(limit)
        while not conflict and source.clue != ALWAYS and done < len(self.trail):
            for other in self._limits_with[self.trail[done]]:
                if other.source is source and other.slack < other.heaviest and (conflict := self._enforce(other)):
                    break
            done += 1
        return conflict

    def _keep_whole(self, graph: Graph, source: Source) -> Why | None:
        """Turns off the nodes that can't be reached from one that is on."""
        true = self.why
        first = next((node for node, literal in enumerate(graph.nodes) if literal in true), None)
        if first is None:
            return None
        self._pay(len(graph.edges) // 4)
        neighbours: list[list[int]] = [[] for _ in graph.nodes]
        for a, b, _, in_use in graph.edges:
            if -in_use not in true:
                neighbours[a].append(b)
                neighbours[b].append(a)
        reached = _piece_of(first, neighbours)
        cut_off = [on for node, on in enumerate(graph.nodes) if node not in reached and -on not in true]
        if stranded := [node for node, on in enumerate(graph.nodes) if node not in reached and on in true]:
            return self._broken(graph, source, reached, _piece_of(stranded[0], neighbours))
        causes = [graph.nodes[first], *_walls_around(reached, graph)] if cut_off else []
        for on in cut_off:
            self._set(-on, Why(source, causes))
        return None

    def _broken(self, graph: Graph, source: Source, *pieces: set[int]) -> Why:
        """It rests on the walls of the smaller piece, and on the earliest node of each, so that its chain is short."""
        small, large = sorted(pieces, key=len)
        literals = [{graph.nodes[node] for node in piece} for piece in (small, large)]
        apart = tuple(next(filter(its.__contains__, self.trail)) for its in literals)
        return Why(source._replace(apart=apart), [*apart, *_walls_around(small, graph)])

    def _walk(self, why: Why, is_known: Callable[[int], bool]) -> tuple[list[Source], list[int]]:
        found, known = {why.source: None}, []
        waiting = list(dict.fromkeys(why.causes))
        seen = set(waiting)
        for literal in waiting:  # it grows as it is walked
            before = self.why[literal]
            if before and not is_known(literal):
                found[before.source] = None
                waiting += [cause for cause in before.causes if cause not in seen]
                seen.update(before.causes)
            else:
                known.append(literal)
        return list(found), known

    def sources(self, why: Why, is_known: Callable[[int], bool]) -> list[Source]:
        """What a literal or a conflict rests on, back to the literals that are known. The last to act comes first."""
        return self._walk(why, is_known)[0]

    def premises(self, why: Why, is_known: Callable[[int], bool]) -> list[int]:
        """Those known literals."""
        return self._walk(why, is_known)[1]


def _piece_of(node: int, neighbours: list[list[int]]) -> set[int]:
    reached, waiting = {node}, [node]
    while waiting:
        new = [other for other in neighbours[waiting.pop()] if other not in reached]
        reached.update(new)
        waiting += new
    return reached


def _walls_around(piece: set[int], graph: Graph) -> list[int]:
    """The literals by which the edges out of it are not in use."""
    return [-in_use for a, b, _, in_use in graph.edges if (a in piece) != (b in piece)]
