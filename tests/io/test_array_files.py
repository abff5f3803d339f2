"""NumPy's, SciPy's and MATLAB's files, as NumPy and SciPy write them."""

import gzip
import io
import random
import struct

import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse
from support import as_command

import netrift
from netrift import NetriftError

KARATE = nx.karate_club_graph()
DENSE = nx.to_numpy_array(KARATE)
SPARSE = scipy.sparse.csr_array(DENSE)
EDGES = np.array(KARATE.edges)
CSR_PARTS = {
    f"adj_{part}": getattr(SPARSE, part) for part in ("data", "indices", "indptr", "shape")
}


def content(write, *arguments, **options):
    write(stream := io.BytesIO(), *arguments, **options)
    return stream.getvalue()


def mat(**variables):
    return content(scipy.io.savemat, variables, do_compression=True)


FILES = {
    "dense.npy": content(np.save, DENSE),
    "fortran.npy": content(np.save, np.asfortranarray(DENSE).astype(">f4")),
    "packed.npy.gz": gzip.compress(content(np.save, DENSE)),
    "dense.npz": content(np.savez_compressed, A=DENSE, xy=np.ones((34, 2)), notes=np.array([{}])),
    "benchmark.npz": content(np.savez, **CSR_PARTS, labels=np.arange(34) % 2),
    **{
        f"{layout}.npz": content(scipy.sparse.save_npz, SPARSE.asformat(layout))
        for layout in ("csr", "csc", "coo", "bsr", "dia")
    },
    "dense.mat": mat(W=DENSE, count=34, title="karate"),
    "sparse.mat": mat(network=SPARSE, group=SPARSE[:, :5]),
    "suitesparse.mat": mat(Problem={"A": SPARSE, "Zeros": SPARSE.T * 0, "name": "Newman/karate"}),
}


@pytest.mark.parametrize("name", FILES)
def test_the_matrix_is_found_whatever_the_file_is_called(name, saved, ties):
    first = int(name.endswith(".mat"))
    expected = {(str(u + first), str(v + first)): w for u, v, w in KARATE.edges(data="weight")}
    assert ties(netrift.load(saved(FILES[name], name))) == expected
    assert ties(netrift.load(saved(FILES[name], "download"))) == expected


@pytest.mark.parametrize("name", ["dense.npy", "csr.npz", "sparse.mat"])
def test_a_damaged_file_loads_or_gets_one_line(name, saved):
    data, generator = FILES[name], random.Random(name)
    with pytest.raises(NetriftError, match="truncated"):
        netrift.load(saved(data[: len(data) // 2], name))
    for _ in range(50):
        at = generator.randrange(len(data))
        try:
            netrift.load(saved(data[:at] + generator.randbytes(2) + data[at + 2 :], name))
        except NetriftError as error:
            assert name in str(error) and "\n" not in str(error)


def test_values_for_each_node_become_attributes(saved):
    assert netrift.load(saved(FILES["benchmark.npz"])).attributes["labels"][:3] == [0, 1, 0]
    students = np.tile([1, 2, 30, 0, 400, 2008, 5000], (34, 1))
    graph = netrift.load(saved(mat(A=SPARSE, local_info=students)))
    assert [graph.attributes[name][0] for name in ("dorm", "year", "minor")] == [400, 2008, None]
    names = np.array([f"area {number}" for number in range(34)], object)
    assert netrift.load(saved(mat(A=SPARSE, name=names))).names[3] == "area 3"


@pytest.mark.parametrize("rival", [DENSE + 1, EDGES, EDGES.T, np.ones((34, 34, 2))])
def test_the_user_chooses_among_arrays(rival, saved):
    for data in (content(np.savez, fibres=DENSE, other=rival), mat(fibres=DENSE, other=rival)):
        with pytest.raises(NetriftError, match=r"'fibres', 'other'.*--weight NAME"):
            as_command(netrift.load)(saved(data))
        graph = netrift.load(saved(data), weight="fibres")
        assert (graph.edge_count, graph.origin.weight) == (78, "fibres")


@pytest.mark.parametrize(
    "edges", [EDGES, EDGES.T, [[0, 1], [1, 2]], [[0, 1, 5], [1, 2, 5], [2, 3, 0.5]]]
)
def test_an_array_of_edges_is_not_taken_for_a_matrix(edges, saved):
    for data in (content(np.save, edges), mat(edges=edges)):
        with pytest.raises(NetriftError, match="--format edgelist"):
            as_command(netrift.load)(saved(data))


def test_a_small_matrix_is_still_a_matrix(saved, ties):
    path = saved(content(np.save, [[0, 2, 0], [2, 0, 3], [0, 3, 0]]))
    assert ties(netrift.load(path)) == {("0", "1"): 2, ("1", "2"): 3}


def test_pickled_arrays_are_not_loaded(saved):
    with pytest.raises(NetriftError, match="never loaded"):
        netrift.load(saved(content(np.save, np.array([{"a": 1}]))))


def test_indices_outside_the_matrix_are_refused(saved):
    parts = CSR_PARTS | {"adj_indptr": np.append([0, 10**9], SPARSE.indptr[2:])}
    with pytest.raises(NetriftError, match="damaged"):
        netrift.load(saved(content(np.savez, **parts)))


def test_huge_claims_are_refused(saved):
    header = {"descr": "<f8", "fortran_order": False, "shape": (10**6, 10**6)}
    plain = content(scipy.io.savemat, {"A": DENSE})
    for data in (
        content(np.lib.format.write_array_header_1_0, header),
        content(scipy.sparse.save_npz, scipy.sparse.coo_array((10**9, 10**9))),
        plain.replace(struct.pack("<2i", 34, 34), struct.pack("<2i", 10**6, 10**6)),
    ):
        with pytest.raises(
            NetriftError, match=r"more than the file holds|past the limit|truncated"
        ):
            netrift.load(saved(data))


def test_damage_that_would_crash_scipy_is_refused(saved):
    data = content(scipy.io.savemat, {"Problem": {"A": DENSE}})
    values = struct.pack("<2I", 9, DENSE.nbytes)  # The tag of an element of doubles.
    with pytest.raises(NetriftError, match="damaged"):
        netrift.load(saved(data.replace(values, struct.pack("<2I", 577, DENSE.nbytes))))


def test_text_called_mat_is_text(saved):
    assert netrift.load(saved("0 1 0\n1 0 1\n0 1 0\n", "a.mat")).edge_count == 2
