"""The manual's examples run, and print what their comments say."""

import doctest

import pytest

from tests.support.manual import check_shell_examples
from tests.support.stack import ROOT


@pytest.mark.parametrize("page", ["README.md", "docs/api.md", "docs/grading.md"])
def test_the_shell_examples(service, page, tmp_path):
    check_shell_examples(page, service.url, tmp_path)


def test_the_library_examples():
    results = doctest.testfile(str(ROOT / "docs/library.md"), module_relative=False)
    assert (results.failed, results.attempted > 5) == (0, True)
