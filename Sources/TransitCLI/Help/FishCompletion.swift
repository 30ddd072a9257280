enum FishCompletion {
    static var script: String {
        let first = "complete -c transit -n 'not __transit_command >/dev/null'"
        return """
            # fish completion for transit
            function __transit_command
                for word in (commandline -opc)[2..]
                    if contains -- $word \(Completion.commands.words.joined(separator: " "))
                        echo $word
                        return 0
                    end
                end
                return 1
            end

            function __transit_is
                test "$argv[1]" = (__transit_command; or echo)
            end

            complete -c transit -f
            \(first) -l help -d 'Show the commands'
            \(first) -l version -d 'Show the version'
            \(CommandList.all.map { "\(first) -a \($0.name) -d \(quoted($0.usage.summary))" }.joined(separator: "\n"))
            \(CommandList.all.flatMap(rules).joined(separator: "\n"))

            """
    }

    private static func rules(for command: any Command.Type) -> [String] {
        let usage = command.usage
        let start = "complete -c transit -n '__transit_is \(command.name)'"
        let options = usage.allOptions.map { option in
            let value = option.placeholder == nil || option.takesNext != nil ? "" : " -r\(offer(option.completion))"
            return "\(start) -l \(option.name)\(value) -d \(quoted(option.help))"
        }
        return options + usage.operands.map { start + offer($0.completion) }
    }

    private static func offer(_ completion: Completion) -> String {
        switch completion {
        case .nothing: " -f"
        case .files: " -F"
        case .commands, .choices: " -f -a \(quoted(completion.words.joined(separator: " ")))"
        }
    }

    private static func quoted(_ text: String) -> String {
        "'\(text.escaping("'\\"))'"
    }
}
