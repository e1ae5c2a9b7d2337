"""One pass from the evidence to the report, for a function or for one part of a program."""

from dataclasses import replace

from aoclib.practice.diagnosis.explanation import explained
from aoclib.practice.examination import Evidence, Examiner
from aoclib.practice.report import Report, mishap
from aoclib.practice.trials import Verdict
from aoclib.wording import brief, size_of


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
        without_its_line = own.run._replace(line="", outer_line="")
        notes.append(f"On {own_name} it {mishap(without_its_line)}")
    if own and own.failed and len(evidence.failures) == 1 and not evidence.slow:
        # A program that crashes on its own input is not searched for answers on ours.
        ours_were_judged = len(evidence.trials) > 1
        deed = "passes" if ours_were_judged else "runs to its end"
        notes.append(f"It {deed} on all of our grids that it was given.")
    if evidence.slow:
        size = size_of(evidence.slow[-1].grid)
        notes.append(f"It is slow: {size} took too long, so that was not checked.")
    return notes
