// The small things that every view shows alike: a route's badge, a place, a delay, a distance and a price.
import { html, icon, unseen } from "./dom.js";
import { durationText } from "./time.js";

/** @typedef {{route_name: string, route_color: string | null, mode: string}} RouteLook */

const mostBadges = 8;
const plainColor = "5b6573";

/** @param {number[]} color As red, green and blue from 0 to 255. The formula is WCAG's. */
function luminance(color) {
    const [red, green, blue] = color
        .map(part => part / 255)
        .map(part => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * A route's colour, and letters with a contrast of 4.5 to 1 on it, which a feed's `route_text_color` often lacks.
 * Black looks murky on a middle tone, so that is darkened a little for white.
 * @param {RouteLook} route
 */
export function routeColors(route) {
    const digits = route.route_color?.match(/^[\da-f]{6}$/i)?.[0] ?? plainColor;
    let color = [0, 2, 4].map(start => parseInt(digits.slice(start, start + 2), 16));
    const isLight = luminance(color) > 0.3;
    while (!isLight && 1.05 / (luminance(color) + 0.05) < 4.5) color = color.map(part => Math.floor(part * 0.98));
    return { "--route": `rgb(${color.join()})`, "--on-route": isLight ? "#000" : "#fff" };
}

/** @param {RouteLook} route */
export function badge(route) {
    return html(
        "span",
        { class: route.route_name.length > 5 ? "badge long" : "badge", ...routeColors(route) },
        route.mode !== "other" && unseen(`${route.mode.replace("_", " ")} `),
        html("bdi", {}, route.route_name),
    );
}

/** @param {import("./places.js").Place} place */
export function placeLabel(place) {
    const routes = [...new Map(place.routes?.map(route => [route.route_name, route])).values()];
    const more = routes.length - mostBadges;
    const badges = [routes.slice(0, mostBadges).map(badge), more > 0 && `+${more}`];
    const details = html("span", { class: "details badges" }, routes.length > 0 ? badges : place.detail);
    return [icon(place.kind), html("span", {}, html("bdi", {}, place.name), " ", details)];
}

/** @param {{status?: string | null}} row */
export const willNotCome = row => row.status === "cancelled" || row.status === "skipped";

/**
 * Nothing where nothing is predicted, since that is not the same as on time.
 * @param {string | null | undefined} status
 * @param {number | null | undefined} delay In seconds.
 */
export function statusLabel(status, delay) {
    if (willNotCome({ status })) {
        return html("span", { class: "status bad" }, status === "cancelled" ? "Cancelled" : "Not stopping");
    }
    if (delay && Math.abs(delay) >= 60) {
        const minutes = durationText(Math.floor(Math.abs(delay) / 60) * 60);
        return html("span", { class: "status late" }, `${minutes} ${delay > 0 ? "late" : "early"}`);
    }
    const text = status === "added" ? "Extra trip" : status === "live" && typeof delay === "number" && "On time";
    return text && html("span", { class: "status good" }, text);
}

/** @param {number | null} type A `pickup_type` or a `drop_off_type`. */
export const bookingText = type => (type === 2 ? "Book ahead" : type === 3 && "On request");

/**
 * @param {string | null} track
 * @param {string | null} platform
 */
export const platformText = (track, platform) =>
    track ? `Track\u00a0${track}` : platform && `Platform\u00a0${platform}`;

/** @param {number} meters */
export function distanceText(meters) {
    const kilometers = (meters / 1000).toLocaleString(undefined, { maximumFractionDigits: 1 });
    return meters < 995 ? `${Math.round(meters / 10) * 10} m` : `${kilometers} km`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const countText = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Empty where the price is not known.
 * @param {number | null | undefined} amount
 * @param {string | null | undefined} currency
 */
export function priceText(amount, currency) {
    if (typeof amount !== "number") return "";
    if (amount === 0) return "Free";
    // Intl throws at what is no currency's code.
    if (!currency?.match(/^[a-z]{3}$/i)) return `${amount} ${currency ?? ""}`;
    return amount.toLocaleString(undefined, { style: "currency", currency, maximumFractionDigits: 4 });
}
