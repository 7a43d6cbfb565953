"""Uryupina's five learners. Each is a function from `Instances` to a `Classifier`, and uses default parameters."""

from collections.abc import Callable

from anaphor.papers.uryupina.classifiers import Classifier
from anaphor.papers.uryupina.learners.c45 import c45
from anaphor.papers.uryupina.learners.instances import Instances
from anaphor.papers.uryupina.learners.linear import maxent, svm
from anaphor.papers.uryupina.learners.ripper import ripper
from anaphor.papers.uryupina.learners.slipper import slipper

Learner = Callable[[Instances], Classifier]
LEARNERS: dict[str, Learner] = {"Ripper": ripper, "Slipper": slipper, "C4.5": c45, "SVM": svm, "Maxent": maxent}
