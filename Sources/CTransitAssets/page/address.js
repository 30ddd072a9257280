// A view's address is a fragment such as `#board?stop=@home&walk=5`. Its options are the API's, where that has them.

/** @typedef {Record<string, string | number | boolean | string[] | null | undefined>} Options */

/**
 * A list repeats its option. A value that is empty, false or null is left out.
 * @param {Options} options
 */
export function query(options) {
    const pairs = Object.entries(options).flatMap(([name, values]) =>
        [values].flat().flatMap(value => (value || value === 0 ? [[name, String(value)]] : [])),
    );
    // These need no escape, and an address is easier to read and to type without.
    return String(new URLSearchParams(pairs)).replace(/%(2C|3A|40)/g, decodeURIComponent);
}

/**
 * @param {string} view
 * @param {Options} options
 */
export function address(view, options) {
    return `#${view}?${query(options)}`.replace(/\?$/, "");
}

export function currentAddress() {
    const [view, ...rest] = location.hash.slice(1).split("?");
    return { view, options: new URLSearchParams(rest.join("?")) };
}

/**
 * @param {URLSearchParams} options
 * @param {string[]} [names] The default is all of them.
 * @returns {Options}
 */
export function pick(options, names = [...options.keys()]) {
    return Object.fromEntries(names.map(name => [name, options.getAll(name)]));
}

/**
 * Changes the options of the view that is shown, with no new step for the Back button.
 * @param {URLSearchParams} options
 * @param {Options} changes
 */
export function amend(options, changes) {
    for (const name of Object.keys(changes)) options.delete(name);
    for (const [name, value] of new URLSearchParams(query(changes))) options.append(name, value);
    history.replaceState(history.state, "", address(currentAddress().view, pick(options)));
}
