import TransitCLI

Program.main()
