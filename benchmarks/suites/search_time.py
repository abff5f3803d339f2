"""`attack` as a whole command: by default, without the cross-check, and with Leiden."""

from benchmarks import harness

_VARIANTS = ["", "--no-cross-check", "--detector leiden"]
COMMANDS = {
    "karate.gml": ["-k 5"],
    "football.gml": ["-k 5"],
    "power.gml": [*(f"-k 5 {each}" for each in _VARIANTS), "-k 5%"],
    "facebook_combined.txt": ["-k 10"],
    "com-amazon.txt.gz": [*(f"-k 10 {each}" for each in _VARIANTS), "-k 5%"],
}


def run():
    harness.header("Network", "Options", "Time", "In igraph Louvain runs", "Memory")
    harness.run_command("attack", "karate", "-k", 5)  # Compiles, if need be.
    for path in harness.network_paths(*COMMANDS):
        for options in COMMANDS[path.name]:
            done = harness.run_command("attack", path, *options.split())
            units = done.seconds / harness.igraph_louvain_seconds(path)
            taken, memory = harness.duration(done.seconds), f"{done.gigabytes:.2f} GB"
            harness.row(path.name, options, taken, f"{units:,.1f}", memory)
