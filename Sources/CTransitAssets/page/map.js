// Draws a journey over its backdrop, from the API's GeoJSON. It needs no tiles, and so no network.
import { mapBackdrop, pathData } from "./backdrop.js";
import { html, iconButton, svg, update } from "./dom.js";
import { badge, distanceText, routeColors } from "./labels.js";

/** @import { Journey } from "./rows.js" */
/** @import { Ends } from "./itinerary.js" */
/** @import { Point, Projection } from "./backdrop.js" */

const earthRadius = 6_371_009;
/** In pixels, around the journey. */
const margin = 52;
/** In metres: what is shown around a journey of no length. */
const leastSpan = 400;

/**
 * Mercator's projection, in metres from an origin, where it is true to scale.
 * @param {Point} origin
 * @returns {Projection}
 */
function projectionAround([longitude, latitude]) {
    const radians = Math.PI / 180;
    const scale = earthRadius * Math.cos(latitude * radians);
    const north = (/** @type {number} */ degrees) => Math.asinh(Math.tan(degrees * radians));
    // The short way round, for a journey across 180°.
    const wrapped = (/** @type {number} */ degrees) => ((((degrees + 180) % 360) + 360) % 360) - 180;
    return {
        project: ([x, y]) => [wrapped(x - longitude) * radians * scale, (north(latitude) - north(y)) * scale],
        unproject: ([x, y]) => [
            wrapped(longitude + x / scale / radians),
            Math.atan(Math.sinh(north(latitude) - y / scale)) / radians,
        ],
    };
}

/**
 * @param {{geometry: {type: string, coordinates: any} | null}} feature
 * @returns {Point[][]}
 */
export function linesOf({ geometry }) {
    return geometry?.type === "LineString" ? [geometry.coordinates] : (geometry?.coordinates ?? []);
}

/**
 * A line for each leg. GeoJSON leaves out those with no length or position, and then the ends must do.
 * @param {Journey} journey
 * @returns {Point[][]}
 */
function legLines({ legs, lines }) {
    if (lines.length === legs.length) return lines;
    const ends = legs.map(leg => [
        [leg.from_lon, leg.from_lat],
        [leg.to_lon, leg.to_lat],
    ]);
    return /** @type {Point[][]} */ (ends.map(line => line.filter(point => !point.includes(null))));
}

/** @param {AbortSignal} signal */
export function journeyMap(signal) {
    const backdrop = mapBackdrop(attribution => update(credit, attribution ?? journeyCredit), signal);
    const route = svg("g");
    const picture = svg("svg", { role: "img", "aria-label": "Map of the journey" }, backdrop.element, route);
    const marks = html("div", { class: "marks", "aria-hidden": "true" });
    const [scaleBar, credit] = [html("p", { class: "scale", "aria-hidden": "true" }), html("p", { class: "credit" })];
    const buttons = html(
        "div",
        { class: "zoom" },
        iconButton("plus", "Zoom in", () => move(2)),
        iconButton("minus", "Zoom out", () => move(0.5)),
        iconButton("expand", "Show the whole journey", fit),
    );
    const element = html("div", { class: "card map", hidden: true }, picture, marks, scaleBar, credit, buttons);
    /** @type {{at: Point, element: HTMLElement}[]} */
    let pins = [];
    let extent = { center: [0, 0], size: [leastSpan, leastSpan] };
    let view = { center: extent.center, zoom: 1 };
    let metersPerPixel = 1;
    let shownKey = "";
    /** @type {Projection | undefined} */
    let projection;
    /** @type {string | undefined} */
    let journeyCredit;

    function draw() {
        const size = [element.clientWidth, element.clientHeight];
        if (size.includes(0)) return;
        metersPerPixel = Math.max(...size.map((pixels, axis) => extent.size[axis] / (pixels - 2 * margin))) / view.zoom;
        const corner = size.map((pixels, axis) => view.center[axis] - (pixels / 2) * metersPerPixel);
        const span = size.map(pixels => pixels * metersPerPixel);
        picture.setAttribute("viewBox", [...corner, ...span].join(" "));
        if (projection) backdrop.follow({ corner, size: span, metersPerPixel }, projection);
        element.classList.toggle("zoomed", view.zoom > 1);
        for (const pin of pins) {
            const [x, y] = pin.at.map((meters, axis) => (meters - corner[axis]) / metersPerPixel);
            pin.element.style.transform = `translate(${x}px, ${y}px)`;
            pin.element.classList.toggle("east", x > size[0] / 2);
        }
        hideCrowdedLabels(marks);
        const power = 10 ** Math.floor(Math.log10(100 * metersPerPixel));
        const meters = power * ([5, 2].find(digit => digit * power <= 100 * metersPerPixel) ?? 1);
        scaleBar.style.width = `${meters / metersPerPixel}px`;
        update(scaleBar, distanceText(meters));
    }

    function fit() {
        view = { center: extent.center, zoom: 1 };
        draw();
    }

    /**
     * @param {number} factor
     * @param {Point} [pixels] How far the map is pushed.
     */
    function move(factor, pixels = [0, 0]) {
        const center = view.center.map((meters, axis) => meters - pixels[axis] * metersPerPixel);
        view = { center, zoom: Math.min(Math.max(...extent.size) / 100, Math.max(0.25, view.zoom * factor)) };
        draw();
    }

    /**
     * @param {Journey} journey
     * @param {Ends} ends
     * @param {string} [attribution]
     */
    function show(journey, ends, attribution) {
        const positions = legLines(journey);
        const [origin] = positions.flat();
        element.hidden = !origin;
        const key = JSON.stringify([positions, journey.legs.map(leg => leg.route_name)]);
        // A refresh must not undo the rider's zoom.
        if (!origin || key === shownKey) return;
        shownKey = key;
        projection = projectionAround(origin);
        const { project } = projection;
        const lines = positions.map(line => line.map(project));
        extent = extentOf(lines.flat());
        update(route, legPaths(journey, lines));
        pins = pinsOf(journey, lines, ends);
        marks.replaceChildren(...pins.map(pin => pin.element));
        journeyCredit = attribution;
        update(credit, attribution);
        fit();
    }

    listenForMoves(element, move);
    const observer = new ResizeObserver(draw);
    observer.observe(element);
    signal.addEventListener("abort", () => observer.disconnect());
    return { element, show };
}

