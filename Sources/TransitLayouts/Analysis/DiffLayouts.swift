import TransitAnalysis
import TransitModel
import TransitRendering

extension Layout where Row == RouteChange {
    package static func routeChanges(_ report: DiffReport) -> Layout {
        Layout(
            fields: Row.fields, view: report.view(of: "route") { DiffReport.Item($0.change, $0.subject, $0.summary) })
    }
}

extension Layout where Row == StopChange {
    package static func stopChanges(_ report: DiffReport) -> Layout {
        var layout = Layout(fields: Row.fields, geometry: { $0.stop.coordinate.map(Geometry.point) })
        layout.view = report.view(of: "stop") { DiffReport.Item($0.change, $0.subject, $0.summary) }
        let colors: [Change: String] = [.added: "1B9E77", .removed: "D95F02", .changed: "7570B3"]
        layout.map = MapStyle(
            title: report.title, subtitle: report.diff.notes.first,
            color: .categories("Stops") { MapCategory($0.change.rawValue, color: colors[$0.change]) })
        return layout
    }
}

extension Layout where Row == TripChange {
    package static func tripChanges(_ report: DiffReport) -> Layout {
        Layout(
            fields: Row.fields, view: report.view(of: "trip") { DiffReport.Item($0.change, $0.subject, $0.summary) })
    }
}

extension Layout where Row == DateChange {
    package static func dateChanges(_ report: DiffReport) -> Layout {
        Layout(
            fields: Row.fields,
            view: report.view(of: "date") { DiffReport.Item($0.change, $0.serviceDate.textWithWeekday, $0.summary) })
    }
}

extension Layout where Row == RuleChange {
    package static func ruleChanges(_ report: DiffReport, noun: String) -> Layout {
        Layout(
            fields: Row.fields, view: report.view(of: noun) { DiffReport.Item($0.change, $0.subject, $0.summary) })
    }
}
