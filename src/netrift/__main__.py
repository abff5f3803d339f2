"""`python -m netrift`."""

from netrift.cli.main import main

main()
