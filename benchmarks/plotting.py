"""The one plot of the docs."""

import matplotlib.pyplot as plt

MARKERS = "osD^v<>PX"


def plot_speeds(results: dict[str, dict[str, tuple[float, bool]]], path: str) -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "starcert"})
    figure, axes = plt.subplots(figsize=(9, 6.5), layout="constrained")
    for at, who in enumerate(next(iter(results.values()))):
        colour = "#c2181d" if who == "starcert" else plt.get_cmap("tab10")([0, 0, 1, 2, 4, 5, 7, 8, 9][at])
        for line, timings in enumerate(results.values()):
            mean, finished = timings[who]
            face, label = colour if finished else "none", None if line else who
            axes.plot(
                mean,
                line + (at - 4.5) * 0.07 * bool(at),
                MARKERS[at],
                color=colour,
                mfc=face,
                label=label,
                ms=7 if at else 10,
            )
    axes.set_yticks(range(len(results)), list(results))
    axes.invert_yaxis()
    axes.set_xscale("log")
    axes.set_xticks(
        [10.0**power for power in range(-6, 1)], ["1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms", "1 s"]
    )
    axes.set_xlabel("mean time for one puzzle (hollow: stopped unfinished, so at least this)")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside upper center", ncols=5, frameon=False)
    figure.savefig(path, metadata={"Date": None} if path.endswith(".svg") else None)
