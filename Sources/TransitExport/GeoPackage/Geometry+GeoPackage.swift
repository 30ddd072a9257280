import TransitModel

extension Geometry {
    /// The value of a GeoPackage's geometry column: a header, and then Well-Known Binary, all little-endian.
    func geoPackageBlob(within extent: BoundingBox) -> [UInt8] {
        var blob = Blob(bytes: Array("GP".utf8) + [0])
        let envelope: BoundingBox? = if case .point = self { nil } else { extent }
        // The flags say little-endian, and whether an envelope follows.
        blob.bytes.append(envelope == nil ? 0b01 : 0b11)
        blob.append(count: GeoPackage.wgs84)
        for edge in envelope.map({ [$0.west, $0.east, $0.south, $0.north] }) ?? [] { blob.append(edge) }
        blob.append(self)
        return blob.bytes
    }
}

private struct Blob {
    private enum WellKnownType: Int {
        case point = 1
        case lineString, polygon, multiPoint, multiLineString, multiPolygon
    }

    var bytes: [UInt8]

    mutating func append(_ geometry: Geometry) {
        switch geometry {
        case .point(let position):
            begin(.point)
            append(position)
        case .line(let line):
            begin(.lineString)
            append(positions: line)
        case .points(let positions):
            begin(.multiPoint, count: positions.count)
            for position in positions { append(Geometry.point(position)) }
        case .lines(let lines):
            begin(.multiLineString, count: lines.count)
            for line in lines { append(Geometry.line(line)) }
        case .polygons(let polygons):
            begin(.multiPolygon, count: polygons.count)
            for rings in polygons {
                begin(.polygon, count: rings.count)
                for ring in rings { append(positions: ring) }
            }
        }
    }

    mutating func append(count: Int) {
        withUnsafeBytes(of: UInt32(count).littleEndian) { bytes += $0 }
    }

    mutating func append(_ number: Double) {
        withUnsafeBytes(of: number.bitPattern.littleEndian) { bytes += $0 }
    }

    private mutating func begin(_ kind: WellKnownType, count: Int? = nil) {
        let littleEndian: UInt8 = 1
        bytes.append(littleEndian)
        append(count: kind.rawValue)
        if let count { append(count: count) }
    }

    private mutating func append(positions: [Coordinate]) {
        append(count: positions.count)
        for position in positions { append(position) }
    }

    private mutating func append(_ position: Coordinate) {
        append(position.longitude)
        append(position.latitude)
    }
}
