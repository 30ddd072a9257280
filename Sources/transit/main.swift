import TransitCLI
