"""Which characters hold the circles of Les Misérables together?

The network is Knuth's, as networkx ships it. The pictures are written to the current folder.
"""

import networkx as nx

import netrift

graph = nx.les_miserables_graph()

result = netrift.attack(graph, k=3, effort="quick")
print("Most damaging:", result.nodes)
print(result.verdict)

# Are the best-connected characters as good a guess?
hubs = sorted(graph, key=graph.degree, reverse=True)[:3]
guess = netrift.score(graph, remove=hubs)
print(f"ARI {guess.scores['ari'].mean:.2f} without {hubs}")

# Results hold the graph's own nodes, so they go straight back into networkx.
nx.set_node_attributes(graph, netrift.detect(graph).membership, "community")
rest = nx.restricted_view(graph, result.nodes, [])
print("Pieces left:", nx.number_connected_components(rest))

# In a notebook, `result`, `result.plot()` and its siblings show themselves.
result.plot().save("before_and_after.png", scale_factor=2)
result.plot_flow().save("flow.svg")
