"""Two kinds of exercise: a question to answer, and a function to write."""

import copy
import html
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Literal

from IPython.display import Markdown, display

from lecture_lib.exercises.compare import as_typed, plain, same, written
from lecture_lib.views.kit.outputs import as_text
from lecture_lib.views.kit.style import BEST, GREY, NEGATIVE, POSITIVE

IMPORTS = {
    "math.": "import math",
    "Counter": "from collections import Counter",
    "np.": "import numpy as np",
}
COLOURS = {"right": BEST, "not yet": NEGATIVE, "not attempted": GREY}


@dataclass
class Message:
    kind: Literal["right", "not yet", "not attempted", "hint", "solution"]
    text: str

    def __repr__(self) -> str:
        return f"{self.kind.capitalize()}. {self.text}".strip()

    def _repr_html_(self) -> str:
        style = f"border-left: 6px solid {COLOURS.get(self.kind, POSITIVE)}; padding: 4px 10px"
        body = f"<b>{html.escape(self.kind.capitalize())}.</b> {as_text(self.text)}"
        return f'<div style="{style}; white-space: pre-wrap">{body}</div>'


NOT_ATTEMPTED = Message("not attempted", "Put your answer in place of ... and run the cell again.")


@dataclass(kw_only=True, repr=False)
class Exercise:
    hints: Sequence[str]
    _hints_given: int = field(default=0, init=False)

    def judge(self, answer: Any) -> Message:
        raise NotImplementedError

    def check(self, answer: Any = ..., *more: Any) -> None:
        """Say whether the answer is right and, if not, what probably went wrong."""
        display(self.judge([answer, *more] if more else answer))

    def hint(self) -> Message:
        """One more hint each time."""
        self._hints_given = min(self._hints_given + 1, len(self.hints))
        lines = [f"({n}) {hint}" for n, hint in enumerate(self.hints[: self._hints_given], 1)]
        more = self._hints_given < len(self.hints)
        lines.append("Run this again for another." if more else "Still stuck? Ask for .solution().")
        return Message("hint", "\n".join(lines))

    def __repr__(self) -> str:
        return "An exercise: use .check(your answer), .hint() or .solution()."


@dataclass(kw_only=True, repr=False)
class Question(Exercise):
    """A number, a word or a list of them: worked out on paper, or predicted.

    `mistakes` maps a message to the wrong answer that earns it. If there are `options`, the
    answer is one of them.
    """

    answer: Any
    working: str
    mistakes: dict[str, Any]
    options: Sequence[str] = ()
    within: float = 0.0101  # so that two decimals are enough, rounded or cut

    def judge(self, answer: Any) -> Message:
        answer = plain(answer)
        if answer is ... or answer is None or (isinstance(answer, list) and ... in answer):
            return NOT_ATTEMPTED
        if self._matches(answer, self.answer):
            return Message("right", self.working)
        for message, wrong in self.mistakes.items():
            if self._matches(answer, wrong):
                return Message("not yet", message)
        if self.options and not any(self._matches(answer, option) for option in self.options):
            return Message("not yet", f"Answer with one of {', '.join(map(repr, self.options))}.")
        if isinstance(self.answer, Real) and not isinstance(as_typed(answer, 0), Real):
            return Message("not yet", f"The answer is one number, and you gave {written(answer)}.")
        return Message("not yet", f"It is not {written(answer)}. Try again, or ask for a .hint().")

    def solution(self) -> Message:
        return Message("solution", self.working)

    def _matches(self, answer: Any, expected: Any) -> bool:
        expected = plain(expected)
        return same(as_typed(answer, expected), as_typed(expected, expected), self.within)


@dataclass(kw_only=True, repr=False)
class Function(Exercise):
    """A few lines of code, run on each of `cases`: tuples of arguments, the smallest first.

    What should come out is decided by `reference`, which calls the library, so that the tests
    can check the `model` solution too. `mistakes` maps a message to a function that earns it.
    """

    model: Callable[..., Any]
    reference: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    mistakes: dict[str, Callable[..., Any]]
    within: float = 1e-6

    def judge(self, answer: Any) -> Message:
        if answer is ...:
            return NOT_ATTEMPTED
        if not callable(answer):
            return Message("not yet", "Give check the function's name, without calling it.")
        results = self._run(answer)
        if all(result is ... for result in results):
            return NOT_ATTEMPTED
        for case, got, expected in zip(self.cases, results, self._run(self.reference), strict=True):
            if not self._agree(got, expected):
                return Message("not yet", self._report(case, got, expected) + self._cause(results))
        return Message("right", f"It gave the right result for all {len(self.cases)} inputs.")

    def solution(self) -> Markdown:
        """The model answer, with the imports that it needs, ready to paste into a cell."""
        source = inspect.getsource(self.model)
        imports = [line + "\n" for prefix, line in IMPORTS.items() if prefix in source]
        code = "\n\n".join(["".join(imports), source]).lstrip()
        return Markdown(f"```python\n{code}```")

    def _run(self, function: Callable[..., Any]) -> list[Any]:
        results = []
        for case in self.cases:
            try:
                results.append(plain(function(*copy.deepcopy(case))))  # it may change its input
            except Exception as error:
                results.append(error)
        return results

    def _agree(self, got: Any, expected: Any) -> bool:
        if isinstance(expected, Exception):
            return type(got) is type(expected)
        return same(got, expected, self.within)

    def _report(self, case: tuple[Any, ...], got: Any, expected: Any) -> str:
        names = inspect.signature(self.model).parameters
        given = ", ".join(f"{n} = {written(plain(v))}" for n, v in zip(names, case, strict=False))
        raised = isinstance(got, Exception)
        outcome = f"raised {type(got).__name__}: {got}" if raised else f"gave {written(got)}"
        return f"With {given}\nyour function {outcome}\nand it should give {written(expected)}"

    def _cause(self, results: list[Any]) -> str:
        if all(result is None for result in results):
            return "\nIs a return missing?"
        for message, mistake in self.mistakes.items():
            if all(map(self._agree, results, self._run(mistake))):
                return "\n" + message
        return ""
