"""Many random draws in bounded memory, with a progress bar."""

from collections.abc import Iterator

from pedagogy.progress import progress

BATCH = 500_000  # numbers drawn at a time


def batches(draws: int, size: int, title: str) -> Iterator[int]:
    """How many draws of `size` numbers to make at a time, until all are made."""
    most = max(1, BATCH // size)
    with progress(total=draws, desc=title) as bar:
        for done in range(0, draws, most):
            yield (count := min(most, draws - done))
            bar.update(count)
