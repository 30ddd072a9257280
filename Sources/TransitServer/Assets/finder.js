// A field that suggests stops and places as one types. It is a combobox, as ARIA describes those.
import { Failure } from "./api.js";
import { announce, html, update } from "./dom.js";
import { countText, placeLabel } from "./labels.js";
import { sentence } from "./notices.js";
import { routesAt, suggestions } from "./places.js";

/** @import { Place } from "./places.js" */

const typingPause = 120;
let finderCount = 0;

/**
 * @param {object} settings
 * @param {string} settings.label
 * @param {string} settings.placeholder
 * @param {string | null} [settings.text]
 * @param {boolean} [settings.onlyStops]
 * @param {boolean} [settings.offersOwnPlaces] Whether saved stops are suggested before anything is typed.
 * @param {(place: Place | null) => void} settings.onChoice Null where the field was emptied.
 */
export function finder({ label, placeholder, text, onlyStops = false, offersOwnPlaces = true, onChoice }) {
    const id = `finder-${++finderCount}`;
    const list = html("ul", { id: `${id}-list`, role: "listbox", "aria-label": `${label}: suggestions`, tabindex: -1 });
    const remark = html("p", { class: "quiet" });
    const popup = html("div", { class: "card popup", hidden: true }, list, remark);
    const input = html("input", {
        id,
        placeholder,
        value: text,
        type: "search",
        role: "combobox",
        autocomplete: "off",
        autocorrect: "off",
        spellcheck: "false",
        "aria-autocomplete": "list",
        "aria-controls": list.id,
        "aria-expanded": "false",
    });
    /** @type {Place[]} */
    let places = [];
    let active = -1;
    let chosenText = text ?? "";
    let search = new AbortController();
    let searched = Promise.resolve();

    function draw() {
        const options = places.map((place, index) =>
            html(
                "li",
                {
                    id: `${id}-${index}`,
                    role: "option",
                    class: "place",
                    "aria-selected": String(index === active),
                    onclick: () => choose(place),
                },
                placeLabel(place),
            ),
        );
        update(list, options);
        popup.hidden = places.length === 0 && !remark.textContent;
        list.hidden = places.length === 0;
        input.setAttribute("aria-expanded", String(places.length > 0));
        if (active < 0) input.removeAttribute("aria-activedescendant");
        else input.setAttribute("aria-activedescendant", `${id}-${active}`);
    }

    /**
     * @param {Place[]} found
     * @param {string} [message]
     */
    function offer(found, message = "") {
        [places, active] = [found, -1];
        update(remark, message);
        draw();
    }

    function close() {
        search.abort();
        offer([]);
    }

    /** @param {string | null | undefined} name */
    function setText(name) {
        input.value = chosenText = name ?? "";
    }

    /** @param {Place | null} place */
    function choose(place) {
        close();
        setText(place?.name);
        onChoice(place);
    }

    /** @param {string} words */
    async function suggest(words) {
        search.abort();
        search = new AbortController();
        const { signal } = search;
        try {
            if (words) await new Promise(resume => setTimeout(resume, typingPause));
            const found = words || offersOwnPlaces ? await suggestions(words, onlyStops, signal) : [];
            if (signal.aborted) return;
            offer(found, found.length > 0 || !words ? "" : `Nothing is called “${words}”.`);
            if (words) announce(remark.textContent || countText(found.length, "suggestion"));
            for (const place of found) addRoutes(place);
        } catch (failure) {
            if (!(failure instanceof Failure)) throw failure;
            if (signal.aborted) return;
            offer([], sentence(failure.message));
            announce(sentence(failure.message));
        }
    }

    /** @param {Place} place Its routes tell it from its namesakes. */
    async function addRoutes(place) {
        if (place.kind === "stop") place.routes = await routesAt(place.reference);
        draw();
    }

    input.onfocus = () => {
        input.select();
        suggest("");
    };
    input.oninput = () => {
        searched = suggest(input.value.trim());
    };
    input.onblur = () => {
        close();
        // The field must not name one place while the view shows another.
        if (chosenText && !input.value) choose(null);
        else setText(chosenText);
    };
    input.onkeydown = async event => {
        if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter", "Escape"].includes(event.key)) return;
        if (event.key === "Escape" && popup.hidden) return;
        event.preventDefault();
        if (event.key === "Escape") return close();
        if (event.key === "Enter") {
            // A quick typist is ahead of the suggestions.
            if (active < 0) await searched;
            const place = places[active] ?? (input.value.trim() ? places[0] : null);
            return place === undefined || choose(place);
        }
        if (places.length === 0) return suggest(input.value.trim());
        active = event.key === "ArrowDown" ? (active + 1) % places.length : (active < 1 ? places.length : active) - 1;
        draw();
        list.children[active].scrollIntoView({ block: "nearest" });
    };
    // The field keeps the focus, or the list would close before a click could land.
    popup.onmousedown = event => event.preventDefault();
    return {
        input,
        setText,
        element: html("div", { class: "finder" }, html("label", { for: id }, label), input, popup),
    };
}
