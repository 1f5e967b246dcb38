"""The scores of a graded book as SVG: a histogram for each tier, on one logarithmic axis."""

from math import log10

from .summary import TierScores

_BINS = 100

# In pixels.
_WIDTH = 960
_LEFT = 120  # room for the names of the tiers
_BIN_WIDTH = 8
_TIER_HEIGHT = 46
_BASELINE = 42  # from the top of a tier's strip
_SHORTEST_BAR = 2
_BAR_RANGE = 34  # how much taller the tallest bar is


class _Axis:
    """From one power of ten to another, with every score between them."""

    def __init__(self, tiers: list[TierScores]) -> None:
        lowest = min(tier.lowest for tier in tiers)
        highest = max(tier.highest for tier in tiers)
        self._first_power = int(log10(max(lowest, 1)))
        self._last_power = int(log10(max(highest, 1))) + 1

    def position(self, score: int) -> float:
        """How far along the axis the score is, in bins."""
        return (log10(max(score, 1)) - self._first_power) / (self._last_power - self._first_power) * _BINS

    def ticks(self) -> list[int]:
        """The scores to label: 1, 2, 5, 10, 20 and so on."""
        ticks = [step * 10**power for power in range(self._first_power, self._last_power) for step in (1, 2, 5)]
        return [*ticks, 10**self._last_power]


def score_plot(tiers: list[TierScores]) -> str:
    """The plot of one or more tiers."""
    axis = _Axis(tiers)
    height = _TIER_HEIGHT * len(tiers)
    grid = "".join(_grid_line(axis, score, height) for score in axis.ticks())
    histograms = "".join(_histogram(axis, tier, top=_TIER_HEIGHT * number) for number, tier in enumerate(tiers))
    return (
        f'<svg viewBox="0 0 {_WIDTH} {height + 24}" font-size="13" role="img">'
        f"<title>Scores by tier</title>{grid}{histograms}</svg>"
    )


def _grid_line(axis: _Axis, score: int, height: int) -> str:
    x = _LEFT + _BIN_WIDTH * axis.position(score)
    line = f'<path d="M{x:.0f} 0v{height}" stroke="#d9dde5"/>'
    label = f'<text x="{x:.0f}" y="{height + 16}" text-anchor="middle">{score:,}</text>'
    return line + label


def _histogram(axis: _Axis, tier: TierScores, top: int) -> str:
    bins = [0] * _BINS
    for score, rows in tier.scores:
        bins[int(axis.position(score))] += rows
    fullest = max(bins)
    base = top + _BASELINE
    bars = ""
    for number, rows in enumerate(bins):
        if rows:
            x = _LEFT + _BIN_WIDTH * number + _BIN_WIDTH // 2
            height = _SHORTEST_BAR + _BAR_RANGE * rows / fullest
            bars += f"M{x} {base}v-{height:.0f}"
    label = f'<text y="{base - 8}">{tier.tier}</text>'
    baseline = f'<path d="M{_LEFT} {base}h{_BIN_WIDTH * _BINS}" stroke="#5b6474"/>'
    return f'{label}{baseline}<path d="{bars}" stroke="#3558c8" stroke-width="{_BIN_WIDTH - 1}"/>'
