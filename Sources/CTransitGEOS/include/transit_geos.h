// GEOS, loaded on first use: few commands need polygons, and it brings libstdc++ and megabytes of its own.
#pragma once
#include <stdbool.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#define TRANSIT_GEOS_FUNCTIONS(F) \
    F(GEOS_init_r) F(GEOS_finish_r) F(GEOSContext_setErrorMessageHandler_r) F(GEOSFree_r) \
    F(GEOSCoordSeq_copyFromBuffer_r) F(GEOSCoordSeq_copyToBuffer_r) F(GEOSCoordSeq_getSize_r) \
    F(GEOSGeom_createPointFromXY_r) F(GEOSGeom_createLinearRing_r) \
    F(GEOSGeom_createPolygon_r) F(GEOSGeom_createEmptyPolygon_r) F(GEOSGeom_createCollection_r) \
    F(GEOSGeom_clone_r) F(GEOSGeom_destroy_r) F(GEOSGeomTypeId_r) F(GEOSisEmpty_r) \
    F(GEOSGetNumGeometries_r) F(GEOSGetGeometryN_r) F(GEOSGetExteriorRing_r) F(GEOSGetNumInteriorRings_r) \
    F(GEOSGetInteriorRingN_r) F(GEOSGeom_getCoordSeq_r) \
    F(GEOSUnaryUnion_r) F(GEOSUnion_r) F(GEOSIntersection_r) F(GEOSGeom_setPrecision_r) \
    F(GEOSisValidDetail_r) F(GEOSOverlaps_r) F(GEOSCovers_r)

typedef struct {
#define TRANSIT_DECLARE(name) __typeof__(name) *name;
    TRANSIT_GEOS_FUNCTIONS(TRANSIT_DECLARE)
#undef TRANSIT_DECLARE
} transit_geos_functions;

/// Finds the functions in an open libgeos_c. False if one is missing, as in releases before 3.10.
bool transit_geos_load(void *library, transit_geos_functions *functions);
