"""Times `proofcheck prove` against SymPy, mpmath.iv and Arb, on one thread and the same formulas.

usage: python benches/prove.py target/release/proofcheck
needs: pip install sympy antlr4-python3-runtime==4.11.1 mpmath python-flint
"""

import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from flint import arb, ctx
from mpmath import iv
from sympy.parsing.latex import parse_latex

sys.set_int_max_str_digits(0)

# TeX with places for three integers, and the same in Python, where `n` makes a number and `m` has the functions.
Shape = tuple[str, Callable[[Any, Any, int, int, int], Any]]
SHAPES: list[Shape] = [
    (r"\frac{%d}{%d} + \frac{1}{%d}", lambda m, n, a, b, c: n(a) / b + n(1) / c),
    (r"\sqrt{%d} + \frac{%d}{%d}", lambda m, n, a, b, c: m.sqrt(n(a)) + n(b) / c),
    (r"\log(%d) + \log(\frac{%d}{%d})", lambda m, n, a, b, c: m.log(n(a)) + m.log(n(b) / c)),
    (r"%d \cdot \exp(\frac{%d}{%d00})", lambda m, n, a, b, c: a * m.exp(n(b) / (100 * c))),
    (r"\frac{%d \cdot \pi}{%d} - %d", lambda m, n, a, b, c: a * m.pi / b - c),
    (r"\cos(\frac{%d}{%d}) \cdot %d", lambda m, n, a, b, c: m.cos(n(a) / b) * c),
]


class Arb:
    sqrt, log, exp, cos = map(staticmethod, (arb.sqrt, arb.log, arb.exp, arb.cos))

    @property
    def pi(self) -> arb:
        return arb.pi()


Case = tuple[Shape, tuple[int, int, int], Fraction]


def cases(count: int, digits: int) -> list[Case]:
    """Each value with an upper bound that shares `digits` places with it."""
    chance = random.Random(1)
    ctx.prec = 4 * digits + 200
    found = []
    for at in range(count):
        shape, numbers = SHAPES[at % len(SHAPES)], (chance.randint(2, 999), chance.randint(2, 99), chance.randint(2, 99))
        whole = (shape[1](Arb(), arb, *numbers) * 10**digits + arb(1) / 1009).floor().unique_fmpz()
        found.append((shape, numbers, Fraction(int(whole) + 2, 10**digits)))
    return found


def tex(case: Case) -> str:
    (shape, _), numbers, bound = case
    return shape % numbers + rf" < \frac{{{bound.numerator}}}{{{bound.denominator}}}"


def each(job: Callable[[], bool], count: int) -> float:
    """The best of three runs, in microseconds for each formula."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        assert job()
        times.append(time.perf_counter() - start)
    return min(times) / count * 1e6


def ours(batch: list[Case]) -> float:
    """The whole process: starting, reading TeX, deciding and printing."""
    text, env = "\n".join(map(tex, batch)).encode(), os.environ | {"RAYON_NUM_THREADS": "1"}
    return each(lambda: subprocess.run([sys.argv[1], "prove", "-"], input=text, env=env, stdout=subprocess.DEVNULL).returncode == 0, len(batch))


def theirs(batch: list[Case], functions: Any, number: Any) -> float:
    """Evaluation and comparison alone, with nothing to parse."""
    return each(lambda: all(shape[1](functions, number, *numbers) < number(bound.numerator) / bound.denominator for shape, numbers, bound in batch), len(batch))


def sympy(batch: list[Case]) -> float:
    def holds(case: Case) -> bool:
        parsed = parse_latex(tex(case))
        return bool(parsed.subs("pi", 3.141592653589793).doit()) if parsed.free_symbols else bool(parsed.doit())

    return each(lambda: all(map(holds, batch)), len(batch))


print("| Precision | proofcheck | Against | Their time | Their time over ours |\n|---|---|---|---|---|")
for label, digits, bits, count in [("64 bits", 8, 64, 12000), ("1,000 digits", 1000, 3400, 240), ("10,000 digits", 10000, 33300, 12)]:
    batch = cases(count, digits)
    ctx.prec = iv.prec = bits
    mine = ours(batch)
    rivals = [("Arb", theirs(batch, Arb(), arb))]
    if bits == 64:
        rivals = [("SymPy", sympy(batch[:120])), ("mpmath.iv", theirs(batch, iv, iv.mpf)), *rivals]
    for name, time_each in rivals:
        ratio = float(f"{time_each / mine:.2g}")
        print(f"| {label} | {mine:,.1f} µs | {name} | {time_each:,.1f} µs | {ratio:g} |")
