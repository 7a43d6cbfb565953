"""From a network that has learnt from annotation alone to the shipped one, which has learnt from teachers too."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

import torch

from anaphor.systems.folder import ModelFolder, Rankers, open_model
from anaphor.training import stages
from anaphor.training.distillation import labelled
from anaphor.training.examples import Example
from anaphor.training.export import export
from anaphor.training.large_encoder import ENCODERS
from anaphor.training.lessons import Lessons, first_lessons, german_lessons, second_lessons
from anaphor.training.loop import Run, Stage, train
from anaphor.training.material import Material, narrowing_samples
from anaphor.training.narrowing import narrowed
from anaphor.training.network import Network
from anaphor.training.teacher import Teacher


def schooled(network: Network, rankers: Rankers, data: Material, corpora: Path, run: Run, scale: float) -> Network:
    """The teachers of the second round read the text with the student of the first."""

    def model(own: Network, name: str) -> ModelFolder:
        if not (run.work / name).exists():
            export(own, rankers, run.work / name)
        return open_model(run.work / name)

    teacher = Teacher(model(network, "unaided"), run.work, ENCODERS["en"])
    first = _taught(teacher, stages.link_teacher(data, scale), first_lessons(data, corpora), run, "first-labels")
    student = narrowed(network, narrowing_samples(data))
    train(student, stages.student(data, first, scale), run)

    teacher.analyse_with(analysing := model(student, "first-student"))
    second = _taught(teacher, stages.phrase_teacher(data, scale), second_lessons(data, corpora), run, "labels", True)
    teacher = Teacher(analysing, run.work, ENCODERS["de"])
    german = _taught(teacher, stages.german_teacher(data, scale), german_lessons(corpora), run, "german-labels")
    for twin_stages in stages.twins(data, first, second, german, scale):
        twins = [deepcopy(student) for _ in twin_stages]
        for twin, stage in zip(twins, twin_stages, strict=True):
            train(twin, stage, run)
        student.load_state_dict(mean([twin.cpu().state_dict() for twin in twins]))
    return student


def mean(states: Sequence[dict[str, torch.Tensor]]) -> dict[str, torch.Tensor]:
    """Of the weights of networks that have not grown far apart."""
    return {name: torch.stack([state[name] for state in states]).mean(dim=0) for name in states[0]}


def _taught(
    teacher: Teacher, training: Sequence[Stage], lessons: Lessons, run: Run, name: str, phrases: bool = False
) -> list[Example]:
    for stage in training:
        train(teacher, stage, run)
    found: list[Example] = []
    for example, schemes in lessons:
        found.append(labelled(teacher, example, schemes, run.work / name, phrases))
        run.report(name, len(found), len(lessons), {})
    return found
