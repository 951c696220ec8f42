import subprocess
import sys

from grip_datasets.compiling import compiled


def test_a_loop_runs_where_its_machine_code_cannot_be_stored():
    names = {}
    exec("def double(number): return 2 * number", names)  # without a file, it has no folder for a cache
    assert compiled(names["double"])(21) == 42


def test_the_compiler_loads_only_once_a_picture_is_drawn():
    program = """
import sys, grip_datasets.cli, grip_validation.shared.vision
from grip_datasets.drawing.canvas import Canvas
print("numba" in sys.modules)
Canvas(8, 8).png()
print("numba" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["False", "True"]
