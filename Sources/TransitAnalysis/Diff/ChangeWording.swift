import TransitModel

// A change in words: its subject, and a summary in whole sentences.
extension RouteChange {
    package var subject: String { "\(route.fullName) (\(Wording.phrase(route.mode.rawValue)))" }

    package var summary: String {
        var parts: [String?] = []
        if let endDate, let oldEndDate { parts.append("now ends on \(endDate), not \(oldEndDate)") }
        if isRenamed, let oldRoute { parts.append("renamed from \(oldRoute.fullName)") }
        if let old = oldRoute?.mode, old != route.mode {
            parts.append("now \(route.mode.rawValue), not \(old.rawValue)")
        }
        parts.append(Wording.zoneChange(from: oldTimeZone, to: timeZone))
        if change == .changed { parts.append(service.countsText) }
        if change != .changed || dates.count > 0 {
            parts.append(serviceDate.map { "on \($0.textWithWeekday): \(service.totalsText(for: change))" })
        }
        if change != .changed, dates.count == 0 { parts.append("it runs only on dates that were not compared") }
        parts.append(dates.textBesideSample)
        // A typical week says nothing of how long it runs.
        if let serviceDates, dates.typicalWeekdays != 0 {
            let verb = change == .added ? "runs" : "ran"
            parts.append("it \(verb) from \(serviceDates.lowerBound) to \(serviceDates.upperBound)")
        }
        return Wording.sentences(parts)
    }
}

extension StopChange {
    package var subject: String { stop.name.map { "\($0) (\(stop.id))" } ?? stop.id }

    package var summary: String {
        var parts: [String?] = [
            losesAllService ? "loses all service" : nil,
            isRenamed ? "renamed from \(oldStop?.name ?? "no name")" : nil,
            distanceMoved.map { "moved \(Notation.text(meters: $0))" },
            Wording.zoneChange(from: oldTimeZone, to: timeZone),
            routesAdded.isEmpty ? nil : "now served by \(routesAdded.joined(separator: ", "))",
            routesRemoved.isEmpty ? nil : "no longer served by \(routesRemoved.joined(separator: ", "))",
        ]
        if let serviceDate, let before = departuresBefore, let after = departuresAfter {
            parts.append(
                "on \(serviceDate.textWithWeekday): \(Wording.number(before)) → \(Wording.count(after, "departure"))")
        }
        let text = Wording.sentences(parts + [dates.textBesideSample])
        return text.isEmpty ? "No trip calls there." : text
    }
}

extension TripChange {
    package var subject: String {
        let ends = trip.fromStopName.map { "\($0) to \(trip.toStopName ?? $0)" }
        return [route.name, Wording.clock(trip.departureTime), ends, "(\(trip.id))"].compactMap { $0 }.joined(
            separator: " ")
    }

    package var summary: String {
        let oldStart = Wording.clock(oldTrip?.departureTime)
        return Wording.sentences([
            oldStart == Wording.clock(trip.departureTime) ? nil : oldStart.map { "started at \($0) before" },
            shiftSeconds.map { "retimed by up to \(Wording.duration(abs($0))) \($0 < 0 ? "earlier" : "later")" },
            stopsAdded.isEmpty ? nil : "now calls at \(stopsAdded.joined(separator: ", "))",
            stopsRemoved.isEmpty ? nil : "no longer calls at \(stopsRemoved.joined(separator: ", "))",
            isRerouted && stopsAdded.isEmpty && stopsRemoved.isEmpty
                ? "its order of stops or its boarding rules differ" : nil,
            hasNewHeadsign ? headsignText : nil,
            hasNewShape ? "its shape differs" : nil,
            isRedated ? "runs on more or fewer dates" : nil,
            dates.text,
        ])
    }

    private var headsignText: String {
        guard trip.headsign != oldTrip?.headsign else { return "its headsign changes at other stops" }
        let (new, old) = (trip.headsign.map { "\"\($0)\"" }, oldTrip?.headsign.map { "\"\($0)\"" })
        return "its headsign is now \(new ?? "blank"), not \(old ?? "blank")"
    }
}

