import pytest


@pytest.fixture
def saved(tmp_path):
    """Write text or bytes to a file, and return its path."""

    def save(content, name="network.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture(scope="session")
def ties():
    """Return a graph's edges by label, with their weights or None."""

    def ties_of(graph):
        labels = graph.labels.take()
        sources, targets, weights = graph.edges()
        values = [None] * len(sources) if weights is None else weights * graph.weight_scale
        return {
            (labels[source], labels[target]): value and float(f"{value:.12g}")
            for source, target, value in zip(sources, targets, values, strict=True)
        }

    return ties_of
