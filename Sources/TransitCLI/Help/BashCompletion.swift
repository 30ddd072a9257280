enum BashCompletion {
    static var script: String {
        """
        # bash completion for transit
        _transit() {
            local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
            local word is_value='' command='' options='' words='' files=''
            # bash splits --option=value into three words.
            if [[ $current == = ]]; then
                current=''
            elif [[ $previous == = ]]; then
                previous=${COMP_WORDS[COMP_CWORD - 2]}
            fi
            for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
                if [[ $is_value ]]; then
                    [[ $word == = ]] || is_value=''
                    continue
                fi
                case $word in
                \(LeadingOptions.takingValues.joined(separator: "|"))) is_value=1 ;;
                \(Completion.commands.words.joined(separator: "|")))
                    command=$word
                    break
                    ;;
                esac
            done
            case $command in
        \(branches.joined(separator: "\n"))
            esac
            if [[ $current == -* ]]; then
                mapfile -t COMPREPLY < <(compgen -W "$options" -- "$current")
            elif [[ $files ]]; then
                # With no reply, readline completes file names itself, and gets their quoting right.
                compopt -o default 2>/dev/null
                COMPREPLY=()
            else
                mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
            fi
        }
        complete -F _transit transit

        """
    }

    private static var branches: [String] {
        CommandList.all.map {
            branch($0.name, options: $0.usage.allOptions, operand: $0.usage.operands.first?.completion ?? .nothing)
        } + [branch("*", options: LeadingOptions.offered + [.help, .version], operand: .commands)]
    }

    private static func branch(_ pattern: String, options: [Option], operand: Completion) -> String {
        let values = options.filter { $0.placeholder != nil }.map {
            "--\($0.name)) \(offer($0.completion)) ;;"
        }
        return """
                \(pattern))
                    options='\(options.map { "--\($0.name)" }.joined(separator: " "))'
                    case $previous in
                    \((values + ["*) \(offer(operand)) ;;"]).joined(separator: "\n        "))
                    esac
                    ;;
            """
    }

    private static func offer(_ completion: Completion) -> String {
        if case .files = completion { return "files=1" }
        return "words='\(completion.words.joined(separator: " "))'"
    }
}
