"""A number that is known only within a range, because something may have been rounded on the way.

A span is a centre plus a multiple of each of several unknowns between −1 and 1. Two spans that come
from the same rounding share its unknown, so errors cancel here just as they do in the real run:
the delta rule shrinks an error in the weights, and so the allowance for it shrinks too.
"""

import math
from collections.abc import Callable, Sequence
from itertools import count

EPSILON = 1e-11  # far above a double's noise, and below any digit that people write
HUGE = 1e60  # a span this wide says nothing, and must not overflow
_unknowns = count()


class Span:
    __slots__ = ("best", "centre", "radius", "terms")

    def __init__(self, best: float, centre: float, terms: dict[int, float]) -> None:
        self.best = best  # what the numbers give just as they are written
        self.centre = centre
        self.terms = terms  # each unknown's multiple
        self.radius = sum(map(abs, terms.values()))
        if not abs(centre) + self.radius <= HUGE:
            self.centre = 0.0
            self.terms = {next(_unknowns): HUGE}
            self.radius = HUGE

    @staticmethod
    def at(value: float) -> "Span":
        return Span(value, value, {})

    @staticmethod
    def between(low: float, high: float, best: float) -> "Span":
        return Span(best, (low + high) / 2, {}).widened((high - low) / 2)

    @property
    def low(self) -> float:
        return self.centre - self.radius

    @property
    def high(self) -> float:
        return self.centre + self.radius

    @property
    def least_size(self) -> float:
        """How near to 0 it can be."""
        return max(0, abs(self.centre) - self.radius)

    def widened(self, distance: float) -> "Span":
        if distance <= 0:
            return self
        return Span(self.best, self.centre, self.terms | {next(_unknowns): distance})

    def __add__(self, other: "Span") -> "Span":
        return total([self, other])

    def __sub__(self, other: "Span") -> "Span":
        return total([self, -other])

    def __neg__(self) -> "Span":
        return self._times(-1)

    def __mul__(self, other: "Span") -> "Span":
        terms = total([self._times(other.centre), other._times(self.centre)]).terms
        product = Span(self.best * other.best, self.centre * other.centre, terms)
        return product.widened(self.radius * other.radius)

    def __truediv__(self, other: "Span") -> "Span":
        if other.centre < 0:
            return -(self / -other)
        return self * other._through(lambda value: 1 / max(value, EPSILON))

    def exp(self) -> "Span":
        return self._through(lambda value: math.exp(min(value, 100)))

    def maybe_rounded(self, step: float, cut_off: bool = False) -> "Span":
        """Every value that this might be, left alone or rounded to `step` or finer."""
        reach = step if cut_off else step / 2
        if self.radius > reach:
            return self.widened(reach)
        ends = [self.low, self.high]
        for grid in (step, step / 10, step / 100):
            ends.append(round((self.low - EPSILON) / grid) * grid)
            ends.append(round((self.high + EPSILON) / grid) * grid)
            if cut_off:
                ends.append(math.trunc(self.low / grid * (1 + EPSILON)) * grid)
                ends.append(math.trunc(self.high / grid * (1 + EPSILON)) * grid)
        if max(ends) - min(ends) < EPSILON:
            return self
        return Span.between(min(ends), max(ends), self.best)

    def given(self, before: "Span", seen: "Span") -> "Span":
        """This span, on learning that what was known as `before` lies in `seen`.

        Their difference is 0, so any multiple of it may be added. This one narrows most.
        """
        gap = seen - before
        shared = sum(size * gap.terms.get(key, 0) for key, size in self.terms.items())
        if not shared:
            return self
        moved = self + gap._times(-shared / sum(size * size for size in gap.terms.values()))
        if moved.radius >= self.radius:
            return self
        return Span(self.best, moved.centre, moved.terms)

    def shortened(self, most: int = 300) -> "Span":
        """With its smallest unknowns lumped into one, so that a long table stays quick."""
        if len(self.terms) <= most:
            return self
        terms = sorted(self.terms.items(), key=lambda term: -abs(term[1]))
        kept = Span(self.best, self.centre, dict(terms[: most * 5 // 6]))
        return kept.widened(self.radius - kept.radius)

    def _times(self, factor: float) -> "Span":
        if not factor:
            return Span.at(0)
        terms = {key: size * factor for key, size in self.terms.items()}
        return Span(self.best * factor, self.centre * factor, terms)

    def _through(self, convex: Callable[[float], float]) -> "Span":
        """The chord of a convex function, and room for the curve under it."""
        low = convex(self.low)
        middle = convex(self.centre)
        high = convex(self.high)
        sag = (low + high) / 2 - middle  # the greatest is at most twice this
        if not self.radius or 4 * sag > abs(high - low):
            return Span.between(min(low, high), max(low, high), convex(self.best))
        terms = self._times((high - low) / (2 * self.radius)).terms
        return Span(convex(self.best), middle, terms).widened(sag)


def total(spans: Sequence[Span]) -> Span:
    terms: dict[int, float] = {}
    for span in spans:
        for key, size in span.terms.items():
            terms[key] = terms.get(key, 0) + size
    return Span(sum(span.best for span in spans), sum(span.centre for span in spans), terms)


def either(options: Sequence[Span]) -> Span:
    """A span that covers them all. The first is the likeliest."""
    if len(options) == 1:
        return options[0]
    low = min(span.low for span in options)
    high = max(span.high for span in options)
    return Span.between(low, high, options[0].best)


def outcomes(symbol: str, left: Span, right: Span) -> list[bool]:
    """Which ways a comparison can come out, with that of the written numbers first."""
    gap = left - right
    holds = {
        "≥": lambda value: value >= -EPSILON,
        ">": lambda value: value > EPSILON,
        "≤": lambda value: value <= EPSILON,
        "<": lambda value: value < -EPSILON,
        "=": lambda value: abs(value) <= EPSILON,
        "≠": lambda value: abs(value) > EPSILON,
    }[symbol]
    nearest_zero = min(max(0, gap.low), gap.high)
    return list(dict.fromkeys(map(holds, (gap.best, gap.low, gap.high, nearest_zero))))
