import TransitModel
import TransitStore

/// The stops and places that a user may choose from, where some text has not come down to one.
struct Offer {
    let text: String
    /// Best first. They are listed before the places.
    var groups: [StopGroup] = []
    var places: [PlaceMatch] = []
    let schedule: Schedule

    /// `isComplete` is false where more fit than were looked at.
    func question(isComplete: Bool) throws -> TransitError {
        let shareAName = groups.allSatisfy { $0.stops[0].row.name == groups[0].stops[0].row.name }
        let heading =
            switch (groups.isEmpty, places.isEmpty) {
            case (true, _): "Give more words, such as the street or the town, or one of these positions:"
            case (false, true): "Give \(shareAName ? "" : "more words, or ")the ids of one of these:"
            case (false, false): "Give more words, or the ids or the position of one of these:"
            }
        let count = isComplete ? String(groups.count + places.count) : "many"
        return try error(.ambiguous, "\"\(text)\" fits \(count) places", under: heading)
    }

    func error(_ code: TransitError.Code, _ message: String, under heading: String) throws -> TransitError {
        // Neither kind crowds the other out.
        let stopChoices = try choices(of: groups.prefix(Candidates.most - min(places.count, Candidates.most / 2)))
        let placeChoices = places.prefix(Candidates.most - stopChoices.count).map {
            StopQuestion.Choice(
                description: "\($0.place.positionText)  \($0.description)", stopIDs: [$0.place.positionText])
        }
        let choices = stopChoices + placeChoices
        var error = TransitError(
            code, message,
            advice: [heading] + Candidates.lines(choices.map(\.description), of: groups.count + places.count),
            candidates: groups.map { $0.stops.map(\.row) }, places: places.map(\.place))
        if !choices.isEmpty { error.question = StopQuestion(text: text, choices: choices) }
        return error
    }

    private func choices(of shown: ArraySlice<StopGroup>) throws -> [StopQuestion.Choice] {
        let traits = try shown.map { try $0.traits(in: schedule) }
        return zip(shown, traits).map { group, own in
            // Where nothing else tells two groups apart, their positions do.
            let hasTwin = traits.count { $0 == own } > 1
            let position = group.stops[0].row.coordinate.flatMap {
                hasTwin ? "  at \($0.latitude),\($0.longitude)" : nil
            }
            let ids = group.ids(in: schedule)
            return StopQuestion.Choice(description: "\(ids.shortList)  \(own)\(position ?? "")", stopIDs: ids)
        }
    }
}
