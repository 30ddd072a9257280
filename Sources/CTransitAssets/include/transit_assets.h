#pragma once

/// The text of an embedded file, by a path such as "page/main.js". Null where there is none.
const char *_Nullable transit_asset(const char *_Nonnull path);
