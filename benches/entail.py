"""Checks `proofcheck prove --assume` against z3 on random entailments, and times both on one thread.

usage: python benches/entail.py target/release/proofcheck [COUNT]
needs: pip install z3-solver
"""

import json
import os
import random
import statistics
import subprocess
import sys
import time
from collections import Counter
from typing import Any

import z3

GOALS_PER_SET = 500
TIMEOUT_MS = 500
RELATIONS = [("<", "__lt__"), (r"\le ", "__le__"), (r"\ge ", "__ge__"), (">", "__gt__"), ("=", "__eq__")]
Formula = tuple[str, Any]


def term(chance: random.Random, letters: dict[str, Any], is_linear: bool) -> Formula:
    a, b = chance.choice(list(letters)), chance.choice(list(letters))
    x, y, c = letters[a], letters[b], chance.choice([-3, -2, -1, 1, 1, 2, 3])
    shapes = [(a, x), (a, x), (f"|{a}-{b}|", z3.If(x >= y, x - y, y - x))]
    if not is_linear:
        shapes += [(f"{a} {b}", x * y), (f"{a}^2", x * x)]
    tex, value = chance.choice(shapes)
    return rf"({c}) \cdot {tex}", c * value


def relation(chance: random.Random, letters: dict[str, Any], is_linear: bool, size: int) -> Formula:
    terms = [term(chance, letters, is_linear) for _ in range(chance.randint(1, size))]
    (sign, compare), bound = chance.choices(RELATIONS, [4, 4, 4, 4, 1])[0], chance.randint(-9, 9)
    return " + ".join(tex for tex, _ in terms) + sign + str(bound), getattr(z3.Sum([v for _, v in terms]), compare)(bound)


def main() -> None:
    binary, count = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 100_000
    chance, tally, ratios = random.Random(1), Counter[str](), list[float]()
    while tally["problems"] < count:
        is_integer, is_linear = chance.random() < 0.25, chance.random() < 0.6
        letters = {name: (z3.Int if is_integer else z3.Real)(name) for name in "xyz"}
        kinds = [rf"{name} \in \mathbb{{{'Z' if is_integer else 'R'}}}" for name in letters]
        hypotheses = [relation(chance, letters, is_linear, 2) for _ in range(chance.randint(2, 5))]
        solver = z3.Solver()
        solver.set(timeout=TIMEOUT_MS)
        solver.add([value for _, value in hypotheses])
        if solver.check() != z3.sat:
            continue
        goals = [relation(chance, letters, is_linear, 3) for _ in range(GOALS_PER_SET)]
        assumed = [f"--assume={tex}" for tex in kinds + [tex for tex, _ in hypotheses]]
        start = time.perf_counter()
        output = subprocess.run(
            [binary, "prove", "-", "--format", "json", *assumed],
            input="\n".join(tex for tex, _ in goals),
            capture_output=True,
            text=True,
            env={**os.environ, "RAYON_NUM_THREADS": "1"},
        ).stdout
        ours, theirs = time.perf_counter() - start, 0.0
        for (tex, goal), result in zip(goals, json.loads(output)["results"], strict=True):
            denial = z3.Not(goal)
            start = time.perf_counter()
            answer = solver.check(denial)
            theirs += time.perf_counter() - start
            is_wrong = (result["verdict"], answer) in [("proved", z3.sat), ("refuted", z3.unsat)]
            tally.update(["problems", "wrong" if is_wrong else result["verdict"]])
            if is_wrong:
                print("wrong:", *assumed, tex, result["verdict"])
        ratios.append(theirs / ours)
    print(dict(tally), f"z3's time over ours, median of {len(ratios)} sets: {statistics.median(ratios):.2g}")
    sys.exit(tally["wrong"] > 0)


if __name__ == "__main__":
    main()
