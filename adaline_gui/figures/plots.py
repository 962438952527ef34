"""The three figures of a run. The screen, the figure files and the report all draw these."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from adaline_gui.figures.canvas import DASHES, SYMBOLS, Canvas
from adaline_gui.model.explain import geometry
from adaline_gui.model.networks.network import Theory
from adaline_gui.model.numbers import Array, plain
from adaline_gui.model.run.answers import Answers
from adaline_gui.model.run.order import row_of
from adaline_gui.model.table.quantities import Column
from adaline_gui.model.table.tables import RowTable


@dataclass
class Figure(ABC):
    table: RowTable
    row: int | None = None  # with none selected, it shows the end of the run
    title = ""

    def __post_init__(self) -> None:
        self.run = self.table.run
        self.problem = self.table.problem
        self.layout = self.table.layout

    @abstractmethod
    def draw(self, canvas: Canvas) -> geometry.Box:
        """Returns the part that is worth showing."""

    @abstractmethod
    def row_at(self, canvas: Canvas, point: Array) -> int:
        """The row that a click selects."""

    def weights(self) -> tuple[Array | None, Array]:
        """Those that the row shows, and the ones before them; or just the final ones."""
        if self.row is None:
            return None, self.run.weights
        if not self.rows_done:
            return None, self.problem.start.floats
        rows = self.run.block(self.rows_done - 1)
        k = self.rows_done - 1 - rows.first
        return rows.before[k].astype(float), rows.after[k].astype(float)

    @property
    def rows_done(self) -> int:
        """How many rows' changes are in the weights that the selected row shows."""
        assert self.row is not None
        return self.row + 1 if self.layout.after else self.row


class Patterns(Figure):
    """With one or two inputs, the patterns and the network's lines. Otherwise, net against d."""

    title = "Patterns"

    def draw(self, canvas: Canvas) -> geometry.Box:
        problem = self.problem
        (earlier, weights) = self.weights()
        shown = geometry.sample(problem.patterns)
        places = self._places(shown, weights)
        titles = [problem.titles[i] for i in problem.inputs]
        titles = [
            f"{title}, scaled" if problem.settings.scale != "none" else title for title in titles
        ]
        some = f" ({len(shown):,} of the patterns)" if len(shown) < problem.patterns else ""
        target = problem.titles[problem.width]
        net = self.layout.output_net[0].name
        if self._is_plane:
            canvas.begin(titles[0] + some, titles[1], geometry.are_alike(places))
            box = geometry.box_around(places, 0.3)
        elif self._is_line:
            canvas.begin(titles[0] + some, target)
            box = geometry.box_around(places, 0.15)
        else:
            canvas.begin(self.layout.d[0].name + some, net, problem.targets.fit)
            box = geometry.box_around(np.vstack([places, places[:, [0, 0]]]), 0.12)
        self._draw_patterns(canvas, shown, places)
        if self._is_plane:
            self._draw_boundaries(canvas, geometry.widened(box), earlier, weights)
        else:
            self._draw_guides(canvas, geometry.widened(box), earlier, weights)
        if self.row is not None:
            rows = self.run.block(self.row)
            place = self._places(rows.pattern[self.row - rows.first :][:1], weights)
            canvas.points("row", "this row", place, canvas.ink, "o", 16, hollow=True)
        return box

    def row_at(self, canvas: Canvas, point: Array) -> int:
        shown = geometry.sample(self.problem.patterns)
        n = self.problem.patterns
        pattern = shown[canvas.nearest(self._places(shown, self.weights()[1]), point)]
        return row_of(
            self.problem, (self.run.rows - 1 if self.row is None else self.row) // n, pattern
        )

    @property
    def _is_plane(self) -> bool:
        return geometry.has_plane(self.problem) and not self.problem.targets.fit

    @property
    def _is_line(self) -> bool:
        problem = self.problem
        is_one_unit = self.layout.output_net == self.layout.net[:1]
        return is_one_unit and len(problem.inputs) == 1 and geometry.has_steady_x0(problem)

    def _places(self, patterns: Array, weights: Array) -> Array:
        problem = self.problem
        x = problem.x[patterns]
        d = problem.d.floats[patterns, 0]
        if self._is_plane or self._is_line:
            return x[:, -2:] if self._is_plane else np.column_stack([x[:, -1], d])
        return np.column_stack(
            [d, Answers(problem, problem.doubles).output_nets(x @ weights.T)[:, 0]]
        )

    def _draw_patterns(self, canvas: Canvas, shown: Array, places: Array) -> None:
        targets = self.problem.targets
        high = self.problem.are_high[shown]
        size = 9 if self.problem.patterns <= 30 else 6
        first = targets.outputs[0]
        if targets.fit:
            groups = {"patterns": np.ones(len(shown), bool)}
        elif targets.classes:
            groups = dict(zip(targets.classes, high.T, strict=True))
        else:
            d = self.layout.d[0].name
            names = first.labels or [
                f"{d} = {plain(value, 6)}" for value in (first.low, first.high)
            ]
            groups = {names[1]: high[:, 0], names[0]: ~high[:, 0]}
        for k, (name, members) in enumerate(groups.items()):
            symbol = SYMBOLS[k % len(SYMBOLS)]
            canvas.points(f"class {k}", name, places[members], canvas.colour(k), symbol, size)

    def _draw_boundaries(
        self, canvas: Canvas, box: geometry.Box, earlier: Array | None, weights: Array
    ) -> None:
        problem = self.problem
        nets = self.layout.net
        for k, polygons in enumerate(geometry.regions(problem, box, weights)):
            canvas.shade(f"region {k}", polygons, canvas.colour(k))
        if earlier is not None and (earlier != weights).any():
            ghosts = np.vstack(geometry.boundaries(problem, box, earlier))
            canvas.curve("ghost", "the line before", ghosts, canvas.faint, 1.5, dash=1)
        which = "final line" if self.row is None else "line at this row"
        for j, line in enumerate(geometry.boundaries(problem, box, weights)):
            if problem.units == 1:
                canvas.curve("line", which, line, canvas.ink, 2)
            else:  # there are only a few kinds of dash, so later lines differ in colour too
                colour = canvas.ink if j < len(DASHES) else canvas.colour(j)
                canvas.curve(f"line {j}", f"line of {nets[j].name}", line, colour, 2, dash=j)

    def _draw_guides(
        self, canvas: Canvas, box: geometry.Box, earlier: Array | None, weights: Array
    ) -> None:
        problem = self.problem
        ends = np.array([box[0][0], box[1][0]])
        net = self.layout.output_net[0].name
        d = self.layout.d[0].name
        if self._is_line:
            x = np.column_stack([np.full(2, problem.x[0, 0]), ends])[:, -problem.width :]
            if earlier is not None and (earlier != weights).any():
                ghost = np.column_stack([ends, x @ earlier[0]])
                canvas.curve("ghost", "the line before", ghost, canvas.faint, 1.5, dash=1)
            canvas.curve("line 0", net, np.column_stack([ends, x @ weights[0]]), canvas.ink, 2)
        if not problem.targets.fit:
            level = np.column_stack([ends, [problem.doubles.levels[0].threshold] * 2])
            canvas.curve("guide", "threshold", level, canvas.ink, dash=2)
        elif not self._is_line:
            canvas.curve("guide", f"{net} = {d}", np.column_stack([ends, ends]), canvas.ink, dash=2)


