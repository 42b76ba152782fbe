#!/usr/bin/env python3
"""Fits one network of the difficulty model to the solver's own searches, and writes its weights.

It starts from a network with no opinion. Each round searches with the present weights, on larger
starts than before, and then trains on what that search showed. Everything is seeded.
"""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Threads would change the order of the sums.

import numpy as np  # noqa: E402

from network import FEATURES, SAMPLE, Floats, Samples, first_weights, gradient  # noqa: E402

# For each round: the largest start, the most expansions of its search, and the training steps.
ROUNDS = {
    "cost": [(9, 60_000, 500), (15, 100_000, 1000), (21, 200_000, 1500), (21, 300_000, 2000),
             (21, 500_000, 3000), (21, 700_000, 8000)],
    "popularity": [(21, 300_000, 2000), (26, 300_000, 2000), (27, 1_500_000, 4000),
                   (27, 1_000_000, 4000), (27, 1_000_000, 5000), (33, 3_000_000, 7000),
                   (33, 2_000_000, 7000), (39, 9_000_000, 9000), (39, 6_000_000, 16_000)],
}
SAMPLERS = {"cost": "sample_costs", "popularity": "sample_replies"}
REMEMBERED_ROUNDS = 4
BATCH = 512
LEARNING_RATE = 0.006
DECAY = 0.02


def sample(tool: Path, folder: Path, weights: Floats, seed: int, last: int,
           limit: int) -> tuple[Floats, Samples]:
    """Searches every start up to `last`, and returns the regions and couples that it met."""
    weights.tofile(folder / "weights")
    command = [tool, folder / "weights", folder / "round", seed, limit, last]
    subprocess.run([str(word) for word in command], check=True)
    return (np.fromfile(folder / "round.regions", np.float32).reshape(-1, FEATURES),
            np.fromfile(folder / "round.samples", SAMPLE))


def joined(rounds: list[tuple[Floats, Samples]]) -> tuple[Floats, Samples]:
    """One table of regions and one of samples."""
    tables = []
    offset = 0
    for regions, samples in rounds:
        table = samples.copy()
        table["regions"] += offset * (table["regions"] != 0)
        tables.append(table)
        offset += len(regions)
    return np.concatenate([regions for regions, _ in rounds]), np.concatenate(tables)


def train(weights: Floats, regions: Floats, samples: Samples, steps: int,
          random: np.random.Generator) -> None:
    """Adam, in place. Large lands are few and decide much, so they are drawn more often."""
    odds = np.bincount(samples["lives"])[samples["lives"]] ** -0.5
    draws = random.choice(len(samples), (steps, BATCH), p=odds / odds.sum())
    mean = np.zeros_like(weights)
    square = np.zeros_like(weights)
    recent = []
    for step, draw in enumerate(draws, 1):
        slope, errors = gradient(weights, regions, samples[draw])
        mean += 0.1 * (slope - mean)
        square += 0.01 * (slope * slope - square)
        rate = LEARNING_RATE * min(step / 100, 1.02 - step / steps)
        weights -= rate * (mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-6) + DECAY * weights)
        recent.append((errors.label, errors.lose, errors.win))
    print("errors of label, lose and win:", np.mean(recent[-100:], axis=0).round(3), flush=True)
    weights[:] = weights.round(3)


def main() -> None:
    """Runs every round."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=ROUNDS)
    parser.add_argument("programs", type=Path, help="the folder of the built sampling programs")
    parser.add_argument("output", type=Path, help="common/game/plane/NETWORK_weights.inc")
    arguments = parser.parse_args()
    tool = arguments.programs / SAMPLERS[arguments.network]
    random = np.random.default_rng(1)
    weights = first_weights(random)
    rounds = []
    with tempfile.TemporaryDirectory() as folder:
        for seed, (last, limit, steps) in enumerate(ROUNDS[arguments.network], 100):
            rounds.append(sample(tool, Path(folder), weights, seed, last, limit))
            train(weights, *joined(rounds[-REMEMBERED_ROUNDS:]), steps, random)
    lines = ["".join(f"{round(float(value) * 1000)}," for value in row) for row in weights]
    header = "// Thousandths. Written by scripts/tuning/fit_network.py."
    arguments.output.write_text("\n".join([header, *lines]) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
