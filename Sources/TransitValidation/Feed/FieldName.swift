import TransitModel

/// The fields that rules name. Each is spelt as in MobilityData's report, and is found in a row without a search.
enum FieldName: String, CaseIterable, Sendable {
    case agencyId, agencyName, agencyUrl, agencyTimezone, agencyLang, agencyPhone, agencyEmail
    case feedPublisherName, feedPublisherUrl, feedLang, feedStartDate, feedEndDate, feedContactEmail, feedContactUrl
    case attributionId, isProducer, isOperator, isAuthority

    case stopId, stopName, stopDesc, stopLat, stopLon, stopUrl, zoneId, locationType, parentStation, levelId
    case platformCode, stopAccess
    case pathwayId, pathwayMode, isBidirectional
    case transferType, fromStopId, toStopId, fromRouteId, toRouteId, fromTripId, toTripId

    case routeId, routeShortName, routeLongName, routeDesc, routeType, routeUrl, routeColor, routeTextColor, networkId
    case continuousPickup, continuousDropOff
    case tripId, tripHeadsign, blockId, bikesAllowed, startTime, endTime, headwaySecs
    case arrivalTime, departureTime, stopSequence, timepoint, pickupType, dropOffType
    case shapeId, shapePtLat, shapePtLon, shapePtSequence, shapeDistTraveled

    case serviceId, monday, tuesday, wednesday, thursday, friday, saturday, sunday, startDate, endDate
    case date, exceptionType

    case originId, destinationId, containsId, fareProductId, amount, currency, timeframeGroupId
    case fareMediaId, fareMediaName, fareMediaType, riderCategoryId, isDefaultFareCategory
    case fromLegGroupId, toLegGroupId, transferCount, durationLimit, durationLimitType

    case locationId, locationGroupId, startPickupDropOffWindow, endPickupDropOffWindow
    case pickupBookingRuleId, dropOffBookingRuleId, bookingRuleId, bookingType, priorNoticeServiceId
    case priorNoticeDurationMin, priorNoticeDurationMax, priorNoticeLastDay, priorNoticeLastTime
    case priorNoticeStartDay, priorNoticeStartTime

    case tableName, recordId, recordSubId, fieldValue

    private static let names: [String] = allCases.map { field in
        field.rawValue.map { $0.isUppercase ? "_\($0.lowercased())" : String($0) }.joined()
    }

    /// For a field that has to be listed here. Rules are made before any feed is read, so every test would find the lack.
    init(naming field: GTFSField) {
        guard let index = Self.names.firstIndex(of: field.name) else {
            preconditionFailure("\(field.name) is missing from FieldName")
        }
        self = Self.allCases[index]
    }

    /// As GTFS spells it: `stop_id`.
    var name: String { Self.names[ordinal] }

    /// Its place in `allCases`, which is how Swift stores an enumeration with no payloads.
    @inline(__always)
    var ordinal: Int { Int(unsafeBitCast(self, to: UInt8.self)) }
}
