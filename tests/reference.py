"""Both rules in exact fractions, from their definitions. No code is shared with the product."""

from fractions import Fraction
from itertools import combinations
from math import floor


def rounded(value, decimals):
    size = Fraction(floor(abs(value) * 10**decimals + Fraction(1, 2)), 10**decimals)
    return size if value >= 0 else -size


def shown(value, decimals):
    units = int(rounded(Fraction(value), decimals) * 10**decimals)
    whole, part = divmod(abs(units), 10**decimals)
    return "-" * (units < 0) + str(whole) + f".{part:0{decimals}d}" * (decimals > 0)


def fractions(rows):
    return [[Fraction(cell) for cell in row] for row in rows]


def dot(x, w):
    return sum(a * b for a, b in zip(x, w, strict=True))


def adaline(patterns, weights, eta, passes, rule="delta", keep=lambda value: value):
    """A dict for each row, with the columns of both layouts. Patterns start with x0."""
    patterns, (w,), eta = fractions(patterns), fractions(weights), Fraction(eta)
    classes = sorted({pattern[-1] for pattern in patterns})
    low, high = classes if len(classes) == 2 else (-1, 1)
    table = []
    for _ in range(passes):
        total = [0] * len(w)
        for number, (*x, d) in enumerate(patterns, 1):
            net = keep(dot(x, w))
            rate = (eta / dot(x, x) if any(x) else 0) if rule == "normalised" else eta
            dw = [keep(rate * value * (d - net)) for value in x]
            total = [a + b for a, b in zip(total, dw, strict=True)]
            before = w
            if rule != "batch" or number == len(patterns):
                w, total = [a + b for a, b in zip(w, total, strict=True)], [0] * len(w)
            y = high if net >= Fraction(low + high) / 2 else low
            both = {f"x{i}": value for i, value in enumerate(x)}
            both |= {f"dw{i}": value for i, value in enumerate(dw)}
            original = {"d": d, "net": net, "y": y} | {f"w{i}": v for i, v in enumerate(before)}
            textbook = {"t": d, "yin": net, "t-yin": d - net, "(t-yin)^2": (d - net) ** 2}
            textbook |= {"b": w[0], "db": dw[0]} | {f"w{i}": v for i, v in enumerate(w)}
            table.append({"original": both | original, "textbook": both | textbook, "w": [w]})
    return table


def madaline(patterns, weights, eta, passes, gate="or", keep=lambda value: value):
    """Rule I by search: try every set of units, smallest first."""
    patterns, w, eta = fractions(patterns), fractions(weights), Fraction(eta)
    count = len(w)
    k = {"or": 1, "and": count, "majority": count // 2 + 1}[gate]

    def output(z):
        return Fraction(count, 2) - k + Fraction(1, 2) + Fraction(sum(z), 2)

    def sign(value):
        return 1 if value >= 0 else -1

    table = []
    for *x, t in patterns * passes:
        zin = [keep(dot(x, unit)) for unit in w]
        z = [sign(value) for value in zin]
        nearest = sorted((j for j in range(count) if z[j] != t), key=lambda j: (abs(zin[j]), j))
        chosen = next(
            units
            for size in range(count + 1)
            for units in combinations(nearest, size)
            if sign(output([t if j in units else z[j] for j in range(count)])) == t
        )
        row = {"t": t, "yin": output(z), "y": sign(output(z))}
        row |= {f"x{i}": value for i, value in enumerate(x)}
        w = [list(unit) for unit in w]
        for j in range(count):
            row |= {f"zin{j + 1}": zin[j], f"z{j + 1}": z[j]}
            for i, value in enumerate(x):
                dw = keep(eta * value * (t - zin[j])) if j in chosen else 0
                w[j][i] += dw
                name = f"w{i}{j + 1}" if i else f"b{j + 1}"
                row |= {name: w[j][i], f"d{name}": dw}
        table.append({"madaline": row, "w": w})
    return table
