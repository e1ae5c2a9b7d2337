"""The steps of a run so far. Each is drafted while its line runs, and closed as the next begins."""

import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from types import CodeType, FrameType

from aoclib.common.wording import brief
from aoclib.record.learner.narration import Event, narrate
from aoclib.record.learner.steps import LineStep, Test, Touch
from aoclib.record.learner.touches import Touches
from aoclib.record.learner.variables import Variables
from aoclib.record.tracing import Source, source_of
from aoclib.running.authorship import is_comprehension, where_it_failed
from aoclib.running.guard import catching

# Every step looks at all the open calls, so a deeper recursion would be slow to record.
MOST_OPEN_CALLS = 1000


@dataclass
class Draft:
    """The step of the line that is running."""

    frames: list[FrameType]  # The learner's, outermost first.
    line: int
    events: list[Event] = field(default_factory=list)
    printed: str = ""


class Log:
    """The steps so far. Only code of which `has_steps` is true gets any."""

    def __init__(self, touches: Touches, has_steps: Callable[[CodeType], bool]) -> None:
        self.touches, self.has_steps = touches, cache(has_steps)
        self.variables = Variables(touches.forms.known)
        self.source_of = cache(source_of)
        self.steps: list[LineStep] = []
        self.open: Draft | None = None
        self.crash: LineStep | None = None
        self.swept: set[tuple[str, int]] = set()  # Lines that will most likely be folded again.

    def own_frames(self) -> Iterator[FrameType]:
        """The learner's running frames, from the innermost outwards as far as the guard."""
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code is not catching.__code__:
            if self.has_steps(frame.f_code):
                yield frame
            frame = frame.f_back

    @property
    def frame(self) -> FrameType:
        return next(self.own_frames())

    def draft(self, is_callers: bool = False) -> Draft:
        """The open step, or a new one if the code has moved to another line or call."""
        frames = self.own_frames()
        if is_callers:
            next(frames)
        if not (frame := next(frames, None)):
            return Draft([], 0)  # It was not called by the learner's code.
        if not (self.open and self.open.frames[-1] is frame and self.open.line == frame.f_lineno):
            self.close()
            stack = [frame, *frames][::-1]
            if len(stack) > MOST_OPEN_CALLS:
                raise RecursionError  # The recorder catches this, and ends the recording.
            self.open = Draft(stack, frame.f_lineno)
        return self.open

    def latest_draft(self) -> Draft:
        """The open step, on whichever line of the running call that is."""
        return self.open if self.open and self.open.frames[-1] is self.frame else self.draft()

    def tell(self, event: Event) -> None:
        self.draft().events.append(event)

    def close(self) -> None:
        draft, self.open = self.open, None
        if draft and (draft.events or draft.printed):
            self.steps.append(self.finished(draft))

    def source_around(self, draft: Draft, calls: list[FrameType]) -> Source:
        """The source that holds the step's line. A generator's may be in the call before."""
        for frame in *reversed(calls[-2:]), draft.frames[-1]:
            if (source := self.source_of(frame.f_code)).holds(draft.line):
                return source
        return self.source_of(calls[-1].f_code)

    def finished(self, draft: Draft) -> LineStep:
        frames, events = draft.frames, draft.events
        # A comprehension is part of the call that it is written in.
        calls = [k for k, frame in enumerate(frames) if not is_comprehension(frame.f_code)] or [0]
        source = self.source_around(draft, [frames[k] for k in calls])
        variables: dict[str, str] = {}
        if (source.name, draft.line) in self.swept:  # To look at variables takes most of the time.
            positions = self.steps[-1].positions
        else:
            variables, positions = self.variables.snapshot(frames[: calls[-1]], frames[calls[-1] :])
        rewritten = self.touches.latest.rewritten if self.touches.latest else {}
        before = self.steps[-1].rewritten if self.steps else {}
        prints = [f"It prints {brief(draft.printed.strip())}."] if draft.printed else []
        return LineStep(
            source=source,
            line=draft.line,
            sentence=narrate([*events, *prints]),
            depth=len(calls),
            touches=tuple(event for event in events if isinstance(event, Touch)),
            tests=tuple(event for event in events if isinstance(event, Test)),
            outcomes=tuple(event for event in events if type(event) is str),
            printed=draft.printed,
            variables=variables,
            positions=positions,
            rewritten=before if before == rewritten else dict(rewritten),
        )

    def note_crash(self, error: Exception) -> None:
        """Make the step of a crash from the error's frames, which still hold their variables."""
        way = [p for p in traceback.walk_tb(error.__traceback__) if self.has_steps(p[0].f_code)]
        if not way:
            return
        self.swept.clear()
        place = where_it_failed(error) or way[-1]
        if not (self.open and (self.open.frames[-1], self.open.line) == place):
            self.close()
            self.open = Draft([frame for frame, _ in way[: way.index(place) + 1]], place[1])
        self.crash, self.open = self.finished(self.open), None
