from hanoi_service.cli import main

main(prog_name="hanoi")
