import doctest
import importlib
import pkgutil

import hanoi_core


def test_the_examples_in_docstrings_run():
    modules = pkgutil.walk_packages(hanoi_core.__path__, "hanoi_core.")
    results = [doctest.testmod(importlib.import_module(module.name)) for module in modules]
    assert sum(result.attempted for result in results) > 10
    assert not any(result.failed for result in results)
