"""Uryupina's five learners. Each is a function from `Instances` to a `Classifier`, with default parameters."""

from collections.abc import Callable

from anaphor.linking.classifiers import Classifier
from anaphor.training.learners.c45 import c45
from anaphor.training.learners.instances import Instances
from anaphor.training.learners.linear import maxent, svm
from anaphor.training.learners.ripper import ripper
from anaphor.training.learners.slipper import slipper

Learner = Callable[[Instances], Classifier]
LEARNERS: dict[str, Learner] = {"Ripper": ripper, "Slipper": slipper, "C4.5": c45, "SVM": svm, "Maxent": maxent}
