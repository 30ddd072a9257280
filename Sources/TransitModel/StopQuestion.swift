/// Which place some text means, where a person is at hand to say.
public struct StopQuestion: Sendable, Equatable {
    /// One place.
    public struct Choice: Sendable, Equatable {
        /// Its ids, name and routes, in one line.
        public let description: String
        /// What to put in `QuerySettings.chosenStopIDs`, under the text.
        public let stopIDs: [String]

        package init(description: String, stopIDs: [String]) {
            self.description = description
            self.stopIDs = stopIDs
        }
    }

    /// What the query had for the stop.
    public let text: String
    /// The first few of the error's candidates, and then of its places.
    public let choices: [Choice]

    package init(text: String, choices: [Choice]) {
        self.text = text
        self.choices = choices
    }
}
