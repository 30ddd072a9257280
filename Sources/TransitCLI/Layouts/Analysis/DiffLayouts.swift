import TransitKit

extension Change: DatumConvertible {
    package var datum: Datum { .text(rawValue) }
}

extension Layout where Row == RouteChange {
    static func routeChanges(_ report: DiffReport) -> Layout {
        var fields: [Field<Row>] = [Field("change") { $0.change }]
        fields += Field.part([Field<Route>("feed") { $0.feed }] + Field<Route>.names) { $0.route }
        fields += Field.part(Field<Route>.names, prefix: "old_") { $0.oldRoute }
        fields += [Field("renamed") { $0.isRenamed }, Field("service_date") { $0.serviceDate }]
        fields += Field.part(Field<ServiceChange>.counts) { $0.service }
        fields.append(Field("trips_redated") { $0.service.tripsRedated })
        fields += Field.part(Field<AffectedDates>.dates) { $0.dates }
        fields.append(Field("end_date") { $0.endDate })
        fields.append(Field("old_end_date") { $0.oldEndDate })
        fields.append(Field("timezone") { $0.timeZone })
        fields.append(Field("old_timezone") { $0.oldTimeZone })
        fields.append(Field("summary") { $0.summary })
        return Layout(
            fields: fields, view: report.view(of: "route") { DiffReport.Item($0.change, $0.subject, $0.summary) })
    }
}

extension Layout where Row == StopChange {
    static func stopChanges(_ report: DiffReport) -> Layout {
        let stop = Layout<Stop>.stopFields.filter {
            ["stop_id", "stop_name", "stop_lat", "stop_lon"].contains($0.name)
        }
        var fields: [Field<Row>] = [Field("change") { $0.change }, Field("feed") { $0.stop.feed }]
        fields += Field.part(stop) { $0.stop }
        fields += Field.part(stop, prefix: "old_") { $0.oldStop }
        fields += [
            Field("renamed") { $0.isRenamed },
            Field("moved_m") { $0.distanceMoved },
            Field("service_date") { $0.serviceDate },
            Field("departures_before") { $0.departuresBefore },
            Field("departures_after") { $0.departuresAfter },
            Field("routes_added") { $0.routesAdded },
            Field("routes_removed") { $0.routesRemoved },
            Field("timezone") { $0.timeZone },
            Field("old_timezone") { $0.oldTimeZone },
        ]
        fields += Field.part(Field<AffectedDates>.dates) { $0.dates }
        fields.append(Field("summary") { $0.summary })
        var layout = Layout(fields: fields, geometry: { $0.stop.coordinate.map(Geometry.point) })
        layout.view = report.view(of: "stop") { DiffReport.Item($0.change, $0.subject, $0.summary) }
        let colors: [Change: String] = [.added: "1B9E77", .removed: "D95F02", .changed: "7570B3"]
        layout.map = MapStyle(
            title: report.title, subtitle: report.diff.notes.first,
            color: .categories("Stops") { MapCategory($0.change.rawValue, color: colors[$0.change]) })
        return layout
    }
}

extension Layout where Row == TripChange {
    static func tripChanges(_ report: DiffReport) -> Layout {
        let trip: [Field<TripChange.Trip>] = [
            Field("trip_id") { $0.id },
            Field("departure_time") { $0.departureTime },
            Field("arrival_time") { $0.arrivalTime },
            Field("from_stop_name") { $0.fromStopName },
            Field("to_stop_name") { $0.toStopName },
            Field("headsign") { $0.headsign },
        ]
        var fields: [Field<Row>] = [
            Field("change") { $0.change },
            Field("feed") { $0.route.feed },
            Field("route_id") { $0.route.id },
            Field("route_name") { $0.route.name },
        ]
        fields += Field.part(trip) { $0.trip }
        fields += Field.part(trip, prefix: "old_") { $0.oldTrip }
        fields += [
            Field("retimed") { $0.isRetimed },
            Field("rerouted") { $0.isRerouted },
            Field("redated") { $0.isRedated },
            Field("headsign_changed") { $0.hasNewHeadsign },
            Field("shape_changed") { $0.hasNewShape },
            Field("shift_seconds") { $0.shiftSeconds },
            Field("stops_added") { $0.stopsAdded },
            Field("stops_removed") { $0.stopsRemoved },
        ]
        fields += Field.part(Field<AffectedDates>.dates) { $0.dates }
        fields.append(Field("summary") { $0.summary })
        return Layout(
            fields: fields, view: report.view(of: "trip") { DiffReport.Item($0.change, $0.subject, $0.summary) })
    }
}

extension Layout where Row == DateChange {
    static func dateChanges(_ report: DiffReport) -> Layout {
        var fields: [Field<Row>] = [
            Field("change") { $0.change },
            Field("feed") { $0.feed },
            Field("service_date") { $0.serviceDate },
            Field("old_service_date") { $0.oldServiceDate },
        ]
        fields += Field.part(Field<ServiceChange>.counts) { $0.service }
        fields.append(Field("summary") { $0.summary })
        return Layout(
            fields: fields,
            view: report.view(of: "date") { DiffReport.Item($0.change, $0.serviceDate.textWithWeekday, $0.summary) })
    }
}

extension Layout where Row == RuleChange {
    static func ruleChanges(_ report: DiffReport, noun: String) -> Layout {
        let fields: [Field<Row>] = [
            Field("change") { $0.change },
            Field("feed") { $0.feed },
            Field("file") { $0.file },
            Field("applies_to") { $0.appliesTo },
            Field("terms") { $0.terms },
            Field("old_terms") { $0.oldTerms },
            Field("summary") { $0.summary },
        ]
        return Layout(
            fields: fields, view: report.view(of: noun) { DiffReport.Item($0.change, $0.subject, $0.summary) })
    }
}

extension Field where Row == Route {
    fileprivate static var names: [Field] {
        Layout<Route>.routeFields.filter { ["route_id", "route_name", "route_long_name", "mode"].contains($0.name) }
    }
}

extension Field where Row == ServiceChange {
    fileprivate static var counts: [Field] {
        [
            Field("trips_before") { $0.tripsBefore },
            Field("trips_after") { $0.tripsAfter },
            Field("revenue_hours_before") { $0.hoursBefore },
            Field("revenue_hours_after") { $0.hoursAfter },
            Field("trips_added") { $0.tripsAdded },
            Field("trips_removed") { $0.tripsRemoved },
            Field("trips_retimed") { $0.tripsRetimed },
            Field("trips_rerouted") { $0.tripsRerouted },
            Field("headsigns_changed") { $0.headsignsChanged },
            Field("shapes_changed") { $0.shapesChanged },
        ]
    }
}

extension Field where Row == AffectedDates {
    fileprivate static var dates: [Field] {
        [
            Field("dates_affected") { $0.count },
            Field("first_date_affected") { $0.first },
            Field("last_date_affected") { $0.last },
        ]
    }
}