@dataclass
class Path(Figure):
    """Two weights against each other; or the only one, against the passes."""

    chosen: tuple[int, ...] = ()  # places in the layout's list of weights
    title = "Path of the weights"

    @property
    def columns(self) -> list[Column]:
        usual = self.layout.w[0]
        usual = usual[self.problem.inputs.start :][:2] if len(self.problem.inputs) > 1 else usual
        return list(dict.fromkeys([self.layout.weights[k] for k in self.chosen] or usual))

    def draw(self, canvas: Canvas) -> geometry.Box:
        problem = self.problem
        columns = self.columns
        path = self._path()[1]
        if len(columns) == 1:
            canvas.begin("pass (epoch)", columns[0].name)
        else:
            canvas.begin(columns[0].name, columns[1].name, same_scale=True)
        box = geometry.box_around(path, 0.15)
        units, inputs = zip(*(column.at for column in columns), strict=True)
        if problem.network.theory is Theory.LEAST_SQUARES and len(set(units)) == 1:
            best = problem.analysis.least_squares[units[0], list(inputs)]
            if len(columns) == 1:
                box = geometry.box_around(np.vstack([path, [0, best[0]]]), 0.1)
                level = np.column_stack([[box[0][0], box[1][0]], [best[0]] * 2])
                canvas.curve("level", "least squares", level, canvas.ink, dash=1)
            else:
                box = geometry.box_around(np.vstack([path, best]), 0.2)
                rings = geometry.contours(problem, units[0], list(inputs), box)
                canvas.curve("rings", "equal error", rings, canvas.faint)
                canvas.points("best", "least squares", best[None], canvas.colour(1), "star", 14)
        is_whole = len(path) > self.run.rows
        canvas.curve("path", "path" if is_whole else "path, sampled", path, canvas.colour(0))
        canvas.points("start", "start", path[:1], canvas.colour(0), "s", 7)
        if self.row is not None:
            weights = self.weights()[1]
            done = self.rows_done / problem.patterns
            place = [done, *(weights[column.at] for column in columns)][-2:]
            canvas.points("row", "this row", np.array([place]), canvas.ink, "o", 12, hollow=True)
        return box

    def row_at(self, canvas: Canvas, point: Array) -> int:
        rows, path = self._path()
        done = int(rows[canvas.nearest(path, point)])
        return done - 1 if self.layout.after else done

    def _path(self) -> tuple[Array, Array]:
        rows, path = geometry.weight_path(
            self.run, self.run.rows, tuple(c.at for c in self.columns)
        )
        return rows, np.column_stack([rows / self.problem.patterns, path])[:, -2:]
