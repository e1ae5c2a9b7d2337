"""Which printed numbers are the answers: by a label, by being right, or by elimination."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from aoclib.practice.programs.columns import PARTS, Column
from aoclib.practice.programs.printout import wording_of


class Choice(NamedTuple):
    answers: dict[int, Column]
    doubts: dict[int, list[Column]]  # For a part with no answer, the numbers that might be it.
    may_be_swapped: bool = False

    @property
    def unsure(self) -> list[Column]:
        """The numbers that are wrong or in doubt, and so may yet turn out to be clocks."""
        wrong = [column for part, column in self.answers.items() if part not in column.right_for]
        return wrong + [column for options in self.doubts.values() for column in options]


def candidates_among(columns: Iterable[Column]) -> list[Column]:
    """The numbers that could be answers. Logs, files and standard error are a last resort."""
    candidates = [column for column in columns if column.is_candidate]
    printed = [column for column in candidates if not column.slot.is_an_aside]
    if any(column.right_for or column.slot.label for column in printed):
        candidates = printed
    found = {part for c in candidates if not c.is_in_a_log for part in c.right_for}
    logs = {column.slot.shape for column in candidates if set(column.right_for) - found}
    return [c for c in candidates if not c.is_in_a_log or c.slot.shape in logs]


def claims_on(part: int, columns: list[Column], candidates: list[Column]) -> list[Column]:
    """The numbers that a label or their value puts forward. With more than one there is doubt."""
    labelled = [column for column in candidates if column.slot.label == part]
    plain = [column for column in labelled if column.is_plain]
    right = [column for column in candidates if part in column.right_for and not column.slot.label]
    if labelled:
        right_and_labelled = [column for column in plain or labelled if part in column.right_for]
        return right_and_labelled[-1:] or plain[-1:] or labelled + right
    # "Part 1: 0" on every grid is an answer too, though it may be that of an example.
    if unchanging := [c for c in columns if c.slot.label == part and c.is_plain]:
        return unchanging[-1:] + right
    return right[:1] if part == 1 else right[-1:]


def is_a_bare_zero(column: Column) -> bool:
    """Is this an unlabelled 0 on every grid? It is no candidate, but many a bug gives it."""
    is_elsewhere = column.slot.label or column.slot.is_an_aside or column.is_in_a_log
    return column.value == 0 and column.line.text.split()[-1] == "0" and not is_elsewhere


def are_in_the_other_order(answers: Mapping[int, Column]) -> bool:
    """Is an unlabelled answer to part 2 printed first? Then they may be swapped."""
    if len(answers) < 2 or any(column.slot.label for column in answers.values()):
        return False
    return answers[1].order > answers[2].order


def choose(
    columns: Iterable[Column],
    named: Collection[int],
    wanted: int | None,
    likelier_part: Callable[[Column], int],
) -> Choice:
    """Decide which numbers are the answers. The program speaks of the `named` parts."""
    columns = sorted(columns, key=lambda column: column.order)
    candidates = candidates_among(columns)
    unlabelled = [column for column in candidates if not column.slot.label]
    claims = {part: claims_on(part, columns, candidates) for part in PARTS}
    answers = {part: claims[part][0] for part in PARTS if len(claims[part]) == 1}
    if are_in_the_other_order(answers):
        return Choice({}, claims, may_be_swapped=True)

    spare = [column for column in unlabelled if column not in answers.values()]
    spare += filter(is_a_bare_zero, columns)
    unclaimed = [part for part in PARTS if not claims[part]]
    look_alike = len({wording_of(column.line.text) for column in unlabelled}) == 1
    eliminated = {}
    if wanted in unclaimed and len(spare) == 1:  # It was asked for, and one number is left.
        eliminated = {wanted: spare[0]}
    elif wanted in unclaimed and len(unlabelled) == 1 and set(named) <= {wanted}:
        eliminated = {wanted: unlabelled[0]}  # A bug may give exactly the other part's answer.
    elif len(candidates) == len(unlabelled) == 2 and look_alike and len(spare) == len(unclaimed):
        eliminated = dict(zip(unclaimed, spare, strict=True))  # A pair: part 1, and then part 2.
    elif len(candidates) == len(spare) == 1 and len(unclaimed) == 2:
        [lone] = spare  # It is right for neither part.
        part = min(named) if len(named) == 1 else likelier_part(lone)
        eliminated = {part: lone}
    if not are_in_the_other_order(answers | eliminated):
        answers |= eliminated
        spare = [column for column in spare if column not in eliminated.values()]

    parts = [wanted] if wanted else PARTS
    doubts = {part: claims[part] or spare for part in parts if part not in answers}
    if answers and not wanted:  # Many programs answer only one part.
        doubts = {part: doubts[part] for part in doubts if doubts[part] or part in named}
    return Choice({part: answers[part] for part in parts if part in answers}, doubts)
