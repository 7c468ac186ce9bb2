from selector.cli.main import main

main()