extension DateChange {
    package var summary: String {
        Wording.sentences([
            service.totalsText(for: change), change == .changed ? service.countsText : nil,
            isCompared ? nil : "only the \(change == .added ? "new" : "old") release covers it",
        ])
    }
}

extension RuleChange {
    package var subject: String { Wording.sentence(appliesTo, ending: "") }

    package var summary: String {
        Wording.sentences([terms.map { change == .added ? $0 : "now: \($0)" }, oldTerms.map { "before: \($0)" }])
    }
}

extension Route {
    fileprivate var fullName: String { [name, longName].compactMap { $0 }.uniqued().joined(separator: " ") }
}

extension ServiceChange {
    /// `trips: 3 added, 12 retimed`.
    fileprivate var countsText: String? {
        let counts = [
            (tripsAdded, "added"), (tripsRemoved, "removed"), (tripsRetimed, "retimed"), (tripsRerouted, "rerouted"),
            (tripsRedated, "kept on more or fewer dates"), (headsignsChanged, "with another headsign"),
            (shapesChanged, "with another shape"),
        ]
        let parts = counts.filter { $0.0 > 0 }.map { "\(Wording.number($0.0)) \($0.1)" }
        return parts.isEmpty ? nil : "trips: " + parts.joined(separator: ", ")
    }

    /// `215 → 218 trips, 143.0 → 145.2 hours`.
    fileprivate func totalsText(for change: Change) -> String {
        func text(_ before: String, _ after: String) -> String {
            change == .removed ? before : change == .added || before == after ? after : "\(before) → \(after)"
        }
        let trips = text(Wording.number(tripsBefore), Wording.number(tripsAfter))
        return
            "\(trips) \(trips == "1" ? "trip" : "trips"), \(text(Wording.decimal(hoursBefore), Wording.decimal(hoursAfter))) hours"
    }
}

extension AffectedDates {
    fileprivate var text: String? {
        let parts = [sharedText, typicalText].compactMap { $0 }
        return parts.isEmpty ? nil : "affects " + parts.joined(separator: ", and ")
    }

    /// Nil where the date of a summary's figures is the only one.
    fileprivate var textBesideSample: String? { count > 1 || typicalWeekdays != 0 ? text : nil }

    private var sharedText: String? {
        let number = count - typicalWeekdays.nonzeroBitCount
        // One that is made by hand has only its public dates.
        guard number > 0, let first = sharedDates?.lowerBound ?? first, let last = sharedDates?.upperBound ?? last
        else { return nil }
        return number == 1 ? first.textWithWeekday : "\(Wording.count(number, "date")), \(first) to \(last)"
    }

    /// `Mon to Fri of a typical week`.
    private var typicalText: String? {
        let days = (0..<7).filter { typicalWeekdays >> $0 & 1 == 1 }
        guard let first = days.first, let last = days.last else { return nil }
        let names = days.map { Gregorian.weekdayNames[$0].prefix(3) }
        let isSpan = days.count > 2 && last - first == days.count - 1
        let listed = isSpan ? "\(names[0]) to \(names[days.count - 1])" : names.joined(separator: ", ")
        return "\(days.count == 7 ? "every day" : listed) of a typical week"
    }
}

extension Wording {
    /// The text with a capital first letter.
    package static func sentence(_ text: String, ending: String = ".") -> String {
        text.prefix(1).uppercased() + text.dropFirst() + ending
    }

    fileprivate static func zoneChange(from old: String?, to new: String?) -> String? {
        guard let old, let new else { return nil }
        return "now in the time zone \(new), not \(old)"
    }

    fileprivate static func sentences(_ parts: [String?]) -> String {
        parts.compactMap { $0.map { sentence($0) } }.joined(separator: " ")
    }
}
