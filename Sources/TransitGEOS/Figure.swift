import CTransitGEOS

/// Points or polygons on a `Plane`.
package final class Figure {
    let geometry: OpaquePointer
    private let plane: Plane

    init(_ geometry: OpaquePointer, on plane: Plane) {
        self.geometry = geometry
        self.plane = plane
    }

    deinit {
        plane.geos.GEOSGeom_destroy_r(plane.handle, geometry)
    }

    // MARK: Other figures

    /// The union of a collection's parts, which is much quicker than joining them one by one.
    package func merged() throws -> Figure {
        try plane.figure(plane.geos.GEOSUnaryUnion_r(plane.handle, geometry))
    }

    package func union(_ other: Figure) throws -> Figure {
        try plane.figure(plane.geos.GEOSUnion_r(plane.handle, geometry, other.geometry))
    }

    package func intersection(_ other: Figure) throws -> Figure {
        try plane.figure(plane.geos.GEOSIntersection_r(plane.handle, geometry, other.geometry))
    }

    /// With its points on a grid, and still valid.
    package func rounded(toMultiplesOf step: Double) throws -> Figure {
        try plane.figure(plane.geos.GEOSGeom_setPrecision_r(plane.handle, geometry, step, 0))
    }

    // MARK: Facts

    /// What makes it invalid by the OGC's rules, such as `Self-intersection`. Nil if it is valid.
    package func flaw() throws -> String? {
        var reason: UnsafeMutablePointer<CChar>?
        guard try !isTrue(plane.geos.GEOSisValidDetail_r(plane.handle, geometry, 0, &reason, nil)), let reason else {
            return nil
        }
        defer { plane.geos.GEOSFree_r(plane.handle, reason) }
        return String(cString: reason)
    }

    /// Whether the two share some of their insides, while each has a part that the other lacks.
    package func overlaps(_ other: Figure) throws -> Bool {
        try isTrue(plane.geos.GEOSOverlaps_r(plane.handle, geometry, other.geometry))
    }

    /// Whether no point of `other` lies outside.
    package func covers(_ other: Figure) throws -> Bool {
        try isTrue(plane.geos.GEOSCovers_r(plane.handle, geometry, other.geometry))
    }

    /// Its polygons, without any points or lines. Rings may run either way round.
    package var polygons: [Plane.Polygon] { polygons(in: geometry) }

    private func polygons(in part: OpaquePointer?) -> [Plane.Polygon] {
        let (geos, handle) = (plane.geos, plane.handle)
        guard geos.GEOSisEmpty_r(handle, part) == 0 else { return [] }
        switch GEOSGeomTypes(rawValue: UInt32(clamping: geos.GEOSGeomTypeId_r(handle, part))) {
        case GEOS_POLYGON:
            let holes = (0..<geos.GEOSGetNumInteriorRings_r(handle, part)).map {
                points(of: geos.GEOSGetInteriorRingN_r(handle, part, $0))
            }
            return [[points(of: geos.GEOSGetExteriorRing_r(handle, part))] + holes]
        case GEOS_MULTIPOLYGON, GEOS_GEOMETRYCOLLECTION:
            return (0..<geos.GEOSGetNumGeometries_r(handle, part)).flatMap {
                polygons(in: geos.GEOSGetGeometryN_r(handle, part, $0))
            }
        default:
            return []
        }
    }

    private func points(of ring: OpaquePointer?) -> [Plane.Point] {
        let sequence = plane.geos.GEOSGeom_getCoordSeq_r(plane.handle, ring)
        var count: UInt32 = 0
        _ = plane.geos.GEOSCoordSeq_getSize_r(plane.handle, sequence, &count)
        var numbers = [Double](repeating: 0, count: 2 * Int(count))
        _ = plane.geos.GEOSCoordSeq_copyToBuffer_r(plane.handle, sequence, &numbers, 0, 0)
        return (0..<Int(count)).map { Plane.Point(numbers[2 * $0], numbers[2 * $0 + 1]) }
    }

    /// GEOS answers 2 after a failure.
    private func isTrue(_ answer: CChar) throws -> Bool {
        guard answer != 2 else { throw plane.lastError }
        return answer == 1
    }
}
