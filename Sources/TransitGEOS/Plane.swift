import CTransitGEOS
import TransitSystem

/// A flat surface on which figures are made, by way of GEOS. It and its figures are for one thread at a time.
package final class Plane {
    package typealias Point = SIMD2<Double>
    /// Closed rings, of which the first is the outline and the others are holes.
    package typealias Polygon = [[Point]]

    private static let loaded: transit_geos_functions? = {
        guard let library = SharedLibrary.geos.open() else { return nil }
        var functions = transit_geos_functions()
        return transit_geos_load(library, &functions) ? functions : nil
    }()

    let geos: transit_geos_functions
    let handle: GEOSContextHandle_t
    private var lastMessage: String = "unknown error"

    package init() throws {
        guard let geos = Self.loaded, let handle = geos.GEOS_init_r() else { throw GEOSError.notInstalled }
        self.geos = geos
        self.handle = handle
        _ = geos.GEOSContext_setErrorMessageHandler_r(
            handle,
            { message, plane in
                guard let message, let plane else { return }
                Unmanaged<Plane>.fromOpaque(plane).takeUnretainedValue().lastMessage = String(cString: message)
            }, Unmanaged.passUnretained(self).toOpaque())
    }

    deinit {
        geos.GEOS_finish_r(handle)
    }

    package func point(_ point: Point) throws -> Figure {
        try figure(geos.GEOSGeom_createPointFromXY_r(handle, point.x, point.y))
    }

    package func polygon(_ rings: Polygon) throws -> Figure {
        guard !rings.isEmpty else { return try figure(geos.GEOSGeom_createEmptyPolygon_r(handle)) }
        var copies = copies(of: try rings.map { try figure(geos.GEOSGeom_createLinearRing_r(handle, sequence($0))) })
        let outline = copies.removeFirst()
        return try figure(geos.GEOSGeom_createPolygon_r(handle, outline, &copies, UInt32(rings.count - 1)))
    }

    /// To be valid, its polygons may touch only at points.
    package func multiPolygon(_ polygons: [Polygon]) throws -> Figure {
        try collection(polygons.map(polygon), type: GEOS_MULTIPOLYGON)
    }

    /// Any figures as one. They may overlap.
    package func collection(_ figures: [Figure]) throws -> Figure {
        try collection(figures, type: GEOS_GEOMETRYCOLLECTION)
    }

    /// Takes over the result of a call, which is nil after a failure.
    func figure(_ geometry: OpaquePointer?) throws -> Figure {
        guard let geometry else { throw lastError }
        return Figure(geometry, on: self)
    }

    var lastError: GEOSError { .failed(lastMessage) }

    private func collection(_ figures: [Figure], type: GEOSGeomTypes) throws -> Figure {
        var copies = copies(of: figures)
        return try figure(
            geos.GEOSGeom_createCollection_r(handle, Int32(type.rawValue), &copies, UInt32(figures.count)))
    }

    /// For a call that takes over the parts that it is given.
    private func copies(of figures: [Figure]) -> [OpaquePointer?] {
        figures.map { geos.GEOSGeom_clone_r(handle, $0.geometry) }
    }

    private func sequence(_ points: [Point]) throws -> OpaquePointer {
        let numbers = points.flatMap { [$0.x, $0.y] }
        guard let sequence = geos.GEOSCoordSeq_copyFromBuffer_r(handle, numbers, UInt32(points.count), 0, 0) else {
            throw lastError
        }
        return sequence
    }
}

/// Why GEOS gave no answer.
package enum GEOSError: Error, Equatable {
    case notInstalled
    /// In GEOS's own words, such as those for a ring that is not closed.
    case failed(String)
}
