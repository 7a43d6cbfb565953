"""Present the results of the Uryupina experiment as text tables and as a plot of the learning curves."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from anaphor.papers.uryupina.experiment import CURVES, SETS

_LEGEND = {"Soon": "Soon et al.'s features", "all": "all features"}


def lines(report: Mapping[str, Any]) -> Iterator[str]:
    """Yield the lines of the report, which gives MUC scores.

    The paper's values are in round brackets, and 95% intervals are in square brackets.
    """
    yield f"Table 2, trained on {report['documents']} documents: ours (the paper's); †† is better by χ² at p < 0.01"
    yield f"{'':<21}{_LEGEND['Soon']:<48}{_LEGEND['all']:<48}error"
    yield f"{'':<21}" + "".join(f"{name:<16}" for name in ("recall", "precision", "F") * 2) + "reduction"
    for row in report["table 2"]:
        ours, paper = row["ours"], row["paper"]
        cells = (f"{_marked(ours, own, k)} ({_marked(paper, own, k)})" for own in SETS for k in range(3))
        reduction = f"{ours['error reduction']:.1f} ({paper['error reduction']:.1f})"
        yield f"{row['learner']:<21}" + "".join(f"{cell:<16}" for cell in cells) + reduction
    for row in report["baselines"]:
        cells = (f"{ours:.1f} ({paper:.1f})" for ours, paper in zip(row["ours"], row["paper"], strict=True))
        yield f"{row['name']:<21}" + "".join(f"{cell:<16}" for cell in cells).rstrip()
    gains = [{"name": row["learner"], **row["gain"]} for row in report["table 2"]]
    for title, rows in (
        ("F with all features, and the gain over Soon et al.'s", gains),
        ("F with more training documents, and the gain", report["more data"]),
        ("F of the SVM in other forms, and the change", report["future work"]),
    ):
        yield f"\n{title}"
        for row in rows:
            low, high = row["interval"]
            yield f"  {row['name']:<44}{row['f']:>5.1f} {row['change']:>+6.1f} [{low:+.1f}, {high:+.1f}]"


def _marked(figures: Mapping[str, Any], features: str, place: int) -> str:
    value = figures[features][place]
    is_better = place < 2 and figures["differ"][place] and value == max(figures[own][place] for own in SETS)
    return f"{value:.1f}" + "††" * is_better


def draw_curves(report: Mapping[str, Any], file: Path) -> None:
    """Draw the learning curves of the paper's Figure 1, with a panel for each of four learners, and save the plot."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 3), layout="constrained")
    panels = figure.subplots(1, len(CURVES), sharey=True)
    for panel, learner in zip(panels, CURVES, strict=True):
        for features, style in zip(SETS, ("s--", "o-"), strict=True):
            points = [row for row in report["curves"] if (row["learner"], row["features"]) == (learner, features)]
            sizes = [row["documents"] for row in points]
            panel.plot(sizes, [row["f"] for row in points], style, markersize=4, label=_LEGEND[features])
        panel.set(title=learner, xlabel="training documents", xscale="log")
        panel.set_xticks(sizes, map(str, sizes), fontsize=8)
        panel.minorticks_off()
    panels[0].set_ylabel("MUC F")
    panels[-1].legend(frameon=False)
    figure.savefig(file, dpi=90)
