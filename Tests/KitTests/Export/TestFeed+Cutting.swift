import TestSupport
import TransitKit

extension TestFeed {
    /// A metro of the agency `M` and a bus of `B`, which meet at the station `hub`, with one of most things each.
    static let twoAgencies: TestFeed = TestFeed([
        "agency.txt": """
        agency_id,agency_name,agency_url,agency_timezone
        M,Métro Company,https://example.org,Europe/Berlin
        B,Buses,https://example.org,Europe/Berlin
        """,
        "stops.txt": """
        stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station,zone_id,level_id
        hub,Hub,52.5,13.4,1,,,
        rail,Hub,52.5,13.4,0,hub,z1,deep
        bay,Hub,52.5,13.4,0,hub,z1,street
        door,Door,52.5,13.4,2,hub,,
        hall,,,,3,hub,,
        ramp,,,,3,hub,,
        north,North,52.6,13.4,0,,z2,
        south,South,52.4,13.4,0,,z3,
        unused,Unused,52.7,13.4,0,,,
        """,
        "levels.txt": "level_id,level_index\ndeep,-1\nstreet,0",
        "pathways.txt": """
        pathway_id,from_stop_id,to_stop_id,pathway_mode,is_bidirectional
        in,door,hall,1,1
        down,hall,rail,2,1
        out,hall,ramp,1,1
        up,ramp,bay,1,1
        """,
        "routes.txt": "route_id,agency_id,route_short_name,route_type,network_id\nu,M,U1,1,under\nb,B,10,3,over",
        "trips.txt": """
        route_id,service_id,trip_id,shape_id,block_id
        u,week,u1,su,k
        u,week,u2,su,k
        u,feast,u3,su,
        b,sunday,b1,sb,
        """,
        "stop_times.txt": stopTimes(
            "u1,08:00:00,08:00:00,rail,1", "u1,08:10:00,08:11:00,north,2", "u2,24:30:00,24:30:00,rail,1",
            "u2,24:42:00,24:42:00,north,2", "u3,10:00:00,10:00:00,rail,1", "u3,10:10:00,10:10:00,north,2",
            "b1,09:00:00,09:00:00,bay,1", "b1,09:20:00,09:20:00,south,2"),
        "calendar.txt": calendar("week,1,1,1,1,1,0,0,20260101,20261231", "sunday,0,0,0,0,0,0,1,20260101,20261231"),
        "calendar_dates.txt": "service_id,date,exception_type\nweek,20260514,2\nweek,20261225,2\nfeast,20261225,1",
        "frequencies.txt": "trip_id,start_time,end_time,headway_secs\nb1,09:00:00,10:00:00,1200",
        "shapes.txt": """
        shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence
        su,52.5,13.4,1
        su,52.6,13.4,2
        sb,52.5,13.4,1
        sb,52.4,13.4,2
        """,
        "transfers.txt": """
        from_stop_id,to_stop_id,from_route_id,transfer_type
        rail,bay,,0
        hub,hub,u,1
        hub,hub,b,1
        """,
        "fare_attributes.txt": """
        fare_id,price,currency_type,payment_method,transfers,agency_id
        any,3.00,EUR,0,,M
        bus,1.50,EUR,0,,B
        short,2.00,EUR,0,,M
        far,4.00,EUR,0,,M
        all,5.00,EUR,0,,M
        """,
        "fare_rules.txt": """
        fare_id,origin_id,destination_id,contains_id
        short,z1,z2,
        far,z2,z3,
        all,,,z1
        all,,,z3
        """,
        "fare_media.txt": "fare_media_id,fare_media_type\ncard,2\npaper,1",
        "fare_products.txt": """
        fare_product_id,fare_media_id,amount,currency
        ride,card,2.00,EUR
        hop,paper,1.00,EUR
        year,card,500.00,EUR
        """,
        "fare_leg_rules.txt": "leg_group_id,network_id,fare_product_id\ngu,under,ride\ngb,over,hop",
        "fare_transfer_rules.txt": "from_leg_group_id,to_leg_group_id,fare_transfer_type\ngu,gb,0",
        "feed_info.txt": """
        feed_publisher_name,feed_publisher_url,feed_lang,feed_start_date,feed_end_date
        Town,https://example.org,en,20260101,20261231
        """,
        "translations.txt": """
        table_name,field_name,language,translation,record_id,field_value
        stops,stop_name,de,Nord,north,
        stops,stop_name,de,Süd,south,
        stops,stop_name,fr,Nord,,North
        stops,stop_name,fr,Sud,,South
        """,
        "notes.txt": "route_id,note\nu,Deep\nb,Slow\n,General",
    ])
}

extension TestDatabase {
    /// Holds the feeds `a` and `b`.
    convenience init(_ first: TestFeed, _ second: TestFeed) throws {
        try self.init()
        try add(first, named: "a")
        try add(second, named: "b")
    }

    static func merge(_ first: TestFeed, _ second: TestFeed) throws -> TestDatabase {
        let both = try TestDatabase(first, second)
        return try withExtendedLifetime(both) { try both.exported(ExportOptions(feeds: ["a", "b"])).copy }
    }

    /// Exports, and imports the result into a database of its own.
    func exported(_ options: ExportOptions) throws -> (summary: ExportSummary, copy: TestDatabase) {
        let copy = try TestDatabase()
        let summary = try database.export(options, to: copy.folder["feed.zip"])
        try copy.database.importFeed(from: copy.folder["feed.zip"])
        return (summary, copy)
    }

    func cut(_ filter: FeedFilter) throws -> TestDatabase {
        try exported(ExportOptions(filter: filter)).copy
    }

    /// The values that SQL selects from a view, sorted and joined by spaces.
    func list(_ columns: String, of view: String) throws -> String {
        try rows("SELECT \(columns) FROM \(view)").sorted().joined(separator: " ")
    }
}
