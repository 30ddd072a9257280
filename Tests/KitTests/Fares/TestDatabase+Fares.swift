import TestSupport
import TransitKit

extension TestFeed {
    /// The buses `a` and `b` and the trains `c` and `d` go one after another, from `A` by `B`, `C` and `D` to `E`. Each
    /// takes 20 minutes, and leaves 30 after the one before. The bus `x` goes from `A` by `H1` to `F`.
    ///
    /// The stops `A` and `B` are in zone 1 and area `in`, `C` and `H1` in zone 2, and the others in zone 3 and `out`.
    /// A file is given by its name without `.txt`, with semicolons between its lines.
    init(fares files: [String: String], transfers: [String] = []) {
        let network = [
            "stops": """
            stop_id,stop_lat,stop_lon,zone_id,location_type,parent_station;A,52.0,13.4,1;B,52.1,13.4,1;C,52.2,13.4,2;\
            D,52.3,13.4,3;E,52.4,13.4,3;F,52.5,13.4,3;H,52.7,13.4,,1;H1,52.7,13.4,2,0,H;H2,52.701,13.4,3,0,H
            """,
            "agency": "agency_id,agency_name,agency_timezone;X,Ex,Europe/Berlin;Y,Why,Europe/Berlin",
            "routes":
                "route_id,agency_id,route_type,network_id;a,X,3,bus;b,X,3,bus;c,Y,2,rail;d,Y,2,rail;x,X,3,bus;y,X,3,bus",
            "areas": "area_id;in;out", "stop_areas": "area_id,stop_id;in,A;in,B;out,D;out,E;out,F",
        ]
        let texts = network.merging(files) { $1 }.map {
            ("\($0.key).txt", $0.value.replacing(";", with: "\n") as String?)
        }
        self.init(
            trips: "a1 A 8:00 B 8:20", "b1 B 8:30 C 8:50", "c1 C 9:00 D 9:20", "d1 D 9:30 E 9:50",
            "x1 A 8:00 H1 8:20 F 8:40", "y1 H2 8:30 C 9:55", transfers: transfers,
            replacing: Dictionary(uniqueKeysWithValues: texts))
    }
}

extension TestDatabase {
    convenience init(fares files: [String: String], transfers: [String] = []) throws {
        try self.init(TestFeed(fares: files, transfers: transfers))
    }

    /// That of the fastest journey.
    func fare(
        _ from: String, _ to: String, at time: String = "2021-06-01 07:00", rider: String? = nil, medium: String? = nil,
        via: String? = nil
    ) throws -> Fare {
        try plan(from, to, at: time) {
            $0.fareOptions = FareOptions(rider: rider, medium: medium)
            $0.via = via.map { .stop($0) }
        }.rows[0].fare
    }
}

extension Fare {
    /// Such as `4.20 EUR: bus 0 1, train 2`, with the legs of each ticket.
    var summary: String {
        let bought = tickets.map { ([$0.id] + $0.legs.map(String.init)).joined(separator: " ") }
        return "\(total?.description ?? "unknown"): \(bought.joined(separator: ", "))"
    }
}
