// A journey in words: in brief, and step by step.
import { address } from "./address.js";
import { dotted, html, icon, unseen } from "./dom.js";
import {
    badge,
    bookingText,
    countText,
    distanceText,
    platformText,
    priceText,
    routeColors,
    statusLabel,
} from "./labels.js";
import { clockText, dayText, durationText, unixTime } from "./time.js";

/** @import { Journey, Leg } from "./rows.js" */
/** @typedef {{from: string, to: string}} Ends What the rider calls them, for ends that are no stops. */

/** In seconds. A shorter walk is left out of a summary. */
const shortestNotedWalk = 120;

/** @param {Leg} leg */
const isWalk = leg => leg.mode === "walk";

/** @param {Journey} journey */
export function journeySummary(journey) {
    const ride = journey.legs.find(leg => !isWalk(leg));
    const parts = journey.legs
        .filter(leg => !isWalk(leg) || !ride || leg.duration_seconds >= shortestNotedWalk)
        .map(leg => {
            if (!isWalk(leg)) return badge(leg);
            return html("span", { class: "walk" }, icon("walk"), unseen("walk "), durationText(leg.duration_seconds));
        });
    const [leaves, arrives] = [journey.departs_at, journey.arrives_at];
    const [firstDay, lastDay] = [dayText(leaves), dayText(arrives)];
    const times = `${firstDay} ${clockText(leaves)} – ${lastDay === firstDay ? "" : lastDay} ${clockText(arrives)}`;
    const changes = !ride ? "On foot" : journey.transfers === 0 ? "Direct" : countText(journey.transfers, "change");
    return [
        html("strong", {}, times),
        html("strong", { class: "end" }, durationText(journey.duration_seconds)),
        html("span", { class: "badges" }, parts),
        html("span", { class: "end" }, priceText(journey.fare_amount, journey.fare_currency)),
        html(
            "span",
            { class: "details" },
            dotted(changes, ride && statusLabel(ride.status, ride.departure_delay_seconds)),
        ),
    ];
}

/**
 * @param {Journey} journey
 * @param {Ends} ends
 */
export function itinerary(journey, ends) {
    // Platforms that share one position have a walk of no length between them.
    const legs = journey.legs.filter(leg => journey.legs.length === 1 || !isWalk(leg) || (leg.distance_m ?? 1) >= 0.5);
    const items = legs.map((leg, index) => {
        const [before, after] = [legs[index - 1], legs[index + 1]];
        if (!isWalk(leg)) return [before && !isWalk(before) && changeStep(before, leg), rideSteps(leg)];
        return [
            (!before || isWalk(before)) &&
                halt(
                    leg.departs_at,
                    leg.from_stop_name ?? leg.from_place_name ?? (before ? "On the way" : ends.from),
                    "on-foot",
                ),
            walkStep(leg, after),
            !after && halt(leg.arrives_at, leg.to_stop_name ?? leg.to_place_name ?? ends.to, "on-foot"),
        ];
    });
    return [html("ol", { class: "timeline" }, items), tickets(journey)];
}

/**
 * @param {string} at
 * @param {string | null} name
 * @param {string} classes
 * @param {Leg} [ride]
 * @param {import("./dom.js").Content[]} details
 */
function halt(at, name, classes, ride, ...details) {
    const isEstimate = ride && ride.status === "scheduled" && ride.timing !== "scheduled";
    return html(
        "li",
        { class: `halt ${classes}`, ...(ride && routeColors(ride)) },
        html("span", { class: "clock" }, `${isEstimate ? "~" : ""}${clockText(at)}`),
        html(
            "div",
            {},
            html("bdi", { class: "destination" }, name),
            " ",
            html("span", { class: "details" }, dotted(...details)),
        ),
    );
}

/** @param {Leg} leg */
function rideSteps(leg) {
    const href = address("trip", {
        id: leg.trip_id,
        feed: leg.feed,
        date: leg.service_date,
        stop: leg.from_stop_id,
        leaves: unixTime(leg.departs_at) - (leg.departure_delay_seconds ?? 0),
    });
    const length = `${countText(leg.stop_count, "stop")}, ${durationText(leg.duration_seconds)}`;
    const between = leg.stops?.map(stop =>
        html("li", {}, `${clockText(stop.arrives_at)} `, html("bdi", {}, stop.stop_name)),
    );
    const ride = html(
        "div",
        {},
        html("a", { class: "ride", href }, badge(leg), unseen(" to "), html("bdi", {}, leg.destination)),
        between?.length
            ? html("details", { class: "details" }, html("summary", {}, length), html("ol", {}, between))
            : html("span", { class: "details" }, length),
    );
    const leaving = [
        statusLabel(leg.status, leg.departure_delay_seconds),
        platformText(leg.from_track, leg.from_platform_code),
        !leg.stays_seated && bookingText(leg.pickup_type),
    ];
    const arriving = [
        statusLabel(leg.status, leg.arrival_delay_seconds),
        platformText(null, leg.to_platform_code),
        bookingText(leg.drop_off_type),
    ];
    return [
        halt(leg.departs_at, leg.from_stop_name ?? leg.from_stop_id, "first", leg, leaving),
        html("li", routeColors(leg), ride),
        halt(leg.arrives_at, leg.to_stop_name ?? leg.to_stop_id, "last", leg, arriving),
    ];
}

/**
 * @param {Leg} walk
 * @param {Leg | undefined} next
 */
function walkStep(walk, next) {
    const wait = next ? unixTime(next.departs_at) - unixTime(walk.arrives_at) : 0;
    const length = [walk.distance_m !== null && distanceText(walk.distance_m), durationText(walk.duration_seconds)];
    const parts = dotted(
        `Walk ${length.filter(Boolean).join(", ")}`,
        walk.exit_name && `Out by ${walk.exit_name}`,
        walk.entrance_name && `In by ${walk.entrance_name}`,
        wait >= 60 && `Wait ${durationText(wait)}`,
    );
    return html("li", { class: "on-foot" }, html("div", { class: "details" }, parts));
}

/**
 * @param {Leg} before
 * @param {Leg} ride
 */
function changeStep(before, ride) {
    const wait = unixTime(ride.departs_at) - unixTime(before.arrives_at);
    const parts = dotted(ride.stays_seated ? "Stay seated" : "Change", wait >= 60 && `Wait ${durationText(wait)}`);
    return html("li", { class: "on-foot" }, html("div", { class: "details" }, parts));
}

/** @param {Journey} journey The tickets that are known show even where the whole price is not. */
function tickets(journey) {
    if (!journey.tickets?.length) return null;
    /**
     * @param {string} name
     * @param {string} price
     */
    const line = (name, price) => html("div", {}, html("dt", { dir: "auto" }, name), html("dd", {}, price));
    const total = priceText(journey.fare_amount, journey.fare_currency);
    const terms = html("p", { class: "details" }, dotted(journey.fare_rider, journey.fare_medium));
    const list = html(
        "dl",
        {},
        journey.tickets.map(ticket => line(ticket.name ?? "Ticket", priceText(ticket.price, ticket.currency))),
        (journey.tickets.length > 1 || !total) && line("Total", total || "Not known"),
    );
    return html("div", { class: "tickets" }, list, terms);
}
