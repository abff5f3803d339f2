"""A `--communities` file, in whichever of its layouts fits the graph."""

from os import PathLike

from netrift.errors import NetriftError
from netrift.graph.labels import Labels
from netrift.io.community_groups import read_groups
from netrift.io.community_json import read_community_json
from netrift.io.community_tables import read_community_table, split_overlaps
from netrift.io.node_files import COMMUNITY_COLUMNS, Assignments, as_table, names_every_node
from netrift.io.opening import open_source
from netrift.io.records import usual_name
from netrift.io.saved_results import saved_network, saved_table
from netrift.io.write_table import plain_value


def read_community_file(labels: Labels, file: str | PathLike[str], option: str) -> Assignments:
    """Return the nodes that a file names, and their communities.

    A line `1 2` may be a node and its community, or a community of two. The graph settles it: a
    table has a line for every node, whereas groups name every node once on fewer lines. Where
    neither holds, because some nodes have no community, lines of two are a table.
    """
    source = open_source(file, option)
    network = saved_network(labels, source)
    if saved := network or saved_table(labels, source):
        if (column := usual_name(saved, COMMUNITY_COLUMNS)) is not None:
            values = map(plain_value, saved[column])
            names = ["" if value is None else str(value).strip() for value in values]
            return split_overlaps(source, saved["node"], names)
        if network:
            raise source.error("this is a network whose nodes have no attribute 'community'")
    source, delimiter = as_table(source, "communities")
    if (assignments := read_community_json(labels, source)) is not None:
        return assignments
    try:
        table = read_community_table(labels, source, delimiter)
    except NetriftError:
        if (groups := read_groups(labels, source, delimiter)) is None:
            raise
        return groups
    if names_every_node(labels, table[0]):
        return table
    return read_groups(labels, source, delimiter) or table
