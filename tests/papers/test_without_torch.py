import subprocess
import sys


def test_neither_experiment_nor_the_refit_imports_torch():
    modules = ", ".join(f"anaphor.papers.{name}" for name in ("versley.experiment", "uryupina.tables", "refit"))
    code = f"import sys, {modules}; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
