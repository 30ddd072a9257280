import TransitModel

/// What feed_info.txt says of the feed, and whether its services bear that out.
enum FeedInfoRules {
    static let all: [Rule] = contents + expiry + period

    private static let contents: [Rule] = [
        Code.warning(
            "more_than_one_entity", "feed_info.txt has several rows. Keep one."
        ).onFeed(needs: [.feedInfo]) { feed, found in
            let table = feed[.feedInfo]
            if table.count > 1 {
                found.add(at: table[1].spot(nil), ["filename": table.fileName, "entityCount": table.count])
            }
        },
        Code.warning(
            "missing_feed_contact_email_and_url",
            "Those who use the feed cannot reach you. Fill in feed_contact_email or feed_contact_url."
        ).onRows(of: .feedInfo) { row, found in
            if !row.has(.feedContactEmail), !row.has(.feedContactUrl) { found.add(row) }
        },
        Code.warning(
            "missing_feed_info_date", "The feed has only one of its two dates. Give both."
        ).onRows(of: .feedInfo) { row, found in
            guard row.has(.feedStartDate) != row.has(.feedEndDate) else { return }
            let blank: FieldName = row.has(.feedStartDate) ? .feedEndDate : .feedStartDate
            found.add(at: row.spot(blank), ["csvRowNumber": row.line, "fieldName": blank.name])
        },
        Code.warning(
            "feed_info_lang_and_agency_lang_mismatch",
            "An agency's language is not the feed's. Make them agree, or set feed_lang to mul."
        ).onFeed(needs: [.feedInfo, .agency]) { feed, found in
            guard let info = feed[.feedInfo].first, info.folded(.feedLang) != "mul" else { return }
            for agency in feed[.agency]
            where agency.has(.agencyLang) && agency.folded(.agencyLang) != info.folded(.feedLang) {
                found.add(agency, .agencyLang, .agencyId, .agencyName, plus: ["feedLang": info.string(.feedLang)])
            }
        },
        Code.info(
            "future_feed", "The feed has not begun. Keep the one before it published until then, or merge the two."
        ).onFeed(needs: [.feedInfo]) { feed, found in
            let rows = feed[.feedInfo].filter { $0.has(.feedStartDate) }
            guard let first = rows.min(by: { $0.string(.feedStartDate) < $1.string(.feedStartDate) }),
                let start = first.date(.feedStartDate), start > feed.date
            else { return }
            found.add(
                at: first.spot(.feedStartDate), ["feedStartDate": start.gtfsText, "currentDate": feed.date.gtfsText])
        },
    ]

    private static let expiry: [Rule] = [
        expiryRule(
            .warning(
                "feed_expiration_date7_days", "The feed has ended, or ends within a week. Publish the next one now."),
            daysLeft: .min..<7),
        expiryRule(
            .warning("feed_expiration_date30_days", "The feed ends within 30 days. Publish one that reaches further."),
            daysLeft: 7..<30),
    ]

    private static func expiryRule(_ code: Code, daysLeft: Range<Int>) -> Rule {
        code.onFeed(needs: [.feedInfo]) { feed, found in
            for row in feed[.feedInfo] {
                guard let end = row.date(.feedEndDate), daysLeft.contains(end.dayNumber - feed.date.dayNumber) else {
                    continue
                }
                let suggestion = feed.date.adding(days: daysLeft.upperBound)
                found.add(
                    row, .feedEndDate,
                    plus: ["currentDate": feed.date.gtfsText, "suggestedExpirationDate": suggestion.gtfsText])
            }
        }
    }

    private static let serviceFiles: [GTFSFile] = [.feedInfo, .trips, .calendar, .calendarDates]

    private static let period: [Rule] = [
        Code.info(
            "future_calendar", "No trip runs yet. Include the timetable that is in force today."
        ).onFeed(needs: serviceFiles) { feed, found in
            guard let start = feed.services.window?.lowerBound, start > feed.date else { return }
            found.add(
                at: Spot(value: start.description),
                ["minServiceStartDate": start.description, "currentDate": feed.date.description])
        },
        Code.info(
            "service_window_outside_feed_period",
            "A service runs outside the dates in feed_info.txt. Widen those, or trim the service."
        ).onFeed(needs: serviceFiles) { feed, found in
            guard let info = feed[.feedInfo].first, let start = info.date(.feedStartDate),
                let end = info.date(.feedEndDate)
            else { return }
            for service in feed.services.all where service.hasTrips {
                guard let span = service.span, span.lowerBound < start || span.upperBound > end else { continue }
                let early: Int = max(0, start.dayNumber - span.lowerBound.dayNumber)
                let late: Int = max(0, span.upperBound.dayNumber - end.dayNumber)
                found.add(
                    at: service.row.spot(.serviceId),
                    [
                        "serviceId": feed.texts[service.id], "serviceWindowStartDate": span.lowerBound.description,
                        "serviceWindowEndDate": span.upperBound.description, "daysBeforeFeedStart": early,
                        "daysAfterFeedEnd": late,
                    ])
            }
        },
        Code.info(
            "feed_valid_beyond_total_service_window",
            "The dates in feed_info.txt reach over two weeks beyond all service. Narrow them, or add the service."
        ).onFeed(needs: serviceFiles) { feed, found in
            guard let info = feed[.feedInfo].first, let start = info.date(.feedStartDate),
                let end = info.date(.feedEndDate),
                let window = feed.services.window
            else { return }
            let startsEarly = start < window.lowerBound.adding(days: -14)
            guard startsEarly || end > window.upperBound.adding(days: 14) else { return }
            found.add(
                at: info.spot(startsEarly ? .feedStartDate : .feedEndDate),
                [
                    "feedStartDate": start.description, "feedEndDate": end.description,
                    "serviceWindowStartDate": window.lowerBound.description,
                    "serviceWindowEndDate": window.upperBound.description,
                ])
        },
    ]
}
