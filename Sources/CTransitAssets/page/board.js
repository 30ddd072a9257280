// A stop's board, with what narrows it.
import { address, amend, pick } from "./address.js";
import { departureList, loadBoard, plainTitle, walkMinutes } from "./departures.js";
import { classes, dotted, heading, html, icon, iconButton, setTitle, update } from "./dom.js";
import { finder } from "./finder.js";
import { badge, countText } from "./labels.js";
import { alertList, freshness, isStale, noDepartures, pending, withAlerts } from "./notices.js";
import { routesAt } from "./places.js";
import { isStarred, setStar } from "./saved.js";
import { watch } from "./watch.js";

/** @import { Route } from "./rows.js" */

const rowsAtATime = 15;

/**
 * @param {URLSearchParams} options
 * @param {AbortSignal} signal
 */
export function boardView(options, signal) {
    const title = heading(plainTitle(options));
    const [actions, results, links] = [html("div", { class: "actions" }), html("div"), html("p", { class: "links" })];
    let count = rowsAtATime;

    function drawActions() {
        const name = title.textContent ?? "";
        const star = iconButton("star", "Save this stop", () => {
            setStar(options, isStarred(options) ? null : name);
            drawActions();
        });
        star.setAttribute("aria-pressed", String(isStarred(options)));
        const wall = {
            class: "round",
            href: address("wall", pick(options)),
            "aria-label": "Full screen",
            title: "Full screen",
        };
        update(actions, star, html("a", wall, icon("expand")));
        const place = options.get("near") ?? options.getAll("stop").join();
        update(
            links,
            html("a", { class: "button", href: address("plan", { from: place, "from-name": name }) }, "Plan from here"),
            html("a", { class: "button", href: address("nearby", { near: place, name }) }, "Stops nearby"),
        );
    }

    const settings = boardSettings(options, () => {
        if (isStarred(options)) setStar(options, title.textContent);
        drawActions();
        refresh();
    });
    const showMore = () => {
        count += rowsAtATime;
        refresh();
    };
    const { refresh } = watch(
        signal,
        signal => loadBoard(options, count, signal).then(withAlerts),
        state => {
            const board = state.value;
            actions.hidden = links.hidden = !board;
            // What narrows a board may be why it fails, and must stay within reach.
            settings.element.hidden = !board && !options.has("route") && !options.has("to");
            if (!board) return update(results, pending(state));
            update(title, board.title);
            setTitle(board.title);
            drawActions();
            settings.offer(board.rows);
            const rows = departureList(board, options, count);

            update(
                results,
                freshness(state),
                alertList(board.alerts),
                rows
                    ? html("div", { class: classes("card", isStale(state) && "stale"), "data-key": "rows" }, rows)
                    : noDepartures(state),
                rows &&
                    board.hasMore &&
                    html("button", { class: "button wide", onclick: showMore }, "Later departures"),
            );
        },
    );
    return [html("header", {}, title, actions), settings.element, results, links];
}

/**
 * The walking time, the routes and the destination. They are all kept in the address.
 * @param {URLSearchParams} options
 * @param {() => void} onChange
 */
function boardSettings(options, onChange) {
    /** @type {Map<string, Route>} */
    const routes = new Map();
    const summary = html("summary");
    const chips = html("div", { class: "chips", role: "group", "aria-label": "Show only these routes" });

    /** @param {import("./address.js").Options} changes */
    function change(changes) {
        amend(options, changes);
        draw();
        onChange();
    }

    /** @param {Route} route It stands for all of its name, as feeds may have one for each branch. */
    function chip(route) {
        const chosen = options.getAll("route");
        const ids = [...routes].filter(([, other]) => other.route_name === route.route_name).map(([id]) => id);
        const others = chosen.filter(text => ![...ids, route.route_name, route.route_id].includes(text));
        const isOn = others.length < chosen.length;
        const onclick = () => change({ route: isOn ? others : [...others, ...ids] });
        return html("button", { "aria-pressed": String(isOn), "data-key": route.route_name, onclick }, badge(route));
    }

    function draw() {
        const named = new Map([...routes.values()].map(route => [route.route_name, route]));
        const chosen = new Set(options.getAll("route").map(text => routes.get(text)?.route_name ?? text));
        const minutes = walkMinutes(options);
        const parts = dotted(
            chosen.size > 3 ? countText(chosen.size, "route") : chosen.size > 0 && `Only ${[...chosen].join(", ")}`,
            options.has("to") && `To ${options.get("to-name") ?? options.get("to")}`,
            minutes > 0 && `${minutes} min walk`,
        );
        update(summary, html("span", {}, parts.length > 0 ? parts : "Routes and walking time"));
        update(chips, (named.size > 1 || chosen.size > 0) && [...named.values()].map(chip));
    }

    /** @param {Route[]} found */
    function offer(found) {
        for (const route of found) routes.set(`${route.feed}:${route.route_id}`, route);
        draw();
    }

    const destination = finder({
        label: "Only those that go to",
        isPartOfForm: true,
        text: options.get("to-name") ?? options.get("to"),
        onlyStops: true,
        onChoice: place => change({ to: place?.reference, "to-name": place?.name }),
    });
    const walk = walkField(options, change);
    // Routes that have no departure soon are offered too.
    for (const stop of options.getAll("stop")) routesAt(stop).then(offer);
    return { offer, element: html("details", { class: "settings" }, summary, chips, walk, destination.element) };
}

/**
 * @param {URLSearchParams} options
 * @param {(changes: {walk: string}) => void} change
 */
export function walkField(options, change) {
    const minutes = new Set([0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, walkMinutes(options)]);
    const choices = [...minutes].map(value =>
        html(
            "option",
            { value: value || "", selected: value === walkMinutes(options) },
            value ? `${value} min` : "None",
        ),
    );
    const select = html("select", { onchange: event => change({ walk: event.target.value }) }, choices);
    return html("label", { class: "field" }, "Walk to the stop", select);
}
