// A field that suggests stops and places as one types. It is a combobox, as ARIA describes those.

import { announce, html, update } from "./dom.js";
import { countText, placeLabel } from "./labels.js";
import { sentence } from "./notices.js";
import { suggestions } from "./places.js";

/** @import { Place } from "./places.js" */

const typingPause = 120;
let finderCount = 0;

/**
 * @param {object} settings
 * @param {string} settings.label
 * @param {string | null} [settings.text]
 * @param {boolean} [settings.onlyStops]
 * @param {boolean} [settings.offersOwnPlaces] Whether saved stops are suggested before anything is typed.
 * @param {boolean} [settings.isPartOfForm] Whether going on to another field takes the marked suggestion.
 * @param {(place: Place | null) => void} settings.onChoice Null where the field was emptied.
 */
export function finder({ label, text, onlyStops = false, offersOwnPlaces = true, isPartOfForm = false, onChoice }) {
    const id = `finder-${++finderCount}`;
    const list = html("ul", { id: `${id}-list`, role: "listbox", "aria-label": `${label}: suggestions`, tabindex: -1 });
    const remark = html("p", { class: "details" });
    const popup = html("div", { class: "card popup", hidden: true }, list, remark);
    const input = html("input", {
        id,
        placeholder: onlyStops ? "Any stop" : "Stop, address or place",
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
    const element = html("div", { class: "finder" }, html("label", { for: id }, label), input, popup);
    /** @type {Place[]} */
    let places = [];
    let marked = -1;
    let chosenText = input.value;
    let search = new AbortController();
    let searched = Promise.resolve();
    let visit = new AbortController();

    /**
     * @param {Place[]} found
     * @param {number} index Of the one to mark, or -1.
     * @param {string | null} [message]
     */
    function offer(found, index, message = found.find(place => place.credit)?.credit) {
        [places, marked] = [found, index];
        const options = places.map((place, index) => {
            const state = { id: `${id}-${index}`, role: "option", "aria-selected": String(index === marked) };
            return html("li", { ...state, class: "place", onclick: () => choose(place) }, placeLabel(place));
        });
        update(list, options);
        update(remark, message);
        list.hidden = places.length === 0;
        popup.hidden = list.hidden && !message;
        input.setAttribute("aria-expanded", String(!list.hidden));
        if (places[marked]) input.setAttribute("aria-activedescendant", `${id}-${marked}`);
        else input.removeAttribute("aria-activedescendant");
    }

    function close() {
        search.abort();
        offer([], -1);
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
        if (!words && !offersOwnPlaces) return close();
        search.abort();
        search = new AbortController();
        const { signal } = search;
        if (words) await new Promise(resume => setTimeout(resume, typingPause));
        let absence = `Nothing is called “${words}”.`;
        const found = await suggestions(words, onlyStops, signal).catch(failure => {
            absence = sentence(failure.message);
            return [];
        });
        const message = words && found.length === 0 ? absence : undefined;
        if (signal.aborted) return;
        offer(found, words ? 0 : -1, message);
        if (words) announce(message ?? countText(found.length, "suggestion"));
    }

    /** A form's field must not name one place while the view shows another. */
    async function leave() {
        visit.abort();
        if (!isPartOfForm || input.value === chosenText) return close();
        await searched;
        if (element.isConnected) choose(places[marked] ?? null);
    }

    input.onfocus = () => {
        // Putting a phone's keyboard away takes the focus too, and must leave the suggestions there.
        visit.abort();
        visit = new AbortController();
        for (const type of ["focusin", "pointerdown"]) {
            addEventListener(type, event => event.composedPath().includes(element) || leave(), {
                signal: visit.signal,
            });
        }
        addEventListener("hashchange", () => visit.abort(), { signal: visit.signal });
        input.select();
        if (popup.hidden) searched = suggest("");
    };
    input.oninput = () => {
        searched = suggest(input.value.trim());
    };
    input.onkeydown = async event => {
        const keys = popup.hidden ? ["ArrowDown", "Enter"] : ["ArrowDown", "ArrowUp", "Enter", "Escape"];
        if (event.isComposing || !keys.includes(event.key)) return;
        event.preventDefault();
        if (event.key === "Escape") return close();
        // A quick typist is ahead of the suggestions.
        await searched;
        if (event.key === "Enter" && (places[marked] || !input.value)) return choose(places[marked] ?? null);
        if (places.length === 0) searched = suggest(input.value.trim());
        else if (event.key === "ArrowDown") offer(places, (marked + 1) % places.length);
        else if (event.key === "ArrowUp") offer(places, (marked > 0 ? marked : places.length) - 1);
        list.children[marked]?.scrollIntoView({ block: "nearest" });
    };
    // The field keeps the focus through a click on the list.
    popup.onmousedown = event => event.preventDefault();
    return { input, setText, element };
}
