enum BashCompletion {
    static var script: String {
        """
        # bash completion for transit
        _transit() {
            local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
            local word command='' options='' words='' files=''
            # bash splits --option=value into three words.
            if [[ $current == = ]]; then
                current=''
            elif [[ $previous == = ]]; then
                previous=${COMP_WORDS[COMP_CWORD - 2]}
            fi
            for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
                case $word in \(Completion.commands.words.joined(separator: "|")))
                    command=$word
                    break
                    ;;
                esac
            done
            case $command in
        \(CommandList.all.map(branch).joined(separator: "\n"))
            *)
                options='--help --version'
                case $previous in
                --db) files=1 ;;
                *) \(offer(.commands)) ;;
                esac
                ;;
            esac
            if [[ $current == -* ]]; then
                mapfile -t COMPREPLY < <(compgen -W "$options" -- "$current")
            elif [[ $files ]]; then
                compopt -o filenames 2>/dev/null
                mapfile -t COMPREPLY < <(compgen -f -- "$current")
            else
                mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
            fi
        }
        complete -F _transit transit

        """
    }

    private static func branch(for command: any Command.Type) -> String {
        let usage = command.usage
        let values = usage.allOptions.filter { $0.placeholder != nil }.map {
            "--\($0.name)) \(offer($0.completion)) ;;"
        }
        let operand = "*) \(offer(usage.operands.first?.completion ?? .nothing)) ;;"
        return """
                \(command.name))
                    options='\(usage.allOptions.map { "--\($0.name)" }.joined(separator: " "))'
                    case $previous in
                    \((values + [operand]).joined(separator: "\n        "))
                    esac
                    ;;
            """
    }

    private static func offer(_ completion: Completion) -> String {
        if case .files = completion { return "files=1" }
        return "words='\(completion.words.joined(separator: " "))'"
    }
}
