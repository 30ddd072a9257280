import TransitModel
import TransitSystem

/// Asks the person at the terminal which stops or which place they mean.
enum StopPrompt {
    /// They chose none.
    struct NoChoice: Error {}

    /// A program in the background, or with its input or messages redirected, has nobody to ask.
    static var canAsk: Bool { StandardStream.error.isTerminal && tcgetpgrp(STDIN_FILENO) == getpgrp() }

    /// Returns the ids of the chosen stops, or the position of the chosen place.
    static func ask(_ question: StopQuestion, about error: TransitError) throws -> [String] {
        let count = question.choices.count
        Console.prompt("\(error.message). Did you mean:")
        for (index, choice) in question.choices.enumerated() {
            Console.prompt("\(index < 9 ? "  " : " ")\(index + 1)  \(choice.description)")
        }
        let unlisted = error.candidates.count + error.places.count - count
        if unlisted > 0 { Console.prompt("     and \(unlisted) more") }
        while true {
            try StandardStream.error.send("Type \(count == 1 ? "1" : "1 to \(count)"), or Enter for none: ")
            guard let answer = readLine()?.filter({ !$0.isWhitespace }), !answer.isEmpty, answer != "q" else {
                throw NoChoice()
            }
            if let number = Int(answer), (1...count).contains(number) { return question.choices[number - 1].stopIDs }
            if let choice = question.choices.first(where: { $0.stopIDs.contains(answer) }) { return choice.stopIDs }
        }
    }
}
