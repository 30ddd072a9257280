import TransitSystem

enum FishCompletion {
    static var script: String {
        let first = "complete -c transit -n 'not __transit_command >/dev/null'"
        return """
            # fish completion for transit
            function __transit_command
                set -l is_value false
                for word in (commandline -opc)[2..]
                    if $is_value
                        set is_value false
                    else if contains -- $word \(LeadingOptions.takingValues.joined(separator: " "))
                        set is_value true
                    else if contains -- $word \(Completion.commands.words.joined(separator: " "))
                        echo $word
                        return 0
                    end
                end
                return 1
            end

            function __transit_is
                test "$argv[1]" = (__transit_command; or echo)
            end

            # Lists the saved stops or the feeds, from the database that the line names.
            function __transit_stored
                set -l words (commandline -op)
                set -l database (string match -r -- '^--(?:user$|db=.*)' $words)
                if set -l index (contains -i -- --db $words)
                    set database --db $words[(math $index + 1)]
                end
                $words[1] completions $argv[1] (string replace -r -- '^~' $HOME $database) 2>/dev/null
            end

            complete -c transit -f
            \((LeadingOptions.offered + [.help, .version]).map { first + rule(for: $0) }.joined(separator: "\n"))
            \(CommandList.all.map { "\(first) -a \($0.name) -d \(quoted($0.usage.summary))" }.joined(separator: "\n"))
            \(CommandList.all.flatMap(rules).joined(separator: "\n"))

            """
    }

    private static func rules(for command: any Command.Type) -> [String] {
        let usage = command.usage
        let start = "complete -c transit -n '__transit_is \(command.name)'"
        return usage.allOptions.map { start + rule(for: $0) } + usage.operands.map { start + offer($0.completion) }
    }

    private static func rule(for option: Option) -> String {
        let value = option.requiresValue ? " -r\(offer(option.completion))" : ""
        return " -l \(option.name)\(value) -d \(quoted(option.help))"
    }

    private static func offer(_ completion: Completion) -> String {
        switch completion {
        case .nothing: " -f"
        case .files: " -F"
        case .stored(let names): " -f -a '(__transit_stored \(names.rawValue))'"
        case .commands, .choices, .suggestions: " -f -a \(quoted(completion.words.joined(separator: " ")))"
        }
    }

    private static func quoted(_ text: String) -> String {
        "'\(text.escaping("'\\"))'"
    }
}
