from gamedef_cli.main import main

main(prog_name="gamedef")
