// SwiftPM's own embedding writes a Swift literal for each byte, which takes as long to compile as a large module.
#pragma clang diagnostic ignored "-Wc23-extensions"

#include "transit_assets.h"

#include <string.h>

typedef const unsigned char Text[];

static const struct {
    const char *path;
    const unsigned char *text;
} assets[] = {
    {"page/address.js", (Text){
#embed "page/address.js" suffix(, 0)
    }},
    {"page/api.js", (Text){
#embed "page/api.js" suffix(, 0)
    }},
    {"page/backdrop.js", (Text){
#embed "page/backdrop.js" suffix(, 0)
    }},
    {"page/base.css", (Text){
#embed "page/base.css" suffix(, 0)
    }},
    {"page/board.js", (Text){
#embed "page/board.js" suffix(, 0)
    }},
    {"page/departures.js", (Text){
#embed "page/departures.js" suffix(, 0)
    }},
    {"page/dom.js", (Text){
#embed "page/dom.js" suffix(, 0)
    }},
    {"page/finder.js", (Text){
#embed "page/finder.js" suffix(, 0)
    }},
    {"page/icon.svg", (Text){
#embed "page/icon.svg" suffix(, 0)
    }},
    {"page/index.html", (Text){
#embed "page/index.html" suffix(, 0)
    }},
    {"page/itinerary.js", (Text){
#embed "page/itinerary.js" suffix(, 0)
    }},
    {"page/journeys.css", (Text){
#embed "page/journeys.css" suffix(, 0)
    }},
    {"page/labels.js", (Text){
#embed "page/labels.js" suffix(, 0)
    }},
    {"page/main.js", (Text){
#embed "page/main.js" suffix(, 0)
    }},
    {"page/map.js", (Text){
#embed "page/map.js" suffix(, 0)
    }},
    {"page/nearby.js", (Text){
#embed "page/nearby.js" suffix(, 0)
    }},
    {"page/notices.js", (Text){
#embed "page/notices.js" suffix(, 0)
    }},
    {"page/places.js", (Text){
#embed "page/places.js" suffix(, 0)
    }},
    {"page/plan.js", (Text){
#embed "page/plan.js" suffix(, 0)
    }},
    {"page/previews.js", (Text){
#embed "page/previews.js" suffix(, 0)
    }},
    {"page/rows.js", (Text){
#embed "page/rows.js" suffix(, 0)
    }},
    {"page/saved.js", (Text){
#embed "page/saved.js" suffix(, 0)
    }},
    {"page/stops.css", (Text){
#embed "page/stops.css" suffix(, 0)
    }},
    {"page/stops.js", (Text){
#embed "page/stops.js" suffix(, 0)
    }},
    {"page/theme.js", (Text){
#embed "page/theme.js" suffix(, 0)
    }},
    {"page/time.js", (Text){
#embed "page/time.js" suffix(, 0)
    }},
    {"page/trip.js", (Text){
#embed "page/trip.js" suffix(, 0)
    }},
    {"page/wall.css", (Text){
#embed "page/wall.css" suffix(, 0)
    }},
    {"page/wall.js", (Text){
#embed "page/wall.js" suffix(, 0)
    }},
    {"page/watch.js", (Text){
#embed "page/watch.js" suffix(, 0)
    }},
    {"pictures/map-controls.html", (Text){
#embed "pictures/map-controls.html" suffix(, 0)
    }},
    {"pictures/map.js", (Text){
#embed "pictures/map.js" suffix(, 0)
    }},
    {"pictures/page.css", (Text){
#embed "pictures/page.css" suffix(, 0)
    }},
    {"pictures/page.html", (Text){
#embed "pictures/page.html" suffix(, 0)
    }},
    {"pictures/print.css", (Text){
#embed "pictures/print.css" suffix(, 0)
    }},
    {"pictures/table.js", (Text){
#embed "pictures/table.js" suffix(, 0)
    }},
};

const char *transit_asset(const char *path) {
    for (size_t index = 0; index < sizeof assets / sizeof *assets; index++) {
        if (strcmp(assets[index].path, path) == 0) return (const char *)assets[index].text;
    }
    return NULL;
}