/** @param {Point[]} points */
function extentOf(points) {
    const [low, high] = [Math.min, Math.max].map(pick => points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]));
    return {
        center: low.map((least, axis) => (least + high[axis]) / 2),
        size: low.map((least, axis) => Math.max(leastSpan, high[axis] - least)),
    };
}

/**
 * A ride has an edge, so that a white or a black route shows on either ground.
 * @param {Journey} journey
 * @param {Point[][]} lines
 */
function legPaths(journey, lines) {
    return journey.legs.map((leg, index) => {
        if (lines[index].length < 2) return null;
        const d = pathData(lines[index]);
        if (!leg.trip_id) return svg("path", { class: "walked", d });
        return [svg("path", { class: "edge", d }), svg("path", { class: "ridden", d, ...routeColors(leg) })];
    });
}

/**
 * The ends, the routes and the changes, in the order in which their labels get room.
 * @param {Journey} journey
 * @param {Point[][]} lines
 * @param {Ends} ends
 */
function pinsOf({ legs }, lines, ends) {
    /**
     * @param {Point | undefined} at
     * @param {string} kind
     * @param {import("./dom.js").Content} label
     */
    const pin = (at, kind, label) =>
        at ? [{ at, element: html("div", { class: `pin ${kind}` }, html("span", {}, label)) }] : [];
    const rides = legs.map((leg, index) => ({ leg, line: lines[index] })).filter(({ leg }) => leg.trip_id);
    const all = lines.flat();
    return [
        ...pin(all[0], "dot start", legs[0].from_stop_name ?? ends.from),
        ...pin(all[all.length - 1], "dot finish", legs[legs.length - 1].to_stop_name ?? ends.to),
        ...rides.flatMap(({ leg, line }) => pin(middleOf(line), "line", badge(leg))),
        ...rides.flatMap(({ leg, line }) => [
            ...(leg === legs[0] ? [] : pin(line[0], "dot", leg.from_stop_name)),
            ...(leg === legs[legs.length - 1] ? [] : pin(line[line.length - 1], "dot", leg.to_stop_name)),
        ]),
    ];
}

/** @param {Point[]} line */
function middleOf(line) {
    const steps = line.slice(1).map((point, index) => Math.hypot(point[0] - line[index][0], point[1] - line[index][1]));
    let rest = steps.reduce((sum, step) => sum + step, 0) / 2;
    for (const [index, step] of steps.entries()) {
        if (rest < step) return line[index].map((from, axis) => from + ((line[index + 1][axis] - from) * rest) / step);
        rest -= step;
    }
}

/** @param {HTMLElement} marks */
function hideCrowdedLabels(marks) {
    const labels = [...marks.querySelectorAll(".pin > span")].map(label => ({
        label,
        box: label.getBoundingClientRect(),
    }));
    /** @type {DOMRect[]} */
    const taken = [];
    for (const { label, box } of labels) {
        const isCrowded = taken.some(
            other =>
                box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom,
        );
        label.classList.toggle("crowded", isCrowded);
        if (!isCrowded) taken.push(box);
    }
}

/**
 * Dragging and pinching, and the arrow keys while one of the map's buttons has the focus.
 * @param {HTMLElement} element
 * @param {(factor: number, pixels?: Point) => void} move
 */
function listenForMoves(element, move) {
    /** @type {Map<number, Point>} */
    const pointers = new Map();
    element.onpointerdown = event => pointers.set(event.pointerId, [event.x, event.y]);
    element.onpointerup = element.onpointercancel = element.onpointerleave = event => pointers.delete(event.pointerId);
    element.onpointermove = event => {
        const from = pointers.get(event.pointerId);
        if (!from) return;
        const to = [event.x, event.y];
        const other = [...pointers.values()].find(point => point !== from);
        const gap = (/** @type {Point} */ point) =>
            (other && Math.hypot(point[0] - other[0], point[1] - other[1])) || 1;
        pointers.set(event.pointerId, to);
        move(gap(to) / gap(from), [(to[0] - from[0]) / pointers.size, (to[1] - from[1]) / pointers.size]);
    };
    element.onkeydown = event => {
        const push = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
        if (!push) return;
        event.preventDefault();
        move(1, push);
    };
}
