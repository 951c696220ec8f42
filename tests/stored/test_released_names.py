"""Every module, function, class, argument and flag of a release goes on working. Only ever add to the stored list.

In it, a parameter that starts with * is passed by keyword alone, and one that ends with = has a default.
"""

import importlib
import inspect
import json
import pickle
from functools import reduce
from pathlib import Path

import pytest

from grip_datasets import cli

RELEASED = json.loads((Path(__file__).parent / "released_names.json").read_text())


@pytest.mark.parametrize("path", RELEASED["modules"])
def test_a_released_module_has_its_names_and_takes_its_calls(path):
    module = importlib.import_module(path)
    for name, parameters in RELEASED["modules"][path].items():
        found = reduce(getattr, name.split("."), module)
        if parameters is not None:
            signature = inspect.signature(found)
            in_order = [parameter.rstrip("=") for parameter in parameters if not parameter.startswith("*")]
            assert list(signature.parameters)[: len(in_order)] == in_order, name
            for given in (parameters, [parameter for parameter in parameters if not parameter.endswith("=")]):
                keywords = {parameter.strip("*="): 0 for parameter in given if parameter.startswith("*")}
                signature.bind(*[0] * (len(given) - len(keywords)), **keywords)


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_a_released_command_has_its_flags(command, capsys):
    with pytest.raises(SystemExit):
        cli.main([command, "--help"])
    shown = capsys.readouterr().out
    for flag, choices in RELEASED["flags"][command].items():
        assert all(word in shown for word in (flag, *(choices or ())))


def test_an_old_path_is_the_same_code(monkeypatch):
    import grip_datasets.items
    from grip_datasets import canvas, drawing, generation
    from grip_datasets.layout import split_of

    assert canvas is drawing.canvas and split_of(None) == "open"
    assert pickle.loads(b"cgrip_datasets.items\nRecipe\n.") is generation.items.Recipe
    monkeypatch.setattr(grip_datasets.items, "builder", "patched")
    assert generation.items.builder == "patched"
