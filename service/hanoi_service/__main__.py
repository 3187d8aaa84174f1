"""`python -m hanoi_service`, which is the same as the `hanoi` command."""

from hanoi_service.cli import main

main(prog_name="hanoi")
