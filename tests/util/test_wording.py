import pytest

from gpu_recipes.util.wording import amount, counted


def test_only_one_is_singular():
    counts = [counted(number, "library", "libraries") for number in (0, 1, 2)]
    assert counts == ["0 libraries", "1 library", "2 libraries"]
    assert counted(1200, "file") == "1,200 files"


@pytest.mark.parametrize(
    ("size", "text"),
    [(0, "0 kB"), (1, "1 kB"), (999_000, "999 kB"), (999_001, "1 MB"), (1880 * 10**6, "1,880 MB")],
)
def test_no_size_is_rounded_to_nothing(size, text):
    assert amount(size) == text
