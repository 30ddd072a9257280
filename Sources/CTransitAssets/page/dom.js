// Makes and updates elements. A string always becomes a text node, so nothing from a feed is ever read as markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | readonly unknown[]} Content A list may hold any content. What is false, null or empty is left out. */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @param {string} selector Of an element that is always there. */
export const find = selector => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * @param {readonly unknown[]} content
 * @returns {Node[]}
 */
function nodes(content) {
    return content
        .flat(Infinity)
        .filter(item => item || item === 0)
        .map(item => (item instanceof Node ? item : new Text(String(item))));
}

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
function fill(element, attributes, content) {
    for (const [name, value] of Object.entries(attributes)) {
        if (value === false || value === null || value === undefined) continue;
        if (typeof value === "function") Object.assign(element, { [name]: value });
        else if (name.startsWith("--")) element.style.setProperty(name, String(value));
        else element.setAttribute(name, value === true ? "" : String(value));
    }
    element.append(...nodes(content));
    return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes A function is a handler, as for `onclick`. A name such as `--route` is a CSS variable.
 * @param {Content[]} content
 */
export function html(tag, attributes = {}, ...content) {
    return fill(document.createElement(tag), attributes, content);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
export function svg(tag, attributes = {}, ...content) {
    return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);
}

/** @param {string} name Of a symbol in index.html. */
export const icon = name => svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));

/**
 * @param {string} name Of its icon.
 * @param {string} label
 * @param {() => void} onclick
 */
export function iconButton(name, label, onclick) {
    return html("button", { type: "button", class: "round", "aria-label": label, title: label, onclick }, icon(name));
}

/** @param {(string | false | undefined)[]} names Those that are there, for a `class`. */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {string} text For screen readers alone. */
export const unseen = text => html("span", { class: "unseen" }, text);

/** @param {Content[]} parts Those that are there, with dots between. */
export const dotted = (...parts) => nodes(parts).flatMap((part, index) => (index ? [" · ", part] : [part]));

/** @param {string} text What a screen reader should say, without moving. */
export const announce = text => update(find("#announcement"), text);

/** @param {string} title */
export function setTitle(title) {
    document.title = `${title} · Transit`;
}

/** @param {string} title Of the view and of its bookmark. */
export function heading(title) {
    setTitle(title);
    return html("h1", { tabindex: -1, dir: "auto" }, title);
}

/** @param {Node} node */
const identity = node => `${node.nodeName} ${node instanceof Element ? node.getAttribute("data-key") : ""}`;

/**
 * Gives an element new content, but keeps the nodes of the same tag and `data-key`. So a refresh leaves alone the focus,
 * a screen reader's place and whatever the rider has unfolded.
 * @param {Element} parent
 * @param {Content[]} content
 */
export function update(parent, ...content) {
    const unused = [...parent.childNodes];
    const children = nodes(content).map(fresh => {
        const index = unused.findIndex(old => identity(old) === identity(fresh));
        return index < 0 ? fresh : makeAlike(unused.splice(index, 1)[0], fresh);
    });
    const focused = document.activeElement;
    for (const old of unused) old.remove();
    children.forEach((child, index) => {
        if (parent.childNodes[index] !== child) parent.insertBefore(child, parent.childNodes[index] ?? null);
    });
    // A row that overtakes another is moved, and that takes its focus away.
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

/**
 * @param {any} old
 * @param {any} fresh A node of the same kind.
 * @returns {Node}
 */
function makeAlike(old, fresh) {
    if (old instanceof Text) {
        if (old.data !== fresh.data) old.data = fresh.data;
        return old;
    }
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
        const value = fresh.getAttribute(name);
        if (name === "open" || value === old.getAttribute(name)) continue;
        // The content security policy forbids the attribute, and allows the property.
        if (name === "style") old.style.cssText = value ?? "";
        else if (value === null) old.removeAttribute(name);
        else old.setAttribute(name, value);
    }
    old.onclick = fresh.onclick;
    update(old, ...fresh.childNodes);
    return old;
}
