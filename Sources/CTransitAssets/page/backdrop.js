// The streets, water, parks and names behind a map, or the network where no streets are stored.
import { askOnce } from "./api.js";
import { svg } from "./dom.js";

/** @typedef {number[]} Point As x and y, or as longitude and latitude. */
/** @typedef {{corner: Point, size: Point, metersPerPixel: number}} View Its corner and size are in metres. */
/** @typedef {{project: (position: Point) => Point, unproject: (point: Point) => Point}} Projection */

/** In milliseconds: how long the map must be still before more is asked for. */
const pause = 250;
/** In pixels. */
const nameSize = 11;
const longestName = 26;
/** Strokes of the ground's colour, each wider and fainter, fade water out where the extract cuts it off. */
const fadeSteps = [1, 2, 3, 4, 5, 6, 7, 8];

/** @param {Point[]} line */
export const pathData = line => `M${line.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

/**
 * @param {(attribution?: string) => void} credit
 * @param {AbortSignal} signal
 */
export function mapBackdrop(credit, signal) {
    const [layers, names] = [svg("g"), svg("g", { class: "names" })];
    /** @type {{view: View, projection: Projection} | undefined} */
    let wanted;
    let timer = 0;

    /**
     * @param {View} view
     * @param {Projection} projection
     */
    function follow(view, projection) {
        names.setAttribute("font-size", String(nameSize * view.metersPerPixel));
        const isNew = projection !== wanted?.projection;
        if (wanted && !isNew && covers(wanted.view, view)) return;
        if (isNew) for (const group of [layers, names]) group.replaceChildren();
        // A margin lets the map move a little before it needs more.
        const wider = {
            corner: view.corner.map((meters, axis) => meters - view.size[axis] / 4),
            size: view.size.map(meters => meters * 1.5),
            metersPerPixel: view.metersPerPixel,
        };
        const asked = { view: wider, projection };
        wanted = asked;
        clearTimeout(timer);
        // The journey can be read without it.
        timer = setTimeout(() => load(asked).catch(() => {}), isNew ? 0 : pause);
    }

    /** @param {{view: View, projection: Projection}} asked */
    async function load(asked) {
        const { view, projection } = asked;
        const [west, north] = projection.unproject(view.corner);
        const [east, south] = projection.unproject(view.corner.map((meters, axis) => meters + view.size[axis]));
        const edge = [south, west, north, east].map(degrees => degrees.toFixed(5)).join();
        const width = Math.min(3000, Math.round(view.size[0] / view.metersPerPixel));
        const { body } = await askOnce("backdrop", { edge, width, format: "geojson" });
        if (asked !== wanted) return;
        /** @type {{geometry: {type: string, coordinates: any}, properties: {layer: string, name: string}}[]} */
        const features = body.features;
        const paths = features
            .filter(({ geometry }) => geometry.type !== "Point")
            .flatMap(({ geometry, properties }) => {
                /** @type {Point[][]} */
                const lines = geometry.type === "MultiPolygon" ? geometry.coordinates.flat() : geometry.coordinates;
                const d = lines.map(line => pathData(line.map(projection.project))).join("");
                if (properties.layer !== "border") return svg("path", { class: properties.layer, d });
                return fadeSteps.map(step =>
                    svg("path", { class: "border", d, "stroke-width": 9 * step, "stroke-opacity": 1 / step }),
                );
            });
        // The names of stops would lie under the journey, which names its own.
        const places = features
            .filter(({ properties: { layer, name } }) => name && name.length <= longestName && layer !== "station")
            .map(({ geometry, properties }) => ({ at: projection.project(geometry.coordinates), ...properties }));
        layers.replaceChildren(...paths);
        names.replaceChildren(
            ...uncrowded(places, view).map(({ at: [x, y], layer, name }) => svg("text", { class: layer, x, y }, name)),
        );
        credit(body.attribution);
    }

    signal.addEventListener("abort", () => clearTimeout(timer));
    return { element: svg("g", { class: "backdrop", "aria-hidden": "true" }, layers, names), follow };
}

/**
 * Whether what was asked for holds a view, with about the detail that it needs.
 * @param {View} asked
 * @param {View} view
 */
function covers(asked, view) {
    const isInside = view.corner.every(
        (meters, axis) =>
            meters >= asked.corner[axis] && meters + view.size[axis] <= asked.corner[axis] + asked.size[axis],
    );
    return isInside && asked.metersPerPixel < 1.9 * view.metersPerPixel;
}

/**
 * The names that have room, of which the first come first.
 * @template {{at: Point, name: string}} Named
 * @param {Named[]} places
 * @param {View} view
 */
function uncrowded(places, { metersPerPixel }) {
    const size = nameSize * metersPerPixel;
    /** @type {Named[]} */
    const kept = [];
    for (const place of places) {
        const isNear = (/** @type {Named} */ { at, name }) =>
            Math.abs(at[1] - place.at[1]) < 4 * size &&
            Math.abs(at[0] - place.at[0]) < (0.3 * (name.length + place.name.length) + 2) * size;
        if (!kept.some(isNear)) kept.push(place);
    }
    return kept;
}
