import TransitModel

/// booking_rules.txt: how long before a ride it can be booked.
enum BookingRules {
    static let all: [Rule] = byType + limits

    private enum BookingType: Int {
        case realTime, sameDay, priorDay
    }

    private static let minutes: [FieldName] = [.priorNoticeDurationMin, .priorNoticeDurationMax]
    private static let deadline: [FieldName] = [.priorNoticeLastDay, .priorNoticeLastTime]
    private static let opening: [FieldName] = [.priorNoticeStartDay, .priorNoticeStartTime]

    private static let byType: [Rule] = [
        rule(
            .error(
                "forbidden_real_time_booking_field_value",
                "A booking in real time asks for notice. Leave those fields blank, or change booking_type."),
            for: .realTime, forbidding: [minutes, deadline, opening, [.priorNoticeServiceId]].flatMap(\.self)),
        rule(
            .error(
                "forbidden_same_day_booking_field_value",
                "A booking on the same day has a deadline in days. Give its notice in minutes alone."),
            for: .sameDay, forbidding: deadline + [.priorNoticeServiceId]),
        rule(
            .error(
                "forbidden_prior_day_booking_field_value",
                "A booking on an earlier day has a notice in minutes. Give its last day and time alone."),
            for: .priorDay, forbidding: minutes),
        rule(
            .error(
                "missing_prior_notice_duration_min",
                "A booking on the same day does not say how soon. Fill in prior_notice_duration_min."),
            for: .sameDay, requiring: .priorNoticeDurationMin),
        rule(
            .error(
                "missing_prior_notice_last_day",
                "A booking on an earlier day does not say by which. Fill in prior_notice_last_day."),
            for: .priorDay, requiring: .priorNoticeLastDay),
        rule(
            .error(
                "missing_prior_notice_last_time",
                "A booking on an earlier day does not say by what time. Fill in prior_notice_last_time."),
            for: .priorDay, requiring: .priorNoticeLastTime),
    ]

    private static func rule(_ code: Code, for type: BookingType, forbidding fields: [FieldName]) -> Rule {
        code.onRows(of: .bookingRules, having: fields) { row, found in
            guard row.int(.bookingType) == type.rawValue else { return }
            let filled = fields.filter(row.has)
            let names = filled.map(\.name).joined(separator: ", ")
            found.add(
                at: row.spot(filled.first),
                ["csvRowNumber": row.line, "bookingRuleId": row.string(.bookingRuleId), "fieldNames": names])
        }
    }

    private static func rule(_ code: Code, for type: BookingType, requiring field: FieldName) -> Rule {
        code.onRows(of: .bookingRules) { row, found in
            if row.int(.bookingType) == type.rawValue, !row.has(field) { found.add(row, .bookingRuleId) }
        }
    }

    private static let limits: [Rule] = [
        Code.error(
            "invalid_prior_notice_duration_min", "A booking's least notice is longer than its greatest. Swap the two."
        ).onRows(of: .bookingRules) { row, found in
            guard let least = row.int(.priorNoticeDurationMin), let most = row.int(.priorNoticeDurationMax),
                least > most
            else { return }
            found.add(row, .priorNoticeDurationMin, .priorNoticeDurationMax, .bookingRuleId)
        },
        Code.error(
            "prior_notice_last_day_after_start_day",
            "Booking closes before it opens. Both days count back from the ride, so make the last the smaller."
        ).onRows(of: .bookingRules) { row, found in
            guard let last = row.int(.priorNoticeLastDay), let first = row.int(.priorNoticeStartDay), last > first
            else { return }
            found.add(row, .priorNoticeLastDay, .priorNoticeStartDay)
        },
        Code.error(
            "forbidden_prior_notice_start_day",
            "Booking opens both by days and by minutes. Keep prior_notice_start_day or prior_notice_duration_max."
        ).onRows(of: .bookingRules, having: [.priorNoticeStartDay]) { row, found in
            if row.has(.priorNoticeDurationMax) {
                found.add(row, .priorNoticeStartDay, .priorNoticeDurationMax, .bookingRuleId)
            }
        },
        Code.error(
            "forbidden_prior_notice_start_time",
            "Booking opens at a time but on no day. Fill in prior_notice_start_day, or leave both blank."
        ).onRows(of: .bookingRules, having: [.priorNoticeStartTime]) { row, found in
            if !row.has(.priorNoticeStartDay) { found.add(row, .priorNoticeStartTime, .bookingRuleId) }
        },
        Code.error(
            "missing_prior_notice_start_time", "Booking opens on a day but at no time. Fill in prior_notice_start_time."
        ).onRows(of: .bookingRules, having: [.priorNoticeStartDay]) { row, found in
            if !row.has(.priorNoticeStartTime) { found.add(row, .priorNoticeStartDay, .bookingRuleId) }
        },
    ]
}
