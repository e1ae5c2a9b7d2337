"""From the evidence to the report, for a function or for one part of a program."""

from dataclasses import replace

from aoclib.common.wording import brief, size_of
from aoclib.practice.diagnosis.describing import description_of, difference
from aoclib.practice.diagnosis.error_hints import hints_for
from aoclib.practice.diagnosis.findings import Description
from aoclib.practice.diagnosis.lone_finds import lone_description
from aoclib.practice.diagnosis.shrinking import Shrinker
from aoclib.practice.diagnosis.teachers_grids import trimmed
from aoclib.practice.examination import Evidence, Examiner
from aoclib.practice.report import Report, mishap
from aoclib.practice.trials import Trial, Verdict

SQUARE_HINT = "Which length limits a row number, and which a column?"


def plain_report(examiner: Examiner, evidence: Evidence, verdict: Verdict) -> Report:
    task, candidate = examiner.task, examiner.candidate
    return Report(
        task.title,
        verdict,
        task=task,
        name=candidate.name,
        parameters=candidate.parameters,
        recorder=candidate.recorder,
        trials=evidence.trials,
        untried=evidence.untried,
    )


def report_on(examiner: Examiner, evidence: Evidence, own_name: str = "your input") -> Report:
    notes = remarks(evidence, own_name)
    report = replace(plain_report(examiner, evidence, "passed"), notes=notes)
    is_right_so_far = not evidence.failures or evidence.limitation
    if is_right_so_far and evidence.own_is_unchecked:
        doubt = f"It is right on small grids, but I could not tell whether it is on {own_name}."
        return replace(report, verdict="not judged", notes=[doubt, *notes])
    if not evidence.failures:
        return report
    if evidence.assumed:
        report = replace(report, opening=["Your code is right on grids like a real input."])
    return explained(report, examiner, evidence)


def remarks(evidence: Evidence, own_name: str) -> list[str]:
    notes, own = [], evidence.own
    if own and own.verdict == "passed":
        notes.append(f"On {own_name} it gives {own.expected}, which is right.")
    elif own and own.verdict == "wrong":
        notes.append(f"On {own_name} it gives {brief(own.got)}, and should give {own.expected}.")
    elif own:
        # The report has quoted a line already.
        without_its_line = own.run._replace(line="", outer_line="", loop="")
        notes.append(f"On {own_name} it {mishap(without_its_line)}")
    if own and evidence.failures == [own] and len(evidence.trials) > 1 and not evidence.slow:
        notes.append("It passes on all of our grids that it was given.")
    if evidence.slow:
        size = size_of(evidence.slow[-1].grid)
        notes.append(f"It is slow: {size} took too long, so that was not checked.")
    return notes


def explained(report: Report, examiner: Examiner, evidence: Evidence) -> Report:
    """`report`, with a small failing call and what the answers show."""
    failure, description = smallest_failure(examiner, evidence)
    report = replace(report, verdict=failure.verdict, failure=failure)
    counted = examiner.task.counted
    if counted and failure.verdict == "wrong" and failure.is_small:
        wrong_solver = description.wrong_solver if description else None
        report = replace(report, difference=difference(counted, failure, wrong_solver))
    if description:
        name, hint, wrong_solver = description
        return replace(report, mistake=name, hint=hint, is_inferred=wrong_solver is not None)
    if evidence.limitation:
        hint = SQUARE_HINT if "is square" in evidence.assumed else None
        return replace(report, mistake=evidence.limitation, hint=hint, is_unusual=True)
    grid_name, *_ = examiner.candidate.parameters or [""]
    return replace(report, hint=next(hints_for(failure.run, grid_name), None))


def smallest_failure(examiner: Examiner, evidence: Evidence) -> tuple[Trial, Description | None]:
    task = examiner.task
    if task.is_a_teachers:
        failure = evidence.failures[0]  # They have put the calls in order.
        if is_worth_shrinking(failure, evidence):
            failure = trimmed(examiner, failure)
        return failure, None
    failure, description = evidence.failure_to_show(), None
    if failure.verdict == "wrong" and not evidence.limitation:
        description = description_of(task, evidence.trials)
        if task.counted and description and description.wrong_solver:
            shrinker = Shrinker(examiner, task.counted)
            shrunk = shrinker.by_wrong_solver(evidence.failures, description.wrong_solver)
            return shrunk, description
        if task.counted and task.part and not description:
            description, failure = lone_description(examiner, task.counted) or (None, failure)
    if task.counted and is_worth_shrinking(failure, evidence):
        failure = Shrinker(examiner, task.counted).by_trying(failure, evidence)
    return failure, description


def is_worth_shrinking(failure: Trial, evidence: Evidence) -> bool:
    """It is, unless each attempt takes long or the code fails only on small grids."""
    needs_full_size = evidence.limitation and not evidence.assumed
    return failure.verdict != "never finished" and not needs_full_size
