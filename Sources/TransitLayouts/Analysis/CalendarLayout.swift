import TransitAnalysis
import TransitQuery
import TransitRendering

extension Layout where Row == CalendarDay {
    package static func calendar(of feeds: [Feed]) -> Layout {
        var layout = Layout(fields: CalendarDay.fields)
        layout.view = { days, terminal in
            let byFeed = Dictionary(grouping: days) { $0.feed }
            let charts = feeds.compactMap { feed in
                byFeed[feed.name].map { CalendarChart(days: $0, feed: feed).lines(width: terminal.width) }
            }
            return Array(charts.joined(separator: [Line()]))
        }
        return layout
    }
}
