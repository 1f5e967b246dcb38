"""What a sweep adds to the time of a Node generator's own runs."""

import shutil
import subprocess
from pathlib import Path
from statistics import median

from measuring import STARCERT, duration, figure, figures_heading, one_core, seconds

GENERATOR = ["node", str(Path(__file__).with_name("generator.mjs"))]
SEEDS = 200  # starcert takes as long to start as a few runs do, which would swamp a short sweep
ROUNDS = 3


def _run_directly(seeds: int) -> None:
    for seed in range(1, seeds + 1):
        subprocess.run([*GENERATOR, str(seed)], stdout=subprocess.DEVNULL, check=True)


def _run_under_sweep(seeds: int) -> None:
    """The whole command, so its start-up counts too. It fails unless every puzzle passes the gate."""
    command = [STARCERT, "sweep", "--seeds", f"1..{seeds}", "--workers", "1", "--", *GENERATOR, "{seed}"]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def main(seeds: int = SEEDS) -> None:
    if not shutil.which("node"):
        print("A sweep is timed only where Node is installed.")
        return
    direct_times, swept_times = [], []
    with one_core():
        for _ in range(ROUNDS):  # by turns, so that a busy spell slows both
            direct_times.append(seconds(lambda: _run_directly(seeds)))
            swept_times.append(seconds(lambda: _run_under_sweep(seeds)))
    direct, swept = median(direct_times) / seeds, median(swept_times) / seeds
    detail = f"{duration(swept)} against {duration(direct)} a seed, over {seeds} seeds"
    figures_heading()
    figure("a sweep: times a Node generator's own runs", swept / direct, detail)
