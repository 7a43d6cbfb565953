"""`python -m anaphor`."""

from anaphor.cli.main import main

main()
