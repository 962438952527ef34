"""The kinds of number that a run can be worked in. The same step runs on each of them.

- Long decimals give the digits that are on paper.
- Doubles are far quicker, and give the totals and the later rows of a long run.
- 32-bit floats are what the old program had.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from decimal import Context, Decimal, localcontext
from typing import Any

import numpy as np

from adaline_gui.model.numbers import WIDE, Array, Number, fixed, plain, round_half_away


class Arithmetic(ABC):
    dtype: type  # of an array of these numbers
    noise: Number  # two numbers closer than this are equal on paper: 3 × (1/3) is 1
    rounds_to: int | None = None  # the decimals of each net and dw, if they are rounded

    @abstractmethod
    def number(self, value: Any) -> Number:
        """Any number as one of this kind."""

    @abstractmethod
    def to_decimal(self, value: Number) -> Decimal:
        """The value on paper: `value` without the noise in its last digits."""

    def active(self) -> AbstractContextManager[object]:
        """The `with` block that sums on these numbers must be done in."""
        return np.errstate(all="ignore")

    def array(self, values: Sequence[Decimal | float]) -> Array:
        return np.array([self.number(value) for value in values], self.dtype)

    def to_lists(self, values: Array) -> Any:
        """Python loops are far quicker over lists than over arrays."""
        return values.tolist()

    def rounded(self, values: list[Number]) -> list[Number]:
        """Nets or dws, as they are used. Only `rounded` arithmetic changes them."""
        return values

    def rounded_array(self, values: Array) -> Array:
        if self.rounds_to is None:
            return values
        return np.array(self.rounded(values.ravel().tolist())).reshape(values.shape)

    def in_full(self, value: Number) -> str:
        """Text that reads back as `value`."""
        return plain(value)

    def texts(self, values: Array, decimals: int) -> list[list[str]]:
        """A table of values as it is shown."""
        template = " ".join([f"%.{decimals}f"] * values.shape[1])
        return [(template % tuple(row)).split() for row in values.tolist()]

    def text(self, value: Number, decimals: int) -> str:
        return self.texts(np.array([[value]], self.dtype), decimals)[0][0]


class Decimals(Arithmetic):
    dtype = object
    SPARE_DIGITS = 20  # the last ones, in which rounding errors gather
    LONGEST_TEXT = 40  # digits

    def __init__(self, digits: int, rounds_to: int | None = None) -> None:
        self.digits = digits
        self.rounds_to = rounds_to
        self.noise = Decimal(1).scaleb(self.SPARE_DIGITS - digits)

    def number(self, value: Any) -> Number:
        if isinstance(value, np.generic):
            value = value.item()
        return Decimal(value)

    def to_decimal(self, value: Number) -> Decimal:
        return round_half_away(Decimal(value), self.digits - self.SPARE_DIGITS).normalize(WIDE)

    def active(self) -> AbstractContextManager[object]:
        return localcontext(Context(prec=self.digits, traps=[]))

    def rounded(self, values: list[Number]) -> list[Number]:
        if self.rounds_to is None:
            return values
        return [round_half_away(self._off_the_tie(value), self.rounds_to) for value in values]

    def in_full(self, value: Number) -> str:
        """A very long one is given as its nearest double."""
        exact = self.to_decimal(value)
        if len(exact.as_tuple().digits) > self.LONGEST_TEXT:
            return plain(float(exact))
        return plain(exact)

    def texts(self, values: Array, decimals: int) -> list[list[str]]:
        rows = values.tolist()
        return [[fixed(self._off_the_tie(value), decimals) for value in row] for row in rows]

    def _off_the_tie(self, value: Decimal) -> Decimal:
        """0.12499…9 is 0.125 on paper, and must round as that does."""
        return WIDE.add(value, self.noise.copy_sign(value))


class Doubles(Arithmetic):
    dtype = np.float64
    noise = 1e-13

    def number(self, value: Any) -> Number:
        return float(value)

    def to_decimal(self, value: Number) -> Decimal:
        if 1e-15 < abs(value) < 1e-5:  # a weight, perhaps, of a very large input
            return Decimal(f"{value:.10g}")
        return Decimal(f"{round(float(value), 14):.15g}")

    def texts(self, values: Array, decimals: int) -> list[list[str]]:
        """Halves round away from zero, and so does whatever only noise keeps from being a half."""
        size = abs(values)
        scale = 10.0**decimals
        nudge = np.minimum((self.noise + size * 2e-15) * scale, 1e-3)
        rounded = np.copysign(np.floor(size * scale + (0.5 + nudge)), values) / scale
        return super().texts(rounded + 0.0, decimals)  # adding 0 turns −0 into 0


class Singles(Arithmetic):
    dtype = np.float32
    noise = np.float32(0)

    def number(self, value: Any) -> Number:
        return np.float32(float(value))

    def to_decimal(self, value: Number) -> Decimal:
        return Decimal(str(value))

    def to_lists(self, values: Array) -> Any:
        """`tolist` would widen them to doubles."""
        if values.ndim == 1:
            return list(values)
        return [list(row) for row in values]


EXACT = Decimals(300)
DOUBLE = Doubles()
SINGLE = Singles()
