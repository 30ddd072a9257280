/// The command line of MobilityData's validator, so that `validate` can take its place in a pipeline.
enum StandardValidatorArguments {
    private static let input: Option = Option("input", "PATH", "The source").with(aliases: ["-i"])
    private static let url: Option = Option("url", "URL", "The source").with(aliases: ["-u"])
    private static let country: Option = Option("country_code", "CODE", "The feed's country").with(aliases: ["-c"])

    /// Those that `validate` has no option of its own for. The last three change no result.
    static let options: [Option] = [
        input, url, country, Option.header.with(aliases: ["--http_header"]),
        Option("threads", "N", "No effect").with(aliases: ["-t"]), Option("pretty", "No effect").with(aliases: ["-p"]),
        Option("skip_validator_update", "No effect").with(aliases: ["-svu"]),
    ]

    /// The operand, or what stands for it.
    static func source(in arguments: Arguments) throws -> String {
        let sources = arguments.operands + arguments.texts(input) + arguments.texts(url)
        guard let source = sources.first else { throw UsageError.missing("SOURCE") }
        guard sources.count == 1 else { throw UsageError("give only one of SOURCE, -i and -u") }
        return source
    }

    /// Such a pipeline reads its verdict from the report, and takes any other status than 0 for a run that broke.
    static func arePassed(in arguments: Arguments) -> Bool {
        arguments.has(input) || arguments.has(url)
    }

    /// Two capital letters. Nil where there are none, or they say that the country is unknown.
    static func countryCode(in arguments: Arguments) -> String? {
        guard let code = arguments.text(country)?.uppercased(), code.utf8.count == 2, code != "ZZ",
            code.allSatisfy({ $0.isASCII && $0.isLetter })
        else { return nil }
        return code == "UK" ? "GB" : code
    }
}
