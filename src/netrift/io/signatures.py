"""What the catalog and the readers both need to recognise a file by its start."""

SIGNATURE_BYTES = 16384  # Enough to see past a licence in a comment.
# The comments above networkx's adjacency lists: the command that wrote them, and when.
NETWORKX_HEADING = rb"#[^\n]*\n# GMT \w{3} \w{3} [ \d]\d \d\d:"
