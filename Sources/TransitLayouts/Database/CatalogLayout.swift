import TransitCatalog
import TransitModel
import TransitRendering

extension Layout where Row == CatalogFeed {
    package static var catalogFeeds: Layout {
        Layout(
            fields: Row.fields,
            columns: [
                Column("Id", fit: .whole) { $0.id },
                Column("Provider") { $0.provider },
                Column("Name", .ifFilled) { $0.name },
                Column("Place", fit: .dropped) { feed in
                    [feed.subdivision ?? feed.municipality, feed.countryCode].compactMap(\.self).joined(separator: ", ")
                },
                Column("Live", .ifFilled, fit: .whole) { feed -> String? in
                    feed.realtimeURLs.isEmpty ? nil : feed.realtimeNeedsKey ? "key" : "yes"
                },
                Column("Status", .ifFilled, fit: .whole) { feed -> String? in
                    feed.status == "active" ? nil : feed.status
                },
            ])
    }
}
